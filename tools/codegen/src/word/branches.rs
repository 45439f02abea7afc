//! Turns selects, and branches on several conditions at once, into simple branches.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::{Builder, Function, Op};
use crate::ir::{BlockId, Definitions, Edge, ExitKind, Test, Value, rewrite};

/// A select whose arms meet in the block that is being built.
struct Fork {
    condition: Value,
    source: BlockId,
    join: BlockId,
}

pub fn expand_selects(function: &mut Function) -> bool {
    let (mut last, nested) = (None::<Fork>, nested(function));
    let truths = truths(function);
    rewrite(function, |build, instruction, _| {
        if instruction.results.iter().any(|it| truths.contains(it)) {
            let (condition, join) = (
                build.value(instruction.op, &instruction.args, 1),
                build.function.new_block(&[1]),
            );
            let [yes, no] = [1, 0].map(|bit| Edge::to(join, &[build.integer(1, bit)]));
            build.branch(Test::Set, &[condition], yes, no);
            build.block = join;
            return Some(smallvec![build.function[join].parameters[0]]);
        }
        let (Op::Select, &[condition, yes, no]) = (instruction.op, instruction.args.as_slice())
        else {
            return None;
        };
        if nested.contains_key(&instruction.results[0]) {
            return Some(smallvec![yes]);
        }
        if nested.contains_key(&yes) || nested.contains_key(&no) {
            let join = build.function.new_block(&[build.width(yes)]);
            choose(build, &nested, [condition, yes, no], join);
            build.block = join;
            return Some(smallvec![build.function[join].parameters[0]]);
        }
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
    })
}

/// The results of several comparisons together that are wanted as numbers. Branches find them in
/// less code than making a number of each.
fn truths(function: &Function) -> FxHashSet<Value> {
    let (uses, mut comparisons) = (function.use_counts(), FxHashMap::default());
    let mut numbers = FxHashSet::default();
    for block in &function.blocks {
        for each in &block.instructions {
            let count = |it: &Value| comparisons.get(it).filter(|_| uses[it.index()] == 1);
            match each.op {
                Op::Compare(..) => _ = comparisons.insert(each.results[0], 1),
                Op::And | Op::Or => {
                    _ = comparisons
                        .insert(each.results[0], each.args.iter().filter_map(count).sum())
                }
                Op::Extend { .. } | Op::Call(_) => numbers.extend(&each.args),
                _ => {}
            }
        }
        numbers.extend(
            block
                .exit
                .args
                .iter()
                .filter(|_| block.exit.kind == ExitKind::Return),
        );
    }
    numbers.retain(|it| comparisons.get(it) >= Some(&2));
    numbers
}

/// The selects that are only an arm of another, as in a three-way comparison.
fn nested(function: &Function) -> FxHashMap<Value, [Value; 3]> {
    let uses = function.use_counts();
    let selects = || function.instructions().filter(|each| each.op == Op::Select);
    let homes = function.defining_blocks();
    let arms: FxHashMap<Value, BlockId> = selects()
        .flat_map(|each| [1, 2].map(|arm| (each.args[arm], homes[each.results[0].index()])))
        .collect();
    let inner = selects()
        .filter(|each| arms.contains_key(&each.results[0]) && uses[each.results[0].index()] == 1);
    let inner = inner.filter(|each| {
        let is_near = homes[each.results[0].index()] == arms[&each.results[0]];
        is_near || each.args[1..].iter().all(|&arm| function.is_constant(arm))
    });
    inner
        .map(|each| (each.results[0], [each.args[0], each.args[1], each.args[2]]))
        .collect()
}

/// Passes the chosen arm to `join`, and makes a nested choice only on the way that needs it.
fn choose(
    build: &mut Builder,
    nested: &FxHashMap<Value, [Value; 3]>,
    [condition, yes, no]: [Value; 3],
    join: BlockId,
) {
    let source = build.block;
    let [yes, no] = [yes, no].map(|arm| match nested.get(&arm) {
        Some(&inner) => {
            let block = build.function.new_block(&[]);
            build.block = block;
            choose(build, nested, inner, join);
            Edge::to(block, &[])
        }
        None => Edge::to(join, &[arm]),
    });
    build.block = source;
    build.branch(Test::Set, &[condition], yes, no);
}

/// Adding a comparison's truth becomes a branch around a step. Setting or clearing a flag by one
/// becomes a branch too.
pub fn expand_counts(function: &mut Function) -> bool {
    let (definitions, uses) = (Definitions::of(function), function.use_counts());
    let truth = |value: Value| {
        let (Op::Extend { signed: false }, &[bit]) = definitions.get(value)? else {
            return None;
        };
        let is_fresh = matches!(definitions.get(bit)?.0, Op::Compare(..));
        (is_fresh && uses[value.index()] == 1 && uses[bit.index()] == 1).then_some(bit)
    };
    let is_test = |it: Value| {
        uses[it.index()] == 1 && matches!(definitions.get(it), Some((Op::Compare(..), _)))
    };
    rewrite(function, |build, instruction, _| {
        if let (op @ (Op::And | Op::Or), &[a, b]) = (instruction.op, instruction.args.as_slice()) {
            let (condition, flag) = [(a, b), (b, a)].into_iter().find(|it| is_test(it.0))?;
            let (join, settled) = (
                build.function.new_block(&[1]),
                build.integer(1, (op == Op::Or).into()),
            );
            let arms = if op == Op::Or {
                [settled, flag]
            } else {
                [flag, settled]
            };
            let [yes, no] = arms.map(|it| Edge::to(join, &[it]));
            build.branch(Test::Set, &[condition], yes, no);
            build.block = join;
            return Some(smallvec![build.function[join].parameters[0]]);
        }
        let (Op::Add(_), &[a, b]) = (instruction.op, instruction.args.as_slice()) else {
            return None;
        };
        let (count, condition) = truth(b)
            .map(|bit| (a, bit))
            .or(truth(a).map(|bit| (b, bit)))?;
        let (step, join) = (
            build.function.new_block(&[]),
            build.function.new_block(&[build.width(a)]),
        );
        build.branch(
            Test::Set,
            &[condition],
            Edge::to(step, &[]),
            Edge::to(join, &[count]),
        );
        build.block = step;
        let more = build.with_number(instruction.op, count, 1);
        build.jump(join, &[more]);
        build.block = join;
        Some(smallvec![build.function[join].parameters[0]])
    })
}

/// Past this many parts, a condition is cheaper to compute than to copy into branches.
const MOST_PARTS: usize = 16;

pub fn split_conditions(function: &mut Function) -> bool {
    let mut changed = false;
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
                Some((Op::Xor, &[first, second]))
                    if [first, second]
                        .iter()
                        .all(|&it| matches!(definitions.get(it), Some((Op::Compare(..), _)))) =>
                {
                    let [set, clear] = [(); 2].map(|()| build.function.new_block(&[]));
                    build.branch(
                        Test::Set,
                        &[first],
                        Edge::to(set, &[]),
                        Edge::to(clear, &[]),
                    );
                    build.block = set;
                    build.branch(Test::Set, &[second], no.clone(), yes.clone());
                    build.block = clear;
                    build.branch(Test::Set, &[second], yes, no);
                }
                _ => continue,
            }
            changed = true;
        }
    }
    changed
}
