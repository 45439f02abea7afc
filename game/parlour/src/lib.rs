//! What the games and the menu of Parlour 64 share, and no other game needs.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod games;

/// The prompt of a screen that only waits.
pub const GO_ON: &str = "Press fire, SPACE or RETURN";
/// The last line of a title.
pub const MAKERS: &str = "Code, art and music: Parlour 64";
