//! Goes through the trips of a loop, to see what would be left of each if it were written out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, Loops};
use super::simplify::evaluate;
use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Constant, Edge, ExitKind, SymbolId, Value, mask, signed};
use crate::module::{Contents, Module};

/// A longer body is never worth writing out.
const MOST_INSTRUCTIONS: usize = 120;
const BRANCH_BYTES: f32 = 2.5;
const CYCLES_IN_A_BYTE: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Number(u128),
    Address(SymbolId, u16),
    /// A pointer that is the same in every trip, plus a number.
    Near,
}

struct Trip<'a> {
    function: &'a Function,
    module: &'a Module,
    known: FxHashMap<Value, Known>,
    /// The values that are the same in every trip.
    is_fixed: &'a dyn Fn(Value) -> bool,
}

/// The bytes that writing the loop out would add, and the cycles that it would save in a call.
pub fn rehearse(
    function: &Function,
    module: &Module,
    loops: &Loops,
    cycle: &Loop,
    heat: &[f32],
    trips: u32,
) -> Option<(f32, f32)> {
    let mut blocks = loops.cfg.loops[cycle.index].blocks.clone();
    blocks.sort_by_key(|&block| loops.cfg.position(block));
    let instructions = || {
        blocks
            .iter()
            .flat_map(|&block| &function[block].instructions)
    };
    (instructions().count() <= MOST_INSTRUCTIONS).then_some(())?;
    let (mut fixed, mut whole) = (FxHashSet::default(), BRANCH_BYTES * blocks.len() as f32);
    for each in instructions() {
        match each.op.is_pure()
            && each
                .args
                .iter()
                .all(|it| fixed.contains(it) || loops.is_fixed(cycle.index, *it))
        {
            true => fixed.extend(each.results.iter().copied()),
            false => whole += weight(function, each),
        }
    }
    whole.is_finite().then_some(())?;
    let is_fixed = |value| fixed.contains(&value) || loops.is_fixed(cycle.index, value);
    let mut trip = Trip {
        function,
        module,
        known: FxHashMap::default(),
        is_fixed: &is_fixed,
    };
    let (mut bytes, mut saved, mut arrivals) = (0.0, 0.0, FxHashMap::default());
    trip.arrive(
        &mut arrivals,
        &function[cycle.entry.0].exit.edges[cycle.entry.1],
    );
    for number in 0..trips {
        for &block in &blocks {
            let Some(args) = arrivals.remove(&block) else {
                continue;
            };
            for (&parameter, known) in function[block].parameters.iter().zip(args) {
                trip.set(parameter, known);
            }
            let mut spend = |weight: f32, stays: bool| {
                bytes += if stays { weight } else { 0.0 };
                if !stays {
                    // What depends on a short loop's counter alone is nearly always one byte wide.
                    saved +=
                        CYCLES_IN_A_BYTE * weight.min(4.0) * heat[block.index()] / trips as f32;
                    whole -= if number == 0 {
                        (weight - 3.0).max(0.0)
                    } else {
                        0.0
                    };
                }
            };
            for each in function[block]
                .instructions
                .iter()
                .filter(|it| !it.results.iter().any(|it| fixed.contains(it)))
            {
                let known = trip.perform(each);
                each.results
                    .iter()
                    .for_each(|&result| trip.set(result, known));
                spend(weight(function, each), known.is_none());
            }
            let exit = &function[block].exit;
            let taken = match (&exit.kind, exit.args.first().and_then(|&it| trip.get(it))) {
                (ExitKind::Branch(_), Some(Known::Number(bit))) => Some(usize::from(bit == 0)),
                _ => None,
            };
            spend(BRANCH_BYTES, taken.is_none());
            for (_, edge) in exit
                .edges
                .iter()
                .enumerate()
                .filter(|it| taken.is_none_or(|taken| taken == it.0))
            {
                trip.arrive(&mut arrivals, edge);
            }
        }
    }
    Some((bytes - whole, saved))
}

