//! Glyphs, and fonts from pictures.

use std::collections::HashMap;
use std::iter::repeat_n;
use std::path::Path;

use super::discover::Known;
use crate::error::{Error, Result};
use crate::picture::Picture;

/// The side of a [`Patch`].
pub const PATCH: i32 = 8;

/// The shape of one character, which has some ink and some paper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    /// The character in upper case.
    pub folded: char,
    pub width: i32,
    pub height: i32,
    /// Row by row.
    pub ink: Vec<bool>,
    /// Cut to its ink, so the next may follow after a small gap.
    pub proportional: bool,
    /// From a font that may be none.
    pub doubtful: bool,
    pub patch: Patch,
    pub first_ink: (i32, i32),
    pub first_paper: (i32, i32),
}

/// The part of a glyph where a search takes hold, with its bits as in a window of the index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    /// The bits that lie in the glyph.
    pub mask: u64,
    pub ink: u64,
}

impl Patch {
    fn at(ink: &[bool], width: usize, left: usize, top: usize) -> Self {
        let (mut mask, mut bits) = (0, 0);
        for (y, row) in (0..PATCH).zip(ink.chunks(width).skip(top)) {
            for (x, &stroke) in (0..PATCH).zip(&row[left..]) {
                let bit = 8 * (PATCH - 1 - y) + x;
                mask |= 1 << bit;
                bits |= u64::from(stroke) << bit;
            }
        }
        Self {
            x: left as i32,
            y: top as i32,
            mask,
            ink: bits,
        }
    }

    /// The one with the most corners, since straight edges are everywhere on a screen.
    fn most_telling(ink: &[bool], width: usize) -> Option<Self> {
        let starts = |length: usize| {
            let last = length.saturating_sub(PATCH as usize);
            (0..last).step_by(3).chain([last])
        };
        let places = starts(ink.len() / width).flat_map(|y| starts(width).map(move |x| (x, y)));
        let patches = places.map(|(x, y)| Self::at(ink, width, x, y));
        let mixed = patches.filter(|it| it.ink != 0 && it.ink != it.mask);
        mixed.max_by_key(|it| {
            let edges = (it.ink ^ it.ink >> 1) & 0x7f7f_7f7f_7f7f_7f7f;
            ((edges ^ edges >> 8) << 8).count_ones()
        })
    }
}

impl Glyph {
    pub fn new(character: char, width: usize, ink: Vec<bool>, proportional: bool) -> Option<Self> {
        let point = |at: usize| ((at % width) as i32, (at / width) as i32);
        Some(Self {
            character,
            folded: super::fold(character),
            first_ink: point(ink.iter().position(|&ink| ink)?),
            first_paper: point(ink.iter().position(|&ink| !ink)?),
            patch: Patch::most_telling(&ink, width)?,
            width: width as i32,
            height: (ink.len() / width) as i32,
            ink,
            proportional,
            doubtful: false,
        })
    }

    pub fn from_known(known: &Known, scale: usize) -> Option<Self> {
        let halves = [known.shape].into_iter().chain(known.lower_half);
        let rows = halves
            .flat_map(u64::to_be_bytes)
            .flat_map(|row| repeat_n(row, scale));
        let ink = rows.flat_map(|row| (0..8 * scale).map(move |x| row & 0x80 >> (x / scale) != 0));
        Some(Self {
            doubtful: known.doubtful,
            ..Self::new(known.character, 8 * scale, ink.collect(), false)?
        })
    }

    /// Cuts off its blank columns but for one on the right.
    fn trimmed(&self) -> Option<Self> {
        let rows = || self.ink.chunks(self.width as usize);
        let inked = |&x: &usize| rows().any(|row| row[x]);
        let columns = 0..self.width as usize;
        let (first, last) = (columns.clone().find(inked)?, columns.rev().find(inked)?);
        let ink = rows().flat_map(|row| row[first..=last].iter().copied().chain([false]));
        Self::new(self.character, last - first + 2, ink.collect(), true)
    }
}

/// A font that the harness cannot find in memory: one that is not 8 x 8, or is stored another way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    pub(super) glyphs: Vec<Glyph>,
}

impl Font {
    /// Reads a PNG that holds the glyphs of `characters` row by row, in cells of this size. Its
    /// commonest colour is the paper, and every other is ink.
    pub fn open(path: impl AsRef<Path>, characters: &str, width: u8, height: u8) -> Result<Self> {
        let path = path.as_ref();
        let picture = Picture::read(path)?;
        let (width, height) = (usize::from(width.max(1)), usize::from(height.max(1)));
        let columns = picture.width / width;
        let cells = columns * (picture.pixels.len() / picture.width / height);
        let wanted = characters.chars().count();
        if cells < wanted {
            let cause = format!("it has {cells} cells of {width} x {height}, not {wanted}");
            return Err(Error::file(path, cause));
        }
        let mut counts = HashMap::<_, usize>::new();
        for pixel in &picture.pixels {
            *counts.entry(pixel).or_default() += 1;
        }
        let paper = counts.iter().max_by_key(|&(pixel, count)| (count, pixel));
        let paper = paper.map(|(pixel, _)| *pixel);
        let glyph = |(cell, character): (usize, char)| {
            let corner = cell / columns * height * picture.width + cell % columns * width;
            let pixel = |at: usize| {
                picture
                    .pixels
                    .get(corner + at / width * picture.width + at % width)
            };
            let ink = (0..width * height).map(|at| pixel(at) != paper);
            Glyph::new(character, width, ink.collect(), false)
        };
        let glyphs = characters.chars().enumerate().filter_map(glyph).collect();
        Ok(Self { glyphs })
    }

    /// For a font whose glyphs are set by their own widths, one to four pixels apart.
    #[must_use]
    pub fn proportional(self) -> Self {
        let glyphs = self.glyphs.iter().filter_map(Glyph::trimmed).collect();
        Self { glyphs }
    }
}
