//! Writes out small loops of known length, where that pays.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, Loops};
use super::rehearsal::{rehearse, weight};
use super::{Context, Function, Op, WRAPPING, refine, simplify};
use crate::ir::{BlockId, Cfg, Edge, SymbolId, Value, repair};

const MOST_TRIPS: u32 = 16;
const MOST_GROWTH: f32 = 600.0;
/// For a loop that stays one. Beside a longer body its test counts for little.
const MOST_COPIES: u32 = 4;
const LONGEST_BODY: f32 = 24.0;
const TEST_CYCLES: f32 = 4.0;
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
    let private = super::private::pointers(context.module, function);
    let chosen = |cycle: &Loop| {
        let trips = cycle
            .ending?
            .trips(function)
            .filter(|&trips| trips <= MOST_TRIPS)?;
        (!outer.contains(&cycle.index)).then_some(())?;
        let (growth, saved) =
            rehearse(function, context.module, &loops, cycle, &heat.blocks, trips)?;
        let freed = freed(function, &loops, cycle, &private);
        let growth = growth - freed * (2 * trips + 1) as f32;
        let saved = saved + freed * heat.blocks[cycle.header.index()];
        let pays = growth <= MOST_GROWTH && tradeoff.pays(saved, growth);
        pays.then_some((cycle.index, trips))
    };
    let chosen: Vec<_> = loops
        .all
        .iter()
        .filter_map(chosen)
        .take(MOST_LOOPS)
        .collect();
    for &(index, trips) in &chosen {
        let blocks = &loops.cfg.loops[index].blocks;
        // As it was in the loop, each trip is still thought to lead to the next.
        for &block in blocks {
            for edge in &mut function[block].exit.edges {
                edge.unlikely |= !loops.cfg.in_loop(index, edge.target);
            }
        }
        let copies = copy(function, blocks, trips);
        let (last, nowhere) = (
            copies.last().map_or(blocks, |it| &it.blocks),
            function.new_block(&[]),
        );
        redirect(function, last, |_| Edge::to(nowhere, &[]));
        function[blocks[0]].trips = None;
        reunite(function, blocks, &copies);
    }
    if !chosen.is_empty() {
        simplify::run(context.module, function);
        refine::run(function, context);
    }
    !chosen.is_empty()
}

/// Repeats the body of a short loop of known length, so that it is tested less often.
pub fn partly(function: &mut Function, context: &Context) -> bool {
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let (heat, mut done) = (loops.cfg.frequencies(function).blocks, 0);
    for cycle in &loops.all {
        let blocks = &loops.cfg.loops[cycle.index].blocks;
        let Some((ending, trips)) = cycle.ending.and_then(|it| Some((it, it.trips(function)?)))
        else {
            continue;
        };
        let instructions = blocks
            .iter()
            .flat_map(|&block| &function[block].instructions);
        let bytes = instructions.map(|each| weight(function, each)).sum::<f32>()
            + 2.0 * blocks.len() as f32
            - 10.0;
        let pays = |&times: &u32| {
            let saved = TEST_CYCLES * heat[cycle.header.index()] / (times * (times - 1)) as f32;
            trips.is_multiple_of(times)
                && bytes <= LONGEST_BODY
                && context.tradeoff.pays(saved, bytes)
        };
        let is_innermost = blocks
            .iter()
            .all(|&it| loops.cfg.depth(it) == loops.cfg.depth(cycle.header));
        let suits = is_innermost && trips <= 256 && ending.ahead && done < MOST_LOOPS;
        let Some(times) = (2..=MOST_COPIES).rfind(pays).filter(|_| suits) else {
            continue;
        };
        let copies = copy(function, blocks, times);
        let test = blocks
            .iter()
            .position(|&it| it == ending.block)
            .unwrap_or(0);
        let all = std::iter::once(blocks).chain(copies.iter().map(|it| &it.blocks));
        for blocks in all.take(copies.len()) {
            function[blocks[test]].exit.take_edge(1 - ending.leaves);
        }
        let last = &copies[copies.len() - 1].blocks;
        redirect(function, last, |edge| Edge::to(cycle.header, &edge.args));
        function[cycle.header].trips = function[cycle.header].trips.map(|it| it / times as f32);
        reunite(function, blocks, &copies);
        // Each step is from the first copy's counter, so that the loop is still seen to have one.
        for (number, copy) in (2..).zip(&copies) {
            for counter in &cycle.counters {
                let step = function.integer(
                    function.width(counter.next),
                    (counter.step * number) as u128,
                );
                for &block in &copy.blocks {
                    let mut all = function[block].instructions.iter_mut();
                    if let Some(each) =
                        all.find(|it| it.results.contains(&copy.names[&counter.next]))
                    {
                        each.args = [counter.parameter, step].as_slice().into();
                        each.op = if let Op::Add(_) = each.op {
                            Op::Add(WRAPPING)
                        } else {
                            each.op
                        };
                    }
                }
            }
        }
        done += 1;
    }
    done > 0
}

