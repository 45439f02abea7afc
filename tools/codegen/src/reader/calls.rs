//! Calls of functions, of the C library's memory routines and of inline assembly.

use super::body::Body;
use super::tokens::{Token, Tokens, unescape_name};
use super::types::{Type, skip_to_type};
use super::{Outcome, Problem, floats, intrinsics};
use crate::ir::{Constant, ExitKind, Value};
use crate::machine::assembler::assemble_snippet;
use crate::word::{self, Foreign, Op, POINTER};

/// Intrinsics that only inform an optimiser.
const HINTS: [&str; 6] = [
    "llvm.assume",
    "llvm.experimental.noalias.",
    "llvm.dbg.",
    "llvm.sideeffect",
    "llvm.donothing",
    "llvm.prefetch",
];

/// `__rc2` to `__rc15`, A and X.
const FOREIGN_BYTES: u32 = 16;

impl<'t> Body<'_, 't, '_> {
    pub fn call(&mut self, tokens: &mut Tokens<'t>) -> Outcome<Vec<Value>> {
        skip_to_type(tokens)?;
        let result = self.reader.read_type(tokens)?;
        if tokens.next == Token::Mark('(') {
            return Problem::unsupported("a call with a variable number of arguments");
        }
        if tokens.eat_word("asm") {
            return self.inline_assembly(tokens, &result).map(|()| Vec::new());
        }
        let name = match tokens.next {
            Token::Global(name) => unescape_name(name),
            _ => "".into(),
        };
        let defined = self.reader.is_defined_function(&name);
        if HINTS.iter().any(|hint| name.starts_with(hint)) {
            return Ok(Vec::new());
        }
        if !defined
            && matches!(
                &*name,
                "llvm.trap" | "llvm.ubsantrap" | "llvm.debugtrap" | "abort"
            )
        {
            self.build.exit(ExitKind::Panic, &[], Vec::new());
            self.ended = true;
            return Ok(Vec::new());
        }
        let target = self.operand(tokens, &Type::Pointer)?[0];
        tokens.expect('(')?;
        let typed = tokens.list(')', |tokens| self.typed(tokens))?;
        let mut args: Vec<Value> = typed
            .iter()
            .flat_map(|(_, values)| values)
            .copied()
            .collect();
        if let Some(event) = name.strip_prefix("llvm.lifetime.") {
            let starts = event.starts_with("start");
            self.build.push(
                Op::Lifetime { starts },
                &args[args.len().saturating_sub(1)..],
                &[],
            );
            return Ok(Vec::new());
        }
        if let Some(intrinsic) = name.strip_prefix("llvm.") {
            let parts: Vec<&str> = intrinsic.split('.').collect();
            let widths = result.widths()?;
            let results = match (parts.as_slice(), result.vector()) {
                (["vector", "reduce", kind, ..], _) => {
                    self.reduce(kind, &args)?.map(|total| vec![total])
                }
                (_, Some(vector)) => self.on_lanes(&parts, &typed, vector.lanes()?.0, &widths)?,
                _ if self.memory_routine(parts[0], &args).is_some() => Some(Vec::new()),
                _ => self.on_scalars(&parts, &args, &widths)?,
            };
            return results.ok_or(Problem::Unsupported(format!("the intrinsic `{name}`")));
        }
        if !defined && let Some(value) = self.memory_routine(&name, &args) {
            return Ok(result
                .widths()?
                .into_iter()
                .map(|w| self.build.resize(value, w, true))
                .collect());
        }
        let op = match self.build.function.constant(target) {
            Some(Constant::Address(symbol, 0)) if defined => Op::Call(symbol),
            Some(address) => {
                let types = Type::Structure(typed.into_iter().map(|(of, _)| of).collect());
                let (pointer_args, pointer_results) = (pointers(&types)?, pointers(&result)?);
                Op::CallForeign(Foreign {
                    address,
                    pointer_args,
                    pointer_results,
                })
            }
            None => {
                let signature = word::signature(self.build.function, &args);
                args.insert(0, target);
                Op::CallIndirect(signature)
            }
        };
        Ok(self.build.emit(op, &args, &result.widths()?).to_vec())
    }

