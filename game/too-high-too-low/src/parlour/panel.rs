//! The rows of text under the picture, and the ways in which a line is set there.

use core::ops::Range;

use c64_engine::Colour::{self, Brown, Grey, LightGrey, Orange, White, Yellow};
use c64_engine::screen::{COLUMNS, Half, Screen};
use c64_engine::{Duration, Engine, Timer};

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

/// A line of text that is put together before it is centred.
pub type Line = heapless::String<{ COLUMNS as usize }, u8>;

/// `format!` for a [`Line`].
macro_rules! compose {
    ($($arguments:tt)+) => {{
        let mut line = $crate::parlour::panel::Line::new();
        // What does not fit would be off the screen.
        _ = ufmt::uwrite!(line, $($arguments)+);
        line
    }};
}
pub(crate) use compose;

fn margin(text: &str) -> u8 {
    COLUMNS.saturating_sub(text.len() as u8) / 2
}

pub fn centre(screen: &mut Screen, row: u8, text: &str, colour: Colour) {
    screen.pen(margin(text), row, colour).text(text);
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
pub fn headline(screen: &mut Screen, row: u8, text: &str, [upper, lower]: Shades) {
    let (half, colour) = match row {
        TOP => (Half::Upper, upper),
        _ => (Half::Lower, lower),
    };
    screen.tall_pen(margin(text), row, colour, half).text(text);
}

/// A line that pulses while it waits for the player.
pub struct Prompt {
    row: u8,
    text: &'static str,
    pulse: Timer,
}

impl Prompt {
    const PULSE: Duration = Duration::from_millis(1200);
    const COLOURS: [Colour; 8] = [White, White, White, LightGrey, Grey, Grey, LightGrey, White];

    pub const fn new(row: u8, text: &'static str) -> Self {
        Self {
            row,
            text,
            pulse: Timer::DONE,
        }
    }

    pub fn draw(&mut self, engine: &mut Engine) {
        self.pulse = engine.timer(Self::PULSE);
        centre(&mut engine.screen, self.row, self.text, White);
    }

    pub fn animate(&mut self, screen: &mut Screen) {
        let colour = self.pulse.cycle().pick(&Self::COLOURS);
        (screen.pen(margin(self.text), self.row, colour)).paint(self.text.len() as u8);
    }
}
