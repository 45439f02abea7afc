//! Sets of numbers that are consecutive, perhaps around the wrap from the greatest to zero.

use super::Relation;
use super::strides::Stride;
use crate::ir::{bytes_for, mask};

/// Of wider numbers nothing is tracked.
const WIDEST: u16 = 64;

/// `low..=high` modulo `2^width`, with `low` in `0..2^width`. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    low: i128,
    high: i128,
    width: u16,
}

pub type Bounds = (i128, i128);

impl Interval {
    pub fn full(width: u16) -> Self {
        Self {
            low: 0,
            high: mask(width.min(WIDEST)) as i128,
            width,
        }
    }

    pub fn new((low, high): Bounds, width: u16) -> Self {
        let full = Self::full(width);
        match high.checked_sub(low) {
            Some(span) if width <= WIDEST && (0..full.high).contains(&span) => Self {
                low: low & full.high,
                high: (low & full.high) + span,
                width,
            },
            _ => full,
        }
    }

    pub fn point(bits: u128, width: u16) -> Self {
        Self::new((bits as i128, bits as i128), width)
    }

    pub fn is_tracked(self) -> bool {
        self.width <= WIDEST
    }

    fn modulus(self) -> i128 {
        Self::full(self.width).high + 1
    }

    /// The members as plain integers, to be taken modulo `2^width`.
    pub fn raw(self) -> Bounds {
        if self.high < self.modulus() {
            (self.low, self.high)
        } else {
            self.below_zero()
        }
    }

    fn below_zero(self) -> Bounds {
        (self.low - self.modulus(), self.high - self.modulus())
    }

    /// The least and greatest members in one reading. Only for a tracked width.
    pub fn bounds(self, signed: bool) -> Bounds {
        let start = if signed { -self.modulus() / 2 } else { 0 };
        let end = start + self.modulus() - 1;
        let (low, high) = if self.low > end {
            self.below_zero()
        } else {
            (self.low, self.high)
        };
        if high <= end {
            (low, high)
        } else {
            (start, end)
        }
    }

    /// The greatest member, read as unsigned.
    pub fn greatest(self) -> u128 {
        if self.is_tracked() {
            self.bounds(false).1 as u128
        } else {
            mask(self.width)
        }
    }

    pub fn is_never_negative(self) -> bool {
        self.greatest() <= mask(self.width) >> 1
    }

    pub fn unsigned_bytes(self) -> usize {
        bytes_for(self.greatest())
    }

    /// How many bytes hold every member, read as signed.
    pub fn signed_bytes(self) -> usize {
        let (low, high) = self.bounds(true);
        let bits = 129 - (!low).max(high).leading_zeros() as u16;
        usize::from(if self.is_tracked() { bits } else { self.width }.div_ceil(8))
    }

    pub fn span(self) -> i128 {
        self.high - self.low
    }

    pub fn only(self) -> Option<u128> {
        (self.span() == 0).then_some(self.low as u128)
    }

    pub fn plus(self, number: i128) -> Self {
        Self::new((self.low + number, self.high + number), self.width)
    }

    /// Draws each end in to the nearest number that has this stride.
    pub fn on(self, stride: Stride) -> Self {
        if stride.step <= 1 || self.high >= self.modulus() {
            return self;
        }
        let (step, rest) = (i128::from(stride.step), i128::from(stride.rest));
        let low = self.low + (rest - self.low).rem_euclid(step);
        let high = self.high - (self.high - rest).rem_euclid(step);
        if low <= high {
            Self { low, high, ..self }
        } else {
            self
        }
    }

    fn turns(self) -> [Bounds; 3] {
        [0, -self.modulus(), self.modulus()].map(|turn| (self.low + turn, self.high + turn))
    }

    pub fn union(self, other: Self) -> Self {
        let hulls = other
            .turns()
            .map(|(low, high)| (low.min(self.low), high.max(self.high)));
        Self::new(
            hulls
                .into_iter()
                .min_by_key(|(low, high)| high - low)
                .unwrap_or(hulls[0]),
            self.width,
        )
    }

