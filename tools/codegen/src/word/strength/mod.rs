//! Strength reduction: what is a multiple of a loop's counter plus something fixed gets a counter
//! of its own. It runs once fixed values have left their loops.

mod products;
mod takeover;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Counter, Ending, Loop, Loops};
use super::ranges::Ranges;
use super::{Builder, Context, Function, Instruction, Op, WRAPPING};
use crate::ir::{BlockId, Frequencies, Substitution, Value, mask};
use crate::tradeoff::Tradeoff;
use takeover::{can_replace, replace};

const MOST_TERMS: usize = 4;

/// A sum of multiples, modulo its width.
#[derive(Clone, Default)]
struct Linear {
    terms: BTreeMap<Value, u128>,
    number: u128,
    /// Roughly the cycles that it takes to work out from the counter.
    work: f32,
}

impl Linear {
    fn of(value: Value) -> Self {
        Self {
            terms: [(value, 1)].into(),
            ..Self::default()
        }
    }

    fn plus(mut self, other: &Self, factor: u128, width: u16) -> Self {
        let add = |to: &mut u128, amount: u128| {
            *to = to.wrapping_add(amount.wrapping_mul(factor)) & mask(width)
        };
        other
            .terms
            .iter()
            .for_each(|(&value, &times)| add(self.terms.entry(value).or_default(), times));
        add(&mut self.number, other.number);
        self.terms.retain(|_, times| *times != 0);
        self.work += other.work;
        self
    }
}

/// Values that differ from each other only by a number, with their blocks.
type Family = Vec<(Value, BlockId, Linear)>;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context {
        arguments,
        tradeoff,
        ..
    } = *context;
    if Loops::find(function).is_none_or(|loops| loops.all.iter().all(|it| it.counters.is_empty())) {
        return false;
    }
    let ranges = Ranges::new(function, arguments);
    let Some(loops) = Loops::find(function) else {
        return false;
    };
    let heat = loops.cfg.frequencies(function);
    let (uses, mut chosen, mut products) = (function.use_counts(), Vec::new(), Vec::new());
    for cycle in &loops.all {
        let mut finder = Finder {
            function,
            loops: &loops,
            ranges: &ranges,
            cycle,
            forms: FxHashMap::default(),
        };
        let families = finder.families(&uses).into_iter();
        let paying = families.filter(|(counter, family, is_heir)| {
            *is_heir || pays(function, cycle, counter, family, &heat, tradeoff)
        });
        chosen.extend(paying.map(|(counter, family, _)| (cycle, counter, family)));
        products.extend(
            finder
                .products(&heat, tradeoff)
                .into_iter()
                .map(|it| (cycle, it)),
        );
    }
    let mut substitution = Substitution::default();
    for (cycle, product) in products {
        product.reduce(function, cycle, &mut substitution);
    }
    let replaces = |it: &(&Loop, Counter, Family)| {
        let mut others = chosen
            .iter()
            .filter(|other| other.1.parameter == it.1.parameter);
        others.nth(1).is_none() && can_replace(function, &loops, &heat, it)
    };
    let replaces: Vec<bool> = chosen.iter().map(replaces).collect();
    for ((cycle, counter, family), replaces) in chosen.iter().zip(replaces) {
        let new = reduce(function, &ranges, cycle, counter, family, &mut substitution);
        if replaces {
            replace(
                function,
                cycle,
                counter,
                (new, &family[0].2),
                &mut substitution,
            );
        }
    }
    function.substitute(&substitution)
}

struct Finder<'a> {
    function: &'a Function,
    loops: &'a Loops,
    ranges: &'a Ranges,
    cycle: &'a Loop,
    forms: FxHashMap<Value, Linear>,
}

