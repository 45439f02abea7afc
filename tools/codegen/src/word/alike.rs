//! Works out after a join a pointer that every way into the join has worked out alike.
//!
//! As a parameter it would need a pair of variables, or an index of its own.

use smallvec::smallvec;

use super::{Function, Instruction, Op};
use crate::ir::{Cfg, Definitions};

pub fn run(function: &mut Function) -> bool {
    let (cfg, definitions, mut changed) = (Cfg::new(function), Definitions::of(function), false);
    for &block in &cfg.order[1..] {
        for number in 0..function[block].parameters.len() {
            let mut passed = (cfg.predecessors(block).iter())
                .map(|&(source, edge)| function[source].exit.edges[edge].args[number])
                .map(|arg| definitions.instruction(arg));
            let Some(
                first @ Instruction {
                    op: Op::Offset { .. },
                    ..
                },
            ) = passed.next().flatten()
            else {
                continue;
            };
            if passed.all(|it| it.is_some_and(|it| it.op == first.op && it.args == first.args)) {
                let unused = function.new_value(super::POINTER);
                let pointer = std::mem::replace(&mut function[block].parameters[number], unused);
                let results = smallvec![pointer];
                (function[block].instructions).insert(
                    0,
                    Instruction {
                        results,
                        ..first.clone()
                    },
                );
                changed = true;
            }
        }
    }
    changed
}
