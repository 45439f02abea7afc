//! A guess at how often each block and edge runs, for one call of the function.

use super::{BlockId, Cfg, ExitKind, Function, Test};

/// For a loop of which nothing is known.
pub const TRIPS: f32 = 8.0;
const MOST_REPEATS: f32 = 262_144.0;
const UNLIKELY: f32 = 1.0 / 32.0;
const PANICKING: f32 = 1e-9;

pub struct Frequencies {
    pub blocks: Vec<f32>,
    /// How often each block would run if no branch passed it by.
    pub repeats: Vec<f32>,
    edges: Vec<Vec<f32>>,
}

impl Frequencies {
    pub fn edge(&self, source: BlockId, number: usize) -> f32 {
        self.edges[source.index()][number]
    }
}

impl Cfg {
    pub fn frequencies<O>(&self, function: &Function<O>) -> Frequencies {
        let count = function.blocks.len();
        let mut doomed = vec![false; count];
        for &block in self.order.iter().rev() {
            let exit = &function[block].exit;
            doomed[block.index()] = exit.kind != ExitKind::Return
                && exit.edges.iter().all(|edge| doomed[edge.target.index()]);
        }
        // The outermost loop that an edge leaves.
        let left = |source, target| {
            self.loops_around(source)
                .take_while(|&index| !self.in_loop(index, target))
                .last()
        };
        let mut exits = vec![0.0f32; self.loops.len()];
        for &block in &self.order {
            for edge in &function[block].exit.edges {
                if let Some(index) = left(block, edge.target) {
                    exits[index] += if doomed[edge.target.index()] {
                        0.0
                    } else {
                        1.0
                    };
                }
            }
        }

        // `share` is the chance of reaching a block if every loop ran once.
        let mut share = vec![0.0f32; count];
        share[0] = 1.0;
        let mut result = Frequencies {
            blocks: vec![0.0; count],
            repeats: vec![0.0; count],
            edges: vec![Vec::new(); count],
        };
        let mut nested: Vec<f32> = Vec::new();
        for cycle in &self.loops {
            let around = cycle.parent.map_or(1.0, |parent| nested[parent]);
            nested.push((around * function[cycle.header].trips.unwrap_or(TRIPS)).min(MOST_REPEATS));
        }
        let repeats = |index: Option<usize>| index.map_or(1.0, |index| nested[index]);
        for &block in &self.order {
            let exit = &function[block].exit;
            let here = share[block.index()].clamp(PANICKING, 1.0);
            share[block.index()] = here;
            let innermost = self.loops_around(block).next();
            result.blocks[block.index()] = here * repeats(innermost);
            result.repeats[block.index()] = repeats(innermost);
            let weight = |number: usize| match &exit.edges[number] {
                edge if doomed[edge.target.index()] => PANICKING,
                edge if left(block, edge.target).is_some() => 0.0,
                edge if edge.unlikely => UNLIKELY,
                _ if number == 0 && exit.kind == ExitKind::Branch(Test::Equal) => 0.6,
                _ => 1.0,
            };
            let total = (0..exit.edges.len())
                .map(weight)
                .sum::<f32>()
                .max(PANICKING);
            for (number, edge) in exit.edges.iter().enumerate() {
                let (flow, within) = match left(block, edge.target) {
                    Some(index) if !doomed[edge.target.index()] => {
                        let leaving = &self.loops[index];
                        (share[leaving.header.index()] / exits[index], leaving.parent)
                    }
                    _ => (here * weight(number) / total, innermost),
                };
                result.edges[block.index()].push(flow * repeats(within));
                if self.position(edge.target) > self.position(block) {
                    share[edge.target.index()] += flow;
                }
            }
        }
        result
    }
}
