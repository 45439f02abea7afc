//! Runs a function's approved chunks and its rewritten ones side by side.
//!
//! Each side goes on alone while it touches only registers, flags and variables. Everything else
//! they must do together and with the same values: other memory, calls, returns and branches.
//! What the approved code reads without having set it is taken to be the same on both sides.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::resolve;
use super::values::{NEW, Name, OLD, State, Term, Terms, flag};
use crate::byte::{Op, Target};
use crate::check::facts;
use crate::check::memory::{Memory, Writes};
use crate::check::{Verdict, require};
use crate::ir::{ENTRY, ExitKind, SymbolId};
use crate::machine::layout::{Chunk, End, entrances, forwards};
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, listing};
use crate::pipeline::Compiler;

const A: Name = Name::Register(0);
const X: Name = Name::Register(1);
const Y: Name = Name::Register(2);
const FLAGS: [Name; 3] = [Name::Result, Name::Carry, Name::Overflow];
/// How many chunks of the old code one edge of the new may pass by.
const MOST_PASSED: usize = 256;

/// What a call of a compiled function needs and does.
struct Interface {
    arguments: Vec<Name>,
    results: Vec<Name>,
    writes: Writes,
}

pub struct Program<'a> {
    it: &'a Compiler,
    memory: &'a Memory<'a>,
    interfaces: Vec<Interface>,
    /// The compiler's own, which have no variables.
    routines: FxHashSet<SymbolId>,
}

struct Pair<'a> {
    program: &'a Program<'a>,
    function: usize,
    terms: Terms,
    state: State,
    /// While an instruction runs that a skip may pass over, whether it does.
    guard: Option<Term>,
}

/// The rest of a chunk, and how many of those items a skip may pass over.
type Rest<'a> = (&'a [Item], u16);

impl<'a> Program<'a> {
    pub fn new(it: &'a Compiler, memory: &'a Memory<'a>) -> Self {
        let interface = |index: usize| {
            let source = &it.units[index].source;
            let (uses, parameters) = (source.use_counts(), &source[ENTRY].parameters);
            let used = (0..parameters.len()).filter(|&it| uses[parameters[it].index()] > 0);
            let argument = |number| match memory.parameter(index, number)? {
                facts::Name::Register(register) => Some(Name::Register(register)),
                facts::Name::Cell(cell) => Some(Name::Cell(cell)),
                _ => None,
            };
            let is_result = |&register: &usize| {
                let mut exits = source
                    .blocks
                    .iter()
                    .map(|it| &it.exit)
                    .filter(|it| it.kind == ExitKind::Return);
                exits.any(|exit| {
                    exit.args
                        .get(register)
                        .is_some_and(|&it| !source.is_undefined(it))
                })
            };
            Interface {
                arguments: used.filter_map(argument).collect(),
                results: (0..3).filter(is_result).map(Name::Register).collect(),
                writes: memory.of_function(index),
            }
        };
        let operations = it.units.iter().flat_map(|unit| unit.source.instructions());
        let routines = operations.filter_map(|each| match each.op {
            Op::Call(Target::Routine(routine)) => Some(routine),
            _ => None,
        });
        Self {
            it,
            memory,
            interfaces: (0..it.units.len()).map(interface).collect(),
            routines: routines.collect(),
        }
    }

    /// A chunk is first checked with the facts of one path. Those only ever get fewer.
    pub fn check(&self, function: usize, old: &[Chunk]) -> Verdict {
        let new = &self.it.units[function].chunks;
        let (before, after) = (self.memory.written_by(old), self.memory.written_by(new));
        let keeps_registers = (0..3).all(|it| before.registers[it] || !after.registers[it]);
        require(
            old.len() == new.len() && keeps_registers && after.cells.is_subset(&before.cells),
            || "the rewritten code changes what its callers may count on".into(),
        )?;
        let order = forwards(new);
        let (entrances, mut places) = (entrances(new, &order), vec![0; new.len()]);
        order
            .iter()
            .enumerate()
            .for_each(|(place, &index)| places[index] = place);
        let mut pair = Pair {
            program: self,
            function,
            terms: Terms::default(),
            state: State::default(),
            guard: None,
        };
        let mut known: Vec<Option<State>> = vec![None; new.len()];
        let (mut joins, mut pending) = (BTreeSet::new(), vec![(0, State::default())]);
        while let Some((index, state)) = pending.pop().or_else(|| {
            let index: usize = order[joins.pop_first()?];
            Some((index, known[index].clone()?))
        }) {
            pair.state = state;
            let onward = pair.visit(old, &old[index], &new[index]);
            for (to, state) in
                onward.map_err(|problem| format!("in rewritten chunk {index}, {problem}"))?
            {
                if entrances[to].len() == 1 {
                    pending.push((to, state));
                    continue;
                }
                let met = Some(known[to].as_ref().unwrap_or(&state).clone().meet(state));
                if known[to] != met {
                    known[to] = met;
                    joins.insert(places[to]);
                }
            }
        }
        Ok(())
    }

