//! Constant folding, algebra and reuse of results.

use smallvec::smallvec;

use super::{Bits, Exact, Function, Instruction, Op, POINTER, Relation, WRAPPING};
use crate::ir::{self, Constant, Exit, ExitKind, Folder, Value, Values, cleanup, mask, signed};
use crate::machine::Part;
use crate::module::{Contents, Home, Module};

type Walk<'f> = ir::Numbering<'f, Op>;

pub fn run(module: &Module, function: &mut Function) -> bool {
    let size = function.size();
    // A branch that folds can expose more constants.
    for _ in 0..4 {
        cleanup::tidy(function);
        let blocks = function.blocks.len();
        ir::renumber(function, &mut Rules { module });
        cleanup::tidy(function);
        if function.blocks.len() == blocks {
            break;
        }
    }
    function.size() != size
}

struct Rules<'m> {
    module: &'m Module,
}

/// The result of a two-operand operation on numbers of `width` bits, before masking.
pub fn evaluate(op: Op, a: u128, b: u128, width: u16) -> Option<u128> {
    let count = b.min(u128::from(width) - 1) as u32;
    Some(match op {
        Op::Add(_) | Op::Offset { .. } => a.wrapping_add(b),
        Op::Subtract(_) => a.wrapping_sub(b),
        Op::Multiply(_) => a.wrapping_mul(b),
        Op::ShiftLeft(_) => a << count,
        Op::ShiftRight { signed: false } => a >> count,
        Op::ShiftRight { signed: true } => (signed(a, width) >> count) as u128,
        Op::Rotate { left } => {
            let rest = u32::from(width) - count;
            let (up, down) = if left { (count, rest) } else { (rest, count) };
            a.unbounded_shl(up) | a.unbounded_shr(down)
        }
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Compare(Relation::Equal, truth) => ((a == b) == truth).into(),
        Op::Compare(Relation::Below, truth) => ((a < b) == truth).into(),
        Op::Compare(Relation::Less, truth) => {
            ((signed(a, width) < signed(b, width)) == truth).into()
        }
        _ => return None,
    })
}

impl Folder<Op> for Rules<'_> {
    fn fold(&mut self, walk: &mut Walk, instruction: &mut Instruction) -> Option<Values> {
        let Instruction {
            op, args, results, ..
        } = instruction;
        let function = &mut *walk.build.function;
        let undefined = |f: &Function, value| f.constant(value) == Some(Constant::Undefined);
        if op.is_pure() && !matches!(op, Op::Copy | Op::Select | Op::Truncate) {
            for arg in args.iter_mut() {
                if undefined(function, *arg) {
                    *arg = function.integer(function.width(*arg), 0);
                }
            }
        }
        let commutes = matches!(
            op,
            Op::Add(_) | Op::Multiply(_) | Op::And | Op::Or | Op::Xor
        ) || matches!(op, Op::Compare(Relation::Equal, _));
        let rank = |value| {
            (
                function.is_constant(value),
                function.as_integer(value).is_some(),
            )
        };
        if commutes && rank(args[0]) > rank(args[1]) {
            args.swap(0, 1);
        }
        let width = results.first().map_or(0, |&result| function.width(result));
        let value = match (*op, args.as_slice()) {
            (Op::Store { volatile: false }, &[_, _, v]) if undefined(function, v) => {
                return Some(Values::new());
            }
            (Op::Copy, &[a]) => a,
            (Op::Freeze | Op::Within(..), &[a]) if function.is_constant(a) => a,
            (Op::Freeze, &[a]) if is_order(&walk.definitions, a) => a,
            (Op::Extend { .. } | Op::Truncate, &[a]) => self.resize(walk, *op, a, width)?,
            (Op::Select, &[condition, yes, no]) => self.select(walk, condition, yes, no)?,
            (Op::Load { volatile: false }, &[base, index]) => {
                self.load(function, base, index, width)?
            }
            (Op::Divide { signed }, &[a, b]) => return self.divide(walk, signed, a, b),
            (_, &[a, b]) if op.is_pure() => {
                let numbers = function.as_integer(a).zip(function.as_integer(b));
                match (
                    *op,
                    numbers.and_then(|(x, y)| evaluate(*op, x, y, function.width(a))),
                ) {
                    (_, Some(bits)) => function.integer(width, bits),
                    (Op::Compare(relation, truth), _) => {
                        self.compare(walk, relation, truth, a, b)?
                    }
                    (op, _) => self.binary(walk, op, a, b)?,
                }
            }
            _ => return None,
        };
        Some(smallvec![value])
    }

    fn fold_exit(&mut self, walk: &mut Walk, exit: &mut Exit) {
        let Some(&subject) = exit.args.first() else {
            return;
        };
        let known = walk.build.function.as_integer(subject);
        match (&exit.kind, known) {
            (ExitKind::Branch(_), Some(bit)) => exit.take_edge(usize::from(bit == 0)),
            (ExitKind::Switch(cases), Some(bits)) => {
                exit.take_edge(
                    cases
                        .iter()
                        .position(|&case| case == bits)
                        .unwrap_or(cases.len()),
                );
            }
            (ExitKind::Table(entries), Some(index)) => {
                exit.take_edge(entries.get(index as usize).copied().unwrap_or(0));
            }
            (ExitKind::Branch(_), None) => {
                if let Some((Op::Xor, inner, 1)) = with_number(walk, subject) {
                    exit.args[0] = inner;
                    exit.edges.swap(0, 1);
                }
            }
            _ => {}
        }
    }

    fn is_reusable(&self, _: &Function, instruction: &Instruction) -> bool {
        instruction.op.is_pure()
    }
}

