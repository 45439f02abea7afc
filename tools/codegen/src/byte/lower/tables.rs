//! Looks up what depends on one small number, where a table is worth its bytes.

use super::{Bytes, Lowering};
use crate::byte::Op;
use crate::ir::{Constant, SymbolId, Value, bytes_for, mask};
use crate::machine::Expression;
use crate::support::Rows;
use crate::word::{self, Bits, simplify::evaluate};

/// What each byte of the result then takes.
const LOOK_UP: Cost = Cost {
    cycles: 6,
    bytes: 4,
};

/// Adding a constant address to what has been looked up.
const ADDING: Cost = Cost {
    cycles: 6,
    bytes: 5,
};

#[derive(Clone, Copy)]
struct Cost {
    cycles: usize,
    bytes: usize,
}

impl Lowering<'_> {
    pub(super) fn look_up(&mut self, instruction: &word::Instruction) -> Option<Bytes> {
        let (source, op) = (self.source, instruction.op);
        let mut variables = instruction
            .args
            .iter()
            .filter(|&&arg| source.as_integer(arg).is_none());
        let variable = *variables.next()?;
        let old = variables
            .all(|&it| it == variable)
            .then(|| self.cost(instruction))??;
        let range = self.ranges.at(variable, self.here);
        // Numbers within 255 of each other differ in their low bytes.
        let (least, greatest) = match u8::try_from(self.greatest(variable)) {
            // A shift by the width or more has no meaning.
            _ if matches!(op, word::Op::ShiftLeft(_) | word::Op::ShiftRight { .. })
                && variable != instruction.args[0] =>
            {
                (
                    0,
                    self.greatest(variable)
                        .min(u128::from(source.width(variable)) - 1) as u8,
                )
            }
            Ok(greatest) => (0, greatest),
            Err(_) if range.is_tracked() && range.span() < 256 => (range.raw().0, u8::MAX),
            Err(_) => return None,
        };
        let number_at = |index: u8| {
            (least + (i128::from(index) - least).rem_euclid(256)) as u128
                & mask(source.width(variable))
        };
        let width = source.width(instruction.args[0]);
        let operand = |number: usize, index: u8| {
            instruction
                .args
                .get(number)
                .and_then(|&arg| source.as_integer(arg))
                .unwrap_or(number_at(index))
        };
        let results = |index| results(op, operand(0, index), operand(1, index), width);
        let rows: Vec<[u128; 2]> = (0..=greatest).map(results).collect::<Option<_>>()?;
        let mut columns: Vec<Vec<u8>> = Vec::new();
        for (number, &result) in instruction.results.iter().enumerate() {
            let column = |byte: usize| {
                rows.iter()
                    .map(|row| (row[number] & mask(source.width(result))).to_le_bytes()[byte])
                    .collect()
            };
            columns.extend((0..self.size(result)).map(column));
        }
        let varies = |column: &&Vec<u8>| column.iter().any(|&byte| byte != column[0]);
        let missing = columns
            .iter()
            .filter(varies)
            .filter(|column| !self.support.has_table(column));
        let (count, added) = (
            columns.iter().filter(varies).count(),
            missing.map(Vec::len).sum::<usize>(),
        );
        let growth = (added + count * LOOK_UP.bytes) as f32 - old.bytes as f32;
        self.pays(old.cycles.checked_sub(count * LOOK_UP.cycles)?, growth)
            .then_some(())?;

        let index = self.get(variable)[0];
        let load = |column: Vec<u8>| match varies(&&column) {
            true => self.load_from_table(column, index),
            false => self.build.byte(column[0]),
        };
        Some(columns.into_iter().map(load).collect())
    }

    /// The start of a row of a large array, or of the screen, from tables that include the base.
    pub(super) fn look_up_row(&mut self, instruction: &word::Instruction) -> Option<Bytes> {
        let (source, args) = (self.source, instruction.args.as_slice());
        let (word::Op::Offset { .. }, &[base, offset]) = (instruction.op, args) else {
            return None;
        };
        let base = match source.constant(base)? {
            // A small local may yet be merged with others, or go to the zero page.
            Constant::Address(symbol, start) if self.module.data(symbol)?.size > 256 => {
                Expression::from(symbol).plus(start)
            }
            Constant::Integer(start) => Expression::number(start as u16),
            _ => return None,
        };
        let (op @ (word::Op::Multiply(_) | word::Op::ShiftLeft(_)), &[row, factor]) =
            self.ranges.definitions.get(offset)?
        else {
            return None;
        };
        let factor = evaluate(op, 1, source.as_integer(factor)?, word::POINTER)? as u16;
        let last = u8::try_from(self.greatest(row)).ok()?;
        let is_wide = !factor.is_multiple_of(256) && self.greatest(offset) > 255;
        let rows = Rows { base, factor, last };
        let bytes = if self.support.has_rows(rows) {
            0
        } else {
            2 * (usize::from(last) + 1)
        };
        (is_wide && self.pays(ADDING.cycles, bytes as f32 - ADDING.bytes as f32)).then_some(())?;
        let (index, tables) = (self.get(row)[0], self.support.rows(self.module, rows));
        Some(tables.map(|table| self.load_from(table, index)).into())
    }

    fn load_from_table(&mut self, column: Vec<u8>, index: Value) -> Value {
        let table = self.support.table(self.module, column);
        self.load_from(table, index)
    }

    fn load_from(&mut self, table: SymbolId, index: Value) -> Value {
        let [low, high] = [Constant::Low, Constant::High]
            .map(|half| self.build.function.intern(8, half(table, 0)));
        self.build
            .value(Op::Load { volatile: false }, &[low, high, index], 8)
    }

    /// Roughly what the instruction takes without a table.
    fn cost(&self, instruction: &word::Instruction) -> Option<Cost> {
        let size = bytes_for(self.greatest(*instruction.results.first()?)).max(1);
        let number = instruction
            .args
            .get(1)
            .and_then(|&arg| self.source.as_integer(arg));
        let in_line = |steps: usize| Cost {
            cycles: steps * (5 * size - 3),
            bytes: steps * (2 * size - 1),
        };
        Some(match (instruction.op, number) {
            (word::Op::Multiply(_), Some(factor)) => {
                in_line(super::arithmetic::signed_digits(factor, size).1 + 1)
            }
            (word::Op::Multiply(_), None) if instruction.args[0] == instruction.args[1] => Cost {
                cycles: 120,
                bytes: 12,
            },
            (word::Op::ShiftLeft(_), Some(count)) if size > 1 && count % 8 != 0 => {
                in_line((count as usize % 8).min(4) + 1)
            }
            (word::Op::ShiftLeft(_) | word::Op::ShiftRight { .. }, None) => Cost {
                cycles: 40 * size,
                bytes: 14 + 4 * size,
            },
            (word::Op::Divide { signed: false } | word::Op::Bits(_), _) => Cost {
                cycles: 150,
                bytes: 9,
            },
            _ => return None,
        })
    }
}

fn results(op: word::Op, a: u128, b: u128, width: u16) -> Option<[u128; 2]> {
    let spare = u32::from(128 - width);
    let only = match op {
        word::Op::Divide { .. } => {
            return Some([a.checked_div(b), a.checked_rem(b)].map(Option::unwrap_or_default));
        }
        word::Op::Bits(Bits::Ones) => a.count_ones().into(),
        word::Op::Bits(Bits::LeadingZeros) => (a.leading_zeros() - spare).into(),
        word::Op::Bits(Bits::TrailingZeros) => a.trailing_zeros().min(width.into()).into(),
        word::Op::Bits(Bits::Reversed) => a.reverse_bits() >> spare,
        _ => evaluate(op, a, b, width)?,
    };
    Some([only, 0])
}
