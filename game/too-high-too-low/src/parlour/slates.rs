//! The two slates in the picture: this round's darts on the left, and the legend on the right.

use c64_engine::Colour;
use c64_engine::screen::{Number, PicturePen, Screen};
use heapless::Vec;
use too_high_too_low::{Answer, HIGHEST, Level, MOST_TRIES, Ring, Throw};
use ufmt::uwrite;

use super::target;
use crate::art::{CHALK, SWATCH};

const LEFT: u8 = 2;
const RIGHT: u8 = 30;
const HEADING_ROW: u8 = 5;
const FIRST_ROW: u8 = 7;
const HEADING: Colour = Colour::LightGrey;

fn chalk(screen: &mut Screen, column: u8, row: u8, colour: Colour) -> PicturePen<'_> {
    screen.picture_pen(column, row, colour, CHALK)
}

/// Draws the part of the legend that is in `row`, if any.
pub fn draw_legend(row: u8, screen: &mut Screen) {
    if row == HEADING_ROW {
        chalk(screen, RIGHT, row, HEADING).text(" Off by");
    }
    let Some(&ring) = Ring::ALL.get(usize::from(row.wrapping_sub(FIRST_ROW))) else {
        return;
    };
    let mut pen = chalk(screen, RIGHT + 1, row, target::colour(ring));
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
    /// The lines still to be chalked, one a frame. The heading is line 0.
    stale: core::ops::Range<u8>,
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
        self.stale = 0..1 + MOST_TRIES;
    }

    pub fn add(&mut self, throw: Throw) {
        // The rules allow no more throws than there are lines.
        _ = self.throws.push(throw);
        let line = self.throws.len() as u8;
        self.stale = line..line + 1;
    }

    pub fn animate(&mut self, screen: &mut Screen) {
        match self.stale.next() {
            None => {}
            Some(0) => self.draw_heading(screen),
            Some(line) => self.draw_try(line - 1, screen),
        }
    }

    fn draw_heading(&self, screen: &mut Screen) {
        let name = self.level.name();
        let margin = &"  "[..(8 - name.len()) / 2];
        (chalk(screen, LEFT, HEADING_ROW, HEADING)
            .text(margin)
            .text(name))
        .text(margin);
    }

    fn draw_try(&self, index: u8, screen: &mut Screen) {
        let row = FIRST_ROW + index;
        if let Some(throw) = self.throws.get(usize::from(index)) {
            let answer = match throw.answer {
                Answer::TooHigh => "high",
                Answer::TooLow => " low",
                Answer::Right => "bull",
            };
            let mut pen = chalk(screen, LEFT, row, target::colour(throw.ring));
            let Ok(()) = uwrite!(pen, "{}  {}", Number::new(throw.guess).width(2), answer);
        } else {
            let mut pen = chalk(screen, LEFT, row, Colour::Grey);
            let Ok(()) = match self.level.points(index) {
                Some(points) => uwrite!(pen, "--  {}", Number::new(points).width(4)),
                None => uwrite!(pen, "        "),
            };
        }
    }
}
