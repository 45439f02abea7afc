//! Drops the instructions that change nothing, and takes operands from where they cost least.

use super::effects::{
    A, CARRY, EVERYTHING, Effect, Kind, LOADS, NOTHING, NZ, OVERFLOW, Place, Places, X, Y,
    address_of, register, transfer,
};
use super::facts::{self, Facts, Value};
use super::liveness::Liveness;
use crate::machine::layout::Chunk;
use crate::machine::{Context, Instruction, Item, Mnemonic::*, Mode};

/// One chunk must not count on a dead place that another stops writing. So each sweep may spoil
/// some places, and counts on the others.
pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let sweeps = [Places::of(&[NZ]), Places::of(&[A, X, Y, CARRY, OVERFLOW])];
    (sweeps.into_iter()).fold(false, |changed, may_spoil| {
        sweep(chunks, may_spoil, context) | changed
    })
}

fn sweep(chunks: &mut [Chunk], may_spoil: Places, context: &Context) -> bool {
    let (liveness, mut changed) = (Liveness::new(chunks, context), false);
    for (index, facts) in facts::find(chunks, &liveness, may_spoil, context)
        .into_iter()
        .enumerate()
    {
        let Some(mut facts) = facts else {
            continue;
        };
        let live = liveness.within(index, &chunks[index]);
        let mut steps = liveness.effects[index].iter().zip(&live[1..]);
        chunks[index].items.retain_mut(|item| {
            let (mut effect, live) = steps
                .next()
                .map_or((Effect::default(), EVERYTHING), |it| (*it.0, *it.1));
            if let Item::Code(each, _) = item
                && effect.kind != Kind::Barrier
            {
                let matters = effect.writes - (may_spoil - live);
                if effect.kind <= Kind::Pure
                    && !matters.meets(EVERYTHING - unchanged(&mut facts, each, context))
                {
                    changed = true;
                    return false;
                }
                if let Some(better) = cheaper(&mut facts, each, context).filter(|it| it != each) {
                    (*each, effect, changed) = (better, context.effect(&better), true);
                }
            }
            facts.step(item, &effect, context);
            true
        });
    }
    changed
}

/// The places that hold already what an instruction puts there.
pub(super) fn unchanged(facts: &mut Facts, each: &Instruction, context: &Context) -> Places {
    let outcome = facts.outcome(each, context).into_iter().flatten();
    let same = outcome.filter(|&(place, value)| facts.peek(place) == Some(value));
    same.fold(NOTHING, |all, (place, _)| all.with(place))
}

/// An instruction that does the same. Reading the oldest copy of a value may leave the others dead.
fn cheaper(facts: &mut Facts, each: &Instruction, context: &Context) -> Option<Instruction> {
    if each.mode == Mode::IndirectY {
        let [low, high] =
            [0, 1].map(|half| Some(facts.get(context.variable_at(each.operand.plus(half))?)));
        let high = high?;
        let pair = facts
            .variables_with(low?)
            .find(|&it| facts.peek(it + 1) == Some(high));
        return pair.map(|it| Instruction {
            operand: address_of(it),
            ..*each
        });
    }
    if each.mnemonic.writes_memory(each.mode) {
        return None;
    }
    let value = facts.operand(each, context)?;
    if let Some(to) = register(LOADS, each.mnemonic) {
        let mut holders = (A..=Y).filter(|&it| facts.peek(it) == Some(value));
        let short = holders.find_map(|from| transfer(from, to));
        if let Some(short) = short.or_else(|| step(facts.peek(to)?, value, to)) {
            return Some(short);
        }
    }
    context.variable(each)?;
    match value.constant().filter(|_| each.mnemonic != Bit) {
        Some(constant) => Some(Instruction::new(each.mnemonic, Mode::Immediate, constant)),
        None => {
            let oldest = facts.variables_with(value).next()?;
            Some(Instruction::absolute(each.mnemonic, address_of(oldest)))
        }
    }
}

fn step(from: Value, to: Value, register: Place) -> Option<Instruction> {
    let mnemonic = match (register, to.number()?.wrapping_sub(from.number()?)) {
        (X, 1) => Inx,
        (X, 0xff) => Dex,
        (Y, 1) => Iny,
        (Y, 0xff) => Dey,
        _ => return None,
    };
    Some(Instruction::implied(mnemonic))
}
