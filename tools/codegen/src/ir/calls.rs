//! The call graph. Functions are named by their place in the program's list.

use rustc_hash::FxHashMap;

use super::{Callee, Cfg, Function, Operation, SymbolId};

/// Past this many calls for one of `main`, the guesses mean little.
pub const HOTTEST: f32 = 4096.0;

#[derive(Default)]
pub struct CallGraph {
    by_symbol: FxHashMap<SymbolId, usize>,
    by_signature: FxHashMap<u64, Vec<usize>>,
    pub callees: Vec<Vec<usize>>,
    /// Sets of functions that can all reach each other, callees first.
    pub cycles: Vec<Vec<usize>>,
    cycle_of: Vec<usize>,
}

impl CallGraph {
    pub fn new<O: Operation>(functions: &[Function<O>]) -> Self {
        let headers = || {
            functions
                .iter()
                .map(|function| &function.header)
                .enumerate()
        };
        let mut graph = Self {
            by_symbol: headers()
                .map(|(index, header)| (header.symbol, index))
                .collect(),
            by_signature: FxHashMap::default(),
            callees: Vec::new(),
            cycles: Vec::new(),
            cycle_of: vec![0; functions.len()],
        };
        for (index, header) in headers() {
            if header.address_taken && header.context == 0 && !header.interrupt {
                graph
                    .by_signature
                    .entry(header.signature)
                    .or_default()
                    .push(index);
            }
        }
        let mut edges = petgraph::graph::DiGraph::<(), ()>::new();
        let nodes: Vec<_> = functions.iter().map(|_| edges.add_node(())).collect();
        for (index, function) in functions.iter().enumerate() {
            let calls = function.instructions().filter_map(|each| each.op.callee());
            let mut callees: Vec<usize> = calls
                .flat_map(|callee| graph.targets(function, callee))
                .copied()
                .collect();
            callees.sort_unstable();
            callees.dedup();
            edges.extend_with_edges(callees.iter().map(|&callee| (nodes[index], nodes[callee])));
            graph.callees.push(callees);
        }
        for cycle in petgraph::algo::kosaraju_scc(&edges) {
            cycle
                .iter()
                .for_each(|node| graph.cycle_of[node.index()] = graph.cycles.len());
            graph
                .cycles
                .push(cycle.iter().map(|node| node.index()).collect());
        }
        graph
    }

    pub fn index_of(&self, symbol: SymbolId) -> Option<usize> {
        self.by_symbol.get(&symbol).copied()
    }

    /// The functions that a call may enter. Outside `main`'s context an indirect call has been
    /// made direct for every Rust function, so what is left of it enters none.
    pub fn targets<O>(&self, caller: &Function<O>, callee: Callee) -> &[usize] {
        match callee {
            Callee::Direct(symbol) => self
                .by_symbol
                .get(&symbol)
                .map_or(&[], std::slice::from_ref),
            Callee::Indirect(_) if caller.header.context != 0 => &[],
            Callee::Indirect(signature) => self.with_signature(signature),
        }
    }

    pub fn with_signature(&self, signature: u64) -> &[usize] {
        self.by_signature.get(&signature).map_or(&[], Vec::as_slice)
    }

    pub fn in_one_cycle(&self, a: usize, b: usize) -> bool {
        self.cycle_of[a] == self.cycle_of[b]
    }

    pub fn is_recursive(&self, index: usize) -> bool {
        self.callees[index]
            .iter()
            .any(|&callee| self.in_one_cycle(index, callee))
    }

    pub fn callees_first(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.cycles.iter().flatten().copied()
    }

    /// Marks `roots` and all that they may call.
    pub fn reach(&self, roots: &[usize]) -> Vec<bool> {
        let mut reached = vec![false; self.callees.len()];
        let mut pending = roots.to_vec();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                pending.extend(&self.callees[index]);
            }
        }
        reached
    }

    /// A guess at how often each function is called in a row, by the busiest way to it.
    pub fn bursts<O: Operation>(&self, functions: &[Function<O>]) -> Vec<f32> {
        let mut bursts = vec![1.0f32; functions.len()];
        for index in self.callees_first().rev() {
            let function = &functions[index];
            let repeats = Cfg::new(function).frequencies(function).repeats;
            for (block, repeats) in function.blocks.iter().zip(repeats) {
                let calls = block.instructions.iter().filter_map(|it| it.op.callee());
                for &target in calls.flat_map(|callee| self.targets(function, callee)) {
                    bursts[target] = bursts[target].max((bursts[index] * repeats).min(HOTTEST));
                }
            }
        }
        bursts
    }

    /// A guess at how often each function is called.
    pub fn frequencies<O: Operation>(&self, functions: &[Function<O>]) -> Vec<f32> {
        let mut calls = vec![0.0f32; functions.len()];
        for index in self.callees_first().rev() {
            let function = &functions[index];
            let repeats = if function.header.recursive || function.header.interrupt {
                16.0
            } else {
                1.0
            };
            calls[index] = (calls[index].max(1.0) * repeats).min(HOTTEST);
            let heat = Cfg::new(function).frequencies(function).blocks;
            for (block, heat) in function.blocks.iter().zip(heat) {
                for callee in block
                    .instructions
                    .iter()
                    .filter_map(|each| each.op.callee())
                {
                    let targets = self.targets(function, callee);
                    for &target in targets.iter().filter(|&&t| !self.in_one_cycle(index, t)) {
                        calls[target] += calls[index] * heat / targets.len() as f32;
                    }
                }
            }
        }
        calls
    }
}
