//! GNU-style assembly text to items. `docs/programs.md` gives the syntax.

use rustc_hash::FxHashMap;

use super::expression::{self, Scope, Sum, is_name_character};
use super::{Base, Expression, Instruction, Item, Mnemonic, Mode};
use crate::error::{Error, Result};
use crate::ir::{Location, SymbolId};
use crate::module::{Definition, Module};

type Outcome<T> = std::result::Result<T, String>;

const MAXIMUM_SIZE: u32 = 0x10000;

/// Assembles text that stands outside functions. Each section becomes a symbol of `module`.
pub fn assemble_sections(module: &mut Module, text: &str) -> Result<Vec<SymbolId>> {
    let mut assembler = Assembler::new(module, true);
    assembler.switch_to(".text");
    assembler.run(text)?;
    let Assembler { sections, .. } = assembler;
    let define = |(symbol, items)| {
        module[symbol].definition = Definition::Code(items);
        symbol
    };
    Ok(sections.into_iter().map(define).collect())
}

/// Assembles text that goes inside a function.
pub fn assemble_snippet(module: &mut Module, text: &str) -> Result<Vec<Item>> {
    let mut assembler = Assembler::new(module, false);
    assembler.sections.push((SymbolId::default(), Vec::new()));
    assembler.run(text)?;
    Ok(assembler.sections.swap_remove(0).1)
}

struct Assembler<'m> {
    module: &'m mut Module,
    has_sections: bool,
    sections: Vec<(SymbolId, Vec<Item>)>,
    current: usize,
    pushed: Vec<usize>,
    constants: FxHashMap<String, Sum>,
    /// For each numeric label, its last definition and the one that is awaited, with their sections.
    behind: FxHashMap<u32, (u32, usize)>,
    ahead: FxHashMap<u32, (u32, usize)>,
    labels: u32,
    /// Of all sections so far.
    size: u32,
}

impl Scope for Assembler<'_> {
    fn name(&mut self, name: &str) -> Outcome<Sum> {
        if let Some(&sum) = self.constants.get(name) {
            return Ok(sum);
        }
        let numbered = |suffix| name.strip_suffix(suffix)?.parse::<u32>().ok();
        let (label, section) = if name == "." {
            let here = self.new_label();
            self.push(Item::Label(Base::Local(here.0)));
            here
        } else if let Some(number) = numbered('b') {
            *self
                .behind
                .get(&number)
                .ok_or(format!("no label `{number}:` comes before it"))?
        } else if let Some(number) = numbered('f') {
            let fresh = self.new_label();
            *self.ahead.entry(number).or_insert(fresh)
        } else if name.starts_with(|c: char| c.is_ascii_digit() || c == '$' || c == '%') {
            return Err(format!("`{name}` is not a number"));
        } else {
            return Ok(Sum::of(Base::Symbol(self.module.intern(name)), 0));
        };
        let here = section == self.current;
        here.then_some(Sum::of(Base::Local(label), 0))
            .ok_or(format!("`{name}` is in another section"))
    }
}

impl<'m> Assembler<'m> {
    fn new(module: &'m mut Module, has_sections: bool) -> Self {
        Self {
            module,
            has_sections,
            sections: Vec::new(),
            current: 0,
            pushed: Vec::new(),
            constants: FxHashMap::default(),
            behind: FxHashMap::default(),
            ahead: FxHashMap::default(),
            labels: 0,
            size: 0,
        }
    }

    fn run(&mut self, text: &str) -> Result<()> {
        // The markers that hide the text from AVR's assembler.
        for line in text.replace("/*", "\n").replace("*/", "\n").lines() {
            let statement = split_outside_quotes(line, ';')[0].trim();
            let fail = |message| Error::Assembly {
                text: statement.into(),
                message,
            };
            self.statement(statement).map_err(fail)?;
            if self.size > MAXIMUM_SIZE {
                return Err(fail(format!("the text makes over {MAXIMUM_SIZE} bytes")));
            }
        }
        match self.ahead.keys().min() {
            Some(number) => Err(Error::Assembly {
                text: format!("{number}f"),
                message: format!("no label `{number}:` follows it"),
            }),
            None => Ok(()),
        }
    }

