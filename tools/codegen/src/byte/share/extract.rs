//! Writes the shared functions, and the calls of them.

use super::runs::{Input, Source, Text};
use super::shape::{Shape, Slot, count};
use crate::byte::{Builder, Function, Instruction, Op, Target};
use crate::ir::{BlockId, Constant, ENTRY, ExitKind, Header, Value, Values};
use crate::module::{Definition, Module};

/// A function that has no name yet, and the runs that it replaces.
pub struct Routine {
    function: Function,
    /// What stands in the function for each table's entry, and the table.
    columns: Vec<(Value, Vec<Constant>)>,
    length: usize,
    calls: Vec<Call>,
}

struct Call {
    function: usize,
    block: BlockId,
    position: usize,
    args: Values,
    /// Its entry in the tables.
    row: usize,
    results: Values,
}

impl Routine {
    pub fn new(text: &Text, shape: &Shape) -> Self {
        let mut rows = Vec::<Vec<Constant>>::new();
        let call = |&start: &usize| {
            let mut row = Vec::new();
            let (run, mut args) = (&text.tokens[start..][..shape.length], Values::new());
            let inputs = run.iter().enumerate().flat_map(|(before, token)| {
                let args = token.sources(before).zip(&token.instruction.args);
                args.filter_map(|(source, &arg)| matches!(source, Source::Input(_)).then_some(arg))
            });
            for (arg, &slot) in inputs.zip(&shape.slots) {
                args.extend((slot == Slot::Parameter(args.len())).then_some(arg));
                let constant = text.functions[run[0].function].constant(arg);
                row.extend(constant.filter(|_| slot == Slot::Column(row.len())));
            }
            let known = rows.iter().position(|it| *it == row);
            rows.extend(known.is_none().then_some(row));
            let results = run.iter().flat_map(|it| &it.instruction.results);
            Call {
                function: run[0].function,
                block: run[0].block,
                position: run[0].position,
                args,
                row: known.unwrap_or(rows.len() - 1),
                results: chosen(results.copied(), shape.outputs),
            }
        };
        let calls = shape.starts.iter().map(call).collect();
        let (function, entries) = body(text, shape);
        let column = |(number, entry)| (entry, rows.iter().map(|row| row[number]).collect());
        Self {
            function,
            columns: entries.into_iter().enumerate().map(column).collect(),
            length: shape.length,
            calls,
        }
    }
}

fn chosen(results: impl Iterator<Item = Value>, outputs: u128) -> Values {
    let results = results.zip(0..u128::BITS);
    results
        .filter_map(|(it, bit)| (outputs >> bit & 1 == 1).then_some(it))
        .collect()
}

/// Also returns the values that the tables must give.
fn body(text: &Text, shape: &Shape) -> (Function, Vec<Value>) {
    let mut function = Function::new(Header {
        results: vec![8; shape.outputs.count_ones() as usize],
        ..Header::default()
    });
    let [parameters, entries] = [Slot::Parameter, Slot::Column].map(|kind| {
        let new = |_| function.new_value(8);
        (0..count(&shape.slots, kind)).map(new).collect::<Vec<_>>()
    });
    function[ENTRY].parameters.clone_from(&parameters);
    let mut build = Builder::new(&mut function, ENTRY);
    let (mut slots, mut made) = (shape.slots.iter(), Vec::<Values>::new());
    for (before, token) in text.tokens[shape.starts[0]..][..shape.length]
        .iter()
        .enumerate()
    {
        let (model, original) = (&text.functions[token.function], token.instruction);
        let arg = |(source, &arg): (Source, &Value)| {
            let (function, width) = (&mut *build.function, model.width(arg));
            let slot = match source {
                Source::Result(back, number) => return made[before - back][number],
                Source::Fixed(constant) => Slot::Constant(constant),
                Source::Input(Input::Constant(_) | Input::Value(_)) => {
                    *slots.next().expect("a slot for each input")
                }
            };
            match slot {
                Slot::Constant(constant) => function.intern(width, constant),
                Slot::Parameter(number) => parameters[number],
                Slot::Column(number) => entries[number],
            }
        };
        let args: Values = token.sources(before).zip(&original.args).map(arg).collect();
        let widths: Vec<u16> = original.results.iter().map(|&it| model.width(it)).collect();
        build.location = original.location;
        made.push(build.emit(original.op, &args, &widths));
    }
    let results = chosen(made.into_iter().flatten(), shape.outputs);
    build.exit(ExitKind::Return, &results, Vec::new());
    (function, entries)
}

/// Gives the function an index as its last parameter, and has it look each entry up when it needs it.
fn add_tables(module: &mut Module, function: &mut Function, columns: &[(Value, Vec<Constant>)]) {
    let index = function.new_value(8);
    function[ENTRY].parameters.push(index);
    for (entry, column) in columns {
        let table = module.add_table("__column", column);
        let [low, high] = function.halves(table, 0);
        let instructions = &mut function[ENTRY].instructions;
        let first = instructions
            .iter()
            .position(|it| it.args.contains(entry))
            .unwrap_or(0);
        let load = Instruction {
            op: Op::Load { volatile: false },
            args: [low, high, index].into_iter().collect(),
            results: [*entry].into_iter().collect(),
            ..instructions[first]
        };
        instructions.insert(first, load);
    }
}

/// The routines are numbered from `first`.
pub fn run(module: &mut Module, functions: &mut Vec<Function>, routines: &[Routine], first: usize) {
    let mut calls = Vec::new();
    for (routine, number) in routines.iter().zip(first..) {
        let symbol = module.add(format!("__common_{number}"), Definition::Function);
        let mut function = routine.function.clone();
        function.header.symbol = symbol;
        if !routine.columns.is_empty() {
            add_tables(module, &mut function, &routine.columns);
        }
        functions.push(function);
        calls.extend(routine.calls.iter().map(|it| (it, routine, symbol)));
    }
    calls.sort_by_key(|(call, ..)| std::cmp::Reverse(call.position));
    for (
        call,
        &Routine {
            length,
            ref columns,
            ..
        },
        symbol,
    ) in calls
    {
        let row = functions[call.function].integer(8, call.row as u128);
        let instructions = &mut functions[call.function][call.block].instructions;
        let instruction = Instruction {
            op: Op::Call(Target::Function(symbol)),
            args: call
                .args
                .iter()
                .copied()
                .chain((!columns.is_empty()).then_some(row))
                .collect(),
            results: call.results.clone(),
            location: instructions[call.position + length - 1].location,
        };
        instructions.splice(call.position..call.position + length, [instruction]);
    }
}
