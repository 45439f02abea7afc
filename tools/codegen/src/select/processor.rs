//! A model of the registers and flags, which prices instructions and can also write them down.

use super::Task;
use crate::ir::{Constant, Location, Value};
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic, Mode};
use Mnemonic::*;

pub type Register = usize;
pub const A: Register = 0;
pub const X: Register = 1;
pub const Y: Register = 2;
pub const REGISTERS: [Register; 3] = [A, X, Y];

/// Sorts after every real value.
pub const NOTHING: Value = Value::new(u32::MAX as usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Carry {
    Unknown,
    Known(bool),
    Holds(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// Originals, so that a value and its copies count as one.
    pub registers: [Value; 3],
    /// The live values that their variables do not hold yet, sorted. Each is in a register.
    pub unsaved: [Value; 4],
    pub carry: Carry,
    /// The original that N and Z describe.
    pub flags: Value,
}

impl State {
    pub const EMPTY: Self = Self {
        registers: [NOTHING; 3],
        unsaved: [NOTHING; 4],
        carry: Carry::Unknown,
        flags: NOTHING,
    };

    pub fn is_unsaved(&self, value: Value) -> bool {
        self.unsaved.contains(&value)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = Value> + use<> {
        self.unsaved
            .into_iter()
            .take_while(|&value| value != NOTHING)
    }

    pub fn mark_saved(&mut self, value: Value) {
        if let Some(at) = self.unsaved.iter().position(|&each| each == value) {
            self.unsaved.copy_within(at + 1.., at);
            self.unsaved[3] = NOTHING;
        }
    }

    /// There must be room.
    pub fn mark_unsaved(&mut self, value: Value) {
        self.unsaved[3] = value;
        self.unsaved.sort_unstable();
    }
}

/// A mode and its expression.
pub type Operand = (Mode, Expression);

pub struct Processor<'a> {
    pub task: &'a Task<'a>,
    pub state: State,
    pub bytes: u32,
    pub cycles: u32,
    /// The values that are not needed after the current operation.
    pub dying: &'a [Value],
    pub location: Location,
    pub code: Option<Vec<Item>>,
}

impl<'a> Processor<'a> {
    pub fn new(task: &'a Task<'a>, state: State) -> Self {
        Self {
            task,
            state,
            bytes: 0,
            cycles: 0,
            dying: &[],
            location: Location::default(),
            code: None,
        }
    }

    pub fn cost(&self, (byte, cycle): (f32, f32)) -> f32 {
        self.bytes as f32 * byte + self.cycles as f32 * cycle
    }

    #[inline]
    pub fn emit(&mut self, mnemonic: Mnemonic, (mode, operand): Operand) {
        // Variables are priced as if they will all get the zero page.
        let priced = if mode == Mode::Absolute
            && matches!(operand.base, Base::Slot(_) | Base::Parameter(_))
        {
            Mode::ZeroPage
        } else {
            mode
        };
        self.bytes += priced.size();
        self.cycles += mnemonic.cycles(priced);
        if let Some(code) = &mut self.code {
            code.push(Item::Code(
                Instruction::new(mnemonic, mode, operand),
                self.location,
            ));
        }
    }

    pub fn implied(&mut self, mnemonic: Mnemonic) {
        self.emit(mnemonic, (Mode::Implied, Expression::default()));
    }

    pub fn immediate(&mut self, mnemonic: Mnemonic, byte: u8) {
        self.emit(mnemonic, (Mode::Immediate, Expression::number(byte.into())));
    }

    /// A branch over the next `count` instructions.
    pub fn skip(&mut self, branch: Mnemonic, count: usize) {
        self.emit(
            branch,
            (Mode::Relative, Expression::at(Base::Skip, count as u16)),
        );
    }

    /// Emits code that seldom runs, so that its cycles do not count.
    pub fn rarely(&mut self, emit: impl FnOnce(&mut Self)) {
        let cycles = self.cycles;
        emit(self);
        self.cycles = cycles;
    }

    pub fn constant(&self, value: Value) -> Option<Constant> {
        self.task.function.constant(self.task.original(value))
    }

    pub fn number(&self, value: Value) -> Option<u8> {
        self.task
            .function
            .as_integer(self.task.original(value))
            .map(|bits| bits as u8)
    }

    pub fn holds(&self, register: Register, value: Value) -> bool {
        self.state.registers[register] == self.task.original(value)
    }

    pub fn holder(&self, value: Value) -> Option<Register> {
        REGISTERS
            .into_iter()
            .find(|&register| self.holds(register, value))
    }

    pub fn variable(&self, value: Value) -> Operand {
        let variables = self.task.request.variables;
        let own = || Expression::at(Base::Slot(variables.of(value).index() as u32), 0);
        (Mode::Absolute, variables.home(value).unwrap_or_else(own))
    }

    /// Makes sure that the variable of `value` holds it.
    pub fn save(&mut self, value: Value) {
        if self.state.is_unsaved(value) {
            let register = self
                .holder(value)
                .expect("an unsaved value is in a register");
            self.emit([Sta, Stx, Sty][register], self.variable(value));
            self.state.mark_saved(value);
        }
    }

    /// Saves whatever `register` alone holds, so that it can be overwritten.
    pub fn free(&mut self, register: Register) {
        let held = self.state.registers[register];
        if self
            .state
            .registers
            .iter()
            .filter(|&&each| each == held)
            .count()
            == 1
        {
            self.state
                .unsaved()
                .filter(|&value| self.task.original(value) == held)
                .for_each(|value| self.save(value));
        }
        self.state.registers[register] = NOTHING;
    }

    pub fn operand(&mut self, value: Value) -> Operand {
        match self.constant(value) {
            Some(constant) => (Mode::Immediate, constant.into()),
            None => {
                self.save(value);
                self.variable(value)
            }
        }
    }

    /// Brings `value` into `register`, and changes no other register nor the carry.
    pub fn fetch(&mut self, register: Register, value: Value) {
        if self.holds(register, value) || self.constant(value) == Some(Constant::Undefined) {
            return;
        }
        let old = self.state.registers[register];
        let step = self
            .number(value)
            .filter(|_| old != NOTHING)
            .and_then(|new| Some(new.wrapping_sub(self.number(old)?)));
        self.free(register);
        match (register, self.holder(value), step) {
            (_, Some(from), _) if register == A || from == A => self.transfer(from, register),
            (X | Y, _, Some(step @ (1 | 0xff))) => self.implied(step_of(register, step == 0xff)),
            _ => {
                let operand = self.operand(value);
                self.emit([Lda, Ldx, Ldy][register], operand);
            }
        }
        self.state.registers[register] = self.task.original(value);
        self.state.flags = self.task.original(value);
    }

    /// One of the two must be A, and `to` must be free.
    pub fn transfer(&mut self, from: Register, to: Register) {
        self.implied(if from == A {
            [Tax, Tay][to - X]
        } else {
            [Txa, Tya][from - X]
        });
        self.state.registers[to] = self.state.registers[from];
        self.state.flags = self.state.registers[from];
    }

    /// Brings up to three values into A, X and Y, in the order that costs least.
    pub fn fetch_all(&mut self, wanted: [Value; 3]) {
        const ORDERS: [[Register; 3]; 6] = [
            [X, Y, A],
            [Y, X, A],
            [A, X, Y],
            [A, Y, X],
            [X, A, Y],
            [Y, A, X],
        ];
        let follow = |processor: &mut Self, order: [Register; 3]| {
            for register in order
                .into_iter()
                .filter(|&register| wanted[register] != NOTHING)
            {
                processor.fetch(register, wanted[register]);
            }
        };
        let missing = REGISTERS
            .into_iter()
            .filter(|&r| wanted[r] != NOTHING && !self.holds(r, wanted[r]));
        let orders = if missing.count() > 1 {
            &ORDERS[..]
        } else {
            &ORDERS[..1]
        };
        let cost = |&&order: &&[Register; 3]| {
            let mut trial = Self::new(self.task, self.state);
            follow(&mut trial, order);
            trial.bytes + trial.cycles
        };
        let best = if let [only] = orders {
            Some(only)
        } else {
            orders.iter().min_by_key(cost)
        };
        follow(self, best.copied().unwrap_or(REGISTERS));
    }

    /// Says that the operation has read its arguments, so that those that die need no saving.
    pub fn release(&mut self) {
        for &value in self.dying {
            self.state.mark_saved(value);
        }
    }

    /// Clears from the state what nothing can ask for again.
    pub fn forget(&mut self, is_dead: impl Fn(Value) -> bool) {
        let State {
            registers, flags, ..
        } = &mut self.state;
        for held in registers.iter_mut().chain([flags]) {
            if *held != NOTHING && !self.task.copied[held.index()] && is_dead(*held) {
                *held = NOTHING;
            }
        }
    }

    /// Notes that `register`, which was free or holds its original, has the new `value`.
    pub fn define(&mut self, register: Register, value: Value) {
        self.state.registers[register] = self.task.original(value);
        if !self.dying.contains(&value) {
            if self.state.unsaved[3] != NOTHING {
                self.save(self.state.unsaved[0]);
            }
            self.state.mark_unsaved(value);
        }
    }

    /// Emits an instruction that leaves `result` in `register` and the flags.
    pub fn compute(
        &mut self,
        mnemonic: Mnemonic,
        operand: Operand,
        register: Register,
        result: Value,
    ) {
        self.release();
        self.free(register);
        self.emit(mnemonic, operand);
        self.define(register, result);
        self.state.flags = result;
    }

    pub fn set_carry(&mut self, value: Value) -> Option<()> {
        match self.number(value).map(|bit| bit == 1) {
            Some(set) if self.state.carry != Carry::Known(set) => {
                self.implied(if set { Sec } else { Clc })
            }
            Some(_) => {}
            None => return (self.state.carry == Carry::Holds(value)).then_some(()),
        }
        Some(())
    }

    pub fn define_carry(&mut self, value: Option<&Value>) {
        self.state.carry = value
            .filter(|value| !self.dying.contains(value))
            .map_or(Carry::Unknown, |&v| Carry::Holds(v));
    }

    /// Makes a place ready and returns the operand that names it. An index goes in `register`;
    /// a place without one is offered under X alone, so that no form is tried twice.
    pub fn locate(
        &mut self,
        [low, high, index]: [Value; 3],
        register: Register,
    ) -> Option<Operand> {
        match (
            self.task.function.fixed_address(low, high),
            self.number(index),
            register,
        ) {
            (Some(address), Some(offset), X) => Some((Mode::Absolute, address.plus(offset.into()))),
            (Some(address), None, X | Y) => {
                self.fetch(register, index);
                Some(([Mode::AbsoluteX, Mode::AbsoluteY][register - X], address))
            }
            (None, _, Y) => {
                self.save(low);
                self.save(high);
                self.fetch(Y, index);
                Some((Mode::IndirectY, self.variable(low).1))
            }
            _ => None,
        }
    }
}

pub fn step_of(register: Register, down: bool) -> Mnemonic {
    [[Inc, Dec], [Inx, Dex], [Iny, Dey]][register][usize::from(down)]
}
