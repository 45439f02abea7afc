//! What every caller of a function passes it: the same constant, a value in some range, or a pointer
//! to the same constants.
//!
//! Callers are compiled first. Since locals have fixed addresses, `self` is very often a constant.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::locals::{Locals, Place};
use super::ranges::{Interval, Ranges};
use super::{Function, Instruction, Op, Surroundings};
use crate::error::Result;
use crate::ir::{
    Constant, Definitions, ENTRY, ExitKind, Operation, Substitution, SymbolId, Value, rewrite,
};
use crate::module::Module;

/// How many instructions before a call are searched for stores, and how far past a pointer.
const LOOK_BACK: usize = 48;
const FARTHEST: u16 = 64;

/// By offset and width, the constants that have been stored there.
type Contents = BTreeMap<(u16, u16), Vec<Constant>>;

#[derive(Clone)]
struct Argument {
    /// One for each call; `None` if any passes something else.
    constants: Option<Vec<Constant>>,
    range: Interval,
    contents: Contents,
}

/// What is known of all the calls of one function.
struct Calls {
    arguments: Vec<Argument>,
    /// For each result, whether any caller looks at it.
    wanted: Vec<bool>,
    frequency: f32,
}

pub struct Arguments {
    pub locals: Locals,
    calls: FxHashMap<SymbolId, Calls>,
}

/// Puts the constants that all callers pass into `function`, and notes the ranges of its parameters.
pub fn run(function: &mut Function, around: &mut Surroundings) -> Result<bool> {
    let Some(callers) = &mut around.callers else {
        return Ok(false);
    };
    *around.ranges = callers.specialise(around.module, function);
    callers.locals.apply(function);
    Ok(!around.ranges.is_empty())
}

impl Argument {
    fn include(&mut self, mut other: Self) {
        self.range = self.range.union(other.range);
        self.constants = self
            .constants
            .take()
            .zip(other.constants)
            .map(|(mut all, more)| {
                all.extend(more);
                all
            });
        self.contents.retain(|key, all| {
            other
                .contents
                .remove(key)
                .map(|more| all.extend(more))
                .is_some()
        });
    }
}

impl Arguments {
    pub fn new(locals: Locals) -> Self {
        Self {
            locals,
            calls: FxHashMap::default(),
        }
    }

    /// Notes the calls that `function`, which is called `frequency` times, makes of others.
    pub fn record(&mut self, function: &Function, ranges: &Ranges, frequency: f32) {
        let (uses, heat) = (
            function.use_counts(),
            ranges.cfg.frequencies(function).blocks,
        );
        for &block in &ranges.cfg.order {
            let instructions = &function[block].instructions;
            for (position, call) in instructions.iter().enumerate() {
                let Op::Call(callee) = call.op else { continue };
                let describe = |&arg| Argument {
                    constants: function.constant(arg).map(|constant| vec![constant]),
                    range: ranges.at(arg, block),
                    contents: stored(&self.locals, function, &instructions[..position], arg),
                };
                let here = call.args.iter().map(describe);
                let calls = self.calls.entry(callee).and_modify(|calls| {
                    calls
                        .arguments
                        .iter_mut()
                        .zip(here.clone())
                        .for_each(|(all, here)| all.include(here));
                });
                let calls = calls.or_insert_with(|| Calls {
                    arguments: here.collect(),
                    wanted: Vec::new(),
                    frequency: 0.0,
                });
                calls.frequency += frequency * heat[block.index()];
                calls
                    .wanted
                    .resize(calls.wanted.len().max(call.results.len()), false);
                for (wanted, result) in calls.wanted.iter_mut().zip(&call.results) {
                    *wanted |= uses[result.index()] > 0;
                }
            }
        }
    }

    /// How often the recorded calls of a function run; `None` if there are none.
    pub fn frequency(&self, symbol: SymbolId) -> Option<f32> {
        self.calls.get(&symbol).map(|calls| calls.frequency)
    }

