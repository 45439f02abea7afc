//! Keeps busy loops and small tables within a page, by the order in which they are placed.
//!
//! A branch that is taken into another page costs a cycle, and so does a read whose index leads
//! into one.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::space::Space;
use crate::ir::SymbolId;
use crate::machine::{Item, Mode, Span, falls, size_of};
use crate::module::{Definition, Module};
use crate::tradeoff::Tradeoff;

const PAGE: u32 = 256;
/// How many pieces are tried for each place.
const WINDOW: usize = 16;
/// Small pieces fill such a gap later, in any program that has many.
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
pub struct Piece {
    pub symbol: SymbolId,
    pub size: u32,
    pub align: u16,
    spans: Vec<Span>,
}

impl Piece {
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
    pub fn piece(&self, module: &Module, symbol: SymbolId) -> Piece {
        let guess = |offsets| Span {
            offsets,
            cycles: CYCLES,
        };
        let mut piece = Piece {
            symbol,
            size: 0,
            align: 1,
            spans: Vec::new(),
        };
        if let Definition::Data(data) = &module[symbol].definition {
            (piece.size, piece.align) = (data.size.into(), data.align);
            piece.spans.extend(
                (1..=PAGE)
                    .contains(&piece.size)
                    .then(|| guess(0..piece.size)),
            );
        }
        for section in chain(module, symbol) {
            let (items, start) = (module.code(section), piece.size);
            let known = self.spans.get(&section).cloned();
            for Span { offsets, cycles } in
                known.unwrap_or_else(|| inner_loops(items).into_iter().map(guess).collect())
            {
                let offsets = start + offsets.start..start + offsets.end;
                piece.spans.push(Span { offsets, cycles });
            }
            piece.size += size_of(items);
        }
        piece
    }

    /// Places sections and constants. What is aligned goes first, and the rest fills the gaps.
    pub fn fill(
        &self,
        module: &Module,
        space: &mut Space,
        code: &[SymbolId],
        data: &[SymbolId],
    ) -> Vec<(SymbolId, Range<u32>)> {
        let piece = |&symbol: &SymbolId| self.piece(module, symbol);
        let (aligned, data): (Vec<_>, Vec<_>) = data.iter().map(piece).partition(|it| it.align > 1);
        let take = |it: Piece| (it.symbol, space.take(it.size, it.align));
        let mut placed = Vec::from_iter(aligned.into_iter().map(take));
        let followers = code.iter().filter_map(|&it| falls::follower(module, it));
        let followers: FxHashSet<_> = followers.collect();
        let leaders = code.iter().filter(|it| !followers.contains(it));
        for (leader, Range { mut start, .. }) in self.arrange(space, leaders.map(piece).collect()) {
            for section in chain(module, leader) {
                let end = start + size_of(module.code(section));
                placed.push((section, std::mem::replace(&mut start, end)..end));
            }
        }
        placed.extend(self.arrange(space, data));
        placed
    }

    /// Places all the pieces. Each place goes to the one that it suits best.
    fn arrange(&self, space: &mut Space, pieces: Vec<Piece>) -> Vec<(SymbolId, Range<u32>)> {
        let mut spare = pieces.iter().map(|it| it.size).sum::<u32>() / BYTES_FOR_A_GAP;
        let mut waiting: VecDeque<_> = pieces
            .into_iter()
            .map(|it| (it.usual_crossings(), it))
            .collect();
        let mut placed = Vec::new();
        loop {
            let loss = |(usual, piece): &(f32, Piece)| {
                piece.crossings(space.find(piece.size, piece.align).start) - usual
            };
            let window = waiting.iter().take(WINDOW).map(loss).enumerate();
            let best = window.min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((_, piece)) = best.and_then(|(at, _)| waiting.remove(at)) else {
                return placed;
            };
            let start = self.start(space, &piece, &mut spare);
            space.remove(start..start + piece.size);
            placed.push((piece.symbol, start..start + piece.size));
        }
    }

    /// The first place where a piece fits, or a little further on if that pays.
    fn start(&self, space: &Space, piece: &Piece, spare: &mut u32) -> u32 {
        let first = space.find(piece.size, piece.align).start;
        let mut best = (first, piece.crossings(first));
        if piece.align == 1 && space.find(piece.size + LONGEST_GAP, 1).start == first {
            for start in first + 1..=first + LONGEST_GAP.min(*spare) {
                let cycles = piece.crossings(start);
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
fn chain(module: &Module, first: SymbolId) -> impl Iterator<Item = SymbolId> {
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
pub fn spread(space: &mut Space, pieces: &[Piece], limit: u32) -> Vec<(SymbolId, Range<u32>)> {
    let place = |space: &mut Space, may_move: bool| -> Vec<_> {
        let one = |piece: &Piece| {
            let moves =
                may_move && piece.crossings(space.find(piece.size, piece.align).start) > 0.0;
            let align = piece.align.max(if moves { PAGE as u16 } else { 1 });
            (piece.symbol, space.take(piece.size, align))
        };
        pieces.iter().map(one).collect()
    };
    let trial = place(&mut space.clone(), true);
    place(space, trial.iter().all(|(_, range)| range.end <= limit))
}