impl Trip<'_> {
    fn get(&self, value: Value) -> Option<Known> {
        match self.function.constant(value) {
            Some(Constant::Integer(number)) => Some(Known::Number(number)),
            Some(Constant::Address(symbol, offset)) => Some(Known::Address(symbol, offset)),
            _ => self.known.get(&value).copied(),
        }
    }

    fn set(&mut self, value: Value, known: Option<Known>) {
        match known {
            Some(known) => self.known.insert(value, known),
            None => self.known.remove(&value),
        };
    }

    /// A parameter is known if every edge that is taken passes the same.
    fn arrive(&self, arrivals: &mut FxHashMap<BlockId, Vec<Option<Known>>>, edge: &Edge) {
        let passed = || edge.args.iter().map(|&arg| self.get(arg));
        let args = arrivals
            .entry(edge.target)
            .or_insert_with(|| passed().collect());
        (args.iter_mut().zip(passed()))
            .for_each(|(old, new)| *old = old.filter(|&it| Some(it) == new));
    }

    fn perform(&self, each: &Instruction) -> Option<Known> {
        use Known::*;
        let (width, &first) = (
            self.function.width(*each.results.first()?),
            each.args.first()?,
        );
        let (from, second) = (
            self.function.width(first),
            each.args.get(1).and_then(|&it| self.get(it)),
        );
        let number = match (each.op, self.get(first), second) {
            (Op::Offset { .. }, Some(Address(symbol, start)), Some(Number(offset))) => {
                return Some(Address(symbol, start.wrapping_add(offset as u16)));
            }
            (Op::Offset { .. }, base, Some(Number(_)))
                if base == Some(Near) || (self.is_fixed)(first) =>
            {
                return Some(Near);
            }
            (Op::Load { volatile: false }, Some(Address(symbol, start)), _) => {
                let Contents::Bytes(bytes, _) =
                    &self.module.data(symbol).filter(|it| it.read_only)?.contents
                else {
                    return None;
                };
                let entry = bytes
                    .get(start.into()..)?
                    .iter()
                    .take(width.div_ceil(8).into());
                entry.rfold(0, |number, &byte| number << 8 | u128::from(byte))
            }
            (Op::Extend { signed: true }, Some(Number(a)), _) => signed(a, from) as u128,
            (
                Op::Copy | Op::Freeze | Op::Within(..) | Op::Truncate | Op::Extend { .. },
                Some(Number(a)),
                _,
            ) => a,
            (Op::Divide { .. }, Some(Number(a)), Some(Number(b))) => a.checked_div(b)?,
            (op, Some(Number(a)), Some(Number(b))) => evaluate(op, a, b, from)?,
            _ => return None,
        };
        Some(Number(number & mask(width)))
    }
}

/// Roughly the bytes of an instruction.
pub fn weight(function: &Function, instruction: &Instruction) -> f32 {
    let values = instruction.args.iter().chain(&instruction.results);
    let size = |&value: &Value| f32::from(function.width(value).div_ceil(8));
    let widest = values.clone().map(size).fold(1.0, f32::max);
    match instruction.op {
        Op::Copy | Op::Freeze | Op::Within(..) | Op::Truncate | Op::Extend { signed: false } => 0.0,
        Op::Offset { .. } => 2.0,
        Op::Load { .. } | Op::Store { .. } => 4.0 * values.last().map_or(1.0, size),
        Op::And if let Some(bits) = function.as_integer(instruction.args[1]) => {
            let partial = bits
                .to_le_bytes()
                .into_iter()
                .filter(|&byte| byte != 0 && byte != 0xff);
            4.0 * partial.count() as f32
        }
        Op::Compare(..) | Op::ShiftLeft(_) | Op::ShiftRight { .. } => 2.0 * widest,
        Op::Multiply(_) if function.is_constant(instruction.args[1]) => 8.0,
        Op::Multiply(_) | Op::Divide { .. } => 12.0 * widest,
        Op::FillMemory | Op::CopyMemory { .. } => 14.0,
        op if op.is_pure() => 4.0 * widest,
        // The time goes in the callee.
        _ => f32::INFINITY,
    }
}
