//! An address as a root, some multiples and a number.

use super::loops::Loop;
use super::ranges::Ranges;
use super::strides::{Stride, gcd};
use super::{Builder, Function, Op, POINTER, WRAPPING};
use crate::ir::{BlockId, Constant, Definitions, Value};
use crate::module::{Data, Home, Module};

#[derive(Clone)]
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
    /// The least and the greatest that it can be, and its stride.
    pub bounds: (i128, i128),
    pub stride: Stride,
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
        loop {
            let (base, offset, forward) = match ranges.definitions.get(sum.root) {
                Some((Op::Offset { forward }, &[base, offset])) => (base, offset, forward),
                // An address that was worked out as a number.
                Some((op @ (Op::Add(_) | Op::Or), &[offset, base]))
                    if let Some(start @ 256..) = function.as_integer(base)
                        && let most = ranges.at(offset, block).greatest()
                        && most
                            < if op == Op::Or {
                                1 << start.trailing_zeros()
                            } else {
                                start.min(0x4000)
                            } =>
                {
                    (base, offset, false)
                }
                _ => return sum,
            };
            sum.root = base;
            sum.include(function, ranges, offset, forward, block);
        }
    }

    fn include(
        &mut self,
        function: &Function,
        ranges: &Ranges,
        offset: Value,
        forward: bool,
        block: BlockId,
    ) {
        let is_wide = |value| ranges.at(value, block).greatest() > 255;
        // A row plus a column, of which the column can be the index.
        if let Some((Op::Add(exact), &[a, b])) = ranges.definitions.get(offset)
            && !ranges.is_number[offset.index()]
            && !function.is_constant(a)
            && !function.is_constant(b)
            && is_wide(a) != is_wide(b)
        {
            for part in if is_wide(a) { [b, a] } else { [a, b] } {
                self.include(function, ranges, part, forward && exact.unsigned, block);
            }
            return;
        }
        let (term, number) = split(function, ranges, offset, block);
        let is_whole = number == 0 || term.is_none();
        self.forward &= forward
            && (is_whole || (number as i16) > 0 && term.is_some_and(|term| term.most < 256));
        self.number = self.number.wrapping_add(number);
        self.terms.splice(0..0, term);
    }

    /// Where it can point in the object of this size that its root is in.
    pub fn reach(&self, function: &Function, size: u16) -> Option<Reach> {
        let Constant::Address(_, start) = function.constant(self.root)? else {
            return None;
        };
        let distance = Distance::new(self.terms.clone(), start.wrapping_add(self.number));
        let (mut bounds, mut stride) = (distance.bounds, distance.stride());
        let end = i128::from(size) - 1;
        // Steps forward within an object do not wrap.
        if bounds.1 > 0xffff && !(self.forward && bounds.0 >= 0) {
            (bounds, stride) = ((0, end), stride.wrapped(16));
        }
        let step = i128::from(stride.step.max(1));
        let (least, last) = (bounds.0.max(0), bounds.1.min(end));
        let first = least + (i128::from(stride.rest) - least).rem_euclid(step);
        (first <= last && size < 0x8000).then(|| Reach {
            first: first as usize,
            last: (last - (last - first) % step) as usize,
            step: step as usize,
        })
    }

    /// A start and a size that take in `length` bytes from here, and the step by which the real
    /// start may be later. A start that is far on often goes with a length that is short.
    pub fn covering(
        mut self,
        function: &Function,
        ranges: &Ranges,
        length: Value,
        block: BlockId,
    ) -> (Self, u16, u16) {
        let longest = ranges.at(length, block).greatest().min(0xffff) as u16;
        let (Some(count), more @ (..256 | 0xff00..)) = split(function, ranges, length, block)
        else {
            return (self, longest, 0);
        };
        let plus_number = |value, from| match ranges.definitions.get(value) {
            Some((Op::Add(_), &[a, b])) if a == from => {
                matches!(function.as_integer(b), Some(..256))
            }
            _ => value == from,
        };
        let end = |term: &Term| {
            (term.scale == count.scale && term.most < 0x4000).then_some(())?;
            // If these wrapped, the length would be more than any object's.
            let whole = match ranges.definitions.get(count.value) {
                Some((Op::Subtract(_), &[whole, taken])) if plus_number(taken, term.value) => {
                    Some(whole)
                }
                Some((Op::Add(_), &[a, b])) => {
                    [(a, b), (b, a)].into_iter().find_map(|(whole, less)| {
                        let (Op::Xor, &[taken, ones]) = ranges.definitions.get(less)? else {
                            return None;
                        };
                        (taken == term.value && function.as_integer(ones) == Some(0xffff))
                            .then_some(whole)
                    })
                }
                _ => None,
            };
            let most = whole.map(|it| ranges.at(it, block).bounds(false).1);
            let most = most.or_else(|| ranges.greatest_sum(term.value, count.value, block))?;
            let end = most * i128::from(term.scale) + i128::from(more as i16);
            (term.scale <= 32 && (0..0x4000).contains(&end)).then_some(end as u16)
        };
        let ends = self
            .terms
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, end(it)?)));
        match ends.filter(|&(at, end)| end < self.terms[at].most.saturating_add(longest)) {
            Some((at, end)) => {
                let step = self.terms.remove(at).scale;
                (self, end, step)
            }
            None => (self, longest, 0),
        }
    }

    /// Whether it is sure to be within the object that its root names.
    pub fn is_inside(&self, module: &Module, function: &Function) -> bool {
        let Some(Constant::Address(symbol, start)) = function.constant(self.root) else {
            return false;
        };
        let (least, most) =
            Distance::new(self.terms.clone(), start.wrapping_add(self.number)).bounds;
        let data = module
            .data(symbol)
            .filter(|it| matches!(it.home, Home::Anywhere | Home::Frame(_)));
        data.is_some_and(|it| least >= 0 && most < it.size.into())
    }

    pub fn build(&self, build: &mut Builder) -> Value {
        let op = Op::Offset { forward: false };
        let start = build.with_number(op, self.root, self.number.into());
        self.terms.iter().fold(start, |pointer, term| {
            let multiple = term.build(build);
            build.binary(op, pointer, multiple)
        })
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
    let term = |value: Value, scale: u16| {
        let (low, high) = ranges.at(value, block).bounds(false);
        let bounds = (low * i128::from(scale), high * i128::from(scale));
        let stride = ranges.strides[value.index()].times(scale.into());
        let (bounds, stride) = if bounds.1 > 0xffff {
            ((0, 0xffff), stride.wrapped(POINTER))
        } else {
            (bounds, stride)
        };
        Term {
            value,
            scale,
            most: bounds.1 as u16,
            bounds,
            stride,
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

/// Whether two pointers are into different objects, or one of them into constants that the other,
/// which is written through, cannot be.
pub fn are_apart(
    module: &Module,
    function: &Function,
    definitions: &Definitions<Op>,
    a: Value,
    b: Value,
) -> bool {
    let object = |pointer| match function.constant(definitions.root(pointer))? {
        Constant::Address(symbol, _) => Some((symbol, module.data(symbol)?)),
        _ => None,
    };
    let is_fixed = |data: &Data| matches!(data.home, Home::Placed(_) | Home::Reserved(_));
    match (object(a), object(b)) {
        (Some(a), Some(b)) => a.0 != b.0 && !(is_fixed(a.1) && is_fixed(b.1)),
        (Some((_, data)), None) | (None, Some((_, data))) => data.read_only,
        (None, None) => false,
    }
}

/// Offsets in an object, at equal steps.
#[derive(Clone, Copy)]
pub struct Reach {
    pub first: usize,
    pub last: usize,
    pub step: usize,
}

impl Reach {
    pub fn offsets(self) -> impl ExactSizeIterator<Item = usize> {
        (self.first..self.last + 1).step_by(self.step)
    }
}

/// How far one pointer is past another: some multiples, less others, plus a number.
pub struct Distance {
    added: Vec<Term>,
    taken: Vec<Term>,
    number: i16,
    /// Before it is cut to 16 bits.
    pub bounds: (i128, i128),
}

impl Distance {
    fn new(added: Vec<Term>, number: u16) -> Self {
        let ends = added.iter().map(|term| term.bounds);
        let bounds = ends.fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let distance = Self {
            added,
            taken: Vec::new(),
            number: 0,
            bounds,
        };
        distance.plus(number)
    }

    /// `None` unless they have one root.
    pub fn between(
        function: &Function,
        ranges: &Ranges,
        from: Value,
        to: Value,
        block: BlockId,
    ) -> Option<Self> {
        let [from, to] = [from, to].map(|it| Sum::of(function, ranges, it, block));
        Self::of(function, &from, &to)
    }

    pub fn of(function: &Function, from: &Sum, to: &Sum) -> Option<Self> {
        let lead = match [from.root, to.root].map(|root| function.constant(root)) {
            _ if from.root == to.root => 0,
            [Some(Constant::Address(s, a)), Some(Constant::Address(t, b))] if s == t => {
                b.wrapping_sub(a)
            }
            [Some(Constant::Integer(a)), Some(Constant::Integer(b))] => b.wrapping_sub(a) as u16,
            _ => return None,
        };
        let (mut taken, mut added) = (from.terms.clone(), to.terms.clone());
        taken.retain(|term| {
            let same = added
                .iter()
                .position(|it| (it.value, it.scale) == (term.value, term.scale));
            same.map(|position| added.remove(position)).is_none()
        });
        let mut distance = Self::new(
            added,
            lead.wrapping_add(to.number).wrapping_sub(from.number),
        );
        for Term { bounds, .. } in &taken {
            distance.bounds = (distance.bounds.0 - bounds.1, distance.bounds.1 - bounds.0);
        }
        Some(Self { taken, ..distance })
    }

    /// How far a loop's counter has to go, if it is sure to land on its end.
    pub fn to_end(function: &Function, ranges: &Ranges, cycle: &Loop) -> Option<Self> {
        let ending = cycle.ending?;
        let (start, step) = (ending.counter.start, ending.counter.step);
        (ending.is_exact() && function.width(start) == POINTER).then_some(())?;
        let (from, to) = if step > 0 {
            (start, ending.end)
        } else {
            (ending.end, start)
        };
        let distance = Self::between(function, ranges, from, to, cycle.entry.0)?;
        let lands = distance.is_multiple_of(step.unsigned_abs() as u64);
        (lands && distance.bounds.0 >= ending.ahead.into() && distance.bounds.1 <= 0xffff)
            .then_some(distance)
    }

    /// Whether the two pointers are always the same.
    pub fn is_nothing(&self) -> bool {
        self.added.is_empty() && self.taken.is_empty() && self.number == 0
    }

    pub fn plus(self, number: u16) -> Self {
        let sum = self.number.wrapping_add(number as i16);
        let change = i128::from(sum) - i128::from(self.number);
        let bounds = (self.bounds.0 + change, self.bounds.1 + change);
        Self {
            number: sum,
            bounds,
            ..self
        }
    }

    /// Of a distance that is not a constant, the rest is never negative.
    fn stride(&self) -> Stride {
        let terms = || self.added.iter().chain(&self.taken);
        let step = terms().fold(0, |step, term| gcd(step, term.stride.step));
        let rests = |terms: &[Term]| {
            terms
                .iter()
                .map(|it| i128::from(it.stride.rest))
                .sum::<i128>()
        };
        let rest = i128::from(self.number) + rests(&self.added) - rests(&self.taken);
        let rest = rest.checked_rem_euclid(step.into()).unwrap_or(rest.abs());
        Stride::new(step, rest as u64)
    }

    fn may_wrap(&self) -> bool {
        self.bounds.0 < -0x7fff || self.bounds.1 > 0x7fff
    }

    pub fn is_multiple_of(&self, size: u64) -> bool {
        let Stride { step, rest } = self.stride();
        gcd(step, rest).is_multiple_of(size) && (size.is_power_of_two() || !self.may_wrap())
    }

    /// Whether so many bytes at the first pointer, and so many at the second, never overlap.
    pub fn keeps_apart(&self, first: u16, second: u16) -> bool {
        let Stride { step, rest } = self.stride();
        let interleave = rest >= first.into() && rest + u64::from(second) <= step;
        !self.may_wrap()
            && (self.bounds.0 >= first.into() || -self.bounds.1 >= second.into() || interleave)
    }

    /// Whether the second pointer is the higher, if that is certain or they are equal.
    pub fn is_upwards(&self) -> Option<bool> {
        (!self.may_wrap() && (self.bounds.0 >= 0 || self.bounds.1 <= 0))
            .then_some(self.bounds.1 > 0)
    }

    pub fn low_byte(&self, build: &mut Builder) -> Value {
        let mut sum = build.integer(POINTER, self.number as u128);
        for (terms, op) in [
            (&self.added, Op::Add(WRAPPING)),
            (&self.taken, Op::Subtract(WRAPPING)),
        ] {
            for term in terms {
                let multiple = term.build(build);
                sum = build.binary(op, sum, multiple);
            }
        }
        build.resize(sum, 8, false)
    }
}
