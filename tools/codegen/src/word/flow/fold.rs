//! Puts in the constants that the analysis has found, and takes out what never runs or is never read.

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::analysis::{Findings, Frame};
use super::memory::reach;
use super::set::Set;
use crate::ir::{Constant, Edge, Exit, ExitKind, Substitution, SymbolId, Value};
use crate::module::{Home, Module};
use crate::word::{Function, Instruction, Op};

/// A pinned local shares its memory with nothing, so a larger one is left in its frame.
const LARGEST_PINNED: u16 = 128;

/// Returns which functions it has changed. `pinned` gathers the locals that have become statics.
pub fn run(
    module: &mut Module,
    functions: &mut [Function],
    findings: &Findings,
    pinned: &mut FxHashSet<SymbolId>,
) -> Vec<bool> {
    pin(module, functions, findings, pinned);
    let fold = |(function, frame): (&mut Function, &Option<Frame>)| {
        frame.as_ref().is_some_and(|frame| {
            drop_unreached(function, frame)
                | drop_stores(module, function, frame, findings, pinned)
                | put_constants(module, function, frame)
        })
    };
    (functions.iter_mut().zip(&findings.functions).map(fold)).collect()
}

/// Makes a static of each local whose address is all that some load can give, so that the load can
/// be a constant in any function. Its owner must never be running twice at once.
fn pin(
    module: &mut Module,
    functions: &[Function],
    findings: &Findings,
    pinned: &mut FxHashSet<SymbolId>,
) {
    let graph = DiGraph::<(), (), usize>::from_edges(findings.calls.iter().copied());
    let symbol = |function: NodeIndex<usize>| functions[function.index()].header.symbol;
    let mut shared: FxHashSet<SymbolId> = (functions.iter().map(|it| it.header.symbol))
        .filter(|it| findings.objects[it.index()].is_exposed)
        .collect();
    let mut recursive = FxHashSet::default();
    for cycle in petgraph::algo::kosaraju_scc(&graph).iter().rev() {
        if cycle.len() > 1 || graph.contains_edge(cycle[0], cycle[0]) {
            recursive.extend(cycle.iter().map(|&it| symbol(it)));
        }
        if cycle.iter().any(|&it| shared.contains(&symbol(it))) {
            let callees = cycle.iter().flat_map(|&it| graph.neighbors(it));
            shared.extend(callees.map(symbol));
        }
    }
    for (function, frame) in functions.iter().zip(&findings.functions) {
        let Some(frame) = frame else { continue };
        let is_load = |each: &&Instruction| matches!(each.op, Op::Load { .. });
        for load in function.instructions().filter(is_load) {
            if let Some(pointer) = frame.values[load.results[0].index()].only_pointer()
                && let Some(data) = module.data_mut(pointer.symbol)
                && let Home::Frame(owner) = data.home
                && data.size <= LARGEST_PINNED
                && !shared.contains(&owner)
                && !recursive.contains(&owner)
            {
                data.home = Home::Anywhere;
                pinned.insert(pointer.symbol);
            }
        }
    }
}

fn drop_unreached(function: &mut Function, frame: &Frame) -> bool {
    let (mut changed, mut nowhere) = (false, None);
    for block in function.block_ids() {
        let Some(started) = frame.started[block.index()] else {
            continue;
        };
        if !frame.taken.contains(&(block, None)) {
            let it = &mut function[block];
            changed |= it.instructions.len() > started || it.exit.kind != ExitKind::Unreachable;
            it.instructions.truncate(started);
            it.exit = Exit::default();
        }
        for number in (0..function[block].exit.edges.len()).rev() {
            if frame.taken.contains(&(block, Some(number))) {
                continue;
            }
            changed = true;
            let nowhere = *nowhere.get_or_insert_with(|| function.new_block(&[]));
            let exit = &mut function[block].exit;
            match &mut exit.kind {
                ExitKind::Switch(cases) if number < cases.len() => {
                    cases.remove(number);
                    exit.edges.remove(number);
                }
                _ => exit.edges[number] = Edge::to(nowhere, &[]),
            }
        }
    }
    changed
}

/// A static's stores all stay, since a debugger or a test may look at it.
fn drop_stores(
    module: &Module,
    function: &mut Function,
    frame: &Frame,
    findings: &Findings,
    pinned: &FxHashSet<SymbolId>,
) -> bool {
    let is_needed = |function: &Function, each: &Instruction| {
        let length = match each.op {
            Op::Store { volatile: false } => Some(function.width(each.args[2]).div_ceil(8).into()),
            Op::FillMemory | Op::CopyMemory { .. } => {
                function.as_integer(each.args[2]).map(|it| it as u32)
            }
            Op::Lifetime { .. } => {
                let local = each.args.first().and_then(|&it| function.constant(it));
                return !matches!(local, Some(Constant::Address(it, _)) if pinned.contains(&it));
            }
            _ => return true,
        };
        let targets = match function.constant(each.args[0]) {
            Some(Constant::Address(symbol, offset)) => &Set::at(symbol, offset),
            Some(_) => return true,
            None => &frame.values[each.args[0].index()],
        };
        targets.has_numbers()
            || targets.pointers.iter().any(|&it| {
                let home = module.data(it.symbol).map(|data| data.home);
                !(matches!(home, Some(Home::Frame(_))) || pinned.contains(&it.symbol))
                    || findings.objects[it.symbol.index()].is_read(&reach(it, length))
            })
    };
    let size = function.size();
    for block in function.block_ids() {
        let mut instructions = std::mem::take(&mut function[block].instructions);
        instructions.retain(|each| is_needed(function, each));
        function[block].instructions = instructions;
    }
    function.size() != size
}

fn put_constants(module: &Module, function: &mut Function, frame: &Frame) -> bool {
    let (uses, mut substitution) = (function.use_counts(), Substitution::default());
    for (number, set) in frame.values.iter().enumerate().filter(|it| uses[it.0] > 0) {
        // A local that is not pinned may have no one address.
        let is_local = |it| (module.data(it)).is_some_and(|it| matches!(it.home, Home::Frame(_)));
        let constant = match (set.only_number(), set.only_pointer()) {
            (Some(bits), _) => Constant::Integer(bits.into()),
            (_, Some(it)) if !is_local(it.symbol) => Constant::Address(it.symbol, it.offset),
            _ => continue,
        };
        let value = Value::new(number);
        substitution.insert(value, function.intern(function.width(value), constant));
    }
    let mut changed = false;
    for block in &mut function.blocks {
        // A pointer that is called keeps its name, under which its targets are known.
        let args = block.instructions.iter_mut().flat_map(|each| {
            let called = matches!(each.op, Op::CallIndirect(_));
            each.args.iter_mut().skip(called.into())
        });
        for used in args.chain(block.exit.uses_mut()) {
            let constant = substitution.resolve(*used);
            changed |= std::mem::replace(used, constant) != constant;
        }
    }
    changed
}
