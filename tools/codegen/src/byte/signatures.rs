//! Takes out of each function's signature the bytes that need not travel: those that nobody reads,
//! and those that are always the same.

use rustc_hash::FxHashMap;

use super::{Function, Op, Target, simplify};
use crate::ir::{Constant, ENTRY, ExitKind, Substitution, SymbolId, Value};

/// A byte that goes may free another, one call further away.
const ROUNDS: usize = 8;

/// What is known of one argument or result, over all the places that send it and receive it.
#[derive(Clone, Copy)]
struct Byte {
    /// `None` if it varies.
    constant: Option<Constant>,
    is_read: bool,
}

struct Signature {
    arguments: Vec<Byte>,
    results: Vec<Byte>,
}

impl Byte {
    const UNSEEN: Self = Self {
        constant: Some(Constant::Undefined),
        is_read: false,
    };

    fn travels(&self) -> bool {
        self.is_read && self.constant.is_none()
    }
}

pub fn run(functions: &mut [Function]) -> bool {
    let mut round = || {
        let signatures = gather(functions);
        let edit = |function: &mut Function| apply(function, &signatures);
        functions.iter_mut().map(edit).filter(|&it| it).count() > 0
    };
    (0..ROUNDS).take_while(|_| round()).count() > 0
}

/// Those from which something can go.
fn gather(functions: &[Function]) -> FxHashMap<SymbolId, Signature> {
    let unseen = |function: &Function| {
        let signature = Signature {
            arguments: vec![Byte::UNSEEN; function[ENTRY].parameters.len()],
            results: Vec::new(),
        };
        (!function.header.has_fixed_convention()).then_some((function.header.symbol, signature))
    };
    let mut all: FxHashMap<SymbolId, Signature> = functions.iter().filter_map(unseen).collect();
    for function in functions {
        let uses = function.use_counts();
        let send = |bytes: &mut Vec<Byte>, values: &[Value]| {
            bytes.resize(bytes.len().max(values.len()), Byte::UNSEEN);
            for (byte, &value) in bytes.iter_mut().zip(values) {
                byte.constant = match (byte.constant, function.constant(value)) {
                    (Some(Constant::Undefined), other) | (other, Some(Constant::Undefined)) => {
                        other
                    }
                    (a, b) => a.filter(|_| a == b),
                };
            }
        };
        let receive = |bytes: &mut Vec<Byte>, values: &[Value]| {
            bytes.resize(bytes.len().max(values.len()), Byte::UNSEEN);
            for (byte, value) in bytes.iter_mut().zip(values) {
                byte.is_read |= uses[value.index()] > 0;
            }
        };
        if let Some(own) = all.get_mut(&function.header.symbol) {
            receive(&mut own.arguments, &function[ENTRY].parameters);
            let exits = function.blocks.iter().map(|block| &block.exit);
            let returns = exits.filter(|exit| exit.kind == ExitKind::Return);
            returns.for_each(|exit| send(&mut own.results, &exit.args));
        }
        for call in function.instructions() {
            if let Op::Call(Target::Function(callee)) = call.op
                && let Some(theirs) = all.get_mut(&callee)
            {
                send(&mut theirs.arguments, &call.args);
                receive(&mut theirs.results, &call.results);
            }
        }
    }
    all.retain(|_, it| !it.arguments.iter().chain(&it.results).all(Byte::travels));
    all
}

fn apply(function: &mut Function, signatures: &FxHashMap<SymbolId, Signature>) -> bool {
    let (mut constants, mut changed) = (Vec::new(), false);
    let mut kept = |values: &[Value], bytes: &[Byte], receives: bool| -> Vec<Value> {
        let pairs = values.iter().copied().zip(bytes);
        let known = pairs.clone().filter(|(_, byte)| receives && byte.is_read);
        constants.extend(known.filter_map(|(value, byte)| Some((value, byte.constant?))));
        changed = true;
        pairs.filter(|it| it.1.travels()).map(|it| it.0).collect()
    };
    let own = signatures.get(&function.header.symbol);
    for (block, number) in function.blocks.iter_mut().zip(0..) {
        if let Some(own) = own.filter(|_| number == ENTRY.index()) {
            block.parameters = kept(&block.parameters, &own.arguments, true);
        }
        if let Some(own) = own.filter(|_| block.exit.kind == ExitKind::Return) {
            block.exit.args = kept(&block.exit.args, &own.results, false).into();
        }
        for call in &mut block.instructions {
            if let Op::Call(Target::Function(callee)) = call.op
                && let Some(theirs) = signatures.get(&callee)
            {
                call.args = kept(&call.args, &theirs.arguments, false).into();
                call.results = kept(&call.results, &theirs.results, true).into();
            }
        }
    }
    let mut substitution = Substitution::default();
    for (value, constant) in constants {
        substitution.insert(value, function.intern(8, constant));
    }
    if function.substitute(&substitution) {
        simplify::run(function);
    } else if changed {
        crate::ir::cleanup::remove_dead_code(function);
    }
    changed
}
