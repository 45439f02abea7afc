//! LLVM's instructions, apart from control flow and calls.

use super::body::Body;
use super::constants::alignment;
use super::tokens::{Token, Tokens};
use super::types::{Type, skip_to_type};
use super::{Outcome, Problem};
use crate::ir::{Value, signed};
use crate::module::{Data, Definition, Home};
use crate::word::{Exact, Op, POINTER, Relation, WRAPPING};

const FLAGS: [&str; 6] = ["nuw", "nsw", "exact", "disjoint", "nneg", "samesign"];

impl<'t> Body<'_, 't, '_> {
    /// Reads what follows the instruction's first word, and returns its results.
    pub fn instruction(&mut self, word: &str, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let flags = tokens.eat_flags(&FLAGS);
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
                let (a, b) = self.pair(tokens)?;
                let op = Op::Divide {
                    signed: word.starts_with('s'),
                };
                let results = self.build.emit(op, &[a, b], &[self.build.width(a); 2]);
                return Ok(vec![results[usize::from(word.ends_with("rem"))]]);
            }
            "icmp" => return Ok(vec![self.comparison(tokens, flags.contains(&"samesign"))?]),
            "trunc" | "zext" | "sext" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast"
            | "addrspacecast" => {
                let value = self.scalar(tokens)?;
                tokens.expect_word("to")?;
                let width = self.reader.read_type(tokens)?.width()?;
                return Ok(vec![self.build.resize(value, width, word == "sext")]);
            }
            _ => return self.other(word, tokens),
        };
        let (a, b) = self.pair(tokens)?;
        Ok(vec![self.build.binary(op, a, b)])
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
                skip_to_type(tokens)?;
                let condition = self.sized(tokens, 1)?;
                let (yes, no) = (self.after_comma(tokens)?.1, self.after_comma(tokens)?.1);
                self.check_widths(&yes, &no)?;
                Ok(yes
                    .into_iter()
                    .zip(no)
                    .map(|(a, b)| self.build.select(condition, a, b))
                    .collect())
            }
            "extractvalue" | "insertvalue" => self.member(word == "insertvalue", tokens),
            "alloca" => Ok(vec![self.variable(tokens)?]),
            "getelementptr" => Ok(vec![self.address(tokens)?]),
            "load" | "store" => self.access(word == "store", tokens),
            "fence" => self.snippet("").map(|()| Vec::new()),
            "tail" | "musttail" | "notail" => {
                tokens.expect_word("call").and_then(|()| self.call(tokens))
            }
            "call" => self.call(tokens),
            "fneg" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fcmp" | "fpext" | "fptrunc"
            | "fptosi" | "fptoui" | "sitofp" | "uitofp" => {
                Problem::unsupported(&format!("floating-point arithmetic (`{word}`)"))
            }
            _ => Problem::unsupported(&format!("the instruction `{word}`")),
        }
    }

    fn after_comma(&mut self, tokens: &mut Tokens<'t>) -> Outcome<(Type, Vec<Value>)> {
        tokens.expect(',')?;
        self.typed(tokens)
    }

    /// `type a, b`
    fn pair(&mut self, tokens: &mut Tokens<'t>) -> Outcome<(Value, Value)> {
        let (of, a) = self.typed(tokens)?;
        of.width()?;
        tokens.expect(',')?;
        Ok((a[0], self.operand(tokens, &of)?[0]))
    }

    fn comparison(&mut self, tokens: &mut Tokens<'t>, same_sign: bool) -> Outcome<Value> {
        let predicate = tokens.word()?;
        let (a, b) = self.pair(tokens)?;
        let signed = predicate.starts_with('s') && !same_sign;
        let order = if signed {
            Relation::Less
        } else {
            Relation::Below
        };
        Ok(match predicate {
            "eq" | "ne" => self.build.compare(Relation::Equal, predicate == "eq", a, b),
            "ult" | "slt" | "uge" | "sge" => {
                self.build.compare(order, predicate.ends_with('t'), a, b)
            }
            "ugt" | "sgt" | "ule" | "sle" => {
                self.build.compare(order, predicate.ends_with('t'), b, a)
            }
            _ => {
                return Err(Problem::Syntax(format!(
                    "`{predicate}` is not a comparison"
                )));
            }
        })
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

    fn address(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Value> {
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
        let mut pointer = self.sized(tokens, POINTER)?;
        while tokens.eat_mark(',') && matches!(tokens.next, Token::Word(_)) {
            let index = self.scalar(tokens)?;
            let offset = if let Some(bits) = self.build.function.as_integer(index) {
                let number = signed(bits, self.build.width(index)) as u32;
                let (member, before) = current.member(number, Type::size)?;
                current = member;
                self.build.integer(POINTER, before.into())
            } else {
                current = current.member(0, Type::size)?.0;
                let index = self.build.resize(index, POINTER, true);
                self.build
                    .with_number(Op::Multiply(exact), index, current.size().into())
            };
            pointer = self.build.binary(Op::Offset { forward }, pointer, offset);
        }
        Ok(pointer)
    }

    fn access(&mut self, store: bool, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        let flags = tokens.eat_flags(&["atomic", "volatile"]);
        let (of, stored) = match store {
            true => self.typed(tokens)?,
            false => (self.reader.read_type(tokens)?, Vec::new()),
        };
        tokens.expect(',')?;
        let pointer = self.sized(tokens, POINTER)?;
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
        Ok(loaded)
    }
}
