//! The two slates in the picture: this round's darts on the left, and the legend on the right.

use core::ops::Range;

use c64_engine::Colour;
use c64_engine::screen::{Number, PicturePen, Screen};
use heapless::Vec;
use too_high_too_low::{Answer, HIGHEST, Level, MOST_TRIES, Ring, Throw};
use ufmt::{uWrite, uwrite};

use super::target;
use crate::art::{CHALK, CHALK_LOW, SWATCH};

const LEFT: u8 = 2;
const RIGHT: u8 = 30;
const HALF_WIDTH: u8 = 4;
const HEADING_ROW: u8 = 5;
const FIRST_ROW: u8 = 7;
const HEADING: Colour = Colour::LightGrey;

fn pen_at(screen: &mut Screen, column: u8, row: u8, colour: Colour) -> PicturePen<'_> {
    screen.picture_pen(column, row, colour, CHALK)
}

/// Draws the part of the legend that is in `row`, if any.
pub fn draw_legend(row: u8, screen: &mut Screen) {
    if row == HEADING_ROW {
        pen_at(screen, RIGHT, row, HEADING).text(" Off by");
    }
    let Some(&ring) = Ring::ALL.get(usize::from(row.wrapping_sub(FIRST_ROW))) else {
        return;
    };
    let mut pen = pen_at(screen, RIGHT + 1, row, target::colour(ring));
    let (nearest, farthest) = ring.distances().into_inner();
    let Ok(()) = uwrite!(pen, "{} {}", SWATCH, Number::new(nearest));
    if farthest == HIGHEST {
        pen.text("+");
    } else if farthest != nearest {
        let Ok(()) = uwrite!(pen, "-{}", Number::new(farthest));
    }
}

/// The left slate. Each line is a guess and its answer, or the points that the try would earn.
pub struct Slate {
    level: Level,
    throws: Vec<Throw, { MOST_TRIES as usize }, u8>,
    /// The half lines still to be chalked, one a frame. The heading is the first two.
    stale: Range<u8>,
}

impl Slate {
    pub const fn new() -> Self {
        Self {
            level: Level::Easy,
            throws: Vec::new(),
            stale: 0..0,
        }
    }

    pub fn start(&mut self, level: Level) {
        self.level = level;
        self.throws.clear();
        self.stale = 0..2 * (1 + MOST_TRIES);
    }

    pub fn add(&mut self, throw: Throw) {
        // The rules allow no more throws than there are lines.
        _ = self.throws.push(throw);
        let line = self.throws.len() as u8;
        self.stale = 2 * line..2 * (line + 1);
    }

    /// Writes the next half line. Returns whether there was one.
    pub fn chalk(&mut self, screen: &mut Screen) -> bool {
        let Some(half_line) = self.stale.next() else {
            return false;
        };
        let is_right = half_line & 1 != 0;
        let column = if is_right { LEFT + HALF_WIDTH } else { LEFT };
        let Some(index) = (half_line / 2).checked_sub(1) else {
            let halves = match self.level {
                Level::Easy => ["  Ea", "sy  "],
                Level::Moderate => ["Mode", "rate"],
                Level::Hard => ["  Ha", "rd  "],
            };
            pen_at(screen, column, HEADING_ROW, HEADING).text(halves[usize::from(is_right)]);
            return true;
        };
        let throw = self.throws.get(usize::from(index));
        let colour = throw.map_or(Colour::Grey, |throw| target::colour(throw.ring));
        let mut pen = pen_at(screen, column, FIRST_ROW + index, colour);
        let Ok(()) = match (throw, self.level.points(index), is_right) {
            (Some(throw), _, false) => uwrite!(pen, "{}  ", Number::new(throw.guess).width(2)),
            (Some(throw), _, true) => pen.write_str(match throw.answer {
                Answer::TooHigh => "high",
                Answer::TooLow => CHALK_LOW,
                Answer::Right => "bull",
            }),
            (None, Some(_), false) => pen.write_str("--  "),
            (None, Some(points), true) => uwrite!(pen, "{}", Number::new(points).width(HALF_WIDTH)),
            (None, None, _) => pen.write_str("    "),
        };
        true
    }
}
