//! Integers of over 128 bits, which are held as limbs from the lowest. LLVM makes them for the
//! upper half of a product, as in formatting a `u128`.

use super::body::Body;
use super::tokens::{Token, Tokens};
use super::types::Type;
use super::vectors::regroup;
use super::{Outcome, Problem};
use crate::ir::Value;
use crate::word::{Builder, Op, WRAPPING};

pub const LIMB: u16 = 64;

/// How many limbs an integer of this width has, if it is held that way.
pub fn limb_count(width: u16) -> Option<u32> {
    ((129..=512).contains(&width) && width.is_multiple_of(LIMB)).then_some((width / LIMB).into())
}

/// The limbs of a number in decimal.
pub fn parse(word: &str, count: u32) -> Option<Vec<u64>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let mut limbs = vec![0; count as usize];
    for digit in digits.chars() {
        let mut carry = i128::from(digit.to_digit(10)?) * if digits == word { 1 } else { -1 };
        for limb in &mut limbs {
            carry += 10 * i128::from(*limb);
            (*limb, carry) = (carry as u64, carry >> LIMB);
        }
    }
    Some(limbs)
}

/// Adds `a` times `factor` to `sum`, as far as that reaches.
fn accumulate(build: &mut Builder, sum: &mut [Value], a: &[Value], factor: Value) {
    let mut carry = build.integer(2 * LIMB, 0);
    for (limb, &a) in sum.iter_mut().zip(a) {
        let [old, a, factor] = [*limb, a, factor].map(|it| build.resize(it, 2 * LIMB, false));
        let product = build.binary(Op::Multiply(WRAPPING), a, factor);
        let total = build.add(product, old);
        let total = build.add(total, carry);
        *limb = build.resize(total, LIMB, false);
        carry = build.shift_right(total, LIMB, false);
    }
}

/// `count` limbs' worth of bits from bit `start`, with `fill` in place of limbs that `limbs` lacks.
fn window(
    build: &mut Builder,
    limbs: &[Value],
    start: usize,
    count: usize,
    fill: Value,
) -> Vec<Value> {
    let (first, bits) = (start / usize::from(LIMB), start as u16 % LIMB);
    let limb = |number: usize| {
        let [low, high] = [number, number + 1].map(|at| limbs.get(at).copied().unwrap_or(fill));
        if bits == 0 {
            return low;
        }
        let (low, high) = (
            build.shift_right(low, bits, false),
            build.shift_left(high, LIMB - bits),
        );
        build.binary(Op::Or, low, high)
    };
    (first..first + count).map(limb).collect()
}

/// What lies above the top limb.
fn fill(build: &mut Builder, limbs: &[Value], signed: bool) -> Value {
    match limbs.last() {
        Some(&top) if signed => build.shift_right(top, LIMB - 1, true),
        _ => build.integer(LIMB, 0),
    }
}

/// A cast between integers, of which at least one has limbs.
pub fn resize(
    build: &mut Builder,
    values: &[Value],
    to: &Type,
    signed: bool,
) -> Outcome<Vec<Value>> {
    let mut limbs = values.to_vec();
    if let &[narrow] = values {
        let whole = build.resize(narrow, 2 * LIMB, signed);
        limbs = regroup(build, &[whole], 2, LIMB);
    }
    let Type::Wide(count) = *to else {
        return Ok(regroup(build, &limbs, 1, to.width()?));
    };
    let fill = fill(build, &limbs, signed);
    limbs.resize(count as usize, fill);
    Ok(limbs)
}

impl<'t> Body<'_, 't, '_> {
    /// Reads the instruction if it is arithmetic on limbs.
    pub fn wide_arithmetic(
        &mut self,
        word: &str,
        tokens: &mut Tokens<'t>,
    ) -> Outcome<Option<Vec<Value>>> {
        let known = ["add", "mul", "and", "or", "xor", "shl", "lshr", "ashr"].contains(&word);
        let width = match tokens.next {
            Token::Word(of) if known => of.strip_prefix('i').and_then(|it| it.parse().ok()),
            _ => None,
        };
        if width.and_then(limb_count).is_none() {
            return Ok(None);
        }
        let (of, mut a) = self.typed(tokens)?;
        tokens.expect(',')?;
        let b = self.operand(tokens, &of)?;
        let (build, count) = (&mut self.build, a.len());
        let (zero, one) = (build.integer(LIMB, 0), build.integer(LIMB, 1));
        Ok(Some(match word {
            "add" => {
                accumulate(build, &mut a, &b, one);
                a
            }
            "mul" => {
                let mut product = vec![zero; count];
                for (place, factor) in b.into_iter().enumerate() {
                    accumulate(build, &mut product[place..], &a, factor);
                }
                product
            }
            "shl" | "lshr" | "ashr" => {
                let Some(by) = build.function.as_integer(b[0]) else {
                    return Problem::unsupported("a shift of over 128 bits by a variable");
                };
                let all = count * usize::from(LIMB);
                let (by, fill) = (
                    by.min(all as u128) as usize,
                    fill(build, &a, word == "ashr"),
                );
                match word {
                    "shl" => window(
                        build,
                        &[vec![zero; count], a].concat(),
                        all - by,
                        count,
                        fill,
                    ),
                    _ => window(build, &a, by, count, fill),
                }
            }
            _ => {
                let op = match word {
                    "and" => Op::And,
                    "or" => Op::Or,
                    _ => Op::Xor,
                };
                let pairs = a.into_iter().zip(b);
                pairs.map(|(a, b)| build.binary(op, a, b)).collect()
            }
        }))
    }
}
