//! Vectors, which are held as their lanes.

use super::body::Body;
use super::tokens::Tokens;
use super::types::Type;
use super::{Outcome, Problem, floats};
use crate::ir::{Constant, Value};
use crate::word::{Builder, Op, Relation, WRAPPING};

/// The same bits as `count` values of `width`, the first being the lowest.
pub fn regroup(build: &mut Builder, values: &[Value], count: usize, width: u16) -> Vec<Value> {
    let old = values.first().map_or(1, |&value| build.width(value));
    let (old, new) = (usize::from(old), usize::from(width));
    let group = |number: usize| {
        let start = number * new;
        let overlapping = start / old..(start + new).div_ceil(old).min(values.len());
        let mut joined = None;
        for source in overlapping {
            let (mut piece, at) = (values[source], source * old);
            if at < start {
                piece = build.shift_right(piece, (start - at) as u16, false);
            }
            piece = build.resize(piece, width, false);
            if at > start {
                piece = build.shift_left(piece, (at - start) as u16);
            }
            joined = Some(joined.map_or(piece, |low| build.binary(Op::Or, low, piece)));
        }
        joined.unwrap_or_else(|| build.integer(width, 0))
    };
    (0..count).map(group).collect()
}

/// One lane of an operand, where a scalar stands for all of them.
pub fn lane(values: &[Value], number: usize) -> Outcome<Value> {
    match values {
        &[only] => Ok(only),
        _ => (values.get(number).copied())
            .ok_or(Problem::Syntax("the vectors differ in length".into())),
    }
}

impl<'t> Body<'_, 't, '_> {
    /// Whether `index` names this lane.
    fn picks(&mut self, index: Value, number: usize) -> Value {
        let index = self
            .build
            .resize(index, self.build.width(index).max(16), false);
        let number = self.build.like(index, number as u128);
        self.build.compare(Relation::Equal, true, index, number)
    }

    pub fn extract_element(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Value> {
        let (_, lanes) = self.lanes(tokens)?;
        tokens.expect(',')?;
        let index = self.scalar(tokens)?;
        if let Some(number) = self.build.function.as_integer(index) {
            return Ok(lanes[number.min(lanes.len() as u128 - 1) as usize]);
        }
        let others = lanes.iter().enumerate().skip(1);
        Ok(others.fold(lanes[0], |found, (number, &lane)| {
            let picked = self.picks(index, number);
            self.build.select(picked, lane, found)
        }))
    }

    pub fn insert_element(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let (_, mut lanes) = self.lanes(tokens)?;
        tokens.expect(',')?;
        let new = self.sized(tokens, self.build.width(lanes[0]))?;
        tokens.expect(',')?;
        let index = self.scalar(tokens)?;
        let known = self.build.function.as_integer(index);
        for (number, lane) in lanes.iter_mut().enumerate() {
            if known.is_none() {
                let picked = self.picks(index, number);
                *lane = self.build.select(picked, new, *lane);
            } else if known == Some(number as u128) {
                *lane = new;
            }
        }
        Ok(lanes)
    }

    pub fn shuffle(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let (_, mut lanes) = self.lanes(tokens)?;
        tokens.expect(',')?;
        let (_, second) = self.lanes(tokens)?;
        self.check_widths(&lanes, &second)?;
        lanes.extend(second);
        tokens.expect(',')?;
        let (_, choices) = self.lanes(tokens)?;
        let width = self.build.width(lanes[0]);
        let choose = |choice| match self.build.function.constant(choice) {
            Some(Constant::Integer(number)) if number < lanes.len() as u128 => {
                Ok(lanes[number as usize])
            }
            Some(Constant::Undefined) => Ok(self.build.function.intern(width, Constant::Undefined)),
            _ => Err(Problem::Syntax("a shuffle must name its lanes".into())),
        };
        choices.into_iter().map(choose).collect()
    }

    /// `llvm.vector.reduce`. A sum or a product of floats has its start before its lanes.
    pub fn reduce(&mut self, kind: &str, values: &[Value]) -> Outcome<Option<Value>> {
        let Some((&(mut total), rest)) = values.split_first() else {
            return Ok(None);
        };
        for &value in rest {
            self.check_widths(&[total], &[value])?;
            let build = &mut self.build;
            let pairwise = match kind {
                "add" => Some(build.add(total, value)),
                "mul" => Some(build.binary(Op::Multiply(WRAPPING), total, value)),
                "and" => Some(build.binary(Op::And, total, value)),
                "or" => Some(build.binary(Op::Or, total, value)),
                "xor" => Some(build.binary(Op::Xor, total, value)),
                "fadd" | "fmul" => Some(floats::arithmetic(build, kind, total, value)?),
                _ => {
                    let name = match kind {
                        "fmin" => "minnum",
                        "fmax" => "maxnum",
                        _ => kind.trim_start_matches('f'),
                    };
                    let width = build.width(total);
                    let results = self.on_scalars(&[name, "lane"], &[total, value], &[width])?;
                    results.map(|results| results[0])
                }
            };
            let Some(next) = pairwise else {
                return Ok(None);
            };
            total = next;
        }
        Ok(Some(total))
    }

    /// Applies an intrinsic to each lane. Its result is a vector, or a structure of them.
    pub fn on_lanes(
        &mut self,
        name: &[&str],
        args: &[(Type, Vec<Value>)],
        count: usize,
        widths: &[u16],
    ) -> Outcome<Option<Vec<Value>>> {
        let widths: Vec<u16> = widths.iter().copied().step_by(count).collect();
        let mut vectors = vec![Vec::new(); widths.len()];
        for number in 0..count {
            let scalars = args.iter().map(|(_, values)| lane(values, number));
            let scalars = scalars.collect::<Outcome<Vec<_>>>()?;
            let Some(results) = self.on_scalars(name, &scalars, &widths)? else {
                return Ok(None);
            };
            for (vector, result) in vectors.iter_mut().zip(results) {
                vector.push(result);
            }
        }
        Ok(Some(vectors.concat()))
    }
}
