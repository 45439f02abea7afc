//! Writes out small loops of known length, where that pays.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, Loops};
use super::{Context, Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, Edge, Value, repair};

const MOST_TRIPS: u32 = 16;
const MOST_GROWTH: f32 = 400.0;
/// In one function. Each takes a walk over all of it.
const MOST_LOOPS: usize = 16;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context { tradeoff, .. } = *context;
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let heat = loops.cfg.frequencies(function);
    let outer: FxHashSet<usize> = loops
        .cfg
        .loops
        .iter()
        .filter_map(|cycle| cycle.parent)
        .collect();
    let chosen = |cycle: &Loop| {
        let trips = cycle
            .ending?
            .trips(function)
            .filter(|&trips| trips <= MOST_TRIPS)?;
        let (kept, folded) = weigh(function, &loops, cycle);
        let growth = (trips - 1) as f32 * kept - folded;
        let saved = 1.5 * folded * heat.blocks[cycle.header.index()];
        let pays = growth <= MOST_GROWTH && tradeoff.pays(saved, growth);
        (pays && !outer.contains(&cycle.index)).then_some((cycle.index, trips))
    };
    let chosen: Vec<_> = loops
        .all
        .iter()
        .filter_map(chosen)
        .take(MOST_LOOPS)
        .collect();
    for &(index, trips) in &chosen {
        unroll(function, &loops.cfg.loops[index].blocks, trips);
    }
    !chosen.is_empty()
}

/// Roughly the bytes of the body that every copy keeps, and those that become constants.
fn weigh(function: &Function, loops: &Loops, cycle: &Loop) -> (f32, f32) {
    let counters = cycle
        .counters
        .iter()
        .filter(|counter| function.is_constant(counter.start));
    let mut known: FxHashSet<Value> = counters.map(|counter| counter.parameter).collect();
    let mut blocks = loops.cfg.loops[cycle.index].blocks.clone();
    blocks.sort_by_key(|&block| loops.cfg.position(block));
    let (mut kept, mut folded) = (0.0, 0.0);
    for block in blocks {
        let is_known = |known: &FxHashSet<Value>, value: &Value| {
            function.is_constant(*value) || known.contains(value)
        };
        for each in &function[block].instructions {
            if each.op.is_pure() && each.args.iter().all(|arg| is_known(&known, arg)) {
                known.extend(&each.results);
                // What depends on a short loop's counter alone is nearly always one byte wide.
                folded += weight(function, each).min(3.0);
            } else {
                kept += weight(function, each);
            }
        }
        match function[block].exit.args.first() {
            Some(condition) if is_known(&known, condition) => folded += 2.0,
            _ => kept += 3.0,
        }
    }
    (kept, folded)
}

fn weight(function: &Function, instruction: &Instruction) -> f32 {
    let values = instruction.args.iter().chain(&instruction.results);
    let size = |&value: &Value| f32::from(function.width(value).div_ceil(8));
    let widest = values.clone().map(size).fold(1.0, f32::max);
    match instruction.op {
        Op::Copy | Op::Freeze | Op::Within(..) | Op::Truncate | Op::Extend { signed: false } => 0.0,
        Op::Offset { .. } => 2.0,
        Op::Load { .. } | Op::Store { .. } => 4.0 * values.last().map_or(1.0, size),
        Op::And if let Some(bits) = function.as_integer(instruction.args[1]) => {
            let partial = bits
                .to_le_bytes()
                .into_iter()
                .filter(|&byte| byte != 0 && byte != 0xff);
            4.0 * partial.count() as f32
        }
        Op::Compare(..) | Op::ShiftLeft(_) | Op::ShiftRight { .. } => 2.0 * widest,
        Op::Multiply(_) | Op::Divide { .. } => 12.0 * widest,
        op if op.is_pure() => 4.0 * widest,
        // The time goes in the callee.
        _ => MOST_GROWTH,
    }
}

/// `blocks` starts with the header. Each copy's back edges lead to the next copy.
fn unroll(function: &mut Function, blocks: &[BlockId], trips: u32) {
    let header = blocks[0];
    let inside: FxHashSet<BlockId> = blocks.iter().copied().collect();
    let outside = function.block_ids().filter(|block| !inside.contains(block));
    let used_outside: FxHashSet<Value> = outside.flat_map(|block| function[block].uses()).collect();
    function[header].trips = None;
    let original: Vec<_> = blocks
        .iter()
        .map(|&block| function[block].clone())
        .collect();

    let mut copies: Vec<(FxHashMap<BlockId, BlockId>, FxHashMap<Value, Value>)> = Vec::new();
    let mut previous = blocks.to_vec();
    let redirect = |function: &mut Function, copy: &[BlockId], to: &dyn Fn(&Edge) -> Edge| {
        for &block in copy {
            for edge in function[block]
                .exit
                .edges
                .iter_mut()
                .filter(|edge| edge.target == copy[0])
            {
                *edge = to(edge);
            }
        }
    };
    for _ in 1..trips {
        let places: FxHashMap<_, _> = blocks
            .iter()
            .map(|&block| (block, function.new_block(&[])))
            .collect();
        let defined = original.iter().flat_map(|block| block.definitions());
        let names: FxHashMap<_, _> = defined
            .map(|value| (value, function.new_value(function.width(value))))
            .collect();
        for (block, id) in original.iter().zip(blocks) {
            let mut copy = block.renamed(&names);
            for edge in &mut copy.exit.edges {
                edge.target = places.get(&edge.target).copied().unwrap_or(edge.target);
            }
            function[places[id]] = copy;
        }
        redirect(function, &previous, &|edge| {
            Edge::to(places[&header], &edge.args)
        });
        previous = blocks.iter().map(|block| places[block]).collect();
        copies.push((places, names));
    }
    let nowhere = function.new_block(&[]);
    redirect(function, &previous, &|_| Edge::to(nowhere, &[]));

    let cfg = Cfg::new(function);
    for (block, &home) in original.iter().zip(blocks) {
        for value in block
            .definitions()
            .filter(|value| used_outside.contains(value))
        {
            let twins: Vec<_> = copies
                .iter()
                .map(|(places, names)| (places[&home], names[&value]))
                .collect();
            repair::merge_twins(function, &cfg, (home, value), &twins);
        }
    }
}
