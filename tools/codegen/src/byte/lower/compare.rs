//! Comparisons, as branches and as values.
//!
//! A branch makes its comparison again on the spot, so that the answer is in the flags.

use super::{Bytes, Lowering};
use crate::Goal;
use crate::byte::Op;
use crate::ir::{Edge, Test, Value, bytes_for, mask, signed};
use crate::word::{self, Relation, ranges::Interval};

impl Lowering<'_> {
    pub(super) fn branch(&mut self, condition: Value, yes: Edge, no: Edge) {
        let zero = self.build.byte(0);
        let Some((word::Op::Compare(relation, truth), &[a, b])) =
            self.ranges.definitions.get(condition)
        else {
            let flag = self.get(condition)[0];
            return self.build.branch(Test::Equal, &[flag, zero], no, yes);
        };
        let (holds, fails) = if truth { (yes, no) } else { (no, yes) };
        if relation == Relation::Less
            && let Some((byte, bound)) = self.signed_byte(a, b)
        {
            // The sign settles it one way, and otherwise the unsigned order is the same.
            let rest = self.build.function.new_block(&[]);
            let (negative, positive) = match bound < 0 {
                true => (Edge::to(rest, &[]), fails.clone()),
                false => (holds.clone(), Edge::to(rest, &[])),
            };
            (self.build).branch(Test::Negative, &[byte], negative, positive);
            self.build.block = rest;
            let bound = self.build.byte(bound as u8);
            let carry = self.chain(Op::Subtract, &[byte], &[bound]).1;
            return self.build.branch(Test::Set, &[carry], fails, holds);
        }
        // A word is positive if it has no sign and is not zero.
        if (relation, self.source.as_integer(b)) == (Relation::Less, Some(1))
            && self.signed_size(a, b) == 2
            && self.ranges.at(a, self.here).bounds(true).0 < 0
            && self.tradeoff.goal == Goal::Speed
        {
            let (bytes, rest) = (self.get_signed(a, 2), self.build.function.new_block(&[]));
            let (negative, other) = (holds.clone(), Edge::to(rest, &[]));
            (self.build).branch(Test::Negative, &bytes[1..], negative, other);
            self.build.block = rest;
            let any = self.any_of(bytes);
            return self.build.branch(Test::Equal, &[any, zero], holds, fails);
        }
        if relation == Relation::Below
            && let Some((byte, [first, end])) = self.between(a, b)
        {
            let rest = self.build.function.new_block(&[]);
            let carry = self.chain(Op::Subtract, &[byte], &[first]).1;
            (self.build).branch(Test::Set, &[carry], Edge::to(rest, &[]), fails.clone());
            self.build.block = rest;
            let carry = self.chain(Op::Subtract, &[byte], &[end]).1;
            return self.build.branch(Test::Set, &[carry], fails, holds);
        }
        if relation != Relation::Equal {
            let (test, subject, means) = self.ordering(relation, a, b);
            let (first, second) = if means {
                (holds, fails)
            } else {
                (fails, holds)
            };
            return self.build.branch(test, &[subject], first, second);
        }
        let (zeroes, others): (Vec<_>, Vec<_>) = self
            .pairs(a, b)
            .into_iter()
            .partition(|&(_, b)| self.is_zero(b));
        let any = self.any_of(zeroes.into_iter().map(|(a, _)| a).collect());
        for (a, b) in others.into_iter().chain([(any, zero)]) {
            let next = self.build.function.new_block(&[]);
            self.build
                .branch(Test::Equal, &[a, b], Edge::to(next, &[]), fails.clone());
            self.build.block = next;
        }
        self.build.jump(holds.target, &holds.args);
    }

    /// LLVM asks whether a byte is between two numbers by taking the first from it. Returns the byte
    /// and the numbers, where two comparisons are better since they leave the byte as it is.
    fn between(&mut self, a: Value, b: Value) -> Option<(Value, [Value; 2])> {
        let (word::Op::Add(_), &[number, step]) = self.ranges.definitions.get(a)? else {
            return None;
        };
        let first = self.source.as_integer(step)?.wrapping_neg() & mask(self.source.width(a));
        let end = first.checked_add(self.source.as_integer(b)?)?;
        let is_needed = self.uses[number.index()] > 1 || self.size(a) > 1;
        (self.uses[a.index()] == 1 && is_needed && end < 256 && self.greatest(number) < 256).then(
            || {
                (
                    self.get(number)[0],
                    [first, end].map(|it| self.build.byte(it as u8)),
                )
            },
        )
    }

    /// How many bytes of two signed numbers have to be compared.
    fn signed_size(&self, a: Value, b: Value) -> usize {
        let [a, b] = [a, b].map(|it| self.ranges.at(it, self.here).signed_bytes());
        a.max(b)
    }

    /// The one byte of `a` that says whether it is less than the number `b`, and that byte of `b`.
    fn signed_byte(&mut self, a: Value, b: Value) -> Option<(Value, i8)> {
        let (size, bound) = (self.signed_size(a, b), self.source.as_integer(b)?);
        let bound = signed(bound, self.source.width(b));
        let top = size - 1;
        (bound != 0 && bound.trailing_zeros() as usize >= 8 * top)
            .then(|| (self.get_signed(a, size)[top], (bound >> (8 * top)) as i8))
    }

    /// A byte that is 1 or 0.
    pub(super) fn truth_value(
        &mut self,
        relation: Relation,
        truth: bool,
        a: Value,
        b: Value,
    ) -> Value {
        let (zero, one, clear) = (
            self.build.byte(0),
            self.build.byte(1),
            self.build.carry(false),
        );
        let (carry, means) = if relation == Relation::Equal {
            let differences = self
                .pairs(a, b)
                .into_iter()
                .map(|(a, b)| self.build.value(Op::Xor, &[a, b], 8))
                .collect();
            let any = self.any_of(differences);
            (self.chain(Op::Subtract, &[any], &[one]).1, false)
        } else {
            match self.ordering(relation, a, b) {
                (Test::Negative, byte, means) => {
                    (self.build.chained(Op::ShiftLeft, &[byte, clear]).1, means)
                }
                (_, carry, means) => (carry, means),
            }
        };
        let bit = self.build.chained(Op::ShiftLeft, &[zero, carry]).0;
        self.build.logic(Op::Xor, bit, (means != truth).into())
    }

    fn any_of(&mut self, bytes: Bytes) -> Value {
        let any = bytes
            .into_iter()
            .rev()
            .reduce(|any, byte| self.build.value(Op::Or, &[any, byte], 8));
        any.unwrap_or_else(|| self.build.byte(0))
    }

    /// The bytes that decide equality. Numbers within 255 of each other differ in the lowest.
    fn pairs(&mut self, a: Value, b: Value) -> Vec<(Value, Value)> {
        let both = self
            .ranges
            .at(a, self.here)
            .union(self.ranges.at(b, self.here));
        let size = if both.is_tracked() {
            bytes_for(both.span() as u128)
        } else {
            self.size(a)
        };
        self.get(a)
            .into_iter()
            .zip(self.get(b))
            .take(size)
            .collect()
    }

    /// A test, what to apply it to, and whether its passing means that `a < b`.
    fn ordering(&mut self, relation: Relation, a: Value, b: Value) -> (Test, Value, bool) {
        if relation == Relation::Below {
            // Extending a sign keeps the unsigned order too.
            let [as_unsigned, as_signed] =
                [Interval::unsigned_bytes, Interval::signed_bytes].map(|bytes| {
                    bytes(self.ranges.at(a, self.here)).max(bytes(self.ranges.at(b, self.here)))
                });
            let size = as_unsigned.min(as_signed);
            let (a, b) = (self.get(a), self.get(b));
            return (
                Test::Set,
                self.chain(Op::Subtract, &a[..size], &b[..size]).1,
                false,
            );
        }
        let size = self.signed_size(a, b);
        let [first, second] = [a, b].map(|it| self.ranges.at(it, self.here));
        let cannot_overflow = first.is_tracked() && {
            let ((low, high), (least, most)) = (first.bounds(true), second.bounds(true));
            (most - low - 1).max(high - least) >> (8 * size - 1) <= 0
        };
        let (mut left, mut right, top) =
            (self.get_signed(a, size), self.get_signed(b, size), size - 1);
        match self.source.as_integer(b) {
            Some(0) => (Test::Negative, left[top], true),
            _ if cannot_overflow => (Test::Negative, self.subtract(&left, &right)[top], true),
            Some(_) => {
                for side in [&mut left, &mut right] {
                    side[top] = self.build.logic(Op::Xor, side[top], 0x80);
                }
                (Test::Set, self.chain(Op::Subtract, &left, &right).1, false)
            }
            None => {
                let carry = self.chain(Op::Subtract, &left[..top], &right[..top]).1;
                (
                    Test::Negative,
                    self.build
                        .value(Op::SignedLess, &[left[top], right[top], carry], 8),
                    true,
                )
            }
        }
    }
}
