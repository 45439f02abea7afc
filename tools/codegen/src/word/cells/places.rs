//! Where a pointer can point.

use smallvec::SmallVec;

use crate::ir::SymbolId;
use crate::machine::Part;
use crate::module::{Contents, Home, Module};
use crate::word::strides::gcd;
use crate::word::sums::Sum;

/// With more rows than this in one object, they become one.
const MOST_ROWS: usize = 32;
/// Offsets are kept within this of zero, so that no two are the same address.
const HALF: i64 = 0x8000;

/// Offsets from an object, at equal steps. They need not be within it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub symbol: SymbolId,
    pub first: i64,
    pub last: i64,
    /// 0 if there is only one.
    pub step: i64,
}

#[derive(Clone, Default, PartialEq)]
pub struct Places {
    /// It may also be any number, and so lead to anything that is exposed.
    pub is_open: bool,
    /// Sorted.
    pub rows: SmallVec<[Row; 1]>,
}

/// So many bytes from any of some places. What is moved may start further on, by whole steps.
pub struct Extent {
    pub starts: Places,
    pub size: usize,
    pub step: i64,
}

impl Extent {
    /// The bytes so far past a start, and every `period` bytes from there.
    pub fn every(&self, module: &Module, byte: usize, period: usize) -> Places {
        let offsets = [byte, self.size.saturating_sub(1).max(byte), period];
        self.starts
            .spread(module, offsets.map(|it| it as i64), false)
    }
}

pub fn common_step(a: i64, b: i64) -> i64 {
    gcd(a.unsigned_abs(), b.unsigned_abs()) as i64
}

impl Row {
    fn new(symbol: SymbolId, first: i64, last: i64, step: i64) -> Self {
        let last = last - (last - first).checked_rem(step).unwrap_or(0);
        let step = if first == last { 0 } else { step };
        Self {
            symbol,
            first,
            last,
            step,
        }
    }

    fn count(self) -> usize {
        1 + (self.last - self.first).checked_div(self.step).unwrap_or(0) as usize
    }

    fn contains(self, other: Self) -> bool {
        self.first <= other.first
            && other.last <= self.last
            && common_step(self.step, common_step(other.step, other.first - self.first))
                == self.step
    }

    fn union(self, other: Self) -> Self {
        let step = common_step(common_step(self.step, other.step), other.first - self.first);
        Self::new(
            self.symbol,
            self.first.min(other.first),
            self.last.max(other.last),
            step,
        )
    }

    /// The offsets at which `size` bytes start within an object of `room`.
    pub fn within(self, room: usize, size: usize) -> impl Iterator<Item = usize> + Clone {
        let step = self.step.max(1);
        let first = if self.first < 0 {
            self.first.rem_euclid(step)
        } else {
            self.first
        };
        let last = self.last.min(room as i64 - size as i64);
        (first as usize..(last + 1).max(0) as usize).step_by(step as usize)
    }

    /// Every offset that is the same modulo the step, as far as that survives a wrap.
    fn anywhere(self) -> Self {
        let step = common_step(self.step, 2 * HALF);
        let first = (self.first + HALF).rem_euclid(step) - HALF;
        Self::new(self.symbol, first, HALF - 1, step)
    }

    /// `forward` promises that it has only moved up, within its object.
    fn bounded(self, module: &Module, forward: bool) -> Self {
        let size = module.data(self.symbol).map_or(0, |it| i64::from(it.size));
        match self {
            _ if forward && (0..=size).contains(&self.first) && size < HALF => {
                Self::new(self.symbol, self.first, self.last.min(size), self.step)
            }
            _ if self.first < -HALF || self.last >= HALF => self.anywhere(),
            _ => self,
        }
    }
}

impl Places {
    pub fn open() -> Self {
        Self {
            is_open: true,
            ..Self::default()
        }
    }

