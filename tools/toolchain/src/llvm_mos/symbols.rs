//! Reads the symbols and source lines of the linked ELF file.

use std::path::Path;

use addr2line::gimli;
use c64_symbols::{Kind, Line, Symbol, Symbols};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::unreadable;
use crate::Error;

/// File names are given from `root`, and lines in `rust_source` as the line that called them.
pub fn read(elf: &object::File, root: &Path, rust_source: &Path) -> Result<Symbols, Error> {
    let lines = lines(elf, root, rust_source).map_err(unreadable)?;
    Ok(Symbols::new(names(elf), lines))
}

fn names(elf: &object::File) -> Vec<Symbol> {
    let named = elf.symbols().filter_map(|symbol| {
        let section = elf.section_by_index(symbol.section_index()?).ok()?;
        let name = symbol.name().ok()?;
        if symbol.kind() == SymbolKind::Section || name.is_empty() || name.starts_with(['.', '$']) {
            return None;
        }
        let is_code = section.name() == Ok(".text");
        Some(Symbol {
            name: format!("{:#}", rustc_demangle::demangle(name)),
            address: symbol.address().try_into().ok()?,
            size: symbol.size().try_into().ok()?,
            kind: if is_code { Kind::Code } else { Kind::Data },
        })
    });
    named.collect()
}

fn lines(elf: &object::File, root: &Path, rust_source: &Path) -> gimli::Result<Vec<Line>> {
    let Some(code) = elf.section_by_name(".text") else {
        return Ok(Vec::new());
    };
    let dwarf = gimli::Dwarf::load(|id| {
        let bytes = elf.section_by_name(id.name()).and_then(|it| it.data().ok());
        gimli::Result::Ok(gimli::EndianSlice::new(
            bytes.unwrap_or_default(),
            gimli::LittleEndian,
        ))
    })?;
    let context = addr2line::Context::from_dwarf(dwarf)?;
    let mut lines: Vec<Line> = Vec::new();
    // Byte by byte, since the ranges of functions that the linker dropped overlap the real ones.
    for address in code.address()..(code.address() + code.size()).min(0x1_0000) {
        let mut frames = context.find_frames(address).skip_all_loads()?;
        let mut places = Vec::new();
        while let Some(frame) = frames.next()? {
            places.extend(
                frame
                    .location
                    .and_then(|it| Some((Path::new(it.file?), it.line?))),
            );
        }
        let own = places
            .iter()
            .find(|(file, _)| !file.starts_with(rust_source));
        let Some(&(file, line)) = own.or(places.last()) else {
            continue;
        };
        let file = file.strip_prefix(root).unwrap_or(file).to_string_lossy();
        let address = address as u16;
        match lines.last_mut() {
            Some(run)
                if run.address + run.size == address
                    && (&*run.file, run.line) == (&*file, line) =>
            {
                run.size += 1;
            }
            _ => lines.push(Line {
                address,
                size: 1,
                file: file.into(),
                line,
            }),
        }
    }
    Ok(lines)
}
