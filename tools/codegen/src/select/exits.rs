//! The ends of blocks: tests, and meeting the contracts of the joins that edges lead to.

use super::calls::arguments;
use super::contracts::Contract;
use super::forms::by_place;
use super::processor::{A, Carry, NOTHING, Processor, REGISTERS, X, Y};
use crate::byte::{Function, place};
use crate::ir::{Edge, Exit, ExitKind, Test, Value};
use crate::machine::layout::End;
use crate::machine::{Mnemonic::*, Mode};

/// The forms that could apply, as a set of bits.
pub fn forms(function: &Function, exit: &Exit) -> u16 {
    match exit.kind {
        ExitKind::Branch(Test::Equal) => match place(None, &exit.args) {
            None if function.as_integer(exit.args[1]) == Some(0) => 0b111_010101,
            None if function.is_constant(exit.args[1]) => 0b010101,
            None => 0b010101_010101,
            place => 0b11_1111 & by_place(function, place),
        },
        ExitKind::Branch(Test::Negative) => 0b1111,
        ExitKind::Table(_) => 0b11,
        _ => 1,
    }
}

/// The one form of a test of zero or of sign that takes the flags as they are.
pub fn by_flags(exit: &Exit) -> u16 {
    1 << if exit.kind == ExitKind::Branch(Test::Equal) {
        6
    } else {
        0
    }
}

impl Processor<'_> {
    /// Emits all of an exit but its jumps, and says what those have to be.
    pub fn leave(&mut self, exit: &Exit, form: usize) -> Option<End> {
        let args = &exit.args;
        Some(match &exit.kind {
            ExitKind::Jump => End::Jump,
            ExitKind::Branch(Test::Set) => {
                (self.state.carry == Carry::Holds(args[0])).then_some(End::Branch(Bcs))?
            }
            ExitKind::Branch(Test::Negative) => {
                self.test(args[0], form).map(|()| End::Branch(Bmi))?
            }
            ExitKind::Branch(Test::Equal) => {
                let (place, swapped) = (place(None, args), form >= 6);
                match (swapped, place) {
                    (false, _) => self.compare(form, args[0], args[1], place)?,
                    (true, Some(_)) => return None,
                    (true, None) if self.number(args[1]) == Some(0) => {
                        (form < 9).then(|| self.test(args[0], form - 6))??
                    }
                    (true, None) => self.compare(form - 6, args[1], args[0], None)?,
                }
                End::Branch(Beq)
            }
            ExitKind::Table(entries) => {
                self.fetch([X, Y][form], args[0]);
                self.free(A);
                (self.state.flags, self.state.carry) = (NOTHING, Carry::Unknown);
                End::Table([Mode::AbsoluteX, Mode::AbsoluteY][form], entries.clone())
            }
            ExitKind::Return => {
                self.fetch_all(arguments(args));
                self.implied(Rts);
                End::Stop
            }
            // Code that cannot be reached still must not run into whatever follows it.
            ExitKind::Panic | ExitKind::Unreachable => {
                self.emit(Jsr, (Mode::Absolute, self.task.request.panic.into()));
                End::Stop
            }
            ExitKind::Switch(_) => return None,
        })
    }

    /// Sets N and Z from `value` by bringing it into a register, or in form 3 only N, by `BIT`.
    fn test(&mut self, value: Value, form: usize) -> Option<()> {
        match REGISTERS.get(form) {
            _ if self.state.flags == self.task.original(value) => return (form == 0).then_some(()),
            Some(&register) if self.holds(register, value) => {
                self.immediate([Cmp, Cpx, Cpy][register], 0);
                (self.state.flags, self.state.carry) =
                    (self.task.original(value), Carry::Known(true));
            }
            Some(&register) => self.fetch(register, value),
            None => {
                let operand = self.operand(value);
                (operand.0 == Mode::Absolute).then(|| self.emit(Bit, operand))?;
                self.state.flags = NOTHING;
            }
        }
        Some(())
    }

    fn needs(&self, edge: &Edge, value: Value) -> bool {
        edge.args.contains(&value) || self.task.liveness.is_live_in(edge.target, value)
    }

    /// Goes along edge `number`: drops what is dead there, and learns from the test.
    pub fn follow(&mut self, exit: &Exit, number: usize, end: &End) {
        let (task, edge) = (self.task, &exit.edges[number]);
        let compared = exit
            .args
            .first()
            .map(|&arg| REGISTERS.map(|register| self.holds(register, arg)));
        let needs =
            |value| edge.args.contains(&value) || task.liveness.is_live_in(edge.target, value);
        for value in self.state.unsaved().filter(|&value| !needs(value)) {
            self.state.mark_saved(value);
        }
        self.forget(|value| !needs(value));
        match (end, compared) {
            (End::Branch(Bcs), _) => self.state.carry = Carry::Known(number == 0),
            (End::Branch(Beq), Some(held))
                if number == 0 && self.number(exit.args[1]).is_some() =>
            {
                for register in REGISTERS.into_iter().filter(|&register| held[register]) {
                    let now = &mut self.state.registers[register];
                    *now = if *now == NOTHING {
                        task.original(exit.args[1])
                    } else {
                        *now
                    };
                }
            }
            _ => {}
        }
    }

    /// Saves what the join that `edge` leads to expects in memory, and fetches the rest.
    pub fn meet(&mut self, edge: &Edge, contract: &Contract) {
        let parameters = &self.task.function[edge.target].parameters;
        let wanted = contract.map(|term| {
            parameters
                .iter()
                .position(|&parameter| parameter == term.value)
                .map_or(term.value, |at| edge.args[at])
        });
        for value in self.state.unsaved() {
            let excused = REGISTERS
                .into_iter()
                .any(|register| wanted[register] == value && contract[register].unsaved);
            if !excused && self.needs(edge, value) {
                self.save(value);
            }
        }
        self.fetch_all(wanted);
    }
}
