//! Jump threading: an edge that decides a join's branch gets its own copy of that join.
//!
//! This removes most tests of an `Option` or a flag that the code just before has built.

use rustc_hash::FxHashMap;

use super::simplify::evaluate;
use super::{Function, Op};
use crate::ir::{BlockId, Cfg, Edge, ExitKind, Value, mask, repair};

const MOST_INSTRUCTIONS: usize = 3;

pub fn run(function: &mut Function) -> bool {
    let mut changed = false;
    let mut cfg = Cfg::new(function);
    for block in cfg.order.clone() {
        let sources = cfg.predecessors(block);
        let small = function[block].instructions.len() <= MOST_INSTRUCTIONS
            && function[block]
                .instructions
                .iter()
                .all(|each| each.op.is_pure());
        // Copying a loop's header would give the loop two entries.
        if !small
            || sources.len() < 2
            || !matches!(function[block].exit.kind, ExitKind::Branch(_))
            || sources
                .iter()
                .any(|&(source, _)| cfg.position(source) >= cfg.position(block))
        {
            continue;
        }
        let decides = |&&(source, number): &&(BlockId, usize)| {
            is_decided(function, &function[source].exit.edges[number])
        };
        let chosen: Vec<_> = sources.iter().filter(decides).copied().collect();
        if chosen.is_empty() {
            continue;
        }
        let copies: Vec<_> = chosen
            .into_iter()
            .map(|edge| copy_for(function, block, edge))
            .collect();
        (cfg, changed) = (Cfg::new(function), true);
        for value in function[block].definitions().collect::<Vec<_>>() {
            let twins: Vec<_> = copies
                .iter()
                .map(|(copy, renamed)| (*copy, renamed[&value]))
                .collect();
            repair::merge_twins(function, &cfg, (block, value), &twins);
        }
    }
    changed
}

fn is_decided(function: &Function, edge: &Edge) -> bool {
    let block = &function[edge.target];
    let condition = block.exit.args[0];
    if block.instructions.is_empty() && block.parameters.contains(&condition) {
        return true;
    }
    let passed = block.parameters.iter().zip(&edge.args);
    let mut known: FxHashMap<Value, u128> = passed
        .filter_map(|(&parameter, &arg)| Some((parameter, function.as_integer(arg)?)))
        .collect();
    for instruction in &block.instructions {
        let number = |&arg: &Value| function.as_integer(arg).or(known.get(&arg).copied());
        let numbers: Option<Vec<u128>> = instruction.args.iter().map(number).collect();
        let bits = match (instruction.op, numbers.as_deref()) {
            (Op::Copy | Op::Truncate | Op::Extend { signed: false }, Some(&[a])) => Some(a),
            (op, Some(&[a, b])) => evaluate(op, a, b, function.width(instruction.args[0])),
            _ => None,
        };
        let result = instruction.results[0];
        known.extend(bits.map(|bits| (result, bits & mask(function.width(result)))));
    }
    known.contains_key(&condition)
}

fn copy_for(
    function: &mut Function,
    block: BlockId,
    (source, number): (BlockId, usize),
) -> (BlockId, FxHashMap<Value, Value>) {
    let original = function[block].clone();
    let fresh = |value| (value, function.new_value(function.width(value)));
    let renamed: FxHashMap<Value, Value> = original.definitions().map(fresh).collect();

    let id = function.new_block(&[]);
    function[id] = original.renamed(&renamed);
    function[source].exit.edges[number].target = id;
    (id, renamed)
}
