//! Does without a loop's parameter that only repeats a counter, or what it was a trip before.

use super::loops::{Counter, EdgeId, Loop, Loops};
use super::ranges::Ranges;
use super::{Builder, Context, Function, Op, Relation, WRAPPING};
use crate::ir::{Substitution, Value, mask};

pub fn drop_lagging(function: &mut Function) -> bool {
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let mut substitution = Substitution::default();
    for cycle in &loops.all {
        for counter in &cycle.counters {
            if let Some(parameter) = lagging(function, &loops, cycle, counter) {
                let before = at_top(function, cycle, |build| {
                    let op = match loops.definitions.get(counter.next) {
                        Some((Op::Offset { .. }, _)) => Op::Offset { forward: false },
                        _ => Op::Add(WRAPPING),
                    };
                    build.with_number(op, counter.parameter, -counter.step as u128)
                });
                substitution.insert(parameter, before);
                forget_promise(function, &loops, counter);
            }
            if let Some((flag, op, end)) = lagging_flag(function, &loops, cycle, counter) {
                let ends = at_top(function, cycle, |build| {
                    let past = build.with_number(Op::Add(WRAPPING), end, counter.step as u128);
                    build.value(op, &[counter.parameter, past], 1)
                });
                substitution.insert(flag, ends);
                forget_promise(function, &loops, counter);
            }
        }
    }
    function.substitute(&substitution)
}

/// A last step may overflow, as long as nothing uses it. From here on something does.
fn forget_promise(function: &mut Function, loops: &Loops, counter: &Counter) {
    let home = loops.defined_in[counter.next.index()];
    for each in &mut function[home].instructions {
        if each.results.contains(&counter.next) && matches!(each.op, Op::Add(_)) {
            each.op = Op::Add(WRAPPING);
        }
    }
}

/// An inclusive range has a parameter that says whether the counter was at its end a trip before.
/// Returns that, the comparison and the end.
fn lagging_flag(
    function: &Function,
    loops: &Loops,
    cycle: &Loop,
    counter: &Counter,
) -> Option<(Value, Op, Value)> {
    let mut parameters = function[cycle.header].parameters.iter().enumerate();
    parameters.find_map(|(number, &flag)| {
        let passed = |(source, edge): EdgeId| function[source].exit.edges[edge].args[number];
        let (first, later) = (passed(cycle.entry), passed(cycle.latches[0]));
        let (op @ Op::Compare(Relation::Equal, truth), &[tested, end]) =
            loops.definitions.get(later)?
        else {
            return None;
        };
        let [first, start, last] = [first, counter.start, end].map(|it| function.as_integer(it));
        let past = last?.wrapping_add(counter.step as u128) & mask(function.width(end));
        let agrees = (first? == 1) == ((start? == past) == truth);
        (agrees
            && tested == counter.parameter
            && cycle.latches.iter().all(|&it| passed(it) == later))
        .then_some((flag, op, end))
    })
}

/// Builds something at the start of each trip.
fn at_top<T>(function: &mut Function, cycle: &Loop, make: impl FnOnce(&mut Builder) -> T) -> T {
    let body = std::mem::take(&mut function[cycle.header].instructions);
    let made = make(&mut Builder::before_exit(function, cycle.header));
    function[cycle.header].instructions.extend(body);
    made
}

/// The parameter that is always a step behind the counter.
fn lagging(function: &Function, loops: &Loops, cycle: &Loop, counter: &Counter) -> Option<Value> {
    let (width, step) = (function.width(counter.start), counter.step as u128);
    let leads = |start: Value| match (
        function.as_integer(start),
        function.as_integer(counter.start),
    ) {
        (Some(start), Some(first)) => start.wrapping_add(step) & mask(width) == first,
        _ => matches!(
            loops.definitions.get(counter.start),
            Some((Op::Add(_) | Op::Offset { .. }, &[from, by]))
                if from == start && function.as_integer(by) == Some(step & mask(width))
        ),
    };
    let mut parameters = function[cycle.header].parameters.iter().enumerate();
    let found = parameters.find(|&(number, _)| {
        let passed = |(source, edge): EdgeId| function[source].exit.edges[edge].args[number];
        cycle
            .latches
            .iter()
            .all(|&it| passed(it) == counter.parameter)
            && leads(passed(cycle.entry))
    });
    found.map(|it| *it.1)
}

/// Two counters with one start and one step, the narrower first.
fn twins(function: &Function, cycle: &Loop) -> Option<(Counter, Counter)> {
    let mut counters = cycle.counters.clone();
    counters.sort_by_key(|it| function.width(it.parameter));
    let start = |it: &Counter| function.as_integer(it.start).ok_or(it.start);
    let twin = |it: &Counter| {
        let first = counters
            .iter()
            .find(|first| (start(first), first.step) == (start(it), it.step))?;
        (first.parameter != it.parameter).then_some((*first, *it))
    };
    counters.iter().find_map(twin)
}

pub fn merge_twins(function: &mut Function, context: &Context) -> bool {
    let has_twins = |loops: Loops| loops.all.iter().any(|it| twins(function, it).is_some());
    if !Loops::find(function).is_some_and(has_twins) {
        return false;
    }
    let (ranges, mut substitution) = (
        Ranges::new(function, context.arguments),
        Substitution::default(),
    );
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    for cycle in &loops.all {
        if let Some((kept, twin)) = twins(function, cycle) {
            let [narrow, wide] = [kept, twin].map(|it| function.width(it.parameter));
            let fits =
                |it: Value| ranges.at(it, loops.defined_in[it.index()]).greatest() <= mask(narrow);
            if !fits(twin.parameter) {
                continue;
            }
            if !fits(twin.next) {
                forget_promise(function, &loops, &kept);
            }
            let op = match [kept, twin].map(|it| loops.definitions.get(it.next)) {
                [Some((first, _)), Some((second, _))] if first == second && narrow == wide => first,
                _ => Op::Add(WRAPPING),
            };
            at_top(function, cycle, |build| {
                substitution.insert(twin.parameter, build.resize(kept.parameter, wide, false));
                if fits(twin.next) {
                    let next = build.with_number(op, kept.parameter, kept.step as u128);
                    substitution.insert(kept.next, next);
                    substitution.insert(twin.next, build.resize(next, wide, false));
                }
            });
        }
    }
    function.substitute(&substitution)
}
