//! A loop's parameter that each trip moves by little can only go as far as the loop has trips.
//!
//! That bounds the count of `enumerate`, of `position` and of `filter(..).count()`.

use smallvec::SmallVec;

use super::{Bounds, Interval, LOOK_BACK, Ranges};
use crate::ir::{BlockId, Value, mask, signed};
use crate::word::sums::Distance;
use crate::word::{Function, Op, POINTER, Relation};

/// How many values are looked through for what a trip adds.
const MOST_STEPS: u8 = 24;

/// A counter that every trip compares with something fixed.
#[derive(Clone, Copy)]
struct Leader {
    counter: Value,
    step: i128,
    start: Value,
    /// What it goes on until it is equal to, and whether its next value is what is tested.
    end: Option<(Value, bool)>,
}

pub struct Follower {
    entry: BlockId,
    start: Value,
    /// The least and the most that a trip adds.
    gain: Bounds,
    leaders: SmallVec<[Leader; 1]>,
}

impl Ranges {
    pub(super) fn find_followers(&mut self, function: &Function, homes: &[BlockId]) {
        for (index, cycle) in self.cfg.loops.iter().enumerate() {
            let parameters = &function[cycle.header].parameters;
            let (latches, entries): (Vec<_>, Vec<_>) = (self.cfg.predecessors(cycle.header).iter())
                .partition(|(source, _)| self.cfg.in_loop(index, *source));
            let (&[entry], 2..) = (entries.as_slice(), parameters.len()) else {
                continue;
            };
            let (mut leaders, mut others) = (SmallVec::new(), Vec::new());
            for (number, &counter) in parameters.iter().enumerate() {
                let passed = |(source, edge): (BlockId, usize)| {
                    function[source].exit.edges[edge].args[number]
                };
                let (start, next) = (passed(entry), passed(latches[0]));
                let step = match self.definitions.get(next) {
                    Some((Op::Add(_) | Op::Offset { .. }, &[from, step]))
                        if from == counter && latches.iter().all(|&it| passed(it) == next) =>
                    {
                        function
                            .as_integer(step)
                            .filter(|&it| it != 0 && function.width(next) <= 64)
                    }
                    _ => None,
                };
                let facts =
                    [(counter, false), (next, true)]
                        .into_iter()
                        .flat_map(|(tested, ahead)| {
                            (self.facts.get(&tested).into_iter().flatten())
                                .map(move |fact| (fact, ahead))
                        });
                let tests = facts.filter(|(fact, _)| {
                    fact.offset == 0
                        && function.width(fact.other) == function.width(counter)
                        && !self.cfg.in_loop(index, homes[fact.other.index()])
                        && self.cfg.in_loop(index, fact.from)
                        && (latches.iter()).all(|it| self.cfg.dominates(fact.from, it.0))
                });
                let ends = tests.map(|(fact, ahead)| {
                    ((fact.relation, fact.truth) == (Relation::Equal, false))
                        .then_some((fact.other, ahead))
                });
                if let Some((step, end)) = step.zip(ends.reduce(Option::or)) {
                    let step = signed(step, function.width(counter));
                    leaders.push(Leader {
                        counter,
                        step,
                        start,
                        end,
                    });
                } else if function.width(counter) <= POINTER {
                    let (mut budget, nexts) = (MOST_STEPS, latches.iter().map(|&it| passed(it)));
                    let gain = self.gain_of_any(function, homes, counter, nexts, &mut budget);
                    others.extend(gain.map(|gain| (counter, start, gain)));
                }
            }
            for (parameter, start, gain) in others.into_iter().filter(|_| !leaders.is_empty()) {
                let (entry, leaders) = (entry.0, leaders.clone());
                self.followers.insert(
                    parameter,
                    Follower {
                        entry,
                        start,
                        gain,
                        leaders,
                    },
                );
            }
        }
    }

