//! The beam search along paths of blocks.
//!
//! The blocks that start from one contract form a tree. Its most travelled path is searched first,
//! and then each branch off that path, from the state that the search left there.

use smallvec::SmallVec;

use super::contracts::{Contract, Contracts};
use super::processor::{A, NOTHING, Processor, State, X, Y};
use super::{Task, exits, forms};
use crate::byte::Op;
use crate::ir::{Block, BlockId, ExitKind};
use crate::machine::layout::{Chunk, End};

/// How many states survive each step: when comparing contracts, and for the final code.
pub const NARROW: usize = 5;
const WIDE: usize = 16;
/// For the contracts of a large program, which take most of its time to compile.
pub const NARROWEST: usize = 3;

/// What a store or a load of a variable takes, in bytes and in cycles.
const MOVE: (f32, f32) = (2.0, 3.0);
/// A jump takes 3 of each.
const JUMP: f32 = 3.0;

/// An instruction, or with a number past the last the block's exit.
#[derive(Clone, Copy)]
struct Step {
    block: BlockId,
    number: usize,
    /// The edge along which the path goes on after an exit.
    onward: Option<usize>,
}

/// What is done before a step.
#[derive(Clone, Copy)]
enum Preparation {
    Nothing,
    /// Keeps the value in A by copying it to this register.
    Keep(usize),
    SaveAll,
    /// Meets the contract at the end of this edge, so that the edge needs no code of its own.
    Meet(usize),
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    cost: f32,
    /// The cost, and a guess at what the state will cost later.
    outlook: f32,
    parent: usize,
    preparation: Preparation,
    form: usize,
}

/// The code for one tree, as far as it was asked for.
#[derive(Clone, Default)]
pub struct Outcome {
    pub cost: f32,
    /// For each edge to a join, the state before its contract is met.
    pub arrivals: Vec<(BlockId, usize, State)>,
    pub steps: usize,
}

pub struct Search<'a> {
    pub task: &'a Task<'a>,
    pub contracts: &'a Contracts,
    pub width: usize,
    /// One for each block, and then those for edges. `None` when only the cost is wanted.
    pub chunks: Option<Vec<Chunk>>,
}

/// Writes the whole function under these contracts.
pub fn emit(task: &Task, contracts: &Contracts) -> Option<Vec<Chunk>> {
    let chunks = Some(vec![Chunk::default(); task.function.blocks.len()]);
    let mut search = Search {
        task,
        contracts,
        width: WIDE,
        chunks,
    };
    for join in task
        .function
        .block_ids()
        .filter(|&block| task.is_join(block))
    {
        search.tree(join)?;
    }
    search.chunks
}

impl<'a> Search<'a> {
    pub fn tree(&mut self, join: BlockId) -> Option<Outcome> {
        let mut outcome = Outcome::default();
        let mut pending = vec![(join, self.contracts.entry_state(self.task, join))];
        while let Some((start, mut state)) = pending.pop() {
            let path = self.path(start);
            outcome.steps += path.len();
            for (step, node) in path.iter().zip(self.best(&path, state)?) {
                let mut processor = self.processor(step, state);
                processor.code = self.chunks.as_ref().map(|_| Vec::new());
                self.prepare(&mut processor, step, node.preparation)?;
                let end = self.take(&mut processor, step, node.form)?;
                let heat = self.task.frequencies.blocks[step.block.index()];
                outcome.cost += processor.cost(self.task.prices(heat));
                if let (Some(chunks), Some(code)) = (&mut self.chunks, processor.code.take()) {
                    let chunk = &mut chunks[step.block.index()];
                    chunk.items.extend(code);
                    (chunk.heat, chunk.location) = (heat, processor.location);
                    chunk.depth = self.task.cfg.depth(step.block);
                    chunk.repeats = self.task.frequencies.repeats[step.block.index()];
                    chunk.end = end.clone().unwrap_or_default();
                }
                if let Some(end) = end {
                    self.edges(step, processor.state, &end, &mut outcome, &mut pending);
                }
                state = node.state;
            }
        }
        Some(outcome)
    }

