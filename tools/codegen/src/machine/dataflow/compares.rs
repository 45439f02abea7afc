//! Drops a comparison that the chunk before has just made.
//!
//! This ties a chunk to its one predecessor, so no edge may be led elsewhere afterwards.

use super::effects::{COMPARES, Kind};
use crate::machine::layout::{Chunk, End, entrances, forwards};
use crate::machine::{Context, Instruction, Item};

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let (order, mut changed) = (forwards(chunks), false);
    let entrances = entrances(chunks, &order);
    // What the flags are from at the end of each chunk.
    let mut last: Vec<Option<Instruction>> = vec![None; chunks.len()];
    for index in order {
        let made = match entrances[index][..] {
            [(from, _)] if !matches!(chunks[from].end, End::Table(..)) => last[from],
            _ => None,
        };
        let items = &mut chunks[index].items;
        if matches!(items.first(), Some(&Item::Code(each, _)) if Some(each) == made) {
            items.remove(0);
            changed = true;
        }
        last[index] = match items.last() {
            Some(&Item::Code(each, _)) if COMPARES.contains(&each.mnemonic) => {
                let is_plain = context
                    .effects(items)
                    .last()
                    .is_some_and(|it| it.kind == Kind::Pure);
                is_plain.then_some(each)
            }
            Some(_) => None,
            None => made,
        };
    }
    changed
}
