//! Jump threading: an edge that decides a join's branch gets its own copy of that join.
//!
//! This removes most tests of an `Option` or a flag that the code just before has built.

use rustc_hash::FxHashMap;

use super::loops::EdgeId;
use super::simplify::evaluate;
use super::{Function, Op};
use crate::ir::{Block, BlockId, Cfg, Definitions, Edge, ExitKind, Value, mask, repair};

const MOST_INSTRUCTIONS: usize = 3;
const MOST_ASKERS: usize = 8;

pub fn run(function: &mut Function) -> bool {
    let mut changed = false;
    let mut cfg = Cfg::new(function);
    let mut answers = answers(function);
    for block in cfg.order.clone() {
        let sources = cfg.predecessors(block);
        // Copying a loop's header would give the loop two entries.
        if !is_small(&function[block])
            || sources.len() < 2
            || sources
                .iter()
                .any(|&(source, _)| cfg.position(source) >= cfg.position(block))
        {
            continue;
        }
        let asked = answers.remove(&block).unwrap_or_default();
        let known = |edge: (BlockId, usize)| {
            let leads_here = |&&(earlier, _): &&((BlockId, usize), bool)| {
                let target = function[earlier.0].exit.edges[earlier.1].target;
                earlier == edge
                    || cfg.predecessors(target) == [earlier] && cfg.dominates(target, edge.0)
            };
            asked.iter().find(leads_here).map(|it| it.1)
        };
        let decides = |&&(source, number): &&(BlockId, usize)| {
            let edge = &function[source].exit.edges[number];
            passes_condition(function, edge)
                || decision(function, edge).is_some()
                || known((source, number)).is_some()
        };
        let chosen: Vec<_> = sources.iter().filter(decides).copied().collect();
        if chosen.is_empty() {
            continue;
        }
        let decided: Vec<_> = chosen.iter().map(|&edge| known(edge)).collect();
        (cfg, changed) = (duplicate(function, block, &chosen), true);
        for ((source, number), answer) in chosen.into_iter().zip(decided) {
            let copy = function[source].exit.edges[number].target;
            if let (Some(answer), ExitKind::Branch(_)) = (answer, &function[copy].exit.kind) {
                function[copy].exit.take_edge(usize::from(!answer));
                cfg = Cfg::new(function);
            }
        }
    }
    changed
}

/// For each branch, the edges of the others that ask the same question, with the answer to it there.
fn answers(function: &Function) -> FxHashMap<BlockId, Vec<(EdgeId, bool)>> {
    let definitions = Definitions::of(function);
    let mut askers: FxHashMap<_, Vec<(BlockId, bool)>> = FxHashMap::default();
    for block in function.block_ids() {
        let exit = &function[block].exit;
        if let ExitKind::Branch(_) = exit.kind {
            let (question, truth) = match definitions.get(exit.args[0]) {
                Some((Op::Compare(relation, truth), &[a, b])) => ((a, Some((relation, b))), truth),
                _ => ((exit.args[0], None), true),
            };
            askers.entry(question).or_default().push((block, truth));
        }
    }
    let mut answers = FxHashMap::default();
    for all in askers
        .values()
        .filter(|all| (2..=MOST_ASKERS).contains(&all.len()))
    {
        for &(block, truth) in all {
            let edges = |&(other, its): &(BlockId, bool)| {
                [((other, 0), its == truth), ((other, 1), its != truth)]
            };
            answers.insert(
                block,
                all.iter()
                    .filter(|it| it.0 != block)
                    .flat_map(edges)
                    .collect(),
            );
        }
    }
    answers
}

/// Whether the block is a branch, with little before it.
fn is_small(block: &Block<Op>) -> bool {
    matches!(block.exit.kind, ExitKind::Branch(_))
        && block.instructions.len() <= MOST_INSTRUCTIONS
        && block.instructions.iter().all(|each| each.op.is_pure())
}

/// Gives each of these edges its own copy of `block`. A branch that the edge decides is a jump there.
pub fn duplicate(function: &mut Function, block: BlockId, edges: &[(BlockId, usize)]) -> Cfg {
    let copies: Vec<_> = edges
        .iter()
        .map(|&edge| copy_for(function, block, edge))
        .collect();
    let cfg = Cfg::new(function);
    for value in function[block].definitions().collect::<Vec<_>>() {
        let twins: Vec<_> = copies
            .iter()
            .map(|(copy, renamed)| (*copy, renamed[&value]))
            .collect();
        repair::merge_twins(function, &cfg, (block, value), &twins);
    }
    cfg
}

/// Whether the edge passes the very condition of the branch that it leads to.
fn passes_condition(function: &Function, edge: &Edge) -> bool {
    let block = &function[edge.target];
    block.instructions.is_empty() && block.parameters.contains(&block.exit.args[0])
}

/// The answer that numbers on the edge give to the branch that it leads to.
pub fn decision(function: &Function, edge: &Edge) -> Option<bool> {
    let block = &function[edge.target];
    is_small(block).then_some(())?;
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
    known.get(&block.exit.args[0]).map(|&bit| bit == 1)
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
    if let Some(answer) = decision(function, &function[source].exit.edges[number]) {
        function[id].exit.take_edge(usize::from(!answer));
    }
    function[source].exit.edges[number].target = id;
    (id, renamed)
}
