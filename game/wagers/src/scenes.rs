//! The storyboard.
//!
//! ```text
//! Title ─► Login ─► Lobby ─► Play ─► HighScores        Play pushes Payout in each round.
//!                     ▲                  │
//!                     └──────────────────┘
//! ```
//!
//! `Title` also leads to `Rules` and `HighScores`, and `Lobby` back to it.

mod lobby;
mod payout;
mod play;
mod title;

use c64_engine::players::{HighScores, Host, Login, Outcome, Table as Scores};
use c64_engine::{Engine, Game, scenes};

use crate::table::Table;
use lobby::Lobby;
use payout::Payout;
use play::Play;
use title::Rules;
pub use title::Title;

scenes!(pub enum Scene for Table {
    Title, Play, Payout;
    text_part(Rules), text_part(Lobby), text_part(Login), text_part(HighScores),
});

impl Game for Table {
    type Scene = Scene;
    type Message = ();
}

/// Where the questions come from.
static SOURCES: [&str; 2] = ["Built in", "From the box"];

impl Host for Table {
    const TABLE: Scores = parlour::games::WAGERS.table("Points", &SOURCES);

    fn resume(&mut self, outcome: Outcome, _: &mut Engine) -> Next {
        self.is_playing |= outcome == Outcome::LoggedIn;
        match self.is_playing {
            true => Next::switch(Lobby::new()),
            false => Next::switch(Title::new()),
        }
    }
}

type Next = c64_engine::Next<Table>;
