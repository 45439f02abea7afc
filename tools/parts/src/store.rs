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
        let (sizes, mut stretches) = (Vec::from_iter(sizes), self.stretches.clone());
        let mut addresses = vec![None; sizes.len()];
        for (whole, next) in &mut stretches {
            let waiting = (0..sizes.len()).filter(|&it| addresses[it].is_none());
            for block in fullest(waiting, &sizes, (*next..whole.end).len()) {
                addresses[block] = Some(*next);
                *next += sizes[block] as u16;
            }
        }
        let addresses = addresses.into_iter().collect::<Option<_>>()?;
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

/// Those of `blocks` that together come nearest to filling `room`, in order.
fn fullest(blocks: impl Iterator<Item = usize>, sizes: &[usize], room: usize) -> Vec<usize> {
    // For each total, the block that first made it up.
    let mut last = vec![None; room + 1];
    for block in blocks {
        for total in (sizes[block]..=room).rev() {
            let rest = total - sizes[block];
            if last[total].is_none() && (rest == 0 || last[rest].is_some()) {
                last[total] = Some(block);
            }
        }
    }
    let (mut total, mut chosen) = (last.iter().rposition(Option::is_some).unwrap_or(0), vec![]);
    while let Some(block) = last[total] {
        chosen.insert(0, block);
        total -= sizes[block];
    }
    chosen
}

/// The statics that lie among the shapes or in the bitmap.
pub fn fixed(symbols: &Symbols) -> impl Iterator<Item = Range<u16>> {
    let statics = symbols.symbols.iter().filter(|it| it.kind == Kind::Data);
    let ranges = statics.map(|it| it.address..it.address.saturating_add(it.size));
    ranges.filter(|it| it.start < BITMAP.end && it.end > SHAPES.start)
}

#[test]
fn blocks_are_chosen_to_fill_the_hidden_memory() {
    let mut store = Store {
        stretches: vec![(0xD000..0xD064, 0xD000), (0x4000..0x4046, 0x4000)],
    };
    assert_eq!(store.take([70, 60, 41]), None);
    assert_eq!(store.take([70, 60, 40]), Some(vec![0x4000, 0xD000, 0xD03C]));
    assert_eq!(store.spare(), (0, 0));
}
