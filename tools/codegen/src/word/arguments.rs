//! What every caller of a function passes it: the same constant, or a value in some range.
//!
//! Callers are compiled first. Since locals have fixed addresses, `self` is very often a constant.

use rustc_hash::FxHashMap;

use super::ranges::{Interval, Ranges};
use super::{Function, Op};
use crate::ir::{Constant, ENTRY, Substitution, SymbolId};

#[derive(Clone, Copy)]
struct Argument {
    constant: Option<Constant>,
    range: Interval,
}

#[derive(Default)]
pub struct Arguments(FxHashMap<SymbolId, Vec<Argument>>);

impl Arguments {
    /// Notes the calls that `function` makes of others.
    pub fn record(&mut self, function: &Function, ranges: &Ranges) {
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
                let known = self.0.entry(callee).or_insert_with(|| here.clone());
                for (known, here) in known.iter_mut().zip(here) {
                    known.constant = known.constant.filter(|_| known.constant == here.constant);
                    known.range = known.range.union(here.range);
                }
            }
        }
    }

    pub fn is_called(&self, symbol: SymbolId) -> bool {
        self.0.contains_key(&symbol)
    }

    /// Puts the constants into `function` and returns the ranges of its parameters. Its only
    /// callers must be those recorded, and itself.
    pub fn specialise(&self, function: &mut Function) -> Vec<Interval> {
        let symbol = function.header.symbol;
        let mut substitution = Substitution::default();
        let mut ranges = Vec::new();
        for (number, argument) in self.0.get(&symbol).into_iter().flatten().enumerate() {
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
