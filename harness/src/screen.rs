//! Pictures of the screen, as colour indices.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result, write_file};

#[rustfmt::skip]
pub(crate) const COLOURS: [&str; 16] = [
    "black", "white", "red", "cyan", "purple", "green", "blue", "yellow",
    "orange", "brown", "light_red", "dark_grey", "grey", "light_green", "light_blue", "light_grey",
];

/// A part of the screen, in pixels. 0, 0 is the top left of the 320 x 200 area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
}

impl Rectangle {
    /// The 320 x 200 area inside the border.
    pub const DISPLAY: Self = Self::new(0, 0, 320, 200);

    /// From its top left corner and its size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether the pixel lies in it.
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).saturating_sub(x);
        let height = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, width.max(0), height.max(0))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let shared = self.intersection(other);
        shared.width > 0 && shared.height > 0
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        Self::new(x, y, right - x, self.bottom().max(other.bottom()) - y)
    }

    /// Its pixels, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    /// The smallest rectangle that holds all the points.
    pub(crate) fn around(points: impl IntoIterator<Item = (i32, i32)>) -> Option<Self> {
        let pixels = points.into_iter().map(|(x, y)| Self::new(x, y, 1, 1));
        pixels.reduce(Self::union)
    }
}

/// As a scenario writes it: `[x, y, width, height]`.
impl fmt::Display for Rectangle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", [self.x, self.y, self.width, self.height])
    }
}

/// One frame of the VIC-II, or a part of one. A whole one has its border, and is 384 x 272 on PAL
/// and 384 x 247 on NTSC.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen {
    bounds: Rectangle,
    pixels: Arc<[u8]>,
}

impl Screen {
    pub(crate) fn new(x: i32, y: i32, width: i32, mut pixels: Vec<u8>) -> Self {
        pixels.iter_mut().for_each(|colour| *colour &= 15);
        let height = pixels.len() as i32 / width.max(1);
        Self {
            bounds: Rectangle::new(x, y, width, height),
            pixels: pixels.into(),
        }
    }

    /// The pixels that it has.
    pub fn bounds(&self) -> Rectangle {
        self.bounds
    }

    /// The colour, 0 to 15, of a pixel within its bounds.
    pub fn pixel(&self, x: i32, y: i32) -> Option<u8> {
        let bounds = self.bounds;
        let at = || ((y - bounds.y) * bounds.width + x - bounds.x) as usize;
        bounds.contains(x, y).then(|| self.pixels[at()])
    }

    /// Its colours, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks(self.bounds.width.max(1) as usize)
    }

    /// The part of it within `area`.
    #[must_use]
    pub fn crop(&self, area: Rectangle) -> Self {
        let area = area.intersection(self.bounds);
        let mut pixels = Vec::new();
        for (y, row) in (self.bounds.y..).zip(self.rows()) {
            if area.contains(area.x, y) {
                pixels.extend(&row[(area.x - self.bounds.x) as usize..][..area.width as usize]);
            }
        }
        Self::new(area.x, area.y, area.width, pixels)
    }

    /// Its pixels that have another colour in `other`.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i32, i32)> + 'a {
        let points = self.bounds.points();
        points.filter(|&(x, y)| self.pixel(x, y) != other.pixel(x, y))
    }

    /// Writes an indexed PNG, and makes the folders above it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let bytes = crate::picture::encode(self).map_err(|cause| Error::file(path, cause))?;
        write_file(path, bytes)
    }

    /// A picture for people, with each pixel as a square of 1 to 16 pixels a side.
    #[must_use]
    pub fn enlarged(&self, scale: u8) -> Self {
        let scale = i32::from(scale.clamp(1, 16));
        let small = self.bounds;
        let large = Rectangle::new(0, 0, small.width * scale, small.height * scale);
        let colour = |(x, y): (i32, i32)| self.pixel(small.x + x / scale, small.y + y / scale);
        Self::new(
            0,
            0,
            large.width,
            large.points().filter_map(colour).collect(),
        )
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Screen{}", self.bounds)
    }
}
