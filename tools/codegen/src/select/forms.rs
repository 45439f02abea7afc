//! The ways to carry out each operation. A form that does not apply gives `None`.

use super::processor::{A, Carry, NOTHING, Operand, Processor, REGISTERS, Register, X, Y, step_of};
use crate::byte::{Function, Instruction, Op, place};
use crate::ir::{BlockId, Value};
use crate::machine::{Base, Expression, Item, Mnemonic, Mode, size_of};
use Mnemonic::*;

const ACCUMULATOR: Operand = (
    Mode::Implied,
    Expression {
        base: Base::Zero,
        offset: 0,
        part: crate::machine::Part::Whole,
    },
);

/// The forms that could apply, whatever the registers hold, as a set of bits.
pub fn forms(function: &Function, instruction: &Instruction) -> u16 {
    let op = instruction.op;
    let all = (1 << form_count(op)) - 1;
    let paired = op.takes_two_bytes() || matches!(op, Op::Load { .. } | Op::Store { .. });
    if paired {
        all & by_place(function, place(Some(op), &instruction.args))
    } else {
        all
    }
}

/// Where forms come in pairs, the first of each indexes by X or not at all, and the second by Y.
pub fn by_place(function: &Function, place: Option<[Value; 3]>) -> u16 {
    match place.map(|[low, high, _]| function.fixed_address(low, high)) {
        None => 0x5555,
        Some(None) => 0xaaaa,
        Some(Some(_)) => 0xffff,
    }
}

/// Forms are numbered from 0 to below this.
fn form_count(op: Op) -> usize {
    match op {
        Op::Load { .. } | Op::Store { .. } | Op::Subtract => 6,
        Op::Add => 5,
        Op::And | Op::Or | Op::Xor | Op::SignedLess | Op::Step(_) => 4,
        Op::Copy | Op::Pass(..) => 3,
        Op::ShiftLeft | Op::ShiftRight => 2,
        _ => 1,
    }
}

