//! Gives what is loaded from a constant table, or from a private local, the range of all that it
//! can be.
//!
//! A table of steps then needs no bounds checks, and a table of small numbers no high bytes.
//! [`cells`](super::cells) follows all of memory, but knows only how great each byte can be. This
//! finds the least as well, and so the range of numbers that have a sign.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::private::{self, Access, Kind};
use super::ranges::{Interval, Ranges};
use super::sums::{Reach, Sum};
use super::{Context, Function, Instruction, Op};
use crate::ir::{Constant, Definitions, Value, mask, rewrite};
use crate::module::{Contents, Data};

/// Longer tables are not read through.
const MOST_ENTRIES: usize = 1024;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (module, definitions) = (context.module, Definitions::of(function));
    let table_of = |function: &Function, each: &Instruction| {
        let Constant::Address(symbol, _) = function.constant(definitions.root(each.args[0]))?
        else {
            return None;
        };
        module.data(symbol).filter(|it| it.read_only)
    };
    let owners = private::pointers(module, function);
    let is_known = |each: &Instruction| {
        table_of(function, each).is_some() || owners.contains_key(&each.args[0])
    };
    if !(function.instructions()).any(|each| is_number_load(function, each) && is_known(each)) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let locals = private::accesses(module, function, &ranges, &owners).into_values();
    let stored: FxHashMap<Value, Interval> = locals
        .flat_map(|all| stored(function, &ranges, &all))
        .collect();
    rewrite(function, |build, each, block| {
        let width = is_number_load(build.function, each).then(|| build.width(each.results[0]))?;
        let range = stored.get(&each.results[0]).copied().or_else(|| {
            let table = table_of(build.function, each)?;
            let sum = Sum::of(build.function, &ranges, each.args[0], block);
            entries(table, sum.reach(build.function, table.size)?, width)
        });
        let range = range.filter(|&it| it != Interval::full(width))?;
        let (low, high) =
            if range.is_never_negative() || range.signed_bytes() >= usize::from(width / 8) {
                range.raw()
            } else {
                range.bounds(true)
            };
        // Of small entries only the low bytes are read.
        let fits = |bits: u16| -(1 << (bits - 1)) <= low && high < 1 << (bits - u16::from(low < 0));
        let narrow = [8, 16].into_iter().find(|&it| it == width || fits(it))?;
        let loaded = build.value(each.op, &each.args, narrow);
        let [first, last] = [low, high].map(|it| (it as u128 & mask(narrow)) as u16);
        let loaded = build.value(Op::Within(first, last), &[loaded], narrow);
        Some(smallvec![build.resize(loaded, width, low < 0)])
    })
}

fn is_number_load(function: &Function, each: &Instruction) -> bool {
    each.op == (Op::Load { volatile: false })
        && matches!(function.width(each.results[0]), 8 | 16 | 32)
}

/// For loads from one local, the range of all that is written where they read.
fn stored(function: &Function, ranges: &Ranges, all: &[Access]) -> Vec<(Value, Interval)> {
    let instruction = |it: &Access| &function[it.site.0].instructions[it.site.1];
    let loads = all
        .iter()
        .filter(|it| is_number_load(function, instruction(it)));
    let loads: FxHashMap<Value, &Access> =
        loads.map(|it| (instruction(it).results[0], it)).collect();
    let range = |&first: &Value| {
        let (width, mut found) = (function.width(first), Vec::new());
        // What is only moved about within the local adds nothing.
        let (mut moved, mut done) = (vec![first], 0);
        while let Some(load) = moved.get(done).map(|it| loads[it]) {
            done += 1;
            for write in all
                .iter()
                .filter(|it| it.writes && load.overlaps(it).next().is_some())
            {
                let each = instruction(write);
                let is_whole =
                    load.overlaps(write).all(|lead| lead == 0) && write.size == load.size;
                let covers =
                    write.bytes.start <= load.bytes.start && load.bytes.end <= write.bytes.end;
                match (write.kind, each.op, each.args[2]) {
                    (Kind::Fill(byte), ..) if covers || width == 8 => {
                        found.push(Interval::point(u128::from(byte) * 0x0101_0101, width));
                    }
                    (_, Op::Store { .. }, value) if is_whole && function.width(value) == width => {
                        match loads.contains_key(&value) && done < 8 {
                            true => moved.extend((!moved.contains(&value)).then_some(value)),
                            false => found.push(ranges.at(value, write.site.0)),
                        }
                    }
                    _ => return None,
                }
            }
        }
        Some((first, found.into_iter().reduce(Interval::union)?))
    };
    loads.keys().filter_map(range).collect()
}

/// The range of the entries that start within `reach`, if they are plain numbers.
fn entries(table: &Data, reach: Reach, width: u16) -> Option<Interval> {
    let Contents::Bytes(bytes, addresses) = &table.contents else {
        return None;
    };
    let size = usize::from(width / 8);
    let starts = reach.offsets().filter(|start| start + size <= bytes.len());
    let entry = |start: usize| {
        let touches = |&(at, _): &(u16, _)| (start..=start + size).contains(&(usize::from(at) + 1));
        let number = bytes[start..start + size]
            .iter()
            .rfold(0, |n, &byte| n << 8 | u128::from(byte));
        (!addresses.iter().any(touches)).then_some(number)
    };
    (reach.offsets().len() <= MOST_ENTRIES).then_some(())?;
    let numbers: Vec<u128> = starts.map(entry).collect::<Option<_>>()?;
    let ends = |bits: u16| {
        let read = || {
            numbers
                .iter()
                .map(|&number| crate::ir::signed(number, bits))
        };
        read().min().zip(read().max())
    };
    let readings = [ends(width + 1)?, ends(width)?].map(|ends| Interval::new(ends, width));
    readings.into_iter().min_by_key(|range| range.span())
}
