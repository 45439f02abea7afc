//! Entries side by side, with a marker that glides above them.

use c64_engine::input::Direction;
use c64_engine::screen::Screen;
use c64_engine::sprite::{Point, Sprites};
use c64_engine::{Colour, Engine};

use super::glide::Glide;
use super::panel;
use crate::art::{MARKER, sound};

const MARKER_HALF_WIDTH: i16 = 12;

/// Where a menu's entries are.
pub struct Layout {
    pub row: u8,
    /// The column of each one's middle.
    pub middles: &'static [u8],
    pub width: u8,
}

impl Layout {
    fn marker_place(&self, entry: u8) -> Point {
        Point::of_cell(self.middles[usize::from(entry)], self.row - 1).offset(-MARKER_HALF_WIDTH, 0)
    }
}

/// The entry that is selected. Its owner draws the entries.
pub struct Menu {
    layout: &'static Layout,
    selected: u8,
    marker: Glide,
}

impl Menu {
    pub fn new(layout: &'static Layout, selected: u8) -> Self {
        Self {
            layout,
            selected,
            marker: Glide::at(layout.marker_place(selected)),
        }
    }

    pub fn selected(&self) -> u8 {
        self.selected
    }

    /// The column at which `length` characters are centred in an entry.
    pub fn column(&self, entry: u8, length: u8) -> u8 {
        self.layout.middles[usize::from(entry)] - length.div_ceil(2)
    }

    pub fn paint(&self, screen: &mut Screen, entry: u8, row: u8, colour: Colour) {
        let width = self.layout.width;
        (screen.pen(self.column(entry, width), row, colour)).paint(width);
    }

    /// Follows the stick and the cursor keys. If it moved, returns the entry that it left.
    pub fn steer(&mut self, engine: &mut Engine) -> Option<u8> {
        let (left, count) = (self.selected, self.layout.middles.len() as u8);
        self.selected = match engine.input.direction() {
            Some(Direction::Left | Direction::Up) => left.checked_sub(1).unwrap_or(count - 1),
            Some(Direction::Right | Direction::Down) if left + 1 == count => 0,
            Some(Direction::Right | Direction::Down) => left + 1,
            None => left,
        };
        let moved = self.selected != left;
        if moved {
            self.marker.go_to(self.layout.marker_place(self.selected));
            engine.sound.effect(sound::CURSOR);
        }
        self.marker.show(MARKER, &mut engine.sprites);
        moved.then_some(left)
    }

    pub fn hide_marker(sprites: &mut Sprites) {
        Glide::hide(sprites);
    }
}

/// A choice of two, under a headline.
pub struct Question {
    answers: &'static [&'static str; 2],
    menu: Menu,
}

impl Question {
    const LAYOUT: Layout = Layout {
        row: panel::REQUEST,
        middles: &[13, 27],
        width: 14,
    };

    pub fn new(answers: &'static [&'static str; 2]) -> Self {
        Self {
            answers,
            menu: Menu::new(&Self::LAYOUT, 0),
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
