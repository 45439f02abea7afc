//! Divides magnitudes where a signed division is busy.
//!
//! The signs are then settled in line, and ranges can narrow the division or do without a sign.

use smallvec::smallvec;

use super::{Builder, Context, Function, Op};
use crate::ir::{Cfg, Value, rewrite};

const SIGNED: Op = Op::Divide { signed: true };
/// What the routine for signs takes beyond the division, and what each byte takes in line.
const CYCLES: f32 = 120.0;
const BYTES: f32 = 14.0;

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.instructions().all(|each| each.op != SIGNED) {
        return false;
    }
    let heat = Cfg::new(function).frequencies(function).blocks;
    rewrite(function, |build, each, block| {
        let (SIGNED, &[a, b]) = (each.op, each.args.as_slice()) else {
            return None;
        };
        let width = build.width(a);
        let shifts = (build.function.as_integer(b)).is_some_and(u128::is_power_of_two);
        let bytes = BYTES * f32::from(width / 8);
        (!shifts && context.tradeoff.pays(CYCLES * heat[block.index()], bytes)).then_some(())?;
        let [below, turned] = [a, b].map(|it| build.is_negative(it));
        let sizes = [negate_if(build, below, a), negate_if(build, turned, b)];
        let results = build.emit(Op::Divide { signed: false }, &sizes, &[width; 2]);
        let differ = build.binary(Op::Xor, below, turned);
        Some(smallvec![
            negate_if(build, differ, results[0]),
            negate_if(build, below, results[1])
        ])
    })
}

fn negate_if(build: &mut Builder, condition: Value, a: Value) -> Value {
    let negated = build.negate(a);
    build.select(condition, negated, a)
}
