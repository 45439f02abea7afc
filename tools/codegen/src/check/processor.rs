//! A 6502 that computes with terms, and must do what a block's IR does.

use super::calls::calls;
use super::facts::{A, FLAGS, Facts, Name, Stack, X, Y};
use super::memory::Memory;
use super::source::{self, Effect, Meaning};
use super::terms::{Address, Term, Terms};
use super::{Verdict, require};
use crate::ir::Header;
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic, Mode, listing};
use crate::module::Contents;
use Mnemonic::*;

pub struct Processor<'a> {
    pub memory: &'a Memory<'a>,
    pub function: usize,
    pub terms: &'a mut Terms,
    pub facts: &'a mut Facts,
    pub meaning: &'a mut Meaning,
    /// How many of the effects it has had.
    pub done: usize,
    /// The difference and the carry from the last comparison.
    pub compared: Option<(Term, Term)>,
    /// That comparison's operands.
    pub operands: Option<(Term, Term)>,
    /// The last carry that was looked for among the IR's.
    pub noted: Option<Term>,
}

/// Where an operand leads.
#[derive(Clone, Copy)]
enum Operand {
    Own(Name),
    Immediate(Term),
    /// What the program sees, with how the instruction names it, and any index.
    Memory(Address, Expression, Option<Term>),
}

/// A branch forward within a chunk, and the facts in the trials that took it.
struct Skip {
    last_skipped: usize,
    taken: Term,
    facts: Facts,
    done: usize,
}

