//! What each value is a multiple of, give or take a number.
//!
//! An offset that steps through an array of structs cannot pass an end that it is tested against,
//! and only ever reaches one field.

use super::{Exact, Function, Instruction, Op};
use crate::ir::{Cfg, ENTRY, Value};

/// Of wider numbers nothing is tracked.
const WIDEST: u16 = 16;

/// Read as unsigned, a value is `rest` plus some multiple of `step`, which is 0 for a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub step: u64,
    pub rest: u64,
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Stride {
    pub const ANY: Self = Self { step: 1, rest: 0 };

    pub fn new(step: u64, number: u64) -> Self {
        let rest = number.checked_rem(step).unwrap_or(number);
        Self { step, rest }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(gcd(self.step, other.step), self.rest + other.rest)
    }

    pub fn times(self, factor: u64) -> Self {
        Self::new(self.step * factor, self.rest * factor)
    }

    /// What still holds if only the low `width` bits are kept.
    pub fn wrapped(self, width: u16) -> Self {
        match self.step {
            0 => Self::new(0, self.rest % (1 << width)),
            step => Self::new(gcd(step, 1 << width), self.rest),
        }
    }

    pub fn union(self, other: Self) -> Self {
        let step = gcd(gcd(self.step, other.step), self.rest.abs_diff(other.rest));
        Self::new(step, self.rest)
    }
}

/// By value. Loops are first taken to keep the stride that they start with.
pub fn find(function: &Function, cfg: &Cfg) -> Vec<Stride> {
    let initial = |value| match function.as_integer(value) {
        _ if function.width(value) > WIDEST => Some(Stride::ANY),
        Some(number) => Some(Stride::new(0, number as u64)),
        None => function.constant(value).map(|_| Stride::ANY),
    };
    let values = (0..function.value_count()).map(Value::new);
    let mut all: Vec<Option<Stride>> = values.map(initial).collect();
    for parameter in &function[ENTRY].parameters {
        all[parameter.index()] = Some(Stride::ANY);
    }
    let mut again = true;
    while std::mem::take(&mut again) {
        for &block in &cfg.order {
            for each in &function[block].instructions {
                for &result in &each.results {
                    all[result.index()] = computed(function, &all, each).or(Some(Stride::ANY));
                }
            }
            for edge in &function[block].exit.edges {
                for (arg, parameter) in edge.args.iter().zip(&function[edge.target].parameters) {
                    let (passed, old) = (all[arg.index()], all[parameter.index()]);
                    let new = passed.into_iter().chain(old).reduce(Stride::union);
                    again |= new != old && cfg.position(edge.target) <= cfg.position(block);
                    all[parameter.index()] = new;
                }
            }
        }
    }
    (all.into_iter().map(|it| it.unwrap_or(Stride::ANY))).collect()
}

fn computed(function: &Function, all: &[Option<Stride>], each: &Instruction) -> Option<Stride> {
    let width = Some(function.width(each.results[0])).filter(|&width| width <= WIDEST)?;
    let arg = |number: usize| all[each.args[number].index()];
    let number = || Some(function.as_integer(each.args[1])? as u64);
    let promise = |exact: Exact, stride: Stride| match exact.unsigned {
        true if stride.step.max(stride.rest) < 1 << width => stride,
        _ => stride.wrapped(width),
    };
    Some(match each.op {
        Op::Copy | Op::Within(..) | Op::Extend { signed: false } => arg(0)?,
        Op::Truncate => arg(0)?.wrapped(width),
        Op::Add(exact) => promise(exact, arg(0)?.plus(arg(1)?)),
        Op::Multiply(exact) => promise(exact, arg(0)?.times(number()?)),
        Op::ShiftLeft(exact) => promise(exact, arg(0)?.times(1 << number()?.min(width.into()))),
        Op::And => Stride::new(1 << number()?.trailing_zeros().min(width.into()), 0),
        _ => return None,
    })
}
