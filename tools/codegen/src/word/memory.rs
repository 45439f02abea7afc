//! Writes out small copies and fills in place, where that beats calling a routine.

use super::ranges::Ranges;
use super::sums::{Distance, are_apart};
use super::{Builder, Context, Function, Instruction, Op, POINTER, Relation};
use crate::ir::{BlockId, Edge, Test, Value, Values, rewrite};
use crate::tradeoff::Tradeoff;

const LONGEST_UNROLLED_COPY: u16 = 3;
/// In busy code.
const LONGEST_WRITTEN_OUT: u16 = 16;
const MOST_STRIPES: u16 = 4;
/// What each trip of a loop costs besides its body.
const LOOP_CYCLES: f32 = 5.0;
/// A loop that copies, whole.
const LOOP_BYTES: f32 = 11.0;
/// What calling a routine takes beyond a loop without its body, with a share of the routine itself.
const CALL_BYTES: f32 = 20.0;

fn is_transfer(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::CopyMemory { .. } | Op::FillMemory)
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context {
        module, tradeoff, ..
    } = *context;
    if !function.instructions().any(is_transfer) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let heat = ranges.cfg.frequencies(function).blocks;
    rewrite(function, |build, instruction, block| {
        let &[to, from, length] = instruction.args.as_slice() else {
            return None;
        };
        let fill = is_transfer(instruction).then_some(instruction.op == Op::FillMemory)?;
        let (function, heat) = (&*build.function, heat[block.index()]);
        let most = ranges.at(length, block).greatest().min(0xffff) as u16;
        let known = function.as_integer(length).map(|length| length as u16);
        let order = match instruction.op {
            _ if known.is_some_and(|it| it <= LONGEST_UNROLLED_COPY) => Order::Any,
            Op::CopyMemory { overlapping: true }
                if !are_apart(module, function, &ranges.definitions, to, from) =>
            {
                match Distance::between(function, &ranges, from, to, block)? {
                    distance if distance.keeps_apart(most, most) => Order::Any,
                    distance if distance.is_upwards()? => Order::Down,
                    _ => Order::Up,
                }
            }
            _ => Order::Any,
        };
        let all = |test: &dyn Fn(Value) -> bool| test(to) && (fill || test(from));
        let transfer = Transfer {
            to,
            from,
            fill,
            order,
            is_fixed: all(&|it| function.is_constant(it)),
            is_named: all(&|it| function.is_constant(ranges.definitions.root(it))),
        };
        match known {
            Some(0) => {}
            Some(length @ ..=LONGEST_UNROLLED_COPY) if !fill => {
                let bytes = build.load(from, 8 * length, false);
                build.store(to, bytes, false);
            }
            Some(length) if transfer.is_written_out(length, tradeoff, heat) => {
                let zero = build.integer(POINTER, 0);
                for start in transfer.in_order((0..length).collect()) {
                    transfer.step(build, zero, start);
                }
            }
            Some(length) if order == Order::Any => {
                let stripes = transfer.stripes(length, tradeoff, heat)?;
                // Equal stripes share one index. The last may overlap the one before.
                let count = length.div_ceil(stripes);
                let starts: Vec<u16> = (0..stripes)
                    .map(|n| (n * count).min(length - count))
                    .collect();
                transfer.repeat(build, count, &starts);
            }
            Some(length) => {
                let starts: Vec<u16> = (0..length).step_by(256).collect();
                let bytes = LOOP_BYTES * (starts.len() as f32 - 2.0);
                let pays =
                    transfer.is_fixed && tradeoff.pays(heat * 3.0 * f32::from(length), bytes);
                (length <= 256 || pays).then_some(())?;
                for start in transfer.in_order(starts) {
                    transfer.repeat(build, (length - start).min(256), &[start]);
                }
            }
            None if most == 0 => {}
            None if most < 256 => transfer.unless_empty(build, length, most),
            None => return None,
        }
        Some(Values::new())
    })
}

/// The way through the bytes that reads each before it is overwritten.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Any,
    Up,
    Down,
}

struct Transfer {
    to: Value,
    /// A pointer, or the byte to fill with.
    from: Value,
    fill: bool,
    order: Order,
    /// The pointers are constants.
    is_fixed: bool,
    /// They are offsets from constants.
    is_named: bool,
}

