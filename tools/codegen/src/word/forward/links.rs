//! Finds the loads whose values are at hand, and passes those values where ways meet.

use rustc_hash::FxHashSet;

use super::accesses::{Access, Accesses};
use crate::ir::{BlockId, Builder, Cfg, Substitution, Value};
use crate::word::Function;

/// How many values are remembered at once.
const MOST_KNOWN: usize = 24;
/// How many pairs of parameters are compared, to show that two are the same.
const MOST_PAIRS: usize = 16;

/// Places, and what each holds.
type Known<'a> = Vec<(&'a Access, Value)>;

struct Linker<'a> {
    function: &'a mut Function,
    accesses: &'a Accesses<'a>,
    at_end: Vec<Known<'a>>,
    /// The new parameters in their order, each with its block and its place.
    added: Vec<(BlockId, &'a Access, Value)>,
}

/// Returns loads and stores, each with the value that is there before it. It leaves unused parameters.
pub fn find<'a>(function: &'a mut Function, accesses: &'a Accesses) -> Vec<(&'a Access, Value)> {
    let (cfg, at_end) = (
        &accesses.ranges.cfg,
        vec![Vec::new(); function.blocks.len()],
    );
    let (mut linker, mut links) = (
        Linker {
            function,
            accesses,
            at_end,
            added: Vec::new(),
        },
        Vec::new(),
    );
    for &block in &cfg.order {
        let mut known = linker.at_start(block);
        for access in &accesses.all[block.index()] {
            let Some(access) = access else {
                known.clear();
                continue;
            };
            let earlier = access.value.and_then(|_| linker.held(&known, access));
            links.extend(earlier.map(|it| (access, it)));
            if access.writes {
                known.retain(|it| accesses.are_apart(linker.function, it.0, access));
            } else if earlier.is_some() {
                continue;
            }
            known.extend(access.value.map(|value| (access, value)));
            known.drain(..known.len().saturating_sub(MOST_KNOWN));
        }
        linker.at_end[block.index()] = known;
    }
    linker.pass_values();
    let twins = linker.twins(&links);
    links.iter_mut().for_each(|it| it.1 = twins.resolve(it.1));
    linker.function.substitute(&twins);
    links
}

impl<'a> Linker<'a> {
    fn held(&self, known: &Known, place: &Access) -> Option<Value> {
        let is_it = |it: &&(&Access, Value)| self.accesses.are_same(self.function, it.0, place);
        known.iter().find(is_it).map(|it| it.1)
    }

    fn at_start(&mut self, block: BlockId) -> Known<'a> {
        let cfg = &self.accesses.ranges.cfg;
        let sources = cfg.predecessors(block).iter().map(|it| it.0);
        let sources: Vec<BlockId> = sources.filter(|&it| !cfg.dominates(block, it)).collect();
        let cycle = cfg
            .loops_around(block)
            .find(|&it| cfg.loops[it].header == block);
        let mut known = sources
            .first()
            .map_or(Vec::new(), |it| self.at_end[it.index()].clone());
        known.retain_mut(|(place, value)| {
            let mut differs = false;
            for other in sources[1..].iter().map(|it| &self.at_end[it.index()]) {
                // The range of an index is the one at its own access.
                let is_shared = other.iter().any(|it| std::ptr::eq(it.0, *place));
                match self.held(other, place) {
                    Some(held) if is_shared || place.sum.terms.is_empty() => {
                        differs |= held != *value
                    }
                    _ => return false,
                }
            }
            match cycle.map(|it| self.accesses.is_stored(self.function, it, place)) {
                Some(None) => return false,
                is_stored => differs |= is_stored == Some(Some(true)),
            }
            if differs {
                *value = self.function.new_value(self.function.width(*value));
                self.function[block].parameters.push(*value);
                self.added.push((block, place, *value));
            }
            true
        });
        known
    }

    fn pass_values(&mut self) {
        for &(block, place, parameter) in &self.added {
            for &(source, edge) in self.accesses.ranges.cfg.predecessors(block) {
                // Only for want of room can it have been forgotten.
                let value = self
                    .held(&self.at_end[source.index()], place)
                    .unwrap_or_else(|| {
                        let mut build = Builder::before_exit(self.function, source);
                        let pointer = place.sum.build(&mut build);
                        build.load(pointer, build.width(parameter), false)
                    });
                self.function[source].exit.edges[edge].args.push(value);
            }
        }
    }

    /// The new parameters that LLVM has made already, and those that it made.
    fn twins(&self, links: &[(&Access, Value)]) -> Substitution {
        let (mut loads, mut twins) = (Substitution::default(), Substitution::default());
        if self.added.is_empty() {
            return twins;
        }
        (links.iter().filter(|it| !it.0.writes)).for_each(|it| {
            it.0.value
                .into_iter()
                .for_each(|load| loads.insert(load, it.1))
        });
        let (function, homes) = (&*self.function, self.function.defining_blocks());
        for &(block, _, new) in &self.added {
            let older = function[block]
                .parameters
                .iter()
                .take_while(|&&it| it != new);
            let mut alike = older.filter(|&&it| function.width(it) == function.width(new));
            let cfg = &self.accesses.ranges.cfg;
            if let Some(&old) =
                alike.find(|&&old| are_twins(function, cfg, &homes, &loads, (new, old)))
            {
                twins.insert(new, old);
            }
        }
        twins
    }
}

/// Whether two parameters are always passed the same values, or twins.
fn are_twins(
    function: &Function,
    cfg: &Cfg,
    homes: &[BlockId],
    loads: &Substitution,
    pair: (Value, Value),
) -> bool {
    let (mut pending, mut seen) = (vec![pair], FxHashSet::default());
    while let Some((a, b)) = pending.pop() {
        if a == b || !seen.insert((a, b)) {
            continue;
        }
        let home = homes[a.index()];
        let position = |value| function[home].parameters.iter().position(|&it| it == value);
        let (Some(a), Some(b), [_, ..], ..MOST_PAIRS) =
            (position(a), position(b), cfg.predecessors(home), seen.len())
        else {
            return false;
        };
        pending.extend(cfg.predecessors(home).iter().map(|&(source, edge)| {
            let args = &function[source].exit.edges[edge].args;
            (loads.resolve(args[a]), loads.resolve(args[b]))
        }));
    }
    true
}
