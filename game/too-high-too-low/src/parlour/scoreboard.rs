//! The last two rows: a mark for each round of the level, and the three scores.

use c64_engine::screen::{COLUMNS, Number, Screen};
use c64_engine::{Colour, Duration, Engine, Timer};
use too_high_too_low::{Level, ROUNDS, Scorecard};

use super::panel;
use crate::art::{glyph, sound};

pub const MARKS_ROW: u8 = panel::ROWS.end;
pub const SCORES_ROW: u8 = MARKS_ROW + 1;

const COUNT_UP: Duration = Duration::from_millis(800);
const MARKS_WIDTH: u8 = 2 * ROUNDS - 1;
/// Each score's label and its column. The figure follows a space.
static SCORES: [(&str, u8); 3] = [("Round", 2), ("Level", 15), ("Total", 28)];

pub struct Scoreboard {
    /// For the round, the level and the game, without the points that are being counted in.
    scores: [u16; SCORES.len()],
    gain: u16,
    counting: Timer,
    frames: u8,
}

impl Scoreboard {
    pub const fn new() -> Self {
        Self {
            scores: [0; _],
            gain: 0,
            counting: Timer::DONE,
            frames: 0,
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
        for &(label, column) in &SCORES {
            screen.pen(column, row, Colour::Orange).text(label);
        }
        self.scores = [0, level.map_or(0, |level| card.points(level)), card.total()];
        self.draw_figures(0, screen);
    }

    pub fn count_up(&mut self, points: u16, engine: &Engine) {
        self.gain = points;
        self.counting = engine.timer(COUNT_UP);
    }

    pub fn animate(&mut self, engine: &mut Engine) {
        if self.counting.is_done() {
            return;
        }
        let counted = self.counting.advance().between(0, self.gain as i16);
        self.draw_figures(counted as u16, &mut engine.screen);
        self.frames = self.frames.wrapping_add(1);
        if self.frames.is_multiple_of(4) {
            engine.sound.effect(sound::SCORE_TICK);
        }
    }

    /// Figures only grow, so they need no erasing.
    fn draw_figures(&self, counted: u16, screen: &mut Screen) {
        let mut pen = screen.pen(0, SCORES_ROW, Colour::Yellow);
        for (&(label, column), score) in SCORES.iter().zip(&self.scores) {
            (pen.move_to(column + label.len() as u8 + 1)).value(Number::new(score + counted));
        }
    }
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