    /// The function's only callers must be those recorded, and itself.
    fn specialise(&mut self, module: &mut Module, function: &mut Function) -> Vec<Interval> {
        let (symbol, recursive) = (function.header.symbol, function.header.recursive);
        let Some(calls) = self.calls.remove(&symbol) else {
            return Vec::new();
        };
        if !recursive {
            drop_results(function, &calls.wanted);
        }
        let (mut substitution, mut ranges, mut pointed) =
            (Substitution::default(), Vec::new(), FxHashMap::default());
        for (number, (argument, parameter)) in calls
            .arguments
            .iter()
            .zip(function[ENTRY].parameters.clone())
            .enumerate()
        {
            let width = function.width(parameter);
            let changes = |call: &Instruction| {
                call.op == Op::Call(symbol) && call.args.get(number) != Some(&parameter)
            };
            if recursive && function.instructions().any(changes) {
                ranges.push(Interval::full(width));
                continue;
            }
            ranges.push(argument.range);
            if let Some(constant) = argument
                .constants
                .as_ref()
                .and_then(|all| self.agree(module, all))
            {
                substitution.insert(parameter, function.intern(width, constant));
            }
            if !recursive && function.header.steady.contains(&parameter) {
                for (&(offset, width), all) in &argument.contents {
                    pointed.extend(
                        self.agree(module, all)
                            .map(|constant| ((parameter, offset, width), constant)),
                    );
                }
            }
        }
        replace_loads(function, &pointed);
        function.substitute(&substitution);
        ranges
    }

    /// The one constant that all are, or can be made.
    fn agree(&mut self, module: &mut Module, all: &[Constant]) -> Option<Constant> {
        if all.iter().all(|each| *each == all[0]) {
            return all.first().copied();
        }
        let place = |constant: &Constant| match *constant {
            Constant::Address(symbol, offset) => Some((symbol, offset)),
            _ => None,
        };
        let places: Vec<Place> = all.iter().map(place).collect::<Option<_>>()?;
        self.locals
            .merge(module, &places)
            .map(|(symbol, offset)| Constant::Address(symbol, offset))
    }
}

/// The constants that the end of `before` certainly leaves in memory at `pointer`.
fn stored(
    locals: &Locals,
    function: &Function,
    before: &[Instruction],
    pointer: Value,
) -> Contents {
    let (mut contents, mut written) = (Contents::new(), Vec::new());
    let Some(Constant::Address(object, start)) = function.constant(pointer) else {
        return contents;
    };
    let (object, start) = locals.resolve((object, start));
    for each in before
        .iter()
        .rev()
        .take(LOOK_BACK)
        .filter(|each| each.op.has_effects())
    {
        let (Op::Store { volatile: false }, &[base, index, value]) =
            (each.op, each.args.as_slice())
        else {
            break;
        };
        let (Some(Constant::Address(symbol, offset)), Some(index)) =
            (function.constant(base), function.as_integer(index))
        else {
            break;
        };
        let (symbol, offset) = locals.resolve((symbol, offset));
        let (offset, width) = (
            offset.wrapping_add(index as u16).wrapping_sub(start),
            function.width(value),
        );
        let bytes = (0..width.div_ceil(8)).map(|byte| offset.wrapping_add(byte));
        if symbol == object {
            if offset < FARTHEST && bytes.clone().all(|byte| !written.contains(&byte)) {
                contents.extend(
                    function
                        .constant(value)
                        .map(|constant| ((offset, width), vec![constant])),
                );
            }
            written.extend(bytes);
        }
    }
    contents
}

/// `pointed` goes by a pointer, an offset from it and a width.
fn replace_loads(function: &mut Function, pointed: &FxHashMap<(Value, u16, u16), Constant>) {
    if pointed.is_empty() {
        return;
    }
    let definitions = Definitions::of(function);
    rewrite(function, |build, load, _| {
        (load.op == Op::Load { volatile: false }).then_some(())?;
        let (pointer, offset) = match definitions.get(load.args[0]) {
            Some((Op::Offset { .. }, &[base, offset])) => {
                (base, build.function.as_integer(offset)? as u16)
            }
            _ => (load.args[0], 0),
        };
        let width = build.width(load.results[0]);
        Some(smallvec![
            build
                .function
                .intern(width, *pointed.get(&(pointer, offset, width))?)
        ])
    });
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
