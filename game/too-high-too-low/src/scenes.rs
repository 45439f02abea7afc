//! The storyboard.
//!
//! ```text
//! Title ─► LevelChoice ─► Aim ─► Flying ─► Verdict ─► RoundEnd ─► LevelEnd ─► GameEnd ─► BASIC
//!              ▲           ▲────────┴────────────────────┘           │           │
//!              └─────────────────────────────────────────────────────┴───────────┘
//! ```
//!
//! RUN/STOP pushes `GiveUp` over `Aim`, as a second machine.

mod aim;
mod endings;
mod give_up;
mod level_choice;
mod throw;
mod title;

use c64_engine::{Game, scenes};

use crate::parlour::Parlour;
use aim::Aim;
use endings::{GameEnd, LevelEnd, RoundEnd};
use give_up::GiveUp;
use level_choice::LevelChoice;
use throw::{Flying, Verdict};
pub use title::Title;

scenes!(pub enum Scene for Parlour {
    Title, LevelChoice, Aim, GiveUp, Flying, Verdict, RoundEnd, LevelEnd, GameEnd,
});

/// What `GiveUp` tells `Aim`.
pub enum Decision {
    PlayOn,
    EndGame,
}

impl Game for Parlour {
    type Scene = Scene;
    type Message = Decision;
}

type Next = c64_engine::Next<Parlour>;
