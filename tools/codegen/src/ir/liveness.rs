//! Which values are still needed at the start of each block.

use super::{BlockId, Cfg, Function, Value};

pub struct Liveness {
    /// Sorted; without the block's own parameters.
    live_in: Vec<Vec<Value>>,
}

impl Liveness {
    pub fn new<O>(function: &Function<O>, cfg: &Cfg) -> Self {
        let defined_in = function.defining_blocks();
        let mut users = vec![Vec::new(); function.value_count()];
        for &block in &cfg.order {
            for value in function[block]
                .uses()
                .filter(|&value| !function.is_constant(value))
            {
                users[value.index()].push(block);
            }
        }
        let mut live_in = vec![Vec::new(); function.blocks.len()];
        for (index, mut pending) in users.into_iter().enumerate() {
            let value = Value::new(index);
            while let Some(block) = pending.pop() {
                let live: &mut Vec<Value> = &mut live_in[block.index()];
                if block != defined_in[index] && live.last() != Some(&value) {
                    live.push(value);
                    pending.extend(cfg.predecessors(block).iter().map(|&(source, _)| source));
                }
            }
        }
        Self { live_in }
    }

    pub fn live_in(&self, block: BlockId) -> &[Value] {
        &self.live_in[block.index()]
    }

    pub fn is_live_in(&self, block: BlockId, value: Value) -> bool {
        self.live_in(block).binary_search(&value).is_ok()
    }

    /// What is live just before the exit of `block`, sorted.
    pub fn at_exit<O>(&self, function: &Function<O>, block: BlockId) -> Vec<Value> {
        let exit = &function[block].exit;
        let later = exit
            .edges
            .iter()
            .flat_map(|edge| self.live_in(edge.target))
            .copied();
        let used = exit.uses().filter(|&value| !function.is_constant(value));
        let mut live: Vec<Value> = later.chain(used).collect();
        live.sort_unstable();
        live.dedup();
        live
    }

    /// Shows `visit` each instruction's number, last first, and what is live after it apart from
    /// its own results.
    pub fn walk_back<O>(
        &self,
        function: &Function<O>,
        block: BlockId,
        mut visit: impl FnMut(usize, &[Value]),
    ) {
        let mut live = self.at_exit(function, block);
        for (number, instruction) in function[block].instructions.iter().enumerate().rev() {
            live.retain(|value| !instruction.results.contains(value));
            visit(number, &live);
            for &arg in instruction
                .args
                .iter()
                .filter(|&&arg| !function.is_constant(arg))
            {
                if let Err(place) = live.binary_search(&arg) {
                    live.insert(place, arg);
                }
            }
        }
    }
}
