//! Calls a part of a function that has many jumps to one exit, so that each can be a return.

use petgraph::algo::dominators::Dominators;
use petgraph::graph::NodeIndex;

use super::layout::{Chunk, End, dominators, entrances, forwards};
use super::{Context, Instruction, Item, Mnemonic::*, size_of};

/// Fewer jumps cannot pay.
const FEWEST: usize = 4;
/// How many are tried for each exit.
const MOST_ENTRIES: usize = 24;
/// In a smaller region, the jumps may be branches.
const SMALLEST: u32 = 100;
/// The call, and the jump of the one chunk that could have run into the exit.
const BYTES: f32 = 6.0;
/// Of a call and a return, less a jump.
const CYCLES: f32 = 9.0;

pub fn run(chunks: &mut Vec<Chunk>, context: &Context) -> bool {
    let count = chunks.len();
    while context.may_push
        && let Some((members, exit)) = best(chunks, context)
    {
        let (entry, call) = (members[0], chunks.len());
        let mut heat = 0.0;
        for index in forwards(chunks) {
            let is_inside = members.contains(&index);
            for next in &mut chunks[index].next {
                if is_inside && next.0 == exit {
                    next.0 = call + 1;
                } else if !is_inside && next.0 == entry {
                    (next.0, heat) = (call, heat + next.1);
                }
            }
        }
        let blank = Chunk {
            heat,
            depth: chunks[exit].depth,
            repeats: chunks[exit].repeats,
            location: chunks[entry].location,
            ..Chunk::default()
        };
        let back = vec![Item::Code(Instruction::implied(Rts), blank.location)];
        chunks.push(Chunk {
            end: End::Call,
            next: vec![(exit, heat), (entry, heat)],
            ..blank.clone()
        });
        chunks.push(Chunk {
            items: back,
            ..blank
        });
    }
    chunks.len() > count
}

/// The chunks of the region that gains most, from its entry, and its exit.
fn best(chunks: &[Chunk], context: &Context) -> Option<(Vec<usize>, usize)> {
    let entrances = entrances(chunks, &forwards(chunks));
    let mut exits = (0..chunks.len())
        .filter(|&it| entrances[it].len() >= FEWEST && !chunks[it].is_return())
        .peekable();
    exits.peek()?;
    let (tree, mut best) = (dominators(chunks), (0.0, None));
    for exit in exits {
        for entry in entries(&tree, exit, &entrances[exit]) {
            let Some(members) = region(chunks, &entrances, entry, exit, context) else {
                continue;
            };
            let saving = |&(from, _): &(usize, usize)| match &chunks[from] {
                _ if !members.contains(&from) => 0.0,
                chunk if chunk.next.len() > 1 && chunk.end != End::Call => 0.7,
                chunk if chunk.items.last().is_some_and(|it| it.is(Jsr)) => 3.0,
                _ => 1.7,
            };
            let ways_in = entrances[entry]
                .iter()
                .filter(|it| !members.contains(&it.0));
            let heat = ways_in
                .map(|&(from, number)| chunks[from].next[number].1)
                .sum();
            let price = BYTES + CYCLES * context.sharing(heat, chunks[exit].repeats);
            let gain = entrances[exit].iter().map(saving).sum::<f32>() - price;
            let bytes: u32 = members
                .iter()
                .map(|&it| size_of(&chunks[it].items) + 2)
                .sum();
            if gain > best.0 && bytes >= SMALLEST {
                best = (gain, Some((members, exit)));
            }
        }
    }
    best.1
}

/// The chunks that lie on every path to enough of the ways into `exit`, up to its own dominator.
fn entries(tree: &Dominators<NodeIndex>, exit: usize, ways: &[(usize, usize)]) -> Vec<usize> {
    let top = tree.immediate_dominator(NodeIndex::new(exit));
    let mut all = Vec::new();
    for &(from, _) in ways {
        for above in tree.dominators(NodeIndex::new(from)).into_iter().flatten() {
            all.push(above.index());
            if Some(above) == top {
                break;
            }
        }
    }
    all.sort_unstable();
    let often = all.chunk_by(usize::eq);
    let often = often.filter(|it| it.len() >= FEWEST && it[0] != exit && it[0] != 0);
    let mut often: Vec<_> = often.collect();
    often.sort_by_key(|it| std::cmp::Reverse(it.len()));
    often.iter().take(MOST_ENTRIES).map(|it| it[0]).collect()
}

/// What `entry` leads to before `exit`, if nothing else leads there and none of it returns.
fn region(
    chunks: &[Chunk],
    entrances: &[Vec<(usize, usize)>],
    entry: usize,
    exit: usize,
    context: &Context,
) -> Option<Vec<usize>> {
    let (mut members, mut is_member) = (vec![entry], vec![false; chunks.len()]);
    is_member[entry] = true;
    for at in 0.. {
        let Some(chunk) = members.get(at).map(|&it| &chunks[it]) else {
            break;
        };
        // Assembly may count on what is on the stack.
        let has_assembly = chunk
            .items
            .iter()
            .any(|it| matches!(it, Item::Verbatim(..)));
        (chunk.end != End::Stop && !has_assembly).then_some(())?;
        let onward = if chunk.end == End::Call {
            &chunk.next[..1]
        } else {
            &chunk.next
        };
        for &(to, _) in onward {
            let panics = chunks[to]
                .items
                .last()
                .is_some_and(|it| context.is_panic(it));
            if to != exit && !panics && !std::mem::replace(&mut is_member[to], true) {
                members.push(to);
            }
        }
    }
    let mut ways_in = members[1..].iter().flat_map(|&it| &entrances[it]);
    ways_in.all(|it| is_member[it.0]).then_some(members)
}
