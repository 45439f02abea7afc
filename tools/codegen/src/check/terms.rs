//! Bytes whose values are not known.
//!
//! A term is what a byte would be in each of many *trials*. In 256 of them every unknown goes
//! through all its values, each in an order of its own; in the rest, unknowns are often equal or at
//! the edges where carries happen. Moving a byte keeps its term, and two computations give one term
//! if they agree in every trial. So no algebra is needed to follow a new way of doing arithmetic.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::SymbolId;
use crate::machine::{Expression, Part};

const TRIALS: usize = 320;
const PATTERNS: usize = 251;

type Trials = [u8; TRIALS];

/// Those below 256 are numbers. A flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

/// The low byte first.
pub type Address = [Term; 2];

impl Term {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    /// Any bits will do.
    pub const UNDEFINED: Self = Self(u32::MAX);
    /// Defined on some paths, where the facts cannot say what holds it. It is taken on trust.
    pub const UNTRACKED: Self = Self(u32::MAX - 1);

    pub fn number(number: u8) -> Self {
        Self(number.into())
    }

    pub fn as_number(self) -> Option<u8> {
        self.0.try_into().ok()
    }

    pub fn is_open(self) -> bool {
        self >= Self::UNTRACKED
    }

    /// Whether `found` will do where this is wanted.
    pub fn accepts(self, found: Self) -> bool {
        self == found || self.is_open()
    }
}

#[derive(Default)]
pub struct Terms {
    /// With each, whether it is part of an address that the linker fixes.
    trials: Vec<(Trials, bool)>,
    by_hash: FxHashMap<u64, Term>,
    unknowns: Vec<Term>,
    unknowns_used: usize,
    addresses: FxHashMap<Expression, Address>,
}

fn scramble(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
}

static UNKNOWNS: LazyLock<Vec<Trials>> = LazyLock::new(|| {
    let pattern = |number: usize| {
        let random = |trial: usize| scramble((number + 1) * TRIALS + trial);
        let mut trials: Trials = std::array::from_fn(|trial| {
            let (own, common) = (random(trial), scramble(trial) as u8);
            let edges = [0, 1, 0x7f, 0x80, 0xfe, 0xff, common, (own >> 8) as u8];
            match trial {
                ..256 => trial as u8,
                _ if own >> 3 & 1 == 0 => edges[own % 8],
                _ => [0, 0xff, common][trial % 3],
            }
        });
        (1..256).for_each(|last| trials.swap(last, random(last) % (last + 1)));
        trials
    };
    (0..PATTERNS).map(pattern).collect()
});

impl Terms {
    fn trials(&self, term: Term) -> Trials {
        match term.as_number() {
            Some(number) => [number; TRIALS],
            None => self.trials[term.0 as usize - 256].0,
        }
    }

    fn intern(&mut self, trials: Trials) -> Term {
        if trials[1..] == trials[..TRIALS - 1] {
            return Term::number(trials[0]);
        }
        let hash = FxBuildHasher.hash_one(trials);
        *self.by_hash.entry(hash).or_insert_with(|| {
            self.trials.push((trials, false));
            Term(self.trials.len() as u32 + 255)
        })
    }

    /// The same in every block, as numbers and addresses are.
    pub fn is_fixed(&self, term: Term) -> bool {
        let index = (term.0 as usize).checked_sub(256);
        index.is_none_or(|index| self.trials.get(index).is_some_and(|entry| entry.1))
    }

    /// Lets the unknowns after the first `used` be given out anew.
    pub fn reuse_after(&mut self, used: usize) {
        self.unknowns_used = used;
    }

    pub fn unknowns_used(&self) -> usize {
        self.unknowns_used
    }

    /// A byte that has nothing to do with any other.
    pub fn unknown(&mut self) -> Term {
        let number = self.unknowns_used;
        if number == self.unknowns.len() {
            let (mut trials, round) = (UNKNOWNS[number % PATTERNS], number / PATTERNS);
            trials[..256].rotate_left(round % 256);
            trials[256..].rotate_left(round / 256 % 64);
            let term = self.intern(trials);
            self.unknowns.push(term);
        }
        self.unknowns_used += 1;
        self.unknowns[number]
    }

