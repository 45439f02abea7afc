//! LLVM's integer intrinsics as plain operations.

use crate::ir::{Value, mask};
use crate::word::{Bits, Builder, Op, Relation, WRAPPING};

/// `name` is split at its dots, and without its `llvm`. Returns `None` for one that is not known.
pub fn expand(
    build: &mut Builder,
    name: &[&str],
    args: &[Value],
    results: &[u16],
) -> Option<Vec<Value>> {
    let signed = name.first()?.starts_with('s');
    let order = if signed {
        Relation::Less
    } else {
        Relation::Below
    };
    let alike = |build: &Builder| {
        args.iter()
            .all(|&arg| build.width(arg) == build.width(args[0]))
    };
    let value = match (name, args) {
        (["expect" | "ssa", ..], &[a, ..]) => a,
        (["is", "constant", _], _) => build.integer(1, 0),
        (["abs", _], &[a, _]) => {
            let (negative, negated) = (build.is_negative(a), build.negate(a));
            build.select(negative, negated, a)
        }
        (["ctpop", _], &[a]) => bits(build, Bits::Ones, a),
        (["ctlz", _], &[a, _]) => bits(build, Bits::LeadingZeros, a),
        (["cttz", _], &[a, _]) => bits(build, Bits::TrailingZeros, a),
        (["bitreverse", _], &[a]) => bits(build, Bits::Reversed, a),
        (["bswap", _], &[a]) => swap_bytes(build, a),
        _ if !alike(build) => return None,
        (["ptrmask", ..], &[a, b]) => build.binary(Op::And, a, b),
        ([kind @ ("umin" | "smin" | "umax" | "smax"), _], &[a, b]) => {
            let first = build.compare(order, kind.ends_with("min"), a, b);
            build.select(first, a, b)
        }
        (["ucmp" | "scmp", _, _], &[a, b]) => {
            let &[width] = results else { return None };
            let [less, equal, greater] = [u128::MAX, 0, 1].map(|bits| build.integer(width, bits));
            let is_less = build.compare(order, true, a, b);
            let unequal = build.select(is_less, less, greater);
            let is_equal = build.compare(Relation::Equal, true, a, b);
            build.select(is_equal, equal, unequal)
        }
        ([kind @ ("fshl" | "fshr"), _], &[high, low, count]) => {
            funnel(build, *kind == "fshl", high, low, count)
        }
        ([kind, "with", "overflow", _], &[a, b]) => {
            return Some(with_overflow(build, kind.get(1..)?, signed, a, b)?.into());
        }
        ([kind @ ("uadd" | "sadd" | "usub" | "ssub"), "sat", _], &[a, b]) => {
            let [result, overflow] = with_overflow(build, &kind[1..], signed, a, b)?;
            let limit = limit(build, kind, a, b);
            build.select(overflow, limit, result)
        }
        _ => return None,
    };
    Some(vec![value])
}

/// The support routines work on whole bytes.
fn bits(build: &mut Builder, kind: Bits, a: Value) -> Value {
    let width = build.width(a);
    let spare = width.next_multiple_of(8) - width;
    let mut wide = build.resize(a, width + spare, false);
    if kind == Bits::TrailingZeros && spare > 0 {
        wide = build.with_number(Op::Or, wide, 1 << width);
    }
    let result = match kind {
        Bits::Reversed => {
            let reversed = build.value(Op::Bits(kind), &[wide], width + spare);
            build.shift_right(reversed, spare, false)
        }
        _ => {
            let count = build.value(Op::Bits(kind), &[wide], 8);
            let extra = if kind == Bits::LeadingZeros { spare } else { 0 };
            build.with_number(Op::Subtract(WRAPPING), count, extra.into())
        }
    };
    build.resize(result, width, false)
}

fn swap_bytes(build: &mut Builder, a: Value) -> Value {
    let bytes = build.width(a) / 8;
    (0..bytes).fold(build.like(a, 0), |result, byte| {
        let lowest = build.shift_right(a, 8 * byte, false);
        let alone = build.with_number(Op::And, lowest, 0xff);
        let moved = build.shift_left(alone, 8 * (bytes - 1 - byte));
        build.binary(Op::Or, result, moved)
    })
}

