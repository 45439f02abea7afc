//! Reads a byte from the field that holds it, in place of passing it from block to block.
//!
//! LLVM keeps a copy of a field that has just been loaded or stored on every way into a join. With
//! no registers to keep it in, that is a second store on each way.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::held::{LOAD, STORE, Site, is_held, load};
use super::{Function, place};
use crate::ir::{BlockId, Cfg, Liveness, Value, cleanup};
use crate::module::{Home, Module};

type Place = [Value; 3];

/// In bytes and in cycles: a load from a field, and a load or a store of a variable.
const FIELD: [f32; 2] = [3.0, 4.5];
const MOVE: [f32; 2] = [2.0, 3.0];

/// A parameter, by its block and its number there.
type Parameter = (BlockId, usize);

pub fn run(module: &Module, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let groups = candidates(module, function, &cfg);
    if groups.is_empty() {
        return false;
    }
    let planner = Planner::new(module, function, &cfg);
    let plans = groups.into_iter().flat_map(|(place, all)| {
        let plans = planner
            .webs(place, all)
            .into_iter()
            .filter_map(|web| planner.plan(place, &web));
        plans
            .flatten()
            .map(|(site, byte)| (site, byte, place))
            .collect::<Vec<_>>()
    });
    let mut plans: Vec<(Site, Value, Place)> = plans.collect();
    // A place cannot be found by an index that is itself read again.
    let replaced: Vec<Value> = plans.iter().map(|it| it.1).collect();
    plans.retain(|it| !replaced.contains(&it.2[2]));
    plans.sort_by_key(|it| std::cmp::Reverse(it.0));
    for group in plans.chunk_by(|a, b| a.0 == b.0) {
        for (earlier, &((block, at), byte, place)) in group.iter().enumerate() {
            let (fresh, block) = (function.new_value(8), &mut function[block]);
            let rename = |it: &mut Value| *it = if *it == byte { fresh } else { *it };
            let location = match block.instructions.get_mut(at + earlier) {
                Some(each) => {
                    each.args.iter_mut().for_each(rename);
                    each.location
                }
                None => {
                    block.exit.uses_mut().for_each(rename);
                    block.exit.location
                }
            };
            block.instructions.insert(at, load(&place, fresh, location));
        }
    }
    (!plans.is_empty())
        .then(|| cleanup::tidy(function))
        .is_some()
}

/// The parameters that get a byte which is loaded from some field or stored there, by that field.
fn candidates(module: &Module, function: &Function, cfg: &Cfg) -> BTreeMap<Place, Vec<Parameter>> {
    let mut places: FxHashMap<Value, Place> = FxHashMap::default();
    for each in function
        .instructions()
        .filter(|it| it.op == LOAD || it.op == STORE)
    {
        let byte = *each.results.first().unwrap_or(&each.args[0]);
        // What the program places may be colour RAM, or under a ROM.
        let is_plain = |&[low, high, _]: &Place| {
            let data = function
                .fixed_address(low, high)
                .and_then(|it| module.data(it.symbol()?));
            data.is_some_and(|it| {
                !matches!(
                    it.home,
                    Home::Placed(_) | Home::Reserved(_) | Home::ZeroPage
                )
            })
        };
        let place = place(Some(each.op), &each.args).filter(is_plain);
        places.extend(
            place
                .filter(|_| !function.is_constant(byte))
                .map(|it| (byte, it)),
        );
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &block in &cfg.order[1..] {
        for (number, &parameter) in function[block].parameters.iter().enumerate() {
            let mut passed = (cfg.predecessors(block).iter())
                .map(|&(source, edge)| function[source].exit.edges[edge].args[number]);
            let Some(place) = passed.find_map(|it| places.get(&it).copied()) else {
                continue;
            };
            if !function[block].parameters.contains(&place[2])
                && is_held(module, function, cfg, (parameter, &place), (block, 0))
            {
                places.insert(parameter, place);
                groups.entry(place).or_default().push((block, number));
            }
        }
    }
    groups
}

struct Planner<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: &'a Cfg,
    heat: Vec<f32>,
    liveness: Liveness,
    homes: Vec<BlockId>,
    users: FxHashMap<Value, Vec<Site>>,
}

