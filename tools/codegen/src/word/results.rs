//! Tells each call the range of what its callee can return, or the one constant.
//!
//! A length that is always short then has no high byte, in the caller or in what that passes it to.

use rustc_hash::FxHashMap;

use super::ranges::{Interval, Ranges};
use super::{Function, Op};
use crate::ir::calls::CallGraph;
use crate::ir::{ExitKind, SymbolId, Value, mask, rewrite};

/// For each result, the least and the greatest, where they say anything.
type Known = Vec<Option<(u16, u16)>>;

pub fn run(functions: &mut [Function]) -> bool {
    let mut known: FxHashMap<SymbolId, Known> = FxHashMap::default();
    let mut changed = false;
    for index in CallGraph::new(functions).callees_first() {
        let function = &mut functions[index];
        changed |= rewrite(function, |build, call, _| {
            let Op::Call(callee) = call.op else {
                return None;
            };
            let bounds = known.get(&callee)?;
            let widths: Vec<u16> = call.results.iter().map(|&it| build.width(it)).collect();
            let results = build.emit(call.op, &call.args, &widths);
            let narrowed = |(result, bounds): (Value, &Option<(u16, u16)>)| match *bounds {
                Some((first, last)) if first == last => build.like(result, first.into()),
                Some((first, last)) => {
                    build.value(Op::Within(first, last), &[result], build.width(result))
                }
                None => result,
            };
            Some(results.into_iter().zip(bounds).map(narrowed).collect())
        });
        if function
            .header
            .results
            .iter()
            .any(|width| matches!(width, 8 | 16))
        {
            let bounds = bounds(function);
            if bounds.iter().any(Option::is_some) {
                known.insert(function.header.symbol, bounds);
            }
        }
    }
    changed
}

fn bounds(function: &mut Function) -> Known {
    let ranges = Ranges::new(function, &[]);
    let returns = || {
        let blocks = ranges.cfg.order.iter().copied();
        blocks.filter(|&it| function[it].exit.kind == ExitKind::Return)
    };
    let one = |(number, &width): (usize, &u16)| {
        let each = returns().map(|block| ranges.at(function[block].exit.args[number], block));
        let range = matches!(width, 8 | 16).then(|| each.reduce(Interval::union))??;
        let (low, high) = range.raw();
        let ends = [low, high].map(|end| (end as u128 & mask(width)) as u16);
        (range.span() < 1 << (width - 1)).then_some(ends.into())
    };
    function
        .header
        .results
        .iter()
        .enumerate()
        .map(one)
        .collect()
}
