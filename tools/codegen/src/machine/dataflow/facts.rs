//! Which places are known to hold a constant, or the same as each other.

use super::effects::{
    A, CARRY, COMPARES, Effect, FIRST_VARIABLE, Kind, LOADS, NZ, Place, Places, STORES, TRANSFERS,
    X, Y, flag_of, register,
};
use super::liveness::Liveness;
use crate::machine::layout::{Chunk, End, entrances};
use crate::machine::{Context, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, narrow};

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Number(u8),
    /// A byte of an address that is not known yet.
    Address(Expression),
    Unknown(u32),
}

#[derive(Clone, Default, PartialEq)]
pub struct Facts {
    /// In the order in which they were written.
    held: Vec<(Place, Value)>,
    unknowns: u32,
    /// What N and Z are from, if it is a comparison in this chunk, and the carry that it left.
    compared: Option<[Value; 3]>,
}

impl Value {
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn constant(self) -> Option<Expression> {
        match self {
            Self::Number(number) => Some(Expression::number(number.into())),
            Self::Address(byte) => Some(byte),
            Self::Unknown(_) => None,
        }
    }
}

/// The facts at the start of each chunk that can be reached. None is about a place that is dead
/// there and among those that the pass `may_spoil`.
pub fn find(
    chunks: &[Chunk],
    liveness: &Liveness,
    may_spoil: Places,
    context: &Context,
) -> Vec<Option<Facts>> {
    let (mut known, mut is_new) = (vec![None; chunks.len()], vec![false; chunks.len()]);
    (known[0], is_new[0]) = (Some(Facts::default()), true);
    let entrances = entrances(chunks, &liveness.order);
    while is_new.contains(&true) {
        for &index in &liveness.order {
            if !std::mem::take(&mut is_new[index]) {
                continue;
            }
            let (chunk, mut facts) = (&chunks[index], known[index].clone().unwrap_or_default());
            facts.run(&chunk.items, &liveness.effects[index], context);
            for (number, &(to, _)) in chunk.next.iter().enumerate() {
                let Some(mut there) = facts.along(&chunk.end, number) else {
                    continue;
                };
                there.forget(may_spoil - liveness.at_start[to]);
                if entrances[to].len() > 1 {
                    there = known[to].as_ref().unwrap_or(&there).meet(&there);
                }
                if known[to].as_ref() != Some(&there) {
                    (known[to], is_new[to]) = (Some(there), true);
                }
            }
        }
    }
    known
}

impl Facts {
    pub fn peek(&self, place: Place) -> Option<Value> {
        self.held.iter().find(|it| it.0 == place).map(|it| it.1)
    }

    pub fn get(&mut self, place: Place) -> Value {
        self.peek(place).unwrap_or_else(|| {
            let value = self.unknown();
            self.held.insert(0, (place, value));
            value
        })
    }

    /// The variables that hold a value, from the one that has held it longest.
    pub fn variables_with(&self, value: Value) -> impl Iterator<Item = Place> {
        let holders = self
            .held
            .iter()
            .filter(move |it| it.1 == value && it.0 >= FIRST_VARIABLE);
        holders.map(|it| it.0)
    }

    fn unknown(&mut self) -> Value {
        self.unknowns += 1;
        Value::Unknown(self.unknowns)
    }

    fn forget(&mut self, places: Places) {
        self.held.retain(|it| !places.has(it.0));
        self.compared = self.compared.filter(|_| !places.has(NZ));
    }

    fn replace(&mut self, old: Value, number: u8) {
        let holders = self
            .held
            .iter_mut()
            .filter(|it| it.1 == old && old.constant().is_none());
        holders.for_each(|it| it.1 = Value::Number(number));
    }

    /// The value of a constant or a variable that is an instruction's operand.
    pub fn operand(&mut self, each: &Instruction, context: &Context) -> Option<Value> {
        if each.mode != Mode::Immediate {
            return context.variable(each).map(|it| self.get(it));
        }
        let number = narrow::early_address(context.module, context.zero_page, each.operand);
        Some(number.map_or(Value::Address(each.operand), |it| Value::Number(it as u8)))
    }

