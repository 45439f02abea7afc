//! The last two rows: a mark for each round of the level, and the three scores.

use c64_engine::screen::{COLUMNS, Number, Pen, Screen};
use c64_engine::{Colour, Duration, Engine, Timer};
use too_high_too_low::{Level, ROUNDS, Scorecard};

use super::panel;
use crate::art::{glyph, sound};

pub const MARKS_ROW: u8 = panel::ROWS.end;
pub const SCORES_ROW: u8 = MARKS_ROW + 1;

const COUNT_UP: Duration = Duration::from_millis(800);
const MARKS_WIDTH: u8 = 2 * ROUNDS - 1;
const LABEL_WIDTH: u8 = 6;
/// Each score's label, its column and its digits.
static SCORES: [(&str, u8, u8); 3] = [("Round ", 1, 4), ("Level ", 14, 4), ("Total ", 28, 5)];

pub struct Scoreboard {
    /// For the round, the level and the game, without the points that are being counted in.
    scores: [u16; SCORES.len()],
    gain: u16,
    /// The part of the gain that the figures are being brought up to.
    counted: u16,
    counting: Timer,
    /// One figure is drawn in a frame, the total first: this many are behind `counted`.
    stale: u8,
}

impl Scoreboard {
    pub const fn new() -> Self {
        Self {
            scores: [0; _],
            gain: 0,
            counted: 0,
            counting: Timer::DONE,
            stale: 0,
        }
    }

    /// Draws one of its two rows afresh, for a round of `level` or for no level yet.
    pub fn draw_row(
        &mut self,
        row: u8,
        card: &Scorecard,
        level: Option<Level>,
        screen: &mut Screen,
    ) {
        if row == MARKS_ROW {
            panel::rule(screen, row, MARKS_WIDTH);
            let wins = level.map_or(&[][..], |level| card.wins(level));
            return draw_marks(wins, level.is_some(), screen);
        }
        self.scores = [0, level.map_or(0, |level| card.points(level)), card.total()];
        let mut pen = screen.pen(0, row, Colour::LightGrey);
        for (&(label, column, digits), &score) in SCORES.iter().zip(&self.scores) {
            pen.move_to(column).colour(Colour::LightGrey).text(label);
            draw_figure(&mut pen, digits, score);
        }
    }

    pub fn count_up(&mut self, points: u16, engine: &Engine) {
        self.gain = points;
        self.counted = 0;
        self.counting = engine.timer(COUNT_UP);
    }

    pub fn animate(&mut self, engine: &mut Engine) {
        let way = self.counting.advance();
        if let Some(which) = self.stale.checked_sub(1) {
            self.stale = which;
            let which = usize::from(which);
            let (_, column, digits) = SCORES[which];
            let mut pen = (engine.screen).pen(column + LABEL_WIDTH, SCORES_ROW, Colour::Yellow);
            draw_figure(&mut pen, digits, self.scores[which] + self.counted);
        } else if self.counted != self.gain {
            self.counted = way.between(0, self.gain as i16) as u16;
            self.stale = SCORES.len() as u8;
            engine.sound.effect(sound::SCORE_TICK);
        }
    }
}

/// Dim noughts in front tell a score from the number of a round or a level.
fn draw_figure(pen: &mut Pen, digits: u8, score: u16) {
    static POWERS: [u16; 4] = [10, 100, 1000, 10_000];
    pen.colour(Colour::DarkGrey);
    for _ in POWERS
        .iter()
        .take(usize::from(digits) - 1)
        .filter(|&&power| score < power)
    {
        pen.glyph(b'0');
    }
    pen.colour(Colour::Yellow).value(Number::new(score));
}

/// A star for each round won and a cross for each lost. The round in play is bright.
pub fn draw_marks(wins: &[bool], in_play: bool, screen: &mut Screen) {
    let mut pen = screen.pen((COLUMNS - MARKS_WIDTH) / 2, MARKS_ROW, Colour::Black);
    for round in 0..usize::from(ROUNDS) {
        let (mark, colour) = match wins.get(round) {
            Some(true) => (glyph::STAR, Colour::Yellow),
            Some(false) => (glyph::CROSS, Colour::LightRed),
            None if in_play && round == wins.len() => (glyph::PIP, Colour::White),
            None => (glyph::PIP, Colour::DarkGrey),
        };
        pen.colour(colour).glyph(mark).glyph(b' ');
    }
}
