//! Which of the numbers in memory can share a local.

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{Choice, Step};
use crate::ir::{Cfg, Liveness, Value};
use crate::word::Function;

/// Numbers the locals. A parameter has that of its arguments where it can, which saves a move.
pub fn assign(function: &Function, cfg: &Cfg, choice: &Choice) -> FxHashMap<Value, usize> {
    let (mut wanted, mut pairs) = (FxHashSet::default(), Vec::new());
    for block in &function.blocks {
        wanted.extend(block.definitions().filter(|&it| choice.has(it)));
        let steps = (block.instructions.iter()).filter_map(|it| choice.step(function, it));
        wanted.extend(steps.flat_map(Step::operands));
        for edge in &block.exit.edges {
            let all = function[edge.target].parameters.iter().zip(&edge.args);
            pairs.extend(all.filter(|it| choice.has(*it.0)).map(|it| (*it.0, *it.1)));
        }
    }
    wanted.extend(pairs.iter().map(|it| it.1));
    wanted.retain(|it| {
        !(function.is_constant(*it)
            || choice.fleeting.contains(it)
            || choice.in_place.contains_key(it))
    });

    let mut rivals: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    let mut note = |defined: &[Value], live: &[Value]| {
        for &new in defined.iter().filter(|it| wanted.contains(it)) {
            for &other in live.iter().chain(defined).filter(|it| wanted.contains(it)) {
                rivals.entry(new).or_default().push(other);
                rivals.entry(other).or_default().push(new);
            }
        }
    };
    let liveness = Liveness::new(function, cfg);
    for &block in &cfg.order {
        note(&function[block].parameters, liveness.live_in(block));
        liveness.walk_back(function, block, |number, live| {
            note(&function[block].instructions[number].results, live);
        });
    }
    let rivals = |value: &Value| rivals.get(value).into_iter().flatten();

    let mut values = Vec::from_iter(wanted);
    values.sort_unstable();
    let mut group_of: FxHashMap<Value, usize> = values.iter().copied().zip(0..).collect();
    let mut groups: Vec<Vec<Value>> = values.iter().map(|&it| vec![it]).collect();
    // Later edges first, as those that close loops are.
    for (parameter, arg) in pairs.into_iter().rev() {
        if let (Some(&kept), Some(&gone)) = (group_of.get(&parameter), group_of.get(&arg))
            && kept != gone
            && (groups[gone].iter().flat_map(rivals)).all(|it| group_of[it] != kept)
        {
            let moved = std::mem::take(&mut groups[gone]);
            group_of.extend(moved.iter().map(|&it| (it, kept)));
            groups[kept].extend(moved);
        }
    }
    let mut slots = FxHashMap::default();
    for group in groups {
        let taken = group.iter().flat_map(rivals).filter_map(|it| slots.get(it));
        let taken: FxHashSet<usize> = taken.copied().collect();
        let free = (0..=taken.len()).find(|it| !taken.contains(it));
        slots.extend(group.into_iter().zip(std::iter::repeat(free.unwrap_or(0))));
    }
    slots
}
