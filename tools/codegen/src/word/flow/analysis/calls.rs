//! How sets pass into functions and back.

use smallvec::smallvec;

use super::{Analysis, Sets, Targets, Task};
use crate::byte::IN_REGISTERS;
use crate::ir::{ENTRY, SymbolId, Value};
use crate::word::flow::set::Set;
use crate::word::{Function, Instruction};

/// Whether arguments all go in registers. Only Rust knows where any others go.
fn suits_assembly(function: &Function, args: &[Value]) -> bool {
    let sizes = args.iter().map(|&it| function.width(it).div_ceil(8));
    usize::from(sizes.sum::<u16>()) <= IN_REGISTERS
}

impl Analysis<'_> {
    pub(super) fn note_exposed(&mut self, symbol: SymbolId) {
        let Some(&number) = self.by_symbol.get(&symbol) else {
            return;
        };
        let function = self.shapes[number].function;
        if suits_assembly(function, &function[ENTRY].parameters) {
            return self.enter_from_outside(symbol);
        }
        let (exposed, callers) = self
            .by_signature
            .entry(function.header.signature)
            .or_default();
        exposed.push(symbol);
        self.memory.woken.extend(&*callers);
        (self.results[number].iter().flatten()).for_each(|it| self.memory.expose_all(it));
    }

    pub(super) fn enter_from_outside(&mut self, symbol: SymbolId) {
        let Some(&function) = self.by_symbol.get(&symbol) else {
            return;
        };
        let count = self.shapes[function].function[ENTRY].parameters.len();
        self.enter((function, ENTRY), &vec![Set::open(); count]);
        (self.results[function].iter().flatten()).for_each(|it| self.memory.expose_all(it));
    }

    pub(super) fn give_back(&mut self, function: usize, results: &[Set]) {
        let mut is_news = self.results[function].is_none();
        let all = self.results[function].get_or_insert(vec![Set::default(); results.len()]);
        let symbol = self.shapes[function].function.header.symbol;
        for (all, result) in all.iter_mut().zip(results) {
            is_news |= self.memory.join(all, result);
            if self.memory.objects[symbol.index()].is_exposed {
                self.memory.expose_all(result);
            }
        }
        if is_news {
            self.memory.woken.extend(&self.callers[function]);
        }
    }

    pub(super) fn call(&mut self, task: Task, callee: usize, args: &[Set]) -> Option<Sets> {
        self.callers[callee].insert(task);
        self.enter((callee, ENTRY), args);
        self.results[callee].as_deref().map(Sets::from)
    }

    pub(super) fn call_indirect(
        &mut self,
        task: Task,
        function: &Function,
        call: &Instruction,
        signature: u64,
        args: &[Set],
    ) -> Option<Sets> {
        let widths: Vec<u16> = call.results.iter().map(|&it| function.width(it)).collect();
        let mut targets = Targets::default();
        let mut symbols = Vec::from_iter(args[0].pointers.iter().map(|it| it.symbol));
        if args[0].is_open || args[0].numbers.iter().any(|&it| it != 0) {
            targets.is_open = suits_assembly(function, &call.args[1..]);
            if !targets.is_open {
                let (exposed, callers) = self.by_signature.entry(signature).or_default();
                callers.insert(task);
                symbols.extend(&*exposed);
            }
        }
        for symbol in symbols {
            let Some(&callee) = self.by_symbol.get(&symbol) else {
                self.memory.expose(symbol);
                targets.is_open = true;
                continue;
            };
            let header = &self.shapes[callee].function.header;
            if header.signature != signature {
                continue;
            }
            if header.interrupt || !widths.is_empty() && widths != header.results {
                // No direct call could stand for this one.
                self.memory.expose(symbol);
                self.call(task, callee, &args[1..]);
                targets.is_open = true;
            } else {
                targets.functions.insert(callee);
            }
        }
        let mut all: Option<Sets> = None;
        if targets.is_open {
            if suits_assembly(function, &call.args[1..]) {
                args[1..].iter().for_each(|it| self.memory.expose_all(it));
            }
            all = Some(smallvec![Set::open(); widths.len()]);
        }
        for &callee in &targets.functions {
            if let Some(results) = self.call(task, callee, &args[1..]) {
                let all = all.get_or_insert(smallvec![Set::default(); widths.len()]);
                (all.iter_mut().zip(&results)).for_each(|(all, it)| _ = all.include(it));
            }
        }
        let key = (self.frames[task.0].function, call.args[0], signature);
        let known = self.targets.entry(key).or_default();
        known.functions.append(&mut targets.functions);
        known.is_open |= targets.is_open;
        all
    }
}
