//! A page of text, such as the rules or the credits.

use core::marker::PhantomData;

use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::widget::glyph;
use c64_engine::{Colour, Engine, Game, Next, State};

const UPPER_RULE: u8 = 2;
const LOWER_RULE: u8 = ROWS - 2;
const MOST_LINES: u8 = LOWER_RULE - UPPER_RULE - 1;

/// What a [`Page`] says, and where it leads.
pub trait Text<G: Game> {
    const HEADLINE: &'static str;
    /// Up to 20 lines of 40 characters, which are centred. A line that begins with `#` is a
    /// heading, and one that begins with `>` is a note. More does not compile.
    const LINES: &'static str;

    /// The player has read it.
    fn leave() -> Next<G>;
}

/// The scene that shows the text `T` until fire, SPACE, RETURN or RUN/STOP.
pub struct Page<T> {
    /// How many bytes of the lines have been drawn.
    drawn: usize,
    text: PhantomData<T>,
}

impl<T> Page<T> {
    pub const NEW: Self = Self {
        drawn: 0,
        text: PhantomData,
    };
}

/// The row at which these lines begin, to stand in the middle of the page.
const fn first_row(lines: &str) -> u8 {
    let (mut rest, mut count, mut width) = (lines.as_bytes(), 1, 0);
    while let [character, tail @ ..] = rest {
        (count, width) = match (character, width) {
            (b'\n', _) if !tail.is_empty() => (count + 1, 0),
            (b'\n', _) | (b'#' | b'>', 0) => (count, width),
            _ => (count, width + 1),
        };
        assert!(
            count <= MOST_LINES && width <= COLUMNS,
            "the text is too much for a page"
        );
        rest = tail;
    }
    UPPER_RULE + 1 + (MOST_LINES - count) / 2
}

impl<G: Game, T: Text<G>> State<G> for Page<T> {
    fn enter(&mut self, _: &mut G, engine: &mut Engine) {
        engine.sprites.hide_all();
        engine.screen.show(None);
    }

    fn draw_row(&mut self, row: u8, _: &mut G, engine: &mut Engine) {
        let (screen, theme) = (&mut engine.screen, &engine.theme);
        screen.headline(row, 0, T::HEADLINE, theme.headline);
        if row == UPPER_RULE || row == LOWER_RULE {
            screen
                .pen(0, row, theme.frame)
                .repeat(glyph::ACROSS, COLUMNS);
        } else if row > LOWER_RULE {
            screen.centre(row, crate::GO_ON, theme.bright);
        } else if row >= const { first_row(T::LINES) } {
            let rest = T::LINES.as_bytes().get(self.drawn..).unwrap_or(&[]);
            let length = rest.iter().take_while(|&&it| it != b'\n').count();
            let (mark, colour) = match rest.first() {
                Some(b'#') => (1, Colour::Yellow),
                Some(b'>') => (1, Colour::LightBlue),
                _ => (0, Colour::Cyan),
            };
            let line = T::LINES.get(self.drawn + mark..self.drawn + length);
            screen.centre(row, line.unwrap_or(""), colour);
            self.drawn += length + 1;
        }
    }

    fn frame(&mut self, _: &mut G, engine: &mut Engine) -> Next<G> {
        match crate::goes_on(engine) || engine.input.pressed_key() == Some(Key::Stop) {
            true => T::leave(),
            false => Next::Stay,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_stand_in_the_middle_and_marks_take_no_room() {
        let full = format!("#{}\n", "x".repeat(40)).repeat(20);
        assert_eq!([&full, "one\n\n>two\nthree"].map(first_row), [3, 11]);
        for too_much in [full + "x", "x".repeat(41)] {
            assert!(std::panic::catch_unwind(|| first_row(&too_much)).is_err());
        }
    }
}
