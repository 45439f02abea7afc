//! Finding glyphs in a picture.

use std::collections::{BTreeMap, HashSet};

use super::font::Glyph;
use super::{Search, fold};
use crate::{Rectangle, Screen};

/// The most pixels between two letters of a proportional font, past the one that each has.
const LETTER_GAP: i32 = 3;

/// A glyph at a place.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub glyph: &'a Glyph,
    x: i32,
    y: i32,
    /// The colour of its first stroke.
    ink: u8,
    /// `None` if it stands on a picture.
    paper: Option<u8>,
}

impl Found<'_> {
    fn right(&self) -> i32 {
        self.x + self.glyph.width
    }

    /// Where the next letter of its word may begin.
    fn next_letter(&self) -> std::ops::RangeInclusive<i32> {
        self.right()
            ..=self.right()
                + if self.glyph.proportional {
                    LETTER_GAP
                } else {
                    0
                }
    }

    pub fn span(word: &[Self]) -> Rectangle {
        let corners = |it: &Self| [(it.x, it.y), (it.right() - 1, it.y + it.glyph.height - 1)];
        Rectangle::around(word.iter().flat_map(corners)).unwrap_or(Rectangle::new(0, 0, 0, 0))
    }
}

pub struct Page<'a> {
    screen: &'a Screen,
    glyphs: &'a [Glyph],
    /// The pixels that differ from the one on their right. Only there can a glyph's edge lie.
    edges: Vec<(i32, i32)>,
}

impl<'a> Page<'a> {
    pub fn new(screen: &'a Screen, glyphs: &'a [Glyph]) -> Self {
        let bounds = screen.bounds();
        let mut edges = Vec::new();
        for (y, row) in (bounds.y..).zip(screen.pixels().chunks(bounds.width as usize)) {
            let pairs = (bounds.x..).zip(row.windows(2));
            edges.extend(pairs.filter(|(_, it)| it[0] != it[1]).map(|(x, _)| (x, y)));
        }
        Self {
            screen,
            glyphs,
            edges,
        }
    }

    /// A glyph stands here if its ink has one colour that its paper lacks, which finds text on a
    /// picture, or its paper has one that its ink lacks, which finds shaded text.
    fn at(&self, glyph: &'a Glyph, x: i32, y: i32) -> Option<Found<'a>> {
        let bounds = self.screen.bounds();
        let (left, top) = (x - bounds.x, y - bounds.y);
        if left < 0
            || top < 0
            || left + glyph.width > bounds.width
            || top + glyph.height > bounds.height
        {
            return None;
        }
        let pixels = self.screen.pixels();
        let offset = |(x, y): (i32, i32)| ((top + y) * bounds.width + left + x) as usize;
        let (ink, paper) = (
            pixels[offset(glyph.first_ink)],
            pixels[offset(glyph.first_paper)],
        );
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
            glyph,
            x,
            y,
            ink,
            paper: plain_paper.then_some(paper),
        })
    }

    fn everywhere(&self, glyph: &'a Glyph) -> Vec<Found<'a>> {
        match glyph.edge {
            Some((right, down)) => {
                let edges = self.edges.iter();
                edges
                    .filter_map(|&(x, y)| self.at(glyph, x - right, y - down))
                    .collect()
            }
            None => {
                let points = self.screen.bounds().points();
                points.filter_map(|(x, y)| self.at(glyph, x, y)).collect()
            }
        }
    }

    fn shapes_of(&self, character: char) -> impl Iterator<Item = &'a Glyph> + use<'a> {
        let glyphs = self.glyphs.iter();
        glyphs.filter(move |glyph| fold(glyph.character) == character)
    }

    pub fn find(&self, search: &Search) -> Option<Rectangle> {
        let (&first, rest) = search.text.split_first()?;
        let fits = |found: &Found| {
            let area = Found::span(&[*found]);
            search.colour.is_none_or(|colour| colour == found.ink)
                && search.area.is_none_or(|it| it.intersection(area) == area)
        };
        let starts = self
            .shapes_of(first)
            .flat_map(|glyph| self.everywhere(glyph));
        let starts = starts.filter(|it| fits(it) && !(search.whole && self.follows_a_letter(it)));
        let places = starts.filter_map(|start| {
            let mut ends = vec![start];
            let mut spaced = false;
            for &character in rest {
                if character != ' ' {
                    ends = self.continuations(&ends, character, spaced);
                    ends.retain(fits);
                }
                spaced = character == ' ';
            }
            ends.retain(|end| !(search.whole && self.leads_a_letter(end)));
            Some((start.glyph.rank, Found::span(&[start, *ends.first()?])))
        });
        let places: Vec<_> = places.collect();
        let (_, first) = places.iter().min_by_key(|(_, place)| (place.y, place.x))?;
        // A font taken a row too early matches too, a row higher. The likeliest glyph decides.
        let same = places
            .iter()
            .filter(|(_, it)| it.x == first.x && it.overlaps(*first));
        same.min_by_key(|(rank, _)| rank).map(|&(_, place)| place)
    }

    /// The places where `character` comes after one of `ends`, at once or after a blank.
    fn continuations(&self, ends: &[Found<'a>], character: char, spaced: bool) -> Vec<Found<'a>> {
        let mut next = Vec::new();
        for end in ends {
            let places = match spaced {
                true => end.right() + 2..=self.end_of_blank(end),
                false => end.next_letter(),
            };
            for glyph in self.shapes_of(character) {
                next.extend(places.clone().filter_map(|x| self.at(glyph, x, end.y)));
            }
        }
        let mut seen = HashSet::new();
        next.retain(|found| seen.insert((found.right(), found.ink)));
        next
    }

    /// The first column after a glyph that has something in it.
    fn end_of_blank(&self, found: &Found) -> i32 {
        let blank = |x: i32| {
            let top = self.screen.pixel(x, found.y);
            let mut column = (0..found.glyph.height).map(|y| self.screen.pixel(x, found.y + y));
            column.all(|pixel| match found.paper {
                Some(_) => pixel == top,
                None => pixel != Some(found.ink),
            })
        };
        let right = self.screen.bounds().right();
        (found.right()..right).find(|&x| !blank(x)).unwrap_or(right)
    }

    fn letters(&self) -> impl Iterator<Item = &'a Glyph> + use<'a> {
        let glyphs = self.glyphs.iter();
        glyphs.filter(|glyph| glyph.character.is_alphanumeric())
    }

    fn leads_a_letter(&self, found: &Found) -> bool {
        let touches = |glyph| self.at(glyph, found.right(), found.y).is_some();
        self.letters().any(touches)
    }

    fn follows_a_letter(&self, found: &Found) -> bool {
        let touches = |glyph: &'a Glyph| self.at(glyph, found.x - glyph.width, found.y).is_some();
        self.letters().any(touches)
    }

    /// Every run of touching glyphs. Runs may overlap.
    pub fn words(&self) -> Vec<Vec<Found<'a>>> {
        let mut places = BTreeMap::<_, Found>::new();
        for found in self.glyphs.iter().flat_map(|glyph| self.everywhere(glyph)) {
            let held = places.entry((found.y, found.x)).or_insert(found);
            if found.glyph.ink.len() > held.glyph.ink.len() {
                *held = found;
            }
        }
        let mut words = Vec::new();
        while let Some((_, mut last)) = places.pop_first() {
            let mut word = vec![last];
            while let Some(next) = last.next_letter().find_map(|x| places.remove(&(last.y, x))) {
                word.push(next);
                last = next;
            }
            words.push(word);
        }
        words
    }
}
