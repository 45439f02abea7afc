//! A counter times something fixed, as in `row * self.width`, is a sum that each trip adds to.

use super::{Finder, Linear, evaluate};
use crate::ir::{Frequencies, Substitution, Value};
use crate::tradeoff::Tradeoff;
use crate::word::loops::{Counter, Loop};
use crate::word::{Builder, Function, Op, WRAPPING};

/// For each byte of the result.
const MULTIPLY_CYCLES: f32 = 50.0;
const ADD_CYCLES: f32 = 9.0;
const ADD_BYTES: f32 = 7.0;

pub(super) struct Product {
    result: Value,
    counter: Counter,
    moving: Linear,
    fixed: Value,
}

impl Finder<'_> {
    /// Those that pay, once the forms are known.
    pub(super) fn products(&self, heat: &Frequencies, tradeoff: Tradeoff) -> Vec<Product> {
        let (function, cycle, mut all) = (self.function, self.cycle, Vec::new());
        for &block in &self.loops.cfg.loops[cycle.index].blocks {
            let instructions = function[block].instructions.iter();
            for each in instructions.filter(|it| matches!(it.op, Op::Multiply(_))) {
                let product = |(moving, fixed): (usize, usize)| {
                    let (moving, fixed) = (self.form(each.args[moving])?, each.args[fixed]);
                    (self.loops.is_fixed(cycle.index, fixed) && !function.is_constant(fixed))
                        .then_some(())?;
                    let counter = self.only_counter(&moving)?;
                    Some(Product {
                        result: each.results[0],
                        counter,
                        moving,
                        fixed,
                    })
                };
                let size = f32::from(function.width(each.results[0]) / 8);
                let fewer = heat.blocks[block.index()] - heat.edge(cycle.entry.0, cycle.entry.1);
                let saved =
                    MULTIPLY_CYCLES * fewer - ADD_CYCLES * heat.blocks[cycle.header.index()];
                if (1.0..=2.0).contains(&size) && tradeoff.pays(size * saved, size * ADD_BYTES) {
                    all.extend([(0, 1), (1, 0)].into_iter().find_map(product));
                }
            }
        }
        all
    }
}

impl Product {
    pub fn reduce(&self, function: &mut Function, cycle: &Loop, substitution: &mut Substitution) {
        let (counter, width) = (self.counter, function.width(self.result));
        let mut build = Builder::before_exit(function, cycle.entry.0);
        let first = evaluate(
            &mut build,
            &self.moving,
            counter.parameter,
            counter.start,
            width,
        );
        let start = build.binary(Op::Multiply(WRAPPING), first, self.fixed);
        let times = self.moving.terms[&counter.parameter].wrapping_mul(counter.step as u128);
        let step = build.with_number(Op::Multiply(WRAPPING), self.fixed, times);
        let sum = cycle.add_parameter(function, start, |function, sum| {
            Builder::before_exit(function, cycle.header).add(sum, step)
        });
        substitution.insert(self.result, sum);
    }
}