fn funnel(build: &mut Builder, left: bool, high: Value, low: Value, count: Value) -> Value {
    let width = build.width(high);
    let whole = build.like(high, width.into());
    let count = match width.is_power_of_two() {
        true => build.with_number(Op::And, count, u128::from(width) - 1),
        false => build.emit(Op::Divide { signed: false }, &[count, whole], &[width; 2])[1],
    };
    if high == low && width > 8 && width.is_multiple_of(8) {
        return build.binary(Op::Rotate { left }, high, count);
    }
    let rest = build.subtract(whole, count);
    let (up, down) = if left { (count, rest) } else { (rest, count) };
    let upper = build.binary(Op::ShiftLeft(WRAPPING), high, up);
    let lower = build.binary(Op::ShiftRight { signed: false }, low, down);
    let joined = build.binary(Op::Or, upper, lower);
    let zero = build.like(high, 0);
    let none = build.compare(Relation::Equal, true, count, zero);
    build.select(none, if left { high } else { low }, joined)
}

fn with_overflow(
    build: &mut Builder,
    kind: &str,
    signed: bool,
    a: Value,
    b: Value,
) -> Option<[Value; 2]> {
    let result = match kind {
        "add" => build.add(a, b),
        "sub" => build.subtract(a, b),
        "mul" => return Some(multiply_with_overflow(build, signed, a, b)),
        _ => return None,
    };
    let width = build.width(a);
    let step = build
        .function
        .as_integer(b)
        .map(|bits| crate::ir::signed(bits, width));
    let greatest = mask(width) >> 1;
    let overflow = match (kind, signed, step) {
        ("add", false, _) => build.compare(Relation::Below, true, result, a),
        ("sub", false, _) => build.compare(Relation::Below, true, a, b),
        // With a known step only one end can be passed.
        (_, _, Some(step)) if (step >= 0) == (kind == "add") => {
            let last = build.like(a, greatest.wrapping_sub(step.unsigned_abs()));
            build.compare(Relation::Less, true, last, a)
        }
        (_, _, Some(step)) => {
            let last = build.like(a, (!greatest).wrapping_add(step.unsigned_abs()));
            build.compare(Relation::Less, true, a, last)
        }
        _ => {
            let changed = build.binary(Op::Xor, a, result);
            let against = build.binary(Op::Xor, b, if kind == "add" { result } else { a });
            let both = build.binary(Op::And, changed, against);
            build.is_negative(both)
        }
    };
    Some([result, overflow])
}

fn multiply_with_overflow(build: &mut Builder, signed: bool, a: Value, b: Value) -> [Value; 2] {
    let width = build.width(a);
    if width <= 64 {
        let [a, b] = [a, b].map(|factor| build.resize(factor, 2 * width, signed));
        let wide = build.binary(Op::Multiply(WRAPPING), a, b);
        let result = build.resize(wide, width, false);
        let back = build.resize(result, 2 * width, signed);
        return [result, build.compare(Relation::Equal, false, wide, back)];
    }
    // No wider type exists, so divide to see whether anything was lost.
    let result = build.binary(Op::Multiply(WRAPPING), a, b);
    let [zero, minus_one, least] = [0, u128::MAX, 1 << (width - 1)].map(|bits| build.like(a, bits));
    let quotient = build.emit(Op::Divide { signed }, &[result, a], &[width; 2])[0];
    let mut lost = build.compare(Relation::Equal, false, quotient, b);
    if signed {
        let negates = build.compare(Relation::Equal, true, a, minus_one);
        let extreme = build.compare(Relation::Equal, true, b, least);
        lost = build.select(negates, extreme, lost);
    }
    let divisible = build.compare(Relation::Equal, false, a, zero);
    [result, build.binary(Op::And, divisible, lost)]
}

/// Where a saturating operation stops.
fn limit(build: &mut Builder, kind: &str, a: Value, b: Value) -> Value {
    let greatest = mask(build.width(a)) >> 1;
    match kind {
        "uadd" => build.like(a, u128::MAX),
        "usub" => build.like(a, 0),
        _ => {
            let [top, bottom] = [greatest, !greatest].map(|bits| build.like(a, bits));
            let negative = build.is_negative(b);
            let (yes, no) = if kind == "sadd" {
                (bottom, top)
            } else {
                (top, bottom)
            };
            build.select(negative, yes, no)
        }
    }
}
