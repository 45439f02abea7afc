//! Puts a function's body in place of a call, where that saves bytes or earns them back in cycles.
//!
//! LLVM prices code for another processor, so rustc is told to inline only what is free or what
//! the source asks for, and the rest is decided here.

use rustc_hash::FxHashMap;

use super::size::{self, CALL_BYTES, bytes_of, estimate};
use super::{Function, Instruction, Op, loops, simplify};
use crate::Goal;
use crate::ir::calls::{CallGraph, HOTTEST};
use crate::ir::{BlockId, Cfg, Constant, ENTRY, Edge, Exit, ExitKind, SymbolId, TRIPS, Value};
use crate::module::{Data, Definition, Home, Module};
use crate::tradeoff::Tradeoff;

/// No more bytes than this are copied for the sake of speed.
const LARGEST_COPY: f32 = 300.0;
/// Nothing more is copied into a function that has this many instructions.
const LARGEST_CALLER: usize = 20_000;
const CALL_CYCLES: f32 = 12.0;
/// For each byte of an argument or a result.
const PASSING_BYTES: f32 = 2.2;
const PASSING_CYCLES: f32 = 4.0;
/// What an access gains when its pointer is known, or its field becomes a value.
const ACCESS_CYCLES: f32 = 4.0;

/// A call that is less than this share of its callee's time is not worth a copy.
const LEAST_SHARE: f32 = 0.08;
/// The share of its time that a callee is thought to save for each number that it is passed.
const FOLDED_SHARE: f32 = 0.15;
/// A program of this many bytes pays the usual price for more. The price goes by the square of its
/// size, within these bounds, since memory is scarce only to a program that fills it.
const USUAL_SIZE: f32 = 2048.0;
const PRICES: (f32, f32) = (1.0 / 8.0, 1024.0);

/// What is known of a function whose own calls are settled.
#[derive(Clone, Copy, Default)]
struct Callee {
    bytes: f32,
    /// In one call.
    cycles: f32,
    /// Of those, what its accesses through its parameters would gain.
    cycles_saved: f32,
    has_locals: bool,
    /// How many calls of it there are.
    calls: usize,
}

pub fn run(module: &mut Module, functions: &mut Vec<Function>, goal: Goal) -> bool {
    for function in functions.iter_mut() {
        simplify::run(module, function);
        loops::count_trips(function);
    }
    let graph = CallGraph::new(functions);
    let frequencies = graph.frequencies(functions);
    let mut callees = vec![Callee::default(); functions.len()];
    let called = |each: &Instruction| match each.op {
        Op::Call(symbol) => graph.index_of(symbol),
        _ => None,
    };
    let all = functions.iter().flat_map(Function::instructions);
    all.filter_map(called).for_each(|it| callees[it].calls += 1);

    let scarcity = (size::of_program(functions) / USUAL_SIZE).powi(2);
    let scarcity = scarcity.clamp(PRICES.0, PRICES.1);

    let mut gone = vec![false; functions.len()];
    let mut changed = false;
    for index in graph.callees_first() {
        let mut caller =
            std::mem::replace(&mut functions[index], Function::new(Default::default()));
        let mut size = caller.size();
        let (heat, first) = (Cfg::new(&caller).frequencies(&caller).blocks, size);
        for block in caller.block_ids() {
            for position in (0..caller[block].instructions.len()).rev() {
                let call = &caller[block].instructions[position];
                let Some(target) = called(call).filter(|&it| !graph.in_one_cycle(it, index)) else {
                    continue;
                };
                let (body, callee) = (&functions[target], callees[target]);
                let can_go = !body.header.address_taken;
                // A recursive function's locals are dear.
                let stays = body.header.stays
                    || body.header.recursive
                    || callee.has_locals && caller.header.recursive;
                let calls = (frequencies[index] * heat[block.index()]).min(HOTTEST) / scarcity;
                if !stays
                    && size < LARGEST_CALLER
                    && pays(
                        &caller,
                        call,
                        callee,
                        can_go,
                        Tradeoff::new(goal, 0.0).called(calls),
                    )
                {
                    let copied = body.instructions().filter_map(called);
                    callees[target].calls -= 1;
                    gone[target] = can_go && callees[target].calls == 0;
                    copied.for_each(|it| callees[it].calls += usize::from(!gone[target]));
                    insert(module, &mut caller, (block, position), body);
                    size += body.size();
                }
            }
        }
        if size > first {
            simplify::run(module, &mut caller);
            changed = true;
        }
        callees[index] = describe(module, &caller, callees[index].calls);
        functions[index] = caller;
    }
    let mut gone = gone.into_iter();
    functions.retain(|_| gone.next() == Some(false));
    changed
}

