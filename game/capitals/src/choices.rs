//! Numbered entries in two columns at the foot of the screen, for questions and menus alike.

use c64_engine::input::{Direction, Key};
use c64_engine::screen::Screen;
use c64_engine::{Colour, Engine};

use crate::art::{THEME, glyph, sound};
use crate::panel;

const MOST: usize = 6;
const IN_A_ROW: u8 = 2;
const COLUMNS: [u8; IN_A_ROW as usize] = [0, 20];

pub struct Choices {
    entries: [&'static str; MOST],
    count: u8,
    selected: u8,
}

impl Choices {
    pub const fn new() -> Self {
        Self {
            entries: [""; _],
            count: 0,
            selected: 0,
        }
    }

    /// Offers two, four or six entries, each of at most 16 characters.
    pub fn offer(&mut self, entries: &[&'static str]) {
        self.entries[..entries.len()].copy_from_slice(entries);
        (self.count, self.selected) = (entries.len() as u8, 0);
    }

    pub fn rename_last(&mut self, text: &'static str) {
        self.entries[usize::from(self.count) - 1] = text;
    }

    pub fn draw_row(&self, row: u8, screen: &mut Screen) {
        for place in (0..self.count).filter(|&place| self.row_of(place) == row) {
            self.draw(place, screen);
        }
    }

    /// Follows the stick and the keys, and returns the place of the entry that the player picks.
    pub fn frame(&mut self, engine: &mut Engine) -> Option<u8> {
        if let Some(direction) = engine.input.direction() {
            let left = self.selected;
            let next = match direction {
                Direction::Left | Direction::Right => left ^ 1,
                Direction::Up => left + self.count - IN_A_ROW,
                Direction::Down => left + IN_A_ROW,
            };
            self.selected = next.checked_sub(self.count).unwrap_or(next);
            engine.sound.effect(sound::STEP);
            // The upper one first, to keep ahead of the beam.
            self.draw(left.min(self.selected), &mut engine.screen);
            self.draw(left.max(self.selected), &mut engine.screen);
        }
        match engine.input.pressed_key().and_then(Key::digit) {
            Some(label) if (1..=self.count).contains(&label) => Some(label - 1),
            _ => engine.input.confirmed().then_some(self.selected),
        }
    }

    /// Every other row, ending on the last.
    fn row_of(&self, place: u8) -> u8 {
        panel::FOOT - (self.count - 1 - place) / IN_A_ROW * 2
    }

    fn draw(&self, place: u8, screen: &mut Screen) {
        let (pointer, colour) = match place == self.selected {
            true => (glyph::POINTER, THEME.bright),
            false => (b' ', THEME.text),
        };
        let column = COLUMNS[usize::from(place % IN_A_ROW)];
        (screen.pen(column, self.row_of(place), Colour::Yellow))
            .glyph(pointer)
            .glyph(b' ')
            .colour(Colour::LightRed)
            .glyph(b'1' + place)
            .glyph(b' ')
            .colour(colour)
            .text(self.entries[usize::from(place)]);
    }
}
