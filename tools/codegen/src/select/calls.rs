//! Calls, and saving a recursive function's variables around them.

use super::Recursion;
use super::processor::{A, Carry, NOTHING, Operand, Processor, State, X, Y};
use crate::byte::{Instruction, Target};
use crate::ir::{BlockId, SymbolId, Value};
use crate::machine::{Expression, Mnemonic::*, Mode};

/// More variables than this go to the software stack instead.
const MOST_PUSHED: usize = 24;

fn at(symbol: SymbolId, offset: u16) -> Operand {
    (Mode::Absolute, Expression::from(symbol).plus(offset))
}

pub fn arguments(values: &[Value]) -> [Value; 3] {
    std::array::from_fn(|register| values.get(register).copied().unwrap_or(NOTHING))
}

impl Processor<'_> {
    pub fn call(
        &mut self,
        target: Target,
        instruction: &Instruction,
        place: (BlockId, usize),
    ) -> Option<()> {
        for value in self
            .state
            .unsaved()
            .filter(|value| !self.dying.contains(value))
            .collect::<Vec<_>>()
        {
            self.save(value);
        }
        let pushed = self
            .task
            .crossings
            .pushed
            .get(&place)
            .filter(|pushed| !pushed.is_empty());
        if let Some(pushed) = pushed {
            self.push(pushed, self.task.request.recursion?);
        }
        self.fetch_all(arguments(&instruction.args));
        let address = match target {
            Target::Function(symbol)
            | Target::Routine(symbol)
            | Target::Indirect { jump: symbol, .. } => symbol.into(),
            Target::Foreign(address) => address.into(),
        };
        self.emit(Jsr, (Mode::Absolute, address));
        self.state = State::EMPTY;
        for (register, &result) in instruction.results.iter().enumerate() {
            if !self.dying.contains(&result) {
                self.define(register, result);
            }
        }
        if let Some(pushed) = pushed {
            self.pull(pushed, self.task.request.recursion?);
        }
        Some(())
    }

    fn push(&mut self, variables: &[Value], recursion: Recursion) {
        self.free(A);
        self.state.flags = NOTHING;
        if variables.len() <= MOST_PUSHED {
            return variables.iter().for_each(|&variable| {
                self.emit(Lda, self.variable(variable));
                self.implied(Pha);
            });
        }
        self.free(Y);
        self.state.carry = Carry::Unknown;
        for group in variables.chunks(255) {
            self.immediate(Lda, group.len() as u8);
            self.emit(Jsr, at(recursion.reserve, 0));
            self.immediate(Ldy, 0);
            for &variable in group {
                self.emit(Lda, self.variable(variable));
                self.emit(Sta, (Mode::IndirectY, recursion.stack_pointer.into()));
                self.implied(Iny);
            }
        }
    }

    /// Keeps the results, which are in the registers.
    fn pull(&mut self, variables: &[Value], recursion: Recursion) {
        let busy = self.state.registers.map(|held| held != NOTHING);
        let small = variables.len() <= MOST_PUSHED;
        let in_y = small && !busy[Y];
        match (busy[A], in_y) {
            (true, true) => self.implied(Tay),
            (true, false) => self.emit(Sta, at(recursion.work, 0)),
            _ => {}
        }
        if small {
            for &variable in variables.iter().rev() {
                self.implied(Pla);
                self.emit(Sta, self.variable(variable));
            }
        } else {
            self.emit(Sty, at(recursion.work, 1));
            for group in variables.chunks(255).rev() {
                self.immediate(Ldy, 0);
                for &variable in group {
                    self.emit(Lda, (Mode::IndirectY, recursion.stack_pointer.into()));
                    self.emit(Sta, self.variable(variable));
                    self.implied(Iny);
                }
                self.implied(Tya);
                self.emit(Jsr, at(recursion.release, 0));
            }
            self.emit(Ldy, at(recursion.work, 1));
        }
        match (busy[A], in_y) {
            (true, true) => self.implied(Tya),
            (true, false) => self.emit(Lda, at(recursion.work, 0)),
            _ => {}
        }
    }

    /// Moves the hardware stack away when less than half of it is free. That half has to cover this
    /// function's pushes, calls that do not recurse, an interrupt and the KERNAL.
    pub fn check_stack(&mut self) -> Option<()> {
        let spill = self.task.request.recursion?.spill;
        self.free(X);
        self.implied(Tsx);
        self.skip(Bmi, 1);
        self.rarely(|this| this.emit(Jsr, at(spill, 0)));
        (self.state.flags, self.state.carry) = (NOTHING, Carry::Unknown);
        Some(())
    }
}
