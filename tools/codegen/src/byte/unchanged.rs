//! Uses the knowledge that a place still holds the byte that was loaded from it.
//!
//! Storing it back is needless. So a store after a join moves to the ways in that have changed the
//! byte, as for `x = x.min(9)`. A step of a byte that was loaded for a test becomes `INC` or `DEC`.

use super::held::{LOAD, STORE, Site, is_held};
use super::schedule::conflict;
use super::{Function, Instruction, Op};
use crate::ir::{BlockId, Cfg, Definitions, Edge, Exit, Value, cleanup};
use crate::machine::Mnemonic;
use crate::module::Module;

/// A store that is further into its block stays there.
const FARTHEST: usize = 40;

pub fn run(module: &Module, function: &mut Function) -> bool {
    let definitions = Definitions::of(function);
    let memory = Memory {
        module,
        definitions,
    };
    let (mut cfg, mut changed) = (Cfg::new(function), false);
    let mut uses = function.use_counts();
    for block in function.block_ids().skip(1) {
        while let Some((at, edges)) = memory.needless(function, &cfg, &uses, block) {
            let store = function[block].instructions.remove(at);
            for (source, number, byte) in edges {
                let (between, mut store) = (function.new_block(&[]), store.clone());
                let edge = &mut function[source].exit.edges[number];
                let stub = Edge {
                    unlikely: edge.unlikely,
                    ..Edge::to(between, &[])
                };
                let onward = std::mem::replace(edge, stub);
                function[between].exit = Exit::jump(onward, store.location);
                store.args[0] = byte;
                function[between].instructions.push(store);
            }
            (cfg, changed) = (Cfg::new(function), true);
        }
    }
    if changed {
        cleanup::tidy(function);
        (cfg, uses) = (Cfg::new(function), function.use_counts());
    }
    let memory = Memory {
        module,
        definitions: if changed {
            Definitions::of(function)
        } else {
            memory.definitions
        },
    };
    for &block in &cfg.order {
        for at in (0..function[block].instructions.len()).rev() {
            let each = &function[block].instructions[at];
            let is_loaded = |it: Value| memory.definitions.instruction(it).is_some();
            if each.op == STORE
                && is_loaded(each.args[0])
                && memory.holds(function, &cfg, each.args[0], &each.args[1..], (block, at))
            {
                function[block].instructions.remove(at);
                changed = true;
            } else if let Some(mnemonic) = memory.step(function, &cfg, &uses, (block, at)) {
                let store = &mut function[block].instructions[at];
                store.op = Op::Modify(mnemonic);
                store.args.remove(0);
                changed = true;
            }
        }
    }
    changed.then(|| cleanup::remove_dead_code(function));
    changed
}

struct Memory<'a> {
    module: &'a Module,
    definitions: Definitions<Op>,
}

/// An edge, by its source and its number, and a byte that it passes.
type Passing = (BlockId, usize, Value);

impl Memory<'_> {
    /// A store of one of the block's parameters that is better made on some edges alone.
    fn needless(
        &self,
        function: &Function,
        cfg: &Cfg,
        uses: &[u32],
        block: BlockId,
    ) -> Option<(usize, Vec<Passing>)> {
        let (parameters, instructions) =
            (&function[block].parameters, &function[block].instructions);
        (!parameters.is_empty()).then_some(())?;
        let stores = instructions.iter().enumerate().take(FARTHEST);
        stores
            .filter(|(_, it)| it.op == STORE)
            .find_map(|(at, store)| {
                let number = parameters.iter().position(|&it| it == store.args[0])?;
                let is_ready = function[block]
                    .definitions()
                    .all(|it| !store.args[1..].contains(&it));
                let is_clear = |it| !conflict(self.module, function, store, it);
                (is_ready && instructions[..at].iter().all(is_clear)).then_some(())?;
                let passed = |&(source, edge): &(BlockId, usize)| {
                    (source, edge, function[source].exit.edges[edge].args[number])
                };
                let is_held = |&(source, _, byte): &Passing| {
                    let end = function[source].instructions.len();
                    self.holds(function, cfg, byte, &store.args[1..], (source, end))
                };
                let (held, new): (Vec<_>, Vec<_>) = cfg
                    .predecessors(block)
                    .iter()
                    .map(passed)
                    .partition(is_held);
                // A byte that is only stored needs no variable either, which pays for more stores.
                let spare = if uses[store.args[0].index()] == 1 {
                    held.len()
                } else {
                    0
                };
                (!held.is_empty() && new.len() <= 1 + spare && new.iter().all(|it| it.0 != block))
                    .then_some((at, new))
            })
    }

    /// The instruction that can stand in for a store.
    fn step(&self, function: &Function, cfg: &Cfg, uses: &[u32], site: Site) -> Option<Mnemonic> {
        let store = Some(&function[site.0].instructions[site.1]).filter(|it| it.op == STORE)?;
        let (Op::Step(step @ (1 | -1)), &[byte]) = self.definitions.get(store.args[0])? else {
            return None;
        };
        function.fixed_address(store.args[1], store.args[2])?;
        let is_wanted = uses[store.args[0].index()] == 1 && uses[byte.index()] > 1;
        (is_wanted && self.holds(function, cfg, byte, &store.args[1..], site)).then_some(
            if step == 1 {
                Mnemonic::Inc
            } else {
                Mnemonic::Dec
            },
        )
    }

    /// Whether `byte`, which is a parameter or was loaded from `place`, is still there at `site`.
    fn holds(
        &self,
        function: &Function,
        cfg: &Cfg,
        byte: Value,
        place: &[Value],
        site: Site,
    ) -> bool {
        let is_source = |it: &Instruction| it.op == LOAD && it.args[..] == *place;
        !function.is_constant(byte)
            && self.definitions.instruction(byte).is_none_or(is_source)
            && is_held(self.module, function, cfg, (byte, place), site)
    }
}
