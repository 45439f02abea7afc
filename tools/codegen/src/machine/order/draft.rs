//! A first order for a function's chunks, from its shape alone.

use std::cmp::Reverse;

use petgraph::graph::NodeIndex;

use crate::machine::layout::{Chunk, End, dominators, forwards};
use crate::machine::size_of;

/// Below this, a chunk is a panic.
const NEVER: f32 = 1e-6;

/// As a person would write it: each chunk after all that lead to it, loops in one piece, the shorter
/// arm of a choice first, and panics in the next gap.
pub fn by_flow(chunks: &[Chunk]) -> Vec<usize> {
    let reached = forwards(chunks);
    let (spans, mut places) = (spans(chunks, &reached), vec![0; chunks.len()]);
    (reached.iter().zip(0..)).for_each(|(&index, place)| places[index] = place);
    // Each chunk's edges, but for those that close a loop.
    let mut forward = vec![Vec::new(); chunks.len()];
    for &from in &reached {
        let targets = chunks[from].next.iter().map(|next| next.0);
        forward[from].extend(targets.filter(|&to| places[to] > places[from]));
    }
    let mut waiting = vec![0; chunks.len()];
    forward.iter().flatten().for_each(|&to| waiting[to] += 1);

    let (mut order, mut ready, mut panics) = (Vec::<usize>::new(), vec![0], Vec::new());
    while let Some(position) =
        (0..ready.len()).max_by_key(|&position| chunks[ready[position]].depth)
    {
        let index = ready.remove(position);
        if order
            .last()
            .is_some_and(|&last| !forward[last].contains(&index))
        {
            order.append(&mut panics);
        }
        order.push(index);
        let mut onward = forward[index].clone();
        onward.sort_by_key(|&to| Reverse(spans[to]));
        for to in onward {
            waiting[to] -= 1;
            match waiting[to] {
                0 if chunks[to].end == End::Stop && chunks[to].heat < NEVER => panics.push(to),
                0 => ready.push(to),
                _ => {}
            }
        }
    }
    order.extend(panics);
    order
}

/// For each chunk, the bytes of all that can be reached only through it.
fn spans(chunks: &[Chunk], reached: &[usize]) -> Vec<u32> {
    let tree = dominators(chunks);
    let mut spans: Vec<u32> = chunks.iter().map(|it| size_of(&it.items) + 2).collect();
    for &index in reached.iter().rev() {
        if let Some(above) = tree.immediate_dominator(NodeIndex::new(index)) {
            spans[above.index()] += spans[index];
        }
    }
    spans
}
