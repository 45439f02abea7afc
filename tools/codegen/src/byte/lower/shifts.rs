//! Shifts and rotations: whole bytes by renaming, the rest through the carry.

use super::{Bytes, Lowering};
use crate::byte::Op;
use crate::ir::{Edge, Test, Value};
use crate::word;

/// What a loop costs besides its body, with the copies that it tends to need.
const LOOP_BYTES: usize = 11;
const LOOP_CYCLES: usize = 8;

/// Moves the bits of some bytes by one place.
trait Step<'a>: Fn(&mut Lowering<'a>, Bytes) -> Bytes {}
impl<'a, F: Fn(&mut Lowering<'a>, Bytes) -> Bytes> Step<'a> for F {}

impl<'a> Lowering<'a> {
    pub(super) fn shift(&mut self, op: word::Op, a: Value, count: Value, result: Value) -> Bytes {
        let size = self.size(a);
        let (left, signed) = (
            matches!(op, word::Op::ShiftLeft(_)),
            op == word::Op::ShiftRight { signed: true },
        );
        let needed = self.needed(result);
        let mut bytes = if signed {
            self.get_signed(a, size)
        } else {
            self.get(a)
        };
        if left {
            bytes.truncate(needed);
        } else {
            bytes = if signed { bytes } else { self.trimmed(bytes) };
        }
        let most = self
            .greatest(count)
            .min(u128::from(self.source.width(a)) - 1) as usize;
        if self.source.is_constant(count) {
            let range = self.ranges.at(a, self.here);
            return if left
                && needed == 2
                && (4..8).contains(&most)
                && bytes.len() == 2
                && !self.is_zero(bytes[1])
                && range.signed_bytes() == 1
            {
                let zero = self.build.byte(0);
                self.times(vec![zero, bytes[0]], 8 - most, |this, bytes| {
                    this.once_right(bytes, true)
                })
            } else if left {
                self.shift_left(bytes, most)
            } else {
                // What comes in from above the bytes that matter does not reach them.
                let reach = self.wanted[result.index()].max(1) + most.div_ceil(8);
                let signed = signed && reach > bytes.len();
                bytes.truncate(reach);
                // A top byte with few bits is soon empty.
                let few = (128 - self.greatest(a).leading_zeros() as usize)
                    .saturating_sub(8 * (bytes.len() - 1));
                let cycles = |steps: usize, size: usize| steps * (5 * size - 3);
                if !signed
                    && bytes.len() > 1
                    && most < 8
                    && few < most.min(5)
                    && cycles(few, bytes.len()) + cycles(most - few, bytes.len() - 1)
                        <= cycles(8 - most, bytes.len())
                {
                    bytes = self.shift_right(bytes, few, false);
                    bytes.pop();
                    return self.shift_right(bytes, most - few, false);
                }
                self.shift_right(bytes, most, signed)
            };
        }
        let count = self.get(count)[0];
        self.repeat(bytes, count, |this, bytes| match left {
            true => this.once_left(bytes),
            false => this.once_right(bytes, signed),
        })
    }

    pub(super) fn rotate(&mut self, left: bool, a: Value, count: Value) -> Bytes {
        let mut bytes = self.get(a);
        let Some(count) = self.source.as_integer(count) else {
            let count = self.get(count)[0];
            return self.repeat(bytes, count, |this, bytes| this.once_round(bytes, left));
        };
        let (size, width) = (bytes.len(), 8 * bytes.len());
        let count = count as usize % width;
        let up = if left { count } else { width - count };
        let (left, bits) = (up % 8 <= 4, up % 8);
        bytes.rotate_right((up / 8 + usize::from(!left)) % size);
        let steps = if left { bits } else { 8 - bits };
        self.times(bytes, steps, |this, bytes| this.once_round(bytes, left))
    }

    /// Applies `step` as often as the byte `count` says, which is below 128.
    fn repeat(&mut self, mut bytes: Bytes, count: Value, step: impl Step<'a>) -> Bytes {
        bytes.push(count);
        let mut state = self.build.enter(&bytes);
        let top = self.build.block;
        let count = state.split_off(bytes.len() - 1);
        let left_to_do = self.build.value(Op::Step(-1), &count, 8);
        let [done, again] = [(); 2].map(|()| self.build.function.new_block(&[]));
        let (yes, no) = (Edge::to(done, &[]), Edge::to(again, &[]));
        self.build.branch(Test::Negative, &[left_to_do], yes, no);
        self.build.block = again;
        let mut next = step(self, state.clone());
        next.push(left_to_do);
        self.build.jump(top, &next);
        self.build.block = done;
        state
    }

