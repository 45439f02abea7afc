//! What Higher or Lower shares with its build script and its tests.

#![cfg_attr(target_arch = "avr", no_std)]
#![forbid(unsafe_code)]

#[cfg(not(target_arch = "avr"))]
pub mod deck_file;

/// Characters in a card's name, and in a line of its description.
pub const LINE_LENGTH: usize = 16;
/// Lines in a card's description.
pub const DESCRIPTION_LINES: usize = 3;
/// Cards in a deck. Scores then have two digits.
pub const MOST_CARDS: usize = 100;
