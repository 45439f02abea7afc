//! Orders a function's chunks, so that edges fall through and branches reach.

mod draft;
mod prices;
mod search;

use super::Context;
use super::layout::{Chunk, End};

/// Also drops the chunks that the first cannot reach, and makes each branch's first edge the one
/// that is best taken.
pub fn run(chunks: &mut Vec<Chunk>, context: &Context) -> bool {
    let draft = draft::by_flow(chunks);
    let endings = prices::endings(chunks, context);
    let (order, flipped) = search::improve(draft, &endings);
    for index in flipped {
        if let End::Branch(branch) = &mut chunks[index].end {
            *branch = branch.opposite();
            chunks[index].next.swap(0, 1);
        }
    }
    let mut places = vec![0; chunks.len()];
    (order.iter().zip(0..)).for_each(|(&index, place)| places[index] = place);
    let changed = !order.iter().copied().eq(0..places.len());
    *chunks = order
        .iter()
        .map(|&it| std::mem::take(&mut chunks[it]))
        .collect();
    let edges = chunks.iter_mut().flat_map(|chunk| &mut chunk.next);
    edges.for_each(|(to, _)| *to = places[*to]);
    changed
}
