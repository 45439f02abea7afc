//! Moves pure instructions out of loops, and down into the branches that need them.
//!
//! After Click's global code motion. A step such as `i + 1` also goes as late as it can, so that
//! the old value is dead by then and one variable can hold both. A load goes down too, as far as
//! nothing can have changed memory.

use rustc_hash::FxHashMap;

use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, Definitions, ENTRY, ExitKind, Operation, Value, cleanup};

pub fn run(function: &mut Function) -> bool {
    let order = |function: &Function| -> Vec<Value> {
        function
            .blocks
            .iter()
            .flat_map(|it| it.definitions())
            .collect()
    };
    let before = order(function);
    place(function, true) || order(function) != before
}

/// For the passes that want fixed values out of their loops.
pub fn hoist(function: &mut Function) -> bool {
    !Cfg::new(function).loops.is_empty() && place(function, true)
}

/// Only moves instructions down, to where more is known of their arguments.
pub fn sink(function: &mut Function) -> bool {
    place(function, false)
}

/// Selects can only be moved before they have become branches.
pub fn sink_selects(function: &mut Function) -> bool {
    let has_select = function.instructions().any(|it| it.op == Op::Select);
    has_select && (sink(function), cleanup::tidy(function)).0
}

fn place(function: &mut Function, hoists: bool) -> bool {
    cleanup::split_edges(function);
    let cfg = Cfg::new(function);
    let heat = cfg.frequencies(function).blocks;
    let definitions = Definitions::of(function);
    let was_empty: Vec<bool> = function
        .blocks
        .iter()
        .map(|b| b.instructions.is_empty())
        .collect();
    let mut earliest = function.defining_blocks();
    let mut all: Vec<(BlockId, Instruction)> = Vec::new();
    let mut latest: Vec<Option<BlockId>> = vec![None; function.value_count()];
    let used_in = |latest: &mut [Option<BlockId>], value: Value, block| {
        let slot = &mut latest[value.index()];
        *slot = Some(slot.map_or(block, |other| cfg.common_dominator(other, block)));
    };
    // Memory has one number for as long as nothing can change it: where each block starts and ends,
    // and at each load.
    let (mut starts, mut ends) = (
        vec![0; function.blocks.len()],
        vec![0; function.blocks.len()],
    );
    let (mut read, mut states) = (FxHashMap::default(), 0);
    for &block in &cfg.order {
        let mut arriving = cfg.predecessors(block).iter().map(|it| ends[it.0.index()]);
        states += 1;
        let first = arriving
            .next()
            .filter(|&first| first > 0 && arriving.all(|it| it == first));
        let mut state = first.unwrap_or(states);
        starts[block.index()] = state;
        for each in &function[block].instructions {
            if each.op.has_effects() {
                states += 1;
                state = states;
            } else if let Op::Load { .. } = each.op {
                read.insert(each.results[0], state);
            }
        }
        ends[block.index()] = state;
        function[block]
            .exit
            .uses()
            .for_each(|value| used_in(&mut latest, value, block));
        for instruction in std::mem::take(&mut function[block].instructions) {
            if instruction.op.is_pure() {
                let ready = instruction.args.iter().map(|arg| earliest[arg.index()]);
                let ready = ready
                    .max_by_key(|&block| cfg.position(block))
                    .unwrap_or(ENTRY);
                instruction
                    .results
                    .iter()
                    .for_each(|result| earliest[result.index()] = ready);
            }
            all.push((block, instruction));
        }
    }

    let mut placed: Vec<Vec<(Instruction, bool)>> = vec![Vec::new(); function.blocks.len()];
    let mut changed = false;
    for (home, instruction) in all.into_iter().rev() {
        let uses = instruction
            .results
            .iter()
            .filter_map(|result| latest[result.index()]);
        let late = uses.reduce(|a, b| cfg.common_dominator(a, b));
        let read = instruction.results.first().and_then(|it| read.get(it));
        let lowest = late.zip(read).map_or(home, |(late, &state)| {
            let mut way = std::iter::successors(Some(late), |&it| Some(cfg.dominator(it)))
                .take_while(|&it| it != home);
            let suits = |it: &BlockId| {
                starts[it.index()] == state && heat[it.index()] < 0.9 * heat[home.index()]
            };
            way.find(suits).unwrap_or(home)
        });
        let late = late.filter(|_| instruction.op.is_pure());
        let lazy = is_lazy(function, &definitions, &instruction);
        let block = late.map_or(lowest, |mut late| {
            // A step on a loop's back edge would cost a jump each time round.
            if let [(source, _)] = *cfg.predecessors(late)
                && was_empty[late.index()]
                && function[late].exit.kind == ExitKind::Jump
                && cfg.dominates(function[late].exit.edges[0].target, late)
                && (function[source].exit.edges.iter())
                    .any(|it| cfg.depth(it.target) < cfg.depth(late))
                && !tests(function, &definitions, source, instruction.args[0])
            {
                late = source;
            }
            let top = if hoists {
                earliest[instruction.results[0].index()]
            } else {
                home
            };
            let best = cfg.coolest_between(top, late, &heat);
            let limit = heat[home.index()] * if lazy { 1.01 } else { 0.9 };
            let stays = cfg.dominates(home, best) && heat[best.index()] > limit;
            if stays { home } else { best }
        });
        instruction
            .args
            .iter()
            .for_each(|&arg| used_in(&mut latest, arg, block));
        changed |= block != home;
        let sunk = block != home && cfg.dominates(home, block) && read.is_none();
        placed[block.index()].push((instruction, lazy || sunk));
    }
    for (block, instructions) in function.blocks.iter_mut().zip(placed) {
        block.instructions = in_order(instructions);
    }
    changed
}

