//! Places everything that the program can reach, and writes the .prg and its symbols.

mod constants;
mod image;
mod map;
mod names;
mod pages;
mod parts;
mod place;
mod space;
mod stack;
mod startup;

use std::collections::BTreeMap;

use crate::Program;
use crate::allocate::Allocation;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::machine::{Item, narrow, relax};
use crate::module::{Definition, Module};
use crate::reader::HEAP_ENDS;
use crate::support::Support;
use image::Addresses;

pub use map::MemoryMap;
pub use pages::{Pages, Spans};
pub use parts::Parts;
pub use stack::PointerCalls;

pub fn run(
    module: &mut Module,
    support: &Support,
    allocation: &Allocation,
    pointer_calls: &PointerCalls,
    pages: &Pages,
    parts: &Parts,
    main: SymbolId,
) -> Result<Program> {
    let mut roots = module.kept.clone();
    roots.push(main);
    let reached = reachable(module, support, roots)?;
    let plan = place::Plan::new(module, allocation, parts, &reached)?;
    let stacks: Vec<_> = support
        .stacks
        .iter()
        .filter(|(_, stack)| reached.contains(&stack.pointer))
        .map(|(&context, &stack)| (context, stack))
        .collect();
    let start = startup::assemble(module, &plan, &stacks, allocation)?;
    let mut code = vec![start];
    code.extend(
        reached
            .iter()
            .filter(|&&symbol| matches!(module[symbol].definition, Definition::Code(_))),
    );
    for &section in &code {
        finish(module, allocation, section);
    }
    let mut layout = plan.lay_out(module, allocation, &code, &stacks, pages)?;
    let addresses = Addresses::new(module, &layout);
    let file = place::LOAD_ADDRESS..layout.file_end;
    let body = image::write(module, file, &layout.stored, &addresses)?;

    let describe = |part| {
        let (own, code) = (parts.select(part, &reached), parts.select(part, &code));
        names::symbols(module, support, &own, &code, &addresses)
    };
    let (mut symbols, mut images) = (describe(None), BTreeMap::new());
    let resident = parts.select(None, &code);
    let mut assembly = names::assembly(module, &resident, &addresses);
    // Parts share addresses, so the stack is followed through one at a time.
    let measure = |part: Option<u8>, own: &[SymbolId]| {
        let is_in = |symbol| parts.of(symbol).is_none_or(|it| Some(it) == part);
        let (code, addresses) = ([&resident, own].concat(), addresses.only(is_in));
        stack::measure(module, &reached, &code, &addresses, pointer_calls)
    };
    layout.map.stack = measure(None, &[])?;
    for (&number, (range, stored)) in &layout.parts {
        let bytes = image::write(module, range.clone(), stored, &addresses)?;
        images.insert(number, (range.start as u16, bytes));
        let own = parts.select(Some(number), &code);
        if !own.is_empty() {
            symbols.parts.push(c64_symbols::Part {
                number,
                symbols: describe(Some(number)),
                ..Default::default()
            });
            assembly += &format!(
                "\n; Part {number}\n{}",
                names::assembly(module, &own, &addresses)
            );
            let depth = measure(Some(number), &own)?;
            if depth.total > layout.map.stack.total {
                layout.map.stack = depth;
            }
        }
    }
    Ok(Program {
        prg: [&c64_memory::machine::LOAD_ADDRESS.to_le_bytes()[..], &body].concat(),
        symbols,
        assembly,
        map: layout.map,
        parts: images,
        room: layout.room,
    })
}

/// In the order of their numbers, which keeps builds repeatable.
fn reachable(
    module: &Module,
    support: &Support,
    mut pending: Vec<SymbolId>,
) -> Result<Vec<SymbolId>> {
    let mut reached = vec![false; module.symbol_count()];
    let is_ours = |symbol: SymbolId| {
        HEAP_ENDS.contains(&&*module[symbol].name)
            || support
                .stacks
                .values()
                .any(|stack| stack.top == symbol || stack.limit == symbol)
    };
    while let Some(user) = pending.pop() {
        if std::mem::replace(&mut reached[user.index()], true) {
            continue;
        }
        for symbol in module.references(user) {
            if matches!(
                module[symbol].definition,
                Definition::Undefined | Definition::Function
            ) && !is_ours(symbol)
            {
                return Err(Error::Undefined {
                    name: module.display_name(symbol),
                    user: module.display_name(user),
                });
            }
            pending.push(symbol);
        }
    }
    Ok(module.ids().filter(|id| reached[id.index()]).collect())
}

/// Gives each instruction of assembly its final size, as compiled code has already.
fn finish(module: &mut Module, allocation: &Allocation, section: SymbolId) {
    let mut items = module.take_code(section);
    narrow::shorten(module, &allocation.zero_page, &mut items);
    relax::run(&mut items);
    module[section].definition = Definition::Code(items);
}

/// Each item of a section with its address.
fn located(module: &Module, section: SymbolId, start: u16) -> impl Iterator<Item = (u16, &Item)> {
    module.code(section).iter().scan(start, |next, item| {
        let address = std::mem::replace(next, next.wrapping_add(item.size() as u16));
        Some((address, item))
    })
}
