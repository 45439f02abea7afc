//! Text, read from the framebuffer by matching glyphs.

mod discover;
mod font;
mod matching;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

pub use font::Font;

use crate::emulator::{Bank, Emulator};
use crate::error::{Error, Result, read_file};
use crate::{Rectangle, Screen};
use discover::{Scanner, Shape};
use font::Glyph;
use matching::{Found, Page};

/// Text to look for.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// In upper case, with single spaces between its words.
    pub text: Vec<char>,
    pub area: Option<Rectangle>,
    pub colour: Option<u8>,
    /// No letter or digit may touch it.
    pub whole: bool,
}

impl Search {
    pub fn new(text: &str) -> Self {
        let words: Vec<_> = text.split_whitespace().collect();
        Self {
            text: words.join(" ").chars().map(fold).collect(),
            area: None,
            colour: None,
            whole: false,
        }
    }
}

fn fold(character: char) -> char {
    character.to_uppercase().next().unwrap_or(character)
}

/// Every glyph that the harness knows in one machine.
pub struct Fonts {
    named: Vec<Glyph>,
    rom: Vec<(char, Shape)>,
    scanner: Scanner,
    in_memory: Vec<(char, Shape)>,
    /// All of the above, the likeliest first.
    glyphs: Vec<Glyph>,
    /// A wait asks the same of the same picture again and again.
    last: Option<(Screen, Search, Option<Rectangle>)>,
}

impl Fonts {
    pub fn new(character_rom: &Path) -> Result<Self> {
        let rom = read_file(character_rom, 1)?;
        if rom.len() != 4096 {
            return Err(Error::file(character_rom, "a character ROM has 4096 bytes"));
        }
        let mut fonts = Self {
            named: Vec::new(),
            rom: discover::rom_glyphs(&rom),
            scanner: Scanner::new(&rom),
            in_memory: Vec::new(),
            glyphs: Vec::new(),
            last: None,
        };
        fonts.rebuild();
        Ok(fonts)
    }

    pub fn add(&mut self, font: Font) {
        self.named.extend(font.glyphs);
        self.rebuild();
    }

    /// Takes up the fonts that are in RAM now.
    pub fn look_in(&mut self, emulator: &mut Emulator) -> Result<()> {
        let mut ram = emulator.memory(Bank::Ram, 0, 0x8000)?;
        ram.extend(emulator.memory(Bank::Ram, 0x8000, 0x8000)?);
        let video_chip = emulator.memory(Bank::Io, 0xd000, 0x20)?;
        let bank = emulator.byte(Bank::Io, 0xdd00)?;
        let found = self.scanner.glyphs(ram, &video_chip, bank);
        if found != self.in_memory {
            self.in_memory = found;
            self.rebuild();
        }
        Ok(())
    }

    fn rebuild(&mut self) {
        let mut seen = HashSet::new();
        let shapes = self.rom.iter().chain(&self.in_memory);
        let shapes: Vec<_> = shapes
            .filter(|(c, it)| seen.insert((fold(*c), *it)))
            .collect();
        let at_scale = |scale| {
            let glyph = move |&&(character, shape)| Glyph::from_shape(character, shape, scale);
            shapes.iter().filter_map(glyph)
        };
        let named = self.named.iter().cloned();
        self.glyphs = named.chain(at_scale(1)).chain(at_scale(2)).collect();
        for (rank, glyph) in self.glyphs.iter_mut().enumerate() {
            glyph.rank = rank;
        }
        self.last = None;
    }

    /// The first place, from the top, where the text stands.
    pub fn find(&mut self, screen: &Screen, search: &Search) -> Option<Rectangle> {
        match &self.last {
            Some((seen, asked, answer)) if (seen, asked) == (screen, search) => *answer,
            _ => {
                let answer = Page::new(screen, &self.glyphs).find(search);
                self.last = Some((screen.clone(), search.clone(), answer));
                answer
            }
        }
    }

    /// The lines of text, from the top.
    pub fn read(&self, screen: &Screen) -> String {
        let page = Page::new(screen, &self.glyphs);
        let mut words = page.words();
        // A small glyph can match inside a larger one, or astride two rows: long words win.
        words.sort_by_key(|word| (Reverse(weight(word)), word[0].glyph.rank));
        let mut taken = Vec::<Rectangle>::new();
        let mut lines = BTreeMap::<i32, BTreeMap<i32, String>>::new();
        for word in words {
            let area = Found::span(&word);
            let apart = |other: &Rectangle| !area.overlaps(*other);
            let text: String = word.iter().map(|found| found.glyph.character).collect();
            // A dot or a dash alone is more often a part of a picture.
            let alone = !text.contains(char::is_alphanumeric) && !lines.contains_key(&area.y);
            if !alone && taken.iter().all(apart) {
                taken.push(area);
                lines.entry(area.y).or_default().insert(area.x, text);
            }
        }
        let lines = lines.into_values();
        let lines = lines.map(|words| words.into_values().collect::<Vec<_>>().join(" "));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// The area of its letters and digits, then its length.
fn weight(word: &[Found]) -> (i32, usize) {
    let glyphs = word.iter().map(|found| found.glyph);
    let letters = glyphs.filter(|glyph| glyph.character.is_alphanumeric());
    (letters.map(|it| it.width * it.height).sum(), word.len())
}
