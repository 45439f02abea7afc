//! What the old code and the new hold, side by side, as terms that are equal only if their values are.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::machine::{Expression, Mnemonic, Mnemonic::*};

/// Below 256, that number.
pub type Term = u32;
const FIRST_RESULT: Term = 256;
const FIRST_UNKNOWN: Term = 1 << 31;

pub const OLD: usize = 0;
pub const NEW: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Register(usize),
    /// The byte that N and Z were set from.
    Result,
    Carry,
    Overflow,
    Cell(usize),
    /// A byte of an address. It is never written, and a test may show what it is.
    Constant(usize),
}

/// An instruction, which of its results, and its inputs.
type Recipe = (Mnemonic, Name, [Term; 3]);

#[derive(Default)]
pub struct Terms {
    recipes: Vec<Recipe>,
    known: BTreeMap<(usize, Name, [Term; 3]), Term>,
    constants: FxHashMap<Expression, usize>,
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    /// A name that is absent holds the same on both sides, and nothing else is known of it.
    pub held: BTreeMap<Name, [Term; 2]>,
    unknowns: u32,
    /// What the branches since the last join have shown.
    shown: Vec<(Term, Term)>,
}

pub fn number(term: Term) -> Option<u8> {
    term.try_into().ok()
}

impl Terms {
    pub fn constant(&mut self, byte: Expression) -> Name {
        let next = self.constants.len();
        Name::Constant(*self.constants.entry(byte).or_insert(next))
    }

    /// `which` is [`Name::Result`] or one of the other flags.
    pub fn apply(
        &mut self,
        state: &State,
        mnemonic: Mnemonic,
        which: Name,
        inputs: [Term; 3],
    ) -> Term {
        let [a, b] = [inputs[0], inputs[1]].map(number);
        let folded = match (mnemonic, which, a, b) {
            (Cmp, Name::Result, _, Some(0)) => return inputs[0],
            (Cmp, Name::Carry, _, Some(0)) => Some(1),
            (Cmp, Name::Result, Some(a), Some(b)) => Some(a.wrapping_sub(b)),
            (Cmp, Name::Carry, Some(a), Some(b)) => Some((a >= b).into()),
            (And, _, Some(a), Some(b)) => Some(a & b),
            (Ora, _, Some(a), Some(b)) => Some(a | b),
            (Eor, _, Some(a), Some(b)) => Some(a ^ b),
            (Rol, Name::Carry, Some(a), _) => Some(a >> 7),
            (Ror, Name::Carry, Some(a), _) => Some(a & 1),
            _ => None,
        };
        folded.map_or_else(
            || {
                let term = *self
                    .known
                    .entry((mnemonic as usize, which, inputs))
                    .or_insert_with(|| {
                        self.recipes.push((mnemonic, which, inputs));
                        FIRST_RESULT + self.recipes.len() as Term - 1
                    });
                state
                    .shown
                    .iter()
                    .find(|it| it.0 == term)
                    .map_or(term, |it| it.1)
            },
            Term::from,
        )
    }

    fn recipe(&self, term: Term) -> Option<Recipe> {
        self.recipes
            .get(term.checked_sub(FIRST_RESULT)? as usize)
            .copied()
    }
}

pub fn flag(branch: Mnemonic) -> Name {
    match branch {
        Bcc | Bcs => Name::Carry,
        Bvc | Bvs => Name::Overflow,
        _ => Name::Result,
    }
}

impl State {
    pub fn unknown(&mut self) -> Term {
        self.unknowns += 1;
        FIRST_UNKNOWN + self.unknowns
    }

    pub fn both(&mut self, name: Name) -> &mut [Term; 2] {
        self.held.entry(name).or_insert_with(|| {
            self.unknowns += 1;
            [FIRST_UNKNOWN + self.unknowns; 2]
        })
    }

    pub fn agrees(&self, name: Name) -> bool {
        self.held.get(&name).is_none_or(|[old, new]| old == new)
    }

    /// Lets the same code change these on both sides, or leave them as they are.
    pub fn may_change(&mut self, changes: impl Fn(Name) -> bool) {
        self.held.retain(|&name, [old, new]| {
            if changes(name) && old != new {
                self.unknowns += 2;
                (*old, *new) = (
                    FIRST_UNKNOWN + self.unknowns - 1,
                    FIRST_UNKNOWN + self.unknowns,
                );
                return true;
            }
            !changes(name)
        });
    }

    /// Whether the old code would take a branch.
    pub fn takes(&self, branch: Mnemonic) -> Option<bool> {
        let byte = number(self.held.get(&flag(branch))?[OLD])?;
        Some(match branch {
            Bmi => byte > 0x7f,
            Bpl => byte <= 0x7f,
            _ => (byte == 0) == matches!(branch, Beq | Bcc | Bvc),
        })
    }

    /// Notes that the old code takes a branch. Returns whether it can.
    pub fn take(&mut self, branch: Mnemonic, terms: &mut Terms) -> bool {
        if let Some(is_taken) = self.takes(branch) {
            return is_taken;
        }
        let tested = self.both(flag(branch))[OLD];
        match (branch, terms.recipe(tested)) {
            (Bcc | Bcs, _) => self.show(tested, (branch == Bcs).into()),
            (Beq, Some((Bit, ..))) => true,
            (Beq, Some((Cmp, Name::Result, inputs @ [a, b, _]))) => {
                let carry = terms.apply(self, Cmp, Name::Carry, inputs);
                self.show(tested, 0)
                    && self.show(carry, 1)
                    && (number(b).is_none() || self.show(a, b))
            }
            (Beq, _) => self.show(tested, 0),
            _ => true,
        }
    }

    /// Returns whether `term` can be that number.
    fn show(&mut self, term: Term, value: Term) -> bool {
        if number(term).is_some() {
            return term == value;
        }
        self.shown.push((term, value));
        let holders = self.held.values_mut().flatten().filter(|it| **it == term);
        holders.for_each(|it| *it = value);
        true
    }

    /// What is true of both, in a form that depends on nothing else.
    pub fn meet(mut self, mut other: Self) -> Self {
        let names: Vec<Name> = self.held.keys().chain(other.held.keys()).copied().collect();
        let pairs = |name| {
            (
                name,
                [OLD, NEW].map(|side| (self.both(name)[side], other.both(name)[side])),
            )
        };
        let pairs: BTreeMap<Name, _> = names.into_iter().map(pairs).collect();
        let mut counts = FxHashMap::<(Term, Term), usize>::default();
        pairs
            .values()
            .flatten()
            .for_each(|&pair| *counts.entry(pair).or_default() += 1);
        let is_number = |pair: (Term, Term)| pair.0 == pair.1 && number(pair.0).is_some();
        let (mut met, mut terms) = (Self::default(), FxHashMap::default());
        for (name, [old, new]) in pairs {
            if old != new || is_number(old) || counts[&old] > 2 {
                let term = |pair| {
                    if is_number(pair) {
                        pair.0
                    } else {
                        *terms.entry(pair).or_insert_with(|| met.unknown())
                    }
                };
                let both = [old, new].map(term);
                met.held.insert(name, both);
            }
        }
        met
    }
}
