//! Counts in elements beside a count in bytes, without ever dividing.

use std::collections::BTreeMap;

use smallvec::smallvec;

use super::ranges::Ranges;
use super::{Builder, Exact, Function, Instruction, Op, Relation};
use crate::ir::{BlockId, ENTRY, Value, Values, mask, signed};

const EXACT: Exact = Exact {
    unsigned: true,
    signed: false,
};

/// By a value and a divisor that suits its stride, the quotient.
#[derive(Clone, Default)]
pub struct Quotients(BTreeMap<(Value, u64), Value>);

/// The number that an instruction multiplies by.
fn factor(function: &Function, op: Op, number: Value) -> Option<u128> {
    match (op, function.as_integer(number)?) {
        (Op::Multiply(_), factor) => Some(factor),
        (Op::ShiftLeft(_), count @ ..16) => Some(1 << count),
        _ => None,
    }
}

/// The values whose quotients give that of `value`, if there are such.
fn sources(
    function: &Function,
    ranges: &Ranges,
    home: BlockId,
    value: Value,
    divisor: u64,
) -> Option<Vec<Value>> {
    let Some((op, args)) = ranges.definitions.get(value) else {
        let number = function[home]
            .parameters
            .iter()
            .position(|&it| it == value)?;
        let passed =
            |&(source, edge): &(BlockId, usize)| function[source].exit.edges[edge].args[number];
        return (home != ENTRY).then(|| ranges.cfg.predecessors(home).iter().map(passed).collect());
    };
    let (width, range) = (function.width(value), |it| ranges.at(it, home));
    let fits = |greatest: u128| greatest <= mask(width);
    match (op, args) {
        (Op::Copy | Op::Within(..) | Op::Extend { signed: false }, &[a]) => Some(vec![a]),
        (Op::Truncate, &[a]) => fits(range(a).greatest()).then(|| vec![a]),
        (Op::Add(exact), &[a, b]) => {
            let goes_down = function
                .as_integer(b)
                .is_some_and(|it| (1..=range(a).bounds(false).0).contains(&-signed(it, width)));
            match goes_down {
                true => Some(vec![a]),
                false => (exact.unsigned || fits(range(a).greatest() + range(b).greatest()))
                    .then(|| vec![a, b]),
            }
        }
        (Op::Multiply(exact) | Op::ShiftLeft(exact), &[a, b]) => {
            let factor = factor(function, op, b).filter(|it| it.is_multiple_of(divisor.into()))?;
            (exact.unsigned || fits(range(a).greatest() * factor)).then(Vec::new)
        }
        _ => None,
    }
}

impl Quotients {
    /// Notes that these values are to be divided by these numbers, if all of them can be.
    pub fn want(
        &mut self,
        function: &Function,
        ranges: &Ranges,
        wanted: impl Iterator<Item = (Value, u64)>,
    ) -> bool {
        let (homes, mut pending) = (function.defining_blocks(), wanted.collect::<Vec<_>>());
        let mut found = BTreeMap::new();
        while let Some(key @ (value, divisor)) = pending.pop() {
            if divisor == 1
                || function.as_integer(value).is_some()
                || self.0.contains_key(&key)
                || found.insert(key, value).is_some()
            {
                continue;
            }
            let suits = ranges.strides[value.index()].step.is_multiple_of(divisor);
            let Some(sources) = suits
                .then(|| sources(function, ranges, homes[value.index()], value, divisor))
                .flatten()
            else {
                return false;
            };
            pending.extend(sources.into_iter().map(|it| (it, divisor)));
        }
        self.0.append(&mut found);
        true
    }

