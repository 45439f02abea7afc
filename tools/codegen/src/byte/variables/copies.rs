//! Adds the copies that make every constraint on variables possible to meet. Most vanish again.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use crate::byte::{Builder, Function, Instruction, Op, place_start};
use crate::ir::{BlockId, Cfg, ENTRY, Location, Value};

fn copy(to: Value, from: Value, location: Location) -> Instruction {
    Instruction {
        op: Op::Copy,
        args: smallvec![from],
        results: smallvec![to],
        location,
    }
}

/// Gives each pointer two values of its own, and returns them.
pub fn for_pointers(function: &mut Function, cfg: &Cfg, heat: &[f32]) -> Vec<[Value; 2]> {
    // For each pointer, its new halves and the last block that dominates all its uses.
    let mut pointers: BTreeMap<[Value; 2], ([Value; 2], BlockId)> = BTreeMap::new();
    for &id in &cfg.order {
        let mut instructions = std::mem::take(&mut function[id].instructions);
        let mut exit = std::mem::take(&mut function[id].exit);
        let users = instructions
            .iter_mut()
            .map(|each| (Some(each.op), &mut each.args));
        for (op, args) in users.chain([(None, &mut exit.args)]) {
            let Some(start) = place_start(op, args) else {
                continue;
            };
            let halves = [args[start], args[start + 1]];
            if function.fixed_address(halves[0], halves[1]).is_none() {
                let (new, above) = pointers
                    .entry(halves)
                    .or_insert_with(|| (halves.map(|_| function.new_value(8)), id));
                *above = cfg.common_dominator(*above, id);
                args[start..start + 2].copy_from_slice(new);
            }
        }
        (function[id].instructions, function[id].exit) = (instructions, exit);
    }

    let defined_in = function.defining_blocks();
    for (old, (new, latest)) in &pointers {
        for (&from, &to) in old.iter().zip(new) {
            let id = cfg.coolest_between(defined_in[from.index()], *latest, heat);
            let block = &function[id];
            let after_definition = block
                .instructions
                .iter()
                .position(|each| each.results.contains(&from))
                .map(|at| {
                    // Not inside a sum that may yet become an increment.
                    let counts = |pair: &&[Instruction]| {
                        pair[0]
                            .results
                            .get(1)
                            .is_some_and(|carry| pair[1].args.contains(carry))
                            && pair.iter().all(|each| {
                                each.op == Op::Add && function.as_integer(each.args[1]).is_some()
                            })
                    };
                    at + 1
                        + block.instructions[at..]
                            .windows(2)
                            .take_while(counts)
                            .count()
                });
            let before_use = block
                .instructions
                .iter()
                .position(|each| each.args.contains(&to));
            let at = after_definition.or(before_use).unwrap_or(0);
            let location = block
                .instructions
                .get(at)
                .map_or(block.exit.location, |each| each.location);
            function[id]
                .instructions
                .insert(at, copy(to, from, location));
        }
    }
    pointers.into_values().map(|(new, _)| new).collect()
}

/// Copies each argument just before its edge, and each parameter just after. The values between
/// the copies live so briefly that they can always share a variable.
pub fn for_edges(function: &mut Function) {
    let edges = function.blocks.iter().flat_map(|block| &block.exit.edges);
    let pairs = edges.flat_map(|edge| edge.args.iter().zip(&function[edge.target].parameters));
    let passed: FxHashSet<(Value, Value)> = (pairs.filter(|it| !function.is_constant(*it.0)))
        .flat_map(|(&arg, &parameter)| [(arg, parameter), (parameter, arg)])
        .collect();
    for block in function.block_ids() {
        let mut exit = std::mem::take(&mut function[block].exit);
        if let [edge] = exit.edges.as_mut_slice() {
            let parameters = function[edge.target].parameters.clone();
            let mut build = Builder {
                function,
                block,
                location: exit.location,
            };
            let mut waiting: Vec<usize> = (0..parameters.len()).collect();
            while !waiting.is_empty() {
                // A parameter should not be overwritten while it is still to be read, or while
                // something is that would like to share its variable.
                let unread = |&n: &usize| {
                    let mut others = waiting
                        .iter()
                        .filter(|&&it| it != n)
                        .map(|&it| edge.args[it]);
                    others.all(|arg| {
                        arg != parameters[n]
                            && (arg == edge.args[n] || !passed.contains(&(arg, parameters[n])))
                    })
                };
                let number = waiting.remove(waiting.iter().position(unread).unwrap_or(0));
                edge.args[number] = build.value(Op::Copy, &[edge.args[number]], 8);
            }
        }
        function[block].exit = exit;
    }
    for block in function.block_ids().filter(|&block| block != ENTRY) {
        let old = function[block].parameters.clone();
        let new: Vec<Value> = old.iter().map(|_| function.new_value(8)).collect();
        let block = &mut function[block];
        let location = block
            .instructions
            .first()
            .map_or(block.exit.location, |first| first.location);
        block.instructions.splice(
            0..0,
            old.iter()
                .zip(&new)
                .map(|(&to, &from)| copy(to, from, location)),
        );
        block.parameters = new;
    }
}
