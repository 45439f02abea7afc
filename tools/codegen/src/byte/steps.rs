//! Steps an index on from its last value, which is still in X or Y, and not again from its first.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::{Function, Instruction, Op, place};
use crate::ir::Value;

/// What an instruction adds a number to, and the number.
pub fn step(function: &Function, instruction: &Instruction) -> Option<(Value, i8)> {
    match (instruction.op, instruction.args.as_slice()) {
        (Op::Step(step), &[from]) => Some((from, step)),
        (Op::Add, &[from, step, carry]) if function.as_integer(carry) == Some(0) => {
            Some((from, function.as_integer(step)? as i8))
        }
        _ => None,
    }
}

pub fn run(function: &mut Function) -> bool {
    let (uses, mut changed) = (function.use_counts(), false);
    for block in function.block_ids() {
        let mut instructions = std::mem::take(&mut function[block].instructions);
        // Each sum as its first value and a number, and for each first value the last index.
        let mut sums: FxHashMap<Value, (Value, i8)> = FxHashMap::default();
        let mut latest: FxHashMap<Value, (Value, i8)> = FxHashMap::default();
        for each in &mut instructions {
            let sum = |value| sums.get(&value).copied().unwrap_or((value, 0));
            if let Some([.., index]) = place(Some(each.op), &each.args) {
                latest.insert(sum(index).0, (index, sum(index).1));
            } else if let Op::Call(_) = each.op {
                latest.clear();
            } else if let Some((from, step)) = step(function, each) {
                let (first, number) = (sum(from).0, sum(from).1.wrapping_add(step));
                sums.insert(each.results[0], (first, number));
                if let Some(&(index, reached)) = latest.get(&first).filter(|it| it.0 != from)
                    && let step @ (..=-1 | 1..) = number.wrapping_sub(reached)
                    && (step.unsigned_abs() <= 2 || each.op == Op::Add)
                    && each.results[1..]
                        .iter()
                        .all(|carry| uses[carry.index()] == 0)
                {
                    if step.unsigned_abs() <= 2 {
                        (each.op, each.args) = (Op::Step(step), smallvec![index]);
                        each.results.truncate(1);
                    } else {
                        (each.args[0], each.args[1]) = (index, function.integer(8, step as u128));
                    }
                    changed = true;
                }
            }
        }
        function[block].instructions = instructions;
    }
    changed.then(|| crate::ir::cleanup::remove_dead_code(function));
    changed
}
