//! Passes a carry into the top byte of a number in memory by a branch around `INC` or `DEC`.

use smallvec::smallvec;

use super::{Builder, Function, Instruction, Op};
use crate::ir::{Edge, Test};

pub fn run(function: &mut Function) -> bool {
    let (uses, mut changed) = (function.use_counts(), false);
    let mut pending: Vec<_> = function.block_ids().collect();
    while let Some(block) = pending.pop() {
        let instructions = &function[block].instructions;
        let top = |at: usize| {
            let sum = in_place(function, &uses, &instructions[at..])?;
            let step = match (sum.op, function.as_integer(sum.args[1])?) {
                (Op::Add, 0) => 1,
                (Op::Add, 0xff) | (Op::Subtract, 0) => -1,
                _ => return None,
            };
            let is_top = uses[sum.results[1].index()] == 0 && !function.is_constant(sum.args[2]);
            is_top.then_some((at, step, sum.args[2]))
        };
        let Some((at, step, carry)) = (0..instructions.len()).rev().find_map(top) else {
            continue;
        };
        let adds_one = |sum: &Instruction| {
            let numbers = [1, 2].map(|arg| function.as_integer(sum.args[arg]));
            (sum.op, numbers, sum.results[1], step) == (Op::Add, [Some(1), Some(0)], carry, 1)
        };
        let low = (at.checked_sub(3))
            .filter(|&low| in_place(function, &uses, &instructions[low..]).is_some_and(adds_one));
        let (passes, after) = (function.new_block(&[]), function.new_block(&[]));
        function[after].instructions = function[block].instructions.split_off(at + 3);
        function[after].exit = std::mem::take(&mut function[block].exit);
        function[passes].instructions = function[block].instructions.split_off(at);
        let location = count(&mut function[passes].instructions[1], step).location;
        let mut build = Builder {
            function,
            block: passes,
            location,
        };
        build.jump(after, &[]);
        build.block = block;
        let seldom = Edge {
            unlikely: true,
            ..Edge::to(passes, &[])
        };
        match low {
            Some(low) => {
                let byte = count(&mut build.function[block].instructions[low + 1], 1).results[0];
                let zero = build.byte(0);
                build.branch(Test::Equal, &[byte, zero], seldom, Edge::to(after, &[]));
            }
            None if step == 1 => build.branch(Test::Set, &[carry], seldom, Edge::to(after, &[])),
            None => build.branch(Test::Set, &[carry], Edge::to(after, &[]), seldom),
        }
        pending.push(block);
        changed = true;
    }
    changed
}

/// The sum, if `run` starts by loading a byte, adding to it and only storing it back.
fn in_place<'a>(
    function: &Function,
    uses: &[u32],
    run: &'a [Instruction],
) -> Option<&'a Instruction> {
    let [load, sum, store, ..] = run else {
        return None;
    };
    let feeds = |from: &Instruction, to: &Instruction| {
        from.results[0] == to.args[0] && uses[to.args[0].index()] == 1
    };
    let fits = (load.op, store.op) == (Op::Load { volatile: false }, Op::Store { volatile: false })
        && matches!(sum.op, Op::Add | Op::Subtract)
        && load.args[..] == store.args[1..]
        && function.fixed_address(load.args[0], load.args[1]).is_some()
        && feeds(load, sum)
        && feeds(sum, store);
    fits.then_some(sum)
}

fn count(sum: &mut Instruction, step: i8) -> &Instruction {
    (sum.op, sum.args, sum.results) = (
        Op::Step(step),
        smallvec![sum.args[0]],
        smallvec![sum.results[0]],
    );
    sum
}
