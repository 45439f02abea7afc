//! Which byte of a static or a local an operation names, and which it may change.

use super::{Function, Instruction, Op, place};
use crate::machine::Expression;
use crate::module::{Home, Module};

/// Whether `address` is in something that only its own name and pointers lead to.
fn is_private(module: &Module, address: Expression) -> bool {
    let data = address.symbol().and_then(|it| module.data(it));
    data.is_some_and(|it| {
        !matches!(
            it.home,
            Home::Placed(_) | Home::Reserved(_) | Home::ZeroPage
        )
    })
}

impl Instruction {
    fn base(&self, function: &Function) -> Option<(Expression, Option<u128>)> {
        let [low, high, index] = place(Some(self.op), &self.args)?;
        Some((
            function.fixed_address(low, high)?,
            function.as_integer(index),
        ))
    }

    /// The address that it reaches with no pointer and no index.
    pub fn named(&self, function: &Function) -> Option<Expression> {
        let (base, index) = self.base(function)?;
        Some(base.plus(index? as u16))
    }

    /// Likewise, if [`Self::may_change`] knows of all that changes the byte there.
    pub fn named_byte(&self, module: &Module, function: &Function) -> Option<Expression> {
        self.named(function).filter(|&it| is_private(module, it))
    }

    /// A volatile store counts too, since it may switch banks or let an interrupt handler in.
    pub fn may_change(&self, module: &Module, function: &Function, byte: Expression) -> bool {
        match (self.op, self.base(function)) {
            (Op::Store { volatile: false } | Op::Modify(_), Some((base, index)))
                if is_private(module, base) =>
            {
                let distance = byte.offset.wrapping_sub(base.offset);
                base.base == byte.base && index.map_or(distance < 256, |it| it == distance.into())
            }
            (op, _) => matches!(
                op,
                Op::Store { .. } | Op::Modify(_) | Op::Call(_) | Op::Assembly(_) | Op::CheckStack
            ),
        }
    }
}
