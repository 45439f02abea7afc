//! Places everything that the program can reach, and writes the .prg and its symbols.

mod constants;
mod image;
mod map;
mod pages;
mod place;
mod space;
mod stack;
mod startup;

use c64_symbols::{Cause, Kind, Line, PANIC, PanicSite, Symbol, Symbols};

use crate::Program;
use crate::allocate::Allocation;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::machine::{Base, Item, Mnemonic, listing, narrow, relax};
use crate::module::{Definition, Module};
use crate::reader::HEAP_ENDS;
use crate::support::Support;
use image::Addresses;

pub use map::MemoryMap;
pub use pages::{Pages, Spans};
pub use stack::PointerCalls;

pub fn run(
    module: &mut Module,
    support: &Support,
    allocation: &Allocation,
    pointer_calls: &PointerCalls,
    pages: &Pages,
    main: SymbolId,
) -> Result<Program> {
    let mut roots = module.kept.clone();
    roots.push(main);
    let parts = reachable(module, support, roots)?;
    let plan = place::Plan::new(module, allocation, &parts)?;
    let stacks: Vec<_> = support
        .stacks
        .iter()
        .filter(|(_, stack)| parts.contains(&stack.pointer))
        .map(|(&context, &stack)| (context, stack))
        .collect();
    let start = startup::assemble(module, &plan, &stacks, allocation)?;
    let mut code = vec![start];
    code.extend(
        parts
            .iter()
            .filter(|&&part| matches!(module[part].definition, Definition::Code(_))),
    );
    for &section in &code {
        finish(module, allocation, section);
    }
    let mut layout = plan.lay_out(module, allocation, &code, &stacks, pages)?;
    let addresses = Addresses::new(module, &layout);
    let prg = image::write(module, &layout, &addresses)?;
    layout.map.stack = stack::measure(module, &parts, &code, &addresses, pointer_calls)?;
    let mut symbols = symbols(module, &parts, &code, &addresses);
    symbols.panics = Some(panic_sites(module, support, &code, &addresses));
    Ok(Program {
        prg,
        symbols,
        assembly: assembly(module, &code, &addresses),
        map: layout.map,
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

fn symbols(
    module: &Module,
    parts: &[SymbolId],
    code: &[SymbolId],
    addresses: &Addresses,
) -> Symbols {
    let (mut symbols, mut lines) = (Vec::new(), Vec::<Line>::new());
    for &part in parts {
        if let (Some(data), Some(address)) = (module.data(part), addresses.of(part)) {
            symbols.push(Symbol {
                name: module.display_name(part),
                address,
                size: data.size,
                kind: Kind::Data,
            });
        }
    }
    for &section in code {
        let start = addresses.of(section).unwrap_or(0);
        let named = |symbol, address| Symbol {
            name: module.display_name(symbol),
            address,
            size: 0,
            kind: Kind::Code,
        };
        let first = symbols.len();
        symbols.extend((!module[section].name.starts_with('.')).then(|| named(section, start)));
        for (address, item) in located(module, section, start) {
            let size = item.size() as u16;
            if let Some(symbol) = symbols[first..].last_mut() {
                symbol.size += size;
            }
            match *item {
                Item::Label(Base::Symbol(label)) if !module[label].name.starts_with(".L") => {
                    symbols.push(named(label, address))
                }
                Item::Code(_, location) | Item::Verbatim(_, location) if size > 0 => {
                    match (module.line(location), lines.last_mut()) {
                        (Some(source), Some(last))
                            if (last.address + last.size, last.line, &last.file)
                                == (address, source.line, &source.file) =>
                        {
                            last.size += size
                        }
                        (Some(source), _) => lines.push(Line {
                            address,
                            size,
                            file: source.file.clone(),
                            line: source.line,
                        }),
                        (None, _) => {}
                    }
                }
                _ => {}
            }
        }
    }
    Symbols::new(symbols, lines)
}

fn panic_sites(
    module: &Module,
    support: &Support,
    code: &[SymbolId],
    addresses: &Addresses,
) -> Vec<PanicSite> {
    let (panic, mut sites) = (module.find(PANIC), Vec::new());
    for &section in code {
        let is_stack_check = matches!(
            module.code(section).first(),
            Some(&Item::Label(Base::Symbol(label))) if support.checks_the_stack(label)
        );
        for (address, item) in located(module, section, addresses.of(section).unwrap_or(0)) {
            if let Item::Code(call, location) | Item::Verbatim(call, location) = *item
                && (call.mnemonic, call.operand.symbol()) == (Mnemonic::Jsr, panic)
            {
                let cause = module
                    .cause(location)
                    .or(is_stack_check.then_some(Cause::Stack));
                sites.push(PanicSite { address, cause });
            }
        }
    }
    sites.sort_by_key(|site| site.address);
    sites
}

fn assembly(module: &Module, code: &[SymbolId], addresses: &Addresses) -> String {
    let mut lines = Vec::new();
    for &section in code {
        lines.push(format!("\n{}:", module.display_name(section)));
        let mut last_line = None;
        for (address, item) in located(module, section, addresses.of(section).unwrap_or(0)) {
            let text = listing::item(module, item);
            let source = match *item {
                Item::Code(_, location) | Item::Verbatim(_, location) => (module.line(location))
                    .filter(|_| last_line.replace(location) != Some(location)),
                _ => None,
            };
            lines.push(match (item, source) {
                (Item::Label(_), _) => text,
                (_, Some(it)) => format!("  {address:04x}  {text:<24} ; {}:{}", it.file, it.line),
                (_, None) => format!("  {address:04x}  {text}"),
            });
        }
    }
    lines.join("\n") + "\n"
}
