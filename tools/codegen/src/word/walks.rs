//! Turns a pointer or an offset that a loop moves by fewer than 256 bytes into its start plus an
//! index, which can stay in X or Y.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Counter, Loop, Loops};
use super::ranges::Ranges;
use super::sums::Distance;
use super::{Builder, Context, Function, Op, POINTER, Relation, simplify};
use crate::ir::{Value, mask};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let changed = shorten(function, context);
    // Where one walk ends may be the length of the next.
    if changed {
        simplify::run(context.module, function);
        shorten(function, context);
    }
    changed
}

fn shorten(function: &mut Function, context: &Context) -> bool {
    let is_wide = |cycle: &Loop| {
        let mut widths = cycle.counters.iter().map(|it| function.width(it.parameter));
        cycle.ending.is_some() && widths.any(|width| width == POINTER)
    };
    if Loops::find(function).is_none_or(|loops| !loops.all.iter().any(is_wide)) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let (numbers, mut changed) = (numbers(function, &loops), false);
    for cycle in &loops.all {
        let Some(ending) = cycle.ending else { continue };
        let (leader, ahead) = (ending.counter, i128::from(ending.ahead));
        let is_pointer =
            |it: &Counter| matches!(loops.definitions.get(it.next), Some((Op::Offset { .. }, _)));
        let (known, walked) = (
            ending.trips(function),
            Distance::to_end(function, &ranges, cycle),
        );
        let walked = walked.filter(|it| is_pointer(&leader) && it.bounds.1 < 256);
        // The number of the last trip, from 0.
        let last = match (known, &walked) {
            (Some(trips), _) => i128::from(trips) - 1,
            (_, Some(distance)) => distance.bounds.1 / leader.step.abs() - ahead,
            _ => {
                let span = ranges.at(leader.parameter, cycle.header).span();
                if span + leader.step.abs() > mask(function.width(leader.parameter)) as i128 {
                    continue;
                }
                span / leader.step.abs() + 1 - ahead
            }
        };
        let mut indices = FxHashMap::default();
        for counter in &cycle.counters {
            let (leads, reach) = (
                counter.parameter == leader.parameter,
                last * counter.step.abs(),
            );
            let only_addresses =
                !numbers.contains(&counter.parameter) && !numbers.contains(&counter.next);
            let suits = match function.as_integer(counter.start) {
                _ if leads && walked.is_some() => true,
                _ if counter.step < 0 || leads && known.is_none() => false,
                _ if is_pointer(counter) => only_addresses,
                Some(start) if ranges.at(counter.parameter, cycle.header).greatest() > 255 => {
                    only_addresses || start as i128 + reach < 256
                }
                _ => false,
            };
            if !suits || reach > 255 || function.width(counter.parameter) != POINTER {
                continue;
            }
            let mut build = Builder::before_exit(function, cycle.entry.0);
            let (zero, length) = (build.integer(8, 0), walked.as_ref().filter(|_| leads));
            let length = match length {
                Some(distance) => distance.low_byte(&mut build),
                None => build.integer(8, ((last + ahead) * counter.step) as u128),
            };
            // Going down, the index runs from the length to 0.
            let (base, first, end, most) = match counter.step > 0 {
                true => (counter.start, zero, length, reach),
                false => (ending.end, length, zero, reach - ahead * counter.step),
            };
            let body = std::mem::take(&mut function[cycle.header].instructions);
            let new = || add_index(function, cycle, first, counter.step);
            let [index, next] = *indices.entry(counter.step).or_insert_with(new);
            // The old parameter gives its name to what is now worked out from the index.
            cycle.release_parameter(function, counter.parameter);
            let mut build = Builder::before_exit(function, cycle.header);
            let bounded = build.value(Op::Within(0, most as u16), &[index], 8);
            let offset = build.resize(bounded, POINTER, false);
            let op = match loops.definitions.get(counter.next) {
                Some((op @ Op::Offset { .. }, _)) => op,
                _ => Op::Add(super::WRAPPING),
            };
            build.push(op, &[base, offset], &[counter.parameter]);
            function[cycle.header].instructions.extend(body);
            if leads {
                let tested = if ending.ahead { next } else { index };
                let mut build = Builder::before_exit(function, ending.block);
                let test = build.compare(Relation::Equal, ending.leaves == 0, tested, end);
                function[ending.block].exit.args[0] = test;
            }
            changed = true;
        }
    }
    changed
}

/// The values that are wanted whole: for more than addresses, steps and the ends of loops.
fn numbers(function: &Function, loops: &Loops) -> FxHashSet<Value> {
    let mut own = FxHashSet::default();
    for cycle in &loops.all {
        own.extend(cycle.counters.iter().map(|it| it.next));
        own.extend(cycle.ending.map(|it| function[it.block].exit.args[0]));
    }
    let uses = function.instructions().flat_map(|each| match each.op {
        Op::Offset { .. } | Op::Load { .. } => &[],
        Op::Store { .. } => &each.args[2..],
        _ if each.results.iter().any(|it| own.contains(it)) => &[],
        _ => &each.args[..],
    });
    uses.copied().collect()
}

/// Returns a new counter of one byte, and its next value.
fn add_index(function: &mut Function, cycle: &Loop, first: Value, step: i128) -> [Value; 2] {
    let mut next = first;
    let index = cycle.add_parameter(function, first, |function, index| {
        let mut build = Builder::before_exit(function, cycle.header);
        let step = build.integer(8, step as u128);
        next = build.add(index, step);
        next
    });
    [index, next]
}
