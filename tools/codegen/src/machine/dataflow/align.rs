//! Puts independent instructions in the order that lets most be shared.
//!
//! Of all that lead up to one call or one jump, those that the most places have in common go last.

use rustc_hash::FxHashMap;

use super::effects::{Effect, Kind, NZ};
use super::liveness::Liveness;
use crate::machine::layout::{Chunk, End};
use crate::machine::{Context, Expression, Instruction, Item, Mnemonic::*};

/// How far an instruction may move.
const WINDOW: usize = 10;

/// The instructions since the last barrier.
struct Site<'a> {
    items: &'a mut [Item],
    effects: Vec<Effect>,
    /// N and Z are live after them.
    is_tested: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Anchor {
    Call(Expression),
    /// A function and one of its chunks.
    Jump(usize, usize),
    Return,
}

pub fn run<'a>(functions: impl Iterator<Item = (&'a mut Vec<Chunk>, Context<'a>)>) -> bool {
    let mut groups = FxHashMap::<Anchor, Vec<Site>>::default();
    for (function, (chunks, context)) in functions.enumerate() {
        let liveness = Liveness::new(chunks, &context);
        for (index, chunk) in chunks.iter_mut().enumerate() {
            let (live, effects) = (liveness.within(index, chunk), &liveness.effects[index]);
            let jump = (chunk.end == End::Jump).then(|| chunk.next[0].0);
            let (mut rest, mut start) = (&mut chunk.items[..], 0);
            for end in (0..=effects.len())
                .filter(|&it| effects.get(it).is_none_or(|it| it.kind == Kind::Barrier))
            {
                let items = rest.split_off_mut(..end - start).unwrap_or_default();
                let anchor = match rest.split_off_first_mut() {
                    Some(Item::Code(each, _)) if each.mnemonic == Jsr => {
                        Some(Anchor::Call(each.operand))
                    }
                    Some(item) => item.is(Rts).then_some(Anchor::Return),
                    None => jump.map(|to| Anchor::Jump(function, to)),
                };
                if let Some(anchor) = anchor {
                    let site = Site {
                        items,
                        effects: effects[start..end].to_vec(),
                        is_tested: live[end].has(NZ),
                    };
                    groups.entry(anchor).or_default().push(site);
                }
                start = end + 1;
            }
        }
    }
    let (mut pending, mut changed) = (Vec::from_iter(groups.into_values()), false);
    while let Some(sites) = pending.pop() {
        let mut sites: Vec<_> = sites
            .into_iter()
            .map(|it| (it.possible_ends(), it))
            .collect();
        let mut counts = FxHashMap::<Instruction, usize>::default();
        (sites.iter().flat_map(|it| &it.0)).for_each(|it| *counts.entry(it.1).or_default() += 1);
        loop {
            sites.retain(|it| it.0.iter().any(|end| counts[&end.1] > 1));
            let ends = sites.iter().flat_map(|it| &it.0).map(|it| it.1);
            let Some(best) = ends.rev().max_by_key(|it| counts[it]) else {
                break;
            };
            let mut group = Vec::new();
            for (ends, site) in sites.extract_if(.., |it| it.0.iter().any(|end| end.1 == best)) {
                ends.iter()
                    .for_each(|end| *counts.entry(end.1).or_default() -= 1);
                changed |= ends[0].1 != best;
                group.extend(
                    ends.iter()
                        .find(|end| end.1 == best)
                        .map(|end| site.ending_with(end.0)),
                );
            }
            pending.push(group);
        }
    }
    changed
}

impl Site<'_> {
    /// The instructions that could be the last, from the one that is.
    fn possible_ends(&self) -> Vec<(usize, Instruction)> {
        let may_sink = |&at: &usize| {
            let this = &self.effects[at];
            let keeps_flags =
                |it: &Effect| !(self.is_tested && this.writes.has(NZ) && it.writes.has(NZ));
            self.effects[at + 1..]
                .iter()
                .all(|it| it.commutes(this) && keeps_flags(it))
        };
        let places = (0..self.items.len()).rev().take(WINDOW).filter(may_sink);
        places
            .filter_map(|at| Some((at, self.items[at].instruction()?)))
            .collect()
    }

    /// Makes this instruction the last, and returns what is before it.
    fn ending_with(mut self, at: usize) -> Self {
        self.items[at..].rotate_left(1);
        self.is_tested &= !self.effects.remove(at).writes.has(NZ);
        self.items.split_off_last_mut();
        self
    }
}
