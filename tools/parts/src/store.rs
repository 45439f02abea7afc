//! The RAM in which packed parts wait.

use std::ops::Range;

use c64_memory::Region;
use c64_memory::video::{BITMAP, SHAPES};
use c64_symbols::{Kind, Section, Symbols};

/// Blocks are linked, so a part may lie in several stretches.
#[derive(Clone, Debug)]
pub struct Store {
    /// Each stretch, and where its free end begins. The program's own memory is last.
    stretches: Vec<(Region, u16)>,
}

impl Store {
    /// `room` is what the linker has left, and `bitmap` what the program leaves of the bitmap.
    pub fn new(room: Region, bitmap: Region, symbols: &Symbols) -> Self {
        let mut hidden = vec![SHAPES, bitmap];
        for taken in fixed(symbols) {
            let around = |free: Region| {
                [
                    free.start..free.end.min(taken.start),
                    free.start.max(taken.end)..free.end,
                ]
            };
            hidden = hidden
                .into_iter()
                .flat_map(around)
                .filter(|it| !it.is_empty())
                .collect();
        }
        hidden.sort_by_key(|it| std::cmp::Reverse(it.len()));
        hidden.truncate(Section::SPARE_MOVES - 1);
        let all = hidden.into_iter().chain([room]);
        Self {
            stretches: all.map(|it| (it.clone(), it.start)).collect(),
        }
    }

    /// An address for each of `sizes`, or none if they do not all fit.
    pub fn take(&mut self, sizes: impl IntoIterator<Item = usize>) -> Option<Vec<u16>> {
        let mut stretches = self.stretches.clone();
        let place = |size: usize| {
            let mut free = stretches.iter_mut();
            let (_, next) = free.find(|(whole, next)| (*next..whole.end).len() >= size)?;
            Some(std::mem::replace(next, *next + size as u16))
        };
        let addresses = sizes.into_iter().map(place).collect::<Option<_>>()?;
        self.stretches = stretches;
        Some(addresses)
    }

    /// What has been taken.
    pub fn used(&self) -> impl Iterator<Item = Region> {
        let used = self
            .stretches
            .iter()
            .map(|(whole, next)| whole.start..*next);
        used.filter(|it| !it.is_empty())
    }

    /// The bytes that are left: of the program's own memory, and of the rest.
    pub fn spare(&self) -> (usize, usize) {
        let mut spare = (self.stretches.iter()).map(|(whole, next)| (*next..whole.end).len());
        (spare.next_back().unwrap_or(0), spare.sum())
    }
}

/// The statics that lie among the shapes or in the bitmap.
pub fn fixed(symbols: &Symbols) -> impl Iterator<Item = Range<u16>> {
    let statics = symbols.symbols.iter().filter(|it| it.kind == Kind::Data);
    let ranges = statics.map(|it| it.address..it.address.saturating_add(it.size));
    ranges.filter(|it| it.start < BITMAP.end && it.end > SHAPES.start)
}
