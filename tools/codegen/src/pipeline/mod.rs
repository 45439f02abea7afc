//! The passes, in order. `docs/compiler.md` gives each phase's contract.

mod compiler;
mod steps;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::machine::dataflow;
use crate::module::Module;
use crate::{Generator, Options, Program, byte, llvm_mos, machine, word};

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
    Chunks(fn(&mut Vec<machine::layout::Chunk>, &machine::Context) -> bool),
}

#[rustfmt::skip]
pub const PASSES: &[(&str, Pass)] = {
    use Pass::*;
    &[
        ("flow",             Whole(|it| word::flow::run(&mut it.module, &mut it.words, it.main))),
        ("contexts",         Whole(|it| word::contexts::run(&mut it.module, &mut it.words, it.main))),
        ("inline",           Whole(steps::inline)),
        ("results",          Whole(|it| Ok(word::results::run(&mut it.words)))),

        ("simplify",         Frame(|it, around| Ok(word::simplify::run(around.module, it)))),
        ("arguments",        Frame(word::arguments::run)),
        ("fields",           Frame(word::fields::run)),
        ("stack",            Frame(|it, around| word::stack::run(around.module, around.support, it))),
        ("simplify-again",   Frame(|it, around| Ok(word::simplify::run(around.module, it)))),
        ("doubles",          Words(|it, _| word::doubles::run(it))),
        ("lengths",          Words(|it, _| word::lengths::run(it))),
        ("sparse",           Words(word::sparse::run)),
        ("linear",           Frame(word::linear::run)),
        ("switches",         Words(word::switches::run)),
        ("alike",            Words(|it, _| word::alike::run(it))),
        ("signs",            Words(word::signs::run)),
        ("choices",          Words(word::choices::run)),
        ("conditions-first", Words(|it, _| word::branches::split_conditions(it))),
        ("flags",            Words(|it, _| word::headers::test_flags_last(it))),
        ("sink-first",       Frame(|it, _| Ok(word::place::sink_selects(it)))),
        ("gather",           Frame(|it, _| Ok(word::gather::run(it)))),
        ("selects",          Words(|it, _| word::branches::expand_selects(it))),
        ("conditions",       Words(|it, _| word::branches::split_conditions(it))),
        ("threading",        Words(|it, _| word::threading::run(it))),
        ("conditions-again", Words(|it, _| word::branches::split_conditions(it))),
        ("threading-again",  Words(|it, _| word::threading::run(it))),
        ("entries",          Words(|it, _| word::entries::run(it))),
        ("sink",             Words(|it, _| word::place::sink(it))),
        ("merge",            Words(|it, _| word::headers::merge(it))),
        ("rotate",           Words(|it, _| word::headers::rotate(it))),
        ("lagging",          Words(|it, _| word::counters::drop_lagging(it))),
        ("indices",          Words(word::indices::run)),
        ("loads",            Words(|it, _| word::loads::run(it))),
        ("tables",           Words(word::tables::run)),
        ("refine",           Words(word::refine::run)),

        ("cells",            Whole(steps::cells)),
        ("columns",          Whole(|it| Ok(word::columns::run(&mut it.module, &mut it.words, &it.terms)))),
        ("clearing",         Whole(|it| Ok(word::clearing::run(&it.module, &mut it.words, &it.terms)))),

        ("arguments-again",  Frame(word::arguments::run)),
        ("simplify-last",    Frame(|it, around| Ok(word::simplify::run(around.module, it)))),
        ("indices-again",    Words(word::indices::run)),
        ("refine-again",     Words(word::refine::run)),
        ("forward",          Words(word::forward::run)),
        ("compares",         Words(word::compares::run)),
        ("walks",            Words(word::walks::run)),
        ("counters",         Words(word::counters::merge_twins)),
        ("carried",          Words(|it, _| word::carried::run(it))),
        ("trips",            Words(|it, _| word::loops::count_trips(it))),
        ("unroll",           Words(word::unroll::run)),
        ("fields-again",     Frame(word::fields::run)),
        ("copies",           Words(word::copies::run)),
        ("memory",           Words(word::memory::run)),
        ("moves",            Words(word::forward::moves::run)),
        ("addresses",        Words(word::addresses::run)),
        ("hoist",            Words(|it, _| word::place::hoist(it))),
        ("unroll-partly",    Words(word::unroll::partly)),
        ("strength",         Words(word::strength::run)),
        ("countdown",        Words(word::countdown::run)),
        ("pages",            Words(word::pages::run)),
        ("arms",             Words(word::arms::run)),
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
        ("bounds",           Bytes(|it, _| byte::bounds::run(it))),
        ("differences",      Bytes(|it, _| byte::differences::run(it))),
        ("unchanged",        Bytes(|it, module| byte::unchanged::run(module, it))),
        ("remembered",       Bytes(|it, module| byte::remembered::run(module, it))),
        ("carries",          Bytes(|it, _| byte::carries::run(it))),
        ("schedule",         Bytes(|it, module| byte::schedule::run(module, it))),
        ("reloads",          Bytes(|it, module| byte::reloads::run(module, it))),
        ("steps",            Bytes(|it, _| byte::steps::run(it))),
        ("increments",       Bytes(|it, _| byte::increments::run(it))),
        ("fuse",             Bytes(|it, module| byte::fuse::run(module, it))),

        ("select",           Whole(steps::select)),
        ("allocate",         Whole(steps::allocate)),
        ("check",            Whole(steps::check)),

        ("interrupt",        Whole(|it| Ok(machine::interrupt::run(&it.module, &mut it.units)))),
        ("approve",          Whole(steps::approve)),
        ("summaries",        Whole(|it| Ok(dataflow::summaries::run(it)))),
        ("thread",           Chunks(|it, context| dataflow::thread::run(it, context))),
        ("tested-results",   Whole(|it| Ok(dataflow::results::run(it)))),
        ("redundant",        Chunks(|it, context| dataflow::redundant::run(it, context))),
        ("dead",             Chunks(|it, context| dataflow::dead::run(it, context))),
        ("direct",           Chunks(|it, context| dataflow::copies::run(it, context))),
        ("lift",             Chunks(|it, context| dataflow::hoist::run(it, context))),
        ("thread-again",     Chunks(|it, context| dataflow::thread::run(it, context))),
        ("redundant-again",  Chunks(|it, context| dataflow::redundant::run(it, context))),
        ("dead-again",       Chunks(|it, context| dataflow::dead::run(it, context))),
        ("compared",         Chunks(|it, context| dataflow::compares::run(it, context))),
        ("idioms",           Chunks(|it, context| dataflow::idioms::run(it, context))),
        ("align",            Whole(steps::align)),
        ("check-rewrites",   Whole(steps::check_rewrites)),

        ("narrow",           Chunks(|it, context| machine::narrow::run(it, context))),
        ("shared-loops",     Whole(steps::share_loops)),
        ("tails",            Chunks(machine::tails::run)),
        ("regions",          Chunks(machine::regions::run)),
        ("outline",          Whole(steps::outline)),
        ("returns",          Chunks(machine::returns::run)),
        ("order",            Chunks(machine::order::run)),
        ("layout",           Whole(steps::lay_out)),
        ("parts",            Whole(steps::share_out_parts)),
        ("falls",            Whole(|it| Ok(machine::falls::run(&mut it.module, &it.sections, &it.parts)))),
        ("check-paths",      Whole(steps::check_paths)),
    ]
};

pub fn run(text: &str, options: &Options, generator: Option<Generator>) -> Result<Program> {
    let mut compiler = Compiler::read(text, options)?;
    match generator {
        None => compiler.run(PASSES)?,
        Some(generator) => {
            let select = PASSES.iter().take_while(|it| it.0 != "select").count();
            let mut before = PASSES[..select].to_vec();
            before.retain(|it| !llvm_mos::NEEDLESS.contains(&it.0));
            compiler.run(&before)?;
            steps::select_through(&mut compiler, generator)?;
            compiler.run(&PASSES[select..])?;
        }
    }
    compiler.link()
}
