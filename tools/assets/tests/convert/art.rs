//! Pictures to test with.

use c64_assets::{Asset, Colour, Conversion, Converted, Palette, Picture};

pub type Pixel = Option<Colour>;

/// A repeatable stream of numbers below a bound.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn colour(&mut self) -> Pixel {
        Some(self.pick(&Colour::ALL))
    }
}

#[derive(Clone, PartialEq)]
pub struct Art {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

impl Art {
    pub fn new(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Pixel) -> Self {
        let pixels = (0..width * height)
            .map(|index| pixel(index % width, index / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn plain(width: usize, height: usize, colour: Colour) -> Self {
        Self::new(width, height, |_, _| Some(colour))
    }

    /// A hexadecimal digit for each pixel, or a dot for a transparent one, from the top left.
    pub fn drawn(width: usize, height: usize, rest: Pixel, rows: &[&str]) -> Self {
        Self::new(width, height, |x, y| {
            match rows.get(y).and_then(|row| row.chars().nth(x)) {
                Some(digit) => digit
                    .to_digit(16)
                    .map(|number| Colour::from_nibble(number as u8)),
                None => rest,
            }
        })
    }

    /// Noise in pixels `step` wide, with the colours that `choices` gives each cell.
    pub fn noise(
        (width, height): (usize, usize),
        cell: (usize, usize),
        step: usize,
        seed: u64,
        mut choices: impl FnMut(&mut Dice) -> Vec<Pixel>,
    ) -> Self {
        let mut dice = Dice(seed);
        let columns = width / cell.0;
        let cells: Vec<_> = (0..columns * (height / cell.1))
            .map(|_| choices(&mut dice))
            .collect();
        let mut last = None;
        Self::new(width, height, |x, y| {
            if x % step == 0 {
                last = dice.pick(&cells[y / cell.1 * columns + x / cell.0]);
            }
            last
        })
    }

    pub fn hires_screen(seed: u64) -> Self {
        Self::noise((320, 200), (8, 8), 1, seed, |dice| {
            vec![dice.colour(), dice.colour()]
        })
    }

    pub fn multicolour_screen(seed: u64, background: Colour) -> Self {
        Self::noise((320, 200), (8, 8), 2, seed, |dice| {
            vec![
                Some(background),
                dice.colour(),
                dice.colour(),
                dice.colour(),
            ]
        })
    }

    /// Two by two hires sprites, each in a colour of its own.
    pub fn hires_sheet(seed: u64) -> Self {
        Self::noise((48, 42), (24, 21), 1, seed, |dice| {
            vec![None, dice.colour()]
        })
    }

    /// Sixteen cells, one in each colour, with black or white specks.
    pub fn swatches() -> Self {
        Self::new(128, 8, |x, y| {
            let speck = if x < 8 { Colour::White } else { Colour::Black };
            Some(if x % 8 == y {
                speck
            } else {
                Colour::ALL[x / 8]
            })
        })
    }

    pub fn of(picture: &Picture) -> Self {
        Self::new(picture.width(), picture.height(), |x, y| {
            picture.pixel(x, y)
        })
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    pub fn set(&mut self, x: usize, y: usize, colour: Colour) {
        self.pixels[y * self.width + x] = Some(colour);
    }

    pub fn on(&self, background: Colour) -> Self {
        Self::new(self.width, self.height, |x, y| {
            self.at(x, y).or(Some(background))
        })
    }

    pub fn enlarged(&self, times: usize) -> Self {
        Self::new(self.width * times, self.height * times, |x, y| {
            self.at(x / times, y / times)
        })
    }

    pub fn narrowed(&self) -> Self {
        Self::new(self.width / 2, self.height, |x, y| self.at(x * 2, y))
    }

    pub fn within(&self, size: (usize, usize), (left, top): (usize, usize), border: Pixel) -> Self {
        Self::new(size.0, size.1, |x, y| {
            let inside =
                (left..left + self.width).contains(&x) && (top..top + self.height).contains(&y);
            if inside {
                self.at(x - left, y - top)
            } else {
                border
            }
        })
    }

    pub fn rgba(&self, mut rgb: impl FnMut(Colour) -> [u8; 3]) -> Vec<[u8; 4]> {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        self.pixels
            .iter()
            .map(|pixel| pixel.map(&mut rgb).map_or([0; 4], opaque))
            .collect()
    }

    pub fn png_in(&self, rgb: impl FnMut(Colour) -> [u8; 3]) -> Vec<u8> {
        crate::files::rgba_png(self.width, &self.rgba(rgb))
    }

    pub fn png(&self) -> Vec<u8> {
        let palette = Palette::default();
        self.png_in(|colour| palette.rgb(colour))
    }

    /// Converts this picture, and checks that the result shows it exactly.
    #[track_caller]
    pub fn through<A: Asset>(&self, conversion: Conversion<A>) -> Converted<A> {
        self.expect_from(&self.png(), conversion)
    }

    /// Converts `file`, and checks that the result shows this picture exactly.
    #[track_caller]
    pub fn expect_from<A: Asset>(&self, file: &[u8], conversion: Conversion<A>) -> Converted<A> {
        let converted = conversion.convert_bytes(file).unwrap();
        self.assert_same(&Self::of(&converted.preview()), "the preview");
        converted
    }

    #[track_caller]
    pub fn assert_same(&self, actual: &Self, what: &str) {
        assert_eq!(
            (actual.width, actual.height),
            (self.width, self.height),
            "the size of {what}"
        );
        if let Some(index) =
            (0..self.pixels.len()).find(|&index| self.pixels[index] != actual.pixels[index])
        {
            let (x, y) = (index % self.width, index / self.width);
            panic!(
                "pixel {x},{y} of {what} is {:?}, not {:?}",
                actual.at(x, y),
                self.at(x, y)
            );
        }
    }
}

/// Checks that converting `file` fails with a message that has all of `words`.
#[track_caller]
pub fn refusal<A: Asset>(
    conversion: Conversion<A>,
    file: &[u8],
    words: &[&str],
) -> c64_assets::Error {
    let Err(error) = conversion.convert_bytes(file) else {
        panic!("it was converted")
    };
    for word in words {
        assert!(error.to_string().contains(word), "no {word:?} in: {error}");
    }
    error
}
