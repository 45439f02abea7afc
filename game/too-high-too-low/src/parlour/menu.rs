//! Entries side by side, with a marker that glides above them.

use c64_engine::input::Direction;
use c64_engine::screen::{COLUMNS, Screen};
use c64_engine::sprite::{Point, Sprites};
use c64_engine::{Colour, Engine};

use super::glide::Glide;
use super::panel;
use crate::art::{MARKER, sound};

const MARKER_HALF_WIDTH: i16 = 12;

/// Entries of one width, centred on the screen. Its owner draws them.
pub struct Menu {
    row: u8,
    count: u8,
    width: u8,
    selected: u8,
    marker: Glide,
}

impl Menu {
    pub fn new(row: u8, count: u8, width: u8, selected: u8) -> Self {
        let mut menu = Self {
            row,
            count,
            width,
            selected,
            marker: Glide::at(Point::new(0, 0)),
        };
        menu.marker = Glide::at(menu.marker_place());
        menu
    }

    pub fn selected(&self) -> u8 {
        self.selected
    }

    /// The column at which `length` characters are centred in an entry.
    pub fn column(&self, entry: u8, length: u8) -> u8 {
        (COLUMNS - self.count * self.width) / 2 + entry * self.width + (self.width - length) / 2
    }

    pub fn paint(&self, screen: &mut Screen, entry: u8, row: u8, colour: Colour) {
        (screen.pen(self.column(entry, self.width), row, colour)).paint(self.width);
    }

    /// Follows the stick and the cursor keys. If it moved, returns the entry that it left.
    pub fn steer(&mut self, engine: &mut Engine) -> Option<u8> {
        let left = self.selected;
        self.selected = match engine.input.direction() {
            Some(Direction::Left | Direction::Up) => left.checked_sub(1).unwrap_or(self.count - 1),
            Some(Direction::Right | Direction::Down) if left + 1 == self.count => 0,
            Some(Direction::Right | Direction::Down) => left + 1,
            None => left,
        };
        let moved = self.selected != left;
        if moved {
            self.marker.go_to(self.marker_place(), engine);
            engine.sound.effect(sound::CURSOR);
        }
        self.marker.show(MARKER, &mut engine.sprites);
        moved.then_some(left)
    }

    pub fn hide_marker(sprites: &mut Sprites) {
        Glide::hide(sprites);
    }

    fn marker_place(&self) -> Point {
        Point::of_cell(self.column(self.selected, 0), self.row - 1).offset(-MARKER_HALF_WIDTH, 0)
    }
}

/// A choice of two, under a headline.
pub struct Question {
    answers: &'static [&'static str; 2],
    menu: Menu,
}

impl Question {
    pub fn new(answers: &'static [&'static str; 2]) -> Self {
        Self {
            answers,
            menu: Menu::new(panel::REQUEST, 2, 14, 0),
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        for (entry, answer) in (0..).zip(self.answers) {
            let column = self.menu.column(entry, answer.len() as u8);
            (screen.pen(column, panel::REQUEST, self.colour(entry))).text(answer);
        }
    }

    /// One frame. Once the player has chosen, returns whether it was the first answer.
    pub fn ask(&mut self, engine: &mut Engine) -> Option<bool> {
        if self.menu.steer(engine).is_some() {
            for entry in 0..2 {
                (self.menu).paint(
                    &mut engine.screen,
                    entry,
                    panel::REQUEST,
                    self.colour(entry),
                );
            }
        }
        if !engine.input.confirmed() {
            return None;
        }
        engine.sound.effect(sound::SELECT);
        Some(self.menu.selected() == 0)
    }

    fn colour(&self, entry: u8) -> Colour {
        if entry == self.menu.selected() {
            Colour::White
        } else {
            Colour::Grey
        }
    }
}
