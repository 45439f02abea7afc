//! Gives each thread of control its own copy of every function that it calls.
//!
//! Locals have fixed addresses, so code that an interrupt handler shared with `main` would share
//! its variables too. Each handler is a context, and so is each function that assembly calls,
//! since that may happen at any time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, Function, Instruction, Op, Relation};
use crate::error::{Error, Result};
use crate::ir::calls::CallGraph;
use crate::ir::{Constant, ENTRY, Edge, Substitution, SymbolId, Test, Values, rewrite};
use crate::machine::{Base, Item};
use crate::module::{Definition, Home, Module};
use crate::reader::named_by_assembly;

/// Also marks the functions that are recursive, or whose
/// address is taken, and drops those that nothing can call.
pub fn run(module: &mut Module, functions: &mut Vec<Function>, main: SymbolId) -> Result<bool> {
    let statics = module.ids().filter(|&id| module.data(id).is_some());
    let in_data = statics.flat_map(|id| module.references(id));
    let in_code = functions.iter().flat_map(Function::addresses);
    let taken: FxHashSet<SymbolId> = in_data
        .chain(in_code)
        .chain(module.kept.iter().copied())
        .collect();
    for function in functions.iter_mut() {
        function.header.address_taken = taken.contains(&function.header.symbol);
    }
    let graph = CallGraph::new(functions);
    let mut called = graph
        .callees
        .iter()
        .flatten()
        .map(|&callee| &functions[callee].header);
    if let Some(handler) = called.find(|header| header.interrupt) {
        let problem = "is an interrupt handler, which ends in RTI, so Rust must not call it".into();
        return Err(Error::Link {
            item: module.display_name(handler.symbol),
            problem,
        });
    }

    let named: FxHashSet<SymbolId> = named_by_assembly(module).into_iter().collect();
    let mut made = Vec::new();
    let mut contexts = 1;
    for (index, function) in functions.iter().enumerate() {
        let header = &function.header;
        if !header.interrupt && (!named.contains(&header.symbol) || header.symbol == main) {
            continue;
        }
        if !function[ENTRY].parameters.is_empty() || header.results.iter().sum::<u16>() > 8 {
            let construct = "arguments or a wide result in a function that assembly calls".into();
            return Err(Error::Unsupported {
                item: module.display_name(header.symbol),
                construct,
            });
        }
        let mut copier = Copier {
            module,
            originals: functions,
            graph: &graph,
            context: contexts,
            copies: FxHashMap::default(),
            pending: Vec::new(),
        };
        let entry = copier.symbol_for(index);
        let first = made.len();
        while let Some(original) = copier.pending.pop() {
            made.push(copier.copy(original));
        }
        made[first].header.address_taken = true;
        redirect_assembly(module, header.symbol, entry);
        contexts += 1;
    }
    functions.retain(|function| !function.header.interrupt);
    functions.append(&mut made);

    let is_root =
        |function: &Function| function.header.address_taken || function.header.symbol == main;
    let roots: Vec<usize> = (0..functions.len())
        .filter(|&index| is_root(&functions[index]))
        .collect();
    let graph = CallGraph::new(functions);
    for (index, function) in functions.iter_mut().enumerate() {
        function.header.recursive = graph.is_recursive(index);
    }
    let mut reached = graph.reach(&roots).into_iter();
    functions.retain(|_| reached.next() == Some(true));
    Ok(true)
}

fn redirect_assembly(module: &mut Module, from: SymbolId, to: SymbolId) {
    let redirect = |item: &mut Item| {
        if let Some(operand) = item
            .operand_mut()
            .filter(|operand| operand.symbol() == Some(from))
        {
            operand.base = Base::Symbol(to);
        }
    };
    module.snippets.iter_mut().flatten().for_each(redirect);
    for id in module.ids() {
        match &mut module[id].definition {
            Definition::Code(items) => items.iter_mut().for_each(redirect),
            Definition::Alias(target) if target.symbol() == Some(from) => {
                target.base = Base::Symbol(to)
            }
            _ => {}
        }
    }
}

struct Copier<'a> {
    module: &'a mut Module,
    originals: &'a [Function],
    graph: &'a CallGraph,
    context: usize,
    copies: FxHashMap<usize, SymbolId>,
    pending: Vec<usize>,
}

impl Copier<'_> {
    /// A handler belongs to one context alone, so it keeps its symbol.
    fn symbol_for(&mut self, original: usize) -> SymbolId {
        *self.copies.entry(original).or_insert_with(|| {
            self.pending.push(original);
            let header = &self.originals[original].header;
            let name = format!(
                "{} (context {})",
                self.module.display_name(header.symbol),
                self.context
            );
            if header.interrupt {
                header.symbol
            } else {
                self.module.add(name, Definition::Function)
            }
        })
    }

    fn copy(&mut self, original: usize) -> Function {
        let mut function = self.originals[original].clone();
        let (old, new) = (function.header.symbol, self.symbol_for(original));
        let header = &mut function.header;
        (header.symbol, header.context, header.address_taken) = (new, self.context, false);

        let (mut locals, mut substitution) = (FxHashMap::default(), Substitution::default());
        for value in function
            .blocks
            .iter()
            .flat_map(|block| block.uses())
            .collect::<Vec<_>>()
        {
            if let Some(Constant::Address(symbol, offset)) = function.constant(value)
                && let Some(mut data) = self
                    .module
                    .data(symbol)
                    .filter(|data| data.home == Home::Frame(old))
                    .cloned()
            {
                data.home = Home::Frame(new);
                let local = *(locals.entry(symbol))
                    .or_insert_with(|| self.module.add("local".into(), Definition::Data(data)));
                substitution.insert(
                    value,
                    function.intern(function.width(value), Constant::Address(local, offset)),
                );
            }
        }
        function.substitute(&substitution);

        rewrite(&mut function, |build, call, _| {
            let widths: Vec<u16> = call
                .results
                .iter()
                .map(|&result| build.width(result))
                .collect();
            match call.op {
                Op::Call(callee) => {
                    let copy = self.symbol_for(self.graph.index_of(callee)?);
                    Some(build.emit(Op::Call(copy), &call.args, &widths))
                }
                Op::CallIndirect(signature) => Some(self.dispatch(build, call, signature, &widths)),
                _ => None,
            }
        });
        function
    }

    /// A function pointer leads to `main`'s copy, so compare it with each that it could be.
    fn dispatch(
        &mut self,
        build: &mut Builder,
        call: &Instruction,
        signature: u64,
        widths: &[u16],
    ) -> Values {
        let join = build.function.new_block(widths);
        for &candidate in self.graph.with_signature(signature) {
            let header = &self.originals[candidate].header;
            if header.results != widths && !widths.is_empty() {
                continue;
            }
            let (this, next) = (build.function.new_block(&[]), build.function.new_block(&[]));
            let address = build.address(header.symbol, 0);
            let matches = build.compare(Relation::Equal, true, call.args[0], address);
            build.branch(
                Test::Set,
                &[matches],
                Edge::to(this, &[]),
                Edge::to(next, &[]),
            );
            build.block = this;
            let results = build.emit(
                Op::Call(self.symbol_for(candidate)),
                &call.args[1..],
                &header.results,
            );
            build.jump(join, &results[..widths.len()]);
            build.block = next;
        }
        let results = build.emit(call.op, &call.args, widths);
        build.jump(join, &results);
        build.block = join;
        build.function[join].parameters.as_slice().into()
    }
}
