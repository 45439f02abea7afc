//! Finished code as text for people.

use super::{Base, Expression, Instruction, Mode, Part};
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
        Mode::Indirect => format!("{name} ({operand})"),
    }
}
