//! The memory map, for people.

use std::fmt::{Display, Formatter, Result};
use std::ops::Range;

use super::stack::StackDepth;
use crate::allocate::ZERO_PAGE;

const LARGEST_SHOWN: usize = 12;

/// Where everything went. The alternate form, `{:#}`, also lists the largest pieces.
#[derive(Debug)]
pub struct MemoryMap {
    zero_page_used: usize,
    pieces: Vec<Piece>,
    pub(super) file_size: u32,
    pub(super) stack: StackDepth,
}

#[derive(Debug)]
struct Piece {
    kind: &'static str,
    name: Option<String>,
    range: Range<u32>,
}

impl MemoryMap {
    pub(super) fn new(zero_page_used: usize) -> Self {
        Self {
            zero_page_used,
            pieces: Vec::new(),
            file_size: 0,
            stack: StackDepth::default(),
        }
    }

    /// The most bytes that the program's own code can have on the hardware stack, with every
    /// interrupt handler running at once.
    pub fn deepest_stack(&self) -> usize {
        self.stack.total as usize
    }

    pub(super) fn add(&mut self, kind: &'static str, name: Option<String>, range: Range<u32>) {
        self.pieces
            .extend((!range.is_empty()).then_some(Piece { kind, name, range }));
    }
}

impl Display for MemoryMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut pieces: Vec<&Piece> = self.pieces.iter().collect();
        pieces.sort_by_key(|piece| piece.range.start);
        let row = |f: &mut Formatter<'_>, range: Range<u32>, bytes: usize, what: &str| {
            writeln!(
                f,
                "  ${:04X}-${:04X} {bytes:>6}  {what}",
                range.start,
                range.end - 1
            )
        };
        row(
            f,
            ZERO_PAGE.start.into()..ZERO_PAGE.end.into(),
            self.zero_page_used,
            "used of the zero page",
        )?;
        // A map of a program that does not fit comes before the stack is measured.
        if self.deepest_stack() > 0 {
            row(
                f,
                0x100..0x200,
                self.deepest_stack(),
                &self.stack.to_string(),
            )?;
        }
        let is_fixed = |piece: &Piece| matches!(piece.kind, "placed" | "reserved");
        for group in pieces
            .chunk_by(|a, b| a.kind == b.kind && !is_fixed(a) && b.range.start < a.range.end + 256)
        {
            let range = group[0].range.start..group[group.len() - 1].range.end;
            let what = match &group[0].name {
                Some(name) if is_fixed(group[0]) => format!("{}: {name}", group[0].kind),
                _ => group[0].kind.into(),
            };
            row(f, range.clone(), range.len(), &what)?;
        }
        write!(f, "  the file has {} bytes", self.file_size)?;
        if f.alternate() {
            write!(f, "\n\nThe largest parts:")?;
            pieces.sort_by_key(|piece| std::cmp::Reverse(piece.range.len()));
            for piece in pieces
                .iter()
                .filter(|piece| piece.name.is_some())
                .take(LARGEST_SHOWN)
            {
                write!(
                    f,
                    "\n  {:>6}  {:<9}  {}",
                    piece.range.len(),
                    piece.kind,
                    piece.name.as_deref().unwrap_or("")
                )?;
            }
        }
        Ok(())
    }
}
