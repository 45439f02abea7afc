//! Estimates of the code that words become, in bytes.

use super::{Function, Instruction, Op};
use crate::ir::Value;

pub const CALL_BYTES: f32 = 3.0;

pub fn bytes_of(function: &Function, value: Value) -> f32 {
    function.width(value).div_ceil(8).into()
}

pub fn of_program(functions: &[Function]) -> f32 {
    let of = |it: &Function| {
        it.instructions()
            .map(|each| estimate(it, each))
            .sum::<f32>()
    };
    functions.iter().map(of).sum()
}

pub fn estimate(function: &Function, each: &Instruction) -> f32 {
    let values = || each.args.iter().chain(&each.results);
    let widest = values()
        .map(|&it| bytes_of(function, it))
        .fold(1.0, f32::max);
    match each.op {
        Op::Copy | Op::Freeze | Op::Within(..) | Op::Truncate | Op::Lifetime { .. } => 0.0,
        Op::Extend { signed: false } => 0.0,
        Op::Offset { .. } if function.is_constant(each.args[1]) => 0.0,
        Op::Load { .. } => 3.5 * bytes_of(function, each.results[0]),
        Op::Store { .. } => 4.0 * bytes_of(function, each.args[2]),
        Op::Compare(..) | Op::Offset { .. } => 2.0 * widest,
        Op::Multiply(_) | Op::Divide { .. } => 8.0 * widest,
        Op::Select => 2.0 + 3.0 * widest,
        op if op.is_pure() => 3.0 * widest,
        _ => CALL_BYTES + 1.5 * values().map(|&it| bytes_of(function, it)).sum::<f32>(),
    }
}
