//! Where the pointers of one function can point.

use rustc_hash::FxHashMap;

use super::places::{Extent, Places};
use crate::ir::{BlockId, Constant, Value, mask};
use crate::module::Module;
use crate::word::loops::{Counter, Loop, Loops};
use crate::word::ranges::Ranges;
use crate::word::sums::{Distance, Sum};
use crate::word::{Function, Op, POINTER};

/// Rounds after which a pointer that still moves may be anywhere in its object.
const EXACT_ROUNDS: usize = 3;
/// In so many a pointer has been everywhere that it ever will be.
const MOST_TRIPS: i64 = 0x1_0001;

/// A pointer that a loop steps.
struct Walk {
    start: Value,
    entry: BlockId,
    /// Its first, last and common distance from the start.
    offsets: [i64; 3],
    forward: bool,
    /// In the blocks that this dominates it has not come to its end, and has these distances.
    short: Option<(BlockId, [i64; 3])>,
}

pub struct Pointers<'a> {
    module: &'a Module,
    function: &'a Function,
    ranges: &'a Ranges,
    /// Of parameters, and of the results of calls.
    roots: FxHashMap<Value, Places>,
    walks: FxHashMap<Value, Walk>,
}

impl<'a> Pointers<'a> {
    /// `roots` has the function's parameters and the results of its calls.
    pub fn new(
        module: &'a Module,
        function: &'a Function,
        ranges: &'a Ranges,
        loops: Option<&Loops>,
        roots: FxHashMap<Value, Places>,
    ) -> Self {
        let mut pointers = Self {
            module,
            function,
            ranges,
            roots,
            walks: FxHashMap::default(),
        };
        for cycle in loops.iter().flat_map(|it| &it.all) {
            let walks = (cycle.counters.iter())
                .filter_map(|it| Some((it.parameter, walk(function, ranges, cycle, it)?)));
            pointers.walks.extend(walks);
        }
        let (cfg, mut round, mut again) = (&ranges.cfg, 0, true);
        while std::mem::take(&mut again) {
            round += 1;
            for &block in &cfg.order {
                for edge in &function[block].exit.edges {
                    let is_back = cfg.position(edge.target) <= cfg.position(block);
                    for (&arg, to) in edge.args.iter().zip(&function[edge.target].parameters) {
                        if function.width(arg) != POINTER || pointers.walks.contains_key(to) {
                            continue;
                        }
                        let passed = pointers.at(arg, block);
                        let all = pointers.roots.entry(*to).or_default();
                        if all.include(&passed) && is_back {
                            again = true;
                            (round >= EXACT_ROUNDS).then(|| all.blur());
                        }
                    }
                }
            }
        }
        pointers
    }

    /// The bytes that a copy or a fill may reach from `pointer`.
    pub fn extent(&self, pointer: Value, length: Value, block: BlockId) -> Extent {
        let sum = Sum::of(self.function, self.ranges, pointer, block);
        let (sum, size, step) = sum.covering(self.function, self.ranges, length, block);
        let starts = match step {
            0 => self.at(pointer, block),
            _ => self.moved(self.at(sum.root, block), || sum),
        };
        Extent {
            starts,
            size: size.into(),
            step: step.into(),
        }
    }

    fn moved(&self, roots: Places, sum: impl FnOnce() -> Sum) -> Places {
        match roots.rows.is_empty() {
            // An offset from null can be any address.
            true => Places::open(),
            false => roots.plus(self.module, &sum()),
        }
    }

    /// Where `value` points, wherever `block` uses it.
    pub fn at(&self, value: Value, block: BlockId) -> Places {
        let definitions = &self.ranges.definitions;
        let root = definitions.root(value);
        let places = match (self.function.constant(root), definitions.get(root)) {
            (Some(Constant::Address(symbol, offset)), _) => Places::at(symbol, offset),
            (Some(Constant::Undefined | Constant::Integer(0)), _) if root == value => {
                Places::default()
            }
            (_, Some((Op::Copy | Op::Freeze | Op::Within(..), &[inner]))) => self.at(inner, block),
            (_, Some((Op::Load { volatile: false }, &[table, _])))
                if self.function.width(root) == POINTER =>
            {
                self.at(table, block)
                    .entries(self.module)
                    .unwrap_or_else(Places::open)
            }
            _ if let Some(walk) = self.walks.get(&root) => {
                let short = walk
                    .short
                    .filter(|it| self.ranges.cfg.dominates(it.0, block));
                let (start, offsets) = (
                    self.at(walk.start, walk.entry),
                    short.map_or(walk.offsets, |it| it.1),
                );
                let forward = walk.forward && start.rows.iter().all(|it| it.first >= 0);
                start.spread(self.module, offsets, forward)
            }
            _ => self.roots.get(&root).cloned().unwrap_or_else(Places::open),
        };
        match root == value {
            true => places,
            false => self.moved(places, || Sum::of(self.function, self.ranges, value, block)),
        }
    }
}

fn walk(function: &Function, ranges: &Ranges, cycle: &Loop, counter: &Counter) -> Option<Walk> {
    let (Op::Offset { forward }, _) = ranges.definitions.get(counter.next)? else {
        return None;
    };
    let step = counter.step as i64;
    let offsets = |trips: i64| {
        let far = step * (trips - 1).max(0);
        [far.min(0), far.max(0), step.abs()]
    };
    let tests = tests(function, ranges, cycle);
    let short = cycle.ending.zip(tests).map(|(ending, trips)| {
        (
            function[ending.block].exit.edges[1 - ending.leaves].target,
            offsets(trips - 1),
        )
    });
    // Another counter that does not wrap is in a new place on each trip.
    let by_range = |it: &Counter| {
        let span = ranges.at(it.parameter, cycle.header).span();
        let wraps = span + it.step.abs() > mask(function.width(it.parameter)) as i128;
        (!wraps).then(|| (span / it.step.abs() + 1).min(MOST_TRIPS.into()) as i64)
    };
    let trips = cycle
        .counters
        .iter()
        .filter_map(by_range)
        .chain(tests)
        .min();
    Some(Walk {
        start: counter.start,
        entry: cycle.entry.0,
        offsets: offsets(trips.unwrap_or(MOST_TRIPS)),
        forward: forward && step > 0,
        short,
    })
}

/// The most often that the test which ends the loop can be made.
fn tests(function: &Function, ranges: &Ranges, cycle: &Loop) -> Option<i64> {
    let ending = cycle.ending?;
    let step = ending.counter.step;
    let ahead = i128::from(ending.ahead);
    let by_distance = || {
        let distance = Distance::to_end(function, ranges, cycle)?;
        Some(distance.bounds.1 / step.abs() + 1 - ahead)
    };
    let known = ending.trips(function).map(i128::from);
    Some(known.or_else(by_distance)?.min(MOST_TRIPS.into()) as i64)
}