    fn statement(&mut self, mut text: &str) -> Outcome<()> {
        loop {
            let (word, rest) =
                text.split_at(text.find(|c| !is_name_character(c)).unwrap_or(text.len()));
            let rest = rest.trim();
            if word.is_empty() {
                return rest
                    .is_empty()
                    .then_some(())
                    .ok_or("this is not an instruction".into());
            } else if let Some(rest) = rest.strip_prefix(':') {
                self.label(word)?;
                text = rest.trim();
            } else if let Some(value) = rest.strip_prefix('=') {
                return self.equate(word, value);
            } else if word.starts_with('.') {
                return self.directive(word, rest);
            } else {
                return self.instruction(word, rest);
            }
        }
    }

    fn push(&mut self, item: Item) {
        self.size += item.size();
        self.sections[self.current].1.push(item);
    }

    fn new_label(&mut self) -> (u32, usize) {
        self.labels += 1;
        (self.labels - 1, self.current)
    }

    fn define(&mut self, name: &str, definition: Definition) -> Outcome<SymbolId> {
        let symbol = self.module.intern(name);
        match std::mem::replace(&mut self.module[symbol].definition, definition) {
            Definition::Undefined => Ok(symbol),
            _ => Err(format!("`{name}` is already defined")),
        }
    }

    fn label(&mut self, name: &str) -> Outcome<()> {
        let base = if let Ok(number) = name.parse::<u32>() {
            let label = self
                .ahead
                .remove(&number)
                .unwrap_or_else(|| self.new_label());
            if label.1 != self.current {
                return Err(format!("`{number}f` refers to it from another section"));
            }
            self.behind.insert(number, label);
            Base::Local(label.0)
        } else if self.has_sections {
            let section = self.sections[self.current].0;
            Base::Symbol(self.define(name, Definition::Label { section })?)
        } else {
            return Err("an `asm!` block may be copied, so its labels must be numbers".into());
        };
        self.push(Item::Label(base));
        Ok(())
    }

    fn equate(&mut self, name: &str, value: &str) -> Outcome<()> {
        let sum = expression::parse(value, self)?;
        let expression = sum.finish(self.module)?;
        let known = self.constants.insert(name.into(), sum).is_some();
        if self.has_sections && !known && !matches!(expression.base, Base::Local(_)) {
            self.define(name, Definition::Alias(expression))?;
        }
        Ok(())
    }

    fn switch_to(&mut self, name: &str) {
        let found = self
            .sections
            .iter()
            .position(|(symbol, _)| self.module[*symbol].name == name);
        self.current = found.unwrap_or_else(|| {
            self.sections.push((
                self.module.add(name.into(), Definition::Undefined),
                Vec::new(),
            ));
            self.sections.len() - 1
        });
    }

    fn directive(&mut self, name: &str, rest: &str) -> Outcome<()> {
        let operands: Vec<&str> = split_outside_quotes(rest, ',')
            .into_iter()
            .map(str::trim)
            .collect();
        match (name, operands.as_slice()) {
            (".global" | ".globl" | ".local" | ".type" | ".size" | ".zeropage", _) => {}
            (".section" | ".pushsection" | ".popsection" | ".text" | ".data" | ".bss", _)
                if !self.has_sections =>
            {
                return Err("sections belong in `global_asm!`".into());
            }
            (".text" | ".data" | ".bss", _) => self.switch_to(name),
            (".section" | ".pushsection", [section, ..]) => {
                let section = section.trim_matches('"');
                if ![".text", ".data", ".rodata", ".bss"]
                    .iter()
                    .any(|k| section.starts_with(k))
                {
                    return Err("a section's name starts with .text, .data, .rodata or .bss".into());
                }
                self.pushed
                    .extend((name == ".pushsection").then_some(self.current));
                self.switch_to(section);
            }
            (".popsection", _) => self.current = self.pushed.pop().ok_or("nothing was pushed")?,
            (".set" | ".equ", [name, value]) => self.equate(name, value)?,
            (".byte" | ".word" | ".short" | ".2byte", _) => {
                for operand in operands {
                    let sum = expression::parse(operand, self)?;
                    let item = match name {
                        ".byte" => Item::Byte(self.byte(sum)?),
                        _ => Item::Word(sum.finish(self.module)?),
                    };
                    self.push(item);
                }
            }
            (".ascii" | ".asciz", _) => {
                for operand in operands {
                    let end = (name == ".asciz").then_some(0);
                    for byte in unquote(operand)?.into_iter().chain(end) {
                        self.push(Item::Byte(Expression::number(byte.into())));
                    }
                }
            }
            (".fill" | ".zero" | ".space", [count] | [count, "1"]) => self.fill(count, "0")?,
            (".fill", [count, "1", value]) => self.fill(count, value)?,
            _ => return Err("the built-in assembler does not know this directive".into()),
        }
        Ok(())
    }