    fn cell(&self, address: Expression) -> Option<Name> {
        let cell = self
            .memory
            .variable(address)
            .filter(|_| address.base == Base::Zero);
        cell.map(Name::Cell)
    }

    /// Whether its operand is memory that is no variable.
    fn reaches_out(&self, each: &Instruction) -> bool {
        match each.mode {
            Mode::Implied | Mode::Immediate => false,
            mode => mode != Mode::Absolute || self.cell(each.operand).is_none(),
        }
    }
}

fn computes(each: &Instruction) -> bool {
    let others = [
        Pha, Pla, Php, Plp, Tsx, Txs, Jsr, Jmp, Rts, Rti, Brk, Cld, Sed, Cli, Sei, Clv, Nop,
    ];
    each.mode != Mode::Relative && !others.contains(&each.mnemonic)
}

impl Pair<'_> {
    /// Returns the chunks that may follow, each with what is then known.
    fn visit(&mut self, all: &[Chunk], old: &Chunk, new: &Chunk) -> Verdict<Vec<(usize, State)>> {
        let mut rests = [(&old.items[..], 0), (&new.items[..], 0)];
        loop {
            match [OLD, NEW].map(|side| self.run_alone(side, &mut rests[side])) {
                [None, None] => break,
                [Some((old, is_skipped)), Some((new, too))] if is_skipped == too => {
                    self.guard = is_skipped.then(|| self.state.unknown());
                    let text = |item| listing::item(&self.program.it.module, item);
                    (self.run_together(old, new)).map_err(|problem| {
                        format!("`{}` for `{}` {problem}", text(new), text(old))
                    })?;
                    self.guard = None;
                }
                _ => return Err("an access or a call is lost or added".into()),
            }
        }
        let is_decided = matches!(old.end, End::Branch(_)) && new.end == End::Jump;
        require(
            is_decided || old.end == new.end && old.next.len() == new.next.len(),
            || "the end differs".into(),
        )?;
        match new.end {
            End::Branch(branch) => self.agree(&[flag(branch)])?,
            End::Table(mode, _) => {
                self.agree(&[if mode == Mode::AbsoluteX { X } else { Y }])?;
                self.state
                    .held
                    .retain(|&name, _| name != A && name != Name::Result);
            }
            _ => {}
        }
        let (at_end, mut onward) = (std::mem::take(&mut self.state), Vec::new());
        for (number, &(from, _)) in old.next.iter().enumerate() {
            self.state = at_end.clone();
            if let End::Branch(branch) = old.end
                && !self
                    .state
                    .take([branch, branch.opposite()][number], &mut self.terms)
            {
                continue;
            }
            let to = new.next[if is_decided { 0 } else { number }].0;
            (self.catch_up(all, from, to))
                .ok_or_else(|| format!("edge {number} leads elsewhere"))?;
            onward.push((to, std::mem::take(&mut self.state)));
        }
        Ok(onward)
    }

    /// Runs the old code through the chunks that the new passes by.
    fn catch_up(&mut self, all: &[Chunk], mut at: usize, to: usize) -> Option<()> {
        for _ in 0..MOST_PASSED + all.len() {
            if at == to {
                return Some(());
            }
            self.run_alone(OLD, &mut (&all[at].items, 0))
                .is_none()
                .then_some(())?;
            let edge = match all[at].end {
                End::Jump => 0,
                End::Branch(branch) => usize::from(!self.state.takes(branch)?),
                _ => return None,
            };
            at = all[at].next[edge].0;
        }
        None
    }

    /// Returns the next item that both sides must do, and whether a skip may pass over it.
    fn run_alone<'i>(
        &mut self,
        side: usize,
        (items, skipped): &mut Rest<'i>,
    ) -> Option<(&'i Item, bool)> {
        loop {
            let (item, is_skipped) = (items.split_off_first()?, *skipped > 0);
            *skipped = skipped.saturating_sub(1);
            match item {
                Item::Code(each, _) if each.operand.base == Base::Skip => {
                    *skipped = each.operand.offset.max(*skipped)
                }
                Item::Code(each, _)
                    if !is_skipped && computes(each) && !self.program.reaches_out(each) =>
                {
                    self.compute(side, each, 0);
                    continue;
                }
                _ => {}
            }
            return Some((item, is_skipped));
        }
    }

    fn agree(&self, names: &[Name]) -> Verdict {
        let wrong = names.iter().find(|&&it| !self.state.agrees(it));
        wrong.map_or(Ok(()), |name| {
            Err(format!("has the wrong value in {name:?}"))
        })
    }

    fn run_together(&mut self, old: &Item, new: &Item) -> Verdict {
        if let (Item::Code(old, _), Item::Code(new, _)) = (old, new)
            && computes(old)
            && computes(new)
        {
            let byte = self.state.unknown();
            let [old, new] = [(OLD, old), (NEW, new)].map(|(side, each)| {
                let is_store = matches!(each.mnemonic, Sta | Stx | Sty);
                let address = self
                    .program
                    .reaches_out(each)
                    .then(|| (self.address(side, each), is_store));
                (
                    address,
                    self.compute(side, each, byte).filter(|_| address.is_some()),
                )
            });
            return require(old == new, || {
                "has the wrong address or stores the wrong byte".into()
            });
        }
        require(old == new, || "differs".into())?;
        let each = match old {
            Item::Code(each, _) => each,
            Item::Label(Base::Skip) => return Ok(()),
            _ => {
                self.agree(&[A, X, Y]).and(self.agree(&FLAGS))?;
                self.state
                    .may_change(|name| !matches!(name, Name::Constant(_)));
                return Ok(());
            }
        };
        let (reads, writes): (&[Name], &[Name]) = match each.mnemonic {
            Jsr => return self.call(each.operand),
            Rts => return self.leave(),
            branch if each.mode == Mode::Relative => (&[flag(branch)], &[]),
            Pha => (&[A], &[]),
            Php => (&FLAGS, &[]),
            Pla => (&[], &[A, Name::Result]),
            Plp => (&[], &FLAGS),
            Tsx => (&[], &[X, Name::Result]),
            Clv => (&[], &[Name::Overflow]),
            Txs | Rti | Brk | Jmp => (&[A, X, Y], &[]),
            _ => (&[], &[]),
        };
        self.agree(reads)?;
        self.state.held.retain(|name, _| !writes.contains(name));
        Ok(())
    }

    fn leave(&mut self) -> Verdict {
        let Program { it, interfaces, .. } = self.program;
        let promises = it
            .summaries
            .tests_result(it.units[self.function].header.symbol);
        require(
            !promises || self.get(NEW, Name::Result) == self.get(NEW, A),
            || "has not tested the result".into(),
        )?;
        self.agree(&interfaces[self.function].results)
    }

    fn call(&mut self, target: Expression) -> Verdict {
        let Program {
            it,
            memory,
            interfaces,
            routines,
        } = self.program;
        if target == it.panic.into() {
            return Ok(());
        }
        let symbol = target.symbol().filter(|_| target.offset == 0);
        let other;
        let callee = match symbol.and_then(|symbol| it.graph.index_of(symbol)) {
            Some(index) => &interfaces[index],
            None => {
                let mut writes = memory.of_call(target);
                if !symbol.is_some_and(|it| routines.contains(&it)) {
                    writes.registers = [true; 3];
                    writes.cells.grow(256);
                    writes.cells.insert_range(..);
                }
                other = Interface {
                    arguments: vec![A, X, Y],
                    results: Vec::new(),
                    writes,
                };
                &other
            }
        };
        self.agree(&callee.arguments)?;
        for &result in &callee.results {
            let both = self.state.both(result);
            both[OLD] = both[NEW];
        }
        self.state.may_change(|name| match name {
            Name::Register(number) => callee.writes.registers[number],
            Name::Cell(cell) => callee.writes.cells.contains(cell),
            _ => false,
        });
        self.state.held.retain(|name, _| !FLAGS.contains(name));
        if symbol.is_some_and(|symbol| it.summaries.tests_result(symbol)) {
            *self.state.both(Name::Result) = [self.get(NEW, A); 2];
        }
        Ok(())
    }

    fn get(&mut self, side: usize, name: Name) -> Term {
        self.state.both(name)[side]
    }

    fn set(&mut self, side: usize, name: Name, mut term: Term) {
        if let Some(guard) = self.guard {
            let inputs = [guard, term, self.get(side, name)];
            term = self.terms.apply(&self.state, Nop, Name::Result, inputs);
        }
        self.state.both(name)[side] = term;
    }

    /// A fixed address or the two bytes of a pointer, and an index.
    fn address(
        &mut self,
        side: usize,
        each: &Instruction,
    ) -> (Mode, Result<[Term; 2], Expression>, Term) {
        let (mode, index) = match each.mode {
            Mode::AbsoluteX => (Mode::Absolute, self.get(side, X)),
            Mode::AbsoluteY => (Mode::Absolute, self.get(side, Y)),
            Mode::IndirectX => (Mode::IndirectX, self.get(side, X)),
            Mode::IndirectY => (Mode::IndirectY, self.get(side, Y)),
            mode => (mode, 0),
        };
        let base = match [0, 1].map(|half| self.program.cell(each.operand.plus(half))) {
            [Some(low), Some(high)] if mode == Mode::IndirectY => {
                Ok([self.get(side, low), self.get(side, high)])
            }
            _ => Err(each.operand),
        };
        (mode, base, index)
    }

    /// `byte` is what it finds in any memory that is no variable. Returns what it writes to memory.
    fn compute(&mut self, side: usize, each: &Instruction, byte: Term) -> Option<Term> {
        let Instruction {
            mnemonic,
            mode,
            operand,
        } = *each;
        let place = match mode {
            Mode::Implied => Some(A),
            Mode::Absolute => self.program.cell(operand),
            _ => None,
        };
        let value = match (place, resolve(self.program.it, operand)) {
            (Some(name), _) => self.get(side, name),
            (_, number) if mode == Mode::Immediate && number.base == Base::Zero => {
                (number.offset & 0xff).into()
            }
            (_, address) if mode == Mode::Immediate => {
                let name = self.terms.constant(address);
                self.get(side, name)
            }
            _ => byte,
        };
        let [a, x, y, carry] = [A, X, Y, Name::Carry].map(|it| self.get(side, it));
        let (target, result) = match mnemonic {
            Clc | Sec => {
                self.set(side, Name::Carry, (mnemonic == Sec).into());
                return None;
            }
            Sta | Stx | Sty => {
                let stored = if mnemonic == Sta {
                    a
                } else if mnemonic == Stx {
                    x
                } else {
                    y
                };
                place.into_iter().for_each(|it| self.set(side, it, stored));
                return Some(stored);
            }
            Lda => (Some(A), value),
            Ldx | Tax => (Some(X), value),
            Ldy | Tay => (Some(Y), value),
            Txa => (Some(A), x),
            Tya => (Some(A), y),
            Inx => (Some(X), self.operate(side, Cmp, [x, 0xff, 0], &[])),
            Dex => (Some(X), self.operate(side, Cmp, [x, 1, 0], &[])),
            Iny => (Some(Y), self.operate(side, Cmp, [y, 0xff, 0], &[])),
            Dey => (Some(Y), self.operate(side, Cmp, [y, 1, 0], &[])),
            Inc => (place, self.operate(side, Cmp, [value, 0xff, 0], &[])),
            Dec => (place, self.operate(side, Cmp, [value, 1, 0], &[])),
            Asl => (
                place,
                self.operate(side, Rol, [value, 0, 0], &[Name::Carry]),
            ),
            Lsr => (
                place,
                self.operate(side, Ror, [value, 0, 0], &[Name::Carry]),
            ),
            Rol | Ror => (
                place,
                self.operate(side, mnemonic, [value, 0, carry], &[Name::Carry]),
            ),
            Adc | Sbc => {
                let addend = match mnemonic {
                    Adc => value,
                    _ => self.operate(side, Eor, [value, 0xff, 0], &[]),
                };
                let inputs = [a.min(addend), a.max(addend), carry];
                (Some(A), self.operate(side, Adc, inputs, &FLAGS[1..]))
            }
            Cmp => (None, self.operate(side, Cmp, [a, value, 0], &[Name::Carry])),
            Cpx => (None, self.operate(side, Cmp, [x, value, 0], &[Name::Carry])),
            Cpy => (None, self.operate(side, Cmp, [y, value, 0], &[Name::Carry])),
            Bit => (
                None,
                self.operate(side, Bit, [a, value, 0], &[Name::Overflow]),
            ),
            _ => (Some(A), self.operate(side, mnemonic, [a, value, 0], &[])),
        };
        (target.into_iter().chain([Name::Result])).for_each(|it| self.set(side, it, result));
        mnemonic.writes_memory(mode).then_some(result)
    }

    /// Sets these flags, and returns the result. That of `CMP` is the difference.
    fn operate(
        &mut self,
        side: usize,
        operation: Mnemonic,
        inputs: [Term; 3],
        flags: &[Name],
    ) -> Term {
        for &name in flags {
            let term = self.terms.apply(&self.state, operation, name, inputs);
            self.set(side, name, term);
        }
        self.terms
            .apply(&self.state, operation, Name::Result, inputs)
    }
}
