//! Palettes, and finding the one that a picture was drawn in.

mod assign;
mod known;
mod recognise;

use c64_graphics::Colour;

pub(crate) use recognise::{Recognised, recognise};

/// The red, green and blue of the sixteen colours. The default is Colodore.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([[u8; 3]; 16]);

impl Palette {
    /// A palette of your own, in the order of the colours' numbers.
    pub const fn new(colours: [[u8; 3]; 16]) -> Self {
        Self(colours)
    }

    /// The built-in palette of this name.
    pub fn named(name: &str) -> Option<Self> {
        let (_, values) = known::KNOWN
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self::from_values(values))
    }

    /// The names of the built-in palettes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        known::KNOWN.iter().map(|&(name, _)| name)
    }

    /// The red, green and blue of `colour`.
    pub const fn rgb(&self, colour: Colour) -> [u8; 3] {
        self.0[colour as usize]
    }

    pub(crate) const fn colours(&self) -> [[u8; 3]; 16] {
        self.0
    }

    fn all() -> impl Iterator<Item = Self> {
        known::KNOWN
            .iter()
            .map(|(_, values)| Self::from_values(values))
    }

    fn from_values(values: &[u32; 16]) -> Self {
        Self(values.map(|value| {
            let [_, red, green, blue] = value.to_be_bytes();
            [red, green, blue]
        }))
    }

    /// The colour nearest to `rgb`, and the square of its distance.
    fn nearest(&self, rgb: [u8; 3]) -> (Colour, u32) {
        let mut best = (Colour::Black, u32::MAX);
        for colour in Colour::ALL {
            let distance = squared_distance(self.rgb(colour), rgb);
            if distance < best.1 {
                best = (colour, distance);
            }
        }
        best
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::from_values(&known::KNOWN[0].1)
    }
}

fn squared_distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2)
}
