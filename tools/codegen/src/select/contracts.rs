//! What the registers hold where paths meet, found by trying changes and keeping those that pay.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Task;
use super::processor::{A, NOTHING, REGISTERS, Register, State, X, Y};
use super::search::{NARROW, NARROWEST, Outcome, Search};
use crate::byte::{Op, place};
use crate::ir::{BlockId, ENTRY, Value};

/// The searches that trying changes may take, in steps for each step of the function. This keeps
/// the time in proportion to the function's size.
const EFFORT: usize = 24;
/// Small functions and hot loops get this many steps besides.
const ALLOWANCE: usize = 6000;
const FAVOURITES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    /// A parameter of the join, a value that is live there, a constant, or nothing.
    pub value: Value,
    /// Its variable need not hold it.
    pub unsaved: bool,
}

pub type Contract = [Term; 3];

const FREE: Term = Term {
    value: NOTHING,
    unsaved: false,
};

/// By block; `None` for one that is no join, or whose contract is still open.
pub struct Contracts(Vec<Option<Contract>>);

impl Contracts {
    pub fn get(&self, block: BlockId) -> Option<&Contract> {
        self.0[block.index()].as_ref()
    }

    pub fn entry_state(&self, task: &Task, join: BlockId) -> State {
        let mut state = State::EMPTY;
        for (register, term) in self.get(join).into_iter().flatten().enumerate() {
            if term.value != NOTHING {
                state.registers[register] = task.original(term.value);
                let has_home = task.request.variables.home(term.value).is_some();
                if term.unsaved && !has_home && !state.is_unsaved(term.value) {
                    state.mark_unsaved(term.value);
                }
            }
        }
        state
    }
}

type Change = Vec<(BlockId, Contract)>;

struct Climber<'a> {
    task: &'a Task<'a>,
    contracts: Contracts,
    /// The join whose tree each block is in.
    tree_of: Vec<BlockId>,
    /// For each join, itself and the joins that its tree leads to. A search depends on their
    /// contracts alone.
    neighbours: FxHashMap<BlockId, Vec<BlockId>>,
    searched: FxHashMap<(BlockId, Vec<Option<Contract>>), Rc<Outcome>>,
    outcomes: FxHashMap<BlockId, Rc<Outcome>>,
    budget: usize,
    width: usize,
}

pub fn choose(task: &Task) -> Option<Contracts> {
    let function = task.function;
    let mut tree_of = vec![ENTRY; function.blocks.len()];
    for &block in &task.cfg.order {
        tree_of[block.index()] = if task.is_join(block) {
            block
        } else {
            tree_of[task.cfg.predecessors(block)[0].0.index()]
        };
    }
    let mut neighbours: FxHashMap<BlockId, Vec<BlockId>> = FxHashMap::default();
    for &block in &task.cfg.order {
        let targets = function[block].exit.edges.iter().map(|edge| edge.target);
        let joins = targets.chain([block]).filter(|&it| task.is_join(it));
        let tree = tree_of[block.index()];
        neighbours.entry(tree).or_default().extend(joins);
    }
    let budget = ALLOWANCE + EFFORT * (function.blocks.len() + function.instructions().count());
    let contracts = Contracts(vec![None; function.blocks.len()]);
    let mut climber = Climber {
        task,
        contracts,
        tree_of,
        neighbours,
        searched: FxHashMap::default(),
        outcomes: FxHashMap::default(),
        budget,
        width: match task.request.tradeoff.is_large() {
            true => NARROWEST,
            false => NARROW,
        },
    };
    let mut joins: Vec<BlockId> = task
        .cfg
        .order
        .iter()
        .copied()
        .filter(|&block| task.is_join(block))
        .collect();
    climber.start(&joins)?;

    let heat = |block: BlockId| task.frequencies.blocks[block.index()];
    joins.remove(0);
    joins.sort_by(|&a, &b| heat(b).total_cmp(&heat(a)));
    for _ in 0..3 {
        let mut improved = false;
        for &join in &joins {
            let mut changes = climber.local_changes(join);
            if let Some(index) = task.cfg.loops.iter().position(|cycle| cycle.header == join) {
                changes.extend(climber.loop_changes(index));
            }
            improved |= climber.take_best(changes)?;
        }
        if !improved {
            break;
        }
    }
    Some(climber.contracts)
}

