//! Decides where arguments and results go.
//!
//! Afterwards the first three bytes of either are in A, X and Y, and an undefined one stands for a
//! register that is not used. Further arguments are written straight into the callee's own variables,
//! and further results into the transfer area. Each function has its bytes in the order that suits it
//! and its callers. One with a [fixed convention](crate::ir::Header::has_fixed_convention) has them
//! as they come, and takes its further arguments from the transfer area too.

mod choice;

use rustc_hash::FxHashMap;

use super::{Builder, Function, IN_REGISTERS, Op, Target};
use crate::ir::calls::CallGraph;
use crate::ir::{ENTRY, ExitKind, SymbolId, Value, Values, rewrite};
use crate::module::Module;
use crate::support::transfer;
use crate::tradeoff::Tradeoff;
use choice::{Convention, Wishes};

pub fn run(
    module: &mut Module,
    functions: &mut [Function],
    graph: &CallGraph,
    terms: Tradeoff,
) -> bool {
    let (wishes, mut conventions) = (Wishes::new(functions, graph, terms), FxHashMap::default());
    for index in graph.callees_first() {
        let function = &mut functions[index];
        make_calls(module, function, &conventions);
        if function.header.has_fixed_convention() {
            receive(module, function);
        } else {
            let convention = wishes.choose(index, function);
            let parameters = function[ENTRY].parameters.clone();
            function[ENTRY].parameters =
                arrange(&convention.arguments, &parameters, || function.new_value(8)).into_vec();
            let unused = function.undefined();
            let exits = function.blocks.iter_mut().map(|block| &mut block.exit);
            for exit in exits.filter(|exit| exit.kind == ExitKind::Return) {
                exit.args = arrange(&convention.results, &exit.args, || unused);
            }
            conventions.insert(function.header.symbol, convention);
        }
        send_results(module, function);
    }
    true
}

/// `registers` has the number of the value for each. The rest follow in their order.
fn arrange(
    registers: &[Option<usize>; IN_REGISTERS],
    values: &[Value],
    mut filler: impl FnMut() -> Value,
) -> Values {
    let further = (0..values.len()).filter(|&it| !registers.contains(&Some(it)));
    let all = registers.iter().copied().chain(further.map(Some));
    let mut all: Vec<Option<Value>> = all.map(|it| values.get(it?).copied()).collect();
    while all.pop_if(|it| it.is_none()).is_some() {}
    all.into_iter()
        .map(|it| it.unwrap_or_else(&mut filler))
        .collect()
}

fn make_calls(
    module: &mut Module,
    function: &mut Function,
    conventions: &FxHashMap<SymbolId, Convention>,
) {
    let context = function.header.context;
    rewrite(function, |build, call, _| {
        let own = match call.op {
            Op::Call(Target::Function(callee)) => conventions.get(&callee).map(|it| (callee, it)),
            Op::Call(Target::Indirect { .. }) => None,
            _ => return None,
        };
        let (mut args, mut results) = (call.args.clone(), call.results.clone());
        if let Some((_, convention)) = own {
            args = arrange(&convention.arguments, &args, || build.function.undefined());
            results = arrange(&convention.results, &results, || {
                build.function.new_value(8)
            });
        }
        for (number, &arg) in args.iter().enumerate().skip(IN_REGISTERS) {
            match own {
                _ if build.function.is_undefined(arg) => {}
                Some((callee, _)) => build.push(Op::Pass(callee, number as u16), &[arg], &[]),
                None => build.store_to(transfer(module, context, number + 1), number, arg),
            }
        }
        args.truncate(IN_REGISTERS);
        build.push(call.op, &args, &results[..results.len().min(IN_REGISTERS)]);
        for (number, &result) in results.iter().enumerate().skip(IN_REGISTERS) {
            build.load_into(result, transfer(module, context, number + 1), number);
        }
        Some(Values::new())
    });
}

fn send_results(module: &mut Module, function: &mut Function) {
    let context = function.header.context;
    for block in function.block_ids() {
        let exit = &mut function[block].exit;
        if exit.kind == ExitKind::Return && exit.args.len() > IN_REGISTERS {
            let further: Vec<Value> = exit.args.drain(IN_REGISTERS..).collect();
            let mut build = Builder::before_exit(function, block);
            for (number, byte) in (IN_REGISTERS..).zip(further) {
                if !build.function.is_undefined(byte) {
                    build.store_to(transfer(module, context, number + 1), number, byte);
                }
            }
        }
    }
}

fn receive(module: &mut Module, function: &mut Function) {
    let (context, recursive) = (function.header.context, function.header.recursive);
    let body = std::mem::take(&mut function[ENTRY].instructions);
    let parameters = &mut function[ENTRY].parameters;
    let further = parameters.split_off(parameters.len().min(IN_REGISTERS));
    let mut build = Builder::new(function, ENTRY);
    if recursive {
        build.push(Op::CheckStack, &[], &[]);
    }
    for (number, parameter) in (IN_REGISTERS..).zip(further) {
        build.load_into(parameter, transfer(module, context, number + 1), number);
    }
    function[ENTRY].instructions.extend(body);
}
