//! How well a mix of two colours stands for a shade.

use c64_graphics::Colour;

use crate::Palette;

/// How much the grain of a mix counts beside its error. At 0 black and white pass for grey, and at
/// 1 nothing is mixed.
const GRAIN: f32 = 0.12;
/// The thresholds of Bayer's ordered pattern, in sixteenths.
const PATTERN: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Luma and two colour differences, weighted so that distance is roughly what the eye sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shade(f32, f32, f32);

impl Shade {
    pub fn new([red, green, blue]: [f32; 3]) -> Self {
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self(luma, 0.45 * (blue - luma), 0.6 * (red - luma))
    }

    pub fn halfway_to(self, other: Self) -> Self {
        Self(
            (self.0 + other.0) / 2.0,
            (self.1 + other.1) / 2.0,
            (self.2 + other.2) / 2.0,
        )
    }

    /// The square of the distance.
    pub fn distance(self, other: Self) -> f32 {
        let (luma, blue, red) = (self.0 - other.0, self.1 - other.1, self.2 - other.2);
        luma * luma + blue * blue + red * red
    }
}

/// The share of the second colour in the best mix, and what that mix costs. The arguments are the
/// squared distances from the shade to each colour and between the two.
fn mix(to_first: f32, to_second: f32, between: f32) -> (f32, f32) {
    let along = (to_first - to_second + between) / 2.0;
    if along <= 0.0 {
        return (0.0, to_first);
    }
    if along >= between {
        return (1.0, to_second);
    }
    let share = along / between;
    (
        share,
        to_first - share * along + GRAIN * along * (1.0 - share),
    )
}

pub(super) struct Mixer {
    shades: [Shade; 16],
    between: [[f32; 16]; 16],
}

/// For each pixel of a cell, the cost of every pair of colours.
pub(super) struct Costs(Vec<[[f32; 16]; 16]>);

impl Mixer {
    pub fn new(palette: &Palette) -> Self {
        let shades = palette.colours().map(|rgb| Shade::new(rgb.map(f32::from)));
        Self {
            shades,
            between: shades.map(|first| shades.map(|second| first.distance(second))),
        }
    }

    pub fn costs(&self, pixels: impl Iterator<Item = Shade>) -> Costs {
        let table = |shade: Shade| {
            let to = self.shades.map(|colour| shade.distance(colour));
            let mut table = [[0.0; 16]; 16];
            for first in 0..16 {
                for second in first..16 {
                    let (_, cost) = mix(to[first], to[second], self.between[first][second]);
                    (table[first][second], table[second][first]) = (cost, cost);
                }
            }
            table
        };
        Costs(pixels.map(table).collect())
    }

    /// The one of `colours` that the pixel at `x`, `y` gets.
    pub fn pixel(&self, shade: Shade, colours: &[Colour], x: usize, y: usize) -> Colour {
        let threshold = (f32::from(PATTERN[y % 4][x % 4]) + 0.5) / 16.0;
        let mut best = (Colour::Black, f32::INFINITY);
        for &dark in colours {
            for &light in colours {
                let (from, to) = (self.shades[dark as usize], self.shades[light as usize]);
                let (share, cost) =
                    mix(shade.distance(from), shade.distance(to), from.distance(to));
                // With the lighter colour always second, patterns match across cells.
                if from.0 <= to.0 && cost < best.1 {
                    best = (if share > threshold { light } else { dark }, cost);
                }
            }
        }
        best.0
    }
}

impl Costs {
    /// The cost of the whole cell in `colours`.
    pub fn of(&self, colours: &[Colour]) -> f32 {
        let mut pairs = Vec::new();
        for (index, &first) in colours.iter().enumerate() {
            // A pair is never worse than either of its colours alone.
            let others = if colours.len() == 1 {
                colours
            } else {
                &colours[..index]
            };
            pairs.extend(
                others
                    .iter()
                    .map(|&second| (first as usize, second as usize)),
            );
        }
        let mut total = 0.0;
        for table in &self.0 {
            let mut least = f32::INFINITY;
            for &(first, second) in &pairs {
                if table[first][second] < least {
                    least = table[first][second];
                }
            }
            total += least;
        }
        total
    }
}
