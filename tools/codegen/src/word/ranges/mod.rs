//! The range of each value, at each block, from what defines it and the branches on the way there.
//!
//! This is what turns most `usize` indices and counters into single bytes.

mod followers;

use rustc_hash::FxHashMap;

use super::interval::Bounds;
pub use super::interval::Interval;
use super::stops::{BYTE_ENDS, Stops};
use super::strides::{self, Stride};
use super::{Bits, Exact, Function, Op, Relation, WRAPPING};
use crate::ir::{BlockId, Cfg, Definitions, ENTRY, ExitKind, Value, cleanup, mask, signed};

/// A parameter may grow this often before it is widened to a number that the function compares
/// with, and then this often before only the ends of bytes are tried.
const EXACT_ROUNDS: u8 = 2;
const TAILORED_ROUNDS: u8 = 12;

/// How many instructions a question about one block looks back through.
const LOOK_BACK: u8 = 3;
/// How many blocks past its last comparison a value is followed.
const JOIN_REACH: usize = 32;

/// In the blocks that `from` dominates, the value plus `offset`, and plus `beside`, compares so
/// with `other`.
#[derive(Clone, Copy)]
struct Fact {
    from: BlockId,
    relation: Relation,
    truth: bool,
    flipped: bool,
    other: Value,
    offset: i128,
    beside: Option<Value>,
}

/// A loop's parameter that steps from `start` until it, or with `ahead` its next value, is `end`.
#[derive(Clone, Copy)]
struct Counter {
    entry: BlockId,
    /// The parameter or its next value, and where that is known not to be the end.
    tested: (Value, BlockId),
    start: Value,
    end: Value,
    step: i128,
    ahead: bool,
}

impl Counter {
    /// Of what is tested, where it is not the end. `range` is that of the parameter.
    fn short_of_end(&self, range: Interval) -> Option<Interval> {
        match self.ahead {
            true => Some(range),
            false => range.intersect(range.plus(-self.step)),
        }
    }
}

pub struct Ranges {
    pub cfg: Cfg,
    pub definitions: Definitions<Op>,
    pub strides: Vec<Stride>,
    /// Whether each value is used for more than an offset.
    pub is_number: Vec<bool>,
    widths: Vec<u16>,
    /// `None` while nothing is known to reach the definition.
    overall: Vec<Option<Interval>>,
    facts: FxHashMap<Value, Vec<Fact>>,
    /// The facts that keep a value and another beside it below something.
    sums: FxHashMap<Value, Vec<Fact>>,
    counters: FxHashMap<Value, Vec<Counter>>,
    /// For what a counter's loop tests, its range in the blocks that a trip goes on to.
    short: FxHashMap<Value, (BlockId, Interval)>,
    followers: FxHashMap<Value, followers::Follower>,
    /// What every way into a join has shown of a value, though no one branch has.
    joined: FxHashMap<Value, Vec<(BlockId, Interval)>>,
    /// For each value, whether it has facts, and through how many instructions the nearest other
    /// value with facts reaches it. Without these its range is the same in every block.
    has_facts: Vec<bool>,
    nearest_fact: Vec<u8>,
    /// What is taken on trust of loads.
    assumed: FxHashMap<Value, u16>,
}

impl Ranges {
    /// Splits the function's edges, so that each outcome of a branch has a block to be true in.
    pub fn new(function: &mut Function, arguments: &[Interval]) -> Self {
        Self::assuming(function, arguments, FxHashMap::default())
    }

