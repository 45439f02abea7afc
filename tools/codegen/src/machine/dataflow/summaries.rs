//! What a call of each function or routine reads and may change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{A, EVERYTHING, NOTHING, NZ, Place, Places, REGISTERS, place_at};
use crate::byte::{IN_REGISTERS, Op, Target};
use crate::ir::{ENTRY, ExitKind, SymbolId};
use crate::machine::layout::End;
use crate::machine::{Context, Expression, Item, Mnemonic::*, Mode};
use crate::module::{Definition, Home};
use crate::pipeline::Compiler;

#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub arguments: Places,
    pub results: Places,
    pub writes: Places,
    /// It returns with N and Z set from A.
    pub tests_result: bool,
}

#[derive(Default)]
pub struct Summaries {
    pub(super) callees: FxHashMap<SymbolId, Summary>,
    /// The addresses that the program itself names, whatever else may be there.
    pub(super) named: Places,
}

const UNKNOWN: Summary = Summary {
    arguments: REGISTERS,
    results: NOTHING,
    writes: EVERYTHING,
    tests_result: false,
};

impl Summary {
    /// What callers read after it.
    pub fn returned(&self) -> Places {
        if self.tests_result {
            self.results.with(NZ)
        } else {
            self.results
        }
    }
}

impl Summaries {
    pub(super) fn of(&self, target: Expression) -> &Summary {
        let known = target.symbol().and_then(|it| self.callees.get(&it));
        known.filter(|_| target.offset == 0).unwrap_or(&UNKNOWN)
    }

    pub fn tests_result(&self, function: SymbolId) -> bool {
        self.of(function.into()).tests_result
    }

    /// Whether the compiler wrote this. Assembly may need a return address of its own.
    pub fn may_jump_to(&self, target: Expression) -> bool {
        (target.symbol()).is_some_and(|it| self.callees.contains_key(&it))
    }

    /// Makes known a function that takes A, returns A and changes nothing else.
    #[cfg(test)]
    pub fn add_leaf(&mut self, symbol: SymbolId) {
        let a = NOTHING.with(A);
        self.callees.insert(
            symbol,
            Summary {
                arguments: a,
                results: a,
                writes: a,
                tests_result: false,
            },
        );
    }

    /// Makes known a routine that may read and change anything.
    pub fn add_routine(&mut self, symbol: SymbolId) {
        self.callees.insert(symbol, UNKNOWN);
    }
}

/// Fills in [`Compiler::summaries`].
pub fn run(it: &mut Compiler) -> bool {
    let named = it.units.iter().flat_map(|unit| unit.named_addresses());
    it.summaries.named = all(named.filter_map(|address| place_at(Expression::number(address))));
    let mut locals = FxHashMap::<SymbolId, Places>::default();
    for (&local, data) in &it.allocation.locals {
        if let (Home::Frame(owner), &Definition::Alias(start)) =
            (data.home, &it.module[local].definition)
        {
            *locals.entry(owner).or_default() |=
                all((0..data.size).map_while(|at| place_at(start.plus(at))));
        }
    }
    for index in it.graph.callees_first() {
        let (unit, source) = (&it.units[index], &it.units[index].source);
        for each in source.instructions() {
            match each.op {
                Op::Call(Target::Routine(routine))
                    if !it.summaries.callees.contains_key(&routine) =>
                {
                    let writes = routine_writes(&it.machine(unit), routine);
                    (it.summaries.callees).insert(routine, Summary { writes, ..UNKNOWN });
                }
                Op::Call(Target::Indirect { jump, .. }) => it.summaries.add_routine(jump),
                _ => {}
            }
        }
        let uses = source.use_counts();
        let parameters = source[ENTRY].parameters.iter().enumerate();
        let arguments = parameters.filter(|(_, value)| uses[value.index()] > 0);
        let arguments = arguments.filter_map(|(number, _)| match number {
            ..IN_REGISTERS => Some(number as Place),
            _ => place_at(it.allocation.parameters[index][number]?),
        });
        let returns = source
            .blocks
            .iter()
            .filter(|it| it.exit.kind == ExitKind::Return);
        let results = returns.flat_map(|block| block.exit.args.iter().zip(A..));
        let results = all(results
            .filter(|it| !source.is_undefined(*it.0))
            .map(|it| it.1));

        // A callee that has no summary yet is recursive, and counts as unknown.
        let (context, symbol) = (it.machine(unit), unit.header.symbol);
        let mut writes = locals.get(&symbol).copied().unwrap_or_default();
        for chunk in &unit.chunks {
            (context.effects(&chunk.items).iter()).for_each(|effect| writes |= effect.writes);
            if matches!(chunk.end, End::Table(..)) {
                writes = writes.with(A);
            }
        }
        let summary = Summary {
            arguments: all(arguments),
            results,
            writes,
            tests_result: false,
        };
        it.summaries.callees.insert(symbol, summary);
    }
    false
}

fn all(places: impl Iterator<Item = Place>) -> Places {
    places.fold(NOTHING, Places::with)
}

/// The registers that one of the compiler's routines may change. They have no variables.
fn routine_writes(context: &Context, routine: SymbolId) -> Places {
    let (mut pending, mut seen) = (vec![routine], FxHashSet::from_iter([context.panic]));
    let mut writes = NOTHING;
    while let Some(symbol) = pending.pop() {
        if !seen.insert(symbol) {
            continue;
        }
        pending.extend(context.module.references(symbol));
        for item in context.module.code(symbol) {
            writes |= match item {
                Item::Code(each, _) | Item::Verbatim(each, _) if each.mode != Mode::Indirect => {
                    match each.mnemonic {
                        Jsr => NOTHING,
                        _ => context.effect(each).writes,
                    }
                }
                Item::Label(_) => NOTHING,
                _ => REGISTERS,
            };
        }
    }
    writes & REGISTERS
}
