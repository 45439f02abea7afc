//! Takes a difference from the comparison that has just been made of the same numbers.

use smallvec::smallvec;

use super::carries::chain_before;
use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, ExitKind, Substitution, Test, cleanup};

pub fn run(function: &mut Function) -> bool {
    let (cfg, uses) = (Cfg::new(function), function.use_counts());
    let (mut substitution, mut changed) = (Substitution::default(), false);
    for &block in &cfg.order {
        let (instructions, exit) = (&function[block].instructions, &function[block].exit);
        let by_sign = exit.kind == ExitKind::Branch(Test::Negative);
        let carry = match exit.kind {
            ExitKind::Branch(Test::Set) => Some(exit.args[0]),
            _ if by_sign => (instructions.iter())
                .rfind(|it| it.op == Op::Subtract && it.results[0] == exit.args[0])
                .map(|it| it.results[1]),
            _ => None,
        };
        let Some(compare) =
            carry.and_then(|it| chain_before(function, instructions, it, Op::Subtract))
        else {
            continue;
        };
        let compare: Vec<Instruction> = compare
            .into_iter()
            .map(|at| instructions[at].clone())
            .collect();
        let arms = [0, 1].map(|number| exit.edges[number].target);
        let found = arms.map(|arm| {
            (cfg.predecessors(arm).len() == 1).then_some(())?;
            [false, true]
                .into_iter()
                .find_map(|turned| Some((turned, again(function, &uses, arm, &compare, turned)?)))
        });
        let pays = match &found {
            [Some(_), Some(_)] => true,
            _ if by_sign => compare
                .iter()
                .all(|it| uses[it.results[0].index()] > 0 && !function.is_constant(it.args[0])),
            // If the other way passes the first number on, the difference cannot take its variable.
            [Some((false, _)), None] | [None, Some((false, _))] => {
                let other = &exit.edges[usize::from(found[0].is_some())];
                compare.len() > 1 && compare.iter().all(|it| !other.args.contains(&it.args[0]))
            }
            _ => false,
        };
        for (arm, found) in arms.into_iter().zip(found) {
            let Some((turned, sites)) = found.filter(|_| pays) else {
                continue;
            };
            let zero = function.integer(8, 0);
            for (at, made) in sites.into_iter().zip(&compare) {
                let each = &mut function[arm].instructions[at];
                match turned {
                    true => each.args = smallvec![zero, made.results[0], each.args[2]],
                    false => substitution.insert(each.results[0], made.results[0]),
                }
            }
            changed = true;
        }
    }
    function.substitute(&substitution);
    changed.then(|| cleanup::remove_dead_code(function));
    changed
}

/// Where `block` subtracts what was compared, or with `turned` the first from the second.
fn again(
    function: &Function,
    uses: &[u32],
    block: BlockId,
    compare: &[Instruction],
    turned: bool,
) -> Option<Vec<usize>> {
    let instructions = &function[block].instructions;
    let number = |chain: &mut dyn DoubleEndedIterator<Item = &Instruction>| {
        let digit =
            |number: u128, it: &Instruction| Some(number << 8 | function.as_integer(it.args[1])?);
        chain.rev().try_fold(0, digit)
    };
    let tops = instructions
        .iter()
        .filter(|it| matches!(it.op, Op::Add | Op::Subtract));
    tops.filter(|it| uses[it.results[1].index()] == 0)
        .find_map(|top| {
            let sites = chain_before(function, instructions, top.results[1], top.op)?;
            let chain = || sites.iter().map(|&at| &instructions[at]);
            let side = |from: usize, to: usize| {
                chain()
                    .zip(compare)
                    .all(|(a, b)| a.args[from] == b.args[to])
            };
            let is_same = match (top.op, turned) {
                _ if sites.len() != compare.len() => false,
                (Op::Subtract, _) => side(0, turned.into()) && side(1, (!turned).into()),
                (_, false) if side(0, 0) => {
                    let sum = number(&mut chain())?.wrapping_add(number(&mut compare.iter())?);
                    sum.trailing_zeros() as usize >= 8 * sites.len()
                }
                _ => false,
            };
            is_same.then_some(sites)
        })
}
