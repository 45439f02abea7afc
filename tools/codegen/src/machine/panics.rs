//! Copies a panic that is out of a branch's reach to a gap nearby.
//!
//! The check that passes is then a branch that is not taken, which is a cycle quicker than one
//! over the panic, and no longer.

use rustc_hash::FxHashMap;

use super::{Base, Expression, Item, Mnemonic::*, Mode, free_label, offsets, reaches};
use crate::ir::SymbolId;

/// Well within a branch's reach, since the code between may still grow.
const NEAR: i64 = 96;

pub fn run(items: &mut Vec<Item>, panic: SymbolId) -> bool {
    let is_panic = |item: &Item| matches!(item, Item::Code(call, _) if call.mnemonic == Jsr && call.operand == panic.into());
    let ends_run = |item: &Item| {
        is_panic(item) || matches!(item, Item::Code(it, _) if matches!(it.mnemonic, Jmp | Rts))
    };
    let offsets = offsets(items);
    let gaps: Vec<usize> = (0..items.len())
        .filter(|&at| ends_run(&items[at]))
        .collect();
    let labelled = items.windows(2).enumerate();
    let panics = labelled.filter_map(|(at, pair)| match pair[0] {
        Item::Label(label) if is_panic(&pair[1]) => Some((Expression::at(label, 0), at + 1)),
        _ => None,
    });
    let panics: FxHashMap<Expression, usize> = panics.collect();

    // By gap: each panic that is copied there, with its new label.
    let mut copies = FxHashMap::<usize, Vec<(Item, u32)>>::default();
    let mut next_label = free_label(items);
    for at in 0..items.len() {
        let Item::Code(mut branch, location) = items[at] else {
            continue;
        };
        let far = panics.get(&branch.operand).copied();
        let far = far.filter(|&to| !reaches(offsets[at], offsets[to]));
        let Some(call) = far.filter(|_| branch.mode == Mode::Relative) else {
            continue;
        };
        let after = gaps.partition_point(|&gap| gap < at);
        let beside = gaps[after.saturating_sub(1)..].iter().take(2);
        let distance = |gap: &usize| (offsets[*gap] - offsets[at]).abs();
        let Some(gap) = beside.copied().min_by_key(distance) else {
            continue;
        };
        if distance(&gap) <= NEAR {
            let there = copies.entry(gap).or_default();
            let label = match there.iter().find(|(copy, _)| *copy == items[call]) {
                Some(&(_, label)) => label,
                None => {
                    there.push((items[call], next_label));
                    next_label += 1;
                    next_label - 1
                }
            };
            branch.operand = Expression::local(label);
            items[at] = Item::Code(branch, location);
        }
    }
    for (at, item) in std::mem::take(items).into_iter().enumerate() {
        items.push(item);
        for &(call, label) in copies.get(&at).into_iter().flatten() {
            items.extend([Item::Label(Base::Local(label)), call]);
        }
    }
    !copies.is_empty()
}