impl<'a> Planner<'a> {
    fn new(module: &'a Module, function: &'a Function, cfg: &'a Cfg) -> Self {
        let mut users: FxHashMap<Value, Vec<Site>> = FxHashMap::default();
        for &id in &cfg.order {
            let block = &function[id];
            let args = (block.instructions.iter().enumerate())
                .flat_map(|(at, it)| it.args.iter().map(move |&arg| (arg, at)));
            for (arg, at) in args.chain(block.exit.uses().map(|it| (it, block.instructions.len())))
            {
                let sites = users.entry(arg).or_default();
                sites.extend((sites.last() != Some(&(id, at))).then_some((id, at)));
            }
        }
        Self {
            module,
            function,
            cfg,
            heat: cfg.frequencies(function).blocks,
            liveness: Liveness::new(function, cfg),
            homes: function.defining_blocks(),
            users,
        }
    }

    fn value(&self, (block, number): Parameter) -> Value {
        self.function[block].parameters[number]
    }

    fn passed(&self, (block, number): Parameter) -> impl Iterator<Item = (BlockId, Value)> {
        let edges = self.cfg.predecessors(block).iter();
        edges.map(move |&(source, edge)| {
            (source, self.function[source].exit.edges[edge].args[number])
        })
    }

    /// The sets of parameters that are passed to each other, and so stand or fall together.
    fn webs(&self, place: Place, all: Vec<Parameter>) -> Vec<Vec<Parameter>> {
        let mut webs: Vec<Vec<Parameter>> = Vec::new();
        let feeds = |from, to| self.passed(to).any(|it| it.1 == self.value(from));
        let is_ready = |it: &Parameter| self.cfg.dominates(self.homes[place[2].index()], it.0);
        for one in all.into_iter().filter(is_ready) {
            let touches =
                |web: &mut Vec<Parameter>| web.iter().any(|&it| feeds(it, one) || feeds(one, it));
            let joined = webs
                .extract_if(.., touches)
                .flatten()
                .chain([one])
                .collect();
            webs.push(joined);
        }
        webs
    }

    /// Where to load each parameter, if that is both shorter and quicker.
    fn plan(&self, field: Place, web: &[Parameter]) -> Option<Vec<(Site, Value)>> {
        let (function, mut gain, mut loads) = (self.function, [0.0; 2], Vec::new());
        let members: Vec<Value> = web.iter().map(|&it| self.value(it)).collect();
        let mut note = |block: BlockId, price: &dyn Fn(usize) -> f32| {
            gain = [
                gain[0] + price(0),
                gain[1] + price(1) * self.heat[block.index()],
            ];
        };
        // Whether a byte is wanted at a site for more than being passed within the web.
        let is_read = |byte: Value, &(block, at): &Site| {
            let exit = &function[block].exit;
            let mut passed = (exit.edges.iter())
                .flat_map(|it| it.args.iter().zip(&function[it.target].parameters));
            at < function[block].instructions.len()
                || exit.args.contains(&byte)
                || passed.any(|it| *it.0 == byte && !members.contains(it.1))
        };
        let reads = |byte: Value| {
            self.users
                .get(&byte)
                .into_iter()
                .flatten()
                .filter(move |it| is_read(byte, it))
        };
        for (&parameter, &byte) in web.iter().zip(&members) {
            for (source, arg) in self.passed(parameter).filter(|it| !members.contains(&it.1)) {
                let is_spared = !function.is_constant(arg) && reads(arg).next().is_none();
                note(source, &|kind| {
                    MOVE[kind] + if is_spared { FIELD[kind] } else { 0.0 }
                });
            }
            for &site @ (block, at) in reads(byte) {
                let user = function[block].instructions.get(at);
                let is_pointer = user
                    .and_then(|it| place(Some(it.op), &it.args))
                    .is_some_and(|it| it[..2].contains(&byte));
                let index = field[2];
                let has_index = function.is_constant(index)
                    || self.homes[index.index()] == block
                    || self.liveness.is_live_in(block, index);
                (has_index
                    && !is_pointer
                    && is_held(self.module, function, self.cfg, (byte, &field), site))
                .then_some(())?;
                // What is wanted at once would have come in a register.
                let is_prompt =
                    block == parameter.0 && at < 2 && function[block].parameters.len() < 3;
                let moves = if is_prompt {
                    -1.0
                } else if user.is_none() {
                    0.0
                } else {
                    1.0
                };
                note(block, &|kind| moves * MOVE[kind] - FIELD[kind]);
                loads.push((site, byte));
            }
        }
        (gain[0] >= 0.0 && gain[1] > 0.0).then_some(loads)
    }
}
