//! A game engine for the Commodore 64.
#![cfg_attr(not(test), no_std)]

pub mod sound;
