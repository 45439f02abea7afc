//! Decides where arguments and results go.
//!
//! The first three bytes of either are in A, X and Y. Further arguments are written straight into
//! the callee's own variables, and bytes that it never reads are not passed at all. A callee with a
//! [fixed convention](crate::ir::Header::has_fixed_convention) takes all its arguments, the further
//! ones from the transfer area, where further results always go.

use rustc_hash::FxHashMap;

use super::{Builder, Function, IN_REGISTERS, Op, Target};
use crate::ir::{ENTRY, ExitKind, SymbolId, Value, Values, cleanup, rewrite};
use crate::module::Module;
use crate::support::transfer;

/// For each function that is done and has a convention of its own, the argument bytes it reads.
#[derive(Default)]
pub struct Conventions(FxHashMap<SymbolId, Vec<bool>>);

impl Conventions {
    /// Callees must come first.
    pub fn apply(&mut self, module: &mut Module, function: &mut Function) -> bool {
        let context = function.header.context;
        rewrite(function, |build, call, _| {
            let Op::Call(target @ (Target::Function(_) | Target::Indirect { .. })) = call.op else {
                return None;
            };
            let own = match target {
                Target::Function(callee) => self.0.get(&callee).map(|read| (callee, read)),
                _ => None,
            };
            let is_read = |&(number, _): &(usize, &Value)| {
                own.is_none_or(|(_, read)| read.get(number) == Some(&true))
            };
            let mut args: Vec<Value> = call
                .args
                .iter()
                .enumerate()
                .filter(is_read)
                .map(|(_, &arg)| arg)
                .collect();
            for (number, &arg) in args.iter().enumerate().skip(IN_REGISTERS) {
                match own {
                    _ if build.function.is_undefined(arg) => {}
                    Some((callee, _)) => build.push(Op::Pass(callee, number as u16), &[arg], &[]),
                    None => build.store_to(transfer(module, context, number + 1), number, arg),
                }
            }
            args.truncate(IN_REGISTERS);
            build.push(
                call.op,
                &args,
                &call.results[..call.results.len().min(IN_REGISTERS)],
            );
            for (number, &result) in call.results.iter().enumerate().skip(IN_REGISTERS) {
                build.load_into(result, transfer(module, context, number + 1), number);
            }
            Some(Values::new())
        });
        for block in function.block_ids() {
            let exit = &mut function[block].exit;
            if exit.kind == ExitKind::Return && exit.args.len() > IN_REGISTERS {
                let further: Vec<Value> = exit.args.drain(IN_REGISTERS..).collect();
                let mut build = Builder {
                    location: exit.location,
                    function,
                    block,
                };
                for (number, byte) in (IN_REGISTERS..).zip(further) {
                    if !build.function.is_undefined(byte) {
                        build.store_to(transfer(module, context, number + 1), number, byte);
                    }
                }
            }
        }
        if function.header.has_fixed_convention() {
            receive(module, function);
        }
        cleanup::remove_dead_code(function);
        if !function.header.has_fixed_convention() {
            let uses = function.use_counts();
            let is_read = |parameter: &Value| uses[parameter.index()] > 0;
            self.0.insert(
                function.header.symbol,
                function[ENTRY].parameters.iter().map(is_read).collect(),
            );
            function[ENTRY].parameters.retain(is_read);
        }
        true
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