    /// Finishes the edges that leave a block, and queues the blocks that are off the path.
    fn edges(
        &mut self,
        step: &Step,
        state: State,
        end: &End,
        outcome: &mut Outcome,
        pending: &mut Vec<(BlockId, State)>,
    ) {
        let exit = &self.task.function[step.block].exit;
        for (number, edge) in exit.edges.iter().enumerate() {
            let mut processor = self.processor(step, state);
            processor.follow(exit, number, end);
            processor.code = self.chunks.as_ref().map(|_| Vec::new());
            let heat = self.task.frequencies.edge(step.block, number);
            if self.task.is_join(edge.target) {
                outcome.arrivals.push((step.block, number, processor.state));
                outcome.cost += self.arrive(
                    &mut processor,
                    step.block,
                    number,
                    self.contracts.get(edge.target),
                );
            } else if step.onward != Some(number) {
                pending.push((edge.target, processor.state));
            }
            if let (Some(chunks), Some(items)) = (&mut self.chunks, processor.code) {
                let between = chunks.len();
                let next = vec![(edge.target.index(), heat)];
                chunks.push(Chunk {
                    items,
                    end: End::Jump,
                    next,
                    heat,
                    depth: self
                        .task
                        .cfg
                        .depth(step.block)
                        .min(self.task.cfg.depth(edge.target)),
                    repeats: chunks[step.block.index()]
                        .repeats
                        .min(self.task.frequencies.repeats[edge.target.index()]),
                    location: exit.location,
                });
                chunks[step.block.index()].next.push((between, heat));
            }
        }
    }

    /// Meets the contract at the end of an edge, and returns the price.
    fn arrive(
        &self,
        processor: &mut Processor,
        block: BlockId,
        number: usize,
        contract: Option<&Contract>,
    ) -> f32 {
        let exit = &self.task.function[block].exit;
        let (edge, prices) = (
            &exit.edges[number],
            self.task.prices(self.task.frequencies.edge(block, number)),
        );
        let Some(contract) = contract else {
            return guess(self.task, &processor.state, prices);
        };
        processor.meet(edge, contract);
        let detour = processor.bytes > 0 && exit.kind != ExitKind::Jump;
        processor.cost(prices)
            + if detour {
                JUMP * (prices.0 + prices.1)
            } else {
                0.0
            }
    }

    fn path(&self, start: BlockId) -> Vec<Step> {
        let (task, mut steps, mut next) = (self.task, Vec::new(), Some(start));
        while let Some(block) = next {
            let edges = &task.function[block].exit.edges;
            let heat = |&number: &usize| task.frequencies.edge(block, number);
            let inside = (0..edges.len()).filter(|&number| !task.is_join(edges[number].target));
            let onward = inside.max_by(|a, b| heat(a).total_cmp(&heat(b)));
            steps.extend(
                (0..=task.function[block].instructions.len()).map(|number| Step {
                    block,
                    number,
                    onward,
                }),
            );
            next = onward.map(|number| edges[number].target);
        }
        steps
    }

