//! What Wagers shares with its build script and its tests.

#![cfg_attr(target_arch = "avr", no_std)]
#![forbid(unsafe_code)]

#[cfg(not(target_arch = "avr"))]
pub mod hands;
pub mod limits;
#[cfg(not(target_arch = "avr"))]
pub mod question_file;