    fn fill(&mut self, count: &str, value: &str) -> Outcome<()> {
        let count = expression::parse(count, self)?
            .as_number()
            .and_then(|n| u16::try_from(n).ok());
        let value = expression::parse(value, self).and_then(|sum| self.byte(sum))?;
        for _ in 0..count.ok_or("the count must be a number from 0 to 65535")? {
            self.push(Item::Byte(value));
        }
        Ok(())
    }

    fn byte(&mut self, sum: Sum) -> Outcome<Expression> {
        match sum.as_number() {
            Some(number @ -128..=255) => Ok(Expression::number(number as u16 & 0xff)),
            Some(number) => Err(format!("{number} does not fit in a byte")),
            None => sum.finish(self.module),
        }
    }

    fn instruction(&mut self, name: &str, operand: &str) -> Outcome<()> {
        let mnemonic = Mnemonic::named(name)
            .ok_or(format!("`{name}` is not a documented 6502 instruction"))?;
        let (mut mode, text) = addressing(mnemonic, operand);
        let operand = match mode {
            Mode::Implied => Expression::default(),
            Mode::Immediate => expression::parse(text, self).and_then(|sum| self.byte(sum))?,
            _ => expression::parse(text, self)?.finish(self.module)?,
        };
        let small = operand.base == Base::Zero && operand.offset < 256;
        if let Some(short) = mode.in_zero_page()
            && mnemonic.opcode(short).is_some()
            && (small || mnemonic.opcode(mode).is_none())
        {
            mode = short;
        }
        mnemonic
            .opcode(mode)
            .ok_or(format!("`{name}` has no such addressing mode"))?;
        self.push(Item::Verbatim(
            Instruction::new(mnemonic, mode, operand),
            Location::default(),
        ));
        Ok(())
    }
}

/// The mode that an operand is written in, and the expression inside it.
fn addressing(mnemonic: Mnemonic, operand: &str) -> (Mode, &str) {
    fn without<'t>(text: &'t str, ending: &str) -> Option<&'t str> {
        ending.chars().rev().try_fold(text, |text, last| {
            text.trim_end()
                .strip_suffix(|c: char| c.eq_ignore_ascii_case(&last))
        })
    }
    let bracketed = |ending| without(operand.strip_prefix('(')?, ending);
    if operand.is_empty() || operand.eq_ignore_ascii_case("a") {
        return (Mode::Implied, "");
    }
    let forms = [
        (Mode::Immediate, operand.strip_prefix('#')),
        (
            Mode::Relative,
            mnemonic.opcode(Mode::Relative).map(|_| operand),
        ),
        (Mode::IndirectX, bracketed(",x)")),
        (Mode::IndirectY, bracketed("),y")),
        (
            Mode::Indirect,
            bracketed(")").filter(|_| mnemonic == Mnemonic::Jmp),
        ),
        (Mode::AbsoluteX, without(operand, ",x")),
        (Mode::AbsoluteY, without(operand, ",y")),
    ];
    let found = forms
        .into_iter()
        .find_map(|(mode, text)| Some((mode, text?)));
    found.unwrap_or((Mode::Absolute, operand))
}

fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let (mut quote, mut escaped) = (None, false);
    let splits = |c: char| {
        match quote {
            _ if std::mem::take(&mut escaped) => {}
            Some(_) if c == '\\' => escaped = true,
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            None => return c == separator,
            Some(_) => {}
        }
        false
    };
    text.split(splits).collect()
}

fn unquote(text: &str) -> Outcome<Vec<u8>> {
    let inner = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'));
    let mut source = inner.ok_or("a string goes in double quotes")?.bytes();
    let mut bytes = Vec::new();
    while let Some(byte) = source.next() {
        bytes.push(match (byte == b'\\').then(|| source.next()) {
            None => byte,
            Some(Some(b'n')) => b'\n',
            Some(Some(b'r')) => b'\r',
            Some(Some(literal @ (b'\\' | b'"'))) => literal,
            Some(_) => {
                return Err(r#"the escapes are \n, \r, \\ and \"; use .byte for others"#.into());
            }
        });
    }
    Ok(bytes)
}