impl Processor<'_> {
    pub fn get(&mut self, name: Name) -> Term {
        self.facts.get(name, self.terms)
    }

    fn header(&self) -> &Header {
        &self.memory.subject.units[self.function].header
    }

    /// Whether `operand` is this routine or variable of the function's context.
    pub fn is_support(&self, operand: Expression, name: &str) -> bool {
        operand.symbol().is_some_and(|symbol| {
            let context = self.memory.subject.module[symbol].name.strip_prefix(name);
            context.is_some_and(|context| context.parse() == Ok(self.header().context))
        })
    }

    /// Returns the `RTS` or the call of the panic handler that ended it, if one did.
    pub fn run(&mut self, items: &[Item]) -> Verdict<Option<Mnemonic>> {
        let (mut skips, mut running) = (Vec::<Skip>::new(), Term::ONE);
        for (position, item) in items.iter().enumerate() {
            match item {
                Item::Code(branch, _) if branch.operand.base == Base::Skip => {
                    let condition = self.takes(branch.mnemonic)?;
                    let taken = self.terms.pair(running, condition, |a, b| a & b);
                    running = self.terms.pair(running, taken, |a, b| a ^ b);
                    skips.push(Skip {
                        last_skipped: position + usize::from(branch.operand.offset),
                        taken,
                        facts: self.facts.clone(),
                        done: self.done,
                    });
                }
                Item::Code(instruction, _) if self.stops(instruction) => {
                    require(skips.is_empty(), || "a branch skips its end".into())?;
                    return Ok(Some(instruction.mnemonic));
                }
                Item::Code(instruction, _) => self.perform(instruction).map_err(|problem| {
                    let text = listing::instruction(self.memory.subject.module, instruction);
                    format!("`{text}` (item {position}) {problem}")
                })?,
                // The program's own assembly keeps the registers.
                Item::Label(Base::Skip) => {
                    let is_due = matches!(self.due(), Some(Effect::Assembly));
                    require(is_due, || "assembly comes out of turn".into())?;
                    self.done += 1;
                    self.facts.forget(&FLAGS);
                }
                _ => {}
            }
            self.note_carry();
            for skip in skips.extract_if(.., |skip| skip.last_skipped == position) {
                running = self.terms.pair(running, skip.taken, |a, b| a | b);
                self.rejoin(skip)?;
            }
        }
        require(skips.is_empty(), || "a branch skips its end".into())?;
        Ok(None)
    }

    /// A carry may be kept the other way up.
    fn note_carry(&mut self) {
        let carry = self.facts.terms.get(&Name::Carry).copied();
        if let Some(carry) = carry.filter(|&it| self.noted.replace(it) != Some(it))
            && !self.meaning.carries.is_empty()
        {
            let inverse = self.terms.map(carry, |bit| bit ^ 1);
            self.meaning
                .carries
                .retain(|&it| it != carry && it != inverse);
        }
    }

    fn stops(&self, instruction: &Instruction) -> bool {
        let panic = self.memory.subject.module.find(c64_symbols::PANIC);
        let is_due = self
            .due()
            .is_some_and(|due| calls(due, instruction.operand));
        let panics = instruction.mnemonic == Jsr && instruction.operand.symbol() == panic;
        instruction.mnemonic == Rts || panics && !is_due
    }

    fn rejoin(&mut self, mut skip: Skip) -> Verdict {
        let is_even = skip.facts.depths == self.facts.depths && skip.done == self.done;
        require(is_even, || {
            "a branch skips a push, a store or a call".into()
        })?;
        let names = self.facts.terms.keys().chain(skip.facts.terms.keys());
        let differs = |name: &&Name| self.facts.terms.get(name) != skip.facts.terms.get(name);
        let mut names: Vec<Name> = names.filter(differs).copied().collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            let (skipped, ran) = (skip.facts.get(name, self.terms), self.get(name));
            let term = self.terms.choose(skip.taken, skipped, ran);
            self.facts.set(name, term);
        }
        Ok(())
    }

    /// 1 where this branch is taken.
    pub fn takes(&mut self, branch: Mnemonic) -> Verdict<Term> {
        let flag = self.get(match branch {
            Beq | Bne => Name::Zero,
            Bmi | Bpl => Name::Negative,
            Bcs | Bcc => Name::Carry,
            Bvs | Bvc => Name::Overflow,
            other => return Err(format!("{other:?} is no branch")),
        });
        let inverse = u8::from(matches!(branch, Bne | Bpl | Bcc | Bvc));
        Ok(match branch {
            Beq | Bne => self.terms.map(flag, |byte| u8::from(byte == 0) ^ inverse),
            Bmi | Bpl => self.terms.map(flag, |byte| byte >> 7 ^ inverse),
            _ => self.terms.map(flag, |bit| bit ^ inverse),
        })
    }

    pub fn due(&self) -> Option<&Effect> {
        self.meaning.effects.get(self.done)
    }

    fn direct(&mut self, address: Expression) -> Operand {
        match self.memory.variable(address) {
            Some(cell) => Operand::Own(Name::Cell(cell)),
            None => Operand::Memory(
                source::address(self.memory, self.terms, address),
                address,
                None,
            ),
        }
    }

    fn operand(&mut self, &Instruction { mode, operand, .. }: &Instruction) -> Verdict<Operand> {
        let (base, index) = match mode {
            Mode::Implied => return Ok(Operand::Own(A)),
            Mode::Immediate => {
                return Ok(Operand::Immediate(source::immediate(
                    self.memory,
                    self.terms,
                    operand,
                )));
            }
            Mode::Absolute => return Ok(self.direct(operand)),
            Mode::AbsoluteX => (source::address(self.memory, self.terms, operand), X),
            Mode::AbsoluteY => (source::address(self.memory, self.terms, operand), Y),
            Mode::IndirectY if self.is_support(operand, "__stack_pointer_") => {
                let (index, depth) = (self.get(Y), self.facts.depths[Stack::Software as usize]);
                let slot = index
                    .as_number()
                    .and_then(|it| depth.checked_sub(usize::from(it) + 1));
                let slot = slot.ok_or("reaches past what it took of the software stack")?;
                return Ok(Operand::Own(Name::Stacked(Stack::Software, slot)));
            }
            Mode::IndirectY | Mode::IndirectX => {
                let is_short = self.memory.cell(operand).is_some_and(|cell| cell < 255);
                require(is_short, || "has its pointer outside the zero page".into())?;
                let is_plain = mode == Mode::IndirectY || self.get(X) == Term::ZERO;
                require(is_plain, || "needs 0 in X".into())?;
                let halves = [0, 1].map(|half| self.direct(operand.plus(half)));
                let index = if mode == Mode::IndirectY { Y } else { X };
                (halves.map(|half| self.read(half)), index)
            }
            _ => return Err("has a mode that the checker does not know".into()),
        };
        let index = self.get(index);
        let named = match mode {
            Mode::IndirectX | Mode::IndirectY => Expression::default(),
            _ => operand,
        };
        Ok(Operand::Memory(
            self.terms.indexed(base, index),
            named,
            Some(index),
        ))
    }

    fn read(&mut self, operand: Operand) -> Term {
        let (address, named, index) = match operand {
            Operand::Own(name) => return self.get(name),
            Operand::Immediate(byte) => return byte,
            Operand::Memory(address, named, index) => (address, named, index),
        };
        let volatile = match self.due() {
            Some(&Effect::VolatileLoad(wanted, byte)) if matches(wanted, address) => Some(byte),
            _ => None,
        };
        let mut loads = self.meaning.loads[self.done].iter_mut();
        let load = loads.find(|it| it.address == address && !(it.made && volatile.is_some()));
        if let Some(load) = load {
            load.made = true;
            return load.byte;
        }
        if let Some(byte) = volatile {
            self.done += 1;
            return byte;
        }
        // The IR does not read it, so only the compiler's own bytes and tables can be of use.
        let data = named
            .symbol()
            .and_then(|it| self.memory.subject.module.data(it));
        let table = data
            .filter(|data| data.read_only)
            .map(|data| &data.contents);
        match (table, index, self.memory.scratch(named)) {
            (Some(Contents::Bytes(bytes, addresses)), ..) if addresses.is_empty() => {
                self.terms.map(index.unwrap_or(Term::ZERO), |index| {
                    let at = named.offset.wrapping_add(index.into());
                    bytes.get(usize::from(at)).copied().unwrap_or(0)
                })
            }
            (_, None, Some(cell)) => self.get(Name::Cell(cell)),
            _ => self.terms.unknown(),
        }
    }

    fn write(&mut self, operand: Operand, byte: Term) -> Verdict {
        let (address, scratch) = match operand {
            Operand::Own(name) => {
                self.facts.set(name, byte);
                return Ok(());
            }
            Operand::Immediate(_) => return Err("is no instruction".into()),
            Operand::Memory(address, named, index) => (
                address,
                self.memory.scratch(named).filter(|_| index.is_none()),
            ),
        };
        match self.due() {
            Some(&Effect::Store(to, it)) if matches(to, address) && it.accepts(byte) => {
                self.done += 1
            }
            _ if scratch.is_some() => {}
            Some(&Effect::Store(to, _)) if matches(to, address) => {
                return Err("stores the wrong byte".into());
            }
            _ => return Err("stores where the IR does not".into()),
        }
        scratch
            .into_iter()
            .for_each(|cell| self.facts.set(Name::Cell(cell), byte));
        Ok(())
    }

    fn set_flags(&mut self, byte: Term) {
        self.facts.set(Name::Negative, byte);
        self.facts.set(Name::Zero, byte);
    }

    fn push(&mut self, name: Name) {
        let (byte, depth) = (self.get(name), self.facts.depths[Stack::Hardware as usize]);
        self.facts.set(Name::Stacked(Stack::Hardware, depth), byte);
        self.facts.depths[Stack::Hardware as usize] += 1;
    }

    pub fn pull(&mut self, stack: Stack) -> Verdict<Term> {
        let depth = &mut self.facts.depths[stack as usize];
        *depth = depth.checked_sub(1).ok_or("pulls more than was pushed")?;
        let name = Name::Stacked(stack, *depth);
        let byte = self.get(name);
        self.facts.forget(&[name]);
        Ok(byte)
    }

    fn perform(&mut self, instruction: &Instruction) -> Verdict {
        let mnemonic = instruction.mnemonic;
        let exists = mnemonic.opcode(instruction.mode).is_some();
        require(exists, || "is no instruction".into())?;
        if mnemonic == Jsr {
            return self.call(instruction.operand);
        }
        let operand = self.operand(instruction)?;
        let register = match mnemonic {
            Ldx | Stx | Cpx | Inx | Dex | Tax | Tsx => X,
            Ldy | Sty | Cpy | Iny | Dey | Tay => Y,
            _ => A,
        };
        match self.compute(mnemonic, register, operand)? {
            Some(result) => {
                self.facts.set(register, result);
                self.set_flags(result);
                Ok(())
            }
            None => self.act(mnemonic, register, operand),
        }
    }

    /// The new byte for `register`, if the instruction is one that gives it one.
    fn compute(
        &mut self,
        mnemonic: Mnemonic,
        register: Name,
        operand: Operand,
    ) -> Verdict<Option<Term>> {
        Ok(Some(match mnemonic {
            Lda | Ldx | Ldy => self.read(operand),
            Tax | Tay => self.get(A),
            Txa => self.get(X),
            Tya => self.get(Y),
            Tsx => self.terms.unknown(),
            Pla => self.pull(Stack::Hardware)?,
            Inx | Iny | Dex | Dey => {
                let (old, up) = (self.get(register), matches!(mnemonic, Inx | Iny));
                self.terms.step(old, if up { 1 } else { -1 })
            }
            And | Ora | Eor => {
                let (a, b) = (self.get(A), self.read(operand));
                match mnemonic {
                    And => self.terms.pair(a, b, |a, b| a & b),
                    Ora => self.terms.pair(a, b, |a, b| a | b),
                    _ => self.terms.pair(a, b, |a, b| a ^ b),
                }
            }
            Adc | Sbc => {
                let (a, mut b, carry) = (self.get(A), self.read(operand), self.get(Name::Carry));
                if mnemonic == Sbc {
                    b = self.terms.map(b, |b| !b);
                }
                let (sum, carry) = self.terms.add(a, b, carry);
                let overflow = |a: u8, b: u8, sum: u8| ((a ^ sum) & (b ^ sum)) >> 7;
                let overflow = self.terms.combine([a, b, sum], overflow);
                self.facts.set(Name::Carry, carry);
                self.facts.set(Name::Overflow, overflow);
                sum
            }
            _ => return Ok(None),
        }))
    }

    fn act(&mut self, mnemonic: Mnemonic, register: Name, operand: Operand) -> Verdict {
        match mnemonic {
            Sta | Stx | Sty => {
                let byte = self.get(register);
                self.write(operand, byte)?;
            }
            Cmp | Cpx | Cpy => {
                let (a, b) = (self.get(register), self.read(operand));
                let (difference, carry) = self.terms.subtract(a, b, Term::ONE);
                self.set_flags(difference);
                self.facts.set(Name::Carry, carry);
                (self.compared, self.operands) = (Some((difference, carry)), Some((a, b)));
            }
            Bit => {
                let (a, byte) = (self.get(A), self.read(operand));
                let common = self.terms.pair(a, byte, |a, b| a & b);
                let overflow = self.terms.map(byte, |byte| byte >> 6 & 1);
                self.facts.set(Name::Negative, byte);
                self.facts.set(Name::Zero, common);
                self.facts.set(Name::Overflow, overflow);
            }
            Inc | Dec | Asl | Lsr | Rol | Ror => {
                let (old, carry) = (self.read(operand), self.get(Name::Carry));
                let (new, out) = source::modify(self.terms, mnemonic, old, carry);
                self.write(operand, new)?;
                self.set_flags(new);
                self.facts.set(Name::Carry, out.unwrap_or(carry));
            }
            Clc => self.facts.set(Name::Carry, Term::ZERO),
            Sec => self.facts.set(Name::Carry, Term::ONE),
            Clv => self.facts.set(Name::Overflow, Term::ZERO),
            Pha => self.push(A),
            // One byte in truth, but nothing else is ever pulled in its place.
            Php => FLAGS.into_iter().for_each(|flag| self.push(flag)),
            Plp => {
                for flag in FLAGS.into_iter().rev() {
                    let term = self.pull(Stack::Hardware)?;
                    self.facts.set(flag, term);
                }
            }
            Nop => {}
            _ => return Err("has no place in compiled code".into()),
        }
        Ok(())
    }
}

fn matches(wanted: Address, found: Address) -> bool {
    wanted == found || wanted.iter().any(|half| half.is_open())
}
