//! Turns a pointer that walks through fewer than 256 bytes into an index, which can stay in X or Y.

use super::loops::{Ending, Loop, Loops};
use super::ranges::Ranges;
use super::{Builder, Context, Function, Op, POINTER, Relation};
use crate::ir::{Constant, SymbolId, Value};

const FORWARD: Op = Op::Offset { forward: true };

pub fn run(function: &mut Function, context: &Context) -> bool {
    let mut changed = false;
    let Context {
        module, arguments, ..
    } = *context;
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    if loops.all.iter().all(|cycle| walk(&loops, cycle).is_none()) {
        return false;
    }
    let ranges = Ranges::new(function, arguments);
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    for (cycle, ending) in loops
        .all
        .iter()
        .filter_map(|cycle| Some((cycle, walk(&loops, cycle)?)))
    {
        let (start, step) = (ending.counter.start, ending.counter.step);
        let in_small_object = object(function, &loops, start)
            .filter(|&symbol| object(function, &loops, ending.end) == Some(symbol))
            .and_then(|symbol| module.data(symbol))
            .is_some_and(|data| data.size < 256);
        let is_short = match loops.definitions.get(ending.end) {
            Some((Op::Offset { .. }, &[base, length])) if base == start => {
                let (least, greatest) = ranges.at(length, cycle.entry.0).bounds(false);
                least >= ending.ahead.into() && greatest < 256
            }
            _ => false,
        };
        // With a wider step, no range would show that the last element's bytes are within reach.
        if in_small_object && step < 256 || is_short && step == 1 {
            index(function, cycle, &ending);
            changed = true;
        }
    }
    changed
}

/// The ending of a loop that steps a pointer up to another.
fn walk(loops: &Loops, cycle: &Loop) -> Option<Ending> {
    let ending = cycle
        .ending
        .filter(|ending| ending.is_exact() && ending.counter.step > 0)?;
    (loops.definitions.get(ending.counter.next)?.0 == FORWARD).then_some(ending)
}

/// The static or local that `pointer` is certainly in.
fn object(function: &Function, loops: &Loops, mut pointer: Value) -> Option<SymbolId> {
    while let Some((FORWARD, &[base, _])) = loops.definitions.get(pointer) {
        pointer = base;
    }
    match function.constant(pointer)? {
        Constant::Address(symbol, _) => Some(symbol),
        _ => None,
    }
}

fn index(function: &mut Function, cycle: &Loop, ending: &Ending) {
    let counter = ending.counter;
    let mut build = Builder::before_exit(function, cycle.entry.0);
    let (zero, length) = (
        build.integer(8, 0),
        build.subtract(ending.end, counter.start),
    );
    let length = build.resize(length, 8, false);

    // The old parameter gives its name to the pointer that is now worked out from the index.
    let body = std::mem::take(&mut function[cycle.header].instructions);
    cycle.release_parameter(function, counter.parameter);
    let mut next = zero;
    let index = cycle.add_parameter(function, zero, |function, index| {
        let mut build = Builder::before_exit(function, cycle.header);
        let offset = build.resize(index, POINTER, false);
        build.push(FORWARD, &[counter.start, offset], &[counter.parameter]);
        let step = build.integer(8, counter.step as u128);
        next = build.add(index, step);
        next
    });
    function[cycle.header].instructions.extend(body);
    let tested = if ending.ahead { next } else { index };
    let mut build = Builder::before_exit(function, ending.block);
    let test = build.compare(Relation::Equal, ending.leaves == 0, tested, length);
    function[ending.block].exit.args[0] = test;
}