    /// How much more than `parameter` these values are, in the same trip.
    fn gain_of_any(
        &self,
        function: &Function,
        homes: &[BlockId],
        parameter: Value,
        values: impl Iterator<Item = Value>,
        budget: &mut u8,
    ) -> Option<Bounds> {
        let gains = values.map(|it| self.gain(function, homes, parameter, it, budget));
        gains.reduce(|a, b| Some((a?.0.min(b?.0), a?.1.max(b?.1))))?
    }

    fn gain(
        &self,
        function: &Function,
        homes: &[BlockId],
        parameter: Value,
        value: Value,
        budget: &mut u8,
    ) -> Option<Bounds> {
        if value == parameter {
            return Some((0, 0));
        }
        *budget = budget.checked_sub(1)?;
        let step = |it| match (function.as_integer(it), self.definitions.get(it)) {
            (Some(bits), _) => Some([signed(bits, function.width(it)); 2]),
            (_, Some((Op::Extend { signed: false }, &[bit]))) if function.width(bit) == 1 => {
                Some([0, 1])
            }
            _ => None,
        };
        match self.definitions.get(value) {
            Some((Op::Add(_), &[a, b])) => {
                let (from, [least, most]) =
                    (step(b).map(|it| (a, it))).or(step(a).map(|it| (b, it)))?;
                let gain = self.gain(function, homes, parameter, from, budget)?;
                Some((gain.0 + least, gain.1 + most))
            }
            Some(_) => None,
            None => {
                let (home, header) = (homes[value.index()], homes[parameter.index()]);
                let number = function[home]
                    .parameters
                    .iter()
                    .position(|&it| it == value)?;
                (home != header && self.cfg.dominates(header, home)).then_some(())?;
                let sources = self.cfg.predecessors(home).iter();
                let passed =
                    sources.map(|&(source, edge)| function[source].exit.edges[edge].args[number]);
                self.gain_of_any(
                    function,
                    homes,
                    parameter,
                    Vec::from_iter(passed).into_iter(),
                    budget,
                )
            }
        }
    }

    pub(super) fn followed(&self, function: &Function, parameter: Value) -> Option<Interval> {
        let follower = self.followers.get(&parameter)?;
        let returns = |it| self.returns(function, it, follower.entry);
        let returns = follower.leaders.iter().filter_map(returns).min()?;
        let (low, high) = self
            .narrowed(follower.start, follower.entry, LOOK_BACK)?
            .raw();
        let (least, most) = (follower.gain.0.min(0), follower.gain.1.max(0));
        let bounds = (low + least * returns, high + most * returns);
        Some(Interval::new(bounds, function.width(parameter)))
    }

    /// The most often that the loop can come back to its header.
    fn returns(&self, function: &Function, leader: &Leader, entry: BlockId) -> Option<i128> {
        let (span, step) = (
            self.overall[leader.counter.index()]?.span(),
            leader.step.abs(),
        );
        let stays = span + step <= mask(function.width(leader.counter)) as i128;
        let by_distance = leader.end.and_then(|(end, ahead)| {
            let (from, to) = if leader.step > 0 {
                (leader.start, end)
            } else {
                (end, leader.start)
            };
            let (least, most) = match self.definitions.get(to)? {
                (Op::Add(_), &[a, b]) if step == 1 && (a == from || b == from) => {
                    (self.narrowed(if a == from { b } else { a }, entry, LOOK_BACK)?).bounds(false)
                }
                (Op::Offset { .. }, _) => {
                    let distance = Distance::between(function, self, from, to, entry)?;
                    distance
                        .is_multiple_of(step as u64)
                        .then_some(distance.bounds)?
                }
                _ => return None,
            };
            (least >= ahead.into() && most <= 0xffff).then(|| most / step - i128::from(ahead))
        });
        // Steps of one come to the end before they come round again.
        let lap = (leader.end.is_some() && step == 1).then_some(span);
        by_distance
            .into_iter()
            .chain(lap)
            .chain(stays.then(|| span / step))
            .min()
    }
}