impl Transfer {
    fn step(&self, build: &mut Builder, offset: Value, start: u16) {
        let at = |build: &mut Builder, pointer| {
            let forward = start != u16::MAX;
            let pointer = build.with_number(Op::Offset { forward }, pointer, start.into());
            build.binary(Op::Offset { forward }, pointer, offset)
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

    /// The bytes of code for each that is moved.
    fn bytes(&self) -> f32 {
        if self.fill { 3.0 } else { 6.0 }
    }

    fn in_order(&self, mut starts: Vec<u16>) -> Vec<u16> {
        if self.order == Order::Down {
            starts.reverse();
        }
        starts
    }

    fn is_written_out(&self, length: u16, tradeoff: Tradeoff, heat: f32) -> bool {
        // An index into an array has to be counted beside the loop's own.
        let (cycles, bytes) = match self.is_named && !self.is_fixed {
            true => (2.0 * LOOP_CYCLES, 13.0),
            false => (LOOP_CYCLES, 9.0),
        };
        let growth = self.bytes() * f32::from(length - 1) - bytes;
        length <= LONGEST_WRITTEN_OUT && tradeoff.pays(heat * cycles * f32::from(length), growth)
    }

    /// How many bytes each trip should move; `None` if the routine is the better way.
    fn stripes(&self, length: u16, tradeoff: Tradeoff, heat: f32) -> Option<u16> {
        let (fewest, each) = (length.div_ceil(256), self.bytes());
        let most = if self.is_fixed {
            MOST_STRIPES.max(fewest)
        } else {
            1
        };
        let beats_routine = tradeoff.pays(
            heat * 4.0 * f32::from(length),
            each * f32::from(fewest) - CALL_BYTES,
        );
        let pays = |&more: &u16| {
            let saved = f32::from(length / (more - 1) - length / more) * LOOP_CYCLES;
            tradeoff.pays(heat * saved, 2.0 * each)
        };
        (fewest <= most.min(2 * MOST_STRIPES) && beats_routine).then(|| {
            (fewest + 1..=most)
                .take_while(pays)
                .last()
                .unwrap_or(fewest)
        })
    }

    /// For a length of up to `most`, which is under 256.
    fn unless_empty(&self, build: &mut Builder, length: Value, most: u16) {
        let (length, zero) = (build.resize(length, 8, false), build.integer(8, 0));
        let [some, after] = [(); 2].map(|()| build.function.new_block(&[]));
        let is_empty = build.compare(Relation::Equal, true, length, zero);
        build.branch(
            Test::Set,
            &[is_empty],
            Edge::to(after, &[]),
            Edge::to(some, &[]),
        );
        build.block = some;
        self.count(build, length, most, &[0]);
        build.jump(after, &[]);
        build.block = after;
    }

    fn repeat(&self, build: &mut Builder, count: u16, starts: &[u16]) {
        let length = build.integer(8, count.into());
        let top = self.count(build, length, count, starts);
        build.function[top].trips = Some(count.into());
    }

    /// Moves `length` bytes from each start, where 0 means 256. Returns the loop's header.
    fn count(&self, build: &mut Builder, length: Value, most: u16, starts: &[u16]) -> BlockId {
        let (zero, is_known) = (build.integer(8, 0), build.function.is_constant(length));
        let by_sign = is_known && most <= 128;
        let is_biased = !by_sign && self.is_named && most < 256;
        let up = self.order == Order::Up || self.order == Order::Any && most == 256;
        let first = match up {
            true => zero,
            false if by_sign => build.integer(8, u128::from(most) - 1),
            false => length,
        };
        let counter = build.enter(&[first])[0];
        let (top, step) = (build.block, build.integer(8, if up { 1 } else { 0xff }));
        let next = build.add(counter, step);
        // Counting down to 1, the bases are a byte early, or else the step comes first.
        let (index, bias, greatest) = match () {
            () if up || by_sign => (counter, 0, most - 1),
            () if is_biased => (counter, 1, most),
            () => (next, 0, most - 1),
        };
        let index = build.value(Op::Within(0, greatest), &[index], 8);
        let offset = build.resize(index, POINTER, false);
        for start in starts {
            self.step(build, offset, start.wrapping_sub(bias));
        }
        let done = match up {
            false if by_sign => build.is_negative(next),
            _ => build.compare(Relation::Equal, true, next, if up { length } else { zero }),
        };
        let after = build.function.new_block(&[]);
        build.branch(
            Test::Set,
            &[done],
            Edge::to(after, &[]),
            Edge::to(top, &[next]),
        );
        build.block = after;
        top
    }
}
