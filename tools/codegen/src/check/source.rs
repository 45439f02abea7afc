//! What a block of the byte IR means.

use super::facts::{Facts, Name};
use super::memory::Memory;
use super::terms::{Address, Term, Terms};
use crate::byte::{Function, Instruction, Op, Target, place};
use crate::ir::{Block, Constant, ExitKind, Operation, SymbolId, Test, Value};
use crate::machine::{Expression, Mnemonic, Part};

/// What the instructions must do too, in the same order.
#[derive(Debug)]
pub enum Effect {
    VolatileLoad(Address, Term),
    Store(Address, Term),
    Call(Call),
    Assembly,
}

#[derive(Debug)]
pub struct Call {
    pub target: Target,
    pub in_registers: Vec<Term>,
    /// The callee, the number of its parameter, and the argument.
    pub passed: Vec<(SymbolId, usize, Term)>,
    pub results: Vec<Term>,
}

/// A read of memory, which gives the same byte until the next effect.
pub struct Load {
    pub address: Address,
    pub byte: Term,
    /// The instructions have made it.
    pub made: bool,
}

#[derive(Default)]
pub struct Meaning {
    pub effects: Vec<Effect>,
    /// Those before each effect, and those after the last.
    pub loads: Vec<Vec<Load>>,
    /// The carries that go from one operation to the next and have not been seen in the flag. A
    /// wrong byte low in a long comparison would change its result in too few trials.
    pub carries: Vec<Term>,
    /// The exit's arguments, with the byte that it reads in place of a place.
    pub exit: Vec<Term>,
    /// For a branch, 1 if it takes its first edge.
    pub decision: Option<Term>,
}

pub struct Source<'a> {
    pub memory: &'a Memory<'a>,
    pub function: &'a Function,
    pub terms: &'a mut Terms,
    pub facts: &'a mut Facts,
}

pub fn address(memory: &Memory, terms: &mut Terms, address: Expression) -> Address {
    let (module, locals) = (memory.subject.module, &memory.subject.allocation.locals);
    terms.address(address, |symbol| {
        let data = module.data(symbol).or(locals.get(&symbol));
        data.map_or(1, |data| data.align)
    })
}

pub fn immediate(memory: &Memory, terms: &mut Terms, byte: Expression) -> Term {
    address(memory, terms, byte)[usize::from(byte.part == Part::High)]
}

/// What an instruction such as `INC` makes of a byte, and any carry.
pub fn modify(
    terms: &mut Terms,
    mnemonic: Mnemonic,
    byte: Term,
    carry: Term,
) -> (Term, Option<Term>) {
    use Mnemonic::*;
    let (shifted, carry) = match mnemonic {
        Inc => return (terms.step(byte, 1), None),
        Dec => return (terms.step(byte, -1), None),
        Asl | Lsr => terms.shift(mnemonic == Asl, byte, Term::ZERO),
        _ => terms.shift(mnemonic == Rol, byte, carry),
    };
    (shifted, Some(carry))
}

