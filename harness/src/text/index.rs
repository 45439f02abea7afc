//! Every glyph on a screen, kept up to date from one frame to the next.
//!
//! A glyph stands where the pixels of one colour are exactly its ink, or exactly its paper. So one
//! pass over each colour's 8 x 8 windows, looking each up in a table, finds all glyphs at once. Only
//! the parts of the screen that have changed are passed over again.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::font::{Glyph, PATCH};
use crate::{Rectangle, Screen};

const FILTER_BITS: u32 = 18;

/// A glyph at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// Its place among all known glyphs, the likeliest first.
    pub rank: usize,
    pub area: Rectangle,
    /// The colour of its first stroke.
    pub ink: u8,
    /// `None` if it stands on a picture.
    pub paper: Option<u8>,
}

pub struct Index {
    glyphs: Vec<Glyph>,
    tallest: i32,
    widest: i32,
    /// The bits of a window that patches use. A narrow glyph uses fewer.
    masks: Vec<u64>,
    /// The glyphs that have a patch, by its mask and by its ink or its paper.
    by_patch: HashMap<(u64, u64), Vec<usize>>,
    /// Set at the [`hash`] of every patch, which rules out nearly all windows cheaply.
    filter: Vec<u64>,
    screen: Option<Screen>,
    /// In order of row, column and rank.
    found: Vec<Found>,
}

impl Index {
    pub fn new(glyphs: Vec<Glyph>) -> Self {
        let mut by_patch = HashMap::<_, Vec<_>>::new();
        let mut filter = vec![0; (1 << FILTER_BITS) / 64];
        for (rank, Glyph { patch, .. }) in glyphs.iter().enumerate() {
            for bits in [patch.ink, patch.ink ^ patch.mask] {
                by_patch.entry((patch.mask, bits)).or_default().push(rank);
                filter[hash(bits) / 64] |= 1 << (hash(bits) % 64);
            }
        }
        let mut masks: Vec<_> = glyphs.iter().map(|glyph| glyph.patch.mask).collect();
        masks.sort_unstable();
        masks.dedup();
        Self {
            tallest: glyphs.iter().map(|it| it.height).fold(PATCH, i32::max),
            widest: glyphs.iter().map(|it| it.width).fold(PATCH, i32::max),
            glyphs,
            masks,
            by_patch,
            filter,
            screen: None,
            found: Vec::new(),
        }
    }

    pub fn glyph(&self, found: &Found) -> &Glyph {
        &self.glyphs[found.rank]
    }

    pub fn all(&self) -> &[Found] {
        &self.found
    }

    /// The glyphs whose top left corner lies in these columns of row `y`.
    pub fn starting(&self, y: i32, columns: RangeInclusive<i32>) -> &[Found] {
        let before = |x| (self.found).partition_point(|it| (it.area.y, it.area.x) < (y, x));
        let first = before(*columns.start());
        &self.found[first..before(columns.end().saturating_add(1)).max(first)]
    }

    pub fn update(&mut self, screen: &Screen) {
        let changes = match self.screen.replace(screen.clone()) {
            Some(before) if before.bounds() == screen.bounds() => self.changes(&before, screen),
            _ => {
                self.found.clear();
                vec![screen.bounds()]
            }
        };
        for &change in &changes {
            self.found.retain(|found| !found.area.overlaps(change));
            let found = self.search(screen, change);
            self.found.extend(found);
        }
        if !changes.is_empty() {
            (self.found).sort_unstable_by_key(|it| (it.area.y, it.area.x, it.rank));
            self.found.dedup();
        }
    }

    /// Rectangles that hold every pixel that differs.
    fn changes(&self, before: &Screen, after: &Screen) -> Vec<Rectangle> {
        let bounds = after.bounds();
        let mut changes = Vec::<Rectangle>::new();
        for (y, (old, new)) in (bounds.y..).zip(before.rows().zip(after.rows())) {
            if old == new {
                continue;
            }
            let mut columns = (0..old.len()).filter(|&x| old[x] != new[x]);
            let ends = [columns.next(), columns.next_back()].into_iter().flatten();
            let row = Rectangle::around(ends.map(|x| (bounds.x + x as i32, y)));
            match (changes.last_mut(), row) {
                (Some(last), Some(row)) if y - last.bottom() < self.tallest => {
                    *last = last.union(row);
                }
                _ => changes.extend(row),
            }
        }
        changes
    }

    /// The glyphs that overlap `change`.
    fn search(&self, screen: &Screen, change: Rectangle) -> Vec<Found> {
        let area = Rectangle::new(
            change.x - self.widest,
            change.y - self.tallest,
            change.width + 2 * self.widest,
            change.height + 2 * self.tallest,
        );
        let part = screen.crop(area);
        let mut found = Vec::new();
        for_each_window(&part, |window, x, y| {
            for &mask in &self.masks {
                let bits = window & mask;
                if self.filter[hash(bits) / 64] >> (hash(bits) % 64) & 1 == 0 {
                    continue;
                }
                for &rank in self.by_patch.get(&(mask, bits)).into_iter().flatten() {
                    let patch = &self.glyphs[rank].patch;
                    found.extend(self.at(&part, rank, x - patch.x, y - patch.y));
                }
            }
        });
        found.retain(|found| found.area.overlaps(change));
        found
    }

