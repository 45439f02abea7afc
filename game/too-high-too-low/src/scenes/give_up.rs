use c64_engine::{Engine, State};
use parlour::{Pause, Question};

use super::Next;
use crate::room::{Parlour, panel};

static QUESTION: Question = Question {
    top: panel::TOP,
    headline: "Had enough?",
    detail: "Your score so far stands",
    answers: ["Play on", "End the game"],
};

/// Asks before RUN/STOP or Finish ends a game.
pub struct GiveUp(Pause);

impl GiveUp {
    pub fn new() -> Self {
        Self(Pause::new(&QUESTION))
    }
}

impl State<Parlour> for GiveUp {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        self.0.draw_row(row, engine);
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        parlour.darts.animate(&mut engine.sprites);
        self.0.frame(engine).map_or(Next::Stay, Next::Pop)
    }
}
