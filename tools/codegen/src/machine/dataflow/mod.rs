//! Improves a function's instructions by what its registers, flags and variables hold.
//!
//! Only the compiler's own variables in the zero page count as plain memory. Any other access may
//! be volatile, so it stays, and keeps its order with the others. No pass here adds a chunk or
//! renumbers one, moves arithmetic to another chunk, or writes a place that the function did not.

pub mod align;
pub mod compares;
pub mod copies;
pub mod dead;
mod effects;
mod facts;
pub mod hoist;
pub mod idioms;
mod liveness;
pub mod redundant;
pub mod results;
pub mod summaries;
pub mod thread;

pub use summaries::Summaries;
