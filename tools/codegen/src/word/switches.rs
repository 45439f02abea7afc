//! Turns each switch into comparisons and jump tables.

use super::{Builder, Context, Function, Op, Relation, WRAPPING};
use crate::ir::{Cfg, Edge, ExitKind, Test, Value, cleanup};

/// A table costs 20 cycles and 9 bytes besides its entries; a comparison about 4 of each.
const SHORT: Limits = Limits {
    fewest_for_table: 7,
    most_in_a_row: 5,
};
/// Halving a dozen cases is quicker than a table, by about so many cycles for so many bytes a case.
const QUICK: Limits = Limits {
    fewest_for_table: 13,
    most_in_a_row: 3,
};
const QUICK_CYCLES: f32 = 5.0;
const QUICK_BYTES: f32 = 2.0;

#[derive(Clone, Copy)]
struct Limits {
    fewest_for_table: usize,
    most_in_a_row: usize,
}

/// Consecutive cases that go the same way.
struct Run {
    first: u128,
    last: u128,
    edge: Edge,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (mut heat, mut changed) = (None, false);
    for block in function.block_ids() {
        let exit = &function[block].exit;
        let ExitKind::Switch(cases) = &exit.kind else {
            continue;
        };
        let default = Some(exit.edges[cases.len()].clone());
        let default = default
            .filter(|edge| cases.is_empty() || !cleanup::is_impossible(function, edge.target));
        let mut sorted: Vec<_> = cases.iter().copied().zip(&exit.edges).collect();
        sorted.sort_by_key(|&(case, _)| case);
        let mut runs: Vec<Run> = Vec::new();
        for (case, edge) in sorted {
            match runs.last_mut() {
                Some(run) if run.edge == *edge && (case - run.last <= 1 || default.is_none()) => {
                    run.last = case
                }
                _ => runs.push(Run {
                    first: case,
                    last: case,
                    edge: edge.clone(),
                }),
            }
        }
        let heat = heat.get_or_insert_with(|| Cfg::new(function).frequencies(function).blocks);
        let is_busy = (context.tradeoff).pays(
            QUICK_CYCLES * heat[block.index()],
            QUICK_BYTES * runs.len() as f32,
        );
        let (subject, location) = (exit.args[0], exit.location);
        decide(
            &mut Builder {
                function,
                block,
                location,
            },
            subject,
            &runs,
            default.as_ref(),
            if is_busy { QUICK } else { SHORT },
        );
        changed = true;
    }
    changed
}

/// Without a default, the subject is in one of the runs.
fn decide(
    build: &mut Builder,
    subject: Value,
    runs: &[Run],
    default: Option<&Edge>,
    limits: Limits,
) {
    let (first, last, edge) = match (runs, default) {
        ([], Some(edge)) | ([Run { edge, .. }], None) => {
            return build.jump(edge.target, &edge.args);
        }
        _ => (runs[0].first, runs[runs.len() - 1].last, &runs[0].edge),
    };
    let onward = build.function.new_block(&[]);
    if runs.len() >= limits.fewest_for_table && last - first < (4 * runs.len() as u128).min(256) {
        match default {
            Some(default) => test_run(
                build,
                subject,
                (first, last),
                Edge::to(onward, &[]),
                default.clone(),
            ),
            None => build.jump(onward, &[]),
        }
        build.block = onward;
        table(build, subject, runs, default.unwrap_or(edge));
    } else if runs.len() <= limits.most_in_a_row {
        test_run(
            build,
            subject,
            (first, runs[0].last),
            edge.clone(),
            Edge::to(onward, &[]),
        );
        build.block = onward;
        decide(build, subject, &runs[1..], default, limits);
    } else {
        let (lower, upper) = runs.split_at(runs.len() / 2);
        let (pivot, below) = (
            build.like(subject, upper[0].first),
            build.function.new_block(&[]),
        );
        let test = build.compare(Relation::Below, true, subject, pivot);
        build.branch(
            Test::Set,
            &[test],
            Edge::to(below, &[]),
            Edge::to(onward, &[]),
        );
        for (block, half) in [(below, lower), (onward, upper)] {
            build.block = block;
            decide(build, subject, half, default, limits);
        }
    }
}

fn test_run(build: &mut Builder, subject: Value, (first, last): (u128, u128), yes: Edge, no: Edge) {
    let test = if first == last {
        let case = build.like(subject, first);
        build.compare(Relation::Equal, true, subject, case)
    } else {
        let (from_first, span) = (
            build.with_number(Op::Subtract(WRAPPING), subject, first),
            build.like(subject, last - first),
        );
        build.compare(Relation::Below, false, span, from_first)
    };
    build.branch(Test::Set, &[test], yes, no);
}

fn table(build: &mut Builder, subject: Value, runs: &[Run], default: &Edge) {
    let (first, last) = (runs[0].first, runs[runs.len() - 1].last);
    let mut edges: Vec<Edge> = Vec::new();
    let entries = (first..=last).map(|case| {
        let run = runs
            .iter()
            .find(|run| (run.first..=run.last).contains(&case));
        let edge = run.map_or(default, |run| &run.edge);
        edges
            .iter()
            .position(|known| known == edge)
            .unwrap_or_else(|| {
                edges.push(edge.clone());
                edges.len() - 1
            })
    });
    let kind = ExitKind::Table(entries.collect());
    let from_first = build.with_number(Op::Subtract(WRAPPING), subject, first);
    let index = build.resize(from_first, 8, false);
    build.exit(kind, &[index], edges);
}
