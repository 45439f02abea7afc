//! Gives instructions their zero-page forms, once the zero page is handed out.

use std::collections::BTreeMap;

use super::{Base, Expression, Item, Mode, Part};
use crate::ir::SymbolId;
use crate::module::{Definition, Module};

/// Anything longer is taken to be a ring.
pub const LONGEST_ALIAS_CHAIN: usize = 16;

/// `statics` are those in the zero page.
pub fn run(module: &Module, statics: &BTreeMap<SymbolId, u16>, items: &mut [Item]) {
    for item in items {
        let (Item::Code(instruction, _) | Item::Verbatim(instruction, _)) = item else {
            continue;
        };
        // An index wraps within the zero page, so it needs an object there to stay inside.
        let is_object = instruction.operand.base != Base::Zero;
        let suits = |&short: &Mode| {
            instruction.mnemonic.opcode(short).is_some() && (is_object || short == Mode::ZeroPage)
        };
        if let Some(short) = instruction.mode.in_zero_page().filter(suits)
            && early_address(module, statics, instruction.operand)
                .is_some_and(|address| address < 256)
        {
            instruction.mode = short;
        }
    }
}

/// Names each local by where it is, so that code on locals that share a place looks the same.
pub fn resolve_locals(module: &Module, items: &mut [Item]) {
    for item in items {
        if let Item::Code(instruction, _) = item
            && let Some(symbol) = instruction.operand.symbol()
            && let Definition::Alias(
                place @ Expression {
                    base: Base::Symbol(_),
                    part: Part::Whole,
                    ..
                },
            ) = module[symbol].definition
        {
            instruction.operand = place
                .plus(instruction.operand.offset)
                .part(instruction.operand.part);
        }
    }
}

/// An address that is known before anything is placed.
fn early_address(
    module: &Module,
    statics: &BTreeMap<SymbolId, u16>,
    expression: Expression,
) -> Option<u16> {
    let mut chain = vec![expression];
    let base = loop {
        match chain[chain.len() - 1].base {
            Base::Zero => break 0,
            Base::Symbol(symbol) => match module[symbol].definition {
                Definition::Alias(target) if chain.len() < LONGEST_ALIAS_CHAIN => {
                    chain.push(target)
                }
                _ => break *statics.get(&symbol)?,
            },
            _ => return None,
        }
    };
    Some(chain.iter().rfold(base, |base, link| link.evaluate(base)))
}
