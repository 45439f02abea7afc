//! Gives locals that are never live together one address, where a function is passed each of them.
//!
//! That function then has a constant for its pointer, and its callers pass nothing.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Function, Op};
use crate::ir::calls::CallGraph;
use crate::ir::{self, Cfg, Constant, Operation, Substitution, SymbolId, Value};
use crate::module::{Data, Definition, Home, Module};

/// What is merged no longer shares memory with other frames.
const LARGEST: i32 = 64;
const MOST_MEMBERS: usize = 256;

/// A symbol and an offset.
pub type Place = (SymbolId, u16);

struct Life {
    function: usize,
    context: usize,
    /// Locals of the same function that are live when it starts.
    beside: FxHashSet<SymbolId>,
    /// The functions that may run while it is live.
    during: FixedBitSet,
}

#[derive(Default)]
pub struct Locals {
    lives: FxHashMap<SymbolId, Life>,
    /// Where each local, or earlier merger, has gone.
    moved: FxHashMap<SymbolId, Place>,
    members: FxHashMap<SymbolId, Vec<SymbolId>>,
}

impl Locals {
    /// Reads the lifetimes, and takes them out of the functions.
    pub fn new(module: &Module, functions: &mut [Function], graph: &CallGraph) -> Self {
        let mut below = vec![FixedBitSet::with_capacity(functions.len()); functions.len()];
        for cycle in &graph.cycles {
            let mut all = below[cycle[0]].clone();
            for &callee in cycle.iter().flat_map(|&index| &graph.callees[index]) {
                all.union_with(&below[callee]);
            }
            all.extend(cycle.iter().copied());
            cycle.iter().for_each(|&index| below[index] = all.clone());
        }
        let mut locals = Self::default();
        for (index, function) in functions.iter_mut().enumerate() {
            if !function.header.recursive {
                locals.follow(module, function, index, graph, &below);
            }
            for block in &mut function.blocks {
                block
                    .instructions
                    .retain(|each| !matches!(each.op, Op::Lifetime { .. }));
            }
        }
        locals
    }

    fn follow(
        &mut self,
        module: &Module,
        function: &Function,
        index: usize,
        graph: &CallGraph,
        below: &[FixedBitSet],
    ) {
        let is_own = |&symbol: &SymbolId| {
            module
                .data(symbol)
                .is_some_and(|data| data.home == Home::Frame(function.header.symbol))
        };
        let mut own: Vec<SymbolId> = function.addresses().filter(is_own).collect();
        own.sort_unstable();
        own.dedup();
        let number = |args: &[Value]| match function.constant(*args.first()?)? {
            Constant::Address(symbol, 0) => own.binary_search(&symbol).ok(),
            _ => None,
        };
        // A local that is never started is always live.
        let mut live_in = vec![FixedBitSet::with_capacity(own.len()); function.blocks.len()];
        live_in[0].insert_range(..);
        for marker in function
            .instructions()
            .filter(|each| each.op == Op::Lifetime { starts: true })
        {
            match number(&marker.args) {
                Some(local) => live_in[0].remove(local),
                None => return,
            }
        }
        let life = |_| Life {
            function: index,
            context: function.header.context,
            beside: live_in[0].ones().map(|local| own[local]).collect(),
            during: FixedBitSet::with_capacity(below.len()),
        };
        let mut lives: Vec<Life> = own.iter().map(life).collect();
        let (order, mut changed) = (Cfg::new(function).order, !own.is_empty());
        while std::mem::take(&mut changed) {
            for &block in &order {
                let mut live = live_in[block.index()].clone();
                for each in &function[block].instructions {
                    if let (Op::Lifetime { starts }, Some(local)) = (each.op, number(&each.args)) {
                        lives[local]
                            .beside
                            .extend(live.ones().filter(|_| starts).map(|other| own[other]));
                        live.set(local, starts);
                    }
                    for &callee in each
                        .op
                        .callee()
                        .map_or(&[][..], |callee| graph.targets(function, callee))
                    {
                        live.ones()
                            .for_each(|local| lives[local].during.union_with(&below[callee]));
                    }
                }
                for edge in &function[block].exit.edges {
                    changed |= !live.is_subset(&live_in[edge.target.index()]);
                    live_in[edge.target.index()].union_with(&live);
                }
            }
        }
        self.lives.extend(own.into_iter().zip(lives));
    }

    /// Where a place is now.
    pub fn resolve(&self, (mut symbol, mut offset): Place) -> Place {
        while let Some(&(to, start)) = self.moved.get(&symbol) {
            (symbol, offset) = (to, start.wrapping_add(offset));
        }
        (symbol, offset)
    }

    fn clash(&self, a: SymbolId, b: SymbolId) -> bool {
        let (Some(first), Some(second)) = (self.lives.get(&a), self.lives.get(&b)) else {
            return true;
        };
        first.context != second.context
            || first.beside.contains(&b)
            || second.beside.contains(&a)
            || first.during[second.function]
            || second.during[first.function]
    }

    /// Makes all these places one, if that can be done.
    pub fn merge(&mut self, module: &mut Module, places: &[Place]) -> Option<Place> {
        let mut places: Vec<Place> = places.iter().map(|&place| self.resolve(place)).collect();
        places.sort_unstable();
        places.dedup();
        if let &[only] = places.as_slice() {
            return Some(only);
        }
        let (mut before, mut after, mut all) = (0, 0, Vec::new());
        for &(symbol, offset) in &places {
            let data = module
                .data(symbol)
                .filter(|data| data.align == 1 && offset <= data.size)?;
            (before, after) = (before.max(offset), after.max(data.size - offset));
            let members = self
                .members
                .get(&symbol)
                .map_or(std::slice::from_ref(&symbol), Vec::as_slice);
            let clashes = |&member: &SymbolId| {
                all.iter()
                    .any(|&other| other == member || self.clash(member, other))
            };
            if all.len() > MOST_MEMBERS || members.iter().any(clashes) {
                return None;
            }
            all.extend(members);
        }
        (i32::from(before) + i32::from(after) <= LARGEST).then_some(())?;
        let data = Data::unset(before + after, Home::Anywhere);
        let merged = module.add(
            format!("__locals_{}", self.members.len()),
            Definition::Data(data),
        );
        self.members.insert(merged, all);
        self.moved.extend(
            places
                .into_iter()
                .map(|(symbol, offset)| (symbol, (merged, before - offset))),
        );
        Some((merged, before))
    }

    /// Puts the present addresses into `function`, and returns whether any has moved. Passes take
    /// two symbols for two objects, so a function must never have both an old name and a new.
    pub fn apply<O>(&self, function: &mut ir::Function<O>) -> bool {
        let mut substitution = Substitution::default();
        for value in (0..function.value_count()).map(Value::new) {
            let (make, place): (fn(SymbolId, u16) -> Constant, _) = match function.constant(value) {
                Some(Constant::Address(symbol, offset)) => (Constant::Address, (symbol, offset)),
                Some(Constant::Low(symbol, offset)) => (Constant::Low, (symbol, offset)),
                Some(Constant::High(symbol, offset)) => (Constant::High, (symbol, offset)),
                _ => continue,
            };
            if self.moved.contains_key(&place.0) {
                let (symbol, offset) = self.resolve(place);
                let moved = function.intern(function.width(value), make(symbol, offset));
                substitution.insert(value, moved);
            }
        }
        function.substitute(&substitution)
    }
}
