//! Replaces a counter that only counts trips: by another counter, or by one that runs down to zero
//! a byte at a time.

use super::loops::{Ending, Loop, Loops};
use super::ranges::Ranges;
use super::{Builder, Context, Function, Op, Relation, WRAPPING};
use crate::ir::{Edge, Test, Value};

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context { arguments, .. } = *context;
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let uses = function.use_counts();
    if loops
        .all
        .iter()
        .all(|cycle| idle(function, &uses, cycle).is_none())
    {
        return false;
    }
    let ranges = Ranges::new(function, arguments);
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let found = loops
        .all
        .iter()
        .filter_map(|cycle| Some((cycle, idle(function, &uses, cycle)?)));
    let found: Vec<_> = found.collect();
    for &(cycle, ending) in &found {
        let trips = ending.trips(function);
        if trips.is_some_and(|trips| borrow(function, &uses, cycle, &ending, trips)) {
            continue;
        }
        let mut build = Builder::before_exit(function, cycle.entry.0);
        let count = match trips {
            Some(trips) => build.integer(16, trips.into()),
            None => count(&mut build, &ending),
        };
        let span = ranges.at(ending.counter.parameter, cycle.header).span();
        match trips.map_or(span < 256, |trips| trips <= 256) {
            true => in_one_byte(function, cycle, &ending, count),
            false => in_two_bytes(function, cycle, &ending, count),
        }
    }
    !found.is_empty()
}

/// The ending, if nothing else has a use for its counter.
fn idle(function: &Function, uses: &[u32], cycle: &Loop) -> Option<Ending> {
    let ending = cycle.ending?;
    let counter = ending.counter;
    let width = function.width(counter.parameter);
    let condition = function[ending.block].exit.args[0];
    let [parameter, next, condition] =
        [counter.parameter, counter.next, condition].map(|it| uses[it.index()]);
    let is_idle = condition == 1 && (parameter + next) as usize == 2 + cycle.latches.len();
    let is_countable = match ending.trips(function) {
        Some(trips) => trips <= 0xffff,
        None => ending.is_exact() && counter.step.abs() == 1 && (width == 8 || width == 16),
    };
    let is_done = (
        width,
        counter.step,
        ending.ahead,
        function.as_integer(ending.end),
    ) == (8, -1, true, Some(0));
    (is_idle && is_countable && !is_done).then_some(ending)
}

/// How often the test is made, modulo the counter's width.
fn count(build: &mut Builder, ending: &Ending) -> Value {
    let (start, end) = (ending.counter.start, ending.end);
    let distance = if ending.counter.step > 0 {
        build.subtract(end, start)
    } else {
        build.subtract(start, end)
    };
    build.with_number(Op::Add(WRAPPING), distance, (!ending.ahead).into())
}

fn leave_if(function: &mut Function, ending: &Ending, value: Value, last: u128) {
    let mut build = Builder::before_exit(function, ending.block);
    let last = build.like(value, last);
    let test = build.compare(Relation::Equal, ending.leaves == 0, value, last);
    function[ending.block].exit.args[0] = test;
}

/// Tests the low byte of a counter that the loop has anyway, if there is one that will do.
fn borrow(
    function: &mut Function,
    uses: &[u32],
    cycle: &Loop,
    ending: &Ending,
    trips: u32,
) -> bool {
    let others = cycle
        .counters
        .iter()
        .filter(|it| it.parameter != ending.counter.parameter && uses[it.parameter.index()] > 1);
    let mut bytes = others.filter(|it| {
        function.width(it.parameter) >= 8 && it.step.abs() * i128::from(trips - 1) < 256
    });
    let Some((other, start)) = bytes.find_map(|it| Some((it, function.as_integer(it.start)?)))
    else {
        return false;
    };
    // So that the step is made only once, it must promise no more than the one here.
    let all = function
        .blocks
        .iter_mut()
        .flat_map(|it| &mut it.instructions);
    for step in all.filter(|it| ending.ahead && it.results.contains(&other.next)) {
        step.op = Op::Add(WRAPPING);
    }
    let mut build = Builder::before_exit(function, ending.block);
    let ahead = if ending.ahead { other.step } else { 0 };
    let tested = build.with_number(Op::Add(WRAPPING), other.parameter, ahead as u128);
    let tested = build.resize(tested, 8, false);
    let last = start as i128 + other.step * i128::from(trips - 1) + ahead;
    leave_if(function, ending, tested, last as u128);
    true
}

/// Adds a counter that starts at the low byte of `count`, and returns its next value.
fn low_byte(function: &mut Function, cycle: &Loop, ending: &Ending, count: Value) -> Value {
    let start = Builder::before_exit(function, cycle.entry.0).resize(count, 8, false);
    let mut next = start;
    cycle.add_parameter(function, start, |function, low| {
        next = Builder::before_exit(function, ending.block).with_number(
            Op::Add(WRAPPING),
            low,
            u128::MAX,
        );
        next
    });
    next
}

fn in_one_byte(function: &mut Function, cycle: &Loop, ending: &Ending, count: Value) {
    let next = low_byte(function, cycle, ending, count);
    leave_if(function, ending, next, 0);
}

/// The high byte counts the times that the low one comes to zero.
fn in_two_bytes(function: &mut Function, cycle: &Loop, ending: &Ending, count: Value) {
    let mut build = Builder::before_exit(function, cycle.entry.0);
    let rounded = build.with_number(Op::Add(WRAPPING), count, 255);
    let pages = build.shift_right(rounded, 8, false);
    let pages = build.resize(pages, 8, false);
    let low = low_byte(function, cycle, ending, count);
    let (borrows, onward) = (function.new_block(&[]), function.new_block(&[8]));
    let high = cycle.add_parameter(function, pages, |function, _| {
        function[onward].parameters[0]
    });

    let edges = function[ending.block].exit.edges.clone();
    let mut build = Builder::before_exit(function, ending.block);
    let zero = build.integer(8, 0);
    let at_zero = build.compare(Relation::Equal, true, low, zero);
    let seldom = Edge {
        unlikely: true,
        ..Edge::to(borrows, &[])
    };
    build.branch(Test::Set, &[at_zero], seldom, Edge::to(onward, &[high]));
    build.block = borrows;
    let fewer = build.with_number(Op::Add(WRAPPING), high, u128::MAX);
    let done = build.compare(Relation::Equal, true, fewer, zero);
    build.branch(
        Test::Set,
        &[done],
        edges[ending.leaves].clone(),
        Edge::to(onward, &[fewer]),
    );
    build.block = onward;
    let stay = &edges[1 - ending.leaves];
    build.jump(stay.target, &stay.args);
}
