//! Follows numbers and pointers through the whole program, across calls and through memory.
//!
//! A value that is always the same becomes a constant, a branch that is never taken goes, and so
//! does a store to a local that nothing reads. A call through a pointer becomes a call of what the
//! pointer can be. So `core::fmt` keeps only what the program's format strings ask of it.
//!
//! An object is *exposed* once its address goes where it is not followed: into arithmetic, to
//! assembly, or to memory that is exposed. A value that is not known can lead to exposed objects
//! and to no others, and nothing is assumed of what they hold. Assembly may call an exposed
//! function, unless that has more arguments than fit in the registers.

mod analysis;
mod calls;
mod fold;
mod memory;
mod operations;
mod packing;
mod set;
mod shape;

use rustc_hash::FxHashSet;

use super::{Function, Op, simplify};
use crate::error::Result;
use crate::ir::{ENTRY, Exit, SymbolId, cleanup};
use crate::module::Module;

/// A round folds loads, which leaves stores for the next to drop.
const ROUNDS: usize = 3;

pub fn run(module: &mut Module, functions: &mut Vec<Function>, main: SymbolId) -> Result<bool> {
    let is_indirect = |each: &super::Instruction| matches!(each.op, Op::CallIndirect(_));
    let (mut pinned, mut changed) = (FxHashSet::default(), false);
    let calls = (functions.iter()).any(|function| function.instructions().any(is_indirect));
    for function in functions.iter_mut() {
        if packing::run(function) {
            changed = true;
            cleanup::remove_dead_code(function);
        }
    }
    for round in 0..if calls { ROUNDS } else { 1 } {
        let findings = analysis::run(module, functions, main);
        let mut touched = fold::run(module, functions, &findings, &mut pinned);
        let mut dispatchers = Vec::new();
        if round == 0 {
            let tags = calls::choose_tags(functions, &findings);
            dispatchers = calls::run(module, functions, &findings, &tags, &mut touched);
            calls::put_tags(module, functions, &tags);
        }
        for (number, function) in functions.iter_mut().enumerate() {
            if findings.functions[number].is_none() {
                changed |= empty(function);
            } else if touched[number] {
                simplify::run(module, function);
                changed = true;
            }
        }
        functions.append(&mut dispatchers);
        if !touched.contains(&true) {
            break;
        }
    }
    Ok(changed)
}

/// Nothing calls the function, but its address may still be used. If not, it goes with the next pass.
fn empty(function: &mut Function) -> bool {
    let size = function.size();
    function.blocks.truncate(1);
    function[ENTRY].instructions.clear();
    function[ENTRY].exit = Exit::default();
    function.size() != size
}
