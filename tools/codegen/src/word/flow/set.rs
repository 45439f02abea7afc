//! The few numbers and pointers that a value can be.

use smallvec::SmallVec;

use crate::ir::SymbolId;

const MOST_NUMBERS: usize = 24;
/// With more places than this in one object, only the lowest is kept, as a bound.
const MOST_PLACES: usize = 3;

/// A place in an object, or a function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pointer {
    pub symbol: SymbolId,
    pub offset: u16,
    /// If not, it is anywhere from the offset on.
    pub is_exact: bool,
}

/// An empty set is that of an undefined value.
#[derive(Clone, Default)]
pub struct Set {
    /// It may also be any number, and so the address of anything that is exposed.
    pub is_open: bool,
    pub numbers: SmallVec<[u64; 2]>,
    /// Sorted.
    pub pointers: SmallVec<[Pointer; 2]>,
}

impl Set {
    pub fn open() -> Self {
        Self {
            is_open: true,
            ..Self::default()
        }
    }

    pub fn of(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut set = Self::default();
        numbers.into_iter().for_each(|it| _ = set.add_number(it));
        set
    }

    pub fn at(symbol: SymbolId, offset: u16) -> Self {
        let mut set = Self::default();
        set.add_pointer(Pointer {
            symbol,
            offset,
            is_exact: true,
        });
        set
    }

    pub fn is_empty(&self) -> bool {
        !self.has_numbers() && self.pointers.is_empty()
    }

    pub fn has_numbers(&self) -> bool {
        self.is_open || !self.numbers.is_empty()
    }

    /// Its members, if all are known numbers. For an undefined value, zero will do.
    pub fn as_numbers(&self) -> Option<&[u64]> {
        match self.is_empty() {
            true => Some(&[0]),
            false => (!self.is_open && self.pointers.is_empty()).then_some(&self.numbers),
        }
    }

    pub fn may_be(&self, number: u64) -> bool {
        self.as_numbers().is_none_or(|all| all.contains(&number))
    }

    pub fn only_number(&self) -> Option<u64> {
        (self.numbers.len() == 1 && self.pointers.is_empty()).then(|| self.numbers[0])
    }

    pub fn only_pointer(&self) -> Option<Pointer> {
        match *self.pointers {
            [only] if only.is_exact && !self.has_numbers() => Some(only),
            _ => None,
        }
    }

    /// This and the next three return whether the set grew.
    pub fn make_open(&mut self) -> bool {
        self.numbers.clear();
        !std::mem::replace(&mut self.is_open, true)
    }

    pub fn add_number(&mut self, number: u64) -> bool {
        if self.is_open || self.numbers.contains(&number) {
            return false;
        }
        self.numbers.push(number);
        self.numbers.len() <= MOST_NUMBERS || self.make_open()
    }

    pub fn add_pointer(&mut self, mut new: Pointer) -> bool {
        let start = self.pointers.partition_point(|it| it.symbol < new.symbol);
        let count = self.pointers[start..].partition_point(|it| it.symbol == new.symbol);
        let same = &self.pointers[start..][..count];
        if (same.iter()).any(|it| *it == new || !it.is_exact && it.offset <= new.offset) {
            return false;
        }
        if new.is_exact && count < MOST_PLACES && same.iter().all(|it| it.is_exact) {
            let place = start + same.partition_point(|it| *it < new);
            self.pointers.insert(place, new);
            return true;
        }
        let offsets = || same.iter().map(|it| it.offset).chain([new.offset]);
        // An offset that has wrapped is before the object.
        let lowest = offsets().map(|it| if it < 0x8000 { it } else { 0 }).min();
        (new.offset, new.is_exact) = (lowest.unwrap_or(0), false);
        self.pointers.drain(start..start + count);
        self.pointers.insert(start, new);
        true
    }

    pub fn include(&mut self, other: &Self) -> bool {
        let mut grew = other.is_open && self.make_open();
        (other.numbers.iter()).for_each(|&it| grew |= self.add_number(it));
        if self.pointers.is_empty() {
            self.pointers.clone_from(&other.pointers);
            grew |= !other.pointers.is_empty();
        } else if self.pointers != other.pointers {
            (other.pointers.iter()).for_each(|&it| grew |= self.add_pointer(it));
        }
        grew
    }
}
