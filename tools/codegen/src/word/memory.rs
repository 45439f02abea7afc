//! Writes out small copies and fills in place, where that beats calling a routine.

use super::ranges::Ranges;
use super::{Builder, Context, Function, Instruction, Op, POINTER, Relation};
use crate::ir::{Edge, Test, Value, Values, rewrite};
use crate::tradeoff::Tradeoff;

const LONGEST_UNROLLED_COPY: u16 = 3;
const LONGEST_UNROLLED_FILL: u16 = 4;
const MOST_STRIPES: u16 = 4;
/// What each trip of a loop costs besides its body.
const LOOP_CYCLES: f32 = 5.0;

fn is_transfer(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::CopyMemory { .. } | Op::FillMemory)
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context {
        arguments,
        tradeoff,
        ..
    } = *context;
    if !function.instructions().any(is_transfer) {
        return false;
    }
    let ranges = Ranges::new(function, arguments);
    let heat = ranges.cfg.frequencies(function).blocks;
    rewrite(function, |build, instruction, block| {
        let &[to, from, length] = instruction.args.as_slice() else {
            return None;
        };
        let fill = is_transfer(instruction).then_some(instruction.op == Op::FillMemory)?;
        let transfer = Transfer { to, from, fill };
        let overlaps = instruction.op == (Op::CopyMemory { overlapping: true });
        match build
            .function
            .as_integer(length)
            .map(|length| length as u16)
        {
            Some(0) => {}
            Some(length @ ..=LONGEST_UNROLLED_COPY) if !fill => {
                let bytes = build.load(from, 8 * length, false);
                build.store(to, bytes, false);
            }
            Some(length @ ..=LONGEST_UNROLLED_FILL) if fill => {
                let zero = build.integer(POINTER, 0);
                (0..length).for_each(|start| transfer.step(build, zero, start));
            }
            _ if overlaps => return None,
            Some(length) => {
                let stripes = transfer.stripes(build, length, tradeoff, heat[block.index()])?;
                // Equal stripes share one index. The last may overlap the one before.
                let count = length.div_ceil(stripes);
                repeat(build, count, |build, offset| {
                    (0..stripes).for_each(|n| {
                        transfer.step(build, offset, (n * count).min(length - count))
                    });
                });
            }
            None if ranges.at(length, block).greatest() < 256 => transfer.downwards(build, length),
            None => return None,
        }
        Some(Values::new())
    })
}

struct Transfer {
    to: Value,
    /// A pointer, or the byte to fill with.
    from: Value,
    fill: bool,
}

impl Transfer {
    fn step(&self, build: &mut Builder, offset: Value, start: u16) {
        let at = |build: &mut Builder, pointer| {
            let pointer = build.with_number(Op::Offset { forward: true }, pointer, start.into());
            build.binary(Op::Offset { forward: true }, pointer, offset)
        };
        let byte = if self.fill {
            self.from
        } else {
            let source = at(build, self.from);
            build.load(source, 8, false)
        };
        let target = at(build, self.to);
        build.store(target, byte, false);
    }

    /// How many bytes each trip should move; `None` if the routine is the better way.
    fn stripes(&self, build: &Builder, length: u16, tradeoff: Tradeoff, heat: f32) -> Option<u16> {
        let is_fixed = |pointer| build.function.is_constant(pointer);
        let most = if is_fixed(self.to) && (self.fill || is_fixed(self.from)) {
            MOST_STRIPES
        } else {
            1
        };
        let each = if self.fill { 3.0 } else { 6.0 };
        // A call of the routine is as long as a loop with two stripes.
        let fewest = length.div_ceil(256);
        let beats_routine = tradeoff.pays(
            heat * 4.0 * f32::from(length),
            each * (f32::from(fewest) - 2.0),
        );
        let pays = |&more: &u16| {
            let saved = f32::from(length / (more - 1) - length / more) * LOOP_CYCLES;
            tradeoff.pays(heat * saved, 2.0 * each)
        };
        (fewest <= most && beats_routine).then(|| {
            (fewest + 1..=most)
                .take_while(pays)
                .last()
                .unwrap_or(fewest)
        })
    }

    /// For a length of up to 255 that is not known.
    fn downwards(&self, build: &mut Builder, length: Value) {
        let (length, zero) = (build.resize(length, 8, false), build.integer(8, 0));
        let (top, after) = (
            build.function.new_block(&[8]),
            build.function.new_block(&[]),
        );
        let go_on = |build: &mut Builder, left: Value| {
            let done = build.compare(Relation::Equal, true, left, zero);
            build.branch(
                Test::Set,
                &[done],
                Edge::to(after, &[]),
                Edge::to(top, &[left]),
            );
        };
        go_on(build, length);
        build.block = top;
        let (left, one) = (build.function[top].parameters[0], build.integer(8, 1));
        let index = build.subtract(left, one);
        let offset = build.resize(index, POINTER, false);
        self.step(build, offset, 0);
        go_on(build, index);
        build.block = after;
    }
}

/// Runs `body` for each offset below `count`, in whichever order is cheapest.
fn repeat(build: &mut Builder, count: u16, body: impl Fn(&mut Builder, Value)) {
    let down = count <= 128;
    let start = build.integer(8, if down { u128::from(count) - 1 } else { 0 });
    let index = build.enter(&[start])[0];
    let top = build.block;
    build.function[top].trips = Some(count.into());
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
