//! The rules and the questions of Wagers: guess a number, then bet on whose guess is best.
//!
//! They know nothing of the C64. Presses, random numbers and the bytes of files are handed in.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cards;
mod desk;
mod figure;
mod fitting;
mod game;
mod options;
mod settling;
mod text;

pub use cards::{Card, Deck, read_hand};
pub use desk::{CHIPS, HOME, KEYPAD, Press, Reply, Tool};
pub use figure::Figure;
pub use fitting::{Notice, Size};
pub use game::{FEWEST_PLAYERS, Game, ODDS, Phase, Seat, bit};
pub use options::{Options, Setting};
pub use settling::Transfer;
pub use text::Text;
pub use wagers_common::limits::*;
