//! Hands a product or a quotient to the next trip of a loop, where that would only work it out again.

use rustc_hash::FxHashMap;

use super::loops::{EdgeId, Loops};
use super::{Builder, Function, Instruction, Op};
use crate::ir::{BlockId, Substitution, Value, Values};

pub fn run(function: &mut Function) -> bool {
    let is_dear = |each: &&Instruction| matches!(each.op, Op::Divide { .. } | Op::Multiply(_));
    let mut computed: FxHashMap<(Op, Values), (BlockId, Values)> = FxHashMap::default();
    for block in function.block_ids() {
        for each in function[block].instructions.iter().filter(is_dear) {
            computed.insert((each.op, each.args.clone()), (block, each.results.clone()));
        }
    }
    let Some(loops) = (computed.len() > 1)
        .then(|| Loops::find(function))
        .flatten()
    else {
        return false;
    };
    let mut substitution = Substitution::default();
    for cycle in &loops.all {
        let &[latch] = cycle.latches.as_slice() else {
            continue;
        };
        let dear: Vec<Instruction> = function[cycle.header]
            .instructions
            .iter()
            .filter(is_dear)
            .cloned()
            .collect();
        for each in dear {
            let across = |(source, number): EdgeId| -> Option<Values> {
                let passed = |&arg: &Value| match function[cycle.header]
                    .parameters
                    .iter()
                    .position(|&it| it == arg)
                {
                    Some(position) => Some(function[source].exit.edges[number].args[position]),
                    None => loops.is_fixed(cycle.index, arg).then_some(arg),
                };
                each.args.iter().map(passed).collect()
            };
            let (Some(first), Some(later)) = (across(cycle.entry), across(latch)) else {
                continue;
            };
            let Some((block, again)) = computed.get(&(each.op, later)) else {
                continue;
            };
            if *again == each.results || !loops.cfg.dominates(*block, latch.0) {
                continue;
            }
            let widths: Vec<u16> = each
                .results
                .iter()
                .map(|&result| function.width(result))
                .collect();
            let starts =
                Builder::before_exit(function, cycle.entry.0).emit(each.op, &first, &widths);
            for ((&old, &next), start) in each.results.iter().zip(again).zip(starts) {
                substitution.insert(old, cycle.add_parameter(function, start, |_, _| next));
            }
        }
    }
    function.substitute(&substitution)
}
