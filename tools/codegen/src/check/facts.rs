//! What is known at one point: which names stand for the same byte, and which for a constant.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::Cell;
use super::terms::{Term, Terms};
use crate::ir::{SymbolId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Value(Value),
    /// A, X or Y.
    Register(usize),
    /// The bytes that set N and Z.
    Negative,
    Zero,
    Carry,
    Overflow,
    Cell(Cell),
    /// A byte of a static or a local, by its offset.
    Named(SymbolId, u16),
    /// What the function has pushed on a stack, the oldest at 0.
    Stacked(Stack, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stack {
    Hardware,
    Software,
}

pub const A: Name = Name::Register(0);
pub const X: Name = Name::Register(1);
pub const Y: Name = Name::Register(2);
pub const FLAGS: [Name; 4] = [Name::Negative, Name::Zero, Name::Carry, Name::Overflow];

#[derive(Clone, Default, PartialEq)]
pub struct Facts {
    /// Nothing is known of a name that is missing.
    pub terms: BTreeMap<Name, Term>,
    /// By [`Stack`].
    pub depths: [usize; 2],
    /// How many unknowns the terms are made of, at the start of a block.
    pub unknowns: usize,
}

impl Name {
    fn is_value(self) -> bool {
        matches!(self, Self::Value(_))
    }

    fn is_flag(self) -> bool {
        matches!(self, Self::Carry | Self::Overflow)
    }
}

impl Facts {
    pub fn get(&mut self, name: Name, terms: &mut Terms) -> Term {
        *self
            .terms
            .entry(name)
            .or_insert_with(|| match name.is_flag() {
                true => terms.unknown_flag(),
                false => terms.unknown(),
            })
    }

    pub fn set(&mut self, name: Name, term: Term) {
        self.terms.insert(name, term);
    }

    pub fn forget(&mut self, names: &[Name]) {
        names.iter().for_each(|name| _ = self.terms.remove(name));
    }

    pub fn learn_equal(&mut self, a: Term, b: Term, terms: &Terms) {
        let rank = |term: Term| (term.as_number().is_some(), terms.is_fixed(term));
        let (old, new) = if rank(a) > rank(b) { (b, a) } else { (a, b) };
        if !old.is_open() && !new.is_open() {
            let replaced = self.terms.values_mut().filter(|term| **term == old);
            replaced.for_each(|term| *term = new);
        }
    }

    /// Forgets how terms were computed, and drops those that are no value and no constant. The
    /// same facts then always have the same terms.
    pub fn simplify(&mut self, terms: &mut Terms) {
        let flags = self.terms.iter().filter(|(name, _)| name.is_flag());
        let flags: Vec<Term> = flags.map(|(_, &term)| term).collect();
        let mut renamed = FxHashMap::default();
        terms.reuse_after(0);
        // Values come first.
        self.terms.retain(|name, term| {
            if term.is_open() || terms.is_fixed(*term) {
                return name.is_value() || !term.is_open();
            }
            if name.is_value() {
                (renamed.entry(*term)).or_insert_with(|| match flags.contains(term) {
                    true => terms.unknown_flag(),
                    false => terms.unknown(),
                });
            }
            renamed.get(term).map(|new| *term = *new).is_some()
        });
        self.unknowns = terms.unknowns_used();
    }

    /// What is true on both of two paths. Both must be simplified, and so is the result.
    ///
    /// A value that is undefined on one path is wherever the other has it, so there the other
    /// path's word is taken for all that holds it.
    pub fn meet(&self, other: &Self, terms: &mut Terms) -> Self {
        let mut both: BTreeMap<Name, [Option<Term>; 2]> = BTreeMap::new();
        for (side, facts) in [self, other].into_iter().enumerate() {
            for (&name, &term) in &facts.terms {
                both.entry(name).or_default()[side] = Some(term);
            }
        }
        let mut trusted: [FxHashSet<Term>; 2] = Default::default();
        for (pair, side) in both.values().flat_map(|pair| [(pair, 0), (pair, 1)]) {
            if pair[1 - side] == Some(Term::UNDEFINED) {
                trusted[side].extend(pair[side].filter(|term| !term.is_open()));
            }
        }
        let is_trusted = |trusted: &[FxHashSet<Term>; 2], side: usize, term: Option<Term>| {
            term.is_some_and(|term| trusted[side].contains(&term))
        };
        // The two paths may each claim one place, for different values.
        let claimed = both
            .values()
            .filter(|pair| (0..2).all(|n| is_trusted(&trusted, n, pair[n])));
        for pair in claimed.copied().collect::<Vec<_>>() {
            (0..2).for_each(|side| _ = pair[side].map(|term| trusted[side].remove(&term)));
        }

        let mut merged = FxHashMap::default();
        terms.reuse_after(0);
        let mut meet = |pair: [Option<Term>; 2]| {
            let believed = (0..2).find(|&side| is_trusted(&trusted, side, pair[side]));
            let key = match (believed, pair) {
                _ if pair.contains(&Some(Term::UNTRACKED)) => return Some(Term::UNTRACKED),
                (Some(0), [Some(a), _]) => (a, Term::UNDEFINED),
                (Some(_), [_, Some(b)]) => (Term::UNDEFINED, b),
                (_, [Some(a), Some(b)]) if a == b && a.is_open() => return Some(a),
                (_, [Some(a), Some(b)]) if a.is_open() || b.is_open() => {
                    return Some(Term::UNTRACKED);
                }
                (_, [a, b]) => (a?, b?),
            };
            let agreed = key.0 == key.1 || key.0.is_open() || key.1.is_open();
            Some(match key.0.min(key.1) {
                term if agreed && terms.is_fixed(term) => term,
                _ => *merged.entry(key).or_insert_with(|| terms.unknown()),
            })
        };
        let met = both
            .into_iter()
            .filter_map(|(name, pair)| Some((name, meet(pair)?)));
        let mut facts = Self {
            terms: met.collect(),
            ..*self
        };
        facts.simplify(terms);
        facts
    }
}