    pub fn at(symbol: SymbolId, offset: u16) -> Self {
        let offset = (offset as i16).into();
        let rows = [Row::new(symbol, offset, offset, 0)].into();
        Self {
            is_open: false,
            rows,
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        (self.rows.chunk_by(|a, b| a.symbol == b.symbol)).map(|same| same[0].symbol)
    }

    /// Returns whether it grew.
    fn add(&mut self, mut new: Row) -> bool {
        let same = || self.rows.iter().filter(|it| it.symbol == new.symbol);
        if same().any(|it| it.contains(new)) {
            return false;
        }
        if same().count() >= MOST_ROWS {
            new = same().fold(new, |all, &it| all.union(it));
        }
        (self.rows).retain(|it| it.symbol != new.symbol || !new.contains(*it));
        self.rows
            .insert(self.rows.partition_point(|it| *it < new), new);
        true
    }

    pub fn include(&mut self, other: &Self) -> bool {
        let grew = other.is_open && !self.is_open;
        self.is_open |= other.is_open;
        (other.rows.iter()).fold(grew, |grew, &row| self.add(row) | grew)
    }

    /// For a pointer that keeps moving: anywhere in the same objects.
    pub fn blur(&mut self) {
        for symbol in self.symbols().collect::<Vec<_>>() {
            self.add(Row::new(symbol, -HALF, HALF - 1, 1));
        }
    }

    /// Each of these, plus each offset from `first` to `last`.
    pub fn spread(&self, module: &Module, [first, last, step]: [i64; 3], forward: bool) -> Self {
        let mut all = Self {
            is_open: self.is_open,
            ..Self::default()
        };
        for &row in &self.rows {
            let more = Row::new(row.symbol, first, last, step);
            let moved = |row: Row, step| {
                let row = Row::new(
                    row.symbol,
                    row.first + more.first,
                    row.last + more.last,
                    step,
                );
                row.bounded(module, forward)
            };
            // The arrays within an array's elements leave the other fields between them.
            if more.step > 0
                && row.step > more.last - more.first + more.step
                && row.count() <= MOST_ROWS / 2
            {
                for start in (row.first..=row.last).step_by(row.step as usize) {
                    all.add(moved(Row::new(row.symbol, start, start, 0), more.step));
                }
            } else {
                all.add(moved(row, common_step(row.step, more.step)));
            }
        }
        all
    }

    /// Where the pointers lead that are at these places, if those are all in constants.
    pub fn entries(&self, module: &Module) -> Option<Self> {
        let mut all = (!self.is_open).then(Self::default)?;
        for row in &self.rows {
            let data = module
                .data(row.symbol)
                .filter(|it| it.read_only && it.home == Home::Anywhere)?;
            let Contents::Bytes(_, addresses) = &data.contents else {
                return None;
            };
            for start in row.within(data.size.into(), 2) {
                let number = addresses
                    .binary_search_by_key(&start, |it| it.0.into())
                    .ok()?;
                let address = Some(addresses[number].1).filter(|it| it.part == Part::Whole)?;
                all.include(&Self::at(address.symbol()?, address.offset));
                (all.rows.len() <= MOST_ROWS).then_some(())?;
            }
        }
        Some(all)
    }

    /// Where `sum` is, if its root is at one of these.
    pub fn plus(&self, module: &Module, sum: &Sum) -> Self {
        let number = i64::from(sum.number as i16);
        let forward = sum.forward && number >= 0 && self.rows.iter().all(|it| it.first >= 0);
        let moved = self.spread(module, [number, number, 0], forward);
        sum.terms.iter().fold(moved, |places, term| {
            let (step, rest) = (term.stride.step.max(1) as i64, term.stride.rest as i64);
            let (least, last) = (term.bounds.0 as i64, term.bounds.1 as i64);
            let first = least + (rest - least).rem_euclid(step);
            places.spread(module, [first, last.max(first), step], forward)
        })
    }
}
