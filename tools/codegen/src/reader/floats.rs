//! Floating-point instructions and intrinsics. What only looks at bits is done with integers.

use super::{Outcome, Problem};
use crate::ir::{Value, mask};
use crate::word::float::order::{EQUAL, GREATER, LESS, UNORDERED};
use crate::word::float::{Float, Format, Rounding};
use crate::word::{Builder, Op, Relation};

fn format_of(width: u16) -> Outcome<Format> {
    let construct = || Problem::Unsupported(format!("arithmetic on floats of {width} bits"));
    Format::of_width(width).ok_or_else(construct)
}

fn apply(build: &mut Builder, operation: Float, format: Format, args: &[Value]) -> Value {
    build.value(Op::Float(operation, format), args, format.width())
}

fn magnitude(build: &mut Builder, a: Value) -> Value {
    build.with_number(Op::And, a, mask(build.width(a)) >> 1)
}

pub fn negate(build: &mut Builder, a: Value) -> Value {
    build.with_number(Op::Xor, a, 1 << (build.width(a) - 1))
}

pub fn arithmetic(build: &mut Builder, word: &str, a: Value, mut b: Value) -> Outcome<Value> {
    let format = format_of(build.width(a))?;
    let operation = match word {
        "fmul" => Float::Multiply,
        "fdiv" => Float::Divide,
        "frem" => Float::Remainder,
        _ => Float::Add,
    };
    if word == "fsub" {
        b = negate(build, b);
    }
    Ok(apply(build, operation, format, &[a, b]))
}

pub fn compare(build: &mut Builder, predicate: &str, a: Value, b: Value) -> Outcome<Value> {
    let format = format_of(build.width(a))?;
    let ordered = match predicate {
        "false" | "uno" => 0,
        "true" | "ord" => LESS | EQUAL | GREATER,
        "oeq" | "ueq" => EQUAL,
        "one" | "une" => LESS | GREATER,
        "olt" | "ult" => LESS,
        "ole" | "ule" => LESS | EQUAL,
        "ogt" | "ugt" => GREATER,
        "oge" | "uge" => GREATER | EQUAL,
        _ => {
            let message = format!("`{predicate}` is not a comparison");
            return Err(Problem::Syntax(message));
        }
    };
    let unordered = predicate.starts_with(['u', 't']);
    let number = build.function.as_integer(b);
    let size = number.map(|bits| bits & !format.sign_bit());
    let size = size.filter(|&size| size <= format.infinity());
    Ok(match (predicate, size) {
        ("ord" | "uno", Some(_)) => {
            let (size, infinity) = (magnitude(build, a), build.like(a, format.infinity()));
            build.compare(Relation::Below, unordered, infinity, size)
        }
        ("oeq" | "une", Some(0)) => {
            let (size, zero) = (magnitude(build, a), build.like(a, 0));
            build.compare(Relation::Equal, !unordered, size, zero)
        }
        ("oeq" | "une", Some(_)) => build.compare(Relation::Equal, !unordered, a, b),
        _ => {
            let order = build.value(Op::Float(Float::Compare, format), &[a, b], 8);
            let wanted = ordered | if unordered { UNORDERED } else { 0 };
            let found = build.with_number(Op::And, order, wanted.into());
            let none = build.integer(8, 0);
            build.compare(Relation::Equal, false, found, none)
        }
    })
}

/// The routines take integers of 1, 2, 4, 8 or 16 bytes.
fn routine_width(width: u16) -> u16 {
    width.next_power_of_two().max(8)
}

pub fn convert(build: &mut Builder, word: &str, a: Value, width: u16) -> Outcome<Value> {
    let from = build.width(a);
    match word {
        "sitofp" | "uitofp" => {
            let (signed, whole) = (word == "sitofp", routine_width(from));
            let (size, integer) = ((whole / 8) as u8, build.resize(a, whole, signed));
            let operation = Float::FromInteger { signed, size };
            Ok(apply(build, operation, format_of(width)?, &[integer]))
        }
        "fptosi" | "fptoui" => to_integer(build, word == "fptosi", a, width),
        _ if format_of(from)? == format_of(width)? => Ok(a),
        _ => Ok(build.value(Op::Float(Float::Convert, format_of(from)?), &[a], width)),
    }
}