impl Source<'_> {
    pub fn value(&mut self, value: Value) -> Term {
        match self.function.constant(value) {
            Some(Constant::Undefined) => Term::UNDEFINED,
            Some(constant) => immediate(self.memory, self.terms, constant.into()),
            None => self.facts.get(Name::Value(value), self.terms),
        }
    }

    /// The meaning of no operations at all.
    pub fn start(&mut self) -> Meaning {
        Meaning {
            loads: vec![self.remembered()],
            ..Meaning::default()
        }
    }

    /// The bytes of statics and locals that are known, which the instructions may read again.
    fn remembered(&mut self) -> Vec<Load> {
        let first = Name::Named(SymbolId::new(0), 0);
        let known = self.facts.terms.range(first..).map_while(|(&name, &byte)| {
            let Name::Named(symbol, offset) = name else {
                return None;
            };
            let address = address(
                self.memory,
                self.terms,
                Expression::from(symbol).plus(offset),
            );
            Some(Load {
                address,
                byte,
                made: true,
            })
        });
        known.collect()
    }

    /// Follows what an operation that has just been performed shows of memory, or does to it.
    fn remember(&mut self, each: &Instruction, results: &[Term], meaning: &Meaning) {
        let named = |it: Expression| Some(Name::Named(it.symbol()?, it.offset));
        let place = place(Some(each.op), &each.args);
        let base = place.and_then(|[low, high, _]| self.function.fixed_address(low, high));
        let exact = each.named(self.function);
        let is_plain = matches!(each.op, Op::Store { volatile: false } | Op::Modify(_));
        if each.op.has_effects() && !matches!(each.op, Op::Load { .. } | Op::Pass(..)) {
            let base = base.filter(|it| is_plain && it.symbol().is_some());
            let last = if exact.is_some() { 0 } else { 255 };
            self.facts.terms.retain(|name, _| {
                match (*name, exact.filter(|_| base.is_some()).or(base)) {
                    (Name::Named(symbol, offset), Some(start)) => {
                        start.symbol() != Some(symbol) || offset.wrapping_sub(start.offset) > last
                    }
                    (name, _) => !matches!(name, Name::Named(..)),
                }
            });
        }
        let byte = match (each.op, meaning.effects.last()) {
            (Op::Load { volatile: false }, _) => results[0],
            (_, Some(&Effect::Store(_, byte))) if is_plain => byte,
            _ => return,
        };
        let name = exact.and_then(named).filter(|_| !byte.is_open());
        self.facts.terms.extend(name.map(|name| (name, byte)));
    }

    /// Also gives each value that the block defines its term.
    pub fn run(&mut self, block: &Block<Op>) -> Meaning {
        let (mut meaning, mut passed) = (self.start(), Vec::new());
        for instruction in &block.instructions {
            let results = self.perform(instruction, &mut meaning, &mut passed);
            self.remember(instruction, &results, &meaning);
            if meaning.loads.len() == meaning.effects.len() {
                meaning.loads.push(self.remembered());
            }
            for (&result, term) in instruction.results.iter().zip(results) {
                self.facts.set(Name::Value(result), term);
            }
        }
        let args = &block.exit.args;
        meaning.exit = args.iter().map(|&arg| self.value(arg)).collect();
        if let Some(address) = self.place(None, args) {
            meaning.exit[1] = self.load(address, &mut meaning);
        }
        if let ExitKind::Branch(test) = block.exit.kind {
            let args = &meaning.exit;
            meaning.decision = Some(match test {
                Test::Set => args[0],
                Test::Negative => self.terms.map(args[0], |byte| byte >> 7),
                Test::Equal => self.terms.pair(args[0], args[1], |a, b| (a == b).into()),
            });
        }
        meaning
    }

    fn place(&mut self, op: Option<Op>, args: &[Value]) -> Option<Address> {
        let [low, high, index] = place(op, args)?.map(|value| self.value(value));
        Some(self.terms.indexed([low, high], index))
    }

    fn load(&mut self, address: Address, meaning: &mut Meaning) -> Term {
        if let Some(&open) = address.iter().find(|half| half.is_open()) {
            return open;
        }
        let loads = &mut meaning.loads[meaning.effects.len()];
        let earlier = loads.iter().find(|load| load.address == address);
        let byte = earlier.map_or_else(|| self.terms.unknown(), |load| load.byte);
        loads.push(Load {
            address,
            byte,
            made: false,
        });
        byte
    }

    fn perform(
        &mut self,
        instruction: &Instruction,
        meaning: &mut Meaning,
        passed: &mut Vec<(SymbolId, usize, Term)>,
    ) -> Vec<Term> {
        let Instruction { op, results, .. } = instruction;
        let mut args: Vec<Term> = instruction.args.iter().map(|&it| self.value(it)).collect();
        let place = self.place(Some(*op), &instruction.args);
        if let Some(address) = place.filter(|_| op.takes_two_bytes()) {
            args[1] = self.load(address, meaning);
        }
        let is_carry = |(arg, _): &(&Value, &Term)| self.function.width(**arg) == 1;
        let carries = instruction
            .args
            .iter()
            .zip(&args)
            .filter(is_carry)
            .map(|it| *it.1);
        (meaning.carries).extend(carries.filter(|it| it.as_number().is_none() && !it.is_open()));
        let address = place.unwrap_or([Term::UNDEFINED; 2]);
        let chained = |(byte, carry)| vec![byte, carry];
        let mut effect = |effect, results| {
            meaning.effects.push(effect);
            results
        };
        let terms = &mut *self.terms;
        match *op {
            Op::Copy => args,
            Op::And => vec![terms.pair(args[0], args[1], |a, b| a & b)],
            Op::Or => vec![terms.pair(args[0], args[1], |a, b| a | b)],
            Op::Xor => vec![terms.pair(args[0], args[1], |a, b| a ^ b)],
            Op::Add => chained(terms.add(args[0], args[1], args[2])),
            Op::Subtract => chained(terms.subtract(args[0], args[1], args[2])),
            Op::SignedLess => vec![terms.combine([args[0], args[1], args[2]], |a, b, carry| {
                let difference = i16::from(a as i8) - i16::from(b as i8) - 1 + i16::from(carry);
                difference as u8 & 0x7f | u8::from(difference < 0) << 7
            })],
            Op::ShiftLeft => chained(terms.shift(true, args[0], args[1])),
            Op::ShiftRight => chained(terms.shift(false, args[0], args[1])),
            Op::Sign => vec![terms.map(args[0], |byte| (byte as i8 >> 7) as u8)],
            Op::Step(by) => vec![terms.step(args[0], by)],
            Op::Count { down } => {
                let (other, mut carry) = match down {
                    true => (Term::number(0xff), Term::ZERO),
                    false => (Term::ZERO, Term::ONE),
                };
                for byte in &mut args {
                    (*byte, carry) = terms.add(*byte, other, carry);
                }
                args
            }
            Op::Load { volatile: false } => vec![self.load(address, meaning)],
            Op::Load { volatile: true } => {
                let byte = terms.unknown();
                effect(Effect::VolatileLoad(address, byte), vec![byte])
            }
            Op::Store { .. } => effect(Effect::Store(address, args[0]), Vec::new()),
            Op::Modify(mnemonic) => {
                let old = self.load(address, meaning);
                let (new, _) = modify(self.terms, mnemonic, old, Term::UNDEFINED);
                meaning.effects.push(Effect::Store(address, new));
                vec![new]
            }
            Op::Pass(callee, number) => {
                passed.push((callee, number.into(), args[0]));
                Vec::new()
            }
            Op::Call(target) => {
                let results: Vec<Term> = results.iter().map(|_| terms.unknown()).collect();
                let call = Call {
                    target,
                    in_registers: args,
                    passed: std::mem::take(passed),
                    results: results.clone(),
                };
                effect(Effect::Call(call), results)
            }
            Op::Assembly(_) => effect(Effect::Assembly, Vec::new()),
            Op::CheckStack => Vec::new(),
        }
    }
}
