//! Assembly text as items of the module.

use c64_assembler::{Place, Source, Sum};

use super::{Base, Expression, Instruction, Item};
use crate::error::{Error, Result};
use crate::ir::{Location, SymbolId};
use crate::module::{Definition, Module};

/// Assembles text that stands outside functions. Each section becomes a symbol of `module`.
pub fn assemble_sections(module: &mut Module, text: &str) -> Result<Vec<SymbolId>> {
    let source = Source::of_sections(text)?;
    let mut sections = Vec::new();
    for each in &source.sections {
        let section = module.add(each.name.clone(), Definition::Undefined);
        let items = items(module, &source, &each.items);
        for item in &items {
            if let Item::Label(Base::Symbol(label)) = *item {
                define(module, label, Definition::Label { section })?;
            }
        }
        module[section].definition = Definition::Code(items);
        sections.push(section);
    }
    for &(name, sum) in &source.equates {
        let symbol = module.intern(&source.names[name]);
        let value = expression(module, &source, sum);
        define(module, symbol, Definition::Alias(value))?;
    }
    Ok(sections)
}

/// Assembles text that goes inside a function.
pub fn assemble_snippet(module: &mut Module, text: &str) -> Result<Vec<Item>> {
    let source = Source::of_snippet(text)?;
    Ok(items(module, &source, &source.sections[0].items))
}

fn define(module: &mut Module, symbol: SymbolId, definition: Definition) -> Result<()> {
    let name = module[symbol].name.clone();
    match std::mem::replace(&mut module[symbol].definition, definition) {
        Definition::Undefined => Ok(()),
        _ => Err(Error::Assembly {
            message: format!("`{name}` is already defined"),
            text: name,
        }),
    }
}

fn items(module: &mut Module, source: &Source, items: &[c64_assembler::Item]) -> Vec<Item> {
    use c64_assembler::Item as Text;
    let item = |item: &Text| match *item {
        Text::Instruction(mnemonic, mode, sum) => Item::Verbatim(
            Instruction::new(mnemonic, mode, expression(module, source, sum)),
            Location::default(),
        ),
        Text::Label(place) => Item::Label(base(module, source, place)),
        Text::Byte(sum) => Item::Byte(expression(module, source, sum)),
        Text::Word(sum) => Item::Word(expression(module, source, sum)),
    };
    items.iter().map(item).collect()
}

fn base(module: &mut Module, source: &Source, place: Place) -> Base {
    match place {
        Place::Named(name) => Base::Symbol(module.intern(&source.names[name])),
        Place::Local(label) => Base::Local(label),
    }
}

fn expression(module: &mut Module, source: &Source, sum: Sum) -> Expression {
    let mut base = |place: Option<_>| place.map_or(Base::Zero, |it| base(module, source, it));
    let base = match (base(sum.plus), base(sum.minus)) {
        (Base::Symbol(a), Base::Symbol(b)) => {
            let name = format!("{}-{}", module[a].name, module[b].name);
            Base::Symbol(module.add(name, Definition::Difference(a, b)))
        }
        (base, _) => base,
    };
    Expression::at(base, sum.number as u16).part(sum.part)
}
