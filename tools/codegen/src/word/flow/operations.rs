//! What the operations that only compute make of sets.

use super::memory::Memory;
use super::set::{Pointer, Set};
use crate::ir::{mask, signed};
use crate::word::simplify::evaluate;
use crate::word::{Op, Relation};

/// `from` is the width of the first argument, and `width` that of the result.
pub fn apply(memory: &mut Memory, op: Op, args: &[Set], from: u16, width: u16) -> Set {
    match (op, args) {
        (Op::Copy | Op::Within(..), [a]) => return a.clone(),
        (Op::Select, [condition, yes, no]) => {
            let mut chosen = Set::default();
            for (arm, bit) in [(yes, 1), (no, 0)] {
                condition.may_be(bit).then(|| chosen.include(arm));
            }
            return chosen;
        }
        (Op::Offset { forward }, [base, step]) => {
            memory.expose_all(step);
            return moved(memory, base, step, forward);
        }
        (Op::Compare(Relation::Equal, truth), [a, b])
            if b.only_number() == Some(0) && !a.is_open && !a.pointers.is_empty() =>
        {
            let is_inside = |it: &Pointer| it.is_exact && it.offset <= size(memory, it);
            let nulls = a.numbers.iter().map(|&it| it == 0);
            return match a.pointers.iter().all(is_inside) {
                true => Set::of(nulls.chain([false]).map(|it| (it == truth).into())),
                false => Set::open(),
            };
        }
        (Op::And, [a, b]) if let Some(bits) = low_bits(memory, a, b) => return bits,
        (Op::Compare(..), _) => {}
        _ => args.iter().for_each(|arg| memory.expose_all(arg)),
    }
    let numbers = (from <= 64 && width <= 64).then(|| on_numbers(op, args, from, width));
    numbers.flatten().unwrap_or_else(Set::open)
}

fn size(memory: &Memory, pointer: &Pointer) -> u16 {
    memory.module.data(pointer.symbol).map_or(0, |it| it.size)
}

fn on_numbers(op: Op, args: &[Set], from: u16, width: u16) -> Option<Set> {
    let fit = |bits: u128| (bits & mask(width)) as u64;
    if op == Op::And && args.iter().any(|it| it.only_number() == Some(0)) {
        return Some(Set::of([0]));
    }
    let first = args.first()?.as_numbers()?.iter().map(|&it| u128::from(it));
    match (op, args) {
        (Op::Extend { signed: true }, _) => {
            Some(Set::of(first.map(|it| fit(signed(it, from) as u128))))
        }
        (Op::Extend { .. } | Op::Truncate, _) => Some(Set::of(first.map(fit))),
        // A counter would only run through the room that a set has.
        (Op::Add(_) | Op::Subtract(_), _) if first.len() > 2 => None,
        (_, [_, second]) => {
            let mut all = Set::default();
            for a in first {
                for &b in second.as_numbers()? {
                    all.add_number(fit(evaluate(op, a, b.into(), from)?));
                }
            }
            Some(all)
        }
        _ => None,
    }
}

/// The bits of an address that its object's alignment settles.
fn low_bits(memory: &Memory, address: &Set, kept: &Set) -> Option<Set> {
    let kept = kept.only_number().filter(|_| !address.is_open)?;
    let mut bits = Set::of(address.numbers.iter().map(|it| it & kept));
    for pointer in &address.pointers {
        let align = memory.module.data(pointer.symbol)?.align;
        (pointer.is_exact && kept < align.into()).then_some(())?;
        bits.add_number(u64::from(pointer.offset) & kept);
    }
    (!bits.is_empty()).then_some(bits)
}

fn moved(memory: &Memory, base: &Set, step: &Set, forward: bool) -> Set {
    let (mut all, steps) = (Set::default(), step.as_numbers());
    match steps {
        Some(&[step]) if !base.is_open && base.numbers.len() <= 2 => {
            all = Set::of(base.numbers.iter().map(|it| (it + step) & 0xffff));
        }
        _ => all.is_open = base.has_numbers(),
    }
    for &pointer in &base.pointers {
        let size = size(memory, &pointer);
        let is_forward = forward && pointer.offset <= size;
        let mut add = |offset, is_exact| {
            all.add_pointer(Pointer {
                offset,
                is_exact,
                ..pointer
            })
        };
        match steps {
            Some(steps) if pointer.is_exact => {
                // A promised step that leaves the object gives poison.
                let room = if is_forward {
                    size - pointer.offset
                } else {
                    u16::MAX
                };
                for &step in steps.iter().filter(|&&it| it <= room.into()) {
                    add(pointer.offset.wrapping_add(step as u16), true);
                }
            }
            Some(&[step]) if is_forward => {
                add(pointer.offset.saturating_add(step as u16).min(size), false);
            }
            _ => _ = add(if is_forward { pointer.offset } else { 0 }, false),
        }
    }
    all
}
