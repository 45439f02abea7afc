//! From text to sections of items.

use std::collections::{HashMap, HashSet};

use crate::expression::{self, Scope, is_name_character};
use crate::{Error, Mnemonic, Mode, Place, Sum};

type Outcome<T> = Result<T, String>;

const MAXIMUM_SIZE: u32 = 0x10000;

/// A text that has been read.
#[derive(Default)]
pub struct Source {
    /// Those that it defines or mentions.
    pub names: Vec<String>,
    pub sections: Vec<Section>,
    /// The names, by their indices, that `=` has given a value which other texts may use.
    pub equates: Vec<(usize, Sum)>,
}

/// Items that stay together.
#[derive(Default)]
pub struct Section {
    pub name: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Instruction(Mnemonic, Mode, Sum),
    Label(Place),
    Byte(Sum),
    Word(Sum),
}

impl Item {
    /// In bytes.
    pub fn size(&self) -> u32 {
        match self {
            Self::Instruction(_, mode, _) => mode.size(),
            Self::Label(_) => 0,
            Self::Byte(_) => 1,
            Self::Word(_) => 2,
        }
    }
}

impl Source {
    /// Reads text that stands outside functions.
    pub fn of_sections(text: &str) -> Result<Self, Error> {
        Assembler::run(text, true)
    }

    /// Reads text that goes inside a function. It has one section, and no label has a name.
    pub fn of_snippet(text: &str) -> Result<Self, Error> {
        Assembler::run(text, false)
    }

    /// The place's name, if it has one.
    pub fn name(&self, place: Place) -> Option<&str> {
        match place {
            Place::Named(index) => Some(&self.names[index]),
            Place::Local(_) => None,
        }
    }
}

#[derive(Default)]
struct Assembler {
    source: Source,
    has_sections: bool,
    current: usize,
    pushed: Vec<usize>,
    indices: HashMap<String, usize>,
    defined: HashSet<usize>,
    constants: HashMap<String, Sum>,
    /// For each numeric label, its last definition and the one that is awaited, with their sections.
    behind: HashMap<u32, (u32, usize)>,
    ahead: HashMap<u32, (u32, usize)>,
    labels: u32,
    /// Of all sections so far.
    size: u32,
}

impl Scope for Assembler {
    fn name(&mut self, name: &str) -> Outcome<Sum> {
        if let Some(&sum) = self.constants.get(name) {
            return Ok(sum);
        }
        let numbered = |suffix| name.strip_suffix(suffix)?.parse::<u32>().ok();
        let (label, section) = if name == "." {
            let here = self.new_label();
            self.push(Item::Label(Place::Local(here.0)));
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
            return Ok(Sum::at(Place::Named(self.index_of(name))));
        };
        let here = section == self.current;
        here.then_some(Sum::at(Place::Local(label)))
            .ok_or(format!("`{name}` is in another section"))
    }
}

impl Assembler {
    fn run(text: &str, has_sections: bool) -> Result<Source, Error> {
        let mut assembler = Self {
            has_sections,
            ..Self::default()
        };
        assembler.switch_to(".text");
        assembler.read(text)?;
        Ok(assembler.source)
    }

    fn read(&mut self, text: &str) -> Result<(), Error> {
        // The markers that hide the text from AVR's assembler.
        for line in text.replace("/*", "\n").replace("*/", "\n").lines() {
            let statement = split_outside_quotes(line, ';')[0].trim();
            let fail = |message| Error {
                text: statement.into(),
                message,
            };
            self.statement(statement).map_err(fail)?;
            if self.size > MAXIMUM_SIZE {
                return Err(fail(format!("the text makes over {MAXIMUM_SIZE} bytes")));
            }
        }
        match self.ahead.keys().min() {
            Some(number) => Err(Error {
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
        self.source.sections[self.current].items.push(item);
    }

    fn new_label(&mut self) -> (u32, usize) {
        self.labels += 1;
        (self.labels - 1, self.current)
    }

    fn index_of(&mut self, name: &str) -> usize {
        *self.indices.entry(name.into()).or_insert_with(|| {
            self.source.names.push(name.into());
            self.source.names.len() - 1
        })
    }

    fn define(&mut self, name: &str) -> Outcome<usize> {
        let index = self.index_of(name);
        (self.defined.insert(index).then_some(index)).ok_or(format!("`{name}` is already defined"))
    }

    fn label(&mut self, name: &str) -> Outcome<()> {
        let place = if let Ok(number) = name.parse::<u32>() {
            let label = self
                .ahead
                .remove(&number)
                .unwrap_or_else(|| self.new_label());
            if label.1 != self.current {
                return Err(format!("`{number}f` refers to it from another section"));
            }
            self.behind.insert(number, label);
            Place::Local(label.0)
        } else if self.has_sections {
            Place::Named(self.define(name)?)
        } else {
            return Err("an `asm!` block may be copied, so its labels must be numbers".into());
        };
        self.push(Item::Label(place));
        Ok(())
    }

    fn equate(&mut self, name: &str, value: &str) -> Outcome<()> {
        let sum = expression::parse(value, self)?.checked()?;
        let known = self.constants.insert(name.into(), sum).is_some();
        if self.has_sections && !known && !matches!(sum.plus, Some(Place::Local(_))) {
            let index = self.define(name)?;
            self.source.equates.push((index, sum));
        }
        Ok(())
    }

    fn switch_to(&mut self, name: &str) {
        let sections = &mut self.source.sections;
        let found = sections.iter().position(|it| it.name == name);
        self.current = found.unwrap_or_else(|| {
            sections.push(Section {
                name: name.into(),
                items: Vec::new(),
            });
            sections.len() - 1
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
                        ".byte" => Item::Byte(byte(sum)?),
                        _ => Item::Word(sum.checked()?),
                    };
                    self.push(item);
                }
            }
            (".ascii" | ".asciz", _) => {
                for operand in operands {
                    let end = (name == ".asciz").then_some(0);
                    for byte in unquote(operand)?.into_iter().chain(end) {
                        self.push(Item::Byte(Sum::of(byte.into())));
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
        let value = expression::parse(value, self).and_then(byte)?;
        for _ in 0..count.ok_or("the count must be a number from 0 to 65535")? {
            self.push(Item::Byte(value));
        }
        Ok(())
    }

    fn instruction(&mut self, name: &str, operand: &str) -> Outcome<()> {
        let mnemonic = Mnemonic::named(name)
            .ok_or(format!("`{name}` is not a documented 6502 instruction"))?;
        let (mut mode, text) = addressing(mnemonic, operand);
        let operand = match mode {
            Mode::Implied => Sum::default(),
            Mode::Immediate => expression::parse(text, self).and_then(byte)?,
            _ => expression::parse(text, self)?.checked()?,
        };
        let small = operand.as_number().is_some_and(|it| (0..256).contains(&it));
        if let Some(short) = mode.in_zero_page()
            && mnemonic.opcode(short).is_some()
            && (small || mnemonic.opcode(mode).is_none())
        {
            mode = short;
        }
        mnemonic
            .opcode(mode)
            .ok_or(format!("`{name}` has no such addressing mode"))?;
        self.push(Item::Instruction(mnemonic, mode, operand));
        Ok(())
    }
}

fn byte(sum: Sum) -> Outcome<Sum> {
    match sum.as_number() {
        Some(number @ -128..=255) => Ok(Sum::of(number & 0xff)),
        Some(number) => Err(format!("{number} does not fit in a byte")),
        None => sum.checked(),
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
