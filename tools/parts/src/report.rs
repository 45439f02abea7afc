//! The lines of the memory map that are about parts.

use std::fmt::{Display, Formatter, Result};

use c64_memory::medium::FILE_SYSTEM;

use crate::part::Part;
use crate::{Kind, Need, Packed};

impl Packed {
    /// The bytes by which the resident program can grow before its needed parts no longer fit in
    /// RAM. `None` if they do not fit now.
    pub fn spare(&self) -> Option<usize> {
        (self.lacking() == 0).then(|| self.store.spare().0)
    }

    /// The packed bytes of the needed parts that have no room in RAM.
    fn lacking(&self) -> usize {
        let needed = self.parts.iter().filter(|it| it.declared.is_in_lone());
        let homeless = needed.filter(|it| it.slots.is_none());
        homeless.flat_map(Part::sizes).sum()
    }
}

impl Display for Packed {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        for (medium, code) in &self.systems {
            let (start, size) = (FILE_SYSTEM.start, code.len());
            let (end, medium) = (
                usize::from(start) + size - 1,
                format!("{medium:?}").to_lowercase(),
            );
            writeln!(
                out,
                "  ${start:04X}-${end:04X} {size:>6}  files, only on a {medium}"
            )?;
        }
        if self.is_empty() {
            return Ok(());
        }
        writeln!(out, "  part   bytes  packed  comes to")?;
        for part in &self.parts {
            let (size, place) = match part.declared.kind {
                Kind::Scene | Kind::Text => {
                    let end = usize::from(part.address) + part.size - 1;
                    (part.size, format!("${:04X}-${end:04X}", part.address))
                }
                // A cell has two bytes of colour beside its eight of pixels.
                Kind::Picture => (part.size / 8 * 10, "the screen".into()),
                _ => (part.size, "a variable".into()),
            };
            let note = match (part.declared.need, &part.slots) {
                (Need::LeftOut, _) => ", left out of the lone .prg for room",
                (Need::Optional, _) => ", optional",
                (_, None) => ", with no room in RAM",
                (_, Some(_)) => "",
            };
            let (packed, declared) = (part.sizes().sum::<usize>(), &part.declared);
            let (number, name) = (declared.number, &declared.name);
            writeln!(
                out,
                "  {number:>4} {size:>7} {packed:>7}  {place:<11}  {name}{note}"
            )?;
        }
        let mut used = Vec::from_iter(self.store.used());
        used.sort_by_key(|it| it.start);
        for it in used {
            writeln!(
                out,
                "  ${:04X}-${:04X} {:>6}  packed parts",
                it.start,
                it.end - 1,
                it.len()
            )?;
        }
        match self.store.spare() {
            (own, hidden) if self.lacking() == 0 => {
                write!(
                    out,
                    "  {own} bytes are spare, and {hidden} more for packed parts only"
                )
            }
            (own, hidden) => write!(
                out,
                "  a lone .prg lacks about {} bytes, so this game needs its disk or its cartridge",
                self.lacking().saturating_sub(own + hidden).max(1)
            ),
        }
    }
}