    /// `assumed` has the greatest that some loads can give.
    pub fn assuming(
        function: &mut Function,
        arguments: &[Interval],
        assumed: FxHashMap<Value, u16>,
    ) -> Self {
        cleanup::split_edges(function);
        let values = || (0..function.value_count()).map(Value::new);
        let initial = |value| {
            let width = function.width(value);
            let number = function
                .as_integer(value)
                .map(|bits| Interval::point(bits, width));
            function
                .constant(value)
                .map(|_| number.unwrap_or(Interval::full(width)))
        };
        let (cfg, mut is_number) = (Cfg::new(function), vec![false; function.value_count()]);
        for block in &function.blocks {
            let others =
                (block.instructions.iter()).filter(|it| !matches!(it.op, Op::Offset { .. }));
            let uses = others.flat_map(|each| each.args.iter().copied());
            (uses.chain(block.exit.uses())).for_each(|value| is_number[value.index()] = true);
        }
        let mut ranges = Self {
            strides: strides::find(function, &cfg),
            is_number,
            cfg,
            definitions: Definitions::of(function),
            widths: values().map(|value| function.width(value)).collect(),
            overall: values().map(initial).collect(),
            facts: FxHashMap::default(),
            sums: FxHashMap::default(),
            counters: FxHashMap::default(),
            short: FxHashMap::default(),
            followers: FxHashMap::default(),
            joined: FxHashMap::default(),
            has_facts: vec![false; function.value_count()],
            nearest_fact: vec![u8::MAX; function.value_count()],
            assumed,
        };
        for (number, &parameter) in function[ENTRY].parameters.iter().enumerate() {
            let full = Interval::full(function.width(parameter));
            ranges.overall[parameter.index()] =
                Some(arguments.get(number).copied().unwrap_or(full));
        }
        ranges.gather_facts(function);
        ranges.find_nearest_facts(function);
        ranges.join_facts();
        if ranges.cfg.loops.is_empty() && ranges.cfg.is_reducible() {
            ranges.sweep(function, true, |_, _, new| new);
            return ranges;
        }
        let stops = Stops::new(function, &ranges.cfg);
        let homes = function.defining_blocks();
        ranges.find_counters(function, &homes);
        ranges.find_followers(function, &homes);
        let mut rounds = vec![0; function.value_count()];
        let mut grow = |value: Value, old: Interval, new| {
            let grown = old.union(new);
            let round = &mut rounds[value.index()];
            *round = u8::saturating_add(*round, (grown != old).into());
            match (*round, stops.of(value)) {
                (..=EXACT_ROUNDS, _) | (_, None) => grown,
                _ if grown == old => old,
                (..=TAILORED_ROUNDS, Some(stops)) => grown.widen(old, stops),
                (..=20, _) => grown.widen(old, &BYTE_ENDS),
                _ => Interval::full(function.width(value)),
            }
        };
        // Only a whole sweep that finds nothing new shows that the ranges hold.
        while ranges.sweep(function, true, &mut grow) {
            while ranges.sweep(function, false, &mut grow) {}
        }
        // Widening overshoots, and every recomputation from true ranges is true.
        for is_whole in [false, true] {
            if !ranges.sweep(function, is_whole, |_, old, new| {
                old.intersect(new).unwrap_or(old)
            }) {
                break;
            }
        }
        ranges
    }

    /// Those of the function's parameters.
    pub fn arguments(&self, function: &Function) -> Vec<Interval> {
        let parameters = function[ENTRY].parameters.iter();
        parameters.map(|&it| self.at(it, ENTRY)).collect()
    }