/// Matches an operation whose second operand is a number.
fn with_number(walk: &Walk, value: Value) -> Option<(Op, Value, u128)> {
    let (op, &[a, b]) = walk.definitions.get(value)? else {
        return None;
    };
    Some((op, a, walk.build.function.as_integer(b)?))
}

/// Whether `value` is the outcome of comparing two slices, of which nothing is ever promised.
fn is_order(definitions: &ir::Definitions<Op>, value: Value) -> bool {
    match definitions.get(value) {
        Some((Op::Extend { .. }, &[narrow])) => is_order(definitions, narrow),
        other => matches!(other, Some((Op::CompareMemory, _))),
    }
}

impl Rules<'_> {
    fn make(&mut self, walk: &mut Walk, op: Op, args: &[Value], width: u16) -> Value {
        walk.make(self, op, args, &[width])[0]
    }

    fn apply(&mut self, walk: &mut Walk, op: Op, a: Value, number: u128) -> Value {
        let b = walk.build.like(a, number);
        let width = if matches!(op, Op::Compare(..)) {
            1
        } else {
            walk.build.width(a)
        };
        self.make(walk, op, &[a, b], width)
    }

    /// Whether `value` is the address of something that the linker places, and so never at null.
    fn is_object(&self, function: &Function, value: Value) -> bool {
        let Some(Constant::Address(symbol, offset)) = function.constant(value) else {
            return false;
        };
        (self.module.data(symbol)).is_some_and(|it| {
            matches!(it.home, Home::Anywhere | Home::Frame(_)) && offset <= it.size
        })
    }

    fn resize(&mut self, walk: &mut Walk, op: Op, a: Value, width: u16) -> Option<Value> {
        let from = walk.build.width(a);
        match walk.build.function.constant(a) {
            Some(Constant::Integer(bits)) if op == (Op::Extend { signed: true }) => {
                return Some(walk.build.integer(width, signed(bits, from) as u128));
            }
            Some(constant @ Constant::Undefined) => {
                return Some(walk.build.function.intern(width, constant));
            }
            Some(Constant::Integer(bits)) => return Some(walk.build.integer(width, bits)),
            _ => {}
        }
        if let (Op::Truncate, Some((Op::Add(_), &[x, y]))) = (op, walk.definitions.get(a)) {
            let rest = remainder(walk, x, y, Some(width)).or(remainder(walk, y, x, Some(width)))?;
            return Some(self.make(walk, op, &[rest], width));
        }
        // A mask can be looked up, where a shift by a variable is a loop.
        if let Some((Op::ShiftRight { .. }, &[bits, count])) = walk.definitions.get(a)
            && (op, width) == (Op::Truncate, 1)
            && from <= 16
            && [bits, count]
                .iter()
                .all(|&it| !walk.build.function.is_constant(it))
        {
            let one = walk.build.like(a, 1);
            let place = self.make(walk, Op::ShiftLeft(WRAPPING), &[one, count], from);
            let bit = self.make(walk, Op::And, &[bits, place], from);
            return Some(self.apply(walk, Op::Compare(Relation::Equal, false), bit, 0));
        }
        let (inner, &[source]) = walk.definitions.get(a)? else {
            return None;
        };
        let op = match (inner, op) {
            (Op::Extend { .. }, Op::Truncate) => match width.cmp(&walk.build.width(source)) {
                std::cmp::Ordering::Equal => return Some(source),
                std::cmp::Ordering::Less => op,
                std::cmp::Ordering::Greater => inner,
            },
            (Op::Extend { signed: false }, _) => inner,
            _ if inner == op => op,
            _ => return None,
        };
        Some(self.make(walk, op, &[source], width))
    }

    fn select(
        &mut self,
        walk: &mut Walk,
        condition: Value,
        yes: Value,
        no: Value,
    ) -> Option<Value> {
        let function = &*walk.build.function;
        let undefined = |value| function.constant(value) == Some(Constant::Undefined);
        let width = function.width(yes);
        Some(
            match [condition, yes, no].map(|value| function.as_integer(value)) {
                [Some(0), ..] => no,
                [Some(_), ..] => yes,
                _ if yes == no || undefined(no) => yes,
                _ if undefined(yes) => no,
                [_, Some(1), Some(0)] if width > 1 => {
                    self.make(walk, Op::Extend { signed: false }, &[condition], width)
                }
                // The condition stays first, because the other may be poison when it is not chosen.
                [_, Some(1), _] if width == 1 => self.make(walk, Op::Or, &[condition, no], 1),
                [_, _, Some(0)] if width == 1 => self.make(walk, Op::And, &[condition, yes], 1),
                [_, Some(_), _] | [_, _, Some(_)] if width == 1 => {
                    let opposite = self.apply(walk, Op::Xor, condition, 1);
                    self.make(walk, Op::Select, &[opposite, no, yes], 1)
                }
                // Passing on what was tested needs no instruction.
                _ => {
                    let (Op::Compare(Relation::Equal, truth), &[a, b]) =
                        walk.definitions.get(condition)?
                    else {
                        return None;
                    };
                    let (same, other) = if truth { (yes, no) } else { (no, yes) };
                    let steps = matches!(with_number(walk, other), Some((Op::Add(_), from, _)) if from == a);
                    (same == b && steps).then_some(())?;
                    let [yes, no] = if truth { [a, other] } else { [other, a] };
                    self.make(walk, Op::Select, &[condition, yes, no], width)
                }
            },
        )
    }

    fn load(
        &self,
        function: &mut Function,
        base: Value,
        index: Value,
        width: u16,
    ) -> Option<Value> {
        let Constant::Address(symbol, offset) = function.constant(base)? else {
            return None;
        };
        let data = self.module.data(symbol).filter(|data| data.read_only)?;
        let Contents::Bytes(bytes, addresses) = &data.contents else {
            return None;
        };
        let start = usize::from(offset) + function.as_integer(index)? as usize;
        let end = start + usize::from(width.div_ceil(8));
        let touching = addresses
            .iter()
            .find(|(at, _)| (start..=end).contains(&(usize::from(*at) + 1)));
        let constant = match touching {
            None => {
                let bits = bytes
                    .get(start..end)?
                    .iter()
                    .rfold(0, |bits, &b| bits << 8 | u128::from(b));
                Constant::Integer(bits & mask(width))
            }
            Some((at, to))
                if usize::from(*at) == start && width == POINTER && to.part == Part::Whole =>
            {
                Constant::Address(to.symbol()?, to.offset)
            }
            Some(_) => return None,
        };
        Some(function.intern(width, constant))
    }

    fn divide(&mut self, walk: &mut Walk, is_signed: bool, a: Value, b: Value) -> Option<Values> {
        let (width, divisor) = (walk.build.width(a), walk.build.function.as_integer(b)?);
        if let Some(dividend) = walk.build.function.as_integer(a).filter(|_| divisor != 0) {
            let (x, y) = (signed(dividend, width), signed(divisor, width));
            let results = match is_signed {
                true => [x.wrapping_div(y) as u128, x.wrapping_rem(y) as u128],
                false => [dividend / divisor, dividend % divisor],
            };
            return Some(
                results
                    .into_iter()
                    .map(|bits| walk.build.integer(width, bits))
                    .collect(),
            );
        }
        if is_signed && signed(divisor, width) < -1 && divisor != 1 << (width - 1) {
            let size = walk.build.like(b, divisor.wrapping_neg());
            let mut results = walk.make(self, Op::Divide { signed: true }, &[a, size], &[width; 2]);
            let zero = walk.build.like(a, 0);
            results[0] = self.make(walk, Op::Subtract(WRAPPING), &[zero, results[0]], width);
            return Some(results);
        }
        if is_signed || !divisor.is_power_of_two() {
            return None;
        }
        let quotient = self.apply(
            walk,
            Op::ShiftRight { signed: false },
            a,
            divisor.ilog2().into(),
        );
        Some(smallvec![
            quotient,
            self.apply(walk, Op::And, a, divisor - 1)
        ])
    }

    fn binary(&mut self, walk: &mut Walk, op: Op, a: Value, b: Value) -> Option<Value> {
        let width = walk.build.width(a);
        if let Some(number) = walk.build.function.as_integer(b) {
            return self.binary_with_number(walk, op, a, number);
        }
        match op {
            Op::And | Op::Or if a == b => Some(a),
            Op::Xor if a == b => Some(walk.build.integer(width, 0)),
            Op::Subtract(_) if walk.build.function.as_integer(a) == Some(0) => {
                let (Op::Subtract(_), &[x, y]) = walk.definitions.get(b)? else {
                    return None;
                };
                Some(self.make(walk, Op::Subtract(WRAPPING), &[y, x], width))
            }
            Op::Subtract(_) => match self.offsets_from_one_base(walk, a, b) {
                Some(offsets) => Some(self.make(walk, Op::Subtract(WRAPPING), &offsets, width)),
                None => remainder(walk, a, b, None),
            },
            Op::Add(_) => {
                [(a, b), (b, a)]
                    .into_iter()
                    .find_map(|(a, b)| match walk.definitions.get(b) {
                        Some((Op::Subtract(_), &[zero, taken]))
                            if walk.build.function.as_integer(zero) == Some(0) =>
                        {
                            Some(self.make(walk, Op::Subtract(WRAPPING), &[a, taken], width))
                        }
                        _ => remainder(walk, a, b, Some(width)),
                    })
            }
            _ => None,
        }
    }

    fn binary_with_number(
        &mut self,
        walk: &mut Walk,
        op: Op,
        a: Value,
        number: u128,
    ) -> Option<Value> {
        let width = walk.build.width(a);
        let ones = number == mask(width);
        let inner = with_number(walk, a);
        Some(match (op, inner) {
            (Op::And | Op::Multiply(_), _) if number == 0 => walk.build.like(a, 0),
            _ if number == 0 => a,
            (Op::And, _) if ones => a,
            (Op::And, None)
                if number == 1
                    && (8..=16).contains(&width)
                    && let Some((Op::ShiftRight { .. }, &[bits, _])) = walk.definitions.get(a)
                    && !walk.build.function.is_constant(bits) =>
            {
                let bit = self.make(walk, Op::Truncate, &[a], 1);
                self.make(walk, Op::Extend { signed: false }, &[bit], width)
            }
            (Op::Or, _) if ones => walk.build.like(a, number),
            (Op::Xor, Some((Op::Xor, source, first))) => {
                self.apply(walk, op, source, first ^ number)
            }
            (Op::Xor, _) if width == 1 => {
                let (Op::Compare(relation, truth), &[x, y]) = walk.definitions.get(a)? else {
                    return None;
                };
                self.make(walk, Op::Compare(relation, !truth), &[x, y], 1)
            }
            (Op::Subtract(_), _) => self.apply(walk, Op::Add(WRAPPING), a, number.wrapping_neg()),
            (Op::Multiply(exact), _) if number.is_power_of_two() => {
                let exact = Exact {
                    signed: exact.signed && signed(number, width) > 0,
                    ..exact
                };
                self.apply(walk, Op::ShiftLeft(exact), a, number.ilog2().into())
            }
            (Op::Add(_), Some((Op::Add(_), source, first)))
                if first.wrapping_add(number) & mask(width) == 0 =>
            {
                source
            }
            (Op::Offset { forward }, Some((Op::Offset { forward: also }, source, first))) => self
                .apply(
                    walk,
                    Op::Offset {
                        forward: forward && also,
                    },
                    source,
                    first + number,
                ),
            (Op::Add(_) | Op::Offset { .. }, _) => {
                let Constant::Address(symbol, offset) = walk.build.function.constant(a)? else {
                    return None;
                };
                walk.build
                    .address(symbol, offset.wrapping_add(number as u16))
            }
            _ => return None,
        })
    }

    /// If both pointers are the same one plus something, the two somethings.
    fn offsets_from_one_base(&mut self, walk: &mut Walk, a: Value, b: Value) -> Option<[Value; 2]> {
        let split = |value| match walk.definitions.get(value) {
            Some((Op::Offset { .. }, &[base, offset])) => (base, Some(offset)),
            _ => (value, None),
        };
        let sides = match (split(a), split(b)) {
            ((base, offset), _) if base == b => [(b, offset), (b, None)],
            (_, (base, offset)) if base == a => [(a, None), (a, offset)],
            (left, right) => [left, right],
        };
        let lead = match sides.map(|(base, _)| walk.build.function.constant(base)) {
            _ if sides[0].0 == sides[1].0 => 0,
            [Some(Constant::Address(s, x)), Some(Constant::Address(t, y))] if s == t => {
                y.wrapping_sub(x)
            }
            _ => return None,
        };
        let zero = walk.build.like(a, 0);
        let [left, right] = sides.map(|(_, offset)| offset.unwrap_or(zero));
        (left != a).then(|| {
            [
                left,
                self.apply(walk, Op::Add(WRAPPING), right, lead.into()),
            ]
        })
    }

    fn compare(
        &mut self,
        walk: &mut Walk,
        relation: Relation,
        truth: bool,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let width = walk.build.width(a);
        let greatest = if relation == Relation::Less {
            mask(width) >> 1
        } else {
            mask(width)
        };
        let op = Op::Compare(relation, truth);
        let answer =
            |walk: &mut Walk, holds: bool| Some(walk.build.integer(1, (holds == truth).into()));
        match (
            relation,
            walk.build.function.as_integer(a),
            walk.build.function.as_integer(b),
        ) {
            _ if a == b => answer(walk, relation == Relation::Equal),
            (_, Some(number), _) if number == greatest => answer(walk, false),
            (_, Some(number), _) => Some(self.apply(
                walk,
                Op::Compare(relation, !truth),
                b,
                number.wrapping_add(1),
            )),
            (Relation::Below, _, Some(0)) => answer(walk, false),
            (Relation::Below, _, Some(1)) => {
                Some(self.apply(walk, Op::Compare(Relation::Equal, truth), a, 0))
            }
            (Relation::Equal, _, Some(bit)) if width == 1 => {
                Some(self.apply(walk, Op::Xor, a, ((bit == 1) != truth).into()))
            }
            // A place in fixed point is tested before it is shifted, and may then have no sign.
            (Relation::Less | Relation::Below, _, Some(number))
                if let Some((Op::ShiftRight { signed: true }, whole, count @ ..64)) =
                    with_number(walk, a)
                    && width <= 64
                    && count < width.into()
                    && let bound = signed(number, width) << count
                    && signed(bound as u128 & mask(width), width) == bound =>
            {
                Some(self.apply(walk, op, whole, bound as u128))
            }
            (Relation::Equal | Relation::Below, _, Some(number)) => {
                match walk.definitions.get(a)? {
                    // Taking 1 changes the lowest bit that is set, and all below it.
                    (Op::Bits(Bits::Ones), &[bits])
                        if [(Relation::Equal, 1), (Relation::Below, 2)]
                            .contains(&(relation, number)) =>
                    {
                        let (size, less) = (
                            walk.build.width(bits),
                            self.apply(walk, Op::Add(WRAPPING), bits, u128::MAX),
                        );
                        Some(if relation == Relation::Equal {
                            let changed = self.make(walk, Op::Xor, &[less, bits], size);
                            self.make(
                                walk,
                                Op::Compare(Relation::Below, truth),
                                &[less, changed],
                                1,
                            )
                        } else {
                            let others = self.make(walk, Op::And, &[less, bits], size);
                            self.apply(walk, Op::Compare(Relation::Equal, truth), others, 0)
                        })
                    }
                    (Op::Extend { signed: false }, &[narrow])
                        if number <= mask(walk.build.width(narrow)) =>
                    {
                        Some(self.apply(walk, op, narrow, number))
                    }
                    (Op::Extend { signed: true }, &[narrow]) if number == 0 => {
                        Some(self.apply(walk, op, narrow, number))
                    }
                    (Op::ShiftRight { signed: false }, &[whole, count])
                        if relation == Relation::Below
                            && let Some(count @ ..64) = walk.build.function.as_integer(count)
                            && number <= mask(width) >> count =>
                    {
                        Some(self.apply(walk, op, whole, number << count))
                    }
                    (Op::Offset { forward: true }, &[base, step])
                        if number == 0
                            && (walk.build.function.as_integer(step).is_some()
                                || self.is_object(walk.build.function, base)) =>
                    {
                        answer(walk, false)
                    }
                    _ => None,
                }
            }
            (Relation::Below, ..) if matches!(with_number(walk, a), Some((Op::Add(_), from, 1)) if from == b) => {
                Some(self.apply(walk, Op::Compare(Relation::Equal, truth), a, 0))
            }
            (Relation::Equal, ..) => {
                let offsets = self.offsets_from_one_base(walk, a, b)?;
                Some(self.make(walk, op, &offsets, 1))
            }
            _ => None,
        }
    }
}

/// LLVM writes a remainder as `x - x / d * d` beside a division, which here gives it for nothing.
/// With `negated`, the product is added, and is by `-d` in that many bits, which are all that count.
fn remainder(walk: &Walk, dividend: Value, product: Value, negated: Option<u16>) -> Option<Value> {
    let (Op::Multiply(_), &[quotient, factor]) = walk.definitions.get(product)? else {
        return None;
    };
    let division = walk.definitions.instruction(quotient)?;
    let (Op::Divide { .. }, &[x, divisor]) = (division.op, division.args.as_slice()) else {
        return None;
    };
    let numbers = [factor, divisor].map(|value| walk.build.function.as_integer(value));
    let same = match (negated, numbers) {
        (Some(bits), [Some(factor), Some(divisor)]) => {
            factor.wrapping_add(divisor) & mask(bits) == 0
        }
        _ => negated.is_none() && factor == divisor,
    };
    (same && x == dividend && division.results[0] == quotient).then(|| division.results[1])
}
