//! Estimates of what runs of operations and calls take, in bytes of code.

use smallvec::SmallVec;

use super::runs::{Input, Source, Text};
use super::shape::{Slot, count};
use crate::byte::{IN_REGISTERS, Op, place_start};
use crate::ir::Value;

/// A load or a store of a variable, or a load of a constant.
const MOVE: f32 = 2.0;
/// An instruction with an address. A few are in the zero page.
const ADDRESSED: f32 = 2.8;
/// With a little for the registers that must be saved around it.
const CALL: f32 = 3.5;
/// Most results have to be stored.
const RESULT: f32 = 1.5;

/// The run where it stands.
pub fn in_place(text: &Text, start: usize, length: usize, inputs: &[Input], outputs: u128) -> f32 {
    body(text, start, length, inputs) + RESULT * outputs.count_ones() as f32
}

/// The run as a function, and whether that ends by jumping to another.
pub fn function(
    text: &Text,
    start: usize,
    length: usize,
    slots: &[Slot],
    outputs: u128,
) -> (f32, bool) {
    let input = |slot: &Slot| match *slot {
        Slot::Constant(constant) => Input::Constant(constant),
        Slot::Parameter(number) => Input::Value(Value::new(2 * number)),
        Slot::Column(number) => Input::Value(Value::new(2 * number + 1)),
    };
    let inputs: SmallVec<[Input; 16]> = slots.iter().map(input).collect();
    let last = text.tokens[start + length - 1].instruction;
    let all: usize = (text.tokens[start..][..length].iter())
        .map(|it| it.reach.len())
        .sum();
    let earlier = (all - last.results.len()).min(127);
    let is_jump = matches!(last.op, Op::Call(_)) && outputs & ((1 << earlier) - 1) == 0;
    let end = if is_jump {
        0.0
    } else {
        1.0 + 0.5 * outputs.count_ones() as f32
    };
    let tables = MOVE * count(slots, Slot::Column) as f32;
    (body(text, start, length, &inputs) + tables + end, is_jump)
}

/// A call in place of the run, with the cycles that it adds priced in bytes.
pub fn call(text: &Text, start: usize, parameters: usize, results: usize, is_jump: bool) -> f32 {
    let further = parameters.saturating_sub(IN_REGISTERS);
    let bytes = CALL + MOVE * parameters as f32 + MOVE * further as f32 + RESULT * results as f32;
    let cycles = if is_jump { 3.0 } else { 12.0 } + 3.0 * (parameters + results) as f32;
    bytes + cycles * text.tokens[start].cycle_price
}

/// Follows what A and an index register would hold, and charges for each byte that is elsewhere.
fn body(text: &Text, start: usize, length: usize, inputs: &[Input]) -> f32 {
    /// A result goes by the offset of its operation in the run.
    #[derive(Clone, Copy, PartialEq)]
    enum Byte {
        Fixed,
        Input(Input),
        Result(usize, usize),
    }
    let (mut bytes, mut inputs) = (0.0, inputs.iter());
    let (mut in_a, mut in_index) = (None, None);
    let mut saved = SmallVec::<[Byte; 8]>::new();
    for (offset, token) in text.tokens[start..][..length].iter().enumerate() {
        let byte = |source| match source {
            Source::Fixed(_) => Byte::Fixed,
            Source::Input(_) => inputs.next().map_or(Byte::Fixed, |&it| Byte::Input(it)),
            Source::Result(back, number) => Byte::Result(offset - back, number),
        };
        let args: SmallVec<[Byte; 8]> = token.sources(offset).map(byte).collect();
        let mut in_memory = |byte: Byte| {
            let is_new = matches!(byte, Byte::Result(..)) && !saved.contains(&byte);
            saved.extend(is_new.then_some(byte));
            if is_new { MOVE } else { 0.0 }
        };
        let op = token.instruction.op;
        let place = place_start(Some(op), &token.instruction.args);
        if let Some(&[low, high, index]) = place.map(|at| &args[at..]) {
            bytes += if low == Byte::Fixed {
                ADDRESSED
            } else {
                2.0 + in_memory(low) + in_memory(high)
            };
            if index != Byte::Fixed && in_index.replace(index) != Some(index) {
                bytes += if in_a == Some(index) {
                    1.0
                } else {
                    1.5 + in_memory(index)
                };
            }
        }
        let mut fetch = |byte: Byte| {
            if in_a == Some(byte) {
                0.0
            } else {
                MOVE + in_memory(byte)
            }
        };
        let sets_carry = f32::from(args.last() == Some(&Byte::Fixed));
        bytes += match op {
            Op::Load { .. } => 0.0,
            Op::Store { .. } => fetch(args[0]),
            Op::Call(_) => {
                let further = args.len().saturating_sub(IN_REGISTERS);
                3.0 + MOVE * further as f32
                    + args.iter().map(|&it| fetch(it).min(MOVE)).sum::<f32>()
            }
            Op::ShiftLeft | Op::ShiftRight => 1.0 + fetch(args[0]).min(1.5),
            Op::Step(_) => 1.5 + fetch(args[0]).min(MOVE),
            Op::Sign => 6.0 + fetch(args[0]),
            _ if in_a == Some(args[1]) => 2.0 + sets_carry,
            _ => 2.0 + sets_carry + fetch(args[0]),
        };
        in_a = match op {
            Op::Store { .. } => Some(args[0]),
            _ => Some(Byte::Result(offset, 0)),
        };
        in_index = in_index.filter(|_| !matches!(op, Op::Call(_)));
    }
    bytes
}
