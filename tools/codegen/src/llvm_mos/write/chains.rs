//! Finds the operations on bytes that make one on a whole number, since LLVM IR has no carry.

use crate::byte::{Instruction, Op};

/// With its carry a number then has at most 64 bits. llvm-mos 20 takes a wider constant for -1 if its
/// low 64 bits are.
const LONGEST: usize = 7;

/// The instructions of a block in groups, in an order in which they can run. In a group, each passes
/// its carry to the next.
pub fn of(instructions: &[Instruction]) -> Vec<Vec<&Instruction>> {
    let mut groups: Vec<Vec<&Instruction>> = Vec::new();
    for each in instructions {
        let before = groups.iter().rposition(|it| continues(it, each));
        let may_wait = |&at: &usize| {
            let later = groups[at + 1..].iter().flatten().chain([&each]);
            let mut uses = later.flat_map(|it| &it.args);
            !uses.any(|arg| groups[at].iter().any(|it| it.results[0] == *arg))
        };
        let mut group = (before.filter(may_wait)).map_or(Vec::new(), |at| groups.remove(at));
        group.push(each);
        groups.push(group);
    }
    groups
}

fn continues(group: &[&Instruction], next: &Instruction) -> bool {
    let last = group[group.len() - 1];
    let is_alike = match last.op {
        Op::Subtract => matches!(next.op, Op::Subtract | Op::SignedLess),
        Op::Add | Op::ShiftLeft | Op::ShiftRight => next.op == last.op,
        _ => false,
    };
    is_alike && group.len() < LONGEST && next.args.last() == last.results.get(1)
}
