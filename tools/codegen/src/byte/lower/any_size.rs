//! Products and quotients by the routines that serve all sizes, where quicker ones do not pay.

use super::{Bytes, Lowering};
use crate::byte::Op;
use crate::error::Result;
use crate::ir::Value;
use crate::support::{self, ANY_SIZE, Product, Quotient, Routine};

impl Lowering<'_> {
    /// What a routine of so many bytes adds to the program.
    fn price(&self, routine: Routine, bytes: usize) -> usize {
        let is_there = (self.support).has_routine(self.source.header.context, routine);
        if is_there { 0 } else { bytes }
    }

    /// Whether it is better to spend `shared` bytes than `own`, which would save `cycles`.
    fn shares(&self, shared: usize, own: usize, cycles: usize) -> bool {
        own > shared && !self.pays(cycles, (own - shared) as f32)
    }

    /// `signs` is how many of the factors are signed.
    pub(super) fn shares_product(&self, shape: Product, signs: usize) -> bool {
        let Product { short, long, size } = shape;
        let own = 8 + 2 * long + 9 * short + 8 * shape.parts().count();
        let corrections = signs * (5 + 6 * size.saturating_sub(short));
        let own = self.price(Routine::Multiply(shape), own) + corrections;
        // A program with one wide product tends to have others.
        let shared = self.price(Routine::MultiplyAnySize, if long > 2 { 26 } else { 80 });
        let call = 10 + 2 * (size - long) + 8 * signs;
        size <= ANY_SIZE && self.shares(shared + call, own, 120 * short * size)
    }

    pub(super) fn shares_quotient(&self, shape: Quotient, signed: bool) -> bool {
        let (dividend, divisor) = (shape.dividend, shape.divisor);
        let mut own = self.price(Routine::Divide(shape), 11 + 2 * dividend + 18 * divisor);
        let routine = |signed| Routine::DivideAnySize { signed };
        let mut shared = self.price(routine(false), 70) + 12;
        if signed {
            own += self.price(Routine::DivideSigned(shape), 75);
            shared += self.price(routine(true), 56);
        }
        let cycles = 64 * dividend * (dividend + divisor + 4);
        dividend.max(divisor) <= ANY_SIZE && !shape.skips && self.shares(shared, own, cycles)
    }

    /// Each factor comes with whether it is signed.
    pub(super) fn multiply_any_size(
        &mut self,
        mut factors: [(Bytes, bool); 2],
        size: usize,
    ) -> Result<Bytes> {
        let reach = match factors.iter().any(|it| it.1) {
            true => size,
            false => size.min(factors[0].0.len() + factors[1].0.len()),
        };
        factors.sort_by_key(|(bytes, signed)| (*signed, bytes.len()));
        for (bytes, _) in factors.iter_mut().filter(|it| it.1) {
            let sign = self.build.value(Op::Sign, &bytes[bytes.len() - 1..], 8);
            bytes.resize(reach, sign);
        }
        let [(first, _), (second, _)] = factors;
        let second = self.resized(second, reach);
        let outputs = (2 * ANY_SIZE..2 * ANY_SIZE + reach).rev();
        let args = self.lay_out(&first, &second, [reach, first.len()]);
        self.arithmetic(Routine::MultiplyAnySize, &args, outputs)
    }

    /// Returns the quotient and then the remainder.
    pub(super) fn divide_any_size(
        &mut self,
        signed: bool,
        dividend: &[Value],
        divisor: &[Value],
    ) -> Result<Bytes> {
        let first: Bytes = dividend.iter().rev().copied().collect();
        let args = self.lay_out(&first, divisor, [dividend.len(), divisor.len()]);
        let remainder = 2 * ANY_SIZE..2 * ANY_SIZE + divisor.len();
        let outputs = (0..dividend.len()).rev().chain(remainder.rev());
        self.arithmetic(Routine::DivideAnySize { signed }, &args, outputs)
    }

    /// Stores the operands, the second high byte first, and returns what goes in A, X and Y.
    fn lay_out(&mut self, first: &[Value], second: &[Value], sizes: [usize; 2]) -> [Value; 3] {
        let transfer = support::transfer(self.module, self.source.header.context, 3 * ANY_SIZE);
        let second = (ANY_SIZE..ANY_SIZE + second.len()).rev().zip(second);
        for (offset, &byte) in second.chain(first.iter().enumerate().skip(1)) {
            self.build.store_to(transfer, offset, byte);
        }
        let [x, y] = sizes.map(|size| self.build.byte(size as u8 - 1));
        [first[0], x, y]
    }
}
