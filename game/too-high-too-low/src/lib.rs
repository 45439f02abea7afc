//! The rules of Too High, Too Low: guess a number from 0 to 50 with a few darts.
//!
//! They know nothing of the C64. The secret numbers and the guesses are handed in.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod level;
mod ring;
mod round;
mod scorecard;

pub use level::Level;
pub use ring::Ring;
pub use round::{Answer, Refusal, Round, Throw};
pub use scorecard::{Rank, Scorecard};

/// The highest number that the machine picks. The lowest is 0.
pub const HIGHEST: u8 = 50;
/// Rounds to a level.
pub const ROUNDS: u8 = 5;
/// Tries to a round, on the level that gives most.
pub const MOST_TRIES: u8 = 5;
