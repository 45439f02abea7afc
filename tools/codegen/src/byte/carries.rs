//! Lets a branch test the carry that a shift, a sum or a subtraction before it has left anyway.

use smallvec::smallvec;

use super::{Function, Instruction, Op};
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
    let last_setter = |end: usize| instructions[..end].iter().rfind(|it| !it.op.keeps_carry());
    let last = last_setter(instructions.len())?;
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
        (Test::Set, Op::Subtract) => {
            let compare = chain_before(function, instructions, tested, Op::Subtract)?;
            let top =
                last_setter(compare[0]).filter(|it| matches!(it.op, Op::Add | Op::Subtract))?;
            let before = chain_before(function, instructions, top.results[1], top.op)?;
            let pairs = compare
                .iter()
                .zip(&before)
                .map(|(&a, &b)| (&instructions[a], &instructions[b]));
            // A sum has wrapped if it is below either of its parts.
            let says_the_same = |(compare, before): (&Instruction, &Instruction)| {
                uses[compare.results[0].index()] == 0
                    && match top.op {
                        Op::Add => {
                            compare.args[0] == before.results[0]
                                && before.args[..2].contains(&compare.args[1])
                        }
                        _ => compare.args[..2] == before.args[..2],
                    }
            };
            (compare.len() == before.len() && pairs.into_iter().all(says_the_same))
                .then_some((top.results[1], top.op == Op::Add))
        }
        _ => None,
    }
}

/// The positions of the bytes of the whole sum or difference that ends in `carry`, lowest first.
pub fn chain_before(
    function: &Function,
    instructions: &[Instruction],
    mut carry: Value,
    op: Op,
) -> Option<Vec<usize>> {
    let mut chain = Vec::new();
    while !function.is_constant(carry) {
        let at = instructions
            .iter()
            .rposition(|it| it.op == op && it.results[1] == carry)?;
        chain.insert(0, at);
        carry = instructions[at].args[2];
    }
    let is_plain = function.as_integer(carry) == Some((op == Op::Subtract).into());
    (is_plain && !chain.is_empty()).then_some(chain)
}
