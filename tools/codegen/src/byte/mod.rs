//! The byte phase: passes over single bytes and carries, each operation close to one instruction.

pub mod carries;
pub mod convention;
pub mod fuse;
pub mod increments;
mod known;
pub mod lower;
mod memory;
mod op;
pub mod reloads;
pub mod schedule;
pub mod share;
pub mod signatures;
pub mod simplify;
pub mod steps;
pub mod twins;
pub mod variables;

pub use op::*;
