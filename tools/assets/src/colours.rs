//! Sets and counts of the sixteen colours.

use std::cmp::Reverse;

use c64_graphics::Colour;

/// A set of colours, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColourSet(u16);

impl ColourSet {
    pub const ALL: Self = Self(0xFFFF);
    /// The colours that a cell of multicolour text can have for its own.
    pub const FIRST_EIGHT: Self = Self(0x00FF);

    pub fn with(self, colour: Colour) -> Self {
        Self(self.0 | 1 << colour as u8)
    }

    pub fn without(self, colours: &[Colour]) -> Self {
        let others: Self = colours.iter().copied().collect();
        Self(self.0 & !others.0)
    }

    pub fn contains(self, colour: Colour) -> bool {
        self.0 & 1 << colour as u8 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Colour> {
        self.iter().next()
    }

    pub fn iter(self) -> impl Iterator<Item = Colour> {
        Colour::ALL
            .into_iter()
            .filter(move |&colour| self.contains(colour))
    }
}

impl FromIterator<Colour> for ColourSet {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        colours.into_iter().fold(Self::default(), Self::with)
    }
}

/// A mode, and the colours that all cells or sprites have in common in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scheme {
    pub is_multicolour: bool,
    pub background: Option<Colour>,
    pub shared: Option<[Colour; 2]>,
}

impl Scheme {
    pub fn common(self) -> Vec<Colour> {
        self.background
            .into_iter()
            .chain(self.shared.into_iter().flatten())
            .collect()
    }
}

/// How often each colour occurs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram([usize; 16]);

impl Histogram {
    pub fn count(&self, colour: Colour) -> usize {
        self.0[colour as usize]
    }

    pub fn share(&self, colour: Colour) -> f32 {
        self.count(colour) as f32 / self.0.iter().sum::<usize>().max(1) as f32
    }

    /// All sixteen colours, the commonest first.
    pub fn ranking(&self) -> [Colour; 16] {
        let mut colours = Colour::ALL;
        colours.sort_by_key(|&colour| Reverse(self.count(colour)));
        colours
    }
}

impl FromIterator<Colour> for Histogram {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        let mut histogram = Self::default();
        for colour in colours {
            histogram.0[colour as usize] += 1;
        }
        histogram
    }
}

/// Every unordered pair of `colours`, those that come early first.
pub(crate) fn pairs(colours: &[Colour]) -> impl Iterator<Item = [Colour; 2]> {
    (1..colours.len())
        .flat_map(move |second| (0..second).map(move |first| [colours[first], colours[second]]))
}

/// "black, white and red".
pub(crate) fn list(colours: &[Colour]) -> String {
    let names: Vec<_> = colours.iter().map(|colour| colour.name()).collect();
    match names.split_last() {
        None => "no colours".into(),
        Some((last, [])) => (*last).into(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}
