//! Resolves every expression and writes the bytes of the .prg and of each part.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::located;
use super::place::Layout;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::machine::narrow::LONGEST_ALIAS_CHAIN;
use crate::machine::{Base, Expression, Item, Mode, Part, listing};
use crate::module::{Contents, Definition, Module};

pub struct Addresses<'a> {
    module: &'a Module,
    known: FxHashMap<SymbolId, u16>,
}

impl<'a> Addresses<'a> {
    pub fn new(module: &'a Module, layout: &Layout) -> Self {
        let mut known = layout.addresses.clone();
        let in_parts = layout.parts.values().flat_map(|(_, stored)| stored);
        for &(start, section) in layout.stored.iter().chain(in_parts) {
            for (address, item) in located(module, section, start as u16) {
                if let Item::Label(Base::Symbol(label)) = item {
                    known.insert(*label, address);
                }
            }
        }
        Self { module, known }
    }

    /// The same, but that the others have no address.
    pub fn only(&self, is_kept: impl Fn(SymbolId) -> bool) -> Self {
        let (module, mut known) = (self.module, self.known.clone());
        known.retain(|&symbol, _| is_kept(symbol));
        Self { module, known }
    }

    pub fn of(&self, symbol: SymbolId) -> Option<u16> {
        self.follow(symbol, LONGEST_ALIAS_CHAIN)
    }

    fn follow(&self, symbol: SymbolId, steps: usize) -> Option<u16> {
        let next = |symbol| self.follow(symbol, steps.checked_sub(1)?);
        match self.module[symbol].definition {
            Definition::Alias(target) => {
                Some(target.evaluate(target.symbol().map_or(Some(0), next)?))
            }
            Definition::Difference(a, b) => Some(next(a)?.wrapping_sub(next(b)?)),
            _ => self.known.get(&symbol).copied(),
        }
    }

    fn evaluate(&self, expression: Expression, locals: &FxHashMap<Base, u16>) -> Option<u16> {
        let base = match expression.base {
            Base::Zero => 0,
            Base::Symbol(symbol) => self.of(symbol)?,
            local => *locals.get(&local)?,
        };
        Some(expression.evaluate(base))
    }
}

/// The bytes at the addresses of `range`.
pub fn write(
    module: &Module,
    range: Range<u32>,
    stored: &[(u32, SymbolId)],
    addresses: &Addresses,
) -> Result<Vec<u8>> {
    let mut image = vec![0; range.len()];
    for &(start, symbol) in stored {
        let bytes = match module.data(symbol).map(|data| &data.contents) {
            Some(Contents::Bytes(bytes, references)) => data(bytes.clone(), references, addresses),
            Some(_) => Ok(Vec::new()),
            None => code(module, symbol, start as u16, addresses),
        };
        let bytes = bytes.map_err(|problem| Error::Link {
            item: module.display_name(symbol),
            problem,
        })?;
        image[(start - range.start) as usize..][..bytes.len()].copy_from_slice(&bytes);
    }
    Ok(image)
}

type Outcome = std::result::Result<Vec<u8>, String>;

fn unresolved(module: &Module, expression: Expression) -> String {
    format!(
        "refers to `{}`, which has no address",
        listing::expression(module, expression)
    )
}

fn data(mut bytes: Vec<u8>, references: &[(u16, Expression)], addresses: &Addresses) -> Outcome {
    for &(offset, expression) in references {
        let value = addresses
            .evaluate(expression, &FxHashMap::default())
            .ok_or_else(|| unresolved(addresses.module, expression))?;
        let size = if expression.part == Part::Whole { 2 } else { 1 };
        bytes[usize::from(offset)..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
    }
    Ok(bytes)
}

fn code(module: &Module, section: SymbolId, start: u16, addresses: &Addresses) -> Outcome {
    let label = |(address, item): (u16, &Item)| {
        if let Item::Label(label) = item {
            Some((*label, address))
        } else {
            None
        }
    };
    let locals: FxHashMap<Base, u16> = located(module, section, start).filter_map(label).collect();
    let mut bytes = Vec::new();
    for (address, item) in located(module, section, start) {
        let Some(operand) = item.operand() else {
            continue;
        };
        let mut value = addresses
            .evaluate(operand, &locals)
            .ok_or_else(|| unresolved(module, operand))?;
        let mut size = item.size() as usize;
        if let Item::Code(instruction, _) | Item::Verbatim(instruction, _) = item {
            let complain = |problem: &str| {
                format!(
                    "has `{}`, {problem}",
                    listing::instruction(module, instruction)
                )
            };
            if instruction.mode == Mode::Adjacent {
                match value == address {
                    true => continue,
                    false => return Err(complain("which is not next")),
                }
            }
            bytes.push(
                instruction
                    .mnemonic
                    .opcode(instruction.mode)
                    .ok_or_else(|| complain("which is no instruction"))?,
            );
            size -= 1;
            value = (instruction.mode.operand(value, address))
                .map_err(|problem| complain(&format!("and {problem}")))?;
        }
        if size == 1 && value > 0xff {
            return Err(format!(
                "needs `{}` to fit in a byte, but it is ${value:04X}",
                listing::expression(module, operand)
            ));
        }
        bytes.extend(&value.to_le_bytes()[..size]);
    }
    Ok(bytes)
}
