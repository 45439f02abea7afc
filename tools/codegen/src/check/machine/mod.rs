//! Checks that the final instructions do what the approved chunks did, in two steps.
//!
//! - [`rewrites`] compares the chunks with those that the dataflow passes left, by their values.
//! - [`paths`] compares those with the code as it is written out. It must run the same instructions,
//!   by whatever jumps, shared tails and routines.
//!
//! Neither uses the passes' own account of instructions or of callees.

mod paths;
mod rewrites;
#[cfg(test)]
mod tests;
mod values;

use rayon::prelude::*;

use super::memory::Memory;
use super::{Subject, Verdict, fault};
use crate::error::Result;
use crate::ir::SymbolId;
use crate::machine::layout::Chunk;
use crate::machine::{Base, Expression, Part};
use crate::module::Definition;
use crate::pipeline::Compiler;

/// A function's chunks, as they were last checked.
pub type Approved = (SymbolId, Vec<Chunk>);

/// The longest chain of names for one address.
const MOST_ALIASES: usize = 16;

pub fn check_rewrites(it: &Compiler) -> Result<()> {
    let memory = Memory::new(Subject {
        module: &it.module,
        graph: &it.graph,
        units: &it.units,
        allocation: &it.allocation,
    });
    let program = rewrites::Program::new(it, &memory);
    each_function(it, |index, chunks| program.check(index, chunks))
}

pub fn check_paths(it: &Compiler) -> Result<()> {
    let code = paths::Code::new(it);
    each_function(it, |index, chunks| code.check(it.approved[index].0, chunks))
}

fn each_function(it: &Compiler, check: impl Fn(usize, &[Chunk]) -> Verdict + Sync) -> Result<()> {
    let one = |(index, (symbol, chunks)): (usize, &Approved)| {
        Some(fault(&it.module, *symbol, &check(index, chunks).err()?))
    };
    it.approved
        .par_iter()
        .enumerate()
        .find_map_first(one)
        .map_or(Ok(()), Err)
}

/// The same for all names of an address, and a number if it is in the zero page.
fn resolve(it: &Compiler, mut operand: Expression) -> Expression {
    for _ in 0..MOST_ALIASES {
        let Some(symbol) = operand.symbol() else {
            break;
        };
        let target = match (
            &it.module[symbol].definition,
            it.allocation.zero_page.get(&symbol),
        ) {
            (&Definition::Alias(target), _) if target.base == Base::Zero => {
                Expression::number(target.evaluate(0))
            }
            (&Definition::Alias(target), _) if target.part == Part::Whole => target,
            (_, Some(&address)) => Expression::number(address),
            _ => break,
        };
        operand = target.plus(operand.offset).part(operand.part);
    }
    match operand.base {
        Base::Zero => Expression::number(operand.evaluate(0)),
        _ => operand,
    }
}
