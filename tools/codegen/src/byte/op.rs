//! Operations on bytes and carries.
//!
//! A carry is a value of one bit that lives only in the processor's flag. So it has one use, in
//! the same block, and between its definition and that use come only operations that
//! [keep the carry](Op::keeps_carry).

use crate::ir::{self, Callee, Constant, Operation, SymbolId, Value};
use crate::machine::{Expression, Mnemonic};

pub type Function = ir::Function<Op>;
pub type Builder<'f> = ir::Builder<'f, Op>;
pub type Instruction = ir::Instruction<Op>;

/// How many bytes of arguments or of results go in A, X and Y.
pub const IN_REGISTERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Function(SymbolId),
    /// Through a routine that jumps to the address in the work area.
    Indirect {
        signature: u64,
        jump: SymbolId,
    },
    /// One of the compiler's routines, whose arguments are in place already.
    Routine(SymbolId),
    /// The program's own assembly, likewise.
    Foreign(Constant),
}

/// A *place* is three arguments, always the last: an address's low and high bytes and an index.
/// In an operation on two bytes, a place may stand in for the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Copy,
    And,
    Or,
    Xor,
    /// `[a, b, carry]` to `[sum, carry]`.
    Add,
    /// Likewise; a carry of 1 means no borrow.
    Subtract,
    /// The top of a signed subtraction: `[a, b, carry]` to a byte whose bit 7 says `a < b`.
    SignedLess,
    /// `[a, carry]` to `[shifted, carry]`.
    ShiftLeft,
    ShiftRight,
    /// All ones if bit 7 is 1, else zero.
    Sign,
    /// Adds a small number.
    Step(i8),
    /// Adds 1 to, or takes 1 from, several bytes. Each result shares its argument's variable.
    Count {
        down: bool,
    },
    Load {
        volatile: bool,
    },
    /// `[byte, place]`
    Store {
        volatile: bool,
    },
    /// Applies an instruction such as `INC` to a place. The last of a block may give the new byte,
    /// in the flags alone, to a branch on its sign or on its being zero.
    Modify(Mnemonic),
    Call(Target),
    /// Writes the variable of the callee's parameter with this number.
    Pass(SymbolId, u16),
    Assembly(usize),
    /// Makes room on the hardware stack for a recursive function.
    CheckStack,
}

impl Op {
    pub fn keeps_carry(self) -> bool {
        use Op::*;
        matches!(
            self,
            Copy | And | Or | Xor | Sign | Step(_) | Load { .. } | Store { .. } | Pass(..)
        ) || matches!(self, Modify(Mnemonic::Inc | Mnemonic::Dec))
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Add)
    }

    pub fn takes_two_bytes(self) -> bool {
        self.commutes() || matches!(self, Self::Subtract | Self::SignedLess)
    }
}

impl Operation for Op {
    const COPY: Self = Self::Copy;

    fn has_effects(&self) -> bool {
        use Op::*;
        matches!(
            self,
            Load { volatile: true }
                | Store { .. }
                | Modify(_)
                | Call(_)
                | Pass(..)
                | Assembly(_)
                | CheckStack
        )
    }

    fn callee(&self) -> Option<Callee> {
        match *self {
            Self::Call(Target::Function(symbol)) => Some(Callee::Direct(symbol)),
            Self::Call(Target::Indirect { signature, .. }) => Some(Callee::Indirect(signature)),
            _ => None,
        }
    }
}

/// Where the place starts among the arguments of an operation, or with `None` of a branch.
pub fn place_start(op: Option<Op>, args: &[Value]) -> Option<usize> {
    let has_place = match op {
        Some(Op::Load { .. } | Op::Store { .. } | Op::Modify(_)) => true,
        Some(op) => op.takes_two_bytes() && args.len() >= 5,
        None => args.len() == 5,
    };
    has_place.then(|| args.len() - 3)
}

pub fn place(op: Option<Op>, args: &[Value]) -> Option<[Value; 3]> {
    args[place_start(op, args)?..].try_into().ok()
}

impl Function {
    /// The address that two bytes make, if both are known when the program is linked.
    pub fn fixed_address(&self, low: Value, high: Value) -> Option<Expression> {
        match (self.constant(low)?, self.constant(high)?) {
            (Constant::Integer(low), Constant::Integer(high)) => {
                Some(Expression::number((high << 8 | low) as u16))
            }
            (Constant::Low(symbol, a), Constant::High(other, b)) if (symbol, a) == (other, b) => {
                Some(Expression::from(symbol).plus(a))
            }
            _ => None,
        }
    }

    /// The low and the high byte of an address.
    pub fn halves(&mut self, symbol: SymbolId, offset: u16) -> [Value; 2] {
        [Constant::Low, Constant::High].map(|half| self.intern(8, half(symbol, offset)))
    }

    pub fn undefined(&mut self) -> Value {
        self.intern(8, Constant::Undefined)
    }

    pub fn is_undefined(&self, value: Value) -> bool {
        self.constant(value) == Some(Constant::Undefined)
    }
}

impl Builder<'_> {
    pub fn byte(&mut self, number: u8) -> Value {
        self.integer(8, number.into())
    }

    pub fn carry(&mut self, set: bool) -> Value {
        self.integer(1, set.into())
    }

    pub fn logic(&mut self, op: Op, a: Value, number: u8) -> Value {
        let b = self.byte(number);
        self.value(op, &[a, b], 8)
    }

    /// An operation that gives a byte and a carry.
    pub fn chained(&mut self, op: Op, args: &[Value]) -> (Value, Value) {
        let results = self.emit(op, args, &[8, 1]);
        (results[0], results[1])
    }

    fn place_in(&mut self, symbol: SymbolId, offset: usize) -> [Value; 3] {
        let [low, high] = self.function.halves(symbol, offset as u16);
        [low, high, self.byte(0)]
    }

    pub fn load_into(&mut self, result: Value, symbol: SymbolId, offset: usize) {
        let place = self.place_in(symbol, offset);
        self.push(Op::Load { volatile: false }, &place, &[result]);
    }

    pub fn load_from(&mut self, symbol: SymbolId, offset: usize) -> Value {
        let result = self.function.new_value(8);
        self.load_into(result, symbol, offset);
        result
    }

    pub fn store_to(&mut self, symbol: SymbolId, offset: usize, byte: Value) {
        let [low, high, index] = self.place_in(symbol, offset);
        self.push(
            Op::Store { volatile: false },
            &[byte, low, high, index],
            &[],
        );
    }
}
