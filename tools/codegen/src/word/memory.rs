//! Writes out small copies and fills in place, where that beats calling a routine.

use super::{Builder, Function, Op, POINTER, Relation};
use crate::Goal;
use crate::ir::{Edge, Test, Value, Values, rewrite};

const LONGEST_UNROLLED_COPY: u16 = 3;
const LONGEST_UNROLLED_FILL: u16 = 4;

pub fn run(function: &mut Function, goal: Goal) {
    rewrite(function, |build, instruction, _| {
        let (op @ (Op::CopyMemory { .. } | Op::FillMemory), &[to, from, length]) =
            (instruction.op, instruction.args.as_slice())
        else {
            return None;
        };
        let length = build.function.as_integer(length)? as u16;
        let fill = op == Op::FillMemory;
        let fixed = build.function.is_constant(to) && (fill || build.function.is_constant(from));
        let pages = if fixed && goal == Goal::Speed { 4 } else { 1 };
        let step = |build: &mut Builder, offset: Value, start: u16| {
            let at = |build: &mut Builder, pointer| {
                let pointer =
                    build.with_number(Op::Offset { forward: true }, pointer, start.into());
                build.binary(Op::Offset { forward: true }, pointer, offset)
            };
            let source = if fill { from } else { at(build, from) };
            let byte = if fill {
                from
            } else {
                build.load(source, 8, false)
            };
            let target = at(build, to);
            build.store(target, byte, false);
        };
        match length {
            0 => {}
            ..=LONGEST_UNROLLED_COPY if !fill => {
                let bytes = build.load(from, 8 * length, false);
                build.store(to, bytes, false);
            }
            ..=LONGEST_UNROLLED_FILL if fill => {
                let zero = build.integer(POINTER, 0);
                (0..length).for_each(|start| step(build, zero, start));
            }
            _ if op == (Op::CopyMemory { overlapping: true }) || length > 256 * pages => {
                return None;
            }
            _ => {
                // Equal stripes share one index. The last may overlap the one before.
                let stripes = length.div_ceil(256);
                let count = length.div_ceil(stripes);
                repeat(build, count, |build, offset| {
                    (0..stripes).for_each(|n| step(build, offset, (n * count).min(length - count)));
                });
            }
        }
        Some(Values::new())
    });
}

/// Runs `body` for each offset below `count`, in whichever order is cheapest.
fn repeat(build: &mut Builder, count: u16, body: impl Fn(&mut Builder, Value)) {
    let down = count <= 128;
    let start = build.integer(8, if down { u128::from(count) - 1 } else { 0 });
    let index = build.enter(&[start])[0];
    let top = build.block;
    let offset = build.resize(index, POINTER, false);
    body(build, offset);
    let step = build.integer(8, if down { 0xff } else { 1 });
    let next = build.add(index, step);
    let end = build.integer(8, count.into());
    let done = if down {
        build.is_negative(next)
    } else {
        build.compare(Relation::Equal, true, next, end)
    };
    let after = build.function.new_block(&[]);
    build.branch(
        Test::Set,
        &[done],
        Edge::to(after, &[]),
        Edge::to(top, &[next]),
    );
    build.block = after;
}
