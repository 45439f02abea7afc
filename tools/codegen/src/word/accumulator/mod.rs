//! Keeps numbers of 32 and 64 bits in memory and works on them by calls, where that saves bytes.
//!
//! An operation is then seven bytes long at any width, and several times as slow. The routines have
//! one operand and the result in an accumulator, so a chain of operations needs no memory between them.

mod choice;
mod slots;

use rustc_hash::FxHashMap;

use super::ranges::Ranges;
use super::{Builder, Foreign, Function, Instruction, Op, POINTER, Surroundings};
use crate::error::Result;
use crate::ir::{Cfg, Constant, Edge, Liveness, Operation, SymbolId, Value};
use crate::module::{Data, Definition, Home};
use crate::support::{Action, Routine};
use choice::{Choice, Step};

const WIDTHS: [u16; 2] = [64, 32];

pub fn run(function: &mut Function, around: &mut Surroundings) -> Result<bool> {
    let mut changed = false;
    for width in WIDTHS {
        let steps = function
            .instructions()
            .filter(|it| Step::of(function, it, width).is_some());
        if steps.count() < 2 {
            continue;
        }
        let ranges = Ranges::new(function, around.ranges);
        if function.header.recursive && outlives_a_call(function, &ranges.cfg, width) {
            continue;
        }
        if let Some(choice) = choice::make(function, &ranges, width, around) {
            let slots = slots::assign(function, &ranges.cfg, &choice);
            let mut writer = Writer {
                around,
                choice,
                slots,
                locals: FxHashMap::default(),
                held: None,
            };
            writer.function(function)?;
            changed = true;
        }
    }
    Ok(changed)
}

struct Writer<'a, 's> {
    around: &'a mut Surroundings<'s>,
    choice: Choice,
    /// The number of the local that each value is kept in.
    slots: FxHashMap<Value, usize>,
    locals: FxHashMap<usize, SymbolId>,
    /// What is in the accumulator.
    held: Option<Value>,
}

/// It breaks a ring of moves.
const SPARE: usize = usize::MAX;

impl Writer<'_, '_> {
    fn function(&mut self, function: &mut Function) -> Result<()> {
        for block in function.block_ids() {
            let instructions = std::mem::take(&mut function[block].instructions);
            let mut exit = std::mem::take(&mut function[block].exit);
            let (mut build, location) = (Builder::new(function, block), exit.location);
            build.location = instructions.first().map_or(location, |it| it.location);
            self.held = None;
            for parameter in build.function[block].parameters.clone() {
                self.keep(&mut build, parameter);
            }
            for mut each in instructions {
                build.location = each.location;
                if let Some(step) = self.choice.step(build.function, &each) {
                    self.step(&mut build, &each, step)?;
                    continue;
                }
                (each.args.iter_mut()).for_each(|arg| *arg = self.fetch(&mut build, *arg));
                build.push(each.op, &each.args, &each.results);
                self.held = self.held.filter(|_| keeps_accumulator(each.op));
                (each.results.iter()).for_each(|&result| self.keep(&mut build, result));
            }
            build.location = location;
            (exit.args.iter_mut()).for_each(|arg| *arg = self.fetch(&mut build, *arg));
            for edge in &mut exit.edges {
                self.edge(&mut build, edge)?;
            }
            function[block].exit = exit;
        }
        for block in &mut function.blocks {
            block.parameters.retain(|&it| !self.choice.has(it));
        }
        Ok(())
    }

    fn slot(&mut self, build: &mut Builder, number: usize) -> Value {
        let symbol = self.locals.entry(number).or_insert_with(|| {
            let header = &build.function.header;
            let home = match header.recursive {
                true => Home::Anywhere,
                false => Home::Frame(header.symbol),
            };
            let data = Definition::Data(Data::unset(self.choice.width / 8, home));
            self.around.module.add("local".into(), data)
        });
        build.address(*symbol, 0)
    }

    fn address(&mut self, build: &mut Builder, value: Value) -> Value {
        if let Some(&place) = self.choice.in_place.get(&value) {
            return place;
        }
        if let Some(&number) = self.slots.get(&value) {
            return self.slot(build, number);
        }
        let bytes = build.function.as_integer(value).unwrap_or(0).to_le_bytes();
        let bytes = bytes[..(self.choice.width / 8).into()].to_vec();
        build.address(self.around.support.table(self.around.module, bytes), 0)
    }

    /// Puts a value that ordinary code has made where the routines can find it.
    fn keep(&mut self, build: &mut Builder, value: Value) {
        if self.slots.contains_key(&value) && !self.choice.has(value) {
            let address = self.address(build, value);
            build.store(address, value, false);
        }
    }