    fn processor(&self, step: &Step, state: State) -> Processor<'a> {
        let (task, block) = (self.task, &self.task.function[step.block]);
        let mut processor = Processor::new(task, state);
        processor.location = block
            .instructions
            .get(step.number)
            .map_or(block.exit.location, |each| each.location);
        processor.dying = task.dying[step.block.index()]
            .get(step.number)
            .map_or(&[], |dying| dying);
        processor
    }

    fn prepare(
        &self,
        processor: &mut Processor,
        step: &Step,
        preparation: Preparation,
    ) -> Option<()> {
        let block = &self.task.function[step.block];
        match preparation {
            Preparation::Nothing => {}
            Preparation::Keep(register) => {
                processor.free(register);
                processor.transfer(A, register);
            }
            Preparation::SaveAll => processor
                .state
                .unsaved()
                .for_each(|value| processor.save(value)),
            Preparation::Meet(number) => {
                let edge = &block.exit.edges[number];
                processor.meet(edge, self.contracts.get(edge.target)?);
            }
        }
        Some(())
    }

    /// Returns how the block ends, if the step is its exit.
    fn take(&self, processor: &mut Processor, step: &Step, form: usize) -> Option<Option<End>> {
        let block = &self.task.function[step.block];
        match step.number < block.instructions.len() {
            true => processor
                .perform((step.block, step.number), form)
                .map(|()| None),
            false if tests_memory(block) && processor.state.flags != block.exit.args[0] => None,
            false => processor.leave(&block.exit, form).map(Some),
        }
    }

    fn preparations(&self, step: &Step, state: &State) -> SmallVec<[Preparation; 6]> {
        let (function, block) = (self.task.function, &self.task.function[step.block]);
        let mut all = smallvec::smallvec![Preparation::Nothing];
        let held = state.registers[A];
        let dies = self.task.dying[step.block.index()]
            .get(step.number)
            .is_some_and(|dying| dying.contains(&held));
        if held != NOTHING
            && (step.number < block.instructions.len() || !tests_memory(block))
            && !function.is_constant(held)
            && !dies
            && !state.registers[X..].contains(&held)
        {
            all.extend([Preparation::Keep(X), Preparation::Keep(Y)]);
        }
        if step.number == block.instructions.len() && block.exit.edges.len() > 1 {
            all.extend((state.unsaved[0] != NOTHING).then_some(Preparation::SaveAll));
            let joins = (0..2).filter(|&number| self.task.is_join(block.exit.edges[number].target));
            all.extend(
                joins
                    .filter(|_| !tests_memory(block))
                    .map(Preparation::Meet),
            );
        }
        all
    }

    /// The cheapest way found along `path`, as one node for each step.
    fn best(&self, path: &[Step], start: State) -> Option<Vec<Node>> {
        let first = Node {
            state: start,
            cost: 0.0,
            outlook: 0.0,
            parent: 0,
            preparation: Preparation::Nothing,
            form: 0,
        };
        let (mut nodes, mut beam, mut candidates) = (vec![first], 0..1, Vec::<Node>::new());
        for step in path {
            let block = &self.task.function[step.block];
            let prices = self
                .task
                .prices(self.task.frequencies.blocks[step.block.index()]);
            let instruction = block.instructions.get(step.number);
            let forms = match instruction {
                Some(each) => forms::forms(self.task.function, each),
                None if tests_memory(block) => exits::by_flags(&block.exit),
                None => exits::forms(self.task.function, &block.exit),
            };
            let forms: SmallVec<[usize; 12]> =
                (0..12).filter(|form| forms >> form & 1 == 1).collect();
            // What is several moves behind the best cannot catch up.
            let (margin, mut cheapest) =
                (3.0 * (MOVE.0 * prices.0 + MOVE.1 * prices.1), f32::INFINITY);
            for parent in beam {
                let before = nodes[parent];
                for preparation in self.preparations(step, &before.state) {
                    let mut prepared = self.processor(step, before.state);
                    if self.prepare(&mut prepared, step, preparation).is_none() {
                        continue;
                    }
                    for &form in &forms {
                        let mut processor = Processor {
                            code: None,
                            ..prepared
                        };
                        let Some(end) = self.take(&mut processor, step, form) else {
                            continue;
                        };
                        let mut cost = before.cost + processor.cost(prices);
                        if cost > cheapest + margin {
                            continue;
                        }
                        let state = end.map_or(processor.state, |end| {
                            self.cross(step, processor.state, &end, &mut cost)
                        });
                        cheapest = cheapest.min(cost);
                        let node = Node {
                            state,
                            cost,
                            outlook: cost + guess(self.task, &state, prices),
                            parent,
                            preparation,
                            form,
                        };
                        match candidates.iter_mut().find(|other| other.state == state) {
                            Some(other) if other.cost > cost => *other = node,
                            Some(_) => {}
                            None => candidates.push(node),
                        }
                    }
                }
            }
            candidates.sort_by(|a, b| a.outlook.total_cmp(&b.outlook));
            let limit = candidates.first()?.outlook + margin;
            let start = nodes.len();
            nodes.extend(
                candidates
                    .drain(..)
                    .take(self.width)
                    .take_while(|node| node.outlook <= limit),
            );
            beam = start..nodes.len();
        }
        let mut chosen: Vec<Node> =
            std::iter::successors(Some(nodes[beam.start]), |node| Some(nodes[node.parent]))
                .take(path.len())
                .collect();
        chosen.reverse();
        Some(chosen)
    }

    /// Adds the price of the edges that leave the path, and returns the state on the one that stays.
    fn cross(&self, step: &Step, state: State, end: &End, cost: &mut f32) -> State {
        let exit = &self.task.function[step.block].exit;
        let mut onward = State::EMPTY;
        for (number, edge) in exit.edges.iter().enumerate() {
            let mut processor = Processor::new(self.task, state);
            processor.follow(exit, number, end);
            match step.onward == Some(number) {
                true => onward = processor.state,
                false => {
                    *cost += self.arrive(
                        &mut processor,
                        step.block,
                        number,
                        self.contracts.get(edge.target),
                    )
                }
            }
        }
        onward
    }
}

/// Whether the branch tests a byte that is in the flags and nowhere else.
fn tests_memory(block: &Block<Op>) -> bool {
    (block.instructions.iter()).any(|it| matches!(it.op, Op::Modify(_)) && !it.results.is_empty())
}

/// An unsaved value will probably have to be stored, and one in a register may save a load.
fn guess(task: &Task, state: &State, (byte, cycle): (f32, f32)) -> f32 {
    let useful = state
        .registers
        .iter()
        .filter(|&&held| held != NOTHING && !task.function.is_constant(held));
    (0.7 * state.unsaved().count() as f32 - 0.3 * useful.count() as f32)
        * (MOVE.0 * byte + MOVE.1 * cycle)
}