    /// Applies `step` so many times: in a loop, unless writing it out pays.
    fn times(&mut self, mut bytes: Bytes, count: usize, step: impl Step<'a>) -> Bytes {
        let size = bytes.len();
        let saved = (2 * size * count.saturating_sub(1)).saturating_sub(LOOP_BYTES);
        if size < 3 || saved == 0 || self.pays(LOOP_CYCLES * count, saved as f32) {
            return (0..count).fold(bytes, |bytes, _| step(self, bytes));
        }
        bytes.push(self.build.byte(count as u8));
        let mut state = self.build.enter(&bytes);
        let top = self.build.block;
        self.build.function[top].trips = Some(count as f32);
        let count = state.split_off(size);
        let state = step(self, state);
        let left_to_do = self.build.value(Op::Step(-1), &count, 8);
        let (done, zero) = (self.build.function.new_block(&[]), self.build.byte(0));
        let again = Edge::to(top, &[&state[..], &[left_to_do]].concat());
        (self.build).branch(Test::Equal, &[left_to_do, zero], Edge::to(done, &[]), again);
        self.build.block = done;
        state
    }

    fn once_round(&mut self, mut bytes: Bytes, left: bool) -> Bytes {
        let op = if left { Op::ShiftLeft } else { Op::ShiftRight };
        let mut order: Vec<&mut Value> = bytes.iter_mut().collect();
        if !left {
            order.reverse();
        }
        let (last, clear) = (*order[order.len() - 1], self.build.carry(false));
        let mut carry = self.build.chained(op, &[last, clear]).1;
        for byte in order {
            (*byte, carry) = self.build.chained(op, &[*byte, carry]);
        }
        bytes
    }

    fn once_left(&mut self, mut bytes: Bytes) -> Bytes {
        let mut carry = self.build.carry(false);
        for byte in &mut bytes {
            (*byte, carry) = self.build.chained(Op::ShiftLeft, &[*byte, carry]);
        }
        bytes
    }

    fn once_right(&mut self, mut bytes: Bytes, signed: bool) -> Bytes {
        let mut carry = self.build.carry(false);
        if let Some(&top) = bytes.last().filter(|_| signed) {
            let half = self.build.byte(0x80);
            carry = self.chain(Op::Subtract, &[top], &[half]).1;
        }
        for byte in bytes.iter_mut().rev() {
            (*byte, carry) = self.build.chained(Op::ShiftRight, &[*byte, carry]);
        }
        bytes
    }

    /// Whether shifting `size` bytes a whole byte too far, and back, is the shorter way.
    fn overshoots(bits: usize, size: usize) -> bool {
        (8 - bits) * (size + 1) + 2 < bits * size + usize::from(size > 1) * 3
    }

    pub(super) fn shift_left(&mut self, mut bytes: Bytes, count: usize) -> Bytes {
        let (size, zero) = (bytes.len(), self.build.byte(0));
        let (whole, bits) = ((count / 8).min(size), count % 8);
        bytes.truncate(size - whole);
        if Self::overshoots(bits, bytes.len()) {
            bytes.insert(0, zero);
            bytes = self.times(bytes, 8 - bits, |this, bytes| this.once_right(bytes, false));
            bytes.pop();
        } else {
            bytes = self.times(bytes, bits, Self::once_left);
        }
        bytes.splice(0..0, vec![zero; whole]);
        bytes
    }

    pub(super) fn shift_right(&mut self, mut bytes: Bytes, count: usize, signed: bool) -> Bytes {
        let size = bytes.len();
        let fill = if signed {
            self.build.value(Op::Sign, &bytes[size - 1..], 8)
        } else {
            self.build.byte(0)
        };
        let (whole, bits) = ((count / 8).min(size), count % 8);
        bytes.drain(..whole);
        if signed && count == 8 * size - 1 {
            bytes.clear();
        } else if Self::overshoots(bits, bytes.len()) {
            bytes.push(fill);
            bytes = self.times(bytes, 8 - bits, Self::once_left);
            bytes.remove(0);
        } else if signed && bits > 2 {
            // Half the range is added so that no sign is left, and then taken away.
            let top = bytes.len() - 1;
            bytes[top] = self.build.logic(Op::Xor, bytes[top], 0x80);
            bytes = self.times(bytes, bits, |this, bytes| this.once_right(bytes, false));
            let half = self.build.byte(0x80 >> bits);
            bytes[top] = self.subtract(&bytes[top..], &[half])[0];
        } else {
            bytes = self.times(bytes, bits, |this, bytes| this.once_right(bytes, signed));
        }
        bytes.resize(size, fill);
        bytes
    }
}
