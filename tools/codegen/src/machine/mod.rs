//! 6502 code as lists of items, and the passes over it.

pub mod assembler;
pub mod dataflow;
pub mod falls;
mod flags;
pub mod interrupt;
pub mod layout;
mod leaps;
pub mod listing;
pub mod loops;
pub mod narrow;
pub mod order;
pub mod outline;
pub mod regions;
pub mod relax;
pub mod returns;
pub mod tails;
#[cfg(test)]
mod tests;
pub mod write;

use std::collections::BTreeMap;
use std::ops::Range;

use crate::ir::{Constant, Location, SymbolId};
use crate::module::Module;
use crate::tradeoff::Tradeoff;

pub use c64_assembler::{Mnemonic, Mode, Part};

/// A jump costs few cycles, and which way is the busier is a guess. So bytes count for more here.
const WEIGHT_OF_BYTES: f32 = 4.0;

/// What the passes know besides a function's code.
pub struct Context<'a> {
    pub module: &'a Module,
    /// The statics that are there.
    pub zero_page: &'a BTreeMap<SymbolId, u16>,
    pub summaries: &'a dataflow::Summaries,
    pub panic: SymbolId,
    pub symbol: SymbolId,
    /// The function does not count on what is on the hardware stack.
    pub may_push: bool,
    pub tradeoff: Tradeoff,
    /// How often it may be called in a row.
    pub burst: f32,
}

impl Context<'_> {
    /// How many bytes a cycle is worth in code that runs `heat` times a call.
    fn cycle(&self, heat: f32) -> f32 {
        let (byte, cycle) = self.tradeoff.prices(heat);
        cycle / (byte * WEIGHT_OF_BYTES)
    }

    /// Likewise for a cycle that sharing adds.
    fn sharing(&self, heat: f32, repeats: f32) -> f32 {
        self.tradeoff.sharing(heat, self.burst * repeats)
    }

    fn is_panic(&self, item: &Item) -> bool {
        item.is(Mnemonic::Jsr) && item.operand() == Some(self.panic.into())
    }
}

/// Bytes that are better within one page.
#[derive(Clone)]
pub struct Span {
    pub offsets: Range<u32>,
    /// How many cycles of a run it is thought to cost if they are not.
    pub cycles: f32,
}

/// What an expression is relative to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    #[default]
    Zero,
    Symbol(SymbolId),
    /// A label within the same list of items.
    Local(u32),
    /// A variable of this function that has no address yet.
    Slot(u32),
    /// A variable of this function's callee: the one that holds its parameter number `offset`.
    Parameter(SymbolId),
    /// The end of the instruction that is `offset` further on.
    Skip,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expression {
    pub base: Base,
    pub offset: u16,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    pub mode: Mode,
    pub operand: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Code(Instruction, Location),
    /// An instruction that a person wrote, which no pass may change.
    Verbatim(Instruction, Location),
    /// Defines a [`Base::Local`] or a [`Base::Symbol`].
    Label(Base),
    Byte(Expression),
    Word(Expression),
}

impl Expression {
    pub fn number(offset: u16) -> Self {
        Self {
            offset,
            ..Self::default()
        }
    }

    pub fn at(base: Base, offset: u16) -> Self {
        Self {
            base,
            offset,
            part: Part::Whole,
        }
    }

    pub fn local(label: u32) -> Self {
        Self::at(Base::Local(label), 0)
    }

    pub fn plus(self, offset: u16) -> Self {
        Self {
            offset: self.offset.wrapping_add(offset),
            ..self
        }
    }

    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    pub fn symbol(&self) -> Option<SymbolId> {
        match self.base {
            Base::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// The value, given the address of the base.
    pub fn evaluate(&self, base: u16) -> u16 {
        self.part.of(base.wrapping_add(self.offset))
    }
}

impl From<SymbolId> for Expression {
    fn from(symbol: SymbolId) -> Self {
        Self::at(Base::Symbol(symbol), 0)
    }
}

impl From<Constant> for Expression {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Integer(bits) => Self::number(bits as u16),
            Constant::Undefined => Self::number(0),
            Constant::Address(symbol, offset) => Self::from(symbol).plus(offset),
            Constant::Low(symbol, offset) => Self::from(symbol).plus(offset).part(Part::Low),
            Constant::High(symbol, offset) => Self::from(symbol).plus(offset).part(Part::High),
        }
    }
}

impl Instruction {
    pub fn new(mnemonic: Mnemonic, mode: Mode, operand: Expression) -> Self {
        Self {
            mnemonic,
            mode,
            operand,
        }
    }

    pub fn implied(mnemonic: Mnemonic) -> Self {
        Self::new(mnemonic, Mode::Implied, Expression::default())
    }

    pub fn absolute(mnemonic: Mnemonic, address: Expression) -> Self {
        Self::new(mnemonic, Mode::Absolute, address)
    }
}

impl Item {
    pub fn size(&self) -> u32 {
        match self {
            Self::Code(instruction, _) | Self::Verbatim(instruction, _) => instruction.mode.size(),
            Self::Label(_) => 0,
            Self::Byte(_) => 1,
            Self::Word(_) => 2,
        }
    }

    /// The instruction, if the compiler chose it.
    pub fn instruction(&self) -> Option<Instruction> {
        match *self {
            Self::Code(instruction, _) => Some(instruction),
            _ => None,
        }
    }

    pub fn is(&self, mnemonic: Mnemonic) -> bool {
        matches!(self, Self::Code(each, _) if each.mnemonic == mnemonic)
    }

    pub fn operand(&self) -> Option<Expression> {
        let mut copy = *self;
        copy.operand_mut().copied()
    }

    pub fn operand_mut(&mut self) -> Option<&mut Expression> {
        match self {
            Self::Code(instruction, _) | Self::Verbatim(instruction, _) => {
                Some(&mut instruction.operand)
            }
            Self::Byte(expression) | Self::Word(expression) => Some(expression),
            Self::Label(_) => None,
        }
    }

    /// The symbol that it refers to.
    pub fn symbol(&self) -> Option<SymbolId> {
        self.operand()?.symbol()
    }
}

pub fn size_of(items: &[Item]) -> u32 {
    items.iter().map(Item::size).sum()
}

/// The first number that no local label in `items` has.
pub fn free_label(items: &[Item]) -> u32 {
    let next = |item: &Item| match item {
        Item::Label(Base::Local(label)) => label + 1,
        _ => 0,
    };
    items.iter().map(next).max().unwrap_or(0)
}
