//! Answering by multiple choice: four capitals, two by two.

use c64_engine::input::{Direction, Key};
use c64_engine::screen::Screen;
use c64_engine::{Colour, Engine};
use capitals::{CHOICES, Quiz};

use super::feedback::Outcome;
use crate::art::{THEME, glyph, sound};
use crate::panel;

/// The bits of a place that put it on the right, and in the lower row.
const ON_THE_RIGHT: u8 = 1;
const BELOW: u8 = 2;
const COLUMNS: [u8; 2] = [1, 20];

pub struct Choices {
    selected: u8,
}

impl Choices {
    pub const fn new() -> Self {
        Self { selected: 0 }
    }

    pub fn draw_row(&self, row: u8, quiz: &Quiz, screen: &mut Screen) {
        for place in (0..CHOICES).filter(|&place| row_of(place) == row) {
            self.draw(place, quiz, screen);
        }
    }

    pub fn frame(&mut self, quiz: &mut Quiz, engine: &mut Engine) -> Option<Outcome> {
        if let Some(direction) = engine.input.direction() {
            let left = self.selected;
            self.selected ^= match direction {
                Direction::Left | Direction::Right => ON_THE_RIGHT,
                Direction::Up | Direction::Down => BELOW,
            };
            engine.sound.effect(sound::STEP);
            self.draw(left, quiz, &mut engine.screen);
            self.draw(self.selected, quiz, &mut engine.screen);
        }
        let place = match engine.input.pressed_key().and_then(Key::digit) {
            Some(label @ 1..=CHOICES) => label - 1,
            _ if engine.input.confirmed() => self.selected,
            _ => return None,
        };
        Some(if quiz.choose(place) {
            Outcome::Right
        } else {
            Outcome::Wrong
        })
    }

    #[inline(never)]
    fn draw(&self, place: u8, quiz: &Quiz, screen: &mut Screen) {
        let (pointer, colour) = match place == self.selected {
            true => (glyph::POINTER, THEME.bright),
            false => (b' ', THEME.text),
        };
        let column = COLUMNS[usize::from(place & ON_THE_RIGHT)];
        (screen.pen(column, row_of(place), Colour::Yellow))
            .glyph(pointer)
            .glyph(b' ')
            .colour(Colour::LightRed)
            .glyph(b'1' + place)
            .glyph(b' ')
            .colour(colour)
            .text(quiz.choices()[usize::from(place)].capital());
    }
}

fn row_of(place: u8) -> u8 {
    if place & BELOW == 0 {
        panel::ANSWER
    } else {
        panel::FOOT
    }
}
