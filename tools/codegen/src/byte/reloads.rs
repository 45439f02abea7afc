//! Loads an element of an array again where it is wanted, if that beats keeping it in a variable.
//!
//! The byte may have been loaded from there, or stored there. One that needs no index can have its
//! place as its variable instead: see `variables::homes`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::schedule::conflict;
use super::{Function, Instruction, Op, place, place_start};
use crate::ir::{BlockId, Cfg, Liveness, Value, cleanup};
use crate::module::{Home, Module};

/// How many instructions are searched, between a byte's source and its uses, for what may change it.
const FARTHEST: usize = 160;
/// In bytes and in cycles: a load from a place, and a load or a store of a variable.
const LOAD: [f32; 2] = [3.0, 4.0];
const MOVE: [f32; 2] = [2.0, 3.0];

/// An instruction, or with a number past the last the block's exit.
type Site = (BlockId, usize);

struct Planner<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: Cfg,
    heat: Vec<f32>,
    uses: Vec<u32>,
    liveness: Liveness,
}

pub fn run(module: &Module, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let mut users: FxHashMap<Value, Vec<Site>> = FxHashMap::default();
    let (mut sources, mut kept) = (Vec::new(), FxHashSet::default());
    for &block in &cfg.order {
        let (instructions, exit) = (&function[block].instructions, &function[block].exit);
        let ops = instructions.iter().map(|each| (Some(each.op), &each.args));
        for (number, (op, args)) in ops.chain([(None, &exit.args)]).enumerate() {
            for &arg in args.iter().filter(|&&arg| !function.is_constant(arg)) {
                users.entry(arg).or_default().push((block, number));
            }
            let Some([low, high, index]) = place(op, args) else {
                continue;
            };
            kept.extend([low, high]);
            // What the program places may be colour RAM, or under a ROM.
            let data = (function.fixed_address(low, high)).and_then(|it| module.data(it.symbol()?));
            if !function.is_constant(index)
                && data.is_some_and(|it| !matches!(it.home, Home::Placed(_) | Home::Reserved(_)))
            {
                sources.extend(match op {
                    Some(Op::Load { volatile: false }) => {
                        Some((instructions[number].results[0], (block, number)))
                    }
                    Some(Op::Store { volatile: false }) => Some((args[0], (block, number))),
                    _ => None,
                });
            }
        }
        kept.extend(exit.edges.iter().flat_map(|edge| &edge.args));
    }
    let planner = Planner {
        module,
        function,
        heat: cfg.frequencies(function).blocks,
        uses: function.use_counts(),
        liveness: Liveness::new(function, &cfg),
        cfg,
    };
    let homes = function.defining_blocks();
    // Before each site, the loads to make again, and the sites that then use each.
    let mut plans: Vec<(Value, Instruction, Vec<Site>)> = Vec::new();
    for (byte, site) in sources {
        let Some(users) = users.get(&byte).filter(|_| !kept.contains(&byte)) else {
            continue;
        };
        let source = &function[site.0].instructions[site.1];
        let load = Instruction {
            op: Op::Load { volatile: false },
            args: source.args[place_start(Some(source.op), &source.args).unwrap_or(0)..].into(),
            results: [byte].as_slice().into(),
            ..*source
        };
        let index = load.args[2];
        let defined =
            (function[site.0].instructions.iter()).position(|it| it.results.contains(&byte));
        if homes[byte.index()] == site.0
            && let Some(groups) =
                defined.and_then(|at| planner.plan(&load, (site.0, at), site, users))
            && plans.iter().all(|it| it.0 != index)
        {
            kept.extend([byte, index]);
            plans.extend(groups.into_iter().map(|group| (byte, load.clone(), group)));
        }
    }
    for (byte, load, group) in &mut plans {
        load.results[0] = function.new_value(8);
        for &(block, number) in group.iter() {
            let block = &mut function[block];
            let args = block
                .instructions
                .get_mut(number)
                .map_or(&mut block.exit.args, |it| &mut it.args);
            (args.iter_mut().filter(|arg| *arg == byte)).for_each(|arg| *arg = load.results[0]);
        }
    }
    plans.sort_by_key(|(_, _, group)| std::cmp::Reverse(group[0]));
    for (_, load, group) in &plans {
        function[group[0].0]
            .instructions
            .insert(group[0].1, load.clone());
    }
    if !plans.is_empty() {
        cleanup::remove_dead_code(function);
    }
    !plans.is_empty()
}

