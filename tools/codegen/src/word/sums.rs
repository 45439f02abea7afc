//! An address as a root, some multiples and a number.

use super::ranges::Ranges;
use super::{Builder, Function, Op, WRAPPING};
use crate::ir::{BlockId, Value};

pub struct Sum {
    pub root: Value,
    pub terms: Vec<Term>,
    pub number: u16,
    /// Every step went up, within the root's object.
    pub forward: bool,
}

#[derive(Clone, Copy)]
pub struct Term {
    pub value: Value,
    pub scale: u16,
    /// The greatest that the multiple can be.
    pub most: u16,
}

/// What addresses have in common if they differ only by a number.
pub type Kin = (Value, Vec<(Value, u16)>);

impl Term {
    pub fn build(self, build: &mut Builder) -> Value {
        build.with_number(Op::Multiply(WRAPPING), self.value, self.scale.into())
    }
}

impl Sum {
    /// `pointer`, as it is in `block`.
    pub fn of(function: &Function, ranges: &Ranges, pointer: Value, block: BlockId) -> Self {
        let mut sum = Self {
            root: pointer,
            terms: Vec::new(),
            number: 0,
            forward: true,
        };
        while let Some((Op::Offset { forward }, &[base, offset])) = ranges.definitions.get(sum.root)
        {
            let (term, number) = split(function, ranges, offset, block);
            let is_whole = number == 0 || term.is_none();
            sum.forward &= forward
                && (is_whole || (number as i16) > 0 && term.is_some_and(|term| term.most < 256));
            (sum.root, sum.number) = (base, sum.number.wrapping_add(number));
            sum.terms.splice(0..0, term);
        }
        sum
    }

    pub fn kin(&self) -> Kin {
        (
            self.root,
            self.terms
                .iter()
                .map(|term| (term.value, term.scale))
                .collect(),
        )
    }
}

/// Takes an added number off an offset, unless a byte would no longer hold what is left.
fn split(
    function: &Function,
    ranges: &Ranges,
    offset: Value,
    block: BlockId,
) -> (Option<Term>, u16) {
    if let Some(number) = function.as_integer(offset) {
        return (None, number as u16);
    }
    let with_number = |value| match ranges.definitions.get(value)? {
        (op, &[inner, number]) => Some((op, inner, function.as_integer(number)? as u16)),
        _ => None,
    };
    let term = |value, scale: u16| {
        let most = ranges.at(value, block).greatest() * u128::from(scale);
        Term {
            value,
            scale,
            most: most.try_into().unwrap_or(u16::MAX),
        }
    };
    let whole = term(offset, 1);
    let (scaled, scale) = match with_number(offset) {
        Some((Op::Multiply(_), inner, factor)) => (inner, factor),
        Some((Op::ShiftLeft(_), inner, count @ ..16)) => (inner, 1 << count),
        _ => (offset, 1),
    };
    if let Some((Op::Add(_), inner, number)) = with_number(scaled)
        && (whole.most > 255 || term(inner, scale).most < 255)
    {
        return (Some(term(inner, scale)), number.wrapping_mul(scale));
    }
    (
        Some(Term {
            value: scaled,
            scale,
            ..whole
        }),
        0,
    )
}
