//! What every caller of a function passes it: the same constant, or a value in some range.
//!
//! Callers are compiled first. Since locals have fixed addresses, `self` is very often a constant.

use rustc_hash::FxHashMap;

use super::ranges::{Interval, Ranges};
use super::{Function, Op};
use crate::ir::{Constant, ENTRY, ExitKind, Substitution, SymbolId};

#[derive(Clone, Copy)]
struct Argument {
    constant: Option<Constant>,
    range: Interval,
}

/// What is known of all the calls of one function.
struct Calls {
    arguments: Vec<Argument>,
    /// For each result, whether any caller looks at it.
    wanted: Vec<bool>,
    frequency: f32,
}

#[derive(Default)]
pub struct Arguments(FxHashMap<SymbolId, Calls>);

impl Arguments {
    /// Notes the calls that `function`, which is called `frequency` times, makes of others.
    pub fn record(&mut self, function: &Function, ranges: &Ranges, frequency: f32) {
        let (uses, heat) = (
            function.use_counts(),
            ranges.cfg.frequencies(function).blocks,
        );
        for &block in &ranges.cfg.order {
            for instruction in &function[block].instructions {
                let Op::Call(callee) = instruction.op else {
                    continue;
                };
                let describe = |&arg| Argument {
                    constant: function.constant(arg),
                    range: ranges.at(arg, block),
                };
                let here: Vec<Argument> = instruction.args.iter().map(describe).collect();
                let calls = self.0.entry(callee).or_insert_with(|| Calls {
                    arguments: here.clone(),
                    wanted: Vec::new(),
                    frequency: 0.0,
                });
                calls.frequency += frequency * heat[block.index()];
                calls
                    .wanted
                    .resize(calls.wanted.len().max(instruction.results.len()), false);
                for (wanted, result) in calls.wanted.iter_mut().zip(&instruction.results) {
                    *wanted |= uses[result.index()] > 0;
                }
                for (known, here) in calls.arguments.iter_mut().zip(here) {
                    known.constant = known.constant.filter(|_| known.constant == here.constant);
                    known.range = known.range.union(here.range);
                }
            }
        }
    }

    /// How often the recorded calls of a function run; `None` if there are none.
    pub fn frequency(&self, symbol: SymbolId) -> Option<f32> {
        self.0.get(&symbol).map(|calls| calls.frequency)
    }

    /// Puts the constants into `function` and returns the ranges of its parameters. Its only
    /// callers must be those recorded, and itself.
    pub fn specialise(&self, function: &mut Function) -> Vec<Interval> {
        let symbol = function.header.symbol;
        let mut substitution = Substitution::default();
        let mut ranges = Vec::new();
        let Some(calls) = self.0.get(&symbol) else {
            return ranges;
        };
        if !function.header.recursive {
            drop_results(function, &calls.wanted);
        }
        for (number, argument) in calls.arguments.iter().enumerate() {
            let parameter = function[ENTRY].parameters[number];
            let width = function.width(parameter);
            let mut own_calls = function
                .instructions()
                .filter(|each| each.op == Op::Call(symbol));
            let steady = own_calls.all(|call| call.args[number] == parameter);
            drop(own_calls);
            ranges.push(if steady {
                argument.range
            } else {
                Interval::full(width)
            });
            if let Some(constant) = argument.constant.filter(|_| steady) {
                substitution.insert(parameter, function.intern(width, constant));
            }
        }
        function.substitute(&substitution);
        ranges
    }
}

fn drop_results(function: &mut Function, wanted: &[bool]) {
    for block in function.block_ids() {
        if function[block].exit.kind != ExitKind::Return {
            continue;
        }
        for number in (0..function[block].exit.args.len()).filter(|&n| wanted.get(n) != Some(&true))
        {
            let width = function.width(function[block].exit.args[number]);
            function[block].exit.args[number] = function.intern(width, Constant::Undefined);
        }
    }
}
