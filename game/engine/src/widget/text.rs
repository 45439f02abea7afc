//! Composed, centred, wrapped and framed text.

use super::glyph;
use crate::Colour::{self, Grey, LightGrey, White};
use crate::screen::{COLUMNS, Half, Screen};
use crate::{Duration, Engine, Timer};

/// A line of text that is put together before it is centred: see [`compose!`](crate::compose).
pub type Line = heapless::String<{ COLUMNS as usize }, u8>;

/// `format!` for a [`Line`](crate::widget::Line). It ends before the first piece that does not fit.
#[macro_export]
macro_rules! compose {
    ($($arguments:tt)+) => {{
        let mut line = $crate::widget::Line::new();
        _ = ufmt::uwrite!(line, $($arguments)+);
        line
    }};
}

/// The column at which `text` is centred.
pub(crate) fn margin(text: &str) -> u8 {
    usize::from(COLUMNS).saturating_sub(text.len()) as u8 / 2
}

impl Screen {
    /// Writes `text` in the middle of a row.
    pub fn centre(&mut self, row: u8, text: &str, colour: Colour) {
        self.pen(margin(text), row, colour).text(text);
    }

    /// Draws the half that lies in `row`, if any, of centred tall capitals that begin in row `top`.
    pub fn headline(&mut self, row: u8, top: u8, text: &str, [upper, lower]: [Colour; 2]) {
        let (half, colour) = match row.wrapping_sub(top) {
            0 => (Half::Upper, upper),
            1 => (Half::Lower, lower),
            _ => return,
        };
        self.tall_pen(margin(text), row, colour, half).text(text);
    }

    /// Draws the part that lies in `row`, if any, of a box's outline. Both pairs are inclusive.
    pub fn outline(&mut self, row: u8, [left, right]: [u8; 2], rows: [u8; 2], colour: Colour) {
        let [top, bottom] = rows;
        if row < top || row > bottom {
            return;
        }
        let mut pen = self.pen(left, row, colour);
        let last = if row == top || row == bottom {
            let first = match row == top {
                true => glyph::TOP_LEFT,
                false => glyph::BOTTOM_LEFT,
            };
            pen.glyph(first).repeat(glyph::ACROSS, right - left - 1);
            first + 1
        } else {
            pen.glyph(glyph::UPRIGHT).move_to(right);
            glyph::UPRIGHT
        };
        pen.glyph(last);
    }
}

/// Breaks `text` into lines of at most `width` bytes: at each `\n`, at spaces, and within a word
/// only if it is longer than a line.
///
/// ```
/// let lines = c64_engine::widget::wrap("Too high, too low", 10);
/// assert!(lines.eq(["Too high,", "too low"]));
/// ```
pub fn wrap(text: &str, width: u8) -> Wrap<'_> {
    Wrap { rest: text, width }
}

/// The lines that [`wrap`] makes.
#[derive(Clone)]
pub struct Wrap<'a> {
    pub(super) rest: &'a str,
    width: u8,
}

impl<'a> Iterator for Wrap<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.rest.as_bytes();
        let (mut place, mut space) = (0u8, 0u8);
        let (end, gap) = loop {
            match bytes.get(usize::from(place)) {
                None if place == 0 => return None,
                None => break (place, 0),
                Some(b'\n') => break (place, 1),
                Some(b' ') => space = place,
                Some(_) => {}
            }
            if place == self.width {
                break if space == 0 {
                    (place.max(1), 0)
                } else {
                    (space, 1)
                };
            }
            place += 1;
        };
        let line = self.rest.get(..usize::from(end))?;
        self.rest = self.rest.get(usize::from(end) + gap..)?;
        Some(line)
    }
}

/// A centred line that pulses while it waits for the player.
pub struct Prompt {
    row: u8,
    text: &'static str,
    pulse: Timer,
}

impl Prompt {
    const PULSE: Duration = Duration::from_millis(1200);
    const COLOURS: [Colour; 8] = [White, White, White, LightGrey, Grey, Grey, LightGrey, White];

    /// `text` for a row.
    pub const fn new(row: u8, text: &'static str) -> Self {
        Self {
            row,
            text,
            pulse: Timer::DONE,
        }
    }

    /// Writes it.
    pub fn draw(&mut self, engine: &mut Engine) {
        self.pulse = engine.timer(Self::PULSE);
        engine.screen.centre(self.row, self.text, White);
    }

    /// One frame.
    pub fn animate(&mut self, screen: &mut Screen) {
        let colour = self.pulse.cycle().pick(&Self::COLOURS);
        (screen.pen(margin(self.text), self.row, colour)).paint(self.text.len() as u8);
    }
}
