//! Makes the .prg and the memory map from the linked ELF file, and refuses what does not fit.

use std::fmt::Write;
use std::ops::Range;

use c64_memory::machine;
use c64_symbols::Symbols;
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};

use super::layout::{Fixed, LOAD_ADDRESS, Layout, SMALLEST_STACK, ZERO_PAGE, is_fixed};
use crate::{Error, Program};

const LOW_RAM: Range<u64> = machine::LOW_RAM.start as u64..machine::LOW_RAM.end as u64;
const VECTORS: u64 = machine::VECTORS as u64;

const TITLES: [(&str, &str); 6] = [
    (".zp.data", "initialised variables"),
    (".zp", "variables and frames"),
    (".text", "code"),
    (".rodata", "constants"),
    (".data", "initialised variables"),
    (".bss", "variables and frames"),
];

/// `None` if shorter code would help.
pub fn assemble(
    elf: &object::File,
    layout: &Layout,
    symbols: impl FnOnce() -> Result<Symbols, Error>,
) -> Result<Option<Program>, Error> {
    let image = Image { elf, layout };
    if image.is_too_large() {
        return Ok(None);
    }
    let map = image.map();
    if let Some(problem) = image.problem() {
        return Err(Error::Failed(format!("{problem}\n{map}")));
    }
    Ok(Some(Program {
        prg: image.prg()?,
        symbols: symbols()?,
        map,
    }))
}

struct Image<'a> {
    elf: &'a object::File<'a>,
    layout: &'a Layout,
}

impl Image<'_> {
    /// The linker drops a section that is empty.
    fn span(&self, section: &str) -> Range<u64> {
        let section = self.elf.section_by_name(section);
        section.map_or(0..0, |it| it.address()..it.address() + it.size())
    }

    fn value(&self, symbol: &str) -> u64 {
        self.elf.symbol_by_name(symbol).map_or(0, |it| it.address())
    }

    fn prg(&self) -> Result<Vec<u8>, Error> {
        let mut prg = (LOAD_ADDRESS as u16).to_le_bytes().to_vec();
        let offset = |address: u64| (address.saturating_sub(LOAD_ADDRESS) + 2) as usize;
        let bytes = |name: &str| match self.elf.section_by_name(name) {
            Some(section) => section.data().map_err(Error::unreadable),
            None => Ok(&[][..]),
        };
        for name in [".text", ".rodata", ".data"] {
            prg.resize(prg.len().max(offset(self.span(name).start)), 0);
            prg.extend(bytes(name)?);
        }
        prg.resize(offset(self.value("__zero_page_image")), 0);
        prg.extend(bytes(".zp.data")?);
        for placed in self.layout.placed() {
            prg.extend(bytes(&placed.section)?);
        }
        Ok(prg)
    }

    fn program_end(&self) -> u64 {
        self.value("__zero_page_image") + self.value("__zero_page_size")
    }

    fn stack(&self) -> Range<u64> {
        self.value("__heap_start")..self.value("__stack")
    }

    fn map(&self) -> String {
        let sections = TITLES.map(|(section, title)| (self.span(section), title));
        let fixed = self.layout.fixed.iter();
        let mut rows: Vec<_> = (fixed.map(|it| (self.span(&it.section), &*it.name)))
            .chain(sections)
            .chain([(2..ZERO_PAGE.start, "llvm-mos's registers")])
            .chain([(self.stack(), "free, and the software stack")])
            .filter(|(span, _)| !span.is_empty())
            .collect();
        rows.sort_by_key(|(span, _)| span.start);
        let mut map = String::new();
        for (Range { start, end }, title) in rows {
            _ = writeln!(
                map,
                "${start:04X}-${:04X} {:>6}  {title}",
                end - 1,
                end - start
            );
        }
        map
    }

    fn is_too_large(&self) -> bool {
        let (stack, program) = (self.stack(), LOAD_ADDRESS..self.program_end());
        let is_covered = (self.layout.fixed.iter()).any(|it| program.contains(&it.address));
        let zero_page_end = self.span(".zp").end.max(self.span(".zp.data").end);
        is_covered || stack.start + SMALLEST_STACK > stack.end || zero_page_end > ZERO_PAGE.end
    }

    fn problem(&self) -> Option<String> {
        (self.stray_section())
            .or_else(|| self.layout.fixed.iter().find_map(|it| self.misplaced(it)))
    }

    fn stray_section(&self) -> Option<String> {
        self.elf.sections().find_map(|section| {
            let SectionFlags::Elf { sh_flags } = section.flags() else {
                return None;
            };
            let takes_memory = sh_flags & u64::from(object::elf::SHF_ALLOC) != 0 && section.size() > 0;
            let name = section.name().ok()?;
            let is_known = TITLES.iter().any(|(known, _)| *known == name)
                || is_fixed(name) && self.layout.fixed.iter().any(|it| it.section == name);
            (takes_memory && !is_known).then(|| {
                format!("the section `{name}` has no place; use .text.NAME, .rodata.NAME, .data.NAME or .bss.NAME")
            })
        })
    }

    fn misplaced(&self, fixed: &Fixed) -> Option<String> {
        let Range { start, end } = self.span(&fixed.section);
        let alignment = self.elf.section_by_name(&fixed.section)?.align().max(1);
        let program_end = self.program_end();
        let is_low = !fixed.is_loaded && start >= LOW_RAM.start && end <= LOW_RAM.end;
        let next = self.layout.fixed.iter().find(|it| it.address > start);
        let fault = if !start.is_multiple_of(alignment) {
            format!("needs an address that is a multiple of {alignment}")
        } else if start < program_end && !is_low {
            format!("must lie above the program, which ends at ${program_end:04X}")
        } else if end > VECTORS {
            format!("runs into the vectors at ${VECTORS:04X}")
        } else {
            let next = next.filter(|next| next.address < end)?;
            format!("overlaps {} at ${:04X}", next.name, next.address)
        };
        Some(format!("{} at ${start:04X} {fault}", fixed.name))
    }
}

#[cfg(test)]
mod tests;
