//! Compares two slices in place, in busy code: short ones whole, and others by their first bytes,
//! where most that differ do so.

use smallvec::smallvec;

use super::ranges::Ranges;
use super::{Context, Function, Op, POINTER, Relation, WRAPPING, simplify, threading};
use crate::ir::{Edge, Test, rewrite};

/// What calling the routine takes before it has compared anything, less the comparison here.
const CYCLES: f32 = 30.0;
/// More than the call: for a loop in its place, and for a first comparison beside it.
const LOOP_BYTES: f32 = 2.0;
const FIRST_BYTES: f32 = 18.0;

pub fn run(function: &mut Function, context: &Context) -> bool {
    if (function.instructions()).all(|each| each.op != Op::CompareMemory) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let heat = ranges.cfg.frequencies(function).blocks;
    let changed = rewrite(function, |build, each, block| {
        let (Op::CompareMemory, &[left, right, length]) = (each.op, each.args.as_slice()) else {
            return None;
        };
        let most = u8::try_from(ranges.at(length, block).greatest()).ok();
        let bytes = most.map_or(FIRST_BYTES, |_| LOOP_BYTES);
        let pays = context.tradeoff.pays(CYCLES * heat[block.index()], bytes);
        let width = pays.then(|| build.width(each.results[0]))?;
        let [differ, rest] = [(); 2].map(|()| build.function.new_block(&[]));
        let [top, done] = [8, width].map(|it| build.function.new_block(&[it]));
        let [zero, less, greater] = [0, u128::MAX, 1].map(|it| build.integer(width, it));
        let (to, equal) = (|it| Edge::to(it, &[]), Edge::to(done, &[zero]));

        let (none, start) = (build.like(length, 0), build.integer(8, 0));
        let is_empty = build.compare(Relation::Equal, true, length, none);
        build.branch(
            Test::Set,
            &[is_empty],
            equal.clone(),
            Edge::to(top, &[start]),
        );
        build.block = top;
        let (index, last) = (
            build.function[top].parameters[0],
            most.unwrap_or(1).saturating_sub(1),
        );
        let offset = build.value(Op::Within(0, last.into()), &[index], 8);
        let offset = build.resize(offset, POINTER, false);
        let [a, b] = [left, right].map(|start| {
            let pointer = build.binary(Op::Offset { forward: true }, start, offset);
            build.load(pointer, 8, false)
        });
        let same = build.compare(Relation::Equal, true, a, b);
        build.branch(Test::Set, &[same], to(rest), to(differ));
        build.block = differ;
        let below = build.compare(Relation::Below, true, a, b);
        let [less, greater] = [less, greater].map(|order| Edge::to(done, &[order]));
        build.branch(Test::Set, &[below], less, greater);
        build.block = rest;
        if most.is_some() {
            let (next, end) = (
                build.with_number(Op::Add(WRAPPING), index, 1),
                build.resize(length, 8, false),
            );
            let is_last = build.compare(Relation::Equal, true, next, end);
            build.branch(Test::Set, &[is_last], equal, Edge::to(top, &[next]));
            build.function[top].trips = Some(2.0);
        } else {
            let order = build.value(each.op, &each.args, width);
            build.jump(done, &[order]);
        }
        build.block = done;
        Some(smallvec![build.function[done].parameters[0]])
    });
    if changed {
        simplify::run(context.module, function);
        threading::run(function);
    }
    changed
}
