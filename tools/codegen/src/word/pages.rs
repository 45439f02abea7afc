//! Keeps a pointer on the right page while a wide counter indexes it.
//!
//! The counter's low byte is the index. The pointer's high byte then changes only when that wraps,
//! so it is stepped there, and not worked out again on every trip.

use super::loops::{Counter, Loop, Loops};
use super::{Builder, Context, Function, Op, POINTER, Relation, WRAPPING};
use crate::ir::{BlockId, Edge, Test, Value};

/// What working out a page takes.
const CYCLES: f32 = 10.0;
const BYTES: f32 = 3.0;
/// With a longer one the page changes on too many trips.
const LONGEST_STEP: i128 = 64;
/// In one function. Each takes a walk over all of it.
const MOST_LOOPS: usize = 16;

pub fn run(function: &mut Function, context: &Context) -> bool {
    for done in 0..MOST_LOOPS {
        let Some(loops) = Loops::find(function) else {
            return done > 0;
        };
        let heat = loops.cfg.frequencies(function).blocks;
        let mut counters = loops
            .all
            .iter()
            .flat_map(|cycle| cycle.counters.iter().map(move |counter| (cycle, counter)));
        let Some((cycle, counter, accesses)) = counters.find_map(|(cycle, counter)| {
            let accesses = accesses(function, &loops, cycle, counter);
            let saved: f32 = accesses
                .iter()
                .map(|(block, _)| CYCLES * heat[block.index()])
                .sum();
            (!accesses.is_empty() && context.tradeoff.pays(saved, BYTES))
                .then_some((cycle, counter, accesses))
        }) else {
            return done > 0;
        };
        follow_pages(function, &loops, cycle, counter, &accesses);
    }
    true
}

/// The loads and stores that add the counter to a fixed base, by block and position.
fn accesses(
    function: &Function,
    loops: &Loops,
    cycle: &Loop,
    counter: &Counter,
) -> Vec<(BlockId, usize)> {
    let mut found = Vec::new();
    let once_a_trip = loops
        .cfg
        .loops_around(loops.defined_in[counter.next.index()])
        .next()
        == Some(cycle.index);
    if once_a_trip
        && (1..=LONGEST_STEP).contains(&counter.step)
        && function.width(counter.parameter) == POINTER
    {
        for &block in &loops.cfg.loops[cycle.index].blocks {
            let paged = function[block]
                .instructions
                .iter()
                .enumerate()
                .filter(|(_, each)| {
                    matches!(each.op, Op::Load { .. } | Op::Store { .. })
                        && each.args[1] == counter.parameter
                        && loops.is_fixed(cycle.index, each.args[0])
                        && function.as_integer(each.args[0]) != Some(0)
                });
            found.extend(paged.map(|(position, _)| (block, position)));
        }
    }
    found
}

fn follow_pages(
    function: &mut Function,
    loops: &Loops,
    cycle: &Loop,
    counter: &Counter,
    accesses: &[(BlockId, usize)],
) {
    let mut bases: Vec<Value> = accesses
        .iter()
        .map(|&(block, at)| function[block].instructions[at].args[0])
        .collect();
    bases.sort_unstable();
    bases.dedup();
    // The high bytes meet here after the step: the counter's, and then each pointer's.
    let stepped = function.new_block(&vec![8; 1 + bases.len()]);
    let mut pages = Vec::new();
    for (number, &base) in bases.iter().enumerate() {
        let mut build = Builder::before_exit(function, cycle.entry.0);
        let [first, second] = [base, counter.start].map(|word| build.part(word, 1, 8));
        let start = build.add(first, second);
        pages.push(cycle.add_parameter(function, start, |function, _| {
            function[stepped].parameters[1 + number]
        }));
    }

    let body = std::mem::take(&mut function[cycle.header].instructions);
    let mut build = Builder::before_exit(function, cycle.header);
    let index = build.resize(counter.parameter, 8, false);
    let pointer = |(&base, &page): (&Value, &Value)| {
        let low = build.resize(base, 8, false);
        build.join([(1, page), (0, low)], POINTER)
    };
    let pointers: Vec<Value> = bases.iter().zip(&pages).map(pointer).collect();
    let prefix = std::mem::replace(&mut function[cycle.header].instructions, body);
    for &(block, position) in accesses {
        let args = &mut function[block].instructions[position].args;
        (args[0], args[1]) = (
            pointers[bases.partition_point(|&base| base < args[0])],
            index,
        );
    }
    function[cycle.header].instructions.splice(0..0, prefix);

    let home = loops.defined_in[counter.next.index()];
    let before = function[home]
        .instructions
        .iter()
        .take_while(|each| !each.results.contains(&counter.next));
    let position = before.count();
    let rest = function[home].instructions.split_off(position);
    let exit = std::mem::take(&mut function[home].exit);
    let mut build = Builder {
        function,
        block: home,
        location: rest[0].location,
    };
    pages.insert(0, build.part(counter.parameter, 1, 8));
    let step = build.integer(8, counter.step as u128);
    let low = build.add(index, step);
    let (wraps, carry) = (
        build.compare(Relation::Below, true, low, step),
        build.function.new_block(&[]),
    );
    build.branch(
        Test::Set,
        &[wraps],
        Edge {
            unlikely: true,
            ..Edge::to(carry, &[])
        },
        Edge::to(stepped, &pages),
    );
    build.block = carry;
    let higher: Vec<Value> = pages
        .iter()
        .map(|&page| build.with_number(Op::Add(WRAPPING), page, 1))
        .collect();
    build.jump(stepped, &higher);
    build.block = stepped;
    let high = build.function[stepped].parameters[0];
    let next = build.join([(1, high), (0, low)], POINTER);
    build.push(Op::Copy, &[next], &[counter.next]);
    function[stepped]
        .instructions
        .extend(rest.into_iter().skip(1));
    function[stepped].exit = exit;
}
