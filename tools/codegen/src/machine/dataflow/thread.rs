//! Leads an edge past the chunks that would do nothing for it, such as a test whose answer it knows.

use super::effects::{EVERYTHING, Kind, NOTHING, Place};
use super::facts::{self, Facts};
use super::liveness::Liveness;
use crate::machine::Context;
use crate::machine::layout::{Chunk, End, skip_empty};

const MOST_CHUNKS: usize = 8;
const LONGEST_CHUNK: usize = 8;

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let skipped = skip_empty(chunks);
    let liveness = Liveness::new(chunks, context);
    let known = facts::find(chunks, &liveness, EVERYTHING, context);
    // Every path is found in the chunks as they were, of which the facts are true.
    let (mut decided, mut shortcuts) = (Vec::new(), Vec::new());
    for (index, facts) in known.into_iter().enumerate() {
        let (chunk, Some(mut facts)) = (&chunks[index], facts) else {
            continue;
        };
        facts.run(&chunk.items, &liveness.effects[index], context);
        for (number, &(to, _)) in chunk.next.iter().enumerate() {
            match facts.along(&chunk.end, number) {
                Some(facts) => {
                    let path = needless(chunks, to, facts, &liveness, context);
                    shortcuts.extend(path.last().map(|&(last, edge)| {
                        (index, number, chunks[last].next[edge].0, path.clone())
                    }));
                }
                None => decided.push((index, number)),
            }
        }
    }
    for (index, number, to, path) in &shortcuts {
        let heat = chunks[*index].next[*number].1;
        chunks[*index].next[*number].0 = *to;
        for &(passed, edge) in path {
            // The guesses did not know the answer, and may have sent less this way.
            let cool = |it: &mut f32| *it = (*it - heat).max(*it / 4.0);
            cool(&mut chunks[passed].heat);
            cool(&mut chunks[passed].next[edge].1);
        }
    }
    for &(index, never) in &decided {
        let chunk = &mut chunks[index];
        (chunk.end, chunk.next) = (End::Jump, vec![(chunk.next[1 - never].0, chunk.heat)]);
    }
    skipped || !shortcuts.is_empty() || !decided.is_empty()
}

/// The chunks from number `at` on that change nothing that is live after them, each with the
/// number of the edge that it takes.
fn needless(
    chunks: &[Chunk],
    mut at: usize,
    mut facts: Facts,
    liveness: &Liveness,
    context: &Context,
) -> Vec<(usize, usize)> {
    let (mut path, mut length) = (Vec::<(usize, usize)>::new(), 0);
    let (mut written, mut before) = (NOTHING, Vec::<(Place, _)>::new());
    while path.len() < MOST_CHUNKS {
        let (chunk, effects) = (&chunks[at], &liveness.effects[at]);
        if effects.len() > LONGEST_CHUNK || effects.iter().any(|it| it.kind > Kind::Pure) {
            break;
        }
        for place in effects.iter().flat_map(|it| it.writes.iter()) {
            if !written.has(place) {
                before.push((place, facts.get(place)));
                written = written.with(place);
            }
        }
        facts.run(&chunk.items, effects, context);
        let edge = match chunk.end {
            End::Jump => 0,
            End::Branch(branch) if let Some(is_taken) = facts.takes(branch) => (!is_taken).into(),
            _ => break,
        };
        path.push((at, edge));
        at = chunk.next[edge].0;
        if path.iter().any(|it| it.0 == at) {
            break;
        }
        let live = liveness.at_start[at];
        if before
            .iter()
            .all(|&(place, old)| !live.has(place) || facts.peek(place) == Some(old))
        {
            length = path.len();
        }
    }
    path.truncate(length);
    path
}
