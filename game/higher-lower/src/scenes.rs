//! The storyboard.
//!
//! ```text
//! Title ─► Login ─► DeckChoice ─► Turn ─► Ask ─► Count ─► Lost ─► HighScores
//!                       ▲          ▲               ▼                 ▲   │
//!                       │          └─── Slide ◄─ Cheer ─► Won ───────┘   │
//!                       └────────────────────────────────────────────────┘
//! ```
//!
//! `Title` also leads to `Credits`, `HighScores` and BASIC, and `DeckChoice` back to it.

mod ask;
mod credits;
mod deal;
mod deck_choice;
mod endings;
mod reveal;
mod title;

use c64_engine::players::{HighScores, Host, Login, Outcome, Table};
use c64_engine::{Engine, Game, scenes};

use crate::studio::Studio;
use crate::topic;
use ask::Ask;
use credits::Credits;
use deal::{Slide, Turn};
use deck_choice::DeckChoice;
use endings::{Lost, Won};
use reveal::{Cheer, Count};
pub use title::Title;

scenes!(pub enum Scene for Studio {
    Title, DeckChoice, Turn, Ask, Count, Cheer, Slide, Lost, Won;
    text_part(Credits), text_part(Login), text_part(HighScores),
});

impl Game for Studio {
    type Scene = Scene;
    type Message = ();
}

impl Host for Studio {
    const TABLE: Table = parlour::games::HIGHER_OR_LOWER.table("Streak", &topic::NAMES);

    fn resume(&mut self, outcome: Outcome, _: &mut Engine) -> Next {
        self.is_playing |= outcome == Outcome::LoggedIn;
        match self.is_playing {
            true => Next::switch(DeckChoice),
            false => Next::switch(Title::first()),
        }
    }
}

type Next = c64_engine::Next<Studio>;
