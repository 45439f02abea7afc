//! Replaces a counter that keeps a fixed distance from the one that ends its loop.
//!
//! LLVM adds such counters for the bounds of inner loops, and no branch shows their ranges.

use super::loops::Loops;
use super::{Builder, Function, Op, WRAPPING};

pub fn run(function: &mut Function) -> bool {
    let mut changed = false;
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    for cycle in &loops.all {
        let Some(leader) = cycle.ending.map(|ending| ending.counter) else {
            continue;
        };
        let width = function.width(leader.parameter);
        for counter in &cycle.counters {
            let starts = [counter.start, leader.start].map(|start| function.as_integer(start));
            let [Some(start), Some(lead)] = starts else {
                continue;
            };
            if counter.parameter == leader.parameter
                || (counter.step, function.width(counter.parameter)) != (leader.step, width)
                || !matches!(loops.definitions.get(counter.next), Some((Op::Add(_), _)))
            {
                continue;
            }
            let body = std::mem::take(&mut function[cycle.header].instructions);
            cycle.release_parameter(function, counter.parameter);
            let mut build = Builder::before_exit(function, cycle.header);
            let args = [
                leader.parameter,
                build.integer(width, start.wrapping_sub(lead)),
            ];
            build.push(Op::Add(WRAPPING), &args, &[counter.parameter]);
            function[cycle.header].instructions.extend(body);
            changed = true;
        }
    }
    changed
}