/// Saturates.
fn to_integer(build: &mut Builder, signed: bool, a: Value, width: u16) -> Outcome<Value> {
    let (format, whole) = (format_of(build.width(a))?, routine_width(width));
    let size = (whole / 8) as u8;
    let operation = Float::ToInteger { signed, size };
    let wide = build.value(Op::Float(operation, format), &[a], whole);
    if whole == width {
        return Ok(wide);
    }
    let narrow = build.resize(wide, width, false);
    let back = build.resize(narrow, whole, signed);
    let fits = build.compare(Relation::Equal, true, wide, back);
    let greatest = mask(width) >> u8::from(signed);
    let mut limit = build.like(narrow, greatest);
    if signed {
        let (negative, least) = (build.is_negative(wide), build.like(narrow, !greatest));
        limit = build.select(negative, least, limit);
    }
    Ok(build.select(fits, narrow, limit))
}

/// Each class is one range of magnitudes, and all but the NaNs have one sign.
fn is_in_classes(build: &mut Builder, a: Value, classes: u128) -> Outcome<Value> {
    let format = format_of(build.width(a))?;
    let (normal, infinity) = (format.least_normal(), format.infinity());
    let quiet = infinity + normal / 2;
    // From zero up: where each class ends, and its bits in the mask for either sign.
    let ends = [
        (1, 6, 5),
        (normal, 7, 4),
        (infinity, 8, 3),
        (infinity + 1, 9, 2),
        (quiet, 0, 0),
        (format.sign_bit(), 1, 1),
    ];
    let wanted = |bit: u8| classes >> bit & 1 == 1;
    let mut ranges: Vec<_> = ends.map(|(end, bit, _)| (end, wanted(bit))).into();
    let mut subject = a;
    if ends.iter().all(|&(_, a, b)| wanted(a) == wanted(b)) {
        subject = magnitude(build, a);
    } else {
        ranges.extend(ends.map(|(end, _, bit)| (format.sign_bit() + end, wanted(bit))));
    }
    // The answer changes each time that the subject passes the end of a run.
    let mut answer = build.integer(1, ranges[0].1.into());
    for pair in ranges.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
        let end = build.like(a, pair[0].0);
        let passed = build.compare(Relation::Below, false, subject, end);
        answer = build.binary(Op::Xor, answer, passed);
    }
    Ok(answer)
}

/// `name` is split at its dots. Returns `None` for an intrinsic that is not one of these.
pub fn intrinsic(
    build: &mut Builder,
    name: &[&str],
    args: &[Value],
    width: u16,
) -> Outcome<Option<Value>> {
    let operation = match (name, args) {
        ([kind @ ("fptosi" | "fptoui"), "sat", ..], &[a]) => {
            return convert(build, kind, a, width).map(Some);
        }
        (["is", "fpclass", _], &[a, classes]) => {
            let classes = build.function.as_integer(classes);
            return classes
                .map(|bits| is_in_classes(build, a, bits))
                .transpose();
        }
        _ if args.iter().any(|&arg| build.width(arg) != width) => return Ok(None),
        (["fabs", _], &[a]) => return Ok(Some(magnitude(build, a))),
        (["copysign", _], &[a, b]) => {
            let sign = build.with_number(Op::And, b, 1 << (width - 1));
            let size = magnitude(build, a);
            return Ok(Some(build.binary(Op::Or, size, sign)));
        }
        (["fmuladd", _], &[a, b, c]) => {
            let product = arithmetic(build, "fmul", a, b)?;
            return arithmetic(build, "fadd", product, c).map(Some);
        }
        (["canonicalize", _], &[a]) => {
            let one = u128::from(format_of(width)?.bias()) * format_of(width)?.least_normal();
            let one = build.like(a, one);
            return arithmetic(build, "fmul", a, one).map(Some);
        }
        (["sqrt", _], [_]) => Float::SquareRoot,
        (["floor", _], [_]) => Float::Whole(Rounding::Floor),
        (["ceil", _], [_]) => Float::Whole(Rounding::Ceiling),
        (["trunc", _], [_]) => Float::Whole(Rounding::Truncate),
        (["round", _], [_]) => Float::Whole(Rounding::TiesAway),
        (["rint" | "nearbyint" | "roundeven", _], [_]) => Float::Whole(Rounding::TiesEven),
        (
            [
                kind @ ("minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum" | "maximumnum"),
                _,
            ],
            [_, _],
        ) => Float::Extreme {
            greater: kind.starts_with("max"),
            prefers_nan: !kind.ends_with("num"),
        },
        _ => return Ok(None),
    };
    Ok(Some(apply(build, operation, format_of(width)?, args)))
}
