//! Makes a routine of each loop of one chunk that the program repeats, where that pays.

use rustc_hash::FxHashMap;

use super::layout::{Chunk, End, forwards};
use super::outline::{CALL_BYTES, CALL_CYCLES, can_move};
use super::{Context, Instruction, Item, Mnemonic, Mnemonic::*, size_of};
use crate::ir::SymbolId;

/// A chunk that branches to itself.
pub struct Site {
    pub function: usize,
    chunk: usize,
    code: (Vec<Instruction>, Mnemonic),
    /// Of the loop, and what a call in its place would save.
    bytes: f32,
    gain: f32,
}

/// The branch that repeats a chunk, and its other edge.
fn ways(chunks: &[Chunk], index: usize) -> Option<(Mnemonic, (usize, f32))> {
    match (&chunks[index].end, &chunks[index].next[..]) {
        (&End::Branch(branch), &[(to, _), exit]) if to == index && exit.0 != index => {
            Some((branch, exit))
        }
        (&End::Branch(branch), &[exit, (to, _)]) if to == index && exit.0 != index => {
            Some((branch.opposite(), exit))
        }
        _ => None,
    }
}

pub fn sites(function: usize, chunks: &[Chunk], context: &Context) -> Vec<Site> {
    let site = |index: usize| {
        let ((branch, (exit, heat)), chunk) = (ways(chunks, index)?, &chunks[index]);
        chunk
            .groups()
            .all(|it| can_move(it, context.panic))
            .then_some(())?;
        let code = (
            chunk.items.iter().filter_map(Item::instruction).collect(),
            branch,
        );
        let bytes = size_of(&chunk.items) as f32 + 2.0;
        let gain = bytes - CALL_BYTES - CALL_CYCLES * context.sharing(heat, chunks[exit].repeats);
        (gain > 0.0).then_some(Site {
            function,
            chunk: index,
            code,
            bytes,
            gain,
        })
    };
    forwards(chunks).into_iter().filter_map(site).collect()
}

/// The sets of sites that gain by sharing a routine.
pub fn alike(sites: Vec<Site>) -> Vec<Vec<Site>> {
    let (mut numbers, mut sets) = (FxHashMap::default(), Vec::<Vec<Site>>::new());
    for site in sites {
        let number = *numbers.entry(site.code.clone()).or_insert(sets.len());
        sets.resize_with(sets.len().max(number + 1), Vec::new);
        sets[number].push(site);
    }
    sets.retain(|set| set.iter().map(|it| it.gain).sum::<f32>() > set[0].bytes);
    sets
}

impl Site {
    /// Puts a call of `routine` in the loop's place, and returns chunks for that routine.
    pub fn call(&self, chunks: &mut [Chunk], routine: SymbolId) -> [Chunk; 2] {
        let (exit, chunk) = (
            ways(chunks, self.chunk).map(|it| it.1),
            &mut chunks[self.chunk],
        );
        let only = |each| vec![Item::Code(each, chunk.location)];
        let back = Chunk {
            items: only(Instruction::implied(Rts)),
            ..Chunk::default()
        };
        let heat = exit.map_or(0.0, |it| it.1);
        let call = Chunk {
            items: only(Instruction::absolute(Jsr, routine.into())),
            end: End::Jump,
            next: Vec::from_iter(exit),
            heat,
            depth: chunk.depth.saturating_sub(1),
            repeats: chunk.repeats * heat / chunk.heat,
            location: chunk.location,
        };
        let mut body = std::mem::replace(chunk, call);
        (body.end, body.next) = (End::Branch(self.code.1), vec![(0, body.heat), (1, heat)]);
        [body, back]
    }
}
