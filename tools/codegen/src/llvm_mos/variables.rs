//! Makes variables of llvm-mos's registers in the zero page, and finds which may share an address.
//!
//! A register holds many things in turn. Each, with all the reads that it may reach, is one variable.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::byte::variables::{Variable, Variables};
use crate::byte::{Function, Op, Target};
use crate::ir::calls::CallGraph;
use crate::ir::{Callee, ENTRY, SymbolId, Value};
use crate::machine::layout::{Chunk, forwards};
use crate::machine::{Base, Item, Mnemonic::*, Mode};
use crate::select::Crossings;

/// llvm-mos takes so many bytes in A, X and `__rc2` to `__rc15`.
pub const PASSED_IN_REGISTERS: usize = 16;

/// After its own 32 registers come these, for what it would push.
pub const PUSHED: Range<u32> = 32..40;
/// Then further parameters, and from here the bytes of its frame.
pub const FIRST_SPILL: u32 = 1 << 16;

/// Where a parameter is, unless it is in A or X.
pub fn register(parameter: usize) -> u32 {
    parameter as u32
        + if parameter < PASSED_IN_REGISTERS {
            0
        } else {
            PUSHED.end
        }
}

/// Registers, or later variables.
type Slots = BTreeSet<u32>;
/// The high half of each pointer, by its chunk and its place there.
type Highs = FxHashMap<(usize, usize), u32>;

/// Also returns the variable of each parameter.
pub fn find(
    graph: &CallGraph,
    function: &Function,
    chunks: &mut [Chunk],
) -> (Variables, Crossings, Vec<Variable>) {
    let order = forwards(chunks);
    for index in (0..chunks.len()).filter(|it| !order.contains(it)) {
        chunks[index] = Chunk::default();
    }
    let (parameters, pairs, count) = rename(chunks, &order, function[ENTRY].parameters.len());
    let code = Code {
        chunks,
        order: &order,
        high: &|low| pairs[&low],
    };
    let live = code.live();
    let variable = |slot: u32| Value::new(slot as usize);
    let mut rivals = vec![FxHashSet::default(); count];
    let mut part = |a: u32, others: &Slots| {
        for &b in others.iter().filter(|&&b| a != b) {
            rivals[a as usize].insert(variable(b));
            rivals[b as usize].insert(variable(a));
        }
    };
    // Callers write every parameter that has an address.
    let given = Slots::from_iter(parameters.iter().chain(&live[0][0]).copied());
    given.iter().for_each(|&it| part(it, &given));
    pairs
        .iter()
        .for_each(|(&low, &high)| part(low, &[high].into()));

    let (mut crossings, callees) = (Crossings::default(), callees(graph, function));
    let mut copies = Vec::new();
    for &index in &order {
        let copied = code.copied(index);
        for (at, item) in chunks[index].items.iter().enumerate() {
            let (after, Some(each)) = (&live[index][at + 1], item.instruction()) else {
                continue;
            };
            let sources = copied[at].iter().map(|&it| variable(it));
            match each.operand.base {
                Base::Slot(slot) if code.writes(item).is_some() => {
                    part(slot, &(after - &copied[at]));
                    copies.extend(sources.map(|it| (it, variable(slot))));
                }
                Base::Parameter(callee) => {
                    let beside = code.until_call(&live, index, at + 1).into_iter();
                    let beside = beside.map(|it| (variable(it), callee, each.operand.offset));
                    crossings.beside_parameter.extend(beside);
                    let passed = sources.map(|it| (it, callee, each.operand.offset));
                    crossings.passed.extend(passed);
                }
                Base::Symbol(symbol)
                    if let (Jsr, Some(all)) = (each.mnemonic, callees.get(&symbol)) =>
                {
                    for &slot in after {
                        let during = crossings.survives.entry(variable(slot)).or_default();
                        during.extend(
                            all.iter()
                                .filter(|it| !during.contains(it))
                                .collect::<Vec<_>>(),
                        );
                    }
                }
                _ => {}
            }
        }
    }
    let pairs = pairs
        .into_iter()
        .map(|(low, high)| (variable(low), variable(high)));
    let parameters = parameters.into_iter().map(variable).collect();
    (
        Variables::apart(pairs.collect(), rivals, copies),
        crossings,
        parameters,
    )
}

