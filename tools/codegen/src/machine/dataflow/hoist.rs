//! Moves loads and stores up into the chunk before, where that saves a jump, a twin or a repeat.

use super::effects::{Effect, FLAGS, Kind, NOTHING, NZ};
use super::facts;
use super::liveness::Liveness;
use super::redundant::unchanged;
use crate::machine::layout::{Chunk, End, entrances};
use crate::machine::{Context, Instruction, Item, Mode};

/// How far into a chunk an instruction may be.
const WINDOW: usize = 6;
const LONGEST_ARM: usize = 4;
/// About what a jump takes.
const JUMP_BYTES: f32 = 2.0;

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    out_of_loops(chunks, context) | out_of_arms(chunks, context)
}

/// The moves that could be a chunk's first instruction, and whose flags nothing tests.
fn leaders(index: usize, chunk: &Chunk, liveness: &Liveness) -> Vec<(usize, Instruction)> {
    let (effects, live) = (&liveness.effects[index], liveness.within(index, chunk));
    let leads = |(at, item): (usize, &Item)| {
        let effect = &effects[at];
        let is_free = effect.kind == Kind::Move
            && !(effect.writes.has(NZ) && live[at + 1].has(NZ))
            && effects[..at].iter().all(|it| it.commutes(effect));
        match item {
            Item::Code(each, _) if is_free => Some((at, *each)),
            _ => None,
        }
    };
    chunk
        .items
        .iter()
        .enumerate()
        .take(WINDOW)
        .filter_map(leads)
        .collect()
}

/// A move leaves a loop that keeps its result, for the one way in.
fn out_of_loops(chunks: &mut [Chunk], context: &Context) -> bool {
    let (mut liveness, mut changed) = (Liveness::new(chunks, context), false);
    let mut known = facts::find(chunks, &liveness, NOTHING.with(NZ), context);
    for (index, facts) in known.iter_mut().enumerate() {
        (facts.iter_mut())
            .for_each(|it| it.run(&chunks[index].items, &liveness.effects[index], context));
    }
    for (join, ways) in entrances(chunks, &liveness.order).iter().enumerate() {
        if ways.len() < 2 {
            continue;
        }
        let arrive = |&(from, number): &(usize, usize)| {
            Some((
                from,
                known[from].as_ref()?.along(&chunks[from].end, number)?,
            ))
        };
        let Some(mut ways) = ways.iter().map(arrive).collect::<Option<Vec<_>>>() else {
            continue;
        };
        for (at, each) in leaders(join, &chunks[join], &liveness).into_iter().rev() {
            let wanted = context.effect(&each).writes - NOTHING.with(NZ);
            let mut lacking = (ways.iter_mut()).filter_map(|(from, facts)| {
                (unchanged(facts, &each, context) & wanted != wanted).then_some(*from)
            });
            if let (Some(from), None) = (lacking.next(), lacking.next())
                && from != join
                && chunks[from].end == End::Jump
                && chunks[from].depth < chunks[join].depth
            {
                let item = chunks[join].items.remove(at);
                chunks[from].items.push(item);
                for index in [join, from] {
                    liveness.effects[index] = context.effects(&chunks[index].items);
                }
                changed = true;
            }
        }
    }
    changed
}

fn out_of_arms(chunks: &mut [Chunk], context: &Context) -> bool {
    let (mut liveness, mut changed) = (Liveness::new(chunks, context), false);
    let entrances = entrances(chunks, &liveness.order);
    for fork in liveness.order.clone().into_iter().rev() {
        let (End::Branch(_), &[mut first, mut second]) =
            (&chunks[fork].end, &chunks[fork].next[..])
        else {
            continue;
        };
        let is_own = |arm: usize| entrances[arm].len() == 1;
        // What both arms start with.
        while is_own(first.0) && is_own(second.0) {
            let [ours, theirs] = [first.0, second.0].map(|it| leaders(it, &chunks[it], &liveness));
            let twins = ours.iter().find_map(|&(at, each)| {
                let other = theirs.iter().find(|it| it.1 == each)?.0;
                Some((
                    at,
                    other,
                    room(fork, &chunks[fork], &[context.effect(&each)], &liveness)?,
                ))
            });
            let Some((at, other, place)) = twins else {
                break;
            };
            chunks[second.0].items.remove(other);
            let item = chunks[first.0].items.remove(at);
            chunks[fork].items.insert(place, item);
            [first.0, second.0, fork]
                .into_iter()
                .for_each(|it| liveness.refresh(it, &chunks[it], context));
            changed = true;
        }
        // An arm that does the other way no harm.
        if second.1 > first.1 {
            (first, second) = (second, first);
        }
        for ((arm, heat), (other, other_heat)) in [(first, second), (second, first)] {
            let (chunk, effects) = (&chunks[arm], &liveness.effects[arm]);
            let writes = effects.iter().fold(NOTHING, |all, it| all | it.writes);
            let cycles = chunk.items.iter().map(|item| match item {
                Item::Code(each, _) if each.mode == Mode::Absolute => 3.0,
                _ => 2.0,
            });
            let may_move = is_own(arm)
                && chunk.end == End::Jump
                && (1..=LONGEST_ARM).contains(&effects.len())
                && effects.iter().all(|it| it.kind == Kind::Move)
                && !(writes - NOTHING.with(NZ)).meets(liveness.at_start[other])
                && !(writes.has(NZ) && liveness.at_end(chunk).has(NZ))
                && !has_twin(chunks, arm, &entrances)
                && JUMP_BYTES + context.cycle(heat)
                    > cycles.sum::<f32>() * context.cycle(other_heat);
            if let Some(place) = room(fork, &chunks[fork], effects, &liveness).filter(|_| may_move)
            {
                let items = std::mem::take(&mut chunks[arm].items);
                chunks[fork].items.splice(place..place, items);
                [arm, fork]
                    .into_iter()
                    .for_each(|it| liveness.refresh(it, &chunks[it], context));
                changed = true;
                break;
            }
        }
    }
    changed
}

/// Whether another chunk does the same on its way to the same place. The two are better shared.
fn has_twin(chunks: &[Chunk], arm: usize, entrances: &[Vec<(usize, usize)>]) -> bool {
    let code = |index: usize| chunks[index].items.iter().map(Item::instruction);
    let mut others = entrances[chunks[arm].next[0].0].iter().map(|it| it.0);
    others.any(|it| {
        it != arm
            && chunks[it].end == End::Jump
            && code(it).rev().take(code(arm).len()).eq(code(arm).rev())
    })
}

/// The last place in a chunk where these moves do as they would after it, and spoil no flags.
fn room(index: usize, chunk: &Chunk, moves: &[Effect], liveness: &Liveness) -> Option<usize> {
    let flags = moves.iter().fold(NOTHING, |all, it| all | it.writes) & FLAGS;
    let (live, effects) = (liveness.within(index, chunk), &liveness.effects[index]);
    for place in (0..live.len()).rev() {
        if !flags.meets(live[place]) {
            return Some(place);
        }
        let before = effects[..place].last()?;
        moves.iter().all(|it| it.commutes(before)).then_some(())?;
    }
    None
}
