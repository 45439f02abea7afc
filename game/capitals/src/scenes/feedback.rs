use c64_engine::{Colour, Duration, Engine, State, Timer};

use super::{Classroom, Next, Turn};
use crate::art::{self, THEME, sound};
use crate::chart::Chart;
use crate::panel::{self, Sentence};

/// How a question ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Right,
    Corrected,
    Wrong,
    Passed,
}

/// A capital that the player did not know takes longer to read.
const PAUSE_IF_KNOWN: Duration = Duration::from_millis(1100);
const PAUSE_IF_MISSED: Duration = Duration::from_millis(2200);
/// The star drops onto the capital.
const LANDING: Duration = Duration::from_millis(200);

/// Shows the capital, and moves on by itself. It takes no input, so nothing can skip it.
pub struct Feedback {
    outcome: Outcome,
    pause: Timer,
    landing: Timer,
}

impl Feedback {
    pub const fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            pause: Timer::DONE,
            landing: Timer::DONE,
        }
    }

    fn has_scored(&self) -> bool {
        matches!(self.outcome, Outcome::Right | Outcome::Corrected)
    }
}

impl State<Classroom> for Feedback {
    fn enter(&mut self, _: &mut Classroom, engine: &mut Engine) {
        let (effect, pause) = match self.has_scored() {
            true => (sound::RIGHT, PAUSE_IF_KNOWN),
            false => (sound::WRONG, PAUSE_IF_MISSED),
        };
        engine.sound.effect(effect);
        (self.pause, self.landing) = (engine.timer(pause), engine.timer(LANDING));
        engine.screen.redraw(panel::GAP..panel::ALL.end);
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        let (quiz, screen) = (&classroom.quiz, &mut engine.screen);
        let (star, shades) = match self.has_scored() {
            true => (Colour::Yellow, panel::GREEN),
            false => (Colour::LightRed, panel::RED),
        };
        let start = match self.outcome {
            Outcome::Right | Outcome::Corrected => "\x03 Right! The capital is ",
            Outcome::Wrong => "\x04 Wrong. The capital is ",
            Outcome::Passed => "The capital is ",
        };
        let name = quiz.state().capital();
        Sentence {
            top: panel::ANSWER,
            start,
            name,
            end: "",
            shades,
        }
        .draw_row(row, screen);
        match (row, self.outcome) {
            (panel::GAP, _) => {
                Chart::colour_star(quiz.number(), star, screen);
                panel::progress(screen, quiz);
            }
            (panel::FOOT, Outcome::Corrected) => {
                screen.centre(row, "Spelling corrected", THEME.dim)
            }
            (panel::FOOT, Outcome::Wrong) => {
                panel::quote(screen, quiz.miss(quiz.misses() - 1).answer)
            }
            _ => {}
        }
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        let shape = self.landing.advance().of(art::STAR_SHAPES - 1);
        classroom.chart.mark_capital(shape, &mut engine.sprites);
        classroom.chart.animate(&mut engine.sprites);
        self.pause.advance();
        if self.pause.is_done() {
            Next::switch(Turn::new())
        } else {
            Next::Stay
        }
    }
}
