//! Orders a function's chunks, so that busy edges fall through and branches stay short.

use std::cmp::Reverse;

use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};

use super::layout::{Chunk, End};
use super::{Context, size_of};
use crate::allocate::Unit;
use crate::tradeoff::Tradeoff;

/// Chunks change places only within this many bytes, and this many chunks.
const REACH: u32 = 110;
const WINDOW: usize = 14;
/// Below this, a chunk is a panic.
const NEVER: f32 = 1e-6;

/// Also drops the chunks that the first cannot reach.
pub fn run(unit: &mut Unit, context: &Context) -> bool {
    let order = choose(&unit.chunks, context.tradeoff(unit));
    let mut places = vec![0; unit.chunks.len()];
    (order.iter().zip(0..)).for_each(|(&index, place)| places[index] = place);
    let changed = !order.iter().copied().eq(0..places.len());
    let taken = order.iter().map(|&it| std::mem::take(&mut unit.chunks[it]));
    unit.chunks = taken.collect();
    let edges = unit.chunks.iter_mut().flat_map(|chunk| &mut chunk.next);
    edges.for_each(|(to, _)| *to = places[*to]);
    changed
}

fn choose(chunks: &[Chunk], tradeoff: Tradeoff) -> Vec<usize> {
    let sizes: Vec<u32> = chunks
        .iter()
        .map(|chunk| size_of(&chunk.items) + 2)
        .collect();
    let mut order = by_flow(chunks, &sizes);
    for _ in 0..3 {
        if !improve(&mut order, &sizes, |from, to| {
            gain(&chunks[from], to, tradeoff)
        }) {
            break;
        }
    }
    order
}

/// As a person would write it: each chunk after all that lead to it, loops in one piece, the shorter
/// arm of a choice first, and panics in the next gap.
fn by_flow(chunks: &[Chunk], sizes: &[u32]) -> Vec<usize> {
    let (finished, forward) = walk(chunks);
    let spans = spans(&finished, &forward, sizes);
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

/// The chunks in postorder, and each one's edges but for those that close a loop.
fn walk(chunks: &[Chunk]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (mut seen, mut open) = (vec![false; chunks.len()], vec![false; chunks.len()]);
    let (mut finished, mut forward) = (Vec::new(), vec![Vec::new(); chunks.len()]);
    let mut stack = vec![(0, chunks[0].next.iter())];
    (seen[0], open[0]) = (true, true);
    while let Some((from, edges)) = stack.last_mut() {
        match edges.next() {
            Some(&(to, _)) if open[to] => {}
            Some(&(to, _)) => {
                forward[*from].push(to);
                if !std::mem::replace(&mut seen[to], true) {
                    open[to] = true;
                    stack.push((to, chunks[to].next.iter()));
                }
            }
            None => {
                open[*from] = false;
                finished.push(*from);
                stack.pop();
            }
        }
    }
    (finished, forward)
}

/// For each chunk, the bytes of all that can be reached only through it.
fn spans(postorder: &[usize], forward: &[Vec<usize>], sizes: &[u32]) -> Vec<u32> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = sizes.iter().map(|_| graph.add_node(())).collect();
    for &from in postorder {
        graph.extend_with_edges(forward[from].iter().map(|&to| (nodes[from], nodes[to])));
    }
    let (tree, mut spans) = (dominators::simple_fast(&graph, nodes[0]), sizes.to_vec());
    for &index in postorder {
        if let Some(above) = tree.immediate_dominator(nodes[index]) {
            spans[above.index()] += spans[index];
        }
    }
    spans
}

/// What it saves to have chunk number `to` follow `from`.
fn gain(from: &Chunk, to: usize, tradeoff: Tradeoff) -> f32 {
    let Some(number) = from.next.iter().position(|next| next.0 == to) else {
        return 0.0;
    };
    let (byte, this) = tradeoff.prices(from.next[number].1);
    match from.end {
        End::Jump => 3.0 * (byte + this),
        // With neither following, the busier way is a taken branch, and the other a jump after it.
        End::Branch(_) => {
            let other = tradeoff.prices(from.next[1 - number].1).1;
            3.0 * byte + this + 2.0 * this.min(other)
        }
        _ => 0.0,
    }
}

/// Swaps neighbouring runs of chunks wherever that gains.
fn improve(order: &mut [usize], sizes: &[u32], gain: impl Fn(usize, usize) -> f32) -> bool {
    let mut improved = false;
    for start in 1..order.len() {
        let link = |from: usize, to: usize| order.get(to).map_or(0.0, |&to| gain(order[from], to));
        let (mut best, mut bytes) = ((0.01, start, start), 0);
        for end in start + 1..=order.len().min(start + WINDOW) {
            bytes += sizes[order[end - 1]];
            if bytes > REACH {
                break;
            }
            let outer = link(end - 1, start) - link(start - 1, start) - link(end - 1, end);
            for middle in start + 1..end {
                let change = outer + link(start - 1, middle) + link(middle - 1, end)
                    - link(middle - 1, middle);
                // Rounding must not pass for a gain.
                if change > best.0 && change > 1e-4 * outer.abs() {
                    best = (change, middle, end);
                }
            }
        }
        let (_, middle, end) = best;
        order[start..end].rotate_left(middle - start);
        improved |= end > start;
    }
    improved
}