impl Planner<'_> {
    /// The runs of uses that should each have a load of their own.
    fn plan(
        &self,
        load: &Instruction,
        defined: Site,
        source: Site,
        users: &[Site],
    ) -> Option<Vec<Vec<Site>>> {
        let (byte, mut groups) = (load.results[0], vec![vec![defined]]);
        for &user in users {
            let is_near = |group: &&mut Vec<Site>| {
                group
                    .iter()
                    .rev()
                    .take(4)
                    .any(|&it| self.stays(byte, it, user))
            };
            match groups.iter_mut().rev().take(4).find(is_near) {
                Some(group) => group.push(user),
                None => groups.push(vec![user]),
            }
        }
        let first = groups.remove(0);
        (defined == source || first.contains(&source)).then_some(())?;
        let gain = |kind: usize| {
            let weight = |site: Site| {
                if kind == 0 {
                    1.0
                } else {
                    self.heat[site.0.index()]
                }
            };
            let spared = MOVE[kind] + if first.len() == 1 { LOAD[kind] } else { 0.0 };
            let dearer = groups
                .iter()
                .map(|group| (LOAD[kind] - MOVE[kind]) * weight(group[0]));
            spared * weight(source) - dearer.sum::<f32>()
        };
        let pays = !groups.is_empty() && gain(0) >= 0.0 && gain(1) > 0.0;
        (pays
            && groups
                .iter()
                .all(|group| self.holds(load, source, group[0])))
        .then_some(groups)
    }

    /// Whether a byte that is in a register at `from` is likely to be there still at `to`.
    fn stays(&self, byte: Value, from: Site, to: Site) -> bool {
        let takes_a = |each: &Instruction| match each.op {
            Op::Subtract => {
                self.uses[each.results[0].index()] > 0 || !self.function.is_constant(each.args[2])
            }
            Op::Store { .. } | Op::Pass(..) => {
                each.args[0] != byte && !self.function.is_constant(each.args[0])
            }
            Op::Step(_) | Op::Modify(_) | Op::Load { .. } => false,
            _ => !each.results.contains(&byte),
        };
        let (mut block, mut end, mut passed) = (to.0, to.1, Vec::new());
        while block != from.0 {
            let &[(only, _)] = self.cfg.predecessors(block) else {
                return false;
            };
            passed.extend(&self.function[block].instructions[..end]);
            (block, end) = (only, self.function[only].instructions.len());
            if passed.len() > 16 || self.cfg.position(block) < self.cfg.position(from.0) {
                return false;
            }
        }
        let Some(rest) = self.function[block].instructions.get(from.1..end) else {
            return false;
        };
        passed.extend(rest.iter().take(17));
        let (op, args) = match self.function[to.0].instructions.get(to.1) {
            Some(each) => (Some(each.op), &each.args),
            None => (None, &self.function[to.0].exit.args),
        };
        if place(op, args).is_some_and(|[.., index]| index == byte) {
            return passed.len() <= 16 && passed.iter().all(|it| !matches!(it.op, Op::Call(_)));
        }
        // A second operand has to be in memory.
        let is_second = matches!(op, Some(Op::Subtract | Op::SignedLess)) && args[1] == byte;
        from == to || !is_second && passed.len() <= 16 && !passed.into_iter().any(takes_a)
    }

    /// Whether `load` gives the same byte at `user` as at `source`, with its index still at hand.
    fn holds(&self, load: &Instruction, source: Site, user: Site) -> bool {
        let (mut pending, mut seen) = (vec![user], Vec::new());
        let (index, mut indices, mut budget) = (load.args[2], Vec::new(), FARTHEST);
        if !self.cfg.dominates(source.0, user.0) || source.0 == user.0 && user.1 <= source.1 {
            return false;
        }
        while let Some((block, end)) = pending.pop() {
            let start = if block == source.0 { source.1 + 1 } else { 0 };
            let between = &self.function[block].instructions[start..end];
            let Some(left) = budget.checked_sub(1 + between.len()) else {
                return false;
            };
            budget = left;
            for each in between {
                if conflict(self.module, self.function, load, each) {
                    return false;
                }
                let needs_register = |&[low, high, other]: &[Value; 3]| {
                    other != index
                        && (!self.function.is_constant(other)
                            || self.function.fixed_address(low, high).is_none())
                };
                indices.extend(
                    place(Some(each.op), &each.args)
                        .filter(needs_register)
                        .map(|it| it[2]),
                );
            }
            for &(before, _) in self
                .cfg
                .predecessors(block)
                .iter()
                .filter(|_| block != source.0)
            {
                if !seen.contains(&before) {
                    seen.push(before);
                    pending.push((before, self.function[before].instructions.len()));
                }
            }
        }
        let later = &self.function[user.0].instructions[user.1..];
        let is_live = || {
            later.iter().any(|it| it.args.contains(&index))
                || self
                    .liveness
                    .at_exit(self.function, user.0)
                    .contains(&index)
        };
        indices.is_empty() && seen.len() <= 2
            || indices.iter().all(|&it| it == indices[0]) && is_live()
    }
}
