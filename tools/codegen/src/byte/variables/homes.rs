//! Finds the values that need no variable, because a static or a local holds them for all their lives.
//!
//! Such a value is read from there wherever it is wanted, and never copied aside.

use crate::byte::{Function, Instruction, Op, place};
use crate::ir::{Cfg, Liveness, Value};
use crate::machine::Expression;
use crate::module::Module;
use crate::tradeoff::Tradeoff;

/// By value.
pub fn find(
    module: &Module,
    function: &Function,
    cfg: &Cfg,
    tradeoff: Tradeoff,
) -> Vec<Option<Expression>> {
    let mut homes = vec![None; function.value_count()];
    // What going without a variable saves, less what the longer address costs each use.
    let mut gains = vec![0.0; function.value_count()];
    let heat = cfg.frequencies(function).blocks;
    for (block, heat) in function.blocks.iter().zip(heat) {
        let (byte, cycle) = tradeoff.prices(heat);
        for (position, each) in block.instructions.iter().enumerate() {
            let address = each.named_byte(module, function);
            let is_fresh = |value| {
                position > 0 && is_only_result(function, &block.instructions[position - 1], value)
            };
            let (value, moves) = match each.op {
                Op::Load { volatile: false } => (each.results[0], 5.0),
                Op::Store { volatile: false } if is_fresh(each.args[0]) => (each.args[0], 4.0),
                _ => continue,
            };
            if address.is_some() && homes[value.index()].is_none() {
                homes[value.index()] = address;
                gains[value.index()] += moves * (byte + cycle);
            }
        }
        block
            .uses()
            .for_each(|it| gains[it.index()] -= byte + cycle);
    }

    let liveness = Liveness::new(function, cfg);
    for &id in &cfg.order {
        let block = &function[id];
        let places = block
            .instructions
            .iter()
            .map(|it| place(Some(it.op), &it.args));
        let places = places.chain([place(None, &block.exit.args)]).flatten();
        let passed = block.exit.edges.iter().flat_map(|edge| &edge.args).copied();
        for value in places.flat_map(|[low, high, _]| [low, high]).chain(passed) {
            homes[value.index()] = None;
        }
        liveness.walk_back(function, id, |number, live| {
            let each = &block.instructions[number];
            for &value in live {
                let is_own = matches!(each.op, Op::Store { .. })
                    && each.args[0] == value
                    && each.named_byte(module, function) == homes[value.index()];
                homes[value.index()]
                    .take_if(|&mut home| !is_own && each.may_change(module, function, home));
            }
        });
    }
    let paying = homes.into_iter().zip(gains);
    paying
        .map(|(home, gain)| home.filter(|_| gain > 0.0))
        .collect()
}

/// Nothing can then push the value out of its register before the instruction that follows.
fn is_only_result(function: &Function, each: &Instruction, value: Value) -> bool {
    let bytes = each.results.iter().filter(|&&it| function.width(it) == 8);
    bytes.eq([&value])
}
