//! LLVM's instructions, apart from control flow and calls.

use super::body::Body;
use super::constants::alignment;
use super::tokens::{Token, Tokens};
use super::types::Type;
use super::vectors::{lane, regroup};
use super::{Outcome, Problem, floats, wide};
use crate::ir::{Value, signed};
use crate::module::{Data, Definition, Home};
use crate::word::{Builder, Exact, Op, POINTER, Relation, WRAPPING};

const FLAGS: [&str; 14] = [
    "nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "fast", "nnan", "ninf", "nsz", "arcp",
    "contract", "afn", "reassoc",
];

impl<'t> Body<'_, 't, '_> {
    /// Reads what follows the instruction's first word, and returns its results.
    pub fn instruction(&mut self, word: &str, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let flags = tokens.eat_flags(&FLAGS);
        if let Some(limbs) = self.wide_arithmetic(word, tokens)? {
            return Ok(limbs);
        }
        let exact = Exact {
            unsigned: flags.contains(&"nuw"),
            signed: flags.contains(&"nsw"),
        };
        let op = match word {
            "add" => Op::Add(exact),
            "sub" => Op::Subtract(exact),
            "mul" => Op::Multiply(exact),
            "shl" => Op::ShiftLeft(exact),
            "lshr" | "ashr" => Op::ShiftRight {
                signed: word == "ashr",
            },
            "and" => Op::And,
            "or" => Op::Or,
            "xor" => Op::Xor,
            "udiv" | "sdiv" | "urem" | "srem" => {
                let op = Op::Divide {
                    signed: word.starts_with('s'),
                };
                return self.pairwise(tokens, |build, a, b| {
                    let results = build.emit(op, &[a, b], &[build.width(a); 2]);
                    Ok(results[usize::from(word.ends_with("rem"))])
                });
            }
            "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => {
                return self.pairwise(tokens, |build, a, b| floats::arithmetic(build, word, a, b));
            }
            "icmp" | "fcmp" => {
                let (predicate, same_sign) = (tokens.word()?, flags.contains(&"samesign"));
                return self.pairwise(tokens, |build, a, b| match word {
                    "icmp" => comparison(build, predicate, same_sign, a, b),
                    _ => floats::compare(build, predicate, a, b),
                });
            }
            _ => return self.other(word, tokens),
        };
        self.pairwise(tokens, |build, a, b| Ok(build.binary(op, a, b)))
    }

    fn other(&mut self, word: &str, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        match word {
            "freeze" => {
                let (_, values) = self.typed(tokens)?;
                let freeze = |value| {
                    self.build
                        .value(Op::Freeze, &[value], self.build.width(value))
                };
                Ok(values.into_iter().map(freeze).collect())
            }
            "select" => {
                let (of, conditions) = self.lanes(tokens)?;
                if of.lanes()?.1 != 1 {
                    return Err(Problem::Syntax("a condition has one bit".into()));
                }
                let (yes, no) = (self.after_comma(tokens)?.1, self.after_comma(tokens)?.1);
                self.check_widths(&yes, &no)?;
                let select =
                    |(number, (a, b))| Ok(self.build.select(lane(&conditions, number)?, a, b));
                yes.into_iter().zip(no).enumerate().map(select).collect()
            }
            "fneg" => {
                let (_, values) = self.lanes(tokens)?;
                let negate = |value| floats::negate(&mut self.build, value);
                Ok(values.into_iter().map(negate).collect())
            }
            "trunc" | "zext" | "sext" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast"
            | "addrspacecast" | "fpext" | "fptrunc" | "fptosi" | "fptoui" | "sitofp" | "uitofp" => {
                self.cast(word, tokens)
            }
            "extractelement" => Ok(vec![self.extract_element(tokens)?]),
            "insertelement" => self.insert_element(tokens),
            "shufflevector" => self.shuffle(tokens),
            "extractvalue" | "insertvalue" => self.member(word == "insertvalue", tokens),
            "alloca" => Ok(vec![self.variable(tokens)?]),
            "getelementptr" => self.address(tokens),
            "load" | "store" => self.access(word == "store", tokens),
            "fence" => self.snippet("").map(|()| Vec::new()),
            "tail" | "musttail" | "notail" => {
                tokens.expect_word("call").and_then(|()| self.call(tokens))
            }
            "call" => self.call(tokens),
            _ => Problem::unsupported(&format!("the instruction `{word}`")),
        }
    }

    fn after_comma(&mut self, tokens: &mut Tokens<'t>) -> Outcome<(Type, Vec<Value>)> {
        tokens.expect(',')?;
        self.typed(tokens)
    }

    /// Reads `type a, b`, and works on each pair of lanes.
    fn pairwise(
        &mut self,
        tokens: &mut Tokens<'t>,
        work: impl Fn(&mut Builder, Value, Value) -> Outcome<Value>,
    ) -> Outcome<Vec<Value>> {
        let (of, a) = self.lanes(tokens)?;
        tokens.expect(',')?;
        let pairs = a.into_iter().zip(self.operand(tokens, &of)?);
        pairs.map(|(a, b)| work(&mut self.build, a, b)).collect()
    }

    fn cast(&mut self, word: &str, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let (from, values) = self.typed(tokens)?;
        tokens.expect_word("to")?;
        let to = self.reader.read_type(tokens)?;
        if let ("trunc" | "zext" | "sext", (Type::Wide(_), _) | (Type::Integer(_), Type::Wide(_))) =
            (word, (&from, &to))
        {
            return wide::resize(&mut self.build, &values, &to, word == "sext");
        }
        let (count, width) = from.lanes().and(to.lanes())?;
        if word == "bitcast" {
            return Ok(regroup(&mut self.build, &values, count, width));
        }
        let cast = |value| match word.contains("fp") {
            true => floats::convert(&mut self.build, word, value, width),
            false => Ok(self.build.resize(value, width, word == "sext")),
        };
        values.into_iter().map(cast).collect()
    }

    fn member(&mut self, insert: bool, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let (mut of, mut values) = self.typed(tokens)?;
        let new = if insert {
            Some(self.after_comma(tokens)?.1)
        } else {
            None
        };
        let mut start = 0;
        while tokens.eat_mark(',') && matches!(tokens.next, Token::Word(_)) {
            let (member, before) = of.member(tokens.number()?, Type::leaf_count)?;
            (of, start) = (member, start + before as usize);
        }
        let place = values.get_mut(start..start + of.leaf_count() as usize);
        let place = place.ok_or(Problem::Syntax("there is no such member".into()))?;
        let Some(new) = new else {
            return Ok(place.to_vec());
        };
        self.check_widths(place, &new)?;
        place.copy_from_slice(&new);
        Ok(values)
    }

    fn variable(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Value> {
        let size = self.reader.read_type(tokens)?.size();
        let align = alignment(tokens)?;
        if tokens.eat_mark(',') && matches!(tokens.next, Token::Word(word) if word.starts_with('i'))
        {
            return Problem::unsupported("a stack allocation of variable size");
        }
        let too_large = |_| Problem::Invalid("has a local variable of over 64 KB".into());
        let owner = self.build.function.header.symbol;
        let data = Data {
            align,
            ..Data::unset(size.try_into().map_err(too_large)?, Home::Frame(owner))
        };
        let symbol = self
            .reader
            .module
            .add("local".into(), Definition::Data(data));
        Ok(self.build.address(symbol, 0))
    }

    fn address(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let flags = tokens.eat_flags(&["inbounds", "nuw", "nusw"]);
        let forward = flags.contains(&"inbounds") && flags.contains(&"nuw");
        let exact = if forward {
            Exact {
                unsigned: true,
                signed: true,
            }
        } else {
            WRAPPING
        };
        let mut current = Type::Array(0, Box::new(self.reader.read_type(tokens)?));
        tokens.expect(',')?;
        let (of, mut pointers) = self.lanes(tokens)?;
        if of.lanes()?.1 != POINTER {
            return Err(Problem::Syntax("expected a pointer".into()));
        }
        while tokens.eat_mark(',') && matches!(tokens.next, Token::Word(_) | Token::Mark('<')) {
            let (_, indices) = self.lanes(tokens)?;
            let (outer, mut moved) = (current.clone(), Vec::new());
            for number in 0..pointers.len().max(indices.len()) {
                let index = lane(&indices, number)?;
                let offset = if let Some(bits) = self.build.function.as_integer(index) {
                    let number = signed(bits, self.build.width(index)) as u32;
                    let (member, before) = outer.member(number, Type::size)?;
                    current = member;
                    self.build.integer(POINTER, before.into())
                } else {
                    current = outer.member(0, Type::size)?.0;
                    let index = self.build.resize(index, POINTER, true);
                    self.build
                        .with_number(Op::Multiply(exact), index, current.size().into())
                };
                let pointer = lane(&pointers, number)?;
                moved.push(self.build.binary(Op::Offset { forward }, pointer, offset));
            }
            pointers = moved;
        }
        Ok(pointers)
    }

    fn access(&mut self, store: bool, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let flags = tokens.eat_flags(&["atomic", "volatile"]);
        let (mut of, mut stored) = match store {
            true => self.typed(tokens)?,
            false => (self.reader.read_type(tokens)?, Vec::new()),
        };
        tokens.expect(',')?;
        let pointer = self.sized(tokens, POINTER)?;
        let packed = match of.vector() {
            Some(vector) if *vector != of => {
                return Problem::unsupported("a vector inside an aggregate in memory");
            }
            Some(vector) => Some(vector.lanes()?).filter(|(_, width)| width % 8 != 0),
            None => None,
        };
        if let Some((count, width)) = packed {
            let size = (count * usize::from(width)).div_ceil(8);
            of = Type::Array(size as u32, Box::new(Type::Integer(8)));
            stored = regroup(&mut self.build, &stored, size, 8);
        }
        let (atomic, volatile) = (flags.contains(&"atomic"), !flags.is_empty());
        // An interrupt could fall between two bytes. Even for one, nothing may move across.
        let (before, after) = if of.size() > 1 {
            ("php\nsei", "plp")
        } else {
            ("", "")
        };
        if atomic {
            self.snippet(before)?;
        }
        let mut loaded = Vec::new();
        for (number, leaf) in of.leaves()?.into_iter().enumerate() {
            let at =
                self.build
                    .with_number(Op::Offset { forward: true }, pointer, leaf.offset.into());
            match store {
                true => self.build.store(at, stored[number], volatile),
                false => loaded.push(self.build.load(at, leaf.width, volatile)),
            }
        }
        if atomic {
            self.snippet(after)?;
        }
        Ok(match packed {
            Some((count, width)) if !store => regroup(&mut self.build, &loaded, count, width),
            _ => loaded,
        })
    }
}

fn comparison(
    build: &mut Builder,
    predicate: &str,
    same_sign: bool,
    a: Value,
    b: Value,
) -> Outcome<Value> {
    let signed = predicate.starts_with('s') && !same_sign;
    let order = if signed {
        Relation::Less
    } else {
        Relation::Below
    };
    Ok(match predicate {
        "eq" | "ne" => build.compare(Relation::Equal, predicate == "eq", a, b),
        "ult" | "slt" | "uge" | "sge" => build.compare(order, predicate.ends_with('t'), a, b),
        "ugt" | "sgt" | "ule" | "sle" => build.compare(order, predicate.ends_with('t'), b, a),
        _ => {
            let message = format!("`{predicate}` is not a comparison");
            return Err(Problem::Syntax(message));
        }
    })
}