impl Processor<'_> {
    pub fn perform(&mut self, at: (BlockId, usize), form: usize) -> Option<()> {
        let instruction = &self.task.function[at.0].instructions[at.1];
        let Instruction {
            op, args, results, ..
        } = instruction;
        match *op {
            Op::Copy if self.task.function.is_undefined(self.task.original(args[0])) => {
                (form == 0).then_some(())?
            }
            Op::Copy => {
                self.in_register(form, args[0])?;
                self.release();
                self.define(form, results[0]);
            }
            Op::Pass(callee, number) => {
                self.in_register(form, args[0])?;
                self.emit(
                    [Sta, Stx, Sty][form],
                    (
                        Mode::Absolute,
                        Expression::at(Base::Parameter(callee), number),
                    ),
                );
            }
            Op::Load { .. } if self.is_home(results[0], instruction) => (form == 0).then_some(())?,
            Op::Load { .. } => {
                let (register, index) = (form / 2, X + form % 2);
                let (load, operand) = (
                    [Lda, Ldx, Ldy][register],
                    self.locate(place(Some(*op), args)?, index)?,
                );
                load.opcode(operand.0)?;
                self.compute(load, operand, register, results[0]);
            }
            Op::Store { .. } => {
                let (register, index) = (form / 2, X + form % 2);
                let (store, operand) = (
                    [Sta, Stx, Sty][register],
                    self.locate_with(register, args[0], place(Some(*op), args)?, index)?,
                );
                store.opcode(operand.0)?;
                self.emit(store, operand);
                if self.is_home(args[0], instruction) {
                    self.state.mark_saved(args[0]);
                }
            }
            Op::Modify(mnemonic) => {
                let operand = self.locate(place(Some(*op), args)?, X)?;
                self.emit(mnemonic, operand);
                self.state.flags = results.first().copied().unwrap_or(NOTHING);
                if !op.keeps_carry() {
                    self.define_carry(None);
                }
            }
            Op::Subtract if self.dying.contains(&results[0]) && self.number(args[2]) == Some(1) => {
                self.compare(form, args[0], args[1], place(Some(*op), args))?;
                self.define_carry(results.get(1));
            }
            Op::Add | Op::Subtract if form == 4 => self.add_carry_in_place(instruction)?,
            Op::And | Op::Or | Op::Xor | Op::Add | Op::Subtract | Op::SignedLess => {
                self.accumulate(instruction, form)?
            }
            Op::ShiftLeft | Op::ShiftRight => self.shift(instruction, form == 1)?,
            Op::Sign => {
                self.fetch(A, args[0]);
                self.compute(
                    Ora,
                    (Mode::Immediate, Expression::number(0x7f)),
                    A,
                    results[0],
                );
                self.skip(Bmi, 1);
                self.immediate(Lda, 0);
            }
            Op::Step(step) => self.step(args[0], step, results[0], form)?,
            Op::Count { down } => self.count(args, results, down),
            Op::Call(target) => self.call(target, instruction, at)?,
            Op::CheckStack => self.check_stack()?,
            Op::Assembly(snippet) => self.insert(&self.task.request.module.snippets[snippet]),
        }
        self.release();
        let dying = self.dying;
        self.forget(|value| dying.contains(&value));
        Some(())
    }

    /// Whether a load or a store goes to the home of `value`.
    fn is_home(&self, value: Value, access: &Instruction) -> bool {
        let home = self.task.request.variables.home(value);
        home.is_some() && home == access.named(self.task.function)
    }

    /// A value that is in a register already is not worth bringing into another just to store it.
    fn in_register(&mut self, register: Register, value: Value) -> Option<()> {
        (self.holder(value).unwrap_or(register) == register).then(|| self.fetch(register, value))
    }

    /// Has `value` in `register` and makes a place ready, without either undoing the other.
    fn locate_with(
        &mut self,
        register: Register,
        value: Value,
        place: [Value; 3],
        index: Register,
    ) -> Option<Operand> {
        if register == A && self.holds(index, value) && !self.holds(A, place[2]) {
            self.fetch(A, value);
        }
        let operand = self.locate(place, index)?;
        (register == A || operand.0 == Mode::Absolute).then(|| self.fetch(register, value))?;
        Some(operand)
    }

    /// Puts `a` in `register` and returns an operand for `b`, or for the place that stands for it.
    fn operands(
        &mut self,
        register: Register,
        [a, b]: [Value; 2],
        place: Option<[Value; 3]>,
        index: Register,
    ) -> Option<Operand> {
        if let Some(place) = place {
            return self.locate_with(register, a, place, index);
        }
        let operand = (index == X).then(|| self.operand(b))?;
        self.fetch(register, a);
        Some(operand)
    }

    /// Has six forms. Leaves Z and the carry as `CMP` does.
    pub fn compare(
        &mut self,
        form: usize,
        a: Value,
        b: Value,
        place: Option<[Value; 3]>,
    ) -> Option<()> {
        let operand = self.operands(form / 2, [a, b], place, X + form % 2)?;
        self.emit([Cmp, Cpx, Cpy][form / 2], operand);
        (self.state.flags, self.state.carry) = (NOTHING, Carry::Unknown);
        Some(())
    }

    fn accumulate(&mut self, instruction: &Instruction, form: usize) -> Option<()> {
        let Instruction {
            op, args, results, ..
        } = instruction;
        let place = place(Some(*op), args);
        let sides = match form / 2 {
            0 => [args[0], args[1]],
            1 if op.commutes() && place.is_none() => [args[1], args[0]],
            1 if *op == Op::Subtract && place.is_none() && form == 2 => {
                return self.subtract_accumulator(instruction);
            }
            _ => return None,
        };
        let mut operand = self.operands(A, sides, place, X + form % 2)?;
        if !op.keeps_carry() {
            // A carry that is known to be wrong by one can be allowed for in a number.
            let usual = self.number(args[2]) == Some((*op == Op::Subtract).into());
            let wrong = usual && self.state.carry == Carry::Known(*op == Op::Add);
            let is_number = operand.0 == Mode::Immediate && operand.1.base == Base::Zero;
            match operand.1.offset {
                1.. if wrong && is_number && *op != Op::SignedLess => operand.1.offset -= 1,
                _ => self.set_carry(args[2])?,
            }
            self.define_carry(results.get(1));
        }
        let mnemonic = match op {
            Op::And => And,
            Op::Or => Ora,
            Op::Xor => Eor,
            Op::Add => Adc,
            _ => Sbc,
        };
        self.compute(mnemonic, operand, A, results[0]);
        if *op == Op::SignedLess {
            self.skip(Bvc, 1);
            self.rarely(|this| this.immediate(Eor, 0x80));
        }
        Some(())
    }

    /// Takes the byte in A from another, by adding its complement.
    fn subtract_accumulator(&mut self, instruction: &Instruction) -> Option<()> {
        let Instruction { args, results, .. } = instruction;
        (self.holds(A, args[1]) && !self.holds(A, args[0])).then_some(())?;
        let mut operand = self.operand(args[0]);
        let is_short = self.state.carry == Carry::Known(false) && self.number(args[2]) == Some(1);
        match self.number(args[0]) {
            Some(number @ ..=254) if is_short => {
                operand.1 = Expression::number(u16::from(number) + 1)
            }
            _ => self.set_carry(args[2])?,
        }
        self.release();
        self.free(A);
        self.immediate(Eor, 0xff);
        self.define_carry(results.get(1));
        self.compute(Adc, operand, A, results[0]);
        Some(())
    }

    fn shares_variable(&self, a: Value, result: Value) -> bool {
        self.task.request.variables.of(a) == self.task.request.variables.of(result)
    }

    /// Where `value` is to be counted up or down: in X or Y if it is there, else in memory.
    fn counter(&mut self, value: Value) -> Option<Register> {
        let register = [X, Y]
            .into_iter()
            .find(|&register| self.holds(register, value));
        if register.is_none() {
            self.save(value);
        }
        register
    }

    /// The high byte of a sum with a small number: a branch around `INC` or `DEC`.
    fn add_carry_in_place(&mut self, instruction: &Instruction) -> Option<()> {
        let Instruction {
            op, args, results, ..
        } = instruction;
        let down = match (op, self.number(args[1])?) {
            (Op::Add, 0) => false,
            (Op::Add, 0xff) | (Op::Subtract, 0) => true,
            _ => return None,
        };
        (self.dying.contains(&results[1]) && self.state.carry == Carry::Holds(args[2]))
            .then_some(())?;
        let register = self.counter(args[0]);
        (register.is_some() || self.shares_variable(args[0], results[0])).then_some(())?;
        self.release();
        register
            .into_iter()
            .for_each(|register| self.free(register));
        self.skip(if down { Bcs } else { Bcc }, 1);
        self.rarely(|this| this.change(register, down, results[0]));
        (self.state.flags, self.state.carry) = (NOTHING, Carry::Unknown);
        register
            .into_iter()
            .for_each(|register| self.define(register, results[0]));
        Some(())
    }

    /// Counts once in a register, or in the variable of `value`.
    fn change(&mut self, register: Option<Register>, down: bool, value: Value) {
        match register {
            Some(register) => self.implied(step_of(register, down)),
            None => self.emit(step_of(A, down), self.variable(value)),
        }
    }

    fn shift(&mut self, instruction: &Instruction, in_memory: bool) -> Option<()> {
        let Instruction {
            op, args, results, ..
        } = instruction;
        let rotates = self.number(args[1]) != Some(0);
        let mnemonic =
            [[Asl, Rol], [Lsr, Ror]][usize::from(*op == Op::ShiftRight)][usize::from(rotates)];
        if rotates {
            self.set_carry(args[1])?;
        }
        if in_memory {
            self.shares_variable(args[0], results[0])
                .then(|| self.save(args[0]))?;
            self.emit(mnemonic, self.variable(args[0]));
            self.state.flags = results[0];
        } else {
            self.fetch(A, args[0]);
            self.compute(mnemonic, ACCUMULATOR, A, results[0]);
        }
        self.define_carry(results.get(1));
        Some(())
    }

    fn step(&mut self, value: Value, step: i8, result: Value, form: usize) -> Option<()> {
        let register = REGISTERS.get(form).copied();
        match register {
            Some(A) => {
                let set = self.state.carry == Carry::Known(true);
                match self.state.carry {
                    Carry::Holds(_) => return None,
                    Carry::Unknown => self.implied(Clc),
                    Carry::Known(_) => {}
                }
                self.fetch(A, value);
                let amount = (step as u8).wrapping_sub(set.into());
                self.compute(
                    Adc,
                    (Mode::Immediate, Expression::number(amount.into())),
                    A,
                    result,
                );
                self.define_carry(None);
                return Some(());
            }
            Some(register) => {
                self.fetch(register, value);
                self.release();
                self.free(register);
                self.define(register, result);
            }
            None => self
                .shares_variable(value, result)
                .then(|| self.save(value))?,
        }
        (0..step.unsigned_abs()).for_each(|_| self.change(register, step < 0, result));
        self.state.flags = result;
        Some(())
    }

    fn count(&mut self, args: &[Value], results: &[Value], down: bool) {
        // Two bytes may be copies of one value, and so cannot both be counted in its register.
        let mut registers: Vec<Option<Register>> =
            args.iter().map(|&arg| self.counter(arg)).collect();
        for number in 1..args.len() {
            if registers[..number].contains(&registers[number]) {
                registers[number] = None;
                self.save(args[number]);
            }
        }
        self.release();
        registers
            .iter()
            .flatten()
            .for_each(|&register| self.free(register));
        let last = args.len() - 1;
        let change =
            |this: &mut Self, number: usize| this.change(registers[number], down, results[number]);
        if down {
            self.free(A);
            for number in 0..last {
                match registers[number] {
                    Some(register) => self.implied([Txa, Tya][register - X]),
                    None => self.emit(Lda, self.variable(results[number])),
                }
                self.skip(Bne, 3 * (last - number) - 2);
            }
            self.rarely(|this| (1..=last).rev().for_each(|number| change(this, number)));
            change(self, 0);
        } else {
            change(self, 0);
            for number in 1..=last {
                self.skip(Bne, 2 * (last - number) + 1);
                self.rarely(|this| change(this, number));
            }
        }
        self.state.flags = if down { results[0] } else { NOTHING };
        self.state.carry = Carry::Unknown;
        for (register, &result) in registers.into_iter().zip(results) {
            register
                .into_iter()
                .for_each(|register| self.define(register, result));
        }
    }

    fn insert(&mut self, snippet: &[Item]) {
        if !snippet.is_empty() {
            (self.state.flags, self.state.carry) = (NOTHING, Carry::Unknown);
            self.bytes += size_of(snippet);
        }
        let location = self.location;
        let located = snippet.iter().map(|&item| match item {
            Item::Verbatim(instruction, _) => Item::Verbatim(instruction, location),
            other => other,
        });
        if let Some(code) = &mut self.code {
            code.push(Item::Label(Base::Skip));
            code.extend(located);
        }
    }
}
