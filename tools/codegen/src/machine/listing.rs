//! Finished code as text for people.

use super::layout::Chunk;
use super::{Base, Expression, Instruction, Item, Mode, Part};
use crate::module::Module;

pub fn expression(module: &Module, expression: Expression) -> String {
    let part = match expression.part {
        Part::Whole => "",
        Part::Low => "<",
        Part::High => ">",
    };
    match (expression.base, expression.offset as i16) {
        (Base::Zero, _) => format!("{part}${:02x}", expression.offset),
        (base, 0) => format!("{part}{}", label(module, base)),
        (base, offset) => format!("{part}{}{offset:+}", label(module, base)),
    }
}

pub fn label(module: &Module, base: Base) -> String {
    match base {
        Base::Symbol(symbol) => module.display_name(symbol),
        Base::Local(number) => format!(".L{number}"),
        other => format!("{other:?}"),
    }
}

pub fn instruction(module: &Module, instruction: &Instruction) -> String {
    let (name, operand) = (
        instruction.mnemonic.name(),
        expression(module, instruction.operand),
    );
    match instruction.mode {
        Mode::Implied => name,
        Mode::Immediate => format!("{name} #{operand}"),
        Mode::ZeroPage | Mode::Absolute | Mode::Relative => format!("{name} {operand}"),
        Mode::ZeroPageX | Mode::AbsoluteX => format!("{name} {operand},x"),
        Mode::ZeroPageY | Mode::AbsoluteY => format!("{name} {operand},y"),
        Mode::IndirectX => format!("{name} ({operand},x)"),
        Mode::IndirectY => format!("{name} ({operand}),y"),
        Mode::Adjacent => format!("; runs into {operand}"),
        Mode::Indirect => format!("{name} ({operand})"),
    }
}

pub fn item(module: &Module, item: &Item) -> String {
    match *item {
        Item::Label(base) => format!("{}:", label(module, base)),
        Item::Byte(value) => format!(".byte {}", expression(module, value)),
        Item::Word(value) => format!(".word {}", expression(module, value)),
        Item::Code(each, _) | Item::Verbatim(each, _) => instruction(module, &each),
    }
}

pub fn items(module: &Module, items: &[Item]) -> String {
    let line = |each| format!("    {}\n", item(module, each));
    items.iter().map(line).collect()
}

pub fn chunks(module: &Module, chunks: &[Chunk]) -> String {
    let one = |(number, chunk): (usize, &Chunk)| {
        let next: Vec<usize> = chunk.next.iter().map(|next| next.0).collect();
        let (items, end) = (items(module, &chunk.items), &chunk.end);
        format!("{number}:\n{items}    {end:?} {next:?}\n")
    };
    chunks.iter().enumerate().map(one).collect()
}
