//! A function as chunks of straight code, and the edges between them.

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Base, Item, Mnemonic, Mode};
use crate::ir::Location;

/// Straight code. A [`Base::Skip`] label in it starts a new set of local labels.
#[derive(Clone, Default)]
pub struct Chunk {
    pub items: Vec<Item>,
    pub end: End,
    /// The chunks that follow, and how often each does.
    pub next: Vec<(usize, f32)>,
    pub heat: f32,
    /// In how many loops it is.
    pub depth: u32,
    /// How often it would run in a call if no branch passed it by.
    pub repeats: f32,
    pub location: Location,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum End {
    #[default]
    Stop,
    Jump,
    /// To the first that follows if this branch is taken, else to the second.
    Branch(Mnemonic),
    /// Indexed so, with for each index the number of the one that follows. It may change A.
    Table(Mode, Vec<usize>),
    /// To the first that follows, after a call of the second.
    Call,
}

impl Chunk {
    /// Whether it does nothing but return.
    pub fn is_return(&self) -> bool {
        matches!(self.items[..], [only] if only.is(Mnemonic::Rts))
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Item]> {
        groups(&self.items)
    }
}

/// Items in groups that must stay together: a skip goes with all that it skips.
pub fn groups(mut rest: &[Item]) -> impl Iterator<Item = &[Item]> {
    std::iter::from_fn(move || {
        let mut length = 1;
        for position in 0.. {
            let skip = rest
                .get(position)?
                .operand()
                .filter(|it| it.base == Base::Skip);
            length = length.max(skip.map_or(0, |it| position + 1 + usize::from(it.offset)));
            if length == position + 1 {
                break;
            }
        }
        rest.split_off(..length)
    })
}

/// The chunks that the first can reach, each before those that follow it, loops apart.
pub fn forwards(chunks: &[Chunk]) -> Vec<usize> {
    let (mut seen, mut finished) = (vec![false; chunks.len()], Vec::new());
    let mut stack = vec![(0, chunks[0].next.iter())];
    seen[0] = true;
    while let Some((from, edges)) = stack.last_mut() {
        match edges.next() {
            Some(&(to, _)) if std::mem::replace(&mut seen[to], true) => {}
            Some(&(to, _)) => stack.push((to, chunks[to].next.iter())),
            None => {
                finished.push(*from);
                stack.pop();
            }
        }
    }
    finished.reverse();
    finished
}

/// For each chunk, those of `reached` that lead to it, with the numbers of their edges.
pub fn entrances(chunks: &[Chunk], reached: &[usize]) -> Vec<Vec<(usize, usize)>> {
    let mut entrances = vec![Vec::new(); chunks.len()];
    for &from in reached {
        (chunks[from].next.iter().enumerate())
            .for_each(|(number, next)| entrances[next.0].push((from, number)));
    }
    entrances
}

pub fn dominators(chunks: &[Chunk]) -> Dominators<NodeIndex> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = chunks.iter().map(|_| graph.add_node(())).collect();
    for (chunk, &from) in chunks.iter().zip(&nodes) {
        graph.extend_with_edges(chunk.next.iter().map(|next| (from, nodes[next.0])));
    }
    simple_fast(&graph, nodes[0])
}

/// Leads every edge past the chunks that only jump.
pub fn skip_empty(chunks: &mut [Chunk]) -> bool {
    let mut changed = false;
    for index in 0..chunks.len() {
        for number in 0..chunks[index].next.len() {
            // The bound is for a loop of empty chunks, which stays a loop.
            for _ in 0..8 {
                let to = &chunks[chunks[index].next[number].0];
                if !to.items.is_empty() || to.end != End::Jump {
                    break;
                }
                (chunks[index].next[number].0, changed) = (to.next[0].0, true);
            }
        }
    }
    changed
}