/// The functions that a call of each symbol may enter.
fn callees(graph: &CallGraph, function: &Function) -> FxHashMap<SymbolId, BTreeSet<usize>> {
    let mut all = FxHashMap::<_, BTreeSet<usize>>::default();
    for each in function.instructions() {
        let (symbol, callee) = match each.op {
            Op::Call(Target::Function(symbol)) => (symbol, Callee::Direct(symbol)),
            Op::Call(Target::Indirect { signature, jump }) => (jump, Callee::Indirect(signature)),
            _ => continue,
        };
        (all.entry(symbol).or_default()).extend(graph.targets(function, callee));
    }
    all
}

/// Numbers the variables in place of the registers. Returns those of the parameters, the high half
/// of each pointer, and how many there are.
fn rename(
    chunks: &mut [Chunk],
    order: &[usize],
    parameters: usize,
) -> (Vec<u32>, BTreeMap<u32, u32>, usize) {
    let code = Code {
        chunks,
        order,
        high: &|low| low + 1,
    };
    let (live, mut webs) = (code.live(), UnionFind::<u32>::new_empty());
    let mut starts: Vec<BTreeMap<u32, u32>> = (live.iter())
        .map(|it| it[0].iter().map(|&slot| (slot, webs.new_set())).collect())
        .collect();
    let mut given = |number| {
        *starts[0]
            .entry(register(number))
            .or_insert_with(|| webs.new_set())
    };
    let parameters = Vec::from_iter((0..parameters).map(&mut given));
    let (mut operands, mut highs) = (Vec::new(), Highs::default());
    for &index in order {
        let mut held = starts[index].clone();
        for (at, item) in chunks[index].items.iter().enumerate() {
            let reads = Vec::from_iter(code.reads(item));
            if let (Some(slot), []) = (code.writes(item), &reads[..]) {
                held.insert(slot, webs.new_set());
            }
            let slot = reads.first().copied().or(code.writes(item));
            operands.extend(slot.map(|it| ((index, at), held[&it])));
            highs.extend(reads.get(1).map(|it| ((index, at), held[it])));
        }
        for (slot, &web) in chunks[index].next.iter().flat_map(|it| &starts[it.0]) {
            webs.union(held[slot], web);
        }
    }
    // A half of a pointer has only one other half.
    let pointers = operands
        .iter()
        .filter_map(|(at, low)| Some([*low, *highs.get(at)?]));
    let (pointers, mut changed) = (Vec::from_iter(pointers), true);
    while std::mem::take(&mut changed) {
        let mut others = FxHashMap::default();
        for [one, other] in pointers
            .iter()
            .flat_map(|&[low, high]| [[low, high], [high, low]])
        {
            changed |= webs.union(*others.entry(webs.find(one)).or_insert(other), other);
        }
    }
    for ((index, at), web) in operands {
        if let Some(operand) = chunks[index].items[at].operand_mut() {
            operand.base = Base::Slot(webs.find(web));
        }
    }
    let pairs = pointers
        .into_iter()
        .map(|[low, high]| (webs.find(low), webs.find(high)));
    let parameters = parameters.into_iter().map(|it| webs.find(it));
    (parameters.collect(), pairs.collect(), webs.len())
}

struct Code<'a> {
    chunks: &'a [Chunk],
    order: &'a [usize],
    /// The high half of a pointer, from the low.
    high: &'a dyn Fn(u32) -> u32,
}

