//! Sums, products and quotients.

use super::{Bytes, Lowering};
use crate::Goal;
use crate::byte::Op;
use crate::error::Result;
use crate::ir::{Edge, Test, Value};
use crate::support::{Product, Quotient, Routine};
use crate::word;

/// The most products of two bytes that a multiplication by tables is written out with.
const MOST_PARTS: usize = 16;

impl Lowering<'_> {
    /// Returns the bytes and the last carry.
    pub(super) fn chain(&mut self, op: Op, a: &[Value], b: &[Value]) -> (Bytes, Value) {
        let mut carry = self.build.carry(op == Op::Subtract);
        let step = |(&a, &b)| {
            let (byte, next) = self.build.chained(op, &[a, b, carry]);
            carry = next;
            byte
        };
        (a.iter().zip(b).map(step).collect(), carry)
    }

    pub(super) fn add(&mut self, a: &[Value], b: &[Value]) -> Bytes {
        self.chain(Op::Add, a, b).0
    }

    pub(super) fn subtract(&mut self, a: &[Value], b: &[Value]) -> Bytes {
        self.chain(Op::Subtract, a, b).0
    }

    pub(super) fn multiply(&mut self, a: Value, b: Value, result: Value) -> Result<Bytes> {
        let size = self.needed(result);
        if let Some(factor) = self.source.as_integer(b) {
            let (digits, work) = signed_digits(factor, size);
            let in_line = if self.tradeoff.goal == Goal::Speed {
                40
            } else {
                16
            };
            let is_busy = work * size <= 64 && self.pays(150, (2 * work * size) as f32);
            if size == 1 || work * size <= in_line || is_busy {
                let bytes = self.get(a);
                return Ok(self.shift_and_add(&bytes[..size], &digits));
            }
        }
        // A negative factor that was widened takes fewer bytes as signed. Multiplied as unsigned
        // it is too large by 256 to the power of its size, which is put right afterwards.
        let [a, b] = [a, b].map(|factor| {
            let mut bytes = self.get(factor);
            bytes.truncate(size);
            let mut bytes = self.trimmed(bytes);
            let as_signed = self.ranges.at(factor, self.here).signed_bytes();
            let signed = as_signed < bytes.len() && self.source.width(factor).is_multiple_of(8);
            bytes.truncate(if signed { as_signed } else { size });
            (bytes, signed)
        });
        let (short, long) = if a.0.len() <= b.0.len() {
            (&a.0, &b.0)
        } else {
            (&b.0, &a.0)
        };
        let (lower, operands) = (short.len(), short.len() + long.len());
        let shape = Product {
            short: lower,
            long: long.len(),
            size: size.min(operands),
        };
        if self.shares_product(shape, usize::from(a.1) + usize::from(b.1)) {
            return self.multiply_any_size([a, b], size);
        }
        let tables = if self.support.has_squares() { 0 } else { 1024 };
        let parts = shape.parts().count();
        let by_squares = parts <= MOST_PARTS
            && self.affords(
                Routine::MultiplyBySquares(shape),
                70 * parts,
                tables + 60 * parts,
            );
        let unrolled = Routine::MultiplyUnrolled(shape);
        let (routine, in_place) = match by_squares {
            true => (Routine::MultiplyBySquares(shape), 0),
            false
                if parts <= MOST_PARTS
                    && (lower > 1 || shape.size > long.len().min(2))
                    && self.affords(unrolled, 40 * lower, 80 * parts) =>
            {
                (unrolled, lower)
            }
            false => (Routine::Multiply(shape), lower),
        };
        let outputs = (0..in_place).chain(operands..).take(shape.size);
        let mut product = self.arithmetic(routine, &[&short[..], long].concat(), outputs)?;
        for ((this, signed), (other, _)) in [(&a, &b), (&b, &a)] {
            if *signed {
                product = self.correct_for_sign(product, this, other);
            }
        }
        // Both corrections are right only below `operands`, but the product fits in that many.
        let top = product[product.len() - 1];
        let fill = if a.1 || b.1 {
            self.build.value(Op::Sign, &[top], 8)
        } else {
            self.build.byte(0)
        };
        product.resize(size, fill);
        Ok(product)
    }

    /// Whether to call a routine that saves `cycles`, and takes `bytes` unless it is there already.
    fn affords(&self, routine: Routine, cycles: usize, bytes: usize) -> bool {
        self.support
            .has_routine(self.source.header.context, routine)
            || self.pays(cycles, bytes as f32)
    }

    /// If `factor` is negative, takes `other` from the bytes of `product` above its size.
    fn correct_for_sign(&mut self, mut product: Bytes, factor: &[Value], other: &[Value]) -> Bytes {
        let upper = product.split_off(factor.len());
        let negative = self.build.function.new_block(&[]);
        let join = self.build.function.new_block(&vec![8; upper.len()]);
        let top = factor[factor.len() - 1];
        self.build.branch(
            Test::Negative,
            &[top],
            Edge::to(negative, &[]),
            Edge::to(join, &upper),
        );
        self.build.block = negative;
        let corrected = self.subtract(&upper, other);
        self.build.jump(join, &corrected);
        self.build.block = join;
        product.extend(&self.build.function[join].parameters);
        product
    }

    /// Horner's rule over the digits, from the top.
    fn shift_and_add(&mut self, bytes: &[Value], digits: &[(u32, bool)]) -> Bytes {
        let mut sum = self.resized(Bytes::new(), bytes.len());
        let mut place = digits.last().map_or(0, |&(place, _)| place);
        for (number, &(next, negative)) in digits.iter().rev().enumerate() {
            sum = self.shift_left(sum, (place - next) as usize);
            place = next;
            sum = match (number, negative) {
                (0, false) => bytes.to_vec(),
                (_, false) => self.add(&sum, bytes),
                (_, true) => self.subtract(&sum, bytes),
            };
        }
        self.shift_left(sum, place as usize)
    }

    fn long_division(&self, signed: bool, dividend: usize, divisor: usize) -> Routine {
        let routine = |skips| match signed {
            true => Routine::DivideSigned(Quotient::new(dividend, divisor, skips)),
            false => Routine::Divide(Quotient::new(dividend, divisor, skips)),
        };
        let (cycles, bytes) = match divisor {
            1 => (120 * dividend - 90, 34 * dividend - 5),
            _ => (
                70 * dividend * (divisor - 1),
                40 * divisor * (divisor - 1) + 20 * dividend,
            ),
        };
        routine(dividend <= 8 && self.affords(routine(true), cycles, bytes))
    }

    /// Divides by 2 to the power of `bits`. A shift rounds down, so a negative number is raised first.
    fn halve_signed(&mut self, a: Value, bits: usize) -> Bytes {
        let size = self.size(a);
        let dividend = self.get_signed(a, size);
        let low = ((1u128 << bits) - 1).to_le_bytes();
        let negative = self.build.function.new_block(&[]);
        let join = self.build.function.new_block(&vec![8; size]);
        let (yes, no) = (Edge::to(negative, &[]), Edge::to(join, &dividend));
        (self.build).branch(Test::Negative, &dividend[size - 1..], yes, no);
        self.build.block = negative;
        let step: Bytes = low[..size].iter().map(|&it| self.build.byte(it)).collect();
        let raised = self.add(&dividend, &step);
        self.build.jump(join, &raised);
        self.build.block = join;
        let raised = self.build.function[join].parameters.clone();
        let round = |(&byte, low): (_, u8)| self.build.logic(Op::And, byte, !low);
        let multiple: Bytes = raised.iter().zip(low).map(round).collect();
        let remainder = self.subtract(&dividend, &multiple);
        let quotient = self.shift_right(raised, bits, true);
        [self.clean(quotient, a), self.clean(remainder, a)].concat()
    }

    /// For a quotient that is 0 or 1, as when a counter wraps.
    fn divide_once(&mut self, a: Value, b: Value) -> Bytes {
        let (dividend, divisor, size) = (self.get(a), self.get(b), self.size(a));
        let [none, once] = [0, 1].map(|it| {
            let quotient = vec![self.build.byte(it)];
            self.resized(quotient, size)
        });
        let (over, join) = (
            self.build.function.new_block(&[]),
            self.build.function.new_block(&vec![8; 2 * size]),
        );
        let carry = self.chain(Op::Subtract, &dividend, &divisor).1;
        let under = Edge::to(join, &[&none[..], &dividend].concat());
        self.build
            .branch(Test::Set, &[carry], Edge::to(over, &[]), under);
        self.build.block = over;
        let rest = self.subtract(&dividend, &divisor);
        self.build.jump(join, &[once, rest].concat());
        self.build.block = join;
        self.build.function[join].parameters.clone()
    }

    /// How many divisions by this number the function makes for each that is made here. They can
    /// all call one routine.
    fn sharers(&self, divisor: Value) -> f32 {
        let divides = |it: &&word::Instruction| {
            it.op == (word::Op::Divide { signed: false }) && it.args[1] == divisor
        };
        let blocks = self.source.blocks.iter().zip(&self.heat);
        let heats = blocks
            .map(|(block, heat)| block.instructions.iter().filter(divides).count() as f32 * heat);
        (heats.sum::<f32>() / self.heat[self.here.index()]).min(1e6)
    }

    /// Returns the quotient and then the remainder.
    pub(super) fn divide(&mut self, signed: bool, a: Value, b: Value) -> Result<Bytes> {
        let size = self.size(a);
        let power = self.source.as_integer(b).filter(|it| it.is_power_of_two());
        let power = power.map(|it| it.ilog2() as usize);
        if let Some(bits) = power.filter(|&it| signed && it + 1 < self.source.width(a).into()) {
            return Ok(self.halve_signed(a, bits));
        }
        let least = self.ranges.at(b, self.here);
        if !signed && size <= 2 && self.greatest(a) < 2 * least.bounds(false).0 as u128 {
            return Ok(self.divide_once(a, b));
        }
        let (dividend, mut divisor);
        if signed {
            dividend = self.get_signed(a, size);
            divisor = self.get_signed(b, self.ranges.at(b, self.here).signed_bytes().min(size));
        } else {
            [dividend, divisor] = [a, b]
                .map(|word| self.get(word))
                .map(|bytes| self.trimmed(bytes));
        }
        divisor.truncate(size);
        let (first, both) = (dividend.len(), dividend.len() + divisor.len());
        let number = self
            .source
            .as_integer(b)
            .and_then(|number| u8::try_from(number).ok());
        let routine =
            match number.filter(|&number| !signed && (2..=128).contains(&number) && first <= 4) {
                Some(divisor)
                    if self.affords(
                        Routine::DivideBy {
                            dividend: first,
                            divisor,
                        },
                        (110.0 * first as f32 * self.sharers(b)) as usize,
                        56 * first,
                    ) =>
                {
                    Routine::DivideBy {
                        dividend: first,
                        divisor,
                    }
                }
                _ => self.long_division(signed, first, divisor.len()),
            };
        let outputs = (0..first).chain(both..both + divisor.len());
        let mut quotient = match routine {
            Routine::DivideBy { .. } => self.arithmetic(routine, &dividend, outputs)?,
            Routine::Divide(shape) | Routine::DivideSigned(shape)
                if self.shares_quotient(shape, signed) =>
            {
                self.divide_any_size(signed, &dividend, &divisor)?
            }
            _ => self.arithmetic(routine, &[dividend, divisor].concat(), outputs)?,
        };
        let mut remainder = quotient.split_off(first);
        if signed {
            let sign = self
                .build
                .value(Op::Sign, &remainder[remainder.len() - 1..], 8);
            remainder.resize(size, sign);
        }
        Ok([self.clean(quotient, a), self.clean(remainder, a)].concat())
    }
}

/// The low `size` bytes of `factor` as powers of two to add or, marked, to subtract, lowest first;
/// and roughly how many instructions each byte of the product will take.
pub fn signed_digits(factor: u128, size: usize) -> (Vec<(u32, bool)>, usize) {
    let forms = [false, true].map(|may_subtract| {
        let (mut rest, mut digits) = (factor, Vec::new());
        for place in 0..8 * size as u32 {
            if rest & 1 == 1 {
                let negative = may_subtract && rest & 3 == 3;
                digits.push((place, negative));
                rest = if negative {
                    rest.wrapping_add(1)
                } else {
                    rest - 1
                };
            }
            rest >>= 1;
        }
        let places = std::iter::once(0).chain(digits.iter().map(|&(place, _)| place));
        let shifts: u32 = digits
            .iter()
            .zip(places)
            .map(|(&(to, _), from)| (to - from) % 8)
            .sum();
        let negated = digits.last().is_some_and(|&(_, negative)| negative);
        let work = shifts as usize + 3 * (digits.len().saturating_sub(1) + usize::from(negated));
        (digits, work)
    });
    let [plain, mixed] = forms;
    if mixed.1 < plain.1 { mixed } else { plain }
}
