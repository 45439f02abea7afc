//! Turns selects, and branches on several conditions at once, into simple branches.

use smallvec::smallvec;

use super::{Builder, Function, Op};
use crate::ir::{BlockId, Definitions, Edge, ExitKind, Test, Value, rewrite};

/// A select whose arms meet in the block that is being built.
struct Fork {
    condition: Value,
    source: BlockId,
    join: BlockId,
}

pub fn expand_selects(function: &mut Function) {
    let mut last: Option<Fork> = None;
    rewrite(function, |build, instruction, _| {
        let (Op::Select, &[condition, yes, no]) = (instruction.op, instruction.args.as_slice())
        else {
            return None;
        };
        // Selects on one condition share a branch, if their arms are ready before it.
        let late = |arm| {
            build.function[build.block]
                .definitions()
                .any(|value| value == arm)
        };
        let shared = last.take().filter(|fork| {
            fork.join == build.block && fork.condition == condition && !late(yes) && !late(no)
        });
        let fork = shared.unwrap_or_else(|| {
            let (source, join) = (build.block, build.function.new_block(&[]));
            build.branch(
                Test::Set,
                &[condition],
                Edge::to(join, &[]),
                Edge::to(join, &[]),
            );
            build.block = join;
            Fork {
                condition,
                source,
                join,
            }
        });
        let chosen = build.function.new_value(build.width(yes));
        build.function[fork.join].parameters.push(chosen);
        for (edge, arm) in build.function[fork.source]
            .exit
            .edges
            .iter_mut()
            .zip([yes, no])
        {
            edge.args.push(arm);
        }
        last = Some(fork);
        Some(smallvec![chosen])
    });
}

/// Past this many parts, a condition is cheaper to compute than to copy into branches.
const MOST_PARTS: usize = 16;

pub fn split_conditions(function: &mut Function) {
    let definitions = Definitions::of(function);
    for block in function.block_ids() {
        let mut pending = vec![block];
        for _ in 0..MOST_PARTS {
            let Some(block) = pending.pop() else { break };
            let exit = function[block].exit.clone();
            let ExitKind::Branch(_) = exit.kind else {
                continue;
            };
            let mut build = Builder {
                function,
                block,
                location: exit.location,
            };
            let (yes, no) = (exit.edges[0].clone(), exit.edges[1].clone());
            match definitions.get(exit.args[0]) {
                Some((op @ (Op::And | Op::Or), &[first, second])) => {
                    let rest = build.function.new_block(&[]);
                    match op {
                        Op::And => {
                            build.branch(Test::Set, &[first], Edge::to(rest, &[]), no.clone())
                        }
                        _ => build.branch(Test::Set, &[first], yes.clone(), Edge::to(rest, &[])),
                    }
                    build.block = rest;
                    build.branch(Test::Set, &[second], yes, no);
                    pending.extend([rest, block]);
                }
                Some((Op::Xor, &[inner, one])) if build.function.as_integer(one) == Some(1) => {
                    build.branch(Test::Set, &[inner], no, yes);
                    pending.push(block);
                }
                _ => {}
            }
        }
    }
}
