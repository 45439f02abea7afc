//! Lets a function or a routine that ends in a jump to another run into it instead.

use rustc_hash::FxHashMap;

use super::{Item, Mnemonic::Jmp, Mode};
use crate::ir::SymbolId;
use crate::link::Parts;
use crate::module::{Definition, Module};

/// Each of `sections` can be run into by one other of its part, and the first to ask has it.
pub fn run(module: &mut Module, sections: &[SymbolId], parts: &Parts) -> bool {
    let mut before: FxHashMap<SymbolId, Option<SymbolId>> =
        sections.iter().map(|&it| (it, None)).collect();
    let mut changed = false;
    for &section in sections {
        // One that is only a jump keeps it, and so an address of its own.
        if let Definition::Code(items) = &mut module[section].definition
            && let [.., Item::Code(..) | Item::Label(_), Item::Code(jump, _)] = &mut items[..]
            && let (Jmp, Mode::Absolute, Some(next)) =
                (jump.mnemonic, jump.mode, jump.operand.symbol())
            && before.get(&next) == Some(&None)
            && parts.of(next) == parts.of(section)
            && !std::iter::successors(Some(section), |it| before[it]).any(|it| it == next)
        {
            before.insert(next, Some(section));
            (jump.mode, changed) = (Mode::Adjacent, true);
        }
    }
    changed
}

/// The section that must directly follow this one.
pub fn follower(module: &Module, section: SymbolId) -> Option<SymbolId> {
    let last = module.code(section).last()?.instruction()?;
    last.operand
        .symbol()
        .filter(|_| last.mode == Mode::Adjacent)
}
