//! Where values die, and which of them live across calls.

use rustc_hash::FxHashMap;

use super::Request;
use crate::byte::variables::{Variable, Variables};
use crate::byte::{Function, Op};
use crate::ir::{BlockId, Liveness, Operation, SymbolId, Value, Values};

/// How a function's variables meet those of its callees.
#[derive(Default)]
pub struct Crossings {
    /// The functions, by their number in the call graph, during which each variable must survive.
    pub survives: FxHashMap<Variable, Vec<usize>>,
    /// Variables that are live once this parameter of a callee has been written.
    pub beside_parameter: Vec<(Variable, SymbolId, u16)>,
    /// Variables that are passed as this parameter of a callee, and would best share its address.
    pub passed: Vec<(Variable, SymbolId, u16)>,
    /// For a call that may come back into this function, the variables to push meanwhile.
    pub(super) pushed: FxHashMap<(BlockId, usize), Vec<Variable>>,
}

pub fn dying(function: &Function, liveness: &Liveness) -> Vec<Vec<Values>> {
    let uses = function.use_counts();
    let in_block = |block: BlockId| {
        let instructions = &function[block].instructions;
        let mut dying = vec![Values::new(); instructions.len()];
        liveness.walk_back(function, block, |number, live| {
            let last =
                |arg: &&Value| !function.is_constant(**arg) && live.binary_search(arg).is_err();
            let unused = instructions[number]
                .results
                .iter()
                .filter(|result| uses[result.index()] == 0);
            dying[number] = instructions[number]
                .args
                .iter()
                .filter(last)
                .chain(unused)
                .copied()
                .collect();
        });
        dying
    };
    function.block_ids().map(in_block).collect()
}

pub fn copied(function: &Function, variables: &Variables) -> Vec<bool> {
    let mut copied: Vec<bool> = (0..function.value_count())
        .map(|n| function.is_constant(Value::new(n)))
        .collect();
    for copy in function.instructions().filter(|each| each.op == Op::Copy) {
        copied[variables.original(copy.results[0]).index()] = true;
    }
    copied
}

pub fn crossings(request: &Request, liveness: &Liveness) -> Crossings {
    let Request {
        function,
        graph,
        variables,
        ..
    } = *request;
    let this = graph.index_of(function.header.symbol);
    let mut crossings = Crossings::default();
    for block in function.block_ids() {
        let instructions = &function[block].instructions;
        // What is live between the place that the walk has reached and the next call.
        let mut before_call: Vec<Variable> = Vec::new();
        liveness.walk_back(function, block, |number, live| {
            let instruction = &instructions[number];
            let bytes = |values: &[Value]| {
                let bytes = values
                    .iter()
                    .filter(|&&v| function.width(v) == 8 && !function.is_constant(v));
                bytes.map(|&value| variables.of(value)).collect::<Vec<_>>()
            };
            match instruction.op {
                Op::Call(_) => before_call = bytes(live),
                Op::Pass(callee, parameter) => {
                    let passed = bytes(&instruction.args).into_iter();
                    crossings
                        .passed
                        .extend(passed.map(|v| (v, callee, parameter)));
                    before_call.sort_unstable();
                    before_call.dedup();
                    crossings
                        .beside_parameter
                        .extend(before_call.iter().map(|&v| (v, callee, parameter)));
                }
                _ => before_call.extend(bytes(&instruction.results)),
            }
            before_call.extend(bytes(&instruction.args));

            let Some(callee) = instruction.op.callee() else {
                return;
            };
            let (targets, mut live) = (graph.targets(function, callee), bytes(live));
            live.sort_unstable();
            live.dedup();
            if targets
                .iter()
                .any(|&target| this.is_some_and(|this| graph.in_one_cycle(this, target)))
            {
                crossings.pushed.insert((block, number), live);
            } else {
                live.into_iter()
                    .for_each(|v| crossings.survives.entry(v).or_default().extend(targets));
            }
        });
    }
    for callees in crossings.survives.values_mut() {
        callees.sort_unstable();
        callees.dedup();
    }
    crossings
}
