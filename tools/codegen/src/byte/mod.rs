//! The byte phase: passes over single bytes and carries, each operation close to one instruction.

pub mod carries;
pub mod convention;
pub mod fuse;
mod known;
pub mod lower;
mod op;
pub mod schedule;
pub mod simplify;
pub mod twins;
pub mod variables;

pub use op::*;

/// What the passes work on besides the function itself.
pub struct Context<'a> {
    pub module: &'a mut crate::module::Module,
    pub conventions: &'a mut convention::Conventions,
}