impl Finder<'_> {
    /// With each, whether it can simply take its counter's place in a register.
    fn families(&mut self, uses: &[u32]) -> Vec<(Counter, Family, bool)> {
        let (function, cfg) = (self.function, &self.loops.cfg);
        let mut blocks = cfg.loops[self.cycle.index].blocks.clone();
        blocks.sort_by_key(|&block| cfg.position(block));
        let (mut candidates, mut wanted) = (Vec::new(), FxHashSet::<Value>::default());
        let mut feeds = FxHashMap::<Value, u32>::default();
        for block in blocks {
            for each in &function[block].instructions {
                match self
                    .derive(each)
                    .filter(|form| form.terms.len() <= MOST_TERMS)
                {
                    Some(form) => {
                        self.forms.insert(each.results[0], form);
                        candidates.push((each.results[0], block));
                        each.args
                            .iter()
                            .for_each(|&arg| *feeds.entry(arg).or_default() += 1);
                    }
                    None => wanted.extend(&each.args),
                }
            }
            wanted.extend(function[block].exit.uses());
        }
        let mut families: BTreeMap<_, (Counter, Family)> = BTreeMap::new();
        for (value, block) in candidates
            .into_iter()
            .filter(|(value, _)| wanted.contains(value))
        {
            let form = &self.forms[&value];
            if let Some(counter) = self.only_counter(form)
                && (form.terms.len() > 1 || form.terms[&counter.parameter] != 1)
            {
                let key = (function.width(value), form.terms.clone());
                families
                    .entry(key)
                    .or_insert((counter, Vec::new()))
                    .1
                    .push((value, block, form.clone()));
            }
        }
        let is_heir = |counter: &Counter, family: &Family| {
            let values = self
                .forms
                .iter()
                .filter(|(_, form)| form.terms.contains_key(&counter.parameter));
            let others = (values.map(|(&value, _)| value).chain([counter.parameter]))
                .filter(|&value| family.iter().all(|member| member.0 != value));
            let left: u32 = others
                .map(|it| uses[it.index()] - feeds.get(&it).unwrap_or(&0))
                .sum();
            let counts = |it: Ending| {
                it.counter.parameter == counter.parameter
                    && (it.is_exact() || it.trips(function).is_some())
            };
            function.width(family[0].0) == 8
                && family[0].2.terms[&counter.parameter] == 1
                && self.cycle.ending.is_some_and(counts)
                && left as usize == 1 + self.cycle.latches.len()
        };
        let judged = |(counter, family)| {
            let is_heir = is_heir(&counter, &family);
            (counter, family, is_heir)
        };
        families.into_values().map(judged).collect()
    }

    fn only_counter(&self, form: &Linear) -> Option<Counter> {
        let counters = self.cycle.counters.iter().copied();
        let mut counters = counters.filter(|it| form.terms.contains_key(&it.parameter));
        counters.next().filter(|_| counters.next().is_none())
    }

    fn form(&self, value: Value) -> Option<Linear> {
        let is_counter = self
            .cycle
            .counters
            .iter()
            .any(|counter| counter.parameter == value);
        match self.function.as_integer(value) {
            Some(number) => Some(Linear {
                number,
                ..Linear::default()
            }),
            None if is_counter || self.loops.is_fixed(self.cycle.index, value) => {
                Some(Linear::of(value))
            }
            None => self.forms.get(&value).cloned(),
        }
    }

    fn derive(&self, instruction: &Instruction) -> Option<Linear> {
        let width = self.function.width(*instruction.results.first()?);
        let (&first, second) = (instruction.args.first()?, instruction.args.get(1));
        let wide = width == 16;
        (instruction.op.is_pure() && (wide || width == 8)).then_some(())?;
        let (a, nothing) = (self.form(first)?, Linear::default());
        let number = second.and_then(|&b| self.function.as_integer(b));
        let (mut form, work) = match instruction.op {
            Op::Truncate | Op::Within(..) => (nothing.plus(&a, 1, width), [0.0; 2]),
            Op::Extend { signed: false } => (self.never_wraps(first).then_some(a)?, [0.0; 2]),
            Op::Add(_) | Op::Offset { .. } => {
                (a.plus(&self.form(*second?)?, 1, width), [8.0, 18.0])
            }
            Op::Subtract(_) => (a.plus(&self.form(*second?)?, u128::MAX, width), [5.0, 18.0]),
            Op::Multiply(_) => (nothing.plus(&a, number?, width), [20.0, 45.0]),
            Op::ShiftLeft(_) => {
                let count = number.filter(|&count| count < width.into())?;
                let bits = (count % 8) as f32;
                (
                    nothing.plus(&a, 1 << count, width),
                    [2.0 + 2.0 * bits, 6.0 + 7.0 * bits],
                )
            }
            _ => return None,
        };
        form.work += work[usize::from(wide)];
        Some(form)
    }

    /// Whether `value` is a counter that stays between zero and its greatest number.
    fn never_wraps(&self, value: Value) -> bool {
        let counter = self
            .cycle
            .counters
            .iter()
            .find(|counter| counter.parameter == value);
        counter.is_some_and(|counter| {
            self.cycle.latches.iter().all(|&(latch, _)| {
                let (low, high) = self.ranges.at(value, latch).bounds(false);
                low + counter.step >= 0
                    && high + counter.step <= mask(self.function.width(value)) as i128
            })
        })
    }
}

