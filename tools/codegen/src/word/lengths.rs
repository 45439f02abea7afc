//! Cancels an address that is added and taken away again.
//!
//! After a loop that copies a slice, LLVM works out the new length as `length + end - start`.

use smallvec::smallvec;

use super::{Function, Op, POINTER};
use crate::ir::{Constant, Definitions, Value, rewrite};

pub fn run(function: &mut Function) -> bool {
    let is_difference = |op| matches!(op, Op::Subtract(_));
    if !function.instructions().any(|it| is_difference(it.op)) {
        return false;
    }
    let definitions = Definitions::of(function);
    rewrite(function, |build, each, _| {
        (is_difference(each.op) && build.width(each.args[0]) == POINTER).then_some(())?;
        let (Op::Add(_), &[a, b]) = definitions.get(each.args[0])? else {
            return None;
        };
        let mut beyond = |end| distance(build.function, &definitions, each.args[1], end);
        let (length, more) = (beyond(b).map(|it| (a, it))).or_else(|| Some((b, beyond(a)?)))?;
        Some(smallvec![build.add(length, more)])
    })
}

/// How far `end` is from `start`, if some value is that already.
fn distance(
    function: &mut Function,
    definitions: &Definitions<Op>,
    start: Value,
    end: Value,
) -> Option<Value> {
    match (
        function.constant(start),
        function.constant(end),
        definitions.get(end),
    ) {
        (Some(Constant::Address(first, from)), Some(Constant::Address(second, to)), _) => {
            (first == second).then(|| function.integer(POINTER, to.wrapping_sub(from).into()))
        }
        (.., Some((Op::Offset { .. } | Op::Add(_), &[base, step]))) if base == start => Some(step),
        (.., Some((Op::Add(_), &[step, base]))) if base == start => Some(step),
        _ => None,
    }
}