    /// The reverse.
    fn fetch(&mut self, build: &mut Builder, value: Value) -> Value {
        if !self.choice.has(value) {
            return value;
        }
        let address = self.address(build, value);
        build.load(address, self.choice.width, false)
    }

    fn call(&mut self, build: &mut Builder, action: Action, arg: Value) -> Result<()> {
        let routine = Routine::Accumulator(action, (self.choice.width / 8).into());
        let (module, context) = (&mut *self.around.module, build.function.header.context);
        let foreign = Foreign {
            address: Constant::Address(self.around.support.routine(module, context, routine)?, 0),
            pointer_args: 0,
            pointer_results: 0,
        };
        build.push(Op::CallForeign(foreign), &[arg], &[]);
        Ok(())
    }

    fn hold(&mut self, build: &mut Builder, value: Value) -> Result<()> {
        if self.held.replace(value) != Some(value) {
            let address = self.address(build, value);
            self.call(build, Action::Load, address)?;
        }
        Ok(())
    }

    fn step(&mut self, build: &mut Builder, each: &Instruction, step: Step) -> Result<()> {
        let result = each.results.first().copied();
        if result.is_some_and(|it| self.choice.in_place.contains_key(&it)) {
            return Ok(());
        }
        let (first, second) = step.order(self.held);
        if let Some(first) = first {
            self.hold(build, first)?;
        }
        let arg = match (second, each.op) {
            (Some(second), _) => self.address(build, second),
            (_, Op::Load { .. } | Op::Store { .. }) => {
                match build.function.as_integer(each.args[1]) {
                    Some(0) => each.args[0],
                    _ => {
                        let index = build.resize(each.args[1], POINTER, false);
                        build.offset(each.args[0], index)
                    }
                }
            }
            (_, op) => {
                let count = match build.function.as_integer(each.args[1]) {
                    Some(count) => build.integer(8, count),
                    None => {
                        let count = self.fetch(build, each.args[1]);
                        build.resize(count, 8, false)
                    }
                };
                let width = build.integer(8, self.choice.width.into());
                match (op, build.function.as_integer(count)) {
                    (Op::Rotate { left: false }, Some(count)) => {
                        build.integer(8, u128::from(self.choice.width).wrapping_sub(count))
                    }
                    (Op::Rotate { left: false }, None) => build.subtract(width, count),
                    _ => count,
                }
            }
        };
        self.call(build, step.action, arg)?;
        self.held = result.or(self.held);
        if let Some(result) = result.filter(|it| self.slots.contains_key(it)) {
            let address = self.address(build, result);
            self.call(build, Action::Store, address)?;
        }
        Ok(())
    }

    /// An edge with arguments is its block's only one.
    fn edge(&mut self, build: &mut Builder, edge: &mut Edge) -> Result<()> {
        let (parameters, mut moves) = (build.function[edge.target].parameters.clone(), Vec::new());
        for (parameter, arg) in parameters.into_iter().zip(std::mem::take(&mut edge.args)) {
            if !self.choice.has(parameter) {
                edge.args.push(self.fetch(build, arg));
            } else if build.function.constant(arg) != Some(Constant::Undefined) {
                moves.push([parameter, arg].map(|it| self.address(build, it)));
            }
        }
        moves.retain(|[to, from]| to != from);
        let mut held = None;
        while !moves.is_empty() {
            let is_free = |[to, _]: &[Value; 2]| moves.iter().all(|[_, from]| from != to);
            let [to, from] = match moves.iter().position(is_free) {
                Some(free) => moves.remove(free),
                None => {
                    let (spare, from) = (self.slot(build, SPARE), moves[0][1]);
                    let readers = moves.iter_mut().filter(|it| it[1] == from);
                    readers.for_each(|it| it[1] = spare);
                    [spare, from]
                }
            };
            if held.replace(from) != Some(from) {
                self.call(build, Action::Load, from)?;
            }
            self.call(build, Action::Store, to)?;
        }
        Ok(())
    }
}

/// Any function that is called may use the accumulator too.
fn keeps_accumulator(op: Op) -> bool {
    op.callee().is_none() && !matches!(op, Op::CallForeign(_))
}

/// All depths of a recursive function have the same slots, so this rules it out.
fn outlives_a_call(function: &Function, cfg: &Cfg, width: u16) -> bool {
    let (liveness, mut found) = (Liveness::new(function, cfg), false);
    for &block in &cfg.order {
        liveness.walk_back(function, block, |number, live| {
            let calls = function[block].instructions[number].op.callee().is_some();
            found |= calls && live.iter().any(|&it| function.width(it) == width);
        });
    }
    found
}
