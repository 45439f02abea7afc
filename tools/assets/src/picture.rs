//! A picture in the C64's colours.

use c64_graphics::Colour;

use crate::Palette;
use crate::colours::{ColourSet, Histogram};

/// A pixel: its colour, or `None` where it is transparent.
pub(crate) type Pixel = Option<Colour>;

/// A picture in the C64's colours, one pixel for each hires pixel of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

/// A rectangle of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn new(x: usize, y: usize, (width, height): (usize, usize)) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The areas of `size` that cover this one, row by row. Those at its far edges may be smaller.
    pub fn split(self, (width, height): (usize, usize)) -> impl Iterator<Item = Self> {
        (0..self.height).step_by(height).flat_map(move |y| {
            (0..self.width).step_by(width).map(move |x| {
                let size = (width.min(self.width - x), height.min(self.height - y));
                Self::new(self.x + x, self.y + y, size)
            })
        })
    }

    /// Every position, row by row.
    pub fn points(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

impl Picture {
    pub(crate) fn from_fn(
        (width, height): (usize, usize),
        mut pixel: impl FnMut(usize, usize) -> Pixel,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                pixels.push(pixel(x, y));
            }
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    /// The width in hires pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The colour at a position, or `None` where the picture is transparent or has ended.
    pub fn pixel(&self, x: usize, y: usize) -> Option<Colour> {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x]
        } else {
            None
        }
    }

    /// The picture as an indexed PNG file, whose indices are the C64's colour numbers.
    pub fn to_png(&self, palette: &Palette) -> Vec<u8> {
        self.enlarged_png(1, &palette.colours(), |x, y| self.pixel(x, y).map(u8::from))
    }

    /// A PNG file of `scale` times this picture's size, with pixels from `table`.
    pub(crate) fn enlarged_png(
        &self,
        scale: usize,
        table: &[[u8; 3]],
        index: impl Fn(usize, usize) -> Option<u8>,
    ) -> Vec<u8> {
        let area = Area::new(0, 0, (self.width * scale, self.height * scale));
        let transparent = table.len() as u8;
        let data: Vec<u8> = area
            .points()
            .map(|(x, y)| index(x, y).unwrap_or(transparent))
            .collect();

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, area.width as u32, area.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        let mut table = table.as_flattened().to_vec();
        if data.contains(&transparent) {
            table.extend([0; 3]);
            let mut alpha = vec![255; usize::from(transparent)];
            alpha.push(0);
            encoder.set_trns(alpha);
        }
        encoder.set_palette(table);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&data))
            .expect("a picture is never empty, and memory takes every write");
        file
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(0, 0, self.size())
    }

    pub(crate) fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub(crate) fn set(&mut self, x: usize, y: usize, pixel: Pixel) {
        self.pixels[y * self.width + x] = pixel;
    }

    /// A copy of `area`, filled out to `size` with transparent pixels.
    pub(crate) fn cut(&self, area: Area, size: (usize, usize)) -> Self {
        Self::from_fn(size, |x, y| {
            let inside = x < area.width && y < area.height;
            self.pixel(area.x + x, area.y + y).filter(|_| inside)
        })
    }

    pub(crate) fn replace(&self, from: Pixel, to: Pixel) -> Self {
        let pixels = self
            .pixels
            .iter()
            .map(|&pixel| if pixel == from { to } else { pixel });
        Self {
            pixels: pixels.collect(),
            ..*self
        }
    }

    pub(crate) fn has_transparency(&self) -> bool {
        self.pixels.contains(&None)
    }

    pub(crate) fn colours(&self) -> ColourSet {
        self.pixels.iter().flatten().copied().collect()
    }

    pub(crate) fn histogram(&self) -> Histogram {
        self.pixels.iter().flatten().copied().collect()
    }

    /// Whether every pixel is twice as wide as it is high, as in the multicolour modes.
    pub(crate) fn is_double_wide(&self) -> bool {
        self.pixels.chunks_exact(2).all(|pair| pair[0] == pair[1])
    }

    /// Packs the pixels into bytes, leftmost in the high bits. `bits` gives one bit for each
    /// pixel, or in multicolour two for each pair of pixels.
    pub(crate) fn pack<const N: usize>(
        &self,
        multicolour: bool,
        bits: impl Fn(Pixel) -> u8,
    ) -> [u8; N] {
        let step = 1 + usize::from(multicolour);
        let mut bytes = [0; N];
        for (byte, pixels) in bytes.iter_mut().zip(self.pixels.chunks(8)) {
            *byte = pixels
                .iter()
                .step_by(step)
                .fold(0, |byte, &pixel| byte << step | bits(pixel));
        }
        bytes
    }

    /// The colour that stands for "nothing here": what shows through transparent pixels, or else
    /// the colour that most fills the picture and the edges of its frames.
    pub(crate) fn likely_background(&self, frame: (usize, usize)) -> Colour {
        /// Black wins unless another colour is clearly more like a background.
        const BLACK_BONUS: f32 = 0.4;

        let used = self.colours();
        if self.has_transparency() || used.len() == 1 && !used.contains(Colour::Black) {
            return Colour::ALL
                .into_iter()
                .find(|&colour| !used.contains(colour))
                .unwrap_or_default();
        }
        let on_edge = |position, size| position % size == 0 || position % size == size - 1;
        let edges: Histogram = (self.area().points())
            .filter(|&(x, y)| on_edge(x, frame.0) || on_edge(y, frame.1))
            .filter_map(|(x, y)| self.pixel(x, y))
            .collect();
        let whole = self.histogram();
        let score = |colour| {
            let bonus = if colour == Colour::Black {
                BLACK_BONUS
            } else {
                0.0
            };
            edges.share(colour) + whole.share(colour) + bonus
        };
        used.iter()
            .max_by(|&a, &b| score(a).total_cmp(&score(b)))
            .unwrap_or_default()
    }
}

/// The bit of pixel `x` in `byte`, or in multicolour its pair of bits.
pub(crate) fn unpack(byte: u8, x: usize, multicolour: bool) -> usize {
    usize::from(if multicolour {
        byte >> (6 - (x & 6)) & 3
    } else {
        byte >> (7 - (x & 7)) & 1
    })
}
