//! Compares the first bytes of two slices in place, in busy code. Most that differ do so there.

use smallvec::smallvec;

use super::{Context, Function, Op, Relation};
use crate::ir::{Cfg, Edge, Test, rewrite};

/// What calling the routine takes before it has compared anything, less the comparison here.
const CYCLES: f32 = 30.0;
const BYTES: f32 = 18.0;

pub fn run(function: &mut Function, context: &Context) -> bool {
    if (function.instructions()).all(|each| each.op != Op::CompareMemory) {
        return false;
    }
    let heat = Cfg::new(function).frequencies(function).blocks;
    rewrite(function, |build, each, block| {
        let (Op::CompareMemory, &[left, right, length]) = (each.op, each.args.as_slice()) else {
            return None;
        };
        let pays = context.tradeoff.pays(CYCLES * heat[block.index()], BYTES);
        let width = pays.then(|| build.width(each.results[0]))?;
        let [first, differ, rest] = [(); 3].map(|()| build.function.new_block(&[]));
        let (to, done) = (|it| Edge::to(it, &[]), build.function.new_block(&[width]));
        let [zero, less, greater] = [0, u128::MAX, 1].map(|it| build.integer(width, it));

        let none = build.like(length, 0);
        let is_empty = build.compare(Relation::Equal, true, length, none);
        build.branch(Test::Set, &[is_empty], Edge::to(done, &[zero]), to(first));
        build.block = first;
        let [a, b] = [left, right].map(|pointer| build.load(pointer, 8, false));
        let same = build.compare(Relation::Equal, true, a, b);
        build.branch(Test::Set, &[same], to(rest), to(differ));
        build.block = differ;
        let below = build.compare(Relation::Below, true, a, b);
        let [less, greater] = [less, greater].map(|order| Edge::to(done, &[order]));
        build.branch(Test::Set, &[below], less, greater);
        build.block = rest;
        let order = build.value(each.op, &each.args, width);
        build.jump(done, &[order]);
        build.block = done;
        Some(smallvec![build.function[done].parameters[0]])
    })
}
