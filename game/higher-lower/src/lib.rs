//! The rules and the cards of Higher or Lower: say which of two things has more.
//!
//! They know nothing of the C64. The keys and the random numbers are handed in.

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod deck;
mod figure;
mod streak;

/// The decks in assets/higher-lower.
pub mod decks {
    include!(concat!(env!("OUT_DIR"), "/decks.rs"));
}

pub use deck::{Card, Deck, Line};
pub use figure::count_up;
pub use higher_lower_common::{DESCRIPTION_LINES, LINE_LENGTH};
pub use streak::{Side, Streak, Verdict};
