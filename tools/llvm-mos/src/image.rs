//! Makes the .prg and the memory map from the linked ELF file, and refuses what does not fit.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use c64_memory::{machine, medium};
use c64_symbols::Symbols;
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};

use super::layout::{
    Fixed, LOAD_ADDRESS, Layout, RAM_END, SMALLEST_STACK, ZERO_PAGE, is_fixed, part_section,
};
use crate::{Error, Program};

const LOW_RAM: Range<u64> = machine::LOW_RAM.start as u64..machine::LOW_RAM.end as u64;
const VECTORS: u64 = machine::VECTORS as u64;
const LARGEST_PARTS_SHOWN: usize = 10;

const TITLES: [(&str, &str); 6] = [
    (".zp.data", "initialised variables"),
    (".zp", "variables and frames"),
    (".text", "code"),
    (".rodata", "constants"),
    (".data", "initialised variables"),
    (".bss", "variables and frames"),
];

pub fn assemble(elf: &object::File, layout: &Layout, symbols: Symbols) -> Result<Program, Error> {
    let image = Image { elf, layout };
    let prg = image.prg()?;
    let map = image.map();
    let Some(problem) = image.problem() else {
        return Ok(Program {
            prg,
            symbols,
            map,
            parts: image.parts()?,
            room: image.value("__stack") as u16..image.value("__room_end") as u16,
        });
    };
    let mut parts: Vec<_> = symbols.symbols.iter().filter(|it| it.size > 0).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.size));
    let total = image.shortfall().map_or(String::new(), |bytes| {
        format!("With its variables and its stack, it needs {bytes} bytes more than there are.\n")
    });
    let mut message = format!("{problem}\n{total}{map}The largest parts:\n");
    for part in parts.iter().take(LARGEST_PARTS_SHOWN) {
        _ = writeln!(message, "{:>7}  {}", part.size, part.name);
    }
    Err(Error::Failed(message))
}

/// How a program fits in memory, from the worst up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Not,
    /// It uses files, and takes the room of a release's fast loader or flash.
    Barely,
    Well,
}

pub fn fit(elf: &[u8], layout: &Layout) -> Result<Fit, Error> {
    let elf = &object::File::parse(elf).map_err(Error::unreadable)?;
    let image = Image { elf, layout };
    let (stack, above) = (image.stack(), LOAD_ADDRESS..image.program_end());
    let is_covered = layout.fixed.iter().any(|it| above.contains(&it.address));
    let has_files = (layout.parts.values()).any(|&it| it == Some(medium::FILE_SYSTEM.start));
    Ok(if is_covered || stack.start + SMALLEST_STACK > stack.end {
        Fit::Not
    } else if has_files && stack.end > medium::WHOLE.start.into() {
        Fit::Barely
    } else {
        Fit::Well
    })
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

    fn parts(&self) -> Result<BTreeMap<u8, (u16, Vec<u8>)>, Error> {
        let mut parts = BTreeMap::new();
        for &number in self.layout.parts.keys() {
            if let Some(section) = self.elf.section_by_name(&part_section(number)) {
                let bytes = section.data().map_err(Error::unreadable)?;
                parts.insert(number, (section.address() as u16, bytes.to_vec()));
            }
        }
        parts.retain(|_, (_, bytes)| !bytes.is_empty());
        Ok(parts)
    }

    fn program_end(&self) -> u64 {
        let file_end = self.value("__zero_page_image") + self.value("__zero_page_size");
        file_end.max(self.value("__window_end"))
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
            .chain([(
                self.value("__zero_page_image")..self.value("__window_end"),
                "the window for parts",
            )])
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

    fn problem(&self) -> Option<String> {
        let too_much = |what: &str, end: u64, limit: u64| {
            let excess = end.checked_sub(limit).filter(|excess| *excess > 0)?;
            Some(format!(
                "the program does not fit: {what} {excess} bytes too large"
            ))
        };
        let zero_page_end = self.span(".zp").end.max(self.span(".zp.data").end);
        let stack = self.stack();
        (self.stray_section())
            .or_else(|| too_much("its code and data are", self.program_end(), RAM_END))
            .or_else(|| too_much("its zero page is", zero_page_end, ZERO_PAGE.end))
            .or_else(|| self.layout.fixed.iter().find_map(|it| self.misplaced(it)))
            .or_else(|| too_much("its variables are", stack.start + SMALLEST_STACK, stack.end))
    }

    /// By how much the variables and the stack would pass the first fixed address above the code's
    /// start, if the code has passed it already.
    fn shortfall(&self) -> Option<u64> {
        let fixed = self.layout.fixed.iter().map(|it| it.address);
        let limit = fixed
            .filter(|&it| it > LOAD_ADDRESS)
            .fold(RAM_END, u64::min);
        let (excess, variables) = (self.program_end().checked_sub(limit)?, self.span(".bss"));
        Some(excess + variables.end - variables.start + SMALLEST_STACK)
    }

    fn stray_section(&self) -> Option<String> {
        self.elf.sections().find_map(|section| {
            let SectionFlags::Elf { sh_flags } = section.flags() else {
                return None;
            };
            let takes_memory = sh_flags & u64::from(object::elf::SHF_ALLOC) != 0 && section.size() > 0;
            let name = section.name().ok()?;
            let is_known = TITLES.iter().any(|(known, _)| *known == name)
                || self.layout.parts.keys().any(|&it| part_section(it) == name)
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