/// Comparisons, free conversions, and steps of a block's parameter.
fn is_lazy(function: &Function, definitions: &Definitions<Op>, instruction: &Instruction) -> bool {
    match (instruction.op, instruction.args.as_slice()) {
        (Op::Compare(..) | Op::Extend { signed: false } | Op::Truncate | Op::Within(..), _) => true,
        // The last trip of an inclusive range does not step.
        (Op::Select, &[_, a, b]) => [(a, b), (b, a)].iter().any(|&(same, next)| {
            matches!(definitions.get(next), Some((Op::Add(_), &[from, _])) if from == same)
                && definitions.instruction(same).is_none()
        }),
        (Op::Extend { .. }, &[bit]) => function.width(bit) == 1,
        (Op::Add(_) | Op::Offset { .. }, &[a, b]) => {
            // An inclusive range steps by the truth of a comparison.
            let is_bit = matches!(definitions.get(b), Some((Op::Extend { .. }, &[bit])) if function.width(bit) == 1);
            (function.is_constant(b) || is_bit) && definitions.instruction(a).is_none()
        }
        _ => false,
    }
}

/// Whether the branch that ends `block` tests or compares `value`.
fn tests(function: &Function, definitions: &Definitions<Op>, block: BlockId, value: Value) -> bool {
    let compares = |&it: &Value| {
        definitions
            .get(it)
            .is_some_and(|(_, args)| args.contains(&value))
    };
    let condition = function[block].exit.args.first();
    condition.is_some_and(|it| *it == value || compares(it))
}

/// Takes a block's instructions last first, and puts each lazy one just before its first use.
fn in_order(mut reversed: Vec<(Instruction, bool)>) -> Vec<Instruction> {
    reversed.reverse();
    let numbered = reversed.iter().enumerate();
    let defined_by: FxHashMap<Value, usize> = numbered
        .flat_map(|(n, (each, _))| each.results.iter().map(move |&r| (r, n)))
        .collect();
    let (lazy, eager): (Vec<usize>, Vec<usize>) = (0..reversed.len()).partition(|&n| reversed[n].1);
    let mut waiting: Vec<Option<Instruction>> =
        reversed.into_iter().map(|(each, _)| Some(each)).collect();
    let mut stack: Vec<usize> = eager.into_iter().chain(lazy).rev().collect();
    let mut ordered = Vec::new();
    while let Some(&top) = stack.last() {
        let args = waiting[top]
            .iter()
            .flat_map(|instruction| &instruction.args);
        match args
            .filter_map(|arg| defined_by.get(arg))
            .find(|&&n| waiting[n].is_some())
        {
            Some(&needed) => stack.push(needed),
            None => {
                ordered.extend(waiting[top].take());
                stack.pop();
            }
        }
    }
    ordered
}
