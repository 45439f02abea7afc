//! Uses ranges to decide comparisons and to make signed operations unsigned.

use smallvec::smallvec;

use super::ranges::Ranges;
use super::sums::Sum;
use super::{Context, Function, Op, Relation};
use crate::ir::{ExitKind, rewrite};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context { arguments, .. } = *context;
    let ranges = Ranges::new(function, arguments);
    let mut changed = false;
    for &block in &ranges.cfg.order {
        let exit = &mut function[block].exit;
        if let ExitKind::Branch(_) = exit.kind
            && let Some(bit) = ranges.at(exit.args[0], block).only()
        {
            exit.take_edge(usize::from(bit == 0));
            changed = true;
        }
    }
    changed
        | rewrite(function, |build, instruction, block| {
            let (args, results) = (&instruction.args, &instruction.results);
            if !instruction.op.is_pure() {
                return None;
            }
            let range = |value| ranges.at(value, block);
            if let &[result] = results.as_slice()
                && let Some(bits) = range(result).only()
            {
                return Some(smallvec![build.like(result, bits)]);
            }
            let positive = |number: usize| range(args[number]).is_never_negative();
            let op = match instruction.op {
                Op::Extend { signed: true } if positive(0) => Op::Extend { signed: false },
                Op::ShiftRight { signed: true } if positive(0) => Op::ShiftRight { signed: false },
                Op::Divide { signed: true } if positive(0) && positive(1) => {
                    Op::Divide { signed: false }
                }
                Op::Compare(Relation::Less, truth) if positive(0) && positive(1) => {
                    Op::Compare(Relation::Below, truth)
                }
                // The sign of a difference that cannot overflow.
                Op::Compare(Relation::Less, truth)
                    if build.function.as_integer(args[1]) == Some(0) =>
                {
                    let (Op::Subtract(_), &[a, b]) = ranges.definitions.get(args[0])? else {
                        return None;
                    };
                    let small = range(a).is_never_negative() && range(b).is_never_negative();
                    return small.then(|| smallvec![build.compare(Relation::Below, truth, a, b)]);
                }
                // Only what is far outside its object could be null.
                Op::Compare(Relation::Equal, truth)
                    if build.function.as_integer(args[1]) == Some(0)
                        && let Some((Op::Offset { .. }, _)) = ranges.definitions.get(args[0]) =>
                {
                    let sum = Sum::of(build.function, &ranges, args[0], block);
                    let is_inside = sum.is_inside(context.module, build.function);
                    return is_inside.then(|| smallvec![build.integer(1, (!truth).into())]);
                }
                Op::And => {
                    let kept = build.function.as_integer(args[1])?.trailing_ones();
                    let needless = range(args[0]).greatest().leading_zeros() + kept >= 128;
                    return needless.then(|| smallvec![args[0]]);
                }
                _ => return None,
            };
            let widths: Vec<u16> = results.iter().map(|&result| build.width(result)).collect();
            Some(build.emit(op, args, &widths))
        })
}
