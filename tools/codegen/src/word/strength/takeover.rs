//! A pointer that moves as a loop's wide counter does can end the loop in its place.

use super::{Family, Linear, evaluate};
use crate::ir::{Frequencies, Substitution, Value};
use crate::word::loops::{Counter, Loop, Loops};
use crate::word::{Builder, Function, Relation};

/// Whether a wide counter is seldom wanted but for its family, which moves as it does, and for the
/// loop's test.
pub(super) fn can_replace(
    function: &Function,
    loops: &Loops,
    heat: &Frequencies,
    (cycle, counter, family): &(&Loop, Counter, Family),
) -> bool {
    let ending = cycle
        .ending
        .filter(|it| it.is_exact() && it.counter.parameter == counter.parameter);
    let widths = [counter.parameter, family[0].0].map(|it| function.width(it));
    let (Some(ending), [16, 16], 1) = (ending, widths, family[0].2.terms[&counter.parameter])
    else {
        return false;
    };
    let is_own = |it: &Value| {
        [counter.next, function[ending.block].exit.args[0]].contains(it)
            || family.iter().any(|member| member.0 == *it)
    };
    let is_counter = |it: &Value| [counter.parameter, counter.next].contains(it);
    let mut wanted = 0.0;
    for &block in &loops.cfg.order {
        let instructions = function[block].instructions.iter();
        let mut args = instructions
            .filter(|it| !it.results.iter().any(is_own))
            .flat_map(|it| &it.args);
        let passed = function[block].exit.uses().filter(is_counter).count();
        let is_latch = cycle.latches.iter().any(|it| it.0 == block);
        if args.any(is_counter) || passed > usize::from(is_latch) {
            wanted += heat.blocks[block.index()];
        }
    }
    wanted > 0.0 && wanted < 0.5 * heat.blocks[cycle.header.index()]
        || wanted == 0.0 && ending.trips(function).is_none() && counter.step.abs() > 1
}

/// Has `new` end the loop, and works out the old counter from it where that is still wanted.
pub(super) fn replace(
    function: &mut Function,
    cycle: &Loop,
    old: &Counter,
    (new, form): (Counter, &Linear),
    substitution: &mut Substitution,
) {
    let Some(ending) = cycle.ending else { return };
    let mut build = Builder::before_exit(function, cycle.entry.0);
    let zero = build.like(old.start, 0);
    let lead = evaluate(&mut build, form, old.parameter, zero, 16);
    let end = build.add(ending.end, lead);
    let mut build = Builder::before_exit(function, ending.block);
    let tested = if ending.ahead {
        new.next
    } else {
        new.parameter
    };
    let test = build.compare(Relation::Equal, ending.leaves == 0, tested, end);
    function[ending.block].exit.args[0] = test;
    let header = &function[cycle.header].instructions;
    let stepped = header.iter().position(|it| it.results.contains(&new.next));
    let rest = function[cycle.header]
        .instructions
        .split_off(stepped.map_or(0, |it| it + 1));
    let mut build = Builder::before_exit(function, cycle.header);
    substitution.insert(old.parameter, build.subtract(new.parameter, lead));
    function[cycle.header].instructions.extend(rest);
}
