//! Chooses which of a function's arguments and results go in which register.
//!
//! Both sides of a call price each place for each byte, in the moves that it would take them.

use crate::byte::{Function, IN_REGISTERS, Instruction, Op, Target, place};
use crate::ir::calls::CallGraph;
use crate::ir::{Cfg, ENTRY, ExitKind, Liveness, Value};
use crate::tradeoff::Tradeoff;

/// For A, X, Y and memory, in bytes of code.
type Prices = [f32; IN_REGISTERS + 1];
const MEMORY: usize = IN_REGISTERS;

/// Only so many of the first bytes are considered for the registers.
const MOST_CANDIDATES: usize = 10;
/// A byte that waits for more operations than this is unlikely to keep its register.
const LONGEST_WAIT: usize = 8;

/// The number of the byte that each register has.
pub struct Convention {
    pub arguments: [Option<usize>; IN_REGISTERS],
    pub results: [Option<usize>; IN_REGISTERS],
}

/// What the callers of each function would pay, and the weight of the function's own prices.
pub struct Wishes(Vec<(Vec<Prices>, Vec<Prices>, f32)>);

/// What a byte of moves is worth in code that runs `heat` times a call.
fn weight(tradeoff: Tradeoff, heat: f32) -> f32 {
    let (byte, cycle) = tradeoff.prices(heat);
    byte + 1.5 * cycle
}

fn add(all: &mut Vec<Prices>, number: usize, prices: Prices, weight: f32) {
    all.resize(all.len().max(number + 1), Prices::default());
    (all[number].iter_mut().zip(prices)).for_each(|(sum, price)| *sum += weight * price);
}

impl Wishes {
    pub fn new(functions: &[Function], graph: &CallGraph, terms: Tradeoff) -> Self {
        let calls = graph.frequencies(functions).into_iter();
        let terms: Vec<_> = calls.map(|calls| terms.called(calls)).collect();
        let blank = |&it| (Vec::new(), Vec::new(), weight(it, 1.0));
        let mut all: Vec<_> = terms.iter().map(blank).collect();
        for (function, &tradeoff) in functions.iter().zip(&terms) {
            let heat = Cfg::new(function).frequencies(function).blocks;
            for (block, heat) in function.blocks.iter().zip(heat) {
                for (position, call) in block.instructions.iter().enumerate() {
                    let Op::Call(Target::Function(callee)) = call.op else {
                        continue;
                    };
                    let Some((arguments, results, _)) =
                        graph.index_of(callee).map(|it| &mut all[it])
                    else {
                        continue;
                    };
                    let (before, after) = block.instructions.split_at(position);
                    let weight = weight(tradeoff, heat);
                    for (number, &arg) in call.args.iter().enumerate() {
                        add(
                            arguments,
                            number,
                            to_send(function, before, arg, false),
                            weight,
                        );
                    }
                    for (number, &result) in call.results.iter().enumerate() {
                        add(
                            results,
                            number,
                            to_take(function, &after[1..], &block.exit.args, result),
                            weight,
                        );
                    }
                }
            }
        }
        Self(all)
    }

    /// The function's own calls must have their conventions.
    pub fn choose(&self, index: usize, function: &Function) -> Convention {
        let (mut arguments, mut results, weight) = self.0[index].clone();
        let cfg = Cfg::new(function);
        let stored = stored(function, &cfg);
        for (number, &parameter) in function[ENTRY].parameters.iter().enumerate() {
            add(
                &mut arguments,
                number,
                to_receive(function, &cfg, parameter, stored[parameter.index()]),
                weight,
            );
        }
        for block in (function.blocks.iter()).filter(|it| it.exit.kind == ExitKind::Return) {
            for (number, &result) in block.exit.args.iter().enumerate() {
                add(
                    &mut results,
                    number,
                    to_send(function, &block.instructions, result, true),
                    weight,
                );
            }
        }
        // The transfer area is dearer than a variable, for both sides.
        results.iter_mut().for_each(|it| it[MEMORY] += 8.0 * weight);
        Convention {
            arguments: cheapest(&arguments),
            results: cheapest(&results),
        }
    }
}

/// Putting `value` in each place after these instructions. `is_settled` says that the calls among
/// them have their conventions.
fn to_send(function: &Function, before: &[Instruction], value: Value, is_settled: bool) -> Prices {
    let is_work =
        |each: &&Instruction| !matches!(each.op, Op::Load { .. } | Op::Store { .. } | Op::Pass(..));
    let recent = before.iter().rev().take(LONGEST_WAIT);
    let source = recent.clone().find(|it| it.results.contains(&value));
    let is_last = recent
        .clone()
        .find(is_work)
        .is_some_and(|it| it.results.contains(&value));
    match source {
        _ if function.is_undefined(value) => [0.0; 4],
        _ if function.is_constant(value) => [0.0, 0.0, 0.0, 2.0],
        None => [0.0, 0.0, 0.0, 1.5],
        Some(each) => match each.op {
            Op::Load { .. } => [0.0, 0.2, 0.2, 2.0],
            Op::Call(_) if is_settled && is_last => {
                from(each.results.iter().position(|&it| it == value).unwrap_or(0))
            }
            Op::Step(_) | Op::Call(_) => [0.0, 0.2, 0.2, 2.0],
            _ if is_last => from(0),
            _ => [2.0, 1.0, 1.0, 2.0],
        },
    }
}

