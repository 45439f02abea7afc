//! Splits the address of each load and store into a base and an index for X or Y.
//!
//! A constant base becomes `table,X`, and any other `(pointer),Y`.

use super::ranges::{Interval, Ranges};
use super::{Builder, Function, Op, POINTER};
use crate::ir::{BlockId, Constant, Value, rewrite};
use crate::module::Module;

pub fn run(module: &Module, function: &mut Function, arguments: &[Interval]) {
    let ranges = Ranges::new(function, arguments);
    let mut other_uses = function.use_counts();
    for instruction in function.instructions() {
        if let Op::Load { .. } | Op::Store { .. } = instruction.op {
            other_uses[instruction.args[0].index()] -= 1;
        }
    }
    rewrite(function, |build, instruction, block| {
        let (accessed, volatile) = match instruction.op {
            Op::Load { volatile } => (instruction.results[0], volatile),
            Op::Store { volatile } => (instruction.args[2], volatile),
            _ => return None,
        };
        let (pointer, size) = (instruction.args[0], build.width(accessed).div_ceil(8));
        let access = Access {
            module,
            ranges: &ranges,
            block,
            pointer,
            size,
        };
        let sum = access.decompose(build);
        // Indexing by the low byte alone reads another address first, which I/O may notice.
        let may_page = !volatile && other_uses[pointer.index()] == 0;
        let (base, index) = match build.function.constant(sum.root) {
            Some(root) => access.at_constant(build, &sum, root, may_page),
            None => access.at_pointer(build, &sum, may_page),
        };
        let mut args = instruction.args.clone();
        (args[0], args[1]) = (base, index);
        let widths: Vec<u16> = instruction
            .results
            .iter()
            .map(|&result| build.width(result))
            .collect();
        Some(build.emit(instruction.op, &args, &widths))
    });
}

struct Access<'a> {
    module: &'a Module,
    ranges: &'a Ranges,
    block: BlockId,
    pointer: Value,
    size: u16,
}

/// An address as `root + terms + number`.
struct Sum {
    root: Value,
    terms: Vec<Value>,
    number: u16,
    /// Every step went up, within the root's object.
    forward: bool,
}

impl Access<'_> {
    fn decompose(&self, build: &Builder) -> Sum {
        let mut sum = Sum {
            root: self.pointer,
            terms: Vec::new(),
            number: 0,
            forward: true,
        };
        while let Some((Op::Offset { forward }, &[base, offset])) =
            self.ranges.definitions.get(sum.root)
        {
            (sum.root, sum.forward) = (base, sum.forward && forward);
            let (term, number) = self.without_number(build, offset);
            sum.forward &= term.is_none_or(|term| term == offset) || (number as i16) >= 0;
            sum.number = sum.number.wrapping_add(number);
            sum.terms.splice(0..0, term);
        }
        sum
    }

    /// Takes an added number off an offset, if what is left fits in a byte.
    fn without_number(&self, build: &Builder, offset: Value) -> (Option<Value>, u16) {
        if let Some(number) = build.function.as_integer(offset) {
            return (None, number as u16);
        }
        if let Some((Op::Add(_), &[term, number])) = self.ranges.definitions.get(offset)
            && let Some(number) = build.function.as_integer(number)
            && self.fits(&[term], 0)
        {
            return (Some(term), number as u16);
        }
        (Some(offset), 0)
    }

    /// Whether these terms and `number` can be the index.
    fn fits(&self, terms: &[Value], number: u16) -> bool {
        let most: u128 = terms
            .iter()
            .map(|&term| self.ranges.at(term, self.block).greatest())
            .sum();
        most + u128::from(number) + u128::from(self.size) <= 256
    }

    fn index(&self, build: &mut Builder, terms: &[Value], number: u16) -> Value {
        let bytes: Vec<Value> = terms
            .iter()
            .map(|&term| build.resize(term, 8, false))
            .collect();
        let number = build.integer(8, number.into());
        let all = bytes.into_iter().chain([number]);
        all.reduce(|sum, byte| build.add(sum, byte))
            .unwrap_or(number)
    }

    fn base(&self, build: &mut Builder, sum: &Sum, terms: &[Value], number: u16) -> Value {
        let number = build.integer(POINTER, number.into());
        let (first, last) = match build.function.is_constant(sum.root) {
            true => (Some(number), None),
            false => (None, Some(number)),
        };
        let offsets = first.into_iter().chain(terms.iter().copied()).chain(last);
        offsets.fold(sum.root, |pointer, offset| build.offset(pointer, offset))
    }

    fn at_constant(
        &self,
        build: &mut Builder,
        sum: &Sum,
        root: Constant,
        may_page: bool,
    ) -> (Value, Value) {
        let object = match root {
            Constant::Address(symbol, start) => self
                .module
                .data(symbol)
                .map(|data| (symbol, start, data.size)),
            _ => None,
        };
        let inside = object.is_some_and(|(_, start, size)| {
            sum.forward
                && size
                    .checked_sub(start.wrapping_add(sum.number))
                    .is_some_and(|rest| rest <= 256)
        });
        if inside || self.fits(&sum.terms, 0) {
            return (
                self.base(build, sum, &[], sum.number),
                self.index(build, &sum.terms, 0),
            );
        }
        // Whatever the way there, an access must land inside its object.
        if let Some((symbol, start, 1..=256)) = object {
            let index = self.index(build, &sum.terms, start.wrapping_add(sum.number));
            return (build.address(symbol, 0), index);
        }
        self.at_pointer(build, sum, may_page)
    }

    fn at_pointer(&self, build: &mut Builder, sum: &Sum, may_page: bool) -> (Value, Value) {
        let small = self.fits(&[], sum.number);
        let Some((&last, rest)) = sum.terms.split_last() else {
            let (in_base, in_index) = if small {
                (0, sum.number)
            } else {
                (sum.number, 0)
            };
            return (
                self.base(build, sum, &[], in_base),
                self.index(build, &[], in_index),
            );
        };
        // With a constant root, adding the number to the base costs nothing.
        let free = build.function.is_constant(sum.root) && sum.number == 0;
        if self.fits(&[last], sum.number) {
            (
                self.base(build, sum, rest, 0),
                self.index(build, &[last], sum.number),
            )
        } else if self.fits(&[last], 0) {
            (
                self.base(build, sum, rest, sum.number),
                self.index(build, &[last], 0),
            )
        } else if may_page && self.size == 1 && (free || sum.number == 0 || !small) {
            (self.base(build, sum, rest, sum.number), last)
        } else if small {
            (
                self.base(build, sum, &sum.terms, 0),
                self.index(build, &[], sum.number),
            )
        } else {
            (
                self.base(build, sum, &sum.terms, sum.number),
                self.index(build, &[], 0),
            )
        }
    }
}
