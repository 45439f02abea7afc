//! Takes the value of a load from an earlier load or store, where nothing between can change it.
//!
//! A variable is hardly quicker to read than a static, so this is done only where a load is dear or
//! where what is worked out from it can then be shared. What a busy loop keeps loading from one
//! place is loaded before the loop, and stays in a variable beside its place. A store leaves out
//! a high byte that is there already.

mod accesses;
mod links;
pub mod moves;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, Loops};
use super::ranges::Ranges;
use super::{Builder, Context, Function, Op};
use crate::ir::{Substitution, Value, cleanup};
use crate::module::Module;
use accesses::{Access, Accesses};

/// What a load costs more than a variable: at a fixed address, and anywhere else.
const LOAD_CYCLES: [f32; 2] = [1.0, 4.0];
/// What is thought to leave the loop with a load that arithmetic starts from.
const ARITHMETIC_CYCLES: f32 = 8.0;
/// What a store costs more when the value goes to a variable too.
const STORE_CYCLES: f32 = 3.0;
const HOISTING_BYTES: f32 = 2.0;
const ROUNDS: usize = 2;

fn has_loads(function: &Function) -> bool {
    (function.instructions()).any(|each| each.op == Op::Load { volatile: false })
}

/// For analysis: a copy in which no load is used whose value is at hand, and those loads with their
/// values. Every instruction keeps its number, and `ranges` become those of the copy.
pub fn everywhere(
    module: &Module,
    function: &Function,
    ranges: &mut Ranges,
) -> (Function, Substitution) {
    let (mut copy, mut substitution) = (function.clone(), Substitution::default());
    // What one round shows of indices can keep a store from a place in the next.
    for _ in 0..if has_loads(function) { ROUNDS } else { 0 } {
        let (mut trial, mut is_news) = (copy.clone(), false);
        let accesses = Accesses::new(module, &copy, ranges);
        for (load, earlier) in links::find(&mut trial, &accesses) {
            if let Some(value) = load
                .value
                .filter(|&it| !load.writes && substitution.resolve(it) == it)
            {
                substitution.insert(value, earlier);
                is_news = true;
            }
        }
        if !is_news {
            break;
        }
        trial.substitute(&substitution);
        (*ranges, copy) = (Ranges::new(&mut trial, &ranges.arguments(function)), trial);
    }
    (copy, substitution)
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if !has_loads(function) {
        return false;
    }
    let ranges = Ranges::new(function, context.arguments);
    let mut accesses = Accesses::new(context.module, function, &ranges);
    let feeding = feeding(function, &ranges);
    let kept = hoist(function, context, &mut accesses, &feeding);
    let (mut substitution, promises) = (Substitution::default(), promises(function));
    let (mut trial, mut narrowed) = (function.clone(), Vec::new());
    let homes = function.defining_blocks();
    for (load, earlier) in links::find(&mut trial, &accesses) {
        let Some(value) = load.value else { continue };
        let is_old = earlier.index() < function.value_count();
        if load.writes {
            let is_byte = |it: Value| ranges.at(it, load.block).greatest() < 256;
            let keeps_high_byte =
                is_old && function.width(value) == 16 && is_byte(value) && is_byte(earlier);
            narrowed.extend(keeps_high_byte.then_some((load.block, load.number)));
            continue;
        }
        let is_dear =
            !function.is_constant(load.sum.root) || load.sum.terms.iter().any(|it| it.most > 255);
        let is_shared = feeding.contains(&value) && feeding.contains(&earlier);
        if kept.contains(&value)
            || is_old
                && (is_dear
                    || is_shared
                    || function.is_constant(earlier)
                    || homes[earlier.index()] == load.block)
        {
            substitution.insert(value, earlier);
            if let Some((ours, theirs)) = promises.get(&value).zip(promises.get(&earlier))
                && theirs.1.start() <= ours.1.start()
                && ours.1.end() <= theirs.1.end()
            {
                substitution.insert(ours.0, theirs.0);
            }
        }
    }
    for &(block, number) in narrowed.iter().rev() {
        let rest = trial[block].instructions.split_off(number + 1);
        let store = trial[block].instructions.remove(number);
        let mut build = Builder {
            function: &mut trial,
            block,
            location: store.location,
        };
        let low = build.resize(store.args[2], 8, false);
        build.store(store.args[0], low, false);
        trial[block].instructions.extend(rest);
    }
    let changed = trial.substitute(&substitution) || !narrowed.is_empty();
    if changed {
        *function = trial;
    }
    cleanup::remove_dead_code(function);
    changed
}

