//! What each instruction reads and writes.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::allocate::ZERO_PAGE;
use crate::machine::{Base, Context, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode};

/// A register, a flag or a variable.
pub type Place = u8;

pub const A: Place = 0;
pub const X: Place = 1;
pub const Y: Place = 2;
/// N and Z, as the byte that they were last set from.
pub const NZ: Place = 3;
pub const CARRY: Place = 4;
pub const OVERFLOW: Place = 5;
pub const FIRST_VARIABLE: Place = 6;

pub const REGISTERS: Places = Places([0b111, 0, 0]);
pub const FLAGS: Places = Places([0b111_000, 0, 0]);
pub const EVERYTHING: Places = Places([!0; 3]);
pub const NOTHING: Places = Places([0; 3]);

/// By register.
pub const LOADS: [Mnemonic; 3] = [Lda, Ldx, Ldy];
pub const STORES: [Mnemonic; 3] = [Sta, Stx, Sty];
pub const COMPARES: [Mnemonic; 3] = [Cmp, Cpx, Cpy];
/// Each with its source and its target.
pub const TRANSFERS: [(Mnemonic, Place, Place); 4] =
    [(Tax, A, X), (Tay, A, Y), (Txa, X, A), (Tya, Y, A)];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Places([u64; 3]);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It only copies a constant or a place.
    Move,
    /// It touches nothing but places.
    Pure,
    /// It reads or writes other memory.
    Access,
    /// Nothing moves across it: a call, a push, assembly, or a part of a skip.
    #[default]
    Barrier,
}

#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub kind: Kind,
    pub reads: Places,
    /// What it may change, and the part of that whose old value is lost for certain.
    pub writes: Places,
    pub kills: Places,
}

impl Places {
    pub fn of(places: &[Place]) -> Self {
        places.iter().fold(NOTHING, |all, &it| all.with(it))
    }

    #[inline]
    pub fn with(mut self, place: Place) -> Self {
        self.0[usize::from(place / 64)] |= 1 << (place % 64);
        self
    }

    #[inline]
    pub fn has(self, place: Place) -> bool {
        self.0[usize::from(place / 64)] >> (place % 64) & 1 == 1
    }

    pub fn iter(mut self) -> impl Iterator<Item = Place> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&it| it != 0)?;
            let bit = self.0[word].trailing_zeros();
            self.0[word] ^= 1 << bit;
            Some((word as u32 * 64 + bit) as Place)
        })
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        let [a, b, c] = (self & other).0;
        a | b | c != 0
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $($sign:tt)+) => {
        impl $name for Places {
            type Output = Self;

            #[inline]
            fn $method(self, Self([d, e, f]): Self) -> Self {
                let [a, b, c] = self.0;
                Self([a $($sign)+ d, b $($sign)+ e, c $($sign)+ f])
            }
        }
    };
}

operator!(BitOr, bitor, |);
operator!(BitAnd, bitand, &);
operator!(Sub, sub, &!);

impl BitOrAssign for Places {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The place of a byte of the compiler's zero page.
pub fn place_at(address: Expression) -> Option<Place> {
    let is_ours = address.base == Base::Zero && ZERO_PAGE.contains(&address.offset);
    is_ours.then(|| address.offset as Place + FIRST_VARIABLE)
}

pub fn address_of(variable: Place) -> Expression {
    Expression::number((variable - FIRST_VARIABLE).into())
}

/// The register of a load, a store or a comparison.
pub fn register(family: [Mnemonic; 3], mnemonic: Mnemonic) -> Option<Place> {
    (A..=Y).find(|&it| family[usize::from(it)] == mnemonic)
}

pub fn transfer(from: Place, to: Place) -> Option<Instruction> {
    let found = TRANSFERS.iter().find(|it| (it.1, it.2) == (from, to));
    found.map(|it| Instruction::implied(it.0))
}

pub fn flag_of(branch: Mnemonic) -> Place {
    match branch {
        Bcc | Bcs => CARRY,
        Bvc | Bvs => OVERFLOW,
        _ => NZ,
    }
}

impl Effect {
    /// What is live before it.
    #[inline]
    pub fn before(&self, after: Places) -> Places {
        (after - self.kills) | self.reads
    }

    /// Whether the two may change places, if nothing then depends on N and Z.
    pub fn commutes(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.writes, other.writes);
        self.kind.min(other.kind) <= Kind::Pure
            && self.kind.max(other.kind) < Kind::Barrier
            && !ours.meets(other.reads)
            && !theirs.meets(self.reads)
            && !ours.meets(theirs - NOTHING.with(NZ))
    }
}

