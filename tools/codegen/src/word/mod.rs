//! The word phase: passes over whole integers and pointers, before they are split into bytes.

pub mod accumulator;
pub mod addresses;
pub mod alike;
pub mod arguments;
pub mod arms;
pub mod branches;
pub mod carried;
pub mod cells;
pub mod choices;
pub mod clearing;
pub mod columns;
pub mod compares;
pub mod contexts;
pub mod copies;
pub mod countdown;
pub mod counters;
pub mod doubles;
pub mod entries;
pub mod fields;
pub mod float;
pub mod flow;
pub mod forward;
pub mod gather;
pub mod headers;
pub mod indices;
pub mod inline;
mod interval;
pub mod lengths;
pub mod linear;
pub mod loads;
pub mod locals;
pub mod loops;
pub mod memory;
mod op;
pub mod pages;
pub mod place;
mod private;
mod quotients;
pub mod ranges;
pub mod refine;
mod rehearsal;
pub mod results;
pub mod signs;
pub mod simplify;
pub mod size;
pub mod sparse;
pub mod stack;
mod stops;
pub mod strength;
pub mod strides;
mod sums;
pub mod switches;
pub mod tables;
pub mod threading;
pub mod unroll;
pub mod walks;
pub mod wanted;

pub use op::*;

/// What the passes know besides the function itself.
pub struct Context<'a> {
    pub module: &'a crate::module::Module,
    /// The ranges of the function's parameters, where its callers are known.
    pub arguments: &'a [ranges::Interval],
    pub tradeoff: crate::tradeoff::Tradeoff,
}

/// What the passes that change more than the function work on.
pub struct Surroundings<'a> {
    pub module: &'a mut crate::module::Module,
    pub support: &'a mut crate::support::Support,
    /// What its callers pass, if they are all known.
    pub callers: Option<&'a mut arguments::Arguments>,
    /// These become [`Context::arguments`].
    pub ranges: &'a mut Vec<ranges::Interval>,
    pub tradeoff: crate::tradeoff::Tradeoff,
}
