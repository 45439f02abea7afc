//! Reads the symbols and source lines of the linked ELF file.

use std::collections::HashMap;
use std::path::Path;

use addr2line::gimli;
use c64_symbols::{Cause, Kind, Line, PANIC, PanicSite, Symbol, Symbols};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::Error;

const JSR: u8 = 0x20;

/// What a panic would mean, by address.
type Causes = HashMap<u16, Cause>;

/// File names are given from `root`, and lines in `rust_source` as the line that called them.
pub fn read(elf: &object::File, root: &Path, rust_source: &Path) -> Result<Symbols, Error> {
    let panic = elf.symbol_by_name(PANIC).map(|it| it.address() as u16);
    let code = elf.section_by_name(".text");
    let range = (code.as_ref()).map_or(0..0, |it| it.address()..it.address() + it.size());
    let (lines, causes) = lines(elf, range, root, rust_source).map_err(Error::unreadable)?;
    let mut symbols = Symbols::new(names(elf), lines);
    let site = |address| PanicSite {
        address,
        cause: causes.get(&address).copied(),
    };
    let calls = (code.zip(panic)).and_then(|(code, panic)| calls_of(&code, panic));
    symbols.panics = Some(calls.into_iter().flatten().map(site).collect());
    Ok(symbols)
}

/// Wherever the code has the bytes of a `JSR` to `routine`.
fn calls_of(code: &object::Section, routine: u16) -> Option<Vec<u16>> {
    let [low, high] = routine.to_le_bytes();
    let places = (code.address()..).zip(code.data().ok()?.windows(3));
    let calls = places.filter(|(_, bytes)| *bytes == [JSR, low, high]);
    Some(calls.map(|(address, _)| address as u16).collect())
}

fn names(elf: &object::File) -> Vec<Symbol> {
    let named = elf.symbols().filter_map(|symbol| {
        let section = elf.section_by_index(symbol.section_index()?).ok()?;
        let name = symbol.name().ok()?;
        if symbol.kind() == SymbolKind::Section || name.is_empty() || name.starts_with(['.', '$']) {
            return None;
        }
        let is_code = section.name() == Ok(".text") || symbol.kind() == SymbolKind::Text;
        Some(Symbol {
            name: format!("{:#}", rustc_demangle::demangle(name)),
            address: symbol.address() as u16,
            size: symbol.size().try_into().ok()?,
            kind: if is_code { Kind::Code } else { Kind::Data },
        })
    });
    named.collect()
}

fn lines(
    elf: &object::File,
    code: std::ops::Range<u64>,
    root: &Path,
    rust_source: &Path,
) -> gimli::Result<(Vec<Line>, Causes)> {
    let dwarf = gimli::Dwarf::load(|id| {
        let bytes = elf.section_by_name(id.name()).and_then(|it| it.data().ok());
        gimli::Result::Ok(gimli::EndianSlice::new(
            bytes.unwrap_or_default(),
            gimli::LittleEndian,
        ))
    })?;
    let context = addr2line::Context::from_dwarf(dwarf)?;
    let (mut lines, mut causes) = (Vec::<Line>::new(), Causes::new());
    // Byte by byte, since the ranges of functions that the linker dropped overlap the real ones.
    for address in code {
        let mut frames = context.find_frames(address).skip_all_loads()?;
        let mut places = Vec::new();
        while let Some(frame) = frames.next()? {
            places.extend(
                frame
                    .location
                    .and_then(|it| Some((Path::new(it.file?), it.line?))),
            );
        }
        let in_library = places.iter().take_while(|it| it.0.starts_with(rust_source));
        let cause = in_library.filter_map(|it| Cause::of_panic_in(&it.0.to_string_lossy()));
        causes.extend(cause.take(1).map(|cause| (address as u16, cause)));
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
    Ok((lines, causes))
}
