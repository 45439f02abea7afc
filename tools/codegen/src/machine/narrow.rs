//! Gives instructions their zero-page forms, once the zero page is handed out.

use std::collections::BTreeMap;

use super::layout::Chunk;
use super::{Base, Context, Expression, Instruction, Item, Mode, Part};
use crate::ir::SymbolId;
use crate::module::{Definition, Module};

/// Anything longer is taken to be a ring.
pub const LONGEST_ALIAS_CHAIN: usize = 16;

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let mut changed = false;
    for chunk in chunks {
        changed |= shorten(context.module, context.zero_page, &mut chunk.items);
        changed |= resolve_locals(context.module, &mut chunk.items);
    }
    changed
}

/// `statics` are those in the zero page.
pub fn shorten(module: &Module, statics: &BTreeMap<SymbolId, u16>, items: &mut [Item]) -> bool {
    let mut changed = false;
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
            (instruction.mode, changed) = (short, true);
        }
    }
    changed
}

/// Names each local by where it is, so that code on locals that share a place looks the same.
fn resolve_locals(module: &Module, items: &mut [Item]) -> bool {
    let mut changed = false;
    for item in items {
        if let Item::Code(Instruction { operand, .. }, _) = item
            && let Some(symbol) = operand.symbol()
            && let Definition::Alias(place) = module[symbol].definition
            && place.part == Part::Whole
        {
            (*operand, changed) = (place.plus(operand.offset).part(operand.part), true);
            if operand.base == Base::Zero {
                *operand = Expression::number(operand.evaluate(0));
            }
        }
    }
    changed
}

/// An address that is known before anything is placed.
pub fn early_address(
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
