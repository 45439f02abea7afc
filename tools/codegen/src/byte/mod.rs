//! The byte phase: passes over single bytes and carries, each operation close to one instruction.

pub mod bounds;
pub mod carries;
pub mod convention;
pub mod differences;
pub mod fuse;
mod held;
pub mod increments;
mod known;
pub mod lower;
mod memory;
mod op;
pub mod reloads;
pub mod remembered;
pub mod schedule;
pub mod share;
pub mod signatures;
pub mod simplify;
pub mod steps;
pub mod twins;
pub mod unchanged;
pub mod variables;

pub use op::*;
