//! Joining the glyphs on a screen into words and lines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::Search;
use super::index::{Found, Index};
use crate::{Rectangle, Screen};

/// The most pixels between two letters of a proportional font, past the one that each has.
const LETTER_GAP: i32 = 3;

pub struct Page<'a> {
    screen: &'a Screen,
    index: &'a Index,
}

impl<'a> Page<'a> {
    pub fn new(screen: &'a Screen, index: &'a mut Index) -> Self {
        index.update(screen);
        Self { screen, index }
    }

    /// Where the next letter of a glyph's word may begin.
    fn next_letter(&self, found: &Found) -> RangeInclusive<i32> {
        let gap = LETTER_GAP * i32::from(self.index.glyph(found).proportional);
        found.area.right()..=found.area.right() + gap
    }

    /// The first place, from the top, where the text stands.
    pub fn find(&self, search: &Search) -> Option<Rectangle> {
        let (&first, rest) = search.text.split_first()?;
        let starts = self.index.all().iter().filter(|found| {
            self.index.glyph(found).folded == first
                && search.admits(found)
                && !(search.whole && self.follows_a_letter(found))
        });
        let places = starts.filter_map(|start| {
            let mut ends = vec![*start];
            let mut spaced = false;
            for &character in rest {
                if character != ' ' {
                    ends = self.continuations(&ends, character, spaced);
                    ends.retain(|end| search.admits(end));
                }
                spaced = character == ' ';
            }
            ends.retain(|end| !(search.whole && self.leads_a_letter(end)));
            Some((start.rank, start.area.union(ends.first()?.area)))
        });
        let places: Vec<_> = places.collect();
        let (_, first) = places.first()?;
        // A font taken a row too early matches too, a row higher. The likeliest glyph decides.
        let same = places
            .iter()
            .filter(|(_, it)| it.x == first.x && it.overlaps(*first));
        same.min_by_key(|(rank, _)| rank).map(|&(_, place)| place)
    }

    /// The places where `character` comes after one of `ends`, at once or after a blank.
    fn continuations(&self, ends: &[Found], character: char, spaced: bool) -> Vec<Found> {
        let mut next = Vec::<Found>::new();
        for end in ends {
            let columns = match spaced {
                true => end.area.right() + 2..=self.end_of_blank(end),
                false => self.next_letter(end),
            };
            let there = self.index.starting(end.area.y, columns).iter();
            next.extend(there.filter(|found| self.index.glyph(found).folded == character));
        }
        next.sort_by_key(|found| found.rank);
        let mut seen = HashSet::new();
        next.retain(|found| seen.insert((found.area.right(), found.ink)));
        next
    }

    /// The first column after a glyph that has something in it.
    fn end_of_blank(&self, found: &Found) -> i32 {
        let area = found.area;
        let blank = |x: i32| {
            let top = self.screen.pixel(x, area.y);
            let mut column = (area.y..area.bottom()).map(|y| self.screen.pixel(x, y));
            column.all(|pixel| match found.paper {
                Some(_) => pixel == top,
                None => pixel != Some(found.ink),
            })
        };
        let right = self.screen.bounds().right();
        (area.right()..right).find(|&x| !blank(x)).unwrap_or(right)
    }

    fn is_letter(&self, found: &Found) -> bool {
        self.index.glyph(found).character.is_alphanumeric()
    }

    fn leads_a_letter(&self, found: &Found) -> bool {
        let x = found.area.right();
        let next = self.index.starting(found.area.y, x..=x);
        next.iter().any(|next| self.is_letter(next))
    }

    fn follows_a_letter(&self, found: &Found) -> bool {
        let Rectangle { x, y, .. } = found.area;
        let mut earlier = self.index.starting(y, i32::MIN..=x).iter();
        earlier.any(|it| it.area.right() == x && self.is_letter(it))
    }

    /// Every run of touching glyphs that `search` admits. Runs may overlap.
    fn words(&self, search: &Search) -> Vec<Vec<Found>> {
        let size = |found: &Found| found.area.width * found.area.height;
        let mut places = BTreeMap::<_, Found>::new();
        for found in self.index.all().iter().filter(|it| search.admits(it)) {
            let held = places.entry((found.area.y, found.area.x)).or_insert(*found);
            if size(found) > size(held) {
                *held = *found;
            }
        }
        let mut words = Vec::new();
        while let Some(((y, _), mut last)) = places.pop_first() {
            let mut word = vec![last];
            while let Some(next) = self.next_letter(&last).find_map(|x| places.remove(&(y, x))) {
                word.push(next);
                last = next;
            }
            words.push(word);
        }
        words
    }

    /// The lines of text in the area and the colour of `search`, from the top.
    pub fn read(&self, search: &Search) -> String {
        let mut words = self.words(search);
        words.retain(|word| self.is_convincing(word));
        // A small glyph can match inside a larger one, or astride two rows: long words win.
        words.sort_by_cached_key(|word| (Reverse(self.weight(word)), word[0].rank));
        let mut taken = Vec::<Rectangle>::new();
        let mut lines = BTreeMap::<i32, BTreeMap<i32, String>>::new();
        for word in words {
            let areas = word.iter().map(|found| found.area);
            let area = areas.fold(word[0].area, Rectangle::union);
            let apart = |other: &Rectangle| !area.overlaps(*other);
            // A dot or a dash alone is more often a part of a picture.
            let alone = !word.iter().any(|it| self.is_letter(it)) && !lines.contains_key(&area.y);
            if !alone && taken.iter().all(apart) {
                taken.push(area);
                let text = word.iter().map(|it| self.index.glyph(it).character);
                let line = lines.entry(area.y).or_default();
                line.insert(area.x, text.collect());
            }
        }
        let lines = lines.into_values();
        let lines = lines.map(|words| words.into_values().collect::<Vec<_>>().join(" "));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// In a doubtful font it takes four different letters to tell a word from a pattern.
    fn is_convincing(&self, word: &[Found]) -> bool {
        let glyphs = || word.iter().map(|found| self.index.glyph(found));
        let letters = glyphs()
            .map(|it| it.folded)
            .filter(|it| it.is_alphanumeric());
        let letters: Vec<_> = letters.collect();
        2 * glyphs().filter(|glyph| glyph.doubtful).count() <= letters.len()
            || letters.iter().collect::<HashSet<_>>().len() >= 4
    }

    /// The area of its letters and digits, then its length.
    fn weight(&self, word: &[Found]) -> (i32, usize) {
        let letters = word.iter().filter(|found| self.is_letter(found));
        let area = letters.map(|it| it.area.width * it.area.height).sum();
        (area, word.len())
    }
}
