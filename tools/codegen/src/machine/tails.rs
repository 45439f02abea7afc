//! Lets chunks that end in the same way share that ending, and joins those that always run together.

use std::collections::BTreeMap;

use super::layout::{Chunk, End, entrances, forwards, skip_empty};
use super::{Context, Item, size_of};

const JUMP: f32 = 3.0;
const ROUNDS: usize = 4;

pub fn run(chunks: &mut Vec<Chunk>, context: &Context) -> bool {
    let (first, mut changed) = (chunks.len(), join(chunks));
    for _ in 0..ROUNDS {
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for index in forwards(chunks) {
            let chunk = &mut chunks[index];
            if let End::Branch(branch) = &mut chunk.end
                && chunk.next[0].0 > chunk.next[1].0
            {
                *branch = branch.opposite();
                chunk.next.swap(0, 1);
            }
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
                let agrees =
                    |other: &mut usize| common(&chunks[first], &chunks[*other], context) > 0;
                let mut sharers: Vec<usize> = members.extract_if(.., agrees).collect();
                sharers.push(first);
                if sharers.len() > 1 {
                    pending.extend(share(chunks, sharers, context));
                }
            }
        }
        if chunks.len() == count {
            break;
        }
        changed |= join(chunks);
    }
    changed || chunks.len() > first
}

/// Adds to each chunk the one that it jumps to, if nothing else leads there.
fn join(chunks: &mut [Chunk]) -> bool {
    let mut changed = skip_empty(chunks);
    for chunk in chunks.iter_mut() {
        if matches!(chunk.end, End::Branch(_)) && chunk.next[0].0 == chunk.next[1].0 {
            (chunk.end, chunk.next, changed) =
                (End::Jump, vec![(chunk.next[0].0, chunk.heat)], true);
        }
    }
    let order = forwards(chunks);
    let entrances = entrances(chunks, &order);
    for index in order.into_iter().rev() {
        let chunk = &chunks[index];
        if chunk.end == End::Jump && entrances[chunk.next[0].0].len() == 1 {
            let mut rest = std::mem::take(&mut chunks[chunks[index].next[0].0]);
            rest.items
                .splice(0..0, std::mem::take(&mut chunks[index].items));
            (chunks[index], changed) = (rest, true);
        }
    }
    changed
}

/// How many items at their ends two chunks could share.
fn common(a: &Chunk, b: &Chunk, context: &Context) -> usize {
    let same = |pair: &(&Item, &Item)| match pair {
        // A panic's line is all that tells it from the others.
        (Item::Code(a, here), Item::Code(b, there)) => {
            a == b && (here == there || !context.is_panic(pair.0))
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
    context: &Context,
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
        let saved = size_of(&chunk.items[chunk.items.len() - length..]) + branch;
        length > 0 && saved as f32 > jumps * JUMP * (1.0 + context.cycle(chunk.heat))
    };
    let with_busiest = |&index: &usize| (index, common(busiest, &chunks[index], context));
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
        tail.repeats = tail.repeats.max(chunk.repeats);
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
