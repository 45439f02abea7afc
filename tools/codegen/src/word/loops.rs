//! Loops' counters, the tests that end them, and how often they go round.

use super::{Function, Op, Relation};
use crate::ir::{BlockId, Cfg, Definitions, ExitKind, TRIPS, Value, mask, signed};

/// An edge, as its source and its number there.
pub type EdgeId = (BlockId, usize);

/// A loop with one way in.
pub struct Loop {
    /// Its place in [`Cfg::loops`].
    pub index: usize,
    pub header: BlockId,
    pub entry: EdgeId,
    pub latches: Vec<EdgeId>,
    pub counters: Vec<Counter>,
    pub ending: Option<Ending>,
}

/// A parameter of the header to which each trip adds the same number.
#[derive(Clone, Copy)]
pub struct Counter {
    pub parameter: Value,
    pub start: Value,
    pub next: Value,
    pub step: i128,
}

/// A branch that every trip comes to, and that compares a counter with something fixed.
#[derive(Clone, Copy)]
pub struct Ending {
    pub block: BlockId,
    /// The number of the edge that leaves the loop.
    pub leaves: usize,
    pub counter: Counter,
    /// It compares the counter's next value.
    pub ahead: bool,
    /// The loop goes on while this relation to `end` has this truth.
    pub relation: Relation,
    pub truth: bool,
    pub end: Value,
}

pub struct Loops {
    pub cfg: Cfg,
    pub definitions: Definitions<Op>,
    pub defined_in: Vec<BlockId>,
    /// Outer loops come first.
    pub all: Vec<Loop>,
}

impl Loops {
    /// `None` if the function has no loop.
    pub fn find(function: &Function) -> Option<Self> {
        let cfg = Some(Cfg::new(function)).filter(|cfg| !cfg.loops.is_empty())?;
        let mut loops = Self {
            cfg,
            definitions: Definitions::of(function),
            defined_in: function.defining_blocks(),
            all: Vec::new(),
        };
        let indices = 0..loops.cfg.loops.len();
        loops.all = indices
            .filter_map(|index| loops.examine(function, index))
            .collect();
        Some(loops)
    }

    /// Whether `value` is defined outside the loop.
    pub fn is_fixed(&self, index: usize, value: Value) -> bool {
        !self.cfg.in_loop(index, self.defined_in[value.index()])
    }

    fn examine(&self, function: &Function, index: usize) -> Option<Loop> {
        let header = self.cfg.loops[index].header;
        let (latches, entries): (Vec<EdgeId>, Vec<EdgeId>) = (self.cfg.predecessors(header).iter())
            .partition(|(source, _)| self.cfg.in_loop(index, *source));
        let &[entry] = entries.as_slice() else {
            return None;
        };
        let counter = |(number, &parameter): (usize, &Value)| {
            let passed = |(source, edge): EdgeId| function[source].exit.edges[edge].args[number];
            let next = passed(latches[0]);
            let (Op::Add(_) | Op::Offset { .. }, &[stepped, step]) = self.definitions.get(next)?
            else {
                return None;
            };
            let width = function.width(parameter);
            let steady = stepped == parameter && latches.iter().all(|&latch| passed(latch) == next);
            let step = signed(function.as_integer(step)?, width);
            (steady && step != 0 && width <= 64).then_some(Counter {
                parameter,
                start: passed(entry),
                next,
                step,
            })
        };
        let parameters = function[header].parameters.iter().enumerate();
        let counters = parameters.filter_map(counter).collect();
        let mut found = Loop {
            index,
            header,
            entry,
            latches,
            counters,
            ending: None,
        };
        let blocks = self.cfg.loops[index].blocks.iter();
        let endings = blocks.filter_map(|&block| self.ending(function, &found, block));
        found.ending =
            endings.max_by_key(|ending| (ending.trips(function).is_some(), ending.block));
        Some(found)
    }

