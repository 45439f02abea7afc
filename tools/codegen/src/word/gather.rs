//! Brings together the selects that ask the same question, so that they can share a branch.

use rustc_hash::FxHashSet;

use super::{Function, Instruction, Op, Relation};
use crate::ir::{Definitions, Value};

/// Selects that are further apart than this stay so.
const REACH: usize = 24;

pub fn run(function: &mut Function) -> bool {
    let (definitions, mut changed) = (Definitions::of(function), false);
    for block in &mut function.blocks {
        let all = &mut block.instructions;
        for second in 0..all.len() {
            if all[second].op != Op::Select {
                continue;
            }
            let mut earlier = (second.saturating_sub(REACH)..second).rev();
            let found = earlier.find(|&first| {
                let (before, after) = all.split_at_mut(second);
                let (first, second) = (&mut before[first], &mut after[0]);
                first.op == Op::Select
                    && (first.args[0] == second.args[0]
                        || agree(&definitions, second, first.args[0])
                        || agree(&definitions, first, second.args[0]))
            });
            let Some(mut first) = found else { continue };
            let condition = all[first].args[0];
            if let Some(late) = all[first..second]
                .iter()
                .position(|it| it.results.contains(&condition))
            {
                all[first..=first + late].rotate_right(1);
                first += 1;
            }
            join(&mut all[first..=second]);
            changed = true;
        }
    }
    changed
}

/// Words `select` in terms of `condition`, if that is its own or the opposite. Which way a minimum or
/// a maximum goes between equals does not matter.
fn agree(definitions: &Definitions<Op>, select: &mut Instruction, condition: Value) -> bool {
    let [
        Some((Op::Compare(relation, truth), &[a, b])),
        Some((Op::Compare(other, also), &[c, d])),
    ] = [select.args[0], condition].map(|it| definitions.get(it))
    else {
        return false;
    };
    let is_extreme =
        relation != Relation::Equal && [[a, b], [b, a]].contains(&[select.args[1], select.args[2]]);
    let is_opposite = match relation == other {
        true if (a, b) == (c, d) => truth != also,
        true if (a, b) == (d, c) && is_extreme => truth == also,
        _ => return false,
    };
    select.args[0] = condition;
    if is_opposite {
        select.args.swap(1, 2);
    }
    true
}

/// Makes neighbours of the selects at the two ends, if what is between them can move aside.
fn join(run: &mut [Instruction]) {
    let last = run.len() - 1;
    for arm in [1, 2] {
        if run[last].args[arm] == run[0].results[0] {
            run[last].args[arm] = run[0].args[arm];
        }
    }
    // What the second needs goes before the first.
    let mut needed: FxHashSet<Value> = run[last].args.iter().copied().collect();
    let mut early = vec![false; last];
    for (each, early) in run[..last].iter().zip(&mut early).rev() {
        *early = each.results.iter().any(|it| needed.contains(it));
        if *early {
            needed.extend(&each.args);
        }
    }
    let can_rise = |(each, &early): (&Instruction, &bool)| !early || each.op.is_pure();
    if !early[0] && run.iter().zip(&early).all(can_rise) {
        let rank = |at: usize| match at {
            0 => 1,
            _ if at == last => 2,
            _ if early[at] => 0,
            _ => 3,
        };
        let mut ranked: Vec<_> = (0..=last).map(|at| (rank(at), run[at].clone())).collect();
        ranked.sort_by_key(|it| it.0);
        (run.iter_mut().zip(ranked)).for_each(|(place, (_, each))| *place = each);
    } else if (run[1..last].iter()).all(|each| !each.args.contains(&run[0].results[0])) {
        run[..last].rotate_left(1);
    }
}
