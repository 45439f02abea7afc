//! The locals that nothing but their own function can reach, and all that it does with them.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ranges::Ranges;
use super::strides::gcd;
use super::sums::{Reach, Sum};
use super::{Function, Op};
use crate::ir::{BlockId, Cfg, Constant, SymbolId, Value};
use crate::module::{Home, Module};

/// A local with more accesses than this is left out, since each is compared with all.
const MOST_ACCESSES: usize = 512;

/// An instruction, as its block and its number there.
pub type Site = (BlockId, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A load or a store of this width, at a constant address.
    Field(u16),
    /// A fill with this byte, of a constant length at a constant address.
    Fill(u8),
    Other,
}

pub struct Access {
    pub site: Site,
    /// Which of the instruction's arguments is the pointer.
    pub argument: usize,
    pub sum: Sum,
    /// Where it may start, and all the bytes of the local that it may reach.
    pub starts: Reach,
    pub bytes: Range<usize>,
    /// If that is a constant, and within the local.
    pub size: Option<usize>,
    pub kind: Kind,
    pub writes: bool,
}

impl Access {
    /// How far past this one's start the other's may be, if they then share a byte.
    pub fn overlaps(&self, other: &Self) -> impl Iterator<Item = i64> {
        let step = |it: &Self| {
            if it.starts.first == it.starts.last {
                0
            } else {
                it.starts.step as u64
            }
        };
        let step = gcd(step(self), step(other)) as i64;
        let [ours, theirs] = [self, other].map(|it| it.size.unwrap_or(it.bytes.len()) as i64);
        let lead = other.starts.first as i64 - self.starts.first as i64;
        let meet = self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end;
        let leads = if meet { 1 - theirs..ours } else { 0..0 };
        leads.filter(move |it| (it - lead).checked_rem(step).unwrap_or(it - lead) == 0)
    }
}

/// How many of an instruction's first arguments are pointers that it only goes through.
fn pointers_of(op: Op) -> usize {
    match op {
        Op::Load { volatile: false } | Op::Store { volatile: false } => 1,
        Op::Offset { .. } | Op::FillMemory => 1,
        Op::CopyMemory { .. } => 2,
        _ => 0,
    }
}

/// The pointers into those of the function's locals that nothing else can reach.
pub fn pointers(module: &Module, function: &Function) -> FxHashMap<Value, SymbolId> {
    let home = Home::Frame(function.header.symbol);
    let is_own = |symbol| module.data(symbol).is_some_and(|it| it.home == home);
    follow(function, is_own, |_, _| false).0
}

/// The pointers into those of the wanted objects that the function keeps to itself, and the objects
/// that it lets go. `ignores` tells whether a callee has no use for an argument.
pub fn follow(
    function: &Function,
    is_wanted: impl Fn(SymbolId) -> bool,
    ignores: impl Fn(SymbolId, usize) -> bool,
) -> (FxHashMap<Value, SymbolId>, FxHashSet<SymbolId>) {
    let own = |value| match function.constant(value)? {
        Constant::Address(symbol, _) | Constant::Low(symbol, _) | Constant::High(symbol, _) => {
            is_wanted(symbol).then_some((value, symbol))
        }
        _ => None,
    };
    let values = (0..function.value_count()).map(Value::new);
    let mut owners: FxHashMap<Value, SymbolId> = values.filter_map(own).collect();
    if owners.is_empty() {
        return Default::default();
    }
    let (mut used, mut escaped) = (FxHashSet::default(), FxHashSet::default());
    for block in Cfg::new(function).order {
        for each in &function[block].instructions {
            let (through, others) = each.args.split_at(pointers_of(each.op));
            let is_kept = |number| matches!(each.op, Op::Call(callee) if ignores(callee, number));
            let others = others.iter().enumerate().filter(|it| !is_kept(it.0));
            escaped.extend(others.filter_map(|(_, arg)| owners.get(arg).copied()));
            used.extend(through.iter().filter_map(|arg| owners.get(arg).copied()));
            if let Op::Offset { .. } = each.op
                && let Some(&local) = owners.get(&each.args[0])
            {
                owners.insert(each.results[0], local);
            }
        }
        let passed = function[block].exit.uses();
        escaped.extend(passed.filter_map(|arg| owners.get(&arg).copied()));
    }
    owners.retain(|_, local| used.contains(local) && !escaped.contains(local));
    (owners, escaped)
}

/// Each local's, in the order of the blocks, unless it has too many.
pub fn accesses(
    module: &Module,
    function: &Function,
    ranges: &Ranges,
    owners: &FxHashMap<Value, SymbolId>,
) -> BTreeMap<SymbolId, Vec<Access>> {
    let mut all = all_accesses(module, function, ranges, owners);
    all.retain(|_, accesses| accesses.len() <= MOST_ACCESSES);
    all
}

pub fn all_accesses(
    module: &Module,
    function: &Function,
    ranges: &Ranges,
    owners: &FxHashMap<Value, SymbolId>,
) -> BTreeMap<SymbolId, Vec<Access>> {
    let mut all = BTreeMap::<SymbolId, Vec<Access>>::new();
    for &block in &ranges.cfg.order {
        for (number, each) in function[block].instructions.iter().enumerate() {
            for (argument, &pointer) in each.args[..pointers_of(each.op)].iter().enumerate() {
                let Some(&local) = owners.get(&pointer) else {
                    continue;
                };
                let field = |value| {
                    let width = function.width(value);
                    (Kind::Field(width), width.div_ceil(8).into(), true)
                };
                let (kind, length, is_known) = match each.op {
                    Op::Offset { .. } => continue,
                    Op::Load { .. } => field(each.results[0]),
                    Op::Store { .. } => field(each.args[2]),
                    op => {
                        let numbers = [1, 2].map(|arg| function.as_integer(each.args[arg]));
                        let kind = match (op, numbers) {
                            (Op::FillMemory, [Some(byte), Some(_)]) => Kind::Fill(byte as u8),
                            _ => Kind::Other,
                        };
                        let length = ranges.at(each.args[2], block).greatest().min(0xffff);
                        (kind, length as usize, numbers[1].is_some())
                    }
                };
                let (sum, size) = (
                    Sum::of(function, ranges, pointer, block),
                    module.data(local).map_or(0, |it| it.size),
                );
                let (reach, size) = (sum.reach(function, size), usize::from(size));
                let is_inside = reach.is_some_and(|it| it.first + length <= size);
                let starts = reach.unwrap_or(Reach {
                    first: 0,
                    last: size,
                    step: 1,
                });
                all.entry(local).or_default().push(Access {
                    site: (block, number),
                    argument,
                    sum,
                    starts,
                    bytes: starts.first..(starts.last + length).min(size),
                    size: (is_known && is_inside).then_some(length),
                    kind: if is_inside && function.is_constant(pointer) {
                        kind
                    } else {
                        Kind::Other
                    },
                    writes: argument == 0 && !matches!(each.op, Op::Load { .. }),
                });
            }
        }
    }
    all
}
