//! The storyboard.
//!
//! ```text
//! Title ─► Login ─► LevelChoice ─► Aim ─► Flying ─► Verdict ─► RoundEnd ─► LevelEnd
//!            ▲        ▲     ▲       ▲────────┴────────────────────┘           │
//!            │        │     └─────────────────────────────────────────────────┤
//!            └────────┴─────────────── Again ◄── HighScores ◄── GameEnd ◄─────┘
//!                                        └─► BASIC
//! ```
//!
//! RUN/STOP pushes `GiveUp` over `Aim`, as a second machine, and Finish pushes it over `LevelChoice`.

mod again;
mod aim;
mod endings;
mod give_up;
mod level_choice;
mod throw;
mod title;

use c64_engine::players::{HighScores, Host, Login, Outcome, Table};
use c64_engine::{Engine, Game, scenes};
use parlour::Decision;
use too_high_too_low::{Level, Rank};

use crate::art;
use crate::room::Parlour;
use again::Again;
use aim::Aim;
use endings::{GameEnd, LevelEnd, RoundEnd};
use give_up::GiveUp;
use level_choice::LevelChoice;
use throw::{Flying, Verdict};
pub use title::Title;

scenes!(pub enum Scene for Parlour {
    Title, LevelChoice, Aim, GiveUp, Flying, Verdict, RoundEnd, LevelEnd, GameEnd, Again;
    text_part(Login), text_part(HighScores),
});

impl Game for Parlour {
    type Scene = Scene;
    type Message = Decision;
}

impl Host for Parlour {
    const TABLE: Table = parlour::games::TOO_HIGH_TOO_LOW.table("Points", &Rank::NAMES);

    fn resume(&mut self, outcome: Outcome, engine: &mut Engine) -> Next {
        if outcome == Outcome::Cancelled {
            return Next::switch(Title::new());
        }
        engine.sprites.share_colours(art::DART_COLOURS);
        engine.screen.show(Some(&art::PARLOUR));
        match outcome {
            Outcome::LoggedIn => Next::switch(LevelChoice::new(Level::Easy)),
            _ => Next::switch(Again::new()),
        }
    }
}

fn log_in() -> Next {
    Next::switch(Login::new(1..=1))
}

type Next = c64_engine::Next<Parlour>;