impl Code<'_> {
    fn reads(&self, item: &Item) -> impl Iterator<Item = u32> + use<> {
        let read = item
            .instruction()
            .and_then(|each| match (each.operand.base, each.mode) {
                (Base::Slot(low), Mode::IndirectY) => Some([Some(low), Some((self.high)(low))]),
                (Base::Slot(_), _) if matches!(each.mnemonic, Sta | Stx | Sty) => None,
                (Base::Slot(slot), _) => Some([Some(slot), None]),
                _ => None,
            });
        read.into_iter().flatten().flatten()
    }

    fn writes(&self, item: &Item) -> Option<u32> {
        let each = item.instruction()?;
        match (each.operand.base, each.mode) {
            (Base::Slot(slot), Mode::Absolute) if each.mnemonic.writes_memory(each.mode) => {
                Some(slot)
            }
            _ => None,
        }
    }

    /// For each chunk, what is live before each of its items and after the last.
    fn live(&self) -> Vec<Vec<Slots>> {
        let none = |chunk: &Chunk| vec![Slots::new(); chunk.items.len() + 1];
        let (mut live, mut changed) = (Vec::from_iter(self.chunks.iter().map(none)), true);
        while std::mem::take(&mut changed) {
            for &index in self.order.iter().rev() {
                let chunk = &self.chunks[index];
                let mut now =
                    Slots::from_iter(chunk.next.iter().flat_map(|it| live[it.0][0].clone()));
                for (at, item) in chunk.items.iter().enumerate().rev() {
                    live[index][at + 1] = now.clone();
                    self.writes(item).inspect(|it| _ = now.remove(it));
                    now.extend(self.reads(item));
                }
                changed |= std::mem::replace(&mut live[index][0], now) != live[index][0];
            }
        }
        live
    }

    /// For each item of a chunk that stores A, X or Y, the variables that hold that byte already.
    fn copied(&self, index: usize) -> Vec<Slots> {
        let mut held: [Slots; 3] = Default::default();
        let one = |item: &Item| {
            let mnemonic = item.instruction().map_or(Jsr, |it| it.mnemonic);
            let among = |family: [_; 3]| family.iter().position(|&it| it == mnemonic);
            let stored = among([Sta, Stx, Sty]);
            let sources = stored.map_or(Slots::new(), |it| held[it].clone());
            if let Some(slot) = self.writes(item) {
                held.iter_mut().for_each(|it| _ = it.remove(&slot));
                stored.inspect(|&it| _ = held[it].insert(slot));
                return sources;
            }
            match mnemonic {
                _ if let Some(to) = among([Lda, Ldx, Ldy]) => {
                    let reads = Slots::from_iter(self.reads(item));
                    held[to] = Some(reads).filter(|it| it.len() == 1).unwrap_or_default();
                }
                Tax => held[1] = held[0].clone(),
                Tay => held[2] = held[0].clone(),
                Txa => held[0] = held[1].clone(),
                Tya => held[0] = held[2].clone(),
                Inx | Dex => held[1].clear(),
                Iny | Dey => held[2].clear(),
                Sta | Stx | Sty | Cmp | Cpx | Cpy | Clc | Sec | Inc | Dec => {}
                Adc | Sbc | And | Ora | Eor | Asl | Lsr | Rol | Ror => held[0].clear(),
                _ => held = Default::default(),
            }
            sources
        };
        self.chunks[index].items.iter().map(one).collect()
    }

    /// All that is live or written from this item on, up to the next call.
    fn until_call(&self, live: &[Vec<Slots>], index: usize, first: usize) -> Slots {
        let (mut all, mut pending, mut seen) =
            (Slots::new(), vec![(index, first)], BTreeSet::new());
        while let Some((index, first)) = pending.pop() {
            let items = &self.chunks[index].items[first..];
            let call = items.iter().position(|it| it.is(Jsr));
            let length = call.unwrap_or(items.len());
            all.extend(live[index][first..=first + length].iter().flatten());
            all.extend(items[..length].iter().filter_map(|it| self.writes(it)));
            let onward = self.chunks[index].next.iter().filter(|_| call.is_none());
            pending.extend(onward.filter(|it| seen.insert(it.0)).map(|it| (it.0, 0)));
        }
        all
    }
}
