//! The addresses that are still free.

use std::ops::Range;

use c64_memory::machine::CHARACTER_ROM;

/// What the VIC-II may have to read has one of these, and is kept from under the character ROM.
const VIDEO_ALIGNMENTS: [u16; 4] = [64, 1024, 2048, 8192];

/// In order.
#[derive(Clone)]
pub struct Space(Vec<Range<u32>>);

impl Space {
    pub fn above(start: u32) -> Self {
        Self(std::iter::once(start..u32::MAX / 2).collect())
    }

    /// These ranges, which are in order, and nothing else.
    pub fn of(ranges: Vec<Range<u32>>) -> Self {
        Self(ranges)
    }

    pub fn remove(&mut self, taken: Range<u32>) {
        let pieces = self.0.iter().flat_map(|free| {
            [
                free.start..free.end.min(taken.start),
                free.start.max(taken.end)..free.end,
            ]
        });
        self.0 = pieces.filter(|piece| !piece.is_empty()).collect();
    }

    /// The last free range is endless, so that what does not fit still shows by how much.
    pub fn find(&self, size: u32, align: u16) -> Range<u32> {
        let in_range = |free: &Range<u32>| {
            let mut start = free.start.next_multiple_of(align.into());
            for hidden in CHARACTER_ROM
                .iter()
                .filter(|_| VIDEO_ALIGNMENTS.contains(&align))
            {
                if start < hidden.end.into() && start + size > hidden.start.into() {
                    start = hidden.end.into();
                }
            }
            (start + size <= free.end).then_some(start..start + size)
        };
        let found = self.0.iter().find_map(in_range);
        found.unwrap_or(u32::MAX / 2..u32::MAX / 2)
    }

    pub fn largest_gap_below(&self, end: u32) -> u32 {
        let length = |free: &Range<u32>| free.end.min(end).saturating_sub(free.start);
        self.0.iter().map(length).max().unwrap_or(0)
    }

    pub fn take(&mut self, size: u32, align: u16) -> Range<u32> {
        let taken = self.find(size, align);
        self.remove(taken.clone());
        taken
    }
}
