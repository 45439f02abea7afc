//! Checks that the selected instructions, at their final addresses, do what the byte IR says.
//!
//! It reads the IR, the instructions and where each parameter, local and static was put. It knows
//! nothing of the selector's state or forms, nor of variables and their rivals.
//!
//! - [`memory`] finds what each function and its callees write, and keeps locals, statics and
//!   contexts apart.
//! - [`flow`] finds which values each register, flag and address holds at the start of each block.
//! - [`source`] runs a block's IR from there and [`processor`] its instructions. They must make
//!   the same stores, volatile loads and calls, and take the same edge.
//!
//! [`machine`] then checks what the later passes make of those instructions.
//!
//! A fact that the selector uses across blocks must be one that [`facts`] can state: two things
//! are equal, or one is a constant.

mod calls;
mod facts;
mod flow;
pub mod machine;
mod memory;
mod processor;
mod source;
mod terms;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use crate::allocate::{Allocation, Unit};
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::ir::calls::CallGraph;
use crate::module::Module;

/// A program whose variables have their addresses.
#[derive(Clone, Copy)]
struct Subject<'a> {
    pub module: &'a Module,
    pub graph: &'a CallGraph,
    pub units: &'a [Unit],
    pub allocation: &'a Allocation,
}

/// What is wrong, in words.
type Verdict<T = ()> = std::result::Result<T, String>;

pub fn run(
    module: &Module,
    graph: &CallGraph,
    units: &[Unit],
    allocation: &Allocation,
) -> Result<()> {
    let subject = Subject {
        module,
        graph,
        units,
        allocation,
    };
    let memory = memory::Memory::new(subject);
    let check = |index: usize| {
        let verdict = memory
            .check(index)
            .and_then(|()| flow::check(&memory, index));
        Some(fault(module, units[index].header.symbol, &verdict.err()?))
    };
    let functions = (0..units.len()).into_par_iter();
    functions.find_map_first(check).map_or(Ok(()), Err)
}

fn fault(module: &Module, function: SymbolId, problem: &str) -> Error {
    Error::Internal {
        function: module.display_name(function),
        message: format!("the checker finds that {problem}"),
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}