/// The values that are given a range as soon as they are defined: their new names, and the ranges.
fn promises(function: &Function) -> FxHashMap<Value, (Value, std::ops::RangeInclusive<u16>)> {
    let pairs = function
        .blocks
        .iter()
        .flat_map(|it| it.instructions.windows(2));
    let promise = |pair: &[super::Instruction]| match pair[1].op {
        Op::Within(first, last) if first <= last && pair[0].results == pair[1].args => {
            Some((pair[1].args[0], (pair[1].results[0], first..=last)))
        }
        _ => None,
    };
    pairs.filter_map(promise).collect()
}

/// The values that products, shifts and quotients start from.
fn feeding(function: &Function, ranges: &Ranges) -> FxHashSet<Value> {
    let mut feeding = FxHashSet::<Value>::default();
    let blocks = ranges.cfg.order.iter().rev();
    for each in blocks.flat_map(|&it| function[it].instructions.iter().rev()) {
        let feeds = match each.op {
            Op::Multiply(_) | Op::ShiftLeft(_) | Op::Divide { .. } => true,
            Op::Extend { .. } | Op::Within(..) => feeding.contains(&each.results[0]),
            _ => false,
        };
        feeding.extend(each.args.iter().filter(|_| feeds));
    }
    feeding
}

/// Makes a first load before each loop where that pays. Returns the loads that it stands for.
fn hoist(
    function: &mut Function,
    context: &Context,
    accesses: &mut Accesses,
    feeding: &FxHashSet<Value>,
) -> FxHashSet<Value> {
    let (mut kept, mut early) = (FxHashSet::default(), Vec::new());
    let Some(loops) = Loops::find(function) else {
        return kept;
    };
    let heat = loops.cfg.frequencies(function).blocks;
    for cycle in &loops.all {
        let Some(all) = accesses.within(cycle.index).collect::<Option<Vec<_>>>() else {
            continue;
        };
        for &load in all.iter().filter(|it| !it.writes) {
            let Some(value) = load.value.filter(|it| !kept.contains(it)) else {
                continue;
            };
            let mut parts = load
                .sum
                .terms
                .iter()
                .map(|it| it.value)
                .chain([load.sum.root]);
            if !parts.all(|it| loops.is_fixed(cycle.index, it)) {
                continue;
            }
            let Some(is_stored) = accesses.is_stored(function, cycle.index, load) else {
                continue;
            };
            let same = || {
                all.iter()
                    .filter(|it| accesses.are_same(function, load, it))
            };
            let is_indexed = !load.sum.terms.is_empty() || !function.is_constant(load.sum.root);
            let cycles = |it: &&Access| match it.value {
                _ if it.writes => -STORE_CYCLES,
                Some(value) if !is_stored && feeding.contains(&value) => ARITHMETIC_CYCLES,
                _ => LOAD_CYCLES[usize::from(is_indexed)],
            };
            let saved: f32 = same().map(|it| cycles(it) * heat[it.block.index()]).sum();
            let saved = saved - ARITHMETIC_CYCLES * heat[cycle.entry.0.index()];
            if context.tradeoff.pays(saved, HOISTING_BYTES)
                && is_safe_before(function, accesses, cycle, load)
            {
                kept.extend(same().filter(|it| !it.writes).filter_map(|it| it.value));
                early.push((cycle.entry.0, load.clone(), function.width(value)));
            }
        }
    }
    for (block, mut load, width) in early {
        let mut build = Builder::before_exit(function, block);
        let pointer = load.sum.build(&mut build);
        load.value = Some(build.load(pointer, width, false));
        kept.extend(load.value);
        accesses.all[block.index()].push(Some(load));
    }
    kept
}

/// Whether the load cannot reach a register, and is as it was seen to be, even if the loop would
/// never have come to it.
fn is_safe_before(function: &Function, accesses: &Accesses, cycle: &Loop, load: &Access) -> bool {
    let (sum, ranges) = (&load.sum, accesses.ranges);
    let is_beside =
        |it: &Access| ranges.cfg.dominates(it.block, cycle.header) && it.sum.kin() == sum.kin();
    let is_as_seen = |value| ranges.at(value, cycle.entry.0) == ranges.at(value, load.block);
    sum.terms.is_empty() && function.is_constant(sum.root)
        || sum.terms.iter().all(|it| is_as_seen(it.value))
            && accesses.all.iter().flatten().flatten().any(is_beside)
}
