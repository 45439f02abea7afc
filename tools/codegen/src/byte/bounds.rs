//! Drops a test of the sign before a test of an upper bound, which a negative number fails as well.

use super::carries::chain_before;
use super::{Function, Op};
use crate::ir::{BlockId, ExitKind, Test, cleanup};

pub fn run(function: &mut Function) -> bool {
    let needless: Vec<_> = function
        .block_ids()
        .filter(|&it| is_needless(function, it).is_some())
        .collect();
    needless
        .iter()
        .for_each(|&it| function[it].exit.take_edge(1));
    (!needless.is_empty())
        .then(|| cleanup::tidy(function))
        .is_some()
}

fn is_needless(function: &Function, block: BlockId) -> Option<()> {
    let exit =
        Some(&function[block].exit).filter(|it| it.kind == ExitKind::Branch(Test::Negative))?;
    let next = &function[exit.edges[1].target];
    (next.exit.kind == ExitKind::Branch(Test::Set) && next.parameters.is_empty()).then_some(())?;
    let chain = chain_before(
        function,
        &next.instructions,
        next.exit.args[0],
        Op::Subtract,
    )?;
    let (top, [negative, beyond]) = (
        next.instructions.last()?,
        [&exit.edges[0], &next.exit.edges[0]],
    );
    (chain.len() == next.instructions.len()
        && top.args[0] == exit.args[0]
        && function.as_integer(top.args[1])? < 0x80
        && (negative.target, &negative.args) == (beyond.target, &beyond.args))
        .then_some(())
}