    /// A glyph stands here if its ink has one colour that its paper lacks, which finds text on a
    /// picture, or its paper has one that its ink lacks, which finds shaded text.
    fn at(&self, screen: &Screen, rank: usize, x: i32, y: i32) -> Option<Found> {
        let (glyph, bounds) = (&self.glyphs[rank], screen.bounds());
        let area = Rectangle::new(x, y, glyph.width, glyph.height);
        if !bounds.holds(area) {
            return None;
        }
        let pixels = screen.pixels();
        let corner = (y - bounds.y) * bounds.width + x - bounds.x;
        let offset = |(x, y): (i32, i32)| (corner + y * bounds.width + x) as usize;
        let ink = pixels[offset(glyph.first_ink)];
        let paper = pixels[offset(glyph.first_paper)];
        let (mut plain_ink, mut plain_paper) = (ink != paper, ink != paper);
        for (row, strokes) in (0..).zip(glyph.ink.chunks(glyph.width as usize)) {
            for (&stroke, &pixel) in strokes.iter().zip(&pixels[offset((0, row))..]) {
                plain_ink &= (pixel == ink) == stroke;
                plain_paper &= (pixel == paper) != stroke;
                if !plain_ink && !plain_paper {
                    return None;
                }
            }
        }
        Some(Found {
            rank,
            area,
            ink,
            paper: plain_paper.then_some(paper),
        })
    }
}

fn hash(bits: u64) -> usize {
    (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTER_BITS)) as usize
}

/// Visits each colour's windows that have some of it and some other, with their top left corner.
/// A window has its top row in its highest byte, and its left column in each byte's lowest bit.
fn for_each_window(screen: &Screen, mut visit: impl FnMut(u64, i32, i32)) {
    let bounds = screen.bounds();
    // Blank rows below let a window begin on the last row, for glyphs that are not as tall as it.
    let rows = (bounds.height + PATCH - 1) as usize;
    for left in (0..bounds.width).step_by(PATCH as usize) {
        let mut strips = vec![[0u16; 16]; rows];
        let mut colours = 0u16;
        for (strip, row) in strips.iter_mut().zip(screen.rows()) {
            for (bit, &colour) in (0..2 * PATCH - 1).zip(&row[left as usize..]) {
                strip[usize::from(colour & 15)] |= 1 << bit;
                colours |= 1 << (colour & 15);
            }
        }
        for colour in (0..16).filter(|colour| colours >> colour & 1 != 0) {
            let mut windows = [0u64; PATCH as usize];
            // The rows of the windows that are blank, or full, counted up from the lowest.
            let (mut plain, mut last) = (PATCH, 0);
            for (y, strip) in (bounds.y + 1 - PATCH..).zip(&strips) {
                let bits = strip[colour];
                let is_plain = bits == 0 || bits == u16::MAX >> 1;
                plain = if is_plain && bits == last {
                    plain + 1
                } else {
                    0
                };
                last = bits;
                if plain >= PATCH {
                    continue;
                }
                for (shift, window) in (0..).zip(&mut windows) {
                    *window = *window << 8 | u64::from((bits >> shift) as u8);
                    if *window != 0 {
                        visit(*window, bounds.x + left + shift, y);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_finds_what_trying_every_glyph_at_every_place_finds() {
        let mut random = Random(1);
        let sizes = [(8, 8), (8, 8), (3, 8), (5, 6), (16, 16), (12, 7), (2, 20)];
        let glyphs = sizes.iter().filter_map(|&(width, height)| {
            let ink = (0..width * height).map(|_| random.below(3) == 0).collect();
            Glyph::new('x', width, ink, false)
        });
        let mut index = Index::new(glyphs.collect());
        let (width, height) = (70, 90);
        let mut pixels = vec![0; width * height];
        let mut seen = 0;
        for _ in 0..150 {
            let glyph = &index.glyphs[random.below(index.glyphs.len())];
            let left = random.below(width + 1 - glyph.width as usize);
            let top = random.below(height + 1 - glyph.height as usize);
            let (colour, plain_ink) = (random.below(4) as u8, random.below(2) == 0);
            for (y, row) in (top..).zip(glyph.ink.chunks(glyph.width as usize)) {
                for (x, &stroke) in (left..).zip(row) {
                    let other = colour + 1 + random.below(2) as u8;
                    pixels[y * width + x] = if stroke == plain_ink { colour } else { other };
                }
            }
            let screen = Screen::new(-5, -9, width as i32, pixels.clone());
            index.update(&screen);
            let places = screen.bounds().points();
            let places = places.flat_map(|(x, y)| (0..sizes.len()).map(move |it| (it, x, y)));
            let slowly = places.filter_map(|(rank, x, y)| index.at(&screen, rank, x, y));
            assert_eq!(index.all(), slowly.collect::<Vec<_>>());
            seen += index.all().len();
        }
        assert!(seen > 500);
    }
}
