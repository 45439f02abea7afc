//! Plays Commodore 64 programs in VICE, for tests.

mod vice;

pub use vice::{Missing, Roms, Vice};