/// Roughly the bytes that each trip saves if the locals that only this loop indexes become values.
fn freed(
    function: &Function,
    loops: &Loops,
    cycle: &Loop,
    private: &FxHashMap<Value, SymbolId>,
) -> f32 {
    let is_only_here = |local: &SymbolId| {
        let mut pointers = private
            .iter()
            .filter(|it| it.1 == local && !function.is_constant(*it.0));
        pointers.all(|(&pointer, _)| !loops.is_fixed(cycle.index, pointer))
    };
    let blocks = loops.cfg.loops[cycle.index].blocks.iter();
    let loads = (blocks.flat_map(|&block| &function[block].instructions))
        .filter(|each| matches!(each.op, Op::Load { .. }) && !function.is_constant(each.args[0]))
        .filter(|each| private.get(&each.args[0]).is_some_and(is_only_here));
    loads.map(|each| weight(function, each) / 2.0).sum()
}

/// One more copy of a loop's blocks, and what its values are called there.
struct Copy {
    blocks: Vec<BlockId>,
    names: FxHashMap<Value, Value>,
}

/// Changes the edges that lead back to the first of `blocks`.
fn redirect(function: &mut Function, blocks: &[BlockId], to: impl Fn(&Edge) -> Edge) {
    for &block in blocks {
        let edges = function[block].exit.edges.iter_mut();
        (edges.filter(|edge| edge.target == blocks[0])).for_each(|edge| *edge = to(edge));
    }
}

/// `blocks` starts with the header. Each copy's back edges lead to the next, but for the last's.
fn copy(function: &mut Function, blocks: &[BlockId], times: u32) -> Vec<Copy> {
    let original: Vec<_> = blocks
        .iter()
        .map(|&block| function[block].clone())
        .collect();
    let mut copies: Vec<Copy> = Vec::new();
    for _ in 1..times {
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
            copy.trips = None;
            function[places[id]] = copy;
        }
        let previous = copies.last().map_or(blocks, |it| &it.blocks);
        redirect(function, previous, |edge| {
            Edge::to(places[&blocks[0]], &edge.args)
        });
        let blocks = blocks.iter().map(|block| places[block]).collect();
        copies.push(Copy { blocks, names });
    }
    copies
}

/// Has the code after the loop take each value from whichever copy was left.
fn reunite(function: &mut Function, blocks: &[BlockId], copies: &[Copy]) {
    let all = copies.iter().flat_map(|it| &it.blocks).chain(blocks);
    let inside: FxHashSet<BlockId> = all.copied().collect();
    let outside = function.block_ids().filter(|block| !inside.contains(block));
    let used_outside: FxHashSet<Value> = outside.flat_map(|block| function[block].uses()).collect();
    let cfg = Cfg::new(function);
    for (number, &home) in blocks.iter().enumerate() {
        let defined = function[home]
            .definitions()
            .filter(|it| used_outside.contains(it));
        for value in defined.collect::<Vec<_>>() {
            let twins: Vec<_> = copies
                .iter()
                .map(|it| (it.blocks[number], it.names[&value]))
                .collect();
            repair::merge_twins(function, &cfg, (home, value), &twins);
        }
    }
}
