//! The word phase: passes over whole integers and pointers, before they are split into bytes.

pub mod addresses;
pub mod arguments;
pub mod branches;
pub mod carried;
pub mod contexts;
pub mod countdown;
pub mod float;
mod interval;
pub mod loops;
pub mod memory;
mod op;
pub mod place;
pub mod ranges;
pub mod refine;
pub mod simplify;
pub mod stack;
pub mod strength;
mod sums;
pub mod switches;
pub mod threading;
pub mod unroll;
pub mod walks;

pub use op::*;
