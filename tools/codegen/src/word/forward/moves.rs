//! Moves each byte of a struct straight to its place, where LLVM loads them all and then stores them.
//!
//! With an index in X or Y there is no room to hold them, so each would go through a variable.

use rustc_hash::FxHashMap;

use super::accesses::{Access, Accesses};
use crate::ir::{Value, Values, rewrite};
use crate::word::ranges::Ranges;
use crate::word::sums::Distance;
use crate::word::{Context, Function, Instruction, Op};

/// How many accesses a load is moved past.
const FARTHEST: usize = 32;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let loads = only_stored(function);
    if loads.is_empty() {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let accesses = Accesses::new(context.module, function, &ranges);
    // For each load that can wait for its store, whether that can be a byte at a time.
    let mut moved = FxHashMap::default();
    for all in &accesses.all {
        for (position, load) in all.iter().enumerate() {
            let Some((load, value)) = load.as_ref().and_then(|it| Some((it, it.value?))) else {
                continue;
            };
            let mut later = all[position + 1..]
                .iter()
                .take(FARTHEST)
                .map_while(Option::as_ref);
            let is_end = |it: &&Access| {
                it.writes && (it.value == Some(value) || !accesses.are_apart(function, load, it))
            };
            if !load.writes
                && loads.contains_key(&value)
                && let Some(store) = later.find(is_end).filter(|it| it.value == Some(value))
            {
                let size = function.width(value) / 8;
                let is_element = Distance::of(function, &load.sum, &store.sum)
                    .is_some_and(|it| it.is_multiple_of(size.into()));
                let splits = size > 1 && (is_element || accesses.are_apart(function, load, store));
                moved.extend((splits || store.number > load.number + 1).then_some((value, splits)));
            }
        }
    }
    !moved.is_empty()
        && rewrite(function, |build, each, _| {
            let &value = each
                .args
                .get(2)
                .filter(|_| each.op == Op::Store { volatile: false })?;
            let width = if *moved.get(&value)? {
                8
            } else {
                build.width(value)
            };
            for byte in 0..build.width(value) / width {
                let [from, to] = [loads[&value], each.args[0]]
                    .map(|it| build.with_number(Op::Offset { forward: true }, it, byte.into()));
                let part = build.load(from, width, false);
                build.store(to, part, false);
            }
            Some(Values::new())
        })
}

/// The loads that only a store of their block uses, with their pointers. One of the two has an index.
fn only_stored(function: &Function) -> FxHashMap<Value, Value> {
    let (uses, mut found) = (function.use_counts(), FxHashMap::default());
    for block in &function.blocks {
        let mut loads = FxHashMap::<Value, &Instruction>::default();
        for each in &block.instructions {
            match each.op {
                Op::Load { volatile: false } if uses[each.results[0].index()] == 1 => {
                    loads.insert(each.results[0], each);
                }
                Op::Store { volatile: false } if let Some(load) = loads.get(&each.args[2]) => {
                    let is_indexed = [load, &each]
                        .iter()
                        .any(|it| !function.is_constant(it.args[0]));
                    let is_whole = function.width(each.args[2]).is_multiple_of(8);
                    found.extend((is_indexed && is_whole).then_some((each.args[2], load.args[0])));
                }
                _ => {}
            }
        }
    }
    found
}