    /// Names the quotients, and passes those of parameters. The others are left to [`Self::follow`].
    pub fn declare(&mut self, function: &mut Function, ranges: &Ranges) {
        // What ends a loop is wanted too, so that nothing is left to count in bytes.
        for each in function
            .instructions()
            .filter(|it| matches!(it.op, Op::Compare(..)))
        {
            for (a, b) in [(each.args[0], each.args[1]), (each.args[1], each.args[0])] {
                let divisor = self.divisors(a).next();
                divisor.map(|divisor| self.want(function, ranges, [(b, divisor)].into_iter()));
            }
        }
        for (&(value, _), quotient) in &mut self.0 {
            *quotient = function.new_value(function.width(value));
        }
        for &block in &ranges.cfg.order {
            for (number, parameter) in function[block].parameters.clone().into_iter().enumerate() {
                for divisor in self.divisors(parameter) {
                    function[block]
                        .parameters
                        .push(self.0[&(parameter, divisor)]);
                    for &(source, edge) in ranges.cfg.predecessors(block) {
                        let passed = self.of(
                            function,
                            function[source].exit.edges[edge].args[number],
                            divisor,
                        );
                        function[source].exit.edges[edge].args.push(passed);
                    }
                }
            }
        }
    }

    fn divisors(&self, value: Value) -> impl Iterator<Item = u64> {
        self.0
            .range((value, 0)..=(value, u64::MAX))
            .map(|(key, _)| key.1)
    }

    pub fn of(&self, function: &mut Function, value: Value, divisor: u64) -> Value {
        match function.as_integer(value) {
            _ if divisor == 1 => value,
            Some(number) => function.integer(function.width(value), number / u128::from(divisor)),
            None => self.0[&(value, divisor)],
        }
    }

    /// Builds the quotients of an instruction's result, or returns a comparison's replacement.
    pub fn follow(
        &self,
        build: &mut Builder,
        ranges: &Ranges,
        each: &Instruction,
    ) -> Option<Values> {
        let (&result, args) = (each.results.first()?, &each.args);
        let rest = |value: Value, divisor: u64| ranges.strides[value.index()].rest % divisor;
        if let Op::Compare(Relation::Equal | Relation::Below, _) = each.op {
            let divisor = self.divisors(args[0]).next()?;
            let has_quotient = build.function.as_integer(args[1]).is_some()
                || self.0.contains_key(&(args[1], divisor));
            (has_quotient && rest(args[0], divisor) == rest(args[1], divisor)).then_some(())?;
            let sides = [0, 1].map(|side| self.of(build.function, args[side], divisor));
            return Some(smallvec![build.value(each.op, &sides, 1)]);
        }
        for divisor in self.divisors(result) {
            let quotient = match each.op {
                Op::Add(_) => {
                    let (first, width) = (
                        self.of(build.function, args[0], divisor),
                        build.width(result),
                    );
                    let step = build
                        .function
                        .as_integer(args[1])
                        .map(|it| signed(it, width));
                    let least = ranges.at(args[0], build.block).bounds(false).0;
                    match step.filter(|step| (1..=least).contains(&-step)) {
                        Some(step) => {
                            let step = (step + i128::from(rest(args[0], divisor)))
                                .div_euclid(divisor.into());
                            build.with_number(Op::Add(Exact::default()), first, step as u128)
                        }
                        None => {
                            let second = self.of(build.function, args[1], divisor);
                            let carry = (rest(args[0], divisor) + rest(args[1], divisor)) / divisor;
                            let second = build.with_number(Op::Add(EXACT), second, carry.into());
                            build.binary(Op::Add(EXACT), first, second)
                        }
                    }
                }
                op @ (Op::Multiply(_) | Op::ShiftLeft(_)) => {
                    let factor = factor(build.function, op, args[1]).unwrap_or(0);
                    build.with_number(Op::Multiply(EXACT), args[0], factor / u128::from(divisor))
                }
                _ => {
                    let inner = self.of(build.function, args[0], divisor);
                    build.resize(inner, build.width(result), false)
                }
            };
            build.push(Op::Copy, &[quotient], &[self.0[&(result, divisor)]]);
        }
        None
    }
}
