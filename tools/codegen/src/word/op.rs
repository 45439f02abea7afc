//! Operations on integers of up to 128 bits. A pointer is an integer of 16.

use super::float::{Float, Format};
use crate::ir::{self, Callee, Constant, Operation, SymbolId, Value};

pub type Function = ir::Function<Op>;
pub type Builder<'f> = ir::Builder<'f, Op>;
pub type Instruction = ir::Instruction<Op>;

pub const POINTER: u16 = 16;

/// The senses in which a result is promised not to overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exact {
    pub unsigned: bool,
    pub signed: bool,
}

pub const WRAPPING: Exact = Exact {
    unsigned: false,
    signed: false,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    /// Unsigned.
    Below,
    /// Signed.
    Less,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bits {
    Ones,
    LeadingZeros,
    TrailingZeros,
    Reversed,
}

/// A call of assembly, by llvm-mos's C convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Foreign {
    pub address: Constant,
    /// Bit n says that argument n is a pointer.
    pub pointer_args: u16,
    pub pointer_results: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Copy,
    /// A copy that forgets what was promised of its argument.
    Freeze,
    /// A copy that is promised to be from the first number up to the second, perhaps around the wrap.
    Within(u16, u16),
    Add(Exact),
    Subtract(Exact),
    Multiply(Exact),
    ShiftLeft(Exact),
    ShiftRight {
        signed: bool,
    },
    /// By less than the width, which is whole bytes.
    Rotate {
        left: bool,
    },
    /// Gives the quotient and the remainder.
    Divide {
        signed: bool,
    },
    And,
    Or,
    Xor,
    /// Gives one bit: whether the relation's truth is this.
    Compare(Relation, bool),
    Extend {
        signed: bool,
    },
    Truncate,
    Select,
    Bits(Bits),
    /// Has no effects, but is not counted as pure: no rule about integers holds for it.
    Float(Float, Format),
    /// A pointer plus an offset. `forward` promises that it moves up within one object.
    Offset {
        forward: bool,
    },
    /// `[base, index]`. An index of 8 bits plus the size is at most 256. One of 16 bits may
    /// also be used if the access does not cross a multiple of 256 from the base.
    Load {
        volatile: bool,
    },
    /// `[base, index, value]`, as for a load.
    Store {
        volatile: bool,
    },
    /// `[to, from, length]`
    CopyMemory {
        overlapping: bool,
    },
    /// `[to, byte, length]`
    FillMemory,
    /// `[left, right, length]`, as `memcmp`.
    CompareMemory,
    /// `[text]`, as `strlen`.
    TextLength,
    Call(SymbolId),
    /// `[address, arguments..]`, with the signature of the callee.
    CallIndirect(u64),
    CallForeign(Foreign),
    /// A snippet of the module.
    Assembly(usize),
    /// `[local]`: its life starts, or ends. These are gone before any pass on one function.
    Lifetime {
        starts: bool,
    },
}

impl Op {
    /// Whether its results depend on its arguments alone, so that it may run anywhere.
    pub fn is_pure(&self) -> bool {
        !self.has_effects()
            && !matches!(
                self,
                Self::Load { .. } | Self::CompareMemory | Self::TextLength | Self::Float(..)
            )
    }
}

impl Operation for Op {
    const COPY: Self = Self::Copy;
    const KEEPS_ENTRIES: bool = true;

    fn has_effects(&self) -> bool {
        matches!(
            self,
            Self::Load { volatile: true }
                | Self::Store { .. }
                | Self::CopyMemory { .. }
                | Self::FillMemory
                | Self::Call(_)
                | Self::CallIndirect(_)
                | Self::CallForeign(_)
                | Self::Assembly(_)
                | Self::Lifetime { .. }
        )
    }

    fn callee(&self) -> Option<Callee> {
        match *self {
            Self::Call(symbol) => Some(Callee::Direct(symbol)),
            Self::CallIndirect(signature) => Some(Callee::Indirect(signature)),
            _ => None,
        }
    }
}

