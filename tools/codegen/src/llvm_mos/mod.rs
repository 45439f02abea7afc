//! Has llvm-mos choose the instructions and registers, in place of [`crate::select`].
//!
//! Each function of bytes is written as LLVM IR, and llvm-mos's listing of it is read back as
//! chunks. Calls are inline assembly in that IR. So they keep our conventions, and llvm-mos takes
//! all its registers in the zero page to be the function's own. Those become variables.

mod listing;
#[cfg(test)]
mod tests;
mod variables;
mod write;

use std::collections::BTreeMap;

use crate::allocate::Unit;
use crate::byte::Function;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::ir::calls::CallGraph;
use crate::module::Module;

/// Runs llvm-mos on a module of LLVM IR, and returns its listing or says why it cannot.
pub type Generator<'a> = &'a dyn Fn(&str) -> std::result::Result<String, String>;

/// The passes that arrange bytes for our own choice of instructions. They would hide from llvm-mos
/// which bytes make a number.
pub const NEEDLESS: [&str; 4] = ["schedule", "steps", "increments", "fuse"];

/// By number, the units of all `functions` but the recursive ones. Those must save their variables
/// around calls, which llvm-mos does not see.
pub fn run(
    module: &mut Module,
    graph: &CallGraph,
    functions: &[Function],
    panic: SymbolId,
    generator: Generator,
) -> Result<BTreeMap<usize, Unit>> {
    let (calls, bursts) = (graph.frequencies(functions), graph.bursts(functions));
    let wanted = (functions.iter().enumerate()).filter(|it| !it.1.header.recursive);
    let text = generator(&write::module(wanted.clone(), panic)).map_err(Error::LlvmMos)?;
    let bodies = listing::bodies(&text);
    let one = |(index, function): (usize, &Function)| {
        let body = bodies.get(&index).map_or(&[][..], Vec::as_slice);
        let mut chunks = listing::chunks(module, function, body, panic).map_err(|problem| {
            let name = module.display_name(function.header.symbol);
            Error::LlvmMos(format!("llvm-mos's code for `{name}` {problem}"))
        })?;
        let (variables, crossings, parameters) = variables::find(graph, function, &mut chunks);
        let unit = Unit {
            header: function.header.clone(),
            source: function.clone(),
            chunks,
            variables,
            crossings,
            parameters,
            calls: calls[index],
            burst: bursts[index],
        };
        Ok((index, unit))
    };
    wanted.map(one).collect()
}