/// `can_go` says that the callee is needed only as long as there are calls of it.
fn pays(
    caller: &Function,
    call: &Instruction,
    callee: Callee,
    can_go: bool,
    tradeoff: Tradeoff,
) -> bool {
    let passed = call.args.iter().chain(&call.results);
    let passed: f32 = passed.map(|&it| bytes_of(caller, it)).sum();
    let shared = if can_go {
        (callee.bytes + 1.0 + passed) / callee.calls as f32
    } else {
        0.0
    };
    let growth = callee.bytes - shared - CALL_BYTES - PASSING_BYTES * passed;
    let numbers = call
        .args
        .iter()
        .filter(|&&it| caller.as_integer(it).is_some());
    let folded =
        callee.cycles.min(1.5 * callee.bytes) * FOLDED_SHARE * numbers.count().min(3) as f32;
    let saved = CALL_CYCLES + PASSING_CYCLES * passed + callee.cycles_saved + folded;
    let is_felt = growth <= LARGEST_COPY && saved >= LEAST_SHARE * callee.cycles;
    tradeoff.pays(if is_felt { saved } else { 0.0 }, growth)
}

fn local<'m>(module: &'m Module, function: &Function, symbol: SymbolId) -> Option<&'m Data> {
    let home = Home::Frame(function.header.symbol);
    module.data(symbol).filter(|data| data.home == home)
}

fn describe(module: &Module, function: &Function, calls: usize) -> Callee {
    let heat = Cfg::new(function).frequencies(function).blocks;
    let mut callee = Callee {
        has_locals: (function.addresses()).any(|it| local(module, function, it).is_some()),
        calls,
        ..Callee::default()
    };
    let mut passed_in: Vec<Value> = function[ENTRY].parameters.clone();
    for (block, heat) in function.blocks.iter().zip(heat) {
        for each in &block.instructions {
            let is_through = each.args.first().is_some_and(|it| passed_in.contains(it));
            callee.bytes += estimate(function, each);
            callee.cycles += 1.5 * estimate(function, each) * heat;
            let accessed = match each.op {
                Op::Load { .. } => each.results[0],
                Op::Store { .. } => each.args[2],
                Op::Offset { .. }
                    if is_through && function.is_constant(each.args[1]) && passed_in.len() < 64 =>
                {
                    passed_in.push(each.results[0]);
                    continue;
                }
                _ => continue,
            };
            if is_through {
                callee.cycles_saved +=
                    ACCESS_CYCLES * bytes_of(function, accessed) * heat.min(TRIPS);
            }
        }
        let merged: f32 = block
            .parameters
            .iter()
            .map(|&it| bytes_of(function, it))
            .sum();
        callee.bytes += match &block.exit.kind {
            ExitKind::Return => 0.0,
            _ => 2.0 * block.exit.edges.len().max(1) as f32,
        };
        callee.bytes += if std::ptr::eq(block, &function[ENTRY]) {
            0.0
        } else {
            2.0 * merged
        };
    }
    callee
}

/// Replaces the call at this position of the block. What followed it goes to a new block.
fn insert(
    module: &mut Module,
    caller: &mut Function,
    (block, position): (BlockId, usize),
    body: &Function,
) {
    let after = caller.new_block(&[]);
    caller[after].instructions = caller[block].instructions.split_off(position + 1);
    caller[after].exit = std::mem::take(&mut caller[block].exit);
    let call = caller[block].instructions.remove(position);
    caller[after].parameters = call.results.to_vec();

    let (mut names, mut locals) = (FxHashMap::default(), FxHashMap::default());
    for value in (body.blocks.iter()).flat_map(|it| it.definitions().chain(it.uses())) {
        let width = body.width(value);
        names
            .entry(value)
            .or_insert_with(|| match body.constant(value) {
                None => caller.new_value(width),
                Some(Constant::Address(symbol, offset))
                    if let Some(data) = local(module, body, symbol) =>
                {
                    let mut data = data.clone();
                    data.home = Home::Frame(caller.header.symbol);
                    let new = || module.add("local".into(), Definition::Data(data));
                    let own = *locals.entry(symbol).or_insert_with(new);
                    caller.intern(width, Constant::Address(own, offset))
                }
                Some(constant) => caller.intern(width, constant),
            });
    }
    let first = caller.blocks.len();
    for original in &body.blocks {
        let mut copy = original.renamed(&names);
        for edge in &mut copy.exit.edges {
            edge.target = BlockId::new(first + edge.target.index());
        }
        if copy.exit.kind == ExitKind::Return {
            let results = &copy.exit.args[..call.results.len()];
            copy.exit = Exit::jump(Edge::to(after, results), copy.exit.location);
        }
        caller.blocks.push(copy);
    }
    caller[block].exit = Exit::jump(Edge::to(BlockId::new(first), &call.args), call.location);
}