    fn ending(&self, function: &Function, cycle: &Loop, block: BlockId) -> Option<Ending> {
        let exit = &function[block].exit;
        let ExitKind::Branch(_) = exit.kind else {
            return None;
        };
        let (Op::Compare(relation, truth), &[a, b]) = self.definitions.get(exit.args[0])? else {
            return None;
        };
        let stays = |number: usize| self.cfg.in_loop(cycle.index, exit.edges[number].target);
        let once_a_trip = self.cfg.loops_around(block).next() == Some(cycle.index)
            && cycle
                .latches
                .iter()
                .all(|&(latch, _)| self.cfg.dominates(block, latch));
        let swapped = relation == Relation::Equal && self.is_fixed(cycle.index, a);
        let (tested, end) = if swapped { (b, a) } else { (a, b) };
        let &counter =
            (cycle.counters.iter()).find(|it| it.parameter == tested || it.next == tested)?;
        (once_a_trip && stays(0) != stays(1) && self.is_fixed(cycle.index, end)).then(|| Ending {
            block,
            leaves: usize::from(stays(0)),
            counter,
            ahead: counter.next == tested,
            relation,
            truth: truth == stays(0),
            end,
        })
    }

    /// Whether something other than the ending can leave the loop, a panic apart.
    fn has_other_exits(&self, function: &Function, cycle: &Loop, ending: &Ending) -> bool {
        let blocks = self.cfg.loops[cycle.index]
            .blocks
            .iter()
            .filter(|&&block| block != ending.block);
        blocks
            .flat_map(|&block| &function[block].exit.edges)
            .any(|edge| {
                !self.cfg.in_loop(cycle.index, edge.target)
                    && function[edge.target].exit.kind != ExitKind::Panic
            })
    }
}

impl Ending {
    /// Whether the loop goes on until the counter is equal to the end.
    pub fn is_exact(&self) -> bool {
        (self.relation, self.truth) == (Relation::Equal, false)
    }

    /// How often the test is made, the last time included, if nothing else ends the loop.
    pub fn trips(&self, function: &Function) -> Option<u32> {
        let (width, step) = (function.width(self.end), self.counter.step);
        let start = function.as_integer(self.counter.start)?;
        let first = start.wrapping_add(if self.ahead { step as u128 } else { 0 });
        let read = |bits: u128| match self.relation {
            Relation::Less => signed(bits, width),
            _ => (bits & mask(width)) as i128,
        };
        let (first, end) = (read(first), read(function.as_integer(self.end)?));
        let fits = |number: i128| read(number as u128) == number;
        let steps = match (self.relation, self.truth) {
            (Relation::Equal, true) => return None,
            (Relation::Equal, false) => {
                let distance = read(((end - first) * step.signum()) as u128);
                (distance % step == 0).then_some(distance / step.abs())?
            }
            (_, true) if step > 0 && fits(end - 1 + step) => {
                ((end - first).max(0) + step - 1) / step
            }
            (_, false) if step < 0 && fits(end + step) => {
                ((first - end + 1).max(0) - step - 1) / -step
            }
            _ => return None,
        };
        u32::try_from(steps + 1).ok()
    }
}

/// Notes on each header how often it runs, where a counter tells.
pub fn count_trips(function: &mut Function) -> bool {
    let mut changed = false;
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    for cycle in &loops.all {
        let Some(ending) = &cycle.ending else {
            continue;
        };
        let known = ending.trips(function);
        // A start that is not known is probably small.
        let end = function
            .as_integer(ending.end)
            .map(|bits| signed(bits, function.width(ending.end)));
        let guessed = end
            .map(|end| end / ending.counter.step)
            .filter(|&trips| trips > 0 && ending.counter.step > 0);
        if let Some(most) = known.map(i128::from).or(guessed).map(|trips| trips as f32) {
            let cut_short = known.is_none() || loops.has_other_exits(function, cycle, ending);
            function[cycle.header].trips = Some(if cut_short {
                most.min((most * TRIPS).sqrt())
            } else {
                most
            });
            changed = true;
        }
    }
    changed
}

impl Loop {
    /// Gives the header a new parameter. `next` builds what the latches pass it.
    pub fn add_parameter(
        &self,
        function: &mut Function,
        start: Value,
        next: impl FnOnce(&mut Function, Value) -> Value,
    ) -> Value {
        let parameter = function.new_value(function.width(start));
        function[self.header].parameters.push(parameter);
        let next = next(function, parameter);
        let edges = self.latches.iter().map(|&latch| (latch, next));
        for ((source, number), value) in edges.chain([(self.entry, start)]) {
            function[source].exit.edges[number].args.push(value);
        }
        parameter
    }

    /// Puts an unused value in a parameter's place, so that an instruction can define it instead.
    pub fn release_parameter(&self, function: &mut Function, parameter: Value) {
        let unused = function.new_value(function.width(parameter));
        let parameters = function[self.header].parameters.iter_mut();
        parameters
            .filter(|old| **old == parameter)
            .for_each(|old| *old = unused);
    }
}
