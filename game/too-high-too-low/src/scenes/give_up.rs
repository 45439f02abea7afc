use c64_engine::{Engine, State};
use parlour::{Decision, Pause, Question};

use super::{Again, Card, Ladder, Next};
use crate::room::glide::Glide;
use crate::room::{Mode, Parlour, panel};

const SOLO: Question = Question {
    top: panel::TOP,
    headline: "Had enough?",
    detail: "Your score so far stands",
    answers: ["Play on", "End the game"],
};
const MATCH: Question = Question {
    detail: "Nobody wins if you stop now",
    ..SOLO
};

/// The pause, which asks before it ends a game.
pub struct GiveUp(Pause);

impl GiveUp {
    pub fn new(mode: Mode) -> Self {
        Self(Pause::new(if mode == Mode::Solo { &SOLO } else { &MATCH }))
    }
}

impl State<Parlour> for GiveUp {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        Glide::hide(&mut engine.sprites);
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        self.0.draw_row(row, engine);
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let decision = self.0.frame(engine);
        if let Some(Decision::EndGame) = decision {
            // At once, since the beam soon reaches them.
            parlour.darts.clear(&mut engine.sprites);
        }
        decision.map_or(Next::Stay, Next::Pop)
    }
}

/// What follows the pause, for a scene that only needs its rows drawn again.
pub fn after_pause(decision: Decision, parlour: &Parlour, engine: &mut Engine) -> Next {
    match (decision, parlour.mode) {
        (Decision::PlayOn, _) => {
            engine.screen.redraw(panel::ROWS);
            Next::Stay
        }
        (_, Mode::Solo) => Next::switch(Card::new()),
        (_, Mode::Ladder) => Next::switch(Ladder::new()),
        (_, Mode::Match) => Next::switch(Again::new()),
    }
}
