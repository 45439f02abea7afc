//! Loads on each way into a join, where LLVM passes in a pointer and loads once.
//!
//! A pointer takes longer to set up than a byte does to load, and it keeps a local in memory.

use super::{Builder, Function, Op};
use crate::ir::{BlockId, Cfg, Constant, Operation, Value, cleanup};

/// More than this is cheaper to reach through the pointer.
const MOST_BITS: u16 = 16;

pub fn run(function: &mut Function) -> bool {
    let (uses, cfg) = (function.use_counts(), Cfg::new(function));
    let mut found = Vec::new();
    for &block in &cfg.order[1..] {
        for (number, &pointer) in function[block].parameters.iter().enumerate() {
            let is_named = |&(source, edge): &(BlockId, usize)| {
                let passed = function[source].exit.edges[edge].args[number];
                matches!(function.constant(passed), Some(Constant::Address(..)))
            };
            if uses[pointer.index()] == 1
                && cfg.predecessors(block).iter().any(is_named)
                && let Some(loaded) = first_load(function, block, pointer)
            {
                found.push((block, number, loaded));
            }
        }
    }
    if found.is_empty() {
        return false;
    }
    cleanup::split_edges(function);
    let cfg = Cfg::new(function);
    for (block, number, loaded) in found {
        (function[block].instructions).retain(|each| !each.results.contains(&loaded));
        function[block].parameters[number] = loaded;
        for &(source, edge) in cfg.predecessors(block) {
            let pointer = function[source].exit.edges[edge].args[number];
            let width = function.width(loaded);
            let value = Builder::before_exit(function, source).load(pointer, width, false);
            function[source].exit.edges[edge].args[number] = value;
        }
    }
    true
}

/// What the block loads from `pointer` before anything can have changed memory.
fn first_load(function: &Function, block: BlockId, pointer: Value) -> Option<Value> {
    let instructions = function[block].instructions.iter();
    let load = (instructions.take_while(|each| !each.op.has_effects()))
        .find(|each| each.op == Op::Load { volatile: false } && each.args[0] == pointer)?;
    Some(load.results[0]).filter(|&it| function.width(it) <= MOST_BITS)
}