    /// What an instruction that is no barrier puts in the places that it writes, where that is known.
    pub fn outcome(
        &mut self,
        each: &Instruction,
        context: &Context,
    ) -> [Option<(Place, Value)>; 3] {
        let (mnemonic, variable) = (each.mnemonic, context.variable(each));
        let operand = self.operand(each, context);
        let (mut target, mut carry) = (variable, None);
        let mut fold = |place: Option<Place>, with: &dyn Fn(u8) -> Option<u8>| {
            target = place;
            with(self.peek(place?)?.number()?).map(Value::Number)
        };
        let number = operand.and_then(Value::number);
        let result = match mnemonic {
            Inx | Iny | Inc | Dex | Dey | Dec => {
                let place = match mnemonic {
                    Inx | Dex => Some(X),
                    Iny | Dey => Some(Y),
                    _ => variable,
                };
                let step = if matches!(mnemonic, Inx | Iny | Inc) {
                    1
                } else {
                    0xff
                };
                fold(place, &|it| Some(it.wrapping_add(step)))
            }
            And => fold(Some(A), &|it| Some(it & number?)),
            Ora => fold(Some(A), &|it| Some(it | number?)),
            Eor => fold(Some(A), &|it| Some(it ^ number?)),
            Adc | Sbc => fold(Some(A), &|_| None),
            Asl | Rol | Lsr | Ror => {
                let place = if each.mode == Mode::Implied {
                    Some(A)
                } else {
                    variable
                };
                let bit = if matches!(mnemonic, Asl | Rol) { 7 } else { 0 };
                carry = fold(place, &|it| Some(it >> bit & 1));
                None
            }
            Clc | Sec => {
                return [
                    Some((CARRY, Value::Number((mnemonic == Sec).into()))),
                    None,
                    None,
                ];
            }
            _ if let Some(to) = register(LOADS, mnemonic) => {
                target = Some(to);
                operand
            }
            _ if let Some(from) = register(STORES, mnemonic) => {
                return [variable.map(|it| (it, self.get(from))), None, None];
            }
            _ if let Some(&(_, from, to)) = TRANSFERS.iter().find(|it| it.0 == mnemonic) => {
                target = Some(to);
                Some(self.get(from))
            }
            _ if let Some(from) = register(COMPARES, mnemonic) => {
                let (result, at_least) = match (self.get(from), number) {
                    (value, Some(0)) => (Some(value), Some(true)),
                    (Value::Number(a), Some(b)) => {
                        (Some(Value::Number(a.wrapping_sub(b))), Some(a >= b))
                    }
                    _ => (None, None),
                };
                (target, carry) = (None, at_least.map(|it| Value::Number(it.into())));
                result
            }
            _ => return [None; 3],
        };
        let result = result.unwrap_or_else(|| self.unknown());
        [
            target.map(|it| (it, result)),
            Some((NZ, result)),
            carry.map(|it| (CARRY, it)),
        ]
    }

    pub fn step(&mut self, item: &Item, effect: &Effect, context: &Context) {
        let Item::Code(each, _) = item else {
            return self.forget(effect.writes);
        };
        if effect.kind == Kind::Barrier {
            self.forget(effect.writes);
            if each.mnemonic == Jsr
                && effect.kills.has(NZ)
                && context.summaries.of(each.operand).tests_result
            {
                let result = self.get(A);
                self.held.push((NZ, result));
            }
            return;
        }
        let outcome = self.outcome(each, context);
        self.forget(effect.writes);
        self.held.extend(outcome.into_iter().flatten());
        if let Some(from) = register(COMPARES, each.mnemonic) {
            let operand = self
                .operand(each, context)
                .unwrap_or_else(|| self.unknown());
            self.compared = Some([self.get(from), operand, self.get(CARRY)]);
        }
    }

    pub fn run(&mut self, items: &[Item], effects: &[Effect], context: &Context) {
        (items.iter().zip(effects)).for_each(|(item, effect)| self.step(item, effect, context));
    }

    /// Whether a branch would be taken.
    pub fn takes(&self, branch: Mnemonic) -> Option<bool> {
        let flag = self.peek(flag_of(branch))?.number()?;
        Some(match branch {
            Beq | Bcc | Bvc => flag == 0,
            Bne | Bcs | Bvs => flag != 0,
            _ => (flag >= 0x80) == (branch == Bmi),
        })
    }

    /// What holds on the edge with this number, if that can be taken.
    pub fn along(&self, end: &End, number: usize) -> Option<Self> {
        let mut facts = self.clone();
        let compared = facts.compared.take();
        match *end {
            End::Branch(branch) => match [branch, branch.opposite()][number] {
                taken if let Some(is_taken) = self.takes(taken) => {
                    return is_taken.then_some(facts);
                }
                taken @ (Bcc | Bcs) => {
                    let carry = facts.get(CARRY);
                    facts.replace(carry, (taken == Bcs).into());
                }
                Beq => {
                    // After BIT, N is not from the same byte as Z.
                    let result = facts.get(NZ);
                    if facts.held.iter().any(|it| it.0 != NZ && it.1 == result) {
                        facts.replace(result, 0);
                    }
                    if let Some([a, b, carry]) = compared {
                        facts.replace(carry, 1);
                        b.number().into_iter().for_each(|b| facts.replace(a, b));
                    }
                }
                _ => {}
            },
            End::Table(..) => facts.forget(Places::of(&[A, NZ])),
            _ => {}
        }
        Some(facts)
    }

    /// What both say, in a form that depends on nothing else.
    fn meet(&self, other: &Self) -> Self {
        let both = self
            .held
            .iter()
            .filter_map(|&(place, ours)| Some((place, (ours, other.peek(place)?))));
        let both: Vec<_> = both.collect();
        let one = |&(place, pair): &(Place, (Value, Value))| {
            if pair.0 == pair.1 && pair.0.constant().is_some() {
                return Some((place, pair.0));
            }
            let mut alike = both.iter().filter(|it| it.1 == pair);
            let first = alike.next()?.0;
            alike.next().map(|_| (place, Value::Unknown(first.into())))
        };
        Self {
            held: both.iter().filter_map(one).collect(),
            unknowns: Place::MAX.into(),
            compared: None,
        }
    }
}