impl Climber<'_> {
    fn search(&mut self, join: BlockId) -> Option<Rc<Outcome>> {
        let terms = self.neighbours[&join].iter();
        let key = (join, terms.map(|it| self.contracts.0[it.index()]).collect());
        if let Some(known) = self.searched.get(&key) {
            return Some(known.clone());
        }
        let mut search = Search {
            task: self.task,
            contracts: &self.contracts,
            width: self.width,
            chunks: None,
        };
        let outcome = Rc::new(search.tree(join)?);
        self.budget = self.budget.saturating_sub(outcome.steps);
        self.searched.insert(key, outcome.clone());
        Some(outcome)
    }

    /// A loop starts with empty registers, and any other join with what its busiest edge brings.
    fn start(&mut self, joins: &[BlockId]) -> Option<()> {
        let task = self.task;
        for &join in joins {
            let sources = task.cfg.predecessors(join);
            let contract = if join == ENTRY {
                let (parameters, uses) =
                    (&task.function[ENTRY].parameters, task.function.use_counts());
                let used = |register: Register| {
                    parameters
                        .get(register)
                        .filter(|value| uses[value.index()] > 0)
                };
                REGISTERS.map(|register| {
                    used(register).map_or(FREE, |&value| Term {
                        value,
                        unsaved: true,
                    })
                })
            } else if sources
                .iter()
                .any(|&(source, _)| task.cfg.position(source) >= task.cfg.position(join))
            {
                [FREE; 3]
            } else {
                self.natural(join).first().copied().unwrap_or([FREE; 3])
            };
            self.contracts.0[join.index()] = Some(contract);
            let outcome = self.search(join)?;
            self.outcomes.insert(join, outcome);
        }
        // The costs so far rest on guesses at contracts that were still open.
        for &join in joins.iter().filter(|_| joins.len() > 1) {
            let outcome = self.search(join)?;
            self.outcomes.insert(join, outcome);
        }
        Some(())
    }

    /// For each edge into `join`, the busiest first, the contract that it meets for nothing.
    fn natural(&self, join: BlockId) -> Vec<Contract> {
        let task = self.task;
        let mut sources = task.cfg.predecessors(join).to_vec();
        sources.sort_by(|a, b| {
            task.frequencies
                .edge(b.0, b.1)
                .total_cmp(&task.frequencies.edge(a.0, a.1))
        });
        let met_by = |(source, number): (BlockId, usize)| {
            let arrivals = &self.outcomes.get(&self.tree_of[source.index()])?.arrivals;
            let (_, _, state) = arrivals
                .iter()
                .find(|arrival| (arrival.0, arrival.1) == (source, number))?;
            let passed = task.function[source].exit.edges[number]
                .args
                .iter()
                .zip(&task.function[join].parameters);
            let live = task
                .liveness
                .live_in(join)
                .iter()
                .map(|value| (value, value));
            let names = passed
                .chain(live)
                .filter(|(before, _)| !task.function.is_undefined(task.original(**before)));
            Some(state.registers.map(|held| {
                let found = names
                    .clone()
                    .find(|(before, _)| task.original(**before) == held);
                found.map_or(FREE, |(&before, &value)| Term {
                    value,
                    unsaved: state.is_unsaved(before),
                })
            }))
        };
        sources.into_iter().take(3).filter_map(met_by).collect()
    }

    fn local_changes(&self, join: BlockId) -> Vec<Change> {
        let current = self.contracts.0[join.index()].unwrap_or([FREE; 3]);
        let mut all = self.natural(join);
        all.push([FREE; 3]);
        let edited = |register: Register, term| {
            let mut contract = current;
            contract[register] = term;
            contract
        };
        for (register, term) in current
            .into_iter()
            .enumerate()
            .filter(|(_, term)| *term != FREE)
        {
            all.push(edited(register, FREE));
            if !self.task.function.is_constant(term.value) {
                all.push(edited(
                    register,
                    Term {
                        unsaved: !term.unsaved,
                        ..term
                    },
                ));
            }
        }
        // A select's result is usually wanted in A.
        if let Some(&value) = self.task.function[join].parameters.last() {
            all.push([
                Term {
                    value,
                    unsaved: true,
                },
                FREE,
                FREE,
            ]);
        }
        all.into_iter()
            .map(|contract| vec![(join, contract)])
            .collect()
    }

    /// Keeps one variable or constant in one register all round a loop.
    fn loop_changes(&self, index: usize) -> Vec<Change> {
        let (task, cycle) = (self.task, &self.task.cfg.loops[index]);
        let variables = task.request.variables;
        let mut worth: FxHashMap<(Value, Register), f32> = FxHashMap::default();
        let mut written = Vec::new();
        for &block in &cycle.blocks {
            let mut note = |value: Value, registers: &[Register], weight: f32| {
                for &register in registers {
                    *worth.entry((variables.of(value), register)).or_default() +=
                        weight * task.frequencies.blocks[block.index()];
                }
            };
            for each in &task.function[block].instructions {
                match place(Some(each.op), &each.args) {
                    Some([low, high, index])
                        if task.function.fixed_address(low, high).is_none() =>
                    {
                        note(index, &[Y], 1.0)
                    }
                    Some([_, _, index]) if !task.function.is_constant(index) => {
                        note(index, &[X, Y], 1.0)
                    }
                    _ => {}
                }
                match each.op {
                    Op::Step(_) | Op::Count { .. } => note(each.args[0], &[X, Y], 1.5),
                    Op::Store { .. } => note(each.args[0], &[A], 0.8),
                    op if (op.takes_two_bytes()
                        || matches!(op, Op::ShiftLeft | Op::ShiftRight))
                        && !task.function.is_constant(each.args[0]) =>
                    {
                        note(each.args[0], &[A], 0.6)
                    }
                    _ => {}
                }
            }
            written.extend(
                task.function[block]
                    .definitions()
                    .map(|value| variables.of(value)),
            );
        }
        let mut favourites: Vec<_> = worth.into_iter().collect();
        favourites.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));

        let member = |variable: Value, join: BlockId| {
            let present = task.function[join]
                .parameters
                .iter()
                .chain(task.liveness.live_in(join));
            let mut present =
                present.filter(|&&value| !task.function.is_undefined(task.original(value)));
            present
                .find(|&&value| variables.of(value) == variable)
                .copied()
                .or(task.function.is_constant(variable).then_some(variable))
        };
        let pin = |(variable, register): (Value, Register), join: BlockId| {
            let (value, contract) = (member(variable, join)?, self.contracts.get(join)?);
            let mut contract = contract.map(|term| if term.value == value { FREE } else { term });
            contract[register] = Term {
                value,
                unsaved: written.contains(&variable),
            };
            Some((join, contract))
        };
        let carried = favourites
            .into_iter()
            .map(|(choice, _)| choice)
            .filter(|choice| member(choice.0, cycle.header).is_some());
        let mut changes = Vec::new();
        for choice in carried.take(FAVOURITES) {
            changes.push(
                cycle
                    .blocks
                    .iter()
                    .filter_map(|&block| pin(choice, block))
                    .collect(),
            );
            changes.push(pin(choice, cycle.header).into_iter().collect());
        }
        changes
    }

    /// Tries the changes in turn, and keeps each that makes the code cheaper than it then is.
    fn take_best(&mut self, changes: Vec<Change>) -> Option<bool> {
        let mut improved = false;
        let mut tried: Vec<Change> = Vec::new();
        for mut change in changes {
            change.retain(|(join, contract)| self.contracts.get(*join) != Some(contract));
            if change.is_empty() || self.budget == 0 || tried.contains(&change) {
                continue;
            }
            tried.push(change.clone());
            let sources = |&(join, _): &(BlockId, Contract)| {
                self.task
                    .cfg
                    .predecessors(join)
                    .iter()
                    .map(|(source, _)| self.tree_of[source.index()])
                    .chain([join])
            };
            let mut trees: Vec<BlockId> = change.iter().flat_map(sources).collect();
            trees.sort_unstable();
            trees.dedup();
            self.swap(&mut change);
            let outcomes: Vec<Rc<Outcome>> = trees
                .iter()
                .map(|&tree| self.search(tree))
                .collect::<Option<_>>()?;
            let gain: f32 = trees
                .iter()
                .zip(&outcomes)
                .map(|(tree, new)| self.outcomes[tree].cost - new.cost)
                .sum();
            if gain > 0.01 {
                self.outcomes.extend(trees.into_iter().zip(outcomes));
                improved = true;
            } else {
                self.swap(&mut change);
            }
        }
        Some(improved)
    }

    fn swap(&mut self, change: &mut Change) {
        for (join, contract) in change {
            *contract = self.contracts.0[join.index()]
                .replace(*contract)
                .unwrap_or([FREE; 3]);
        }
    }
}
