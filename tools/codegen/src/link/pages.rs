//! Keeps inner loops and small tables within a page, by the order in which they are placed.
//!
//! A branch that is taken into another page costs a cycle, and so does a read whose index leads
//! into one.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::space::Space;
use crate::ir::SymbolId;
use crate::machine::{Item, Mode, falls, size_of};
use crate::module::{Definition, Module};

const PAGE: u32 = 256;
/// How many parts are tried for each place.
const WINDOW: usize = 16;

/// Something to place. A section brings those that it runs into.
pub struct Part {
    pub symbol: SymbolId,
    pub size: u32,
    pub align: u16,
    /// The offsets that are better in one page.
    spans: Vec<Range<u32>>,
}

impl Part {
    pub fn of(module: &Module, symbol: SymbolId) -> Self {
        let (size, align, spans) = match &module[symbol].definition {
            Definition::Code(_) => {
                let (mut size, mut spans) = (0, Vec::new());
                for items in chain(module, symbol).map(|it| module.code(it)) {
                    spans.extend(
                        inner_loops(items)
                            .iter()
                            .map(|it| size + it.start..size + it.end),
                    );
                    size += size_of(items);
                }
                (size, 1, spans)
            }
            Definition::Data(data) => {
                let whole = Some(0..data.size.into()).filter(|it| (1..=PAGE).contains(&it.end));
                (data.size.into(), data.align, Vec::from_iter(whole))
            }
            _ => (0, 1, Vec::new()),
        };
        Self {
            symbol,
            size,
            align,
            spans,
        }
    }

    /// How many of its spans would lie in two pages.
    pub fn crossings(&self, start: u32) -> usize {
        let crosses = |it: &&Range<u32>| (start + it.start) / PAGE != (start + it.end - 1) / PAGE;
        self.spans.iter().filter(crosses).count()
    }
}

/// A section, and those that it runs into one after another.
pub fn chain(module: &Module, first: SymbolId) -> impl Iterator<Item = SymbolId> {
    std::iter::successors(Some(first), |&it| falls::follower(module, it))
}

/// From the target of each backward branch to the byte after it, unless another lies within.
fn inner_loops(items: &[Item]) -> Vec<Range<u32>> {
    let (mut labels, mut loops, mut offset) = (FxHashMap::default(), Vec::<Range<u32>>::new(), 0);
    for item in items {
        offset += item.size();
        match item {
            Item::Label(label) => _ = labels.insert(*label, offset),
            Item::Code(branch, _) | Item::Verbatim(branch, _) if branch.mode == Mode::Relative => {
                let top = labels.get(&branch.operand.base);
                let top = top.filter(|&&top| loops.last().is_none_or(|last| last.start < top));
                loops.extend(top.map(|&top| top..offset + 1));
            }
            _ => {}
        }
    }
    loops
}

/// Places all the parts, with no gap. One that would cross a page waits for one that would not.
pub fn arrange(space: &mut Space, parts: Vec<Part>) -> Vec<(SymbolId, Range<u32>)> {
    let (mut waiting, mut placed) = (VecDeque::from(parts), Vec::new());
    loop {
        let crossings = |part: &Part| part.crossings(space.find(part.size, part.align).start);
        let window = waiting.iter().take(WINDOW).enumerate();
        let best = window.min_by_key(|(_, part)| crossings(part));
        let Some(part) = best.map(|(at, _)| at).and_then(|at| waiting.remove(at)) else {
            return placed;
        };
        placed.push((part.symbol, space.take(part.size, part.align)));
    }
}

/// Places variables in their order. Gaps among them cost nothing in the file, so one that would
/// cross a page moves up to the next, as long as all then end by `limit`.
pub fn spread(space: &mut Space, parts: &[Part], limit: u32) -> Vec<(SymbolId, Range<u32>)> {
    let place = |space: &mut Space, may_move: bool| -> Vec<_> {
        let one = |part: &Part| {
            let moves = may_move && part.crossings(space.find(part.size, part.align).start) > 0;
            let align = part.align.max(if moves { PAGE as u16 } else { 1 });
            (part.symbol, space.take(part.size, align))
        };
        parts.iter().map(one).collect()
    };
    let trial = place(&mut space.clone(), true);
    place(space, trial.iter().all(|(_, range)| range.end <= limit))
}