    /// `name` is an intrinsic's, split at its dots. Returns `None` if it is not known.
    pub fn on_scalars(
        &mut self,
        name: &[&str],
        args: &[Value],
        widths: &[u16],
    ) -> Outcome<Option<Vec<Value>>> {
        if let &[width] = widths
            && let Some(value) = floats::intrinsic(&mut self.build, name, args, width)?
        {
            return Ok(Some(vec![value]));
        }
        Ok(intrinsics::expand(&mut self.build, name, args, widths))
    }

    /// Returns what the C routine of this name would.
    fn memory_routine(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        let (op, widths): (Op, &[u16]) = match name {
            "memcpy" | "memmove" => (
                Op::CopyMemory {
                    overlapping: name == "memmove",
                },
                &[POINTER; 3],
            ),
            "memset" => (Op::FillMemory, &[POINTER, 8, POINTER]),
            "memcmp" | "bcmp" => (Op::CompareMemory, &[POINTER; 3]),
            "strlen" => (Op::TextLength, &[POINTER]),
            _ => return None,
        };
        let resize = |(&arg, &width)| self.build.resize(arg, width, false);
        let args: Vec<Value> = args
            .get(..widths.len())?
            .iter()
            .zip(widths)
            .map(resize)
            .collect();
        Some(match op {
            Op::CompareMemory => self.build.value(op, &args, 8),
            Op::TextLength => self.build.value(op, &args, POINTER),
            _ => {
                self.build.push(op, &args, &[]);
                args[0]
            }
        })
    }

    fn inline_assembly(&mut self, tokens: &mut Tokens<'t>, result: &Type) -> Outcome<()> {
        while matches!(tokens.next, Token::Word(_)) {
            tokens.take();
        }
        let template = String::from_utf8_lossy(&tokens.text()?).into_owned();
        tokens.expect(',')?;
        let constraints = String::from_utf8_lossy(&tokens.text()?).into_owned();
        tokens.expect('(')?;
        let operands = tokens.list(')', |tokens| self.scalar(tokens))?;
        // `core::hint::black_box` is an empty template that takes a pointer.
        if template.is_empty() && result.leaf_count() == 0 {
            return self.snippet("");
        }
        let in_register = |constraint: &str| !(constraint == "s" || constraint.starts_with('~'));
        if constraints.split_terminator(',').any(in_register) {
            return Problem::unsupported("`asm!` with a register operand");
        }
        let mut pieces: Vec<String> = template.split("$$").map(String::from).collect();
        for (number, operand) in operands.into_iter().enumerate() {
            let Some(Constant::Address(symbol, 0)) = self.build.function.constant(operand) else {
                return Problem::unsupported("`asm!` with an operand that is not a symbol");
            };
            let name = format!("\"{}\"", self.reader.module[symbol].name);
            pieces
                .iter_mut()
                .for_each(|text| *text = text.replace(&format!("${{{number}:c}}"), &name));
        }
        self.snippet(&pieces.join("$"))
    }

    pub fn snippet(&mut self, text: &str) -> Outcome<()> {
        let items = assemble_snippet(&mut self.reader.module, text).map_err(Problem::Other)?;
        items
            .iter()
            .filter_map(|item| item.symbol())
            .for_each(|named| self.reader.reach(named));
        self.build
            .push(Op::Assembly(self.reader.module.snippets.len()), &[], &[]);
        self.reader.module.snippets.push(items);
        Ok(())
    }
}

/// Marks the scalars that are pointers.
fn pointers(of: &Type) -> Outcome<u16> {
    let leaves = of.leaves()?;
    if of.size() > FOREIGN_BYTES
        || leaves.iter().all(|leaf| leaf.pointer) && of.size() == FOREIGN_BYTES
    {
        return Problem::unsupported(
            "a call of assembly with more arguments than fit in registers",
        );
    }
    Ok(leaves
        .iter()
        .enumerate()
        .map(|(number, leaf)| u16::from(leaf.pointer) << number)
        .sum())
}