impl Context<'_> {
    /// The variable at an address.
    pub(super) fn variable_at(&self, address: Expression) -> Option<Place> {
        place_at(address).filter(|&it| !self.summaries.named.has(it))
    }

    /// The variable that is an instruction's operand.
    pub(super) fn variable(&self, each: &Instruction) -> Option<Place> {
        self.variable_at(each.operand)
            .filter(|_| each.mode == Mode::Absolute)
    }

    pub(super) fn effects(&self, items: &[Item]) -> Vec<Effect> {
        let mut skipped = 0;
        let one = |item: &Item| {
            let may_not_run = skipped > 0;
            skipped -= u16::from(may_not_run);
            let effect = match item {
                Item::Code(each, _) => {
                    if each.operand.base == Base::Skip {
                        skipped = skipped.max(each.operand.offset);
                    }
                    self.effect(each)
                }
                Item::Label(Base::Skip) => Effect::default(),
                _ => Effect {
                    reads: REGISTERS | FLAGS,
                    writes: EVERYTHING,
                    ..Effect::default()
                },
            };
            match may_not_run {
                true => Effect {
                    kind: Kind::Barrier,
                    kills: NOTHING,
                    ..effect
                },
                false => effect,
            }
        };
        items.iter().map(one).collect()
    }

    pub(super) fn effect(&self, each: &Instruction) -> Effect {
        let Instruction {
            mnemonic,
            mode,
            operand,
        } = *each;
        let in_a = mode == Mode::Implied;
        let (kind, reads, writes): (_, &[Place], &[Place]) = match mnemonic {
            Lda => (Kind::Move, &[], &[A, NZ]),
            Ldx => (Kind::Move, &[], &[X, NZ]),
            Ldy => (Kind::Move, &[], &[Y, NZ]),
            Sta => (Kind::Move, &[A], &[]),
            Stx => (Kind::Move, &[X], &[]),
            Sty => (Kind::Move, &[Y], &[]),
            Tax => (Kind::Move, &[A], &[X, NZ]),
            Tay => (Kind::Move, &[A], &[Y, NZ]),
            Txa => (Kind::Move, &[X], &[A, NZ]),
            Tya => (Kind::Move, &[Y], &[A, NZ]),
            Clc | Sec => (Kind::Move, &[], &[CARRY]),
            Inx | Dex => (Kind::Pure, &[X], &[X, NZ]),
            Iny | Dey => (Kind::Pure, &[Y], &[Y, NZ]),
            Inc | Dec => (Kind::Pure, &[], &[NZ]),
            And | Ora | Eor => (Kind::Pure, &[A], &[A, NZ]),
            Adc | Sbc => (Kind::Pure, &[A, CARRY], &[A, NZ, CARRY, OVERFLOW]),
            Cmp => (Kind::Pure, &[A], &[NZ, CARRY]),
            Cpx => (Kind::Pure, &[X], &[NZ, CARRY]),
            Cpy => (Kind::Pure, &[Y], &[NZ, CARRY]),
            Bit => (Kind::Pure, &[A], &[NZ, OVERFLOW]),
            Asl | Lsr if in_a => (Kind::Pure, &[A], &[A, NZ, CARRY]),
            Rol | Ror if in_a => (Kind::Pure, &[A, CARRY], &[A, NZ, CARRY]),
            Asl | Lsr => (Kind::Pure, &[], &[NZ, CARRY]),
            Rol | Ror => (Kind::Pure, &[CARRY], &[NZ, CARRY]),
            Bcc | Bcs | Beq | Bne | Bmi | Bpl | Bvc | Bvs => {
                (Kind::Barrier, &[flag_of(mnemonic)], &[])
            }
            Pha => (Kind::Barrier, &[A], &[]),
            Pla => (Kind::Barrier, &[], &[A, NZ]),
            Php => (Kind::Barrier, &[NZ, CARRY, OVERFLOW], &[]),
            Plp => (Kind::Barrier, &[], &[NZ, CARRY, OVERFLOW]),
            Tsx => (Kind::Barrier, &[], &[X, NZ]),
            Clv => (Kind::Barrier, &[], &[OVERFLOW]),
            Txs | Rti | Brk | Jmp => (Kind::Barrier, &[A, X, Y], &[]),
            Cld | Sed | Cli | Sei | Nop => (Kind::Barrier, &[], &[]),
            Jsr => return self.call(operand),
            Rts => {
                return Effect {
                    reads: self.summaries.of(self.symbol.into()).returned(),
                    ..Effect::default()
                };
            }
        };
        let (mut kind, mut reads, mut writes) = (kind, Places::of(reads), Places::of(writes));
        if let Some(variable) = self.variable(each) {
            if mnemonic.writes_memory(mode) {
                writes = writes.with(variable);
            }
            if !STORES.contains(&mnemonic) {
                reads = reads.with(variable);
            }
        } else if kind != Kind::Barrier && !in_a && mode != Mode::Immediate {
            kind = Kind::Access;
            reads = match mode {
                Mode::AbsoluteX | Mode::IndirectX => reads.with(X),
                Mode::AbsoluteY | Mode::IndirectY => reads.with(Y),
                _ => reads,
            };
            if mode == Mode::IndirectY {
                let halves = [operand, operand.plus(1)].map(|it| self.variable_at(it));
                reads = halves.into_iter().flatten().fold(reads, Places::with);
            }
        }
        Effect {
            kind,
            reads,
            writes,
            kills: writes,
        }
    }

    fn call(&self, target: Expression) -> Effect {
        if target == self.panic.into() {
            return Effect::default();
        }
        let callee = self.summaries.of(target);
        Effect {
            kind: Kind::Barrier,
            reads: callee.arguments,
            writes: callee.writes | FLAGS,
            kills: callee.results | FLAGS,
        }
    }
}
