//! The storyboard.
//!
//! ```text
//!                 Credits    ┌────────────────────────────┐
//!                    ▲▼      ▼                            │
//! Title ─► Login ─► Lobby ─► Turn ─► Question ─► Feedback ┴► Results ─► Review
//!                   │ ▲▼                                                  │
//!         BASIC ◄───┘ HighScores ◄────────────────────────────────────────┘
//! ```
//!
//! RUN/STOP goes from `Question` to `GiveUp`, and from there back or to the `Lobby`.

mod credits;
mod feedback;
mod give_up;
mod lobby;
mod question;
mod results;
mod review;
mod title;
mod typing;

use c64_engine::players::{HighScores, Host, Login, Outcome, Table};
use c64_engine::{Engine, Game, Random, scenes};
use capitals::Quiz;

use crate::chart::Chart;
use crate::choices::Choices;
use credits::Credits;
use feedback::Feedback;
use give_up::GiveUp;
use lobby::Lobby;
use question::{Question, Turn};
use results::Results;
use review::Review;
pub use title::Title;
use typing::Typing;

scenes!(pub enum Scene for Classroom {
    Title, Lobby, Turn, Question, GiveUp, Feedback, Results, Review;
    text_part(Credits), text_part(Login), text_part(HighScores),
});

/// What the scenes share.
pub struct Classroom {
    chart: Chart,
    random: Random,
    choices: Choices,
    typing: Typing,
    /// The lobby is about to offer another go.
    has_finished: bool,
    quiz: Quiz,
}

impl Classroom {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            chart: Chart::new(),
            random: const { Random::new(0) },
            choices: Choices::new(),
            typing: Typing::new(),
            has_finished: false,
            quiz: Quiz::new(),
        }
    }
}

impl Game for Classroom {
    type Scene = Scene;
    type Message = ();
}

impl Host for Classroom {
    // The details are in the order of `Mode`.
    const TABLE: Table = parlour::games::CAPITALS.table("Points", &["Choice", "Typed"]);

    fn resume(&mut self, outcome: Outcome, _: &mut Engine) -> Next {
        match outcome {
            Outcome::Cancelled => Next::switch(Title::new()),
            _ => Next::switch(Lobby::new()),
        }
    }
}

type Next = c64_engine::Next<Classroom>;
