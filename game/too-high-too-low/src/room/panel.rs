//! The rows of text under the picture, and the ways in which a line is set there.

use core::ops::Range;

use c64_engine::Colour::{self, Brown, Cyan, Orange, White, Yellow};
use c64_engine::compose;
use c64_engine::screen::{COLUMNS, Number, Screen};
use c64_engine::widget::Line;

use crate::art::glyph;

/// The rows that change with the scene. The scoreboard is below them.
pub const ROWS: Range<u8> = 17..23;
pub const TOP: u8 = ROWS.start;
/// The lower half of a headline.
pub const SECOND: u8 = TOP + 1;
/// The line under a headline.
pub const DETAIL: u8 = TOP + 2;
/// The line that asks the player to go on, or to choose.
pub const REQUEST: u8 = TOP + 4;
pub const BOTTOM: u8 = ROWS.end - 1;

/// A number between two texts. One function serves all such lines, to save memory.
pub fn phrase(before: &str, number: u16, after: &str) -> Line {
    compose!("{}{}{}", before, Number::new(number), after)
}

/// Fills a row with a rule that has a gap of `width` in its middle, and returns the gap's column.
pub fn rule(screen: &mut Screen, row: u8, width: u8) -> u8 {
    let gap = (COLUMNS - width) / 2;
    (screen.pen(0, row, Brown))
        .repeat(glyph::RULE, gap - 2)
        .colour(Orange)
        .glyph(glyph::RULE_END)
        .glyph(b' ')
        .move_to(gap + width)
        .glyph(b' ')
        .glyph(glyph::RULE_START)
        .colour(Brown)
        .repeat(glyph::RULE, COLUMNS);
    gap
}

/// Replaces the top row by `text` between two rules.
pub fn announce(screen: &mut Screen, text: &str, colour: Colour) {
    let column = rule(screen, TOP, text.len() as u8);
    screen.pen(column, TOP, colour).text(text);
}

/// The colours of the upper and lower halves of tall text.
pub type Shades = [Colour; 2];

pub const GOLD: Shades = [White, Yellow];

/// Draws the part in `row` of a headline in the panel's first two rows.
pub fn headline(screen: &mut Screen, row: u8, text: &str, shades: Shades) {
    screen.headline(row, TOP, text, shades);
}

/// Writes the line under a headline.
pub fn detail(screen: &mut Screen, text: &str) {
    screen.centre(DETAIL, text, Cyan);
}
