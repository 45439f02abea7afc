//! What Capitals shares with its build script.

#![no_std]
#![forbid(unsafe_code)]

pub mod distance;
pub mod layout;
