//! Clears the whole of a large local at once, where its fields start as zeroes one by one.
//!
//! A game's state is built so. Until its first use a local may hold anything, so clearing the bytes
//! in between is harmless.

use std::collections::BTreeSet;
use std::ops::Range;

use super::ranges::Ranges;
use super::{Builder, Function, Instruction, Op, POINTER};
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, Cfg, Constant, SymbolId, Value};
use crate::module::{Home, Module};
use crate::tradeoff::Tradeoff;

/// A smaller local may yet become values.
const SMALLEST: u16 = 128;
/// What a fill takes, whether it is a loop or a call, and a store of one byte.
const FILL_BYTES: usize = 8;
const STORE_BYTES: usize = 3;
/// The routine that a long fill calls, and its time for each byte.
const ROUTINE_BYTES: usize = 32;
const CYCLES_A_BYTE: f32 = 11.0;

struct Local<'a> {
    module: &'a Module,
    graph: &'a CallGraph,
    function: &'a Function,
    symbol: SymbolId,
    /// For each function, whether it or any that it calls has the local's address as a constant.
    reaches_it: Vec<bool>,
}

/// What the clearing at the start of a block would make needless.
struct Plan {
    block: BlockId,
    needless: Vec<usize>,
    saved_bytes: usize,
    zeroes: usize,
}

pub fn run(module: &Module, functions: &mut [Function], terms: &[(Ranges, Tradeoff)]) -> bool {
    let (graph, mut changed) = (CallGraph::new(functions), false);
    let named = Vec::from_iter(
        functions
            .iter()
            .map(|it| BTreeSet::from_iter(it.addresses())),
    );
    let in_tables = BTreeSet::from_iter(module.ids().flat_map(|it| module.references(it)));
    for number in 0..functions.len() {
        let home = Home::Frame(functions[number].header.symbol);
        for &symbol in named[number].difference(&in_tables) {
            let data = module.data(symbol);
            let Some(data) = data.filter(|it| it.home == home && it.size >= SMALLEST) else {
                continue;
            };
            let mut reaches_it = Vec::from_iter(named.iter().map(|it| it.contains(&symbol)));
            for cycle in &graph.cycles {
                let callees = cycle.iter().flat_map(|&it| &graph.callees[it]);
                let does = cycle.iter().chain(callees).any(|&it| reaches_it[it]);
                cycle.iter().for_each(|&it| reaches_it[it] = does);
            }
            let mut users = functions.iter().zip(&reaches_it).filter(|it| *it.1);
            if users.any(|it| it.0.header.interrupt) {
                continue;
            }
            let local = Local {
                module,
                graph: &graph,
                function: &functions[number],
                symbol,
                reaches_it,
            };
            let is_worth_it = |plan: &Plan| {
                let cycles =
                    CYCLES_A_BYTE * usize::from(data.size).saturating_sub(plan.zeroes) as f32;
                let gain = plan.saved_bytes.saturating_sub(FILL_BYTES + ROUTINE_BYTES);
                gain > 0 && !terms[number].1.pays(cycles, gain as f32)
            };
            if let Some(plan) = local.plan().filter(is_worth_it) {
                plan.carry_out(&mut functions[number], symbol, data.size);
                changed = true;
            }
        }
    }
    changed
}

impl Local<'_> {
    fn plan(&self) -> Option<Plan> {
        let block = self.first_block()?;
        let mut plan = Plan {
            block,
            needless: Vec::new(),
            saved_bytes: 0,
            zeroes: 0,
        };
        let mut written = Vec::<Range<usize>>::new();
        for (number, each) in self.function[block].instructions.iter().enumerate() {
            if self.is_blind(each) {
                continue;
            }
            let Some((bytes, is_zero)) = self.write(each) else {
                break;
            };
            let meets = |it: &Range<usize>| it.start < bytes.end && bytes.start < it.end;
            if is_zero && !written.iter().any(meets) {
                plan.needless.push(number);
                plan.saved_bytes += (STORE_BYTES * bytes.len()).min(FILL_BYTES);
                plan.zeroes += bytes.len();
            } else {
                written.push(bytes);
            }
        }
        Some(plan)
    }

    /// The first block that names the local, if nothing can have touched it before.
    fn first_block(&self) -> Option<BlockId> {
        let (function, cfg) = (self.function, Cfg::new(self.function));
        let names_it = |&block: &BlockId| function[block].uses().any(|it| self.is_named(it));
        let first = cfg.order.iter().copied().find(names_it)?;
        let (mut earlier, mut pending) = (BTreeSet::new(), vec![first]);
        while let Some(block) = pending.pop() {
            let before = cfg.predecessors(block).iter().map(|it| it.0);
            pending.extend(before.filter(|&it| earlier.insert(it)));
        }
        let is_harmless = |block: &BlockId| {
            !names_it(block) && (function[*block].instructions.iter()).all(|it| self.is_blind(it))
        };
        earlier.iter().all(is_harmless).then_some(first)
    }

    fn is_named(&self, value: Value) -> bool {
        use Constant::{Address, High, Low};
        let constant = self.function.constant(value);
        matches!(constant, Some(Address(it, _) | Low(it, _) | High(it, _)) if it == self.symbol)
    }

    /// Whether it cannot touch the local, given that no pointer to that has been made yet.
    fn is_blind(&self, each: &Instruction) -> bool {
        let calls_blindly = match each.op {
            Op::Call(callee) => {
                (self.graph.index_of(callee)).is_some_and(|it| !self.reaches_it[it])
            }
            Op::CallIndirect(_) | Op::CallForeign(_) => false,
            Op::Assembly(snippet) => {
                let items = self.module.snippets[snippet].iter();
                (items.filter_map(|it| it.symbol())).all(|it| self.module.data(it).is_some())
            }
            _ => true,
        };
        calls_blindly && !each.args.iter().any(|&it| self.is_named(it))
    }

    /// If all that it does with the local is to write known bytes: those, and whether they are zeroes.
    fn write(&self, each: &Instruction) -> Option<(Range<usize>, bool)> {
        let (function, &[to, second, third]) = (self.function, each.args.as_slice()) else {
            return None;
        };
        let Constant::Address(_, start) = function.constant(to).filter(|_| self.is_named(to))?
        else {
            return None;
        };
        (!self.is_named(second) && !self.is_named(third)).then_some(())?;
        let (size, value) = match each.op {
            Op::Store { volatile: false } if function.as_integer(second)? == 0 => {
                (function.width(third).div_ceil(8).into(), third)
            }
            Op::FillMemory | Op::CopyMemory { .. } => (function.as_integer(third)?, second),
            _ => return None,
        };
        let is_copy = matches!(each.op, Op::CopyMemory { .. });
        let is_zero = !is_copy && function.as_integer(value) == Some(0);
        Some((start.into()..usize::from(start) + size as usize, is_zero))
    }
}

impl Plan {
    fn carry_out(self, function: &mut Function, symbol: SymbolId, size: u16) {
        let old = std::mem::take(&mut function[self.block].instructions);
        let mut build = Builder::new(function, self.block);
        build.location = old[self.needless[0]].location;
        let (start, zero) = (build.address(symbol, 0), build.integer(8, 0));
        let size = build.integer(POINTER, size.into());
        build.push(Op::FillMemory, &[start, zero, size], &[]);
        let kept = (0..).zip(old).filter(|it| !self.needless.contains(&it.0));
        (function[self.block].instructions).extend(kept.map(|it| it.1));
    }
}