/// See [`ir::Header::signature`].
pub fn signature(function: &Function, parameters: &[Value]) -> u64 {
    use std::hash::BuildHasher;
    let widths: Vec<u16> = parameters
        .iter()
        .map(|&value| function.width(value))
        .collect();
    rustc_hash::FxBuildHasher.hash_one(widths)
}

impl ir::Definitions<Op> {
    /// What `pointer` is an offset from, in the end.
    pub fn root(&self, mut pointer: Value) -> Value {
        while let Some((Op::Offset { .. }, &[base, _])) = self.get(pointer) {
            pointer = base;
        }
        pointer
    }
}

impl Builder<'_> {
    /// An operation whose result is as wide as its first argument.
    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.value(op, &[a, b], self.width(a))
    }

    pub fn with_number(&mut self, op: Op, a: Value, number: u128) -> Value {
        let b = self.like(a, number);
        self.binary(op, a, b)
    }

    /// A constant as wide as `model`.
    pub fn like(&mut self, model: Value, number: u128) -> Value {
        self.integer(self.width(model), number)
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.binary(Op::Add(WRAPPING), a, b)
    }

    pub fn subtract(&mut self, a: Value, b: Value) -> Value {
        self.binary(Op::Subtract(WRAPPING), a, b)
    }

    pub fn negate(&mut self, a: Value) -> Value {
        let zero = self.like(a, 0);
        self.subtract(zero, a)
    }

    pub fn shift_left(&mut self, a: Value, count: u16) -> Value {
        self.with_number(Op::ShiftLeft(WRAPPING), a, count.into())
    }

    pub fn shift_right(&mut self, a: Value, count: u16, signed: bool) -> Value {
        self.with_number(Op::ShiftRight { signed }, a, count.into())
    }

    pub fn compare(&mut self, relation: Relation, truth: bool, a: Value, b: Value) -> Value {
        self.value(Op::Compare(relation, truth), &[a, b], 1)
    }

    pub fn is_negative(&mut self, a: Value) -> Value {
        let zero = self.like(a, 0);
        self.compare(Relation::Less, true, a, zero)
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.value(Op::Select, &[condition, yes, no], self.width(yes))
    }

    /// Extends or truncates.
    pub fn resize(&mut self, a: Value, width: u16, signed: bool) -> Value {
        match width.cmp(&self.width(a)) {
            std::cmp::Ordering::Less => self.value(Op::Truncate, &[a], width),
            std::cmp::Ordering::Equal => a,
            std::cmp::Ordering::Greater => self.value(Op::Extend { signed }, &[a], width),
        }
    }

    /// So many bits of `a`, from one of its bytes on.
    pub fn part(&mut self, a: Value, byte: u16, width: u16) -> Value {
        match self.function.as_integer(a) {
            Some(bits) => self.integer(width, bits >> (8 * byte)),
            None => {
                let shifted = self.shift_right(a, 8 * byte, false);
                self.resize(shifted, width, false)
            }
        }
    }

    /// A number made of parts, each with the byte that it starts at.
    pub fn join(&mut self, parts: impl IntoIterator<Item = (u16, Value)>, width: u16) -> Value {
        parts
            .into_iter()
            .fold(self.integer(width, 0), |whole, (byte, part)| {
                let part = self.resize(part, width, false);
                let part = self.shift_left(part, 8 * byte);
                self.binary(Op::Or, whole, part)
            })
    }

    pub fn address(&mut self, symbol: SymbolId, offset: u16) -> Value {
        self.function
            .intern(POINTER, Constant::Address(symbol, offset))
    }

    pub fn offset(&mut self, pointer: Value, offset: Value) -> Value {
        self.binary(Op::Offset { forward: false }, pointer, offset)
    }

    pub fn load(&mut self, pointer: Value, width: u16, volatile: bool) -> Value {
        let index = self.integer(8, 0);
        self.value(Op::Load { volatile }, &[pointer, index], width)
    }

    pub fn store(&mut self, pointer: Value, value: Value, volatile: bool) {
        let index = self.integer(8, 0);
        self.push(Op::Store { volatile }, &[pointer, index, value], &[]);
    }
}