/// Moving a byte between this register and each place.
fn from(register: usize) -> Prices {
    [
        [0.0, 1.0, 1.0, 2.0],
        [1.0, 0.0, 3.0, 2.0],
        [1.0, 3.0, 0.0, 2.0],
    ][register.min(2)]
}

/// Bringing `value` from each place to where `each` needs it.
fn to_use(function: &Function, each: &Instruction, value: Value) -> Prices {
    let number = each.args.iter().position(|&it| it == value).unwrap_or(0);
    match (each.op, place(Some(each.op), &each.args)) {
        (_, Some([low, high, _])) if [low, high].contains(&value) => [2.0, 2.0, 2.0, 0.0],
        (_, Some([low, high, index])) if index == value => {
            match function.fixed_address(low, high) {
                Some(_) => [1.0, 0.0, 0.0, 2.0],
                None => from(2),
            }
        }
        (Op::Store { .. }, Some([low, high, index]))
            if function.fixed_address(low, high).is_some() && function.is_constant(index) =>
        {
            [0.0, 0.0, 0.0, 2.0]
        }
        (Op::Pass(..), _) => [0.0, 0.0, 0.0, 1.5],
        (Op::Step(_), _) => [1.0, 0.0, 0.0, 1.0],
        (Op::Call(_), _) => from(number),
        (Op::Subtract | Op::SignedLess, _) if number == 1 => [2.0, 2.0, 2.0, 0.0],
        _ => from(0),
    }
}

/// A call's result, from each place to its first use among these instructions or in their exit.
fn to_take(function: &Function, after: &[Instruction], tested: &[Value], value: Value) -> Prices {
    match after.iter().take(2).find(|it| it.args.contains(&value)) {
        Some(each) if !matches!(each.op, Op::Call(_)) => to_use(function, each, value),
        None if after.is_empty() && tested.contains(&value) => [0.0, 0.7, 0.7, 2.0],
        _ => [0.0, 0.0, 0.0, 2.0],
    }
}

/// Which values need their variables whatever happens: pointers, and what lives across a call.
fn stored(function: &Function, cfg: &Cfg) -> Vec<bool> {
    let (liveness, mut stored) = (
        Liveness::new(function, cfg),
        vec![false; function.value_count()],
    );
    for &block in &cfg.order {
        liveness.walk_back(function, block, |number, live| {
            let each = &function[block].instructions[number];
            let pointer = place(Some(each.op), &each.args).map(|[low, high, _]| [low, high]);
            let kept = if matches!(each.op, Op::Call(_)) {
                live
            } else {
                &[]
            };
            (pointer.iter().flatten().chain(kept)).for_each(|it| stored[it.index()] = true);
        });
    }
    stored
}

/// A parameter, from each place to its first use.
fn to_receive(function: &Function, cfg: &Cfg, value: Value, is_stored: bool) -> Prices {
    let (mut waited, mut disturbs_a) = (0, false);
    let mut first = None;
    'search: for block in cfg.order.iter().map(|&it| &function[it]) {
        for each in &block.instructions {
            if each.args.contains(&value) {
                first = Some(to_use(function, each, value));
                break 'search;
            }
            waited += if matches!(each.op, Op::Call(_)) {
                LONGEST_WAIT
            } else {
                1
            };
            disturbs_a |= !matches!(each.op, Op::Store { .. } | Op::Pass(..) | Op::Subtract);
        }
        if block.exit.uses().any(|it| it == value) {
            first = Some([0.0, 0.3, 0.3, 2.0]);
            break;
        }
    }
    let Some(mut prices) = first.filter(|_| waited < LONGEST_WAIT) else {
        return [2.0, 2.0, 2.0, 0.0];
    };
    prices[0] += if disturbs_a { 1.5 } else { 0.0 };
    if is_stored && prices[MEMORY] > 0.0 {
        prices[..MEMORY].iter_mut().for_each(|it| *it += 2.0);
    }
    prices
}

/// Among equals, the bytes go to A, X and Y in their order.
fn cheapest(prices: &[Prices]) -> [Option<usize>; IN_REGISTERS] {
    let choices = || {
        (0..prices.len().min(MOST_CANDIDATES))
            .map(Some)
            .chain([None])
    };
    let all =
        choices().flat_map(|a| choices().flat_map(move |x| choices().map(move |y| [a, x, y])));
    let is_sound = |[a, x, y]: &[Option<usize>; 3]| {
        (a.is_none() || a != x && a != y) && (x.is_none() || x != y)
    };
    let price = |choice: &[Option<usize>; 3]| -> f32 {
        let chosen = choice
            .iter()
            .enumerate()
            .filter_map(|(register, &it)| Some((register, prices[it?])));
        chosen.map(|(register, it)| it[register] - it[MEMORY]).sum()
    };
    all.filter(is_sound)
        .min_by(|a, b| price(a).total_cmp(&price(b)))
        .unwrap_or_default()
}
