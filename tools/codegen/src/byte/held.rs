//! Whether a place in memory is sure to hold some byte.

use smallvec::SmallVec;

use super::schedule::conflict;
use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, Location, Value};
use crate::module::Module;

/// How many instructions are searched for what may change a place.
const FARTHEST: usize = 200;

pub const LOAD: Op = Op::Load { volatile: false };
pub const STORE: Op = Op::Store { volatile: false };

/// An instruction, or with a number past the last the block's exit.
pub type Site = (BlockId, usize);

pub fn load(place: &[Value], result: Value, location: Location) -> Instruction {
    Instruction {
        op: LOAD,
        args: place.into(),
        results: [result].as_slice().into(),
        location,
    }
}

/// Whether on every way to `site` the byte was loaded from `place` or stored there, perhaps under
/// another name, and nothing has changed the place since.
pub fn is_held(
    module: &Module,
    function: &Function,
    cfg: &Cfg,
    (byte, place): (Value, &[Value]),
    site: Site,
) -> bool {
    let reading = load(place, byte, Location::default());
    let (mut pending, mut budget) = (vec![(site, byte)], FARTHEST);
    let mut seen = SmallVec::<[(BlockId, Value); 8]>::new();
    while let Some(((block, end), byte)) = pending.pop() {
        let before = &function[block].instructions[..end];
        let matters = |it: &&Instruction| {
            budget = budget.saturating_sub(1);
            budget == 0 || it.results.contains(&byte) || conflict(module, function, &reading, it)
        };
        match before.iter().rfind(matters) {
            Some(it) if it.op == LOAD && it.results[0] == byte && it.args[..] == *place => continue,
            Some(it) if it.op == STORE && it.args[0] == byte && it.args[1..] == *place => continue,
            None if budget > 0 && !cfg.predecessors(block).is_empty() => budget -= 1,
            _ => return false,
        }
        let number = function[block].parameters.iter().position(|&it| it == byte);
        for &(source, edge) in cfg.predecessors(block) {
            let byte = number.map_or(byte, |it| function[source].exit.edges[edge].args[it]);
            if !seen.contains(&(source, byte)) {
                seen.push((source, byte));
                pending.push(((source, function[source].instructions.len()), byte));
            }
        }
    }
    true
}