fn step(
    function: &Function,
    counter: &Counter,
    (value, _, form): &(Value, BlockId, Linear),
) -> u128 {
    form.terms[&counter.parameter].wrapping_mul(counter.step as u128) & mask(function.width(*value))
}

fn pays(
    function: &Function,
    cycle: &Loop,
    counter: &Counter,
    family: &Family,
    heat: &Frequencies,
    tradeoff: Tradeoff,
) -> bool {
    let (width, leader) = (function.width(family[0].0), &family[0].2);
    let is_small = crate::ir::signed(step(function, counter, &family[0]), width).abs() <= 1;
    let (update, add) = match (width, is_small) {
        (8, true) => (5.0, 5.0),
        (8, false) => (10.0, 5.0),
        (_, true) => (9.0, 18.0),
        (_, false) => (16.0, 18.0),
    };
    let saving = |(_, block, form): &(Value, BlockId, Linear)| match form.number == leader.number {
        true => form.work * heat.blocks[block.index()],
        false => 0.5 * (form.work - add) * heat.blocks[block.index()],
    };
    let saved = family.iter().map(saving).sum::<f32>()
        - update * heat.blocks[cycle.header.index()]
        - leader.work * heat.edge(cycle.entry.0, cycle.entry.1);
    // From a start that is a number, most of the old code goes.
    let removed = if function.is_constant(counter.start) {
        0.5 * leader.work
    } else {
        0.0
    };
    tradeoff.pays(saved, f32::from(width) - removed)
}

/// What `form` comes to where `counter` is `at`.
fn evaluate(build: &mut Builder, form: &Linear, counter: Value, at: Value, width: u16) -> Value {
    let mut sum = build.integer(width, form.number);
    for (&term, &times) in &form.terms {
        let term = build.resize(if term == counter { at } else { term }, width, false);
        let multiple = build.with_number(Op::Multiply(WRAPPING), term, times);
        sum = build.add(sum, multiple);
    }
    sum
}

/// Returns the new counter.
fn reduce(
    function: &mut Function,
    ranges: &Ranges,
    cycle: &Loop,
    counter: &Counter,
    family: &Family,
    substitution: &mut Substitution,
) -> Counter {
    let (width, leader) = (function.width(family[0].0), &family[0].2);
    let step = step(function, counter, &family[0]);
    let mut build = Builder::before_exit(function, cycle.entry.0);
    let start = evaluate(&mut build, leader, counter.parameter, counter.start, width);
    let body = std::mem::take(&mut function[cycle.header].instructions);
    let (mut next, mut narrow) = (start, Vec::new());
    let parameter = cycle.add_parameter(function, start, |function, parameter| {
        let mut build = Builder::before_exit(function, cycle.header);
        for (value, block, form) in family {
            let same = build.with_number(
                Op::Add(WRAPPING),
                parameter,
                form.number.wrapping_sub(leader.number),
            );
            let range = ranges.at(*value, *block);
            match width == 16 && range.unsigned_bytes().min(range.signed_bytes()) <= 1 {
                true => narrow.push((*value, *block, same, range.raw())),
                false => substitution.insert(*value, same),
            }
        }
        next = build.with_number(Op::Add(WRAPPING), parameter, step);
        next
    });
    function[cycle.header].instructions.extend(body);
    // The new counter's own range may not show that these fit in a byte.
    for (value, block, same, (low, high)) in narrow {
        let all = function[block].instructions.iter_mut();
        for each in all.filter(|it| it.results.contains(&value)) {
            (each.op, each.args) = (
                Op::Within(low as u16, high as u16),
                [same].as_slice().into(),
            );
        }
    }
    Counter {
        parameter,
        start,
        next,
        step: step as i128,
    }
}
