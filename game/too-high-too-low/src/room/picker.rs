//! All 51 numbers, ten to a row, and the cursor among them.

use c64_engine::Colour;
use c64_engine::input::Direction;
use c64_engine::screen::Screen;
use c64_engine::sprite::{Point, Sprites};
use too_high_too_low::{HIGHEST, Round};

use super::glide::Glide;
use super::panel;
use crate::art::PLATE;

const FIRST_ROW: u8 = panel::TOP + 1;
const FIRST_COLUMN: u8 = 4;
const PER_ROW: u8 = 10;
const PITCH: u8 = 3;
const DIGITS: u8 = 2;
/// How many numbers go dim in a frame.
const SWEEP: u8 = 2;

const ALLOWED: Colour = Colour::Cyan;
const RULED_OUT: Colour = Colour::DarkGrey;

/// The column and row of a number. The highest stands alone at the end of the last row.
fn cell(number: u8) -> (u8, u8) {
    /// A look-up costs the 6502 less than a division.
    static CELLS: [(u8, u8); HIGHEST as usize + 1] = {
        let mut cells = [(FIRST_COLUMN + PER_ROW * PITCH, panel::BOTTOM); _];
        let mut number = 0;
        while number < HIGHEST {
            let column = FIRST_COLUMN + number % PER_ROW * PITCH;
            cells[number as usize] = (column, FIRST_ROW + number / PER_ROW);
            number += 1;
        }
        cells
    };
    CELLS[usize::from(number)]
}

fn plate_place(number: u8) -> Point {
    let (column, row) = cell(number);
    Point::of_cell(column, row).offset(-4, 0)
}

/// The number that one step leads to. Steps wrap round.
fn step(number: u8, direction: Direction) -> u8 {
    match direction {
        Direction::Left => number.checked_sub(1).unwrap_or(HIGHEST),
        Direction::Right if number == HIGHEST => 0,
        Direction::Right => number + 1,
        // The highest counts as one of the column beside it.
        Direction::Up | Direction::Down => {
            let number = number.min(HIGHEST - 1);
            let down = match direction {
                Direction::Up => HIGHEST - PER_ROW,
                _ => PER_ROW,
            };
            (number + down)
                .checked_sub(HIGHEST)
                .unwrap_or(number + down)
        }
    }
}

pub struct Picker {
    cursor: u8,
    plate: Glide,
    /// The numbers that are drawn as allowed. It follows the round's, a few numbers a frame.
    lit: (u8, u8),
}

impl Picker {
    pub fn new() -> Self {
        Self {
            cursor: HIGHEST / 2,
            plate: Glide::at(plate_place(HIGHEST / 2)),
            lit: (0, HIGHEST),
        }
    }

    pub fn cursor(&self) -> u8 {
        self.cursor
    }

    pub fn draw_row(&self, row: u8, screen: &mut Screen) {
        let tens = row - FIRST_ROW;
        let mut pen = screen.pen(FIRST_COLUMN, row, ALLOWED);
        let mut draw = |tens: u8, ones: u8| {
            (pen.colour(self.colour(tens * PER_ROW + ones)))
                .glyph(if tens == 0 { b' ' } else { b'0' + tens })
                .glyph(b'0' + ones)
                .glyph(b' ');
        };
        (0..PER_ROW).for_each(|ones| draw(tens, ones));
        if row == panel::BOTTOM {
            draw(tens + 1, 0);
        }
    }

    pub fn step(&mut self, direction: Direction, screen: &mut Screen) {
        self.move_to(step(self.cursor, direction), screen);
    }

    pub fn move_to(&mut self, number: u8, screen: &mut Screen) {
        let left = core::mem::replace(&mut self.cursor, number);
        self.paint(left, screen);
        self.paint(number, screen);
        self.plate.go_to(plate_place(number));
    }

    /// Moves the cursor's plate on by a frame.
    pub fn show_plate(&mut self, colour: Colour, sprites: &mut Sprites) {
        self.plate.show(PLATE.colour(colour), sprites);
    }

    pub fn hide_plate(sprites: &mut Sprites) {
        Glide::hide(sprites);
    }

    /// Dims a few more of the numbers that are ruled out, from the outside in.
    pub fn sweep(&mut self, round: &Round, screen: &mut Screen) {
        for _ in 0..SWEEP {
            let (lowest, highest) = self.lit;
            let dimmed = if !round.allows(lowest) {
                self.lit.0 += 1;
                lowest
            } else if !round.allows(highest) {
                self.lit.1 -= 1;
                highest
            } else {
                return;
            };
            self.paint(dimmed, screen);
        }
    }

    fn paint(&self, number: u8, screen: &mut Screen) {
        let (column, row) = cell(number);
        screen.pen(column, row, self.colour(number)).paint(DIGITS);
    }

    fn colour(&self, number: u8) -> Colour {
        match (
            self.lit.0 <= number && number <= self.lit.1,
            number == self.cursor,
        ) {
            (true, true) => Colour::White,
            (true, false) => ALLOWED,
            (false, true) => Colour::LightGrey,
            (false, false) => RULED_OUT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn steps_follow_the_layout_and_wrap_round() {
        let around = |number| [Left, Right, Up, Down].map(|it| step(number, it));
        assert_eq!(around(25), [24, 26, 15, 35]);
        assert_eq!(around(0), [50, 1, 40, 10]);
        assert_eq!(around(40), [39, 41, 30, 0]);
        assert_eq!(around(50), [49, 0, 39, 9]);
        assert_eq!(cell(50), (cell(49).0 + PITCH, cell(49).1));
    }
}
