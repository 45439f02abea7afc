//! Lets a branch test the carry that a shift or a subtraction before it has left anyway.

use smallvec::smallvec;

use super::{Function, Op};
use crate::ir::{BlockId, ExitKind, Test, Value, cleanup};

pub fn run(function: &mut Function) -> bool {
    let mut changed = false;
    let uses = function.use_counts();
    for block in function.block_ids() {
        if let Some((carry, swap)) =
            equivalent(function, &uses, block).filter(|(carry, _)| uses[carry.index()] == 0)
        {
            let exit = &mut function[block].exit;
            (exit.kind, exit.args) = (ExitKind::Branch(Test::Set), smallvec![carry]);
            changed = true;
            if swap {
                exit.edges.swap(0, 1);
            }
        }
    }
    cleanup::remove_dead_code(function);
    changed
}

/// A carry that decides the block's branch, and whether it is set for the second edge.
fn equivalent(function: &Function, uses: &[u32], block: BlockId) -> Option<(Value, bool)> {
    let (instructions, exit) = (&function[block].instructions, &function[block].exit);
    let ExitKind::Branch(test) = exit.kind else {
        return None;
    };
    let mut setters = instructions
        .iter()
        .rev()
        .filter(|each| !each.op.keeps_carry());
    let last = setters.next()?;
    let (tested, number) = (exit.args[0], |value| function.as_integer(value));
    match (test, last.op) {
        (Test::Negative, Op::ShiftLeft) => {
            (last.args[0] == tested).then(|| (last.results[1], false))
        }
        (Test::Equal, Op::ShiftRight) => {
            let mask = instructions
                .iter()
                .find(|each| each.op == Op::And && each.results[0] == tested)?;
            let is_lowest = mask.args[0] == last.args[0] && number(mask.args[1]) == Some(1);
            let bit = number(exit.args[1]).filter(|&bit| is_lowest && bit <= 1)?;
            Some((last.results[1], bit == 0))
        }
        (Test::Set, Op::Subtract)
            if last.results[1] == tested && uses[last.results[0].index()] == 0 =>
        {
            let before = setters
                .next()
                .filter(|each| each.op == Op::Subtract && each.args == last.args)?;
            Some((before.results[1], false))
        }
        _ => None,
    }
}
