//! The passes, in order. `docs/compiler.md` gives each phase's contract.

mod compiler;
mod steps;

use crate::error::Result;
use crate::module::Module;
use crate::{Options, Program, allocate, byte, machine, word};

pub use compiler::Compiler;

/// What a pass works on. Each returns whether it changed anything.
///
/// Neighbours of one kind run as a group: a function goes through all of them before the next starts.
#[derive(Clone, Copy)]
pub enum Pass {
    /// The whole program.
    Whole(fn(&mut Compiler) -> Result<bool>),
    /// A function of words, callers first, so that each knows its arguments. It is simplified after
    /// any change.
    Words(fn(&mut word::Function, &word::Context) -> bool),
    /// Likewise, but it may change the module too, and what it leaves is not simplified.
    Frame(fn(&mut word::Function, &mut word::Surroundings) -> Result<bool>),
    /// A function of bytes.
    Bytes(fn(&mut byte::Function, &Module) -> bool),
    /// A function's chunks of instructions.
    Chunks(fn(&mut allocate::Unit, &machine::Context) -> bool),
    /// A function's or a shared routine's list of instructions.
    Items(fn(&mut Vec<machine::Item>, &machine::Context) -> bool),
}

#[rustfmt::skip]
pub const PASSES: &[(&str, Pass)] = {
    use Pass::*;
    &[
        ("flow",             Whole(|it| word::flow::run(&mut it.module, &mut it.words, it.main))),
        ("contexts",         Whole(|it| word::contexts::run(&mut it.module, &mut it.words, it.main))),
        ("inline",           Whole(|it| Ok(word::inline::run(&mut it.module, &mut it.words, it.options.goal)))),
        ("results",          Whole(|it| Ok(word::results::run(&mut it.words)))),

        ("simplify",         Frame(|it, around| Ok(word::simplify::run(around.module, it)))),
        ("arguments",        Frame(word::arguments::run)),
        ("fields",           Frame(|it, around| Ok(word::fields::run(around.module, it, around.ranges)))),
        ("stack",            Frame(|it, around| word::stack::run(around.module, around.support, it))),
        ("simplify-again",   Frame(|it, around| Ok(word::simplify::run(around.module, it)))),
        ("lengths",          Words(|it, _| word::lengths::run(it))),
        ("entries",          Words(word::entries::run)),
        ("compares",         Words(word::compares::run)),
        ("switches",         Words(|it, _| word::switches::run(it))),
        ("selects",          Words(|it, _| word::branches::expand_selects(it))),
        ("conditions",       Words(|it, _| word::branches::split_conditions(it))),
        ("threading",        Words(|it, _| word::threading::run(it))),
        ("conditions-again", Words(|it, _| word::branches::split_conditions(it))),
        ("threading-again",  Words(|it, _| word::threading::run(it))),
        ("sink",             Words(|it, _| word::place::sink(it))),
        ("lockstep",         Words(|it, _| word::lockstep::run(it))),
        ("refine",           Words(word::refine::run)),
        ("walks",            Words(word::walks::run)),
        ("tables",           Words(word::tables::run)),
        ("carried",          Words(|it, _| word::carried::run(it))),
        ("trips",            Words(|it, _| word::loops::count_trips(it))),
        ("unroll",           Words(word::unroll::run)),
        ("memory",           Words(word::memory::run)),
        ("addresses",        Words(word::addresses::run)),
        ("hoist",            Words(|it, _| word::place::hoist(it))),
        ("strength",         Words(word::strength::run)),
        ("countdown",        Words(word::countdown::run)),
        ("pages",            Words(word::pages::run)),
        ("counts",           Words(|it, _| word::branches::expand_counts(it))),
        ("place",            Frame(|it, _| Ok(word::place::run(it)))),
        ("accumulator",      Frame(word::accumulator::run)),

        ("lower",            Whole(steps::lower)),
        ("bytes",            Bytes(|it, _| byte::simplify::run(it))),
        ("twins",            Bytes(|it, _| byte::twins::run(it))),
        ("signatures",       Whole(|it| Ok(byte::signatures::run(&mut it.bytes)))),
        ("share",            Whole(steps::share)),
        ("convention",       Whole(steps::settle_conventions)),
        ("bytes-again",      Bytes(|it, _| byte::simplify::run(it))),
        ("carries",          Bytes(|it, _| byte::carries::run(it))),
        ("schedule",         Bytes(|it, module| byte::schedule::run(module, it))),
        ("fuse",             Bytes(|it, module| byte::fuse::run(module, it))),

        ("select",           Whole(steps::select)),
        ("allocate",         Whole(steps::allocate)),
        ("check",            Whole(steps::check)),

        ("interrupt",        Whole(|it| Ok(machine::interrupt::run(&it.module, &mut it.units)))),
        ("narrow",           Chunks(machine::narrow::run)),
        ("tails",            Chunks(machine::tails::run)),
        ("order",            Chunks(machine::order::run)),
        ("outline",          Whole(steps::outline)),
        ("layout",           Whole(steps::lay_out)),
        ("peephole",         Items(machine::peephole::run)),
        ("panics",           Items(|it, context| machine::panics::run(it, context.panic))),
        ("peephole-again",   Items(machine::peephole::run)),
        ("relax",            Items(|it, _| machine::relax::run(it))),
        ("peephole-last",    Items(machine::peephole::run)),
        ("shorten",          Items(|it, _| machine::shorten::run(it))),
    ]
};

pub fn run(text: &str, options: &Options) -> Result<Program> {
    let mut compiler = Compiler::read(text, options)?;
    compiler.run(PASSES)?;
    compiler.link()
}