    /// For each block, whether the branches on some way there can lead to it.
    pub fn reached(&self, function: &Function) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; function.blocks.len()], vec![ENTRY]);
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut reached[block.index()], true) {
                continue;
            }
            let exit = &function[block].exit;
            let is_branch = matches!(exit.kind, ExitKind::Branch(_));
            match is_branch.then(|| self.at(exit.args[0], block).only()) {
                Some(Some(bit)) => pending.push(exit.edges[usize::from(bit == 0)].target),
                _ => pending.extend(exit.edges.iter().map(|edge| edge.target)),
            }
        }
        reached
    }

    /// The range of `value` wherever `block` uses it.
    pub fn at(&self, value: Value, block: BlockId) -> Interval {
        let full = Interval::full(self.widths[value.index()]);
        self.narrowed(value, block, LOOK_BACK)
            .or(self.overall[value.index()])
            .unwrap_or(full)
    }

    fn gather_facts(&mut self, function: &Function) {
        for &block in &self.cfg.order {
            let exit = &function[block].exit;
            let (ExitKind::Branch(_), Some((Op::Compare(relation, truth), &[a, b]))) = (
                &exit.kind,
                exit.args.first().and_then(|&arg| self.definitions.get(arg)),
            ) else {
                continue;
            };
            for (edge, truth) in exit.edges.iter().zip([truth, !truth]) {
                for (subject, other, flipped) in [(a, b, false), (b, a, true)] {
                    let fact = Fact {
                        from: edge.target,
                        relation,
                        truth,
                        flipped,
                        other,
                        offset: 0,
                        beside: None,
                    };
                    let mut note_beside = |value, offset, beside: Option<Value>| {
                        if !function.is_constant(value) && function.width(subject) <= 64 {
                            let all = if beside.is_some() {
                                &mut self.sums
                            } else {
                                &mut self.facts
                            };
                            all.entry(value).or_default().push(Fact {
                                offset,
                                beside,
                                ..fact
                            });
                        }
                    };
                    if let Some((Op::Add(_), &[a, b])) = self.definitions.get(subject)
                        && relation == Relation::Below
                        && truth != flipped
                        && !function.is_constant(b)
                    {
                        for (part, rest) in [(a, b), (b, a)] {
                            note_beside(part, 0, Some(rest));
                            if let Some((Op::Add(_), &[inner, step])) = self.definitions.get(part)
                                && let Some(step @ ..256) = function.as_integer(step)
                            {
                                note_beside(inner, step as i128, Some(rest));
                            }
                        }
                    }
                    let mut note = |value, offset| note_beside(value, offset, None);
                    note(subject, 0);
                    match self.definitions.get(subject) {
                        Some((Op::Extend { signed: false }, &[inner])) => note(inner, 0),
                        // No bit is set in either that is not set in both together.
                        Some((Op::Or, &[first, second]))
                            if !flipped
                                && match (relation, function.as_integer(other)) {
                                    (Relation::Below, _) => truth,
                                    (_, number) => {
                                        number == Some(0) && truth == (relation == Relation::Equal)
                                    }
                                } =>
                        {
                            note(first, 0);
                            note(second, 0);
                        }
                        Some((Op::Add(_), &[inner, step])) => {
                            function
                                .as_integer(step)
                                .into_iter()
                                .for_each(|n| note(inner, n as i128));
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn find_nearest_facts(&mut self, function: &Function) {
        (self.facts.keys().chain(self.sums.keys()))
            .for_each(|value| self.has_facts[value.index()] = true);
        for &block in &self.cfg.order {
            for each in (function[block].instructions.iter()).filter(|it| it.op.is_pure()) {
                let distance = |arg: &Value| match self.has_facts[arg.index()] {
                    true => 1,
                    false => self.nearest_fact[arg.index()].saturating_add(1),
                };
                let nearest = each.args.iter().map(distance).min().unwrap_or(u8::MAX);
                (each.results.iter()).for_each(|it| self.nearest_fact[it.index()] = nearest);
            }
        }
    }

    /// Follows what comparisons with numbers show of each wide value, from the first to a little
    /// past the last. Going round a loop can only add to that, so back edges are left out.
    fn join_facts(&mut self) {
        let cfg = &self.cfg;
        for (&value, facts) in &self.facts {
            let full = Interval::full(self.widths[value.index()]);
            let bound = |fact: &Fact| {
                let other = self.overall[fact.other.index()].filter(|other| other.span() == 0)?;
                let bounds = fact.relation != Relation::Equal
                    && self.widths[fact.other.index()] == self.widths[value.index()];
                let allowed = other
                    .partners(fact.relation, fact.truth, fact.flipped)?
                    .plus(-fact.offset);
                (bounds && full.span() > 255 && allowed.span() < 256)
                    .then(|| (cfg.position(fact.from), allowed))
            };
            let bounds: Vec<(usize, Interval)> = facts.iter().filter_map(bound).collect();
            let positions = || bounds.iter().map(|&(position, _)| position);
            let (Some(first), Some(last)) = (positions().min(), positions().max()) else {
                continue;
            };
            if first == last || last - first > 8 * JOIN_REACH {
                continue;
            }
            let mut known: Vec<Interval> = Vec::new();
            for (&block, position) in cfg.order[first..].iter().zip(first..last + JOIN_REACH) {
                let at = |block| {
                    cfg.position(block)
                        .checked_sub(first)
                        .and_then(|n| known.get(n))
                        .copied()
                        .unwrap_or(full)
                };
                let sources = cfg
                    .predecessors(block)
                    .iter()
                    .filter(|(source, _)| !cfg.dominates(block, *source));
                let arriving = sources
                    .map(|&(source, _)| at(source))
                    .reduce(Interval::union)
                    .unwrap_or(full);
                if arriving.span() < at(cfg.dominator(block)).span() {
                    self.joined
                        .entry(value)
                        .or_default()
                        .push((block, arriving));
                }
                let here = bounds.iter().filter(|bound| bound.0 == position);
                known.push(here.fold(arriving, |range, bound| {
                    range.intersect(bound.1).unwrap_or(range)
                }));
            }
        }
    }

    fn find_counters(&mut self, function: &Function, defined_in: &[BlockId]) {
        for (index, cycle) in self.cfg.loops.iter().enumerate() {
            let (latches, entries): (Vec<_>, Vec<_>) = (self.cfg.predecessors(cycle.header).iter())
                .partition(|(source, _)| self.cfg.in_loop(index, *source));
            let &[(entry, entry_edge)] = entries.as_slice() else {
                continue;
            };
            for (number, &counter) in function[cycle.header].parameters.iter().enumerate() {
                let passed = |&(source, edge): &(BlockId, usize)| {
                    function[source].exit.edges[edge].args[number]
                };
                let (start, next) = (passed(&(entry, entry_edge)), passed(&latches[0]));
                let Some((Op::Add(_), &[stepped, step])) = self.definitions.get(next) else {
                    continue;
                };
                let Some(step) = function.as_integer(step) else {
                    continue;
                };
                if stepped != counter || latches.iter().any(|latch| passed(latch) != next) {
                    continue;
                }
                let step = signed(step, function.width(counter));
                for (tested, ahead) in [(counter, false), (next, true)] {
                    for fact in self.facts.get(&tested).into_iter().flatten() {
                        let end = fact.other;
                        if (fact.relation, fact.truth, fact.offset) == (Relation::Equal, false, 0)
                            && function.width(end) == function.width(counter)
                            && !self.cfg.in_loop(index, defined_in[end.index()])
                            && self.cfg.in_loop(index, fact.from)
                            && latches
                                .iter()
                                .all(|(latch, _)| self.cfg.dominates(fact.from, *latch))
                        {
                            let found = Counter {
                                entry,
                                tested: (tested, fact.from),
                                start,
                                end,
                                step,
                                ahead,
                            };
                            self.counters.entry(counter).or_default().push(found);
                        }
                    }
                }
            }
        }
    }

    /// A test for inequality bounds a counter only if the counter cannot step over the end.
    fn counted(&self, counter: &Counter) -> Option<Interval> {
        let [start, end] =
            [counter.start, counter.end].map(|v| self.narrowed(v, counter.entry, LOOK_BACK));
        let (start, end) = (start?, end?);
        let apart = self.strides[counter.start.index()].union(self.strides[counter.end.index()]);
        [false, true].into_iter().find_map(|signed| {
            let (from, to) = (start.bounds(signed), end.bounds(signed));
            let exact = from.0 == from.1 && to.0 == to.1;
            let lands = counter.step.abs() == 1
                || exact && (to.0 - from.0).checked_rem(counter.step) == Some(0)
                || !signed && i128::from(apart.step).checked_rem(counter.step) == Some(0);
            lands.then_some(())?;
            let short = if counter.ahead { counter.step } else { 0 };
            let (low, high) = (to.0 - short, to.1 - short);
            let relation = if signed {
                Relation::Less
            } else {
                Relation::Below
            };
            let before = |a, b| self.precedes(relation, a, b, counter.entry);
            let bounds =
                match counter.step > 0 {
                    true => (from.1 <= low || before(counter.start, counter.end))
                        .then_some((from.0, high)),
                    false => (high <= from.0 || before(counter.end, counter.start))
                        .then_some((low, from.1)),
                };
            Some(Interval::new(bounds?, self.widths[counter.start.index()]))
        })
    }

    /// Whether `b` is `a` and more, or a branch has shown that `a < b`, perhaps before both were
    /// extended.
    fn precedes(&self, relation: Relation, a: Value, b: Value, block: BlockId) -> bool {
        if let (Relation::Below, Some((Op::Add(_), &[from, more]))) =
            (relation, self.definitions.get(b))
            && from == a
            && let [Some(from), Some(more)] = [from, more].map(|it| self.narrowed(it, block, 1))
            && more.is_tracked()
            && more.bounds(false).0 > 0
            && from.greatest() + more.greatest() <= mask(self.widths[a.index()])
        {
            return true;
        }
        let extension = Op::Extend {
            signed: relation == Relation::Less,
        };
        let narrow = match (self.definitions.get(a), self.definitions.get(b)) {
            (Some((first, &[a])), Some((second, &[b]))) if [first, second] == [extension; 2] => {
                [a, b]
            }
            _ => [a, b],
        };
        [[a, b], narrow]
            .iter()
            .any(|args| self.implied(relation, args, block) == Some(true))
    }

    /// Recomputes everything once. `merge` settles a parameter from its old and its new range.
    /// Unless it `is_whole`, it passes over what has the same arguments as in the sweep before.
    fn sweep(
        &mut self,
        function: &Function,
        is_whole: bool,
        mut merge: impl FnMut(Value, Interval, Interval) -> Interval,
    ) -> bool {
        let (mut changed, mut moved) = (false, vec![false; self.overall.len()]);
        for position in 0..self.cfg.order.len() {
            let block = self.cfg.order[position];
            for (number, &parameter) in function[block].parameters.iter().enumerate() {
                let passed = self
                    .cfg
                    .predecessors(block)
                    .iter()
                    .filter_map(|&(source, edge)| {
                        self.narrowed(
                            function[source].exit.edges[edge].args[number],
                            source,
                            LOOK_BACK,
                        )
                    });
                let Some(joined) = passed.reduce(Interval::union) else {
                    continue;
                };
                let followed = self.followed(function, parameter);
                let joined = followed
                    .and_then(|it| it.intersect(joined))
                    .unwrap_or(joined);
                let counters = self.counters.get(&parameter).into_iter().flatten();
                let counted = (counters
                    .clone()
                    .filter_map(|it| Some((*it, self.counted(it)?))))
                .min_by_key(|it| it.1.span());
                for counter in counters {
                    let short = counted.filter(|it| it.0.tested == counter.tested);
                    let short =
                        short.and_then(|(it, range)| Some((it.tested.1, it.short_of_end(range)?)));
                    let old = match short {
                        Some(short) => self.short.insert(counter.tested.0, short),
                        None if counted.is_some_and(|it| it.0.tested.0 == counter.tested.0) => {
                            continue;
                        }
                        None => self.short.remove(&counter.tested.0),
                    };
                    changed |= old != short;
                }
                let counted = counted.map(|it| it.1);
                let old = self.overall[parameter.index()];
                let new = match (old, counted) {
                    (None, _) => counted.unwrap_or(joined),
                    (Some(old), _) => {
                        let new = counted.map_or(Some(joined), |counted| counted.intersect(joined));
                        merge(parameter, old, new.unwrap_or(joined))
                    }
                };
                moved[parameter.index()] =
                    self.overall[parameter.index()].replace(new) != Some(new);
                changed |= moved[parameter.index()];
            }
            for each in &function[block].instructions {
                if !is_whole && !each.args.iter().any(|it| moved[it.index()]) {
                    continue;
                }
                for result in each.results.iter().map(|it| it.index()) {
                    let (old, new) = (
                        self.overall[result],
                        self.computed(Value::new(result), block, LOOK_BACK - 1),
                    );
                    // A result that earlier sweeps passed over may have been behind when a header
                    // read it in this one.
                    changed |= new.is_some() && new != old;
                    moved[result] = new != old || self.nearest_fact[result] <= LOOK_BACK;
                    self.overall[result] = new.or(old);
                }
            }
        }
        changed
    }

    fn narrowed(&self, value: Value, block: BlockId, depth: u8) -> Option<Interval> {
        let mut range = self.overall[value.index()]?;
        let width = self.widths[value.index()];
        if !range.is_tracked() {
            return Some(range);
        }
        if depth >= self.nearest_fact[value.index()] && range.span() > 0 {
            range = range.intersect(self.computed(value, block, depth - 1)?)?;
        }
        if !self.has_facts[value.index()] {
            return Some(range.on(self.strides[value.index()]));
        }
        let joined = self.joined.get(&value).into_iter().flatten();
        for &(join, shown) in joined.chain(self.short.get(&value)) {
            if self.cfg.dominates(join, block) {
                range = range.intersect(shown)?;
            }
        }
        let facts = self.facts.get(&value).into_iter().flatten();
        for fact in facts.filter(|fact| self.cfg.dominates(fact.from, block)) {
            let other = match depth {
                0 => self.overall[fact.other.index()]?,
                _ => self.narrowed(fact.other, block, 0)?,
            };
            let allowed = other
                .partners(fact.relation, fact.truth, fact.flipped)?
                .plus(-fact.offset);
            let extended = Interval::new(range.bounds(false), self.widths[fact.other.index()]);
            range = match self.widths[fact.other.index()] == width {
                true => range.intersect(allowed)?,
                false => {
                    range.intersect(Interval::new(extended.intersect(allowed)?.raw(), width))?
                }
            };
        }
        for (beside, most) in self.sums_of(value, range, block) {
            let most = most - self.overall[beside.index()]?.bounds(false).0;
            range = range.intersect(Interval::new((0, most.max(0)), width))?;
        }
        Some(range.on(self.strides[value.index()]))
    }

    /// Values that have been added to one in this range, each with the most that the sum can be.
    fn sums_of(
        &self,
        value: Value,
        range: Interval,
        block: BlockId,
    ) -> impl Iterator<Item = (Value, i128)> {
        let facts = self.sums.get(&value).into_iter().flatten();
        facts
            .filter(move |it| self.cfg.dominates(it.from, block))
            .filter_map(move |fact| {
                let [beside, other] = [fact.beside?, fact.other].map(|it| self.overall[it.index()]);
                let unchecked = range.greatest() + beside?.greatest() + fact.offset as u128;
                let most = other?.bounds(false).1 - i128::from(fact.truth) - fact.offset;
                (unchecked <= mask(self.widths[value.index()])).then_some((fact.beside?, most))
            })
    }

    /// The most that two values come to together, where a branch has shown that.
    pub fn greatest_sum(&self, a: Value, b: Value, block: BlockId) -> Option<i128> {
        let sums = self.sums_of(a, self.at(a, block), block);
        let mut sums: Vec<i128> = sums.filter(|it| it.0 == b).map(|it| it.1).collect();
        for (one, other) in [(a, b), (b, a)] {
            for fact in self.facts.get(&one).into_iter().flatten() {
                if let Some((Op::Subtract(_), &[whole, taken])) = self.definitions.get(fact.other)
                    && (taken, fact.relation, fact.offset) == (other, Relation::Below, 0)
                    && fact.truth != fact.flipped
                    && self.cfg.dominates(fact.from, block)
                    && let (least, most) = self.at(whole, block).bounds(false)
                    && self.at(other, block).bounds(false).1 <= least
                {
                    sums.push(most);
                }
            }
        }
        sums.into_iter().min()
    }

    /// Whether `relation` holds between two values, if a branch on the way to `block` has shown it.
    fn implied(&self, relation: Relation, args: &[Value], block: BlockId) -> Option<bool> {
        let shown = |a: Value, b: Value| {
            let mut facts = self
                .facts
                .get(&a)?
                .iter()
                .filter(|fact| self.cfg.dominates(fact.from, block));
            let same = |fact: &&Fact| {
                (fact.relation, fact.other, fact.flipped, fact.offset) == (relation, b, false, 0)
            };
            facts
                .find(same)
                .filter(|_| self.widths[a.index()] == self.widths[b.index()])
                .map(|fact| fact.truth)
        };
        shown(args[0], args[1]).or_else(|| {
            // If `i < n`, then not `n < i + 1`.
            let (Op::Add(_), &[counter, step]) = self.definitions.get(args[1])? else {
                return None;
            };
            let by_one =
                relation != Relation::Equal && self.narrowed(step, block, 2)?.only() == Some(1);
            (by_one && shown(counter, args[0])?).then_some(false)
        })
    }

    /// What the instruction that defines `value` gives, for its arguments as they are in `block`.
    fn computed(&self, value: Value, block: BlockId, depth: u8) -> Option<Interval> {
        let instruction = self.definitions.instruction(value)?;
        let width = self.widths[value.index()];
        let full = Interval::full(width);
        if !instruction.op.is_pure() || instruction.op == Op::Freeze || !full.is_tracked() {
            let assumed = self.assumed.get(&value);
            return Some(assumed.map_or(full, |&most| Interval::new((0, most.into()), width)));
        }
        let arg = |number: usize| self.narrowed(instruction.args[number], block, depth);
        let a = arg(0)?;
        let bounds = match instruction.op {
            Op::Select => return Some(arg(1)?.union(arg(2)?)),
            _ if !a.is_tracked() => return Some(full),
            Op::Copy | Op::Truncate => a.raw(),
            Op::Within(first, last) => {
                let span = u128::from(last.wrapping_sub(first)) & mask(width);
                let promised =
                    Interval::new((first.into(), i128::from(first) + span as i128), width);
                return Some(a.intersect(promised).unwrap_or(promised));
            }
            Op::Extend { signed } => a.bounds(signed),
            Op::Bits(Bits::Reversed) => return Some(full),
            Op::Bits(_) => (0, self.widths[instruction.args[0].index()].into()),
            Op::Compare(relation, truth)
                if let Some(holds) = self.implied(relation, &instruction.args, block) =>
            {
                let bit = (holds == truth).into();
                (bit, bit)
            }
            Op::Compare(relation, truth) => {
                let b = arg(1)?;
                let can = |truth| {
                    b.partners(relation, truth, false)
                        .and_then(|p| p.intersect(a))
                };
                (can(!truth).is_none().into(), can(truth).is_some().into())
            }
            Op::Divide { signed } => {
                divided(signed, value == instruction.results[0], a, arg(1)?).unwrap_or(full.raw())
            }
            // A branch may have shown which is the greater.
            op @ Op::Subtract(_) => {
                let (b, args) = (arg(1)?, &instruction.args);
                let ordered = [Relation::Below, Relation::Less]
                    .into_iter()
                    .find(|&order| {
                        self.implied(order, args, block) == Some(false)
                            || self.implied(order, &[args[1], args[0]], block) == Some(true)
                    });
                let range = binary(op, a, b, width);
                let most = ordered
                    .map(|it| a.bounds(it == Relation::Less).1 - b.bounds(it == Relation::Less).0);
                let shown = most
                    .filter(|&it| it >= 0)
                    .map(|it| Interval::new((0, it), width));
                return Some(shown.and_then(|it| range.intersect(it)).unwrap_or(range));
            }
            op => return Some(binary(op, a, arg(1)?, width)),
        };
        Some(Interval::new(bounds, width))
    }
}

fn divided(signed: bool, quotient: bool, a: Interval, b: Interval) -> Option<Bounds> {
    let ((low, high), (least, greatest)) = (a.bounds(signed), b.bounds(signed));
    let least = (least >= 0 && greatest > 0).then_some(least.max(1))?;
    Some(match quotient {
        true => (
            (low / least).min(low / greatest),
            (high / least).max(high / greatest),
        ),
        false => (low.clamp(1 - greatest, 0), high.clamp(0, greatest - 1)),
    })
}

fn binary(op: Op, a: Interval, b: Interval, width: u16) -> Interval {
    let counts = b.bounds(false);
    let [fewest, most] = [counts.0, counts.1].map(|count| count.min(i128::from(width) - 1));
    let smear = |bits: i128| (1 << (128 - bits.leading_zeros())) - 1;
    let (x, y) = (a.bounds(false), b.bounds(false));
    let product = |x: Bounds, y: Bounds| {
        let corners =
            [(x.0, y.0), (x.0, y.1), (x.1, y.0), (x.1, y.1)].map(|(x, y)| x.saturating_mul(y));
        (
            corners.into_iter().fold(i128::MAX, i128::min),
            corners.into_iter().fold(i128::MIN, i128::max),
        )
    };
    let (exact, apply): (Exact, &dyn Fn(Bounds, Bounds) -> Bounds) = match op {
        Op::Add(exact) => (exact, &|x, y| (x.0 + y.0, x.1 + y.1)),
        Op::Offset { .. } => (WRAPPING, &|x, y| (x.0 + y.0, x.1 + y.1)),
        Op::Subtract(exact) => (exact, &|x, y| (x.0 - y.1, x.1 - y.0)),
        Op::Multiply(exact) => (exact, &product),
        Op::ShiftLeft(exact) => (exact, &|x, _| product(x, (1 << fewest, 1 << most))),
        _ => {
            let bounds = match op {
                Op::ShiftRight { signed } => {
                    let (low, high) = a.bounds(signed);
                    (
                        (low >> fewest).min(low >> most),
                        (high >> fewest).max(high >> most),
                    )
                }
                // Small numbers of either sign have nothing but copies of it in their high bits.
                Op::Or | Op::Xor
                    if let [x, y] = [a, b].map(|it| it.bounds(true))
                        && (-128..0).contains(&x.0.min(y.0))
                        && width > 8
                        && x.1.max(y.1) < 128 =>
                {
                    let most = smear(x.1.max(y.1).max(!x.0).max(!y.0));
                    (!most, most)
                }
                Op::And => (0, x.1.min(y.1)),
                Op::Or => (x.0.max(y.0), smear(x.1 | y.1).min(x.1 + y.1)),
                Op::Xor => (0, smear(x.1 | y.1).min(x.1 + y.1)),
                _ => (0, mask(width) as i128),
            };
            return Interval::new(bounds, width);
        }
    };
    // A product that saturates says nothing about its low bits.
    let checked = |bounds: Bounds| match bounds.0 == i128::MIN || bounds.1 == i128::MAX {
        true => Interval::full(width),
        false => Interval::new(bounds, width),
    };
    let plain = apply(a.raw(), b.raw());
    let mut range = checked(plain);
    if range.is_never_negative()
        && a.is_never_negative()
        && b.is_never_negative()
        && plain == range.raw()
    {
        return range;
    }
    for (promised, signed) in [(exact.unsigned, false), (exact.signed, true)] {
        let ((low, high), limits) = (
            apply(a.bounds(signed), b.bounds(signed)),
            Interval::full(width).bounds(signed),
        );
        let bounds = if promised {
            (low.max(limits.0), high.min(limits.1))
        } else {
            (low, high)
        };
        range = range.intersect(checked(bounds)).unwrap_or(range);
    }
    range
}
