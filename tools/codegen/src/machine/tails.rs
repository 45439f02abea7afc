//! Lets chunks that end in the same way share that ending, and leads edges past empty chunks.

use std::collections::BTreeMap;

use super::layout::{Chunk, End};
use super::{Context, Item, Mnemonic, size_of};
use crate::allocate::Unit;
use crate::ir::SymbolId;
use crate::tradeoff::Tradeoff;

const JUMP: u32 = 3;

pub fn run(unit: &mut Unit, context: &Context) -> bool {
    let (panic, tradeoff) = (context.panic, context.tradeoff(unit));
    let (first, chunks) = (unit.chunks.len(), &mut unit.chunks);
    for _ in 0..3 {
        let reached = skip_empty(chunks);
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, chunk) in chunks
            .iter()
            .enumerate()
            .filter(|&(index, _)| reached[index])
        {
            let branch = match chunk.end {
                End::Branch(branch) => Some(branch as usize),
                End::Table(..) => continue,
                _ => None,
            };
            let next: Vec<usize> = chunk.next.iter().map(|next| next.0).collect();
            alike.entry((branch, next)).or_default().push(index);
        }
        let count = chunks.len();
        let mut pending: Vec<Vec<usize>> = alike.into_values().collect();
        while let Some(mut members) = pending.pop() {
            while let Some(first) = members.pop() {
                let agrees = |other: &mut usize| common(&chunks[first], &chunks[*other], panic) > 0;
                let mut sharers: Vec<usize> = members.extract_if(.., agrees).collect();
                sharers.push(first);
                if sharers.len() > 1 {
                    pending.extend(share(chunks, sharers, panic, tradeoff));
                }
            }
        }
        if chunks.len() == count {
            break;
        }
    }
    skip_empty(chunks).contains(&false) || chunks.len() > first
}

/// Returns which chunks the first can then reach.
fn skip_empty(chunks: &mut [Chunk]) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; chunks.len()], vec![0]);
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut reached[index], true) {
            continue;
        }
        for number in 0..chunks[index].next.len() {
            let mut to = chunks[index].next[number].0;
            // The bound is for a loop of empty chunks, which stays a loop.
            for _ in 0..8 {
                if chunks[to].items.is_empty() && chunks[to].end == End::Jump {
                    to = chunks[to].next[0].0;
                }
            }
            chunks[index].next[number].0 = to;
            pending.push(to);
        }
        let chunk = &mut chunks[index];
        if matches!(chunk.end, End::Branch(_)) && chunk.next[0].0 == chunk.next[1].0 {
            (chunk.end, chunk.next) = (End::Jump, vec![(chunk.next[0].0, chunk.heat)]);
        }
    }
    reached
}

/// How many items at their ends two chunks could share.
fn common(a: &Chunk, b: &Chunk, panic: SymbolId) -> usize {
    let same = |pair: &(&Item, &Item)| match pair {
        // A panic's line is all that tells it from the others.
        (Item::Code(a, here), Item::Code(b, there)) => {
            a == b && (here == there || a.mnemonic != Mnemonic::Jsr || a.operand != panic.into())
        }
        _ => false,
    };
    let most = a
        .items
        .iter()
        .rev()
        .zip(b.items.iter().rev())
        .take_while(same)
        .count();
    let cuts = |chunk: &Chunk| {
        let left = chunk.groups().scan(chunk.items.len(), |left, group| {
            Some(std::mem::replace(left, *left - group.len()))
        });
        left.filter(|&left| left <= most).collect::<Vec<_>>()
    };
    match most {
        0 => 0,
        _ => {
            let others = cuts(b);
            cuts(a)
                .into_iter()
                .find(|cut| others.contains(cut))
                .unwrap_or(0)
        }
    }
}

/// Moves what the sharers have in common to a new chunk, if that pays. Returns those that may have
/// more in common.
fn share(
    chunks: &mut Vec<Chunk>,
    mut sharers: Vec<usize>,
    panic: SymbolId,
    tradeoff: Tradeoff,
) -> Option<Vec<usize>> {
    sharers.sort_by(|&a, &b| chunks[b].heat.total_cmp(&chunks[a].heat));
    let busiest = &chunks[sharers[0]];
    // A chunk that ends in a jump has that to spare, and an edge to one that goes whole needs none.
    let pays = |&index: &usize, length: usize| {
        let chunk = &chunks[index];
        let jumps = if chunk.items.len() == length {
            0.0
        } else if chunk.end == End::Jump {
            0.3
        } else {
            1.0
        };
        let branch = if chunk.next.len() > 1 { 2 } else { 0 };
        let (byte, cycle) = tradeoff.prices(chunk.heat);
        let saved = size_of(&chunk.items[chunk.items.len() - length..]) + branch;
        length > 0 && saved as f32 * byte > jumps * JUMP as f32 * (byte + cycle)
    };
    let with_busiest = |&index: &usize| (index, common(busiest, &chunks[index], panic));
    let (others, lengths): (Vec<usize>, Vec<usize>) = sharers[1..]
        .iter()
        .map(with_busiest)
        .filter(|(index, length)| pays(index, *length))
        .unzip();
    let Some(length) = lengths.into_iter().min() else {
        return Some(sharers.split_off(1));
    };
    let sharers = [&sharers[..1], &others].concat();
    let mut tail = Chunk {
        items: busiest.items[busiest.items.len() - length..].to_vec(),
        heat: 0.0,
        ..busiest.clone()
    };
    tail.next.iter_mut().for_each(|next| next.1 = 0.0);
    let target = chunks.len();
    for &index in &sharers {
        let chunk = &mut chunks[index];
        tail.heat += chunk.heat;
        tail.next
            .iter_mut()
            .zip(&chunk.next)
            .for_each(|(all, one)| all.1 += one.1);
        chunk.items.truncate(chunk.items.len() - length);
        (chunk.end, chunk.next) = (End::Jump, vec![(target, chunk.heat)]);
    }
    chunks.push(tail);
    Some(sharers)
}