    /// `None` if they have nothing in common.
    pub fn intersect(self, other: Self) -> Option<Self> {
        if self.high.max(other.high) < self.modulus() {
            let (low, high) = (self.low.max(other.low), self.high.min(other.high));
            return (low <= high).then_some(Self { low, high, ..self });
        }
        let overlaps = other
            .turns()
            .map(|(low, high)| (low.max(self.low), high.min(self.high)));
        let mut pieces = overlaps.into_iter().filter(|(low, high)| low <= high);
        let first = pieces.next()?;
        Some(match pieces.next() {
            None => Self::new(first, self.width),
            Some(_) if self.span() <= other.span() => self,
            Some(_) => other,
        })
    }

    /// The numbers `x` for which `relation` between `x` and some member can have this truth.
    /// With `flipped`, the member is on the left.
    pub fn partners(self, relation: Relation, truth: bool, flipped: bool) -> Option<Self> {
        if !self.is_tracked() {
            return Some(self);
        }
        let signed = relation == Relation::Less;
        let ((least, greatest), (low, high)) =
            (Self::full(self.width).bounds(signed), self.bounds(signed));
        let bounds = match (relation, truth, flipped) {
            (Relation::Equal, true, _) => return Some(self),
            (Relation::Equal, false, _) if self.span() == 0 => (low + 1, low + greatest),
            (Relation::Equal, false, _) => (least, greatest),
            (_, true, false) => (least, high - 1),
            (_, false, false) => (low, greatest),
            (_, true, true) => (low + 1, greatest),
            (_, false, true) => (least, high),
        };
        (bounds.0 <= bounds.1).then(|| Self::new(bounds, self.width))
    }

    /// Moves each end that has grown since `old` out to one of the sorted `stops`.
    pub fn widen(self, old: Self, stops: &[i128]) -> Self {
        let signed = self.high >= self.modulus();
        let (least, greatest) = Self::full(self.width).bounds(signed);
        let ((mut low, mut high), (old_low, old_high)) = (self.bounds(signed), old.bounds(signed));
        if low < old_low {
            low = stops
                .iter()
                .rfind(|&&stop| stop <= low)
                .map_or(least, |&stop| stop.max(least));
        }
        if high > old_high {
            high = stops
                .iter()
                .find(|&&stop| stop >= high)
                .map_or(greatest, |&stop| stop.min(greatest));
        }
        Self::new((low, high), self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::word::{Op, simplify::evaluate};

    const WIDTH: u16 = 4;

    fn all() -> impl Iterator<Item = Interval> {
        (0..16).flat_map(|low| (0..16).map(move |span| Interval::new((low, low + span), WIDTH)))
    }

    fn members(interval: Interval) -> u16 {
        (interval.low..=interval.high).fold(0, |set, member| set | 1 << (member & 15))
    }

    #[test]
    fn no_operation_loses_a_member() {
        for (a, b) in all().flat_map(|a| all().map(move |b| (a, b))) {
            let union = a.union(b);
            assert_eq!((members(a) | members(b)) & !members(union), 0);
            assert_eq!(members(union) & !members(union.widen(a, &[0, 5])), 0);
            assert_eq!(
                members(a) & members(b) & !a.intersect(b).map_or(0, members),
                0
            );
        }
    }

    #[test]
    fn partners_include_every_number_that_can_satisfy_a_comparison() {
        let relations = [Relation::Equal, Relation::Below, Relation::Less];
        for (interval, relation) in all().flat_map(|a| relations.map(|relation| (a, relation))) {
            for (truth, flipped) in [(false, false), (false, true), (true, false), (true, true)] {
                let partners = interval
                    .partners(relation, truth, flipped)
                    .map_or(0, members);
                for (x, y) in (0..16).flat_map(|x| (0..16).map(move |y| (x, y))) {
                    let (a, b) = if flipped { (y, x) } else { (x, y) };
                    let holds = evaluate(Op::Compare(relation, truth), a, b, WIDTH) == Some(1);
                    assert!(!holds || members(interval) >> y & 1 == 0 || partners >> x & 1 == 1);
                }
            }
        }
    }
}
