//! Keeps busy loops and small tables within a page, by the order in which they are placed.
//!
//! A branch that is taken into another page costs a cycle, and so does a read whose index leads
//! into one.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::space::Space;
use crate::ir::SymbolId;
use crate::machine::{Item, Mode, Span, falls, size_of};
use crate::module::{Definition, Module};
use crate::tradeoff::Tradeoff;

const PAGE: u32 = 256;
/// How many parts are tried for each place.
const WINDOW: usize = 16;
/// Small parts fill such a gap later, in any program that has many.
const LONGEST_GAP: u32 = 32;
/// The gaps come to at most one byte in so many.
const BYTES_FOR_A_GAP: u32 = 64;
/// A guess for a table, or for a loop in assembly.
const CYCLES: f32 = 200.0;

pub type Spans = FxHashMap<SymbolId, Vec<Span>>;

/// What is known of where cycles go, and what they are worth.
pub struct Pages {
    pub spans: Spans,
    pub tradeoff: Tradeoff,
}

/// Something to place. A section brings those that it runs into.
pub struct Part {
    pub symbol: SymbolId,
    pub size: u32,
    pub align: u16,
    spans: Vec<Span>,
}

impl Part {
    /// The cycles that its spans would cost.
    fn crossings(&self, start: u32) -> f32 {
        let crosses =
            |it: &&Span| (start + it.offsets.start) / PAGE != (start + it.offsets.end - 1) / PAGE;
        self.spans.iter().filter(crosses).map(|it| it.cycles).sum()
    }

    /// Likewise, on average over all places.
    fn usual_crossings(&self) -> f32 {
        let cycles = self
            .spans
            .iter()
            .map(|it| it.cycles * (it.offsets.len() - 1) as f32);
        cycles.sum::<f32>() / PAGE as f32
    }
}

impl Pages {
    pub fn part(&self, module: &Module, symbol: SymbolId) -> Part {
        let guess = |offsets| Span {
            offsets,
            cycles: CYCLES,
        };
        let mut part = Part {
            symbol,
            size: 0,
            align: 1,
            spans: Vec::new(),
        };
        if let Definition::Data(data) = &module[symbol].definition {
            (part.size, part.align) = (data.size.into(), data.align);
            part.spans
                .extend((1..=PAGE).contains(&part.size).then(|| guess(0..part.size)));
        }
        for section in chain(module, symbol) {
            let (items, start) = (module.code(section), part.size);
            let known = self.spans.get(&section).cloned();
            for Span { offsets, cycles } in
                known.unwrap_or_else(|| inner_loops(items).into_iter().map(guess).collect())
            {
                let offsets = start + offsets.start..start + offsets.end;
                part.spans.push(Span { offsets, cycles });
            }
            part.size += size_of(items);
        }
        part
    }

    /// Places all the parts. Each place goes to the one that it suits best.
    pub fn arrange(&self, space: &mut Space, parts: Vec<Part>) -> Vec<(SymbolId, Range<u32>)> {
        let mut spare = parts.iter().map(|it| it.size).sum::<u32>() / BYTES_FOR_A_GAP;
        let mut waiting: VecDeque<_> = parts
            .into_iter()
            .map(|it| (it.usual_crossings(), it))
            .collect();
        let mut placed = Vec::new();
        loop {
            let loss = |(usual, part): &(f32, Part)| {
                part.crossings(space.find(part.size, part.align).start) - usual
            };
            let window = waiting.iter().take(WINDOW).map(loss).enumerate();
            let best = window.min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((_, part)) = best.and_then(|(at, _)| waiting.remove(at)) else {
                return placed;
            };
            let start = self.start(space, &part, &mut spare);
            space.remove(start..start + part.size);
            placed.push((part.symbol, start..start + part.size));
        }
    }

    /// The first place where a part fits, or a little further on if that pays.
    fn start(&self, space: &Space, part: &Part, spare: &mut u32) -> u32 {
        let first = space.find(part.size, part.align).start;
        let mut best = (first, part.crossings(first));
        if part.align == 1 && space.find(part.size + LONGEST_GAP, 1).start == first {
            for start in first + 1..=first + LONGEST_GAP.min(*spare) {
                let cycles = part.crossings(start);
                if self.tradeoff.pays(best.1 - cycles, (start - best.0) as f32) {
                    best = (start, cycles);
                }
            }
        }
        *spare -= best.0 - first;
        best.0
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

/// Places variables in their order. Gaps among them cost nothing in the file, so one that would
/// cross a page moves up to the next, as long as all then end by `limit`.
pub fn spread(space: &mut Space, parts: &[Part], limit: u32) -> Vec<(SymbolId, Range<u32>)> {
    let place = |space: &mut Space, may_move: bool| -> Vec<_> {
        let one = |part: &Part| {
            let moves = may_move && part.crossings(space.find(part.size, part.align).start) > 0.0;
            let align = part.align.max(if moves { PAGE as u16 } else { 1 });
            (part.symbol, space.take(part.size, align))
        };
        parts.iter().map(one).collect()
    };
    let trial = place(&mut space.clone(), true);
    place(space, trial.iter().all(|(_, range)| range.end <= limit))
}
