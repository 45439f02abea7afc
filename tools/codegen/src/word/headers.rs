//! Gives the loops of iterators the shape of a plain counted loop, by copying their small headers.

use super::loops::{EdgeId, Loop, Loops};
use super::threading::{decision, duplicate};
use super::{Function, Op};
use crate::ir::{Block, Edge, ExitKind, cleanup};

/// In one function. Each takes a walk over all of it.
const MOST_LOOPS: usize = 24;
const MOST_INSTRUCTIONS: usize = 3;

/// Repeats `change`, which says whether it applied, on one loop at a time.
fn reshape(function: &mut Function, change: fn(&mut Function, &Loops, &Loop) -> bool) -> bool {
    let mut done = 0;
    while done < MOST_LOOPS
        && let Some(loops) = Loops::find(function)
        && (loops.all.iter()).any(|cycle| change(function, &loops, cycle))
    {
        cleanup::tidy(function);
        done += 1;
    }
    done > 0
}

/// LLVM makes two loops of a `filter` or a `continue`, and one counter runs through both. This
/// makes them one again.
pub fn merge(function: &mut Function) -> bool {
    reshape(function, |function, loops, outer| {
        let header = &function[outer.header];
        let Some(inner) = loops.all.iter().find(|it| it.entry.0 == outer.header) else {
            return false;
        };
        let passed = |(source, number): EdgeId| &function[source].exit.edges[number].args;
        let shares = inner.counters.iter().any(|counter| {
            let position = header.parameters.iter().position(|&it| it == counter.start);
            let resumes = |at: usize| {
                outer
                    .latches
                    .iter()
                    .all(|&it| passed(it)[at] == counter.next)
            };
            position.is_some_and(resumes)
        });
        let applies = shares
            && header.exit.kind == ExitKind::Jump
            && header.instructions.len() <= MOST_INSTRUCTIONS
            && (header.instructions.iter()).all(|each| {
                each.op.is_pure() || matches!(each.op, Op::Load { .. } | Op::Store { .. })
            });
        if applies {
            duplicate(function, outer.header, &[outer.entry]);
        }
        applies
    })
}

/// Enters a loop past a test whose first answer is known, which puts that test at the bottom.
pub fn rotate(function: &mut Function) -> bool {
    reshape(function, |function, loops, cycle| {
        let (header, (source, number)) = (&function[cycle.header], cycle.entry);
        if decision(function, &function[source].exit.edges[number]).is_none() {
            return false;
        }
        let edges = &header.exit.edges;
        let ends_here = cycle.ending.is_some_and(|it| it.block == cycle.header);
        let is_last = |edge: &Edge| {
            edge.target == cycle.header || !loops.cfg.in_loop(cycle.index, edge.target)
        };
        if ends_here && !cycle.ending.is_some_and(|it| it.ahead) && !edges.iter().all(is_last) {
            duplicate(function, cycle.header, &[cycle.entry]);
            return true;
        }
        // As in `flatten`, the test may choose between an inner loop and an outer.
        let stays = edges
            .iter()
            .all(|it| loops.cfg.in_loop(cycle.index, it.target));
        if !stays || cycle.ending.is_some() || !cycle.counters.is_empty() {
            return false;
        }
        let mut trial = function.clone();
        let cfg = duplicate(&mut trial, cycle.header, &[cycle.entry]);
        let nests = cfg.loops.len() > loops.cfg.loops.len() && cfg.is_reducible();
        if nests {
            *function = trial;
        }
        nests
    })
}

/// An inclusive range sets a flag at its end, and tests it at the top of the next trip. This tests
/// it at the bottom, where the comparison that it came from can be the branch.
pub fn test_flags_last(function: &mut Function) -> bool {
    fn tests_flag(it: &Block<Op>) -> bool {
        matches!(it.exit.kind, ExitKind::Branch(_)) && it.parameters.contains(&it.exit.args[0])
    }
    function.blocks[1..].iter().any(tests_flag)
        && reshape(function, |function, loops, cycle| {
            let (header, (source, number)) = (&function[cycle.header], cycle.entry);
            let leaves = |it: &Edge| !loops.cfg.in_loop(cycle.index, it.target);
            let applies = tests_flag(header)
                && header.exit.edges.iter().any(leaves)
                && header.exit.edges.iter().all(|it| it.target != cycle.header)
                && decision(function, &function[source].exit.edges[number]).is_some();
            applies
                .then(|| duplicate(function, cycle.header, &[cycle.entry]))
                .is_some()
        })
}