    pub fn unknown_flag(&mut self) -> Term {
        let byte = self.unknown();
        self.map(byte, |byte| byte & 1)
    }

    /// A symbol may be anywhere that its alignment allows.
    pub fn address(&mut self, address: Expression, align: impl Fn(SymbolId) -> u16) -> Address {
        let whole = address.part(Part::Whole);
        let Some(symbol) = whole.symbol() else {
            return whole.offset.to_le_bytes().map(Term::number);
        };
        if let Some(&known) = self.addresses.get(&whole) {
            return known;
        }
        let (seed, mask) = (
            (symbol.index() + 1 + PATTERNS) * TRIALS,
            !(align(symbol) - 1),
        );
        let trials: [u16; TRIALS] =
            std::array::from_fn(|trial| whole.evaluate(scramble(seed + trial) as u16 & mask));
        let halves = [0, 8].map(|shift| self.intern(trials.map(|it| (it >> shift) as u8)));
        for half in halves.iter().filter(|half| half.as_number().is_none()) {
            self.trials[half.0 as usize - 256].1 = true;
        }
        self.addresses.insert(whole, halves);
        halves
    }

    #[inline]
    pub fn combine(&mut self, terms: [Term; 3], rule: impl Fn(u8, u8, u8) -> u8) -> Term {
        if let Some(&open) = terms.iter().filter(|term| term.is_open()).max() {
            return open;
        }
        let [mut a, b, c] = terms.map(|term| self.trials(term));
        for trial in 0..TRIALS {
            a[trial] = rule(a[trial], b[trial], c[trial]);
        }
        self.intern(a)
    }

    pub fn pair(&mut self, a: Term, b: Term, rule: impl Fn(u8, u8) -> u8) -> Term {
        self.combine([a, b, Term::ZERO], |a, b, _| rule(a, b))
    }

    pub fn map(&mut self, a: Term, rule: impl Fn(u8) -> u8) -> Term {
        self.combine([a, Term::ZERO, Term::ZERO], |a, _, _| rule(a))
    }

    pub fn choose(&mut self, flag: Term, yes: Term, no: Term) -> Term {
        let rule = |flag, yes, no| if flag == 1 { yes } else { no };
        match yes == no {
            true => yes,
            false => self.combine([flag, yes, no], rule),
        }
    }

    /// The sum and its carry.
    pub fn add(&mut self, a: Term, b: Term, carry: Term) -> (Term, Term) {
        let sum = |a: u8, b: u8, c: u8| u16::from(a).wrapping_add(b.into()).wrapping_add(c.into());
        (
            self.combine([a, b, carry], |a, b, c| sum(a, b, c) as u8),
            self.combine([a, b, carry], |a, b, c| (sum(a, b, c) >> 8) as u8),
        )
    }

    /// A carry of 1 means no borrow.
    pub fn subtract(&mut self, a: Term, b: Term, carry: Term) -> (Term, Term) {
        let inverse = self.map(b, |b| !b);
        self.add(a, inverse, carry)
    }

    /// The shifted byte, and the bit that left it.
    pub fn shift(&mut self, left: bool, byte: Term, carry: Term) -> (Term, Term) {
        if left {
            return self.add(byte, byte, carry);
        }
        let shifted = self.pair(byte, carry, |byte, carry| byte >> 1 | carry << 7);
        (shifted, self.map(byte, |byte| byte & 1))
    }

    pub fn step(&mut self, byte: Term, by: i8) -> Term {
        self.map(byte, |byte| byte.wrapping_add_signed(by))
    }

    pub fn indexed(&mut self, [low, high]: Address, index: Term) -> Address {
        if index == Term::ZERO {
            return [low, high];
        }
        let (low, carry) = self.add(low, index, Term::ZERO);
        [low, self.pair(high, carry, u8::wrapping_add)]
    }
}
