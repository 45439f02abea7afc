//! Gives what is loaded from a constant table the range of the entries that it can be.
//!
//! A table of indices then needs no bounds checks, and a table of small `usize`s no high bytes.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::loops::{Counter, Loops};
use super::ranges::{Interval, Ranges};
use super::sums::{Sum, Term};
use super::{Context, Function, Instruction, Op, refine};
use crate::ir::{BlockId, Constant, Definitions, Value, rewrite};
use crate::module::{Contents, Module};

/// Longer tables are not read through.
const MOST_ENTRIES: usize = 1024;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (module, definitions) = (context.module, Definitions::of(function));
    let table_of = |function: &Function, each: &Instruction| {
        let is_narrow = |&result: &Value| matches!(function.width(result), 8 | 16);
        (each.op == Op::Load { volatile: false } && each.results.iter().all(is_narrow))
            .then(|| table(module, function, &definitions, each.args[0]))?
    };
    if (function.instructions()).all(|each| table_of(function, each).is_none()) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let cycles = Loops::find(function).into_iter().flat_map(|it| it.all);
    let counters = cycles.flat_map(|cycle| {
        let header = cycle.header;
        let counters = cycle.counters.into_iter();
        counters.map(move |it| (it.parameter, (header, it)))
    });
    let counters: FxHashMap<Value, (BlockId, Counter)> = counters.collect();
    let narrowed = rewrite(function, |build, each, block| {
        let (bytes, start) = table_of(build.function, each)?;
        let sum = Sum::of(build.function, &ranges, each.args[0], block);
        let (mut first, mut stride) = (start.wrapping_add(sum.number) as i16 as i64, 0);
        let mut most = 0;
        for &term in &sum.terms {
            let (from, by) = steps(build.function, &ranges, &counters, term, block);
            (first, stride, most) = (first + from, gcd(stride, by), most + i64::from(term.most));
        }
        // Where the sum may wrap, only the powers of two in the stride still hold.
        if first + most > 0x7fff {
            stride = gcd(stride, 0x1_0000);
        }
        let width = build.width(each.results[0]);
        let range = entries(bytes, first, stride.max(1), width)?;
        let (low, high) = range.raw();
        let loaded = build.value(each.op, &each.args, width);
        let within = Op::Within(low as u16, high as u16);
        Some(smallvec![build.value(within, &[loaded], width)])
    });
    if narrowed {
        super::simplify::run(module, function);
        refine::run(function, context);
    }
    narrowed
}

/// The bytes of the table of plain numbers that `pointer` leads into, and where it sets out from.
fn table<'m>(
    module: &'m Module,
    function: &Function,
    definitions: &Definitions<Op>,
    mut pointer: Value,
) -> Option<(&'m [u8], u16)> {
    while let Some((Op::Offset { .. }, &[base, _])) = definitions.get(pointer) {
        pointer = base;
    }
    let Constant::Address(symbol, start) = function.constant(pointer)? else {
        return None;
    };
    match &module.data(symbol).filter(|it| it.read_only)?.contents {
        Contents::Bytes(bytes, addresses) if addresses.is_empty() => Some((bytes, start)),
        _ => None,
    }
}

/// The term is the first number plus some multiple of the second.
fn steps(
    function: &Function,
    ranges: &Ranges,
    counters: &FxHashMap<Value, (BlockId, Counter)>,
    term: Term,
    block: BlockId,
) -> (i64, i64) {
    let scale = i64::from(term.scale);
    if ranges.at(term.value, block).greatest() * u128::from(term.scale) > 0xffff {
        return (0, gcd(scale, 0x1_0000));
    }
    let inner = match ranges.definitions.get(term.value) {
        Some((Op::Extend { signed: false }, &[inner])) => inner,
        _ => term.value,
    };
    let counted = counters.get(&inner).and_then(|&(header, counter)| {
        // A counter that wraps leaves its stride.
        let greatest = ranges.at(inner, header).greatest() as i128;
        let stays = counter.step > 0 && greatest + counter.step < 1 << function.width(inner);
        let start = function.as_integer(counter.start).filter(|_| stays)?;
        Some((start as i64 * scale, counter.step as i64 * scale))
    });
    counted.unwrap_or((0, scale))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The range of the entries at `first` and every `stride` bytes from there, unless it says little.
fn entries(bytes: &[u8], first: i64, stride: i64, width: u16) -> Option<Interval> {
    let windows = bytes.windows((width / 8).into());
    let all = (windows.skip(first.rem_euclid(stride) as usize)).step_by(stride as usize);
    let number = |entry: &[u8]| entry.iter().rfold(0, |n, &byte| n << 8 | u128::from(byte));
    (all.len() <= MOST_ENTRIES)
        .then_some(all)?
        .map(|entry| Interval::point(number(entry), width))
        .reduce(Interval::union)
        .filter(|range| range.span() < 1 << (width - 1))
}
