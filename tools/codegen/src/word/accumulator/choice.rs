//! Which operations go to the routines: each web of them that together saves bytes.

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::keeps_accumulator;
use crate::ir::{Constant, Operation, Value, bytes_for};
use crate::support::{Action, Routine};
use crate::word::ranges::Ranges;
use crate::word::{Function, Instruction, Op, Surroundings, wanted};

/// Of a call with an address, a few of which will be shared later.
const CALL_BYTES: f32 = 6.5;

/// An instruction as a routine would do it.
#[derive(Clone, Copy)]
pub struct Step {
    pub action: Action,
    /// What must be in the accumulator, and what in memory.
    first: Option<Value>,
    second: Option<Value>,
}

#[derive(Default)]
pub struct Choice {
    pub width: u16,
    /// The results and block parameters that only the routines work out.
    members: FxHashSet<Value>,
    /// The loaded members that are used from where they are, with their addresses.
    pub in_place: FxHashMap<Value, Value>,
    /// The members that only the next step uses, from the accumulator.
    pub fleeting: FxHashSet<Value>,
}

impl Step {
    pub fn of(function: &Function, each: &Instruction, width: u16) -> Option<Self> {
        let (a, b) = (each.args.first().copied(), each.args.get(1).copied());
        let (action, first, second) = match each.op {
            Op::Load { volatile: false } => (Action::Load, None, None),
            Op::Store { volatile: false } => (Action::Store, Some(each.args[2]), None),
            Op::Add(_) => (Action::Add, a, b),
            Op::Subtract(_) => (Action::Subtract, a, b),
            Op::Multiply(_) => (Action::Multiply, a, b),
            Op::And => (Action::And, a, b),
            Op::Or => (Action::Or, a, b),
            Op::Xor => (Action::Xor, a, b),
            Op::ShiftLeft(_) => (Action::ShiftLeft, a, None),
            Op::ShiftRight { signed: false } => (Action::ShiftRight, a, None),
            Op::Rotate { .. } => (Action::RotateLeft, a, None),
            _ => return None,
        };
        let step = Self {
            action,
            first,
            second,
        };
        (function.width(subject(each)) == width).then_some(step)
    }

    pub fn operands(self) -> impl Iterator<Item = Value> {
        self.first.into_iter().chain(self.second)
    }

    /// The two operands, with what the accumulator holds as the first if that can be.
    pub fn order(self, held: Option<Value>) -> (Option<Value>, Option<Value>) {
        match self.second.is_some() && self.second == held && self.action != Action::Subtract {
            true => (self.second, self.first),
            false => (self.first, self.second),
        }
    }
}

/// What a step gives, or stores.
fn subject(each: &Instruction) -> Value {
    each.results
        .first()
        .copied()
        .unwrap_or_else(|| each.args[2])
}

impl Choice {
    pub fn has(&self, value: Value) -> bool {
        self.members.contains(&value)
    }

    pub fn step(&self, function: &Function, each: &Instruction) -> Option<Step> {
        Step::of(function, each, self.width).filter(|_| self.has(subject(each)))
    }

    fn find_short_cuts(&mut self, function: &Function) {
        let uses = function.use_counts();
        (self.in_place, self.fleeting) = Default::default();
        for block in &function.blocks {
            let mut unchanged = FxHashMap::default();
            for each in &block.instructions {
                let step = self.step(function, each);
                for operand in step.into_iter().flat_map(Step::operands) {
                    self.in_place.extend(unchanged.remove_entry(&operand));
                }
                if each.op.has_effects() {
                    unchanged.clear();
                } else if step.is_some_and(|it| it.action == Action::Load)
                    && function.as_integer(each.args[1]) == Some(0)
                    && uses[each.results[0].index()] == 1
                {
                    unchanged.insert(each.results[0], each.args[0]);
                }
            }
            let mut held = None;
            for each in &block.instructions {
                let result = each.results.first().copied();
                match self.step(function, each) {
                    Some(_) if result.is_some_and(|it| self.in_place.contains_key(&it)) => {}
                    Some(step) => {
                        let is_last_use = |it: &Value| uses[it.index()] == 1;
                        let chained = held.filter(|&it| step.order(held).0 == Some(it));
                        self.fleeting.extend(chained.filter(is_last_use));
                        held = result.or(step.first);
                    }
                    None => held = held.filter(|_| keeps_accumulator(each.op)),
                }
            }
        }
    }
}

/// What a web of members comes to.
#[derive(Default)]
struct Account {
    /// Bytes saved and cycles lost, in one call.
    bytes: f32,
    cycles: f32,
    actions: FxHashSet<Action>,
}

pub fn make(
    function: &Function,
    ranges: &Ranges,
    width: u16,
    around: &Surroundings,
) -> Option<Choice> {
    let (size, wanted) = (usize::from(width / 8), wanted::bytes(function, &ranges.cfg));
    let defined_in = function.defining_blocks();
    // The bytes that ordinary code would work on.
    let length = |value: Value| {
        let greatest = ranges.at(value, defined_in[value.index()]).greatest();
        bytes_for(greatest).min(wanted[value.index()])
    };
    let mut choice = Choice {
        width,
        ..Choice::default()
    };
    for (number, block) in function.blocks.iter().enumerate() {
        let parameters = block.parameters.iter().filter(|_| number > 0);
        let steps =
            (block.instructions.iter()).filter(|it| Step::of(function, it, width).is_some());
        for &value in parameters.chain(steps.flat_map(|it| &it.results)) {
            if function.width(value) == width && 2 * length(value) > size {
                choice.members.insert(value);
            }
        }
    }
    choice.find_short_cuts(function);

    let mut webs = UnionFind::<usize>::new(function.value_count());
    let mut link =
        |a: Value, b: Value| choice.has(a) && choice.has(b) && webs.union(a.index(), b.index());
    for block in &function.blocks {
        for each in &block.instructions {
            let operands = choice
                .step(function, each)
                .into_iter()
                .flat_map(Step::operands);
            operands.for_each(|it| _ = link(it, subject(each)));
        }
        for edge in &block.exit.edges {
            let pairs = function[edge.target].parameters.iter().zip(&edge.args);
            pairs.for_each(|(&parameter, &arg)| _ = link(parameter, arg));
        }
    }
    let accounts = accounts(function, ranges, &choice, &webs, length);
    let gains = |it: &Account| it.bytes > 0.0 && !around.tradeoff.pays(it.cycles, it.bytes);
    let mut total = Account::default();
    total.actions.extend([Action::Load, Action::Store]);
    for account in accounts.values().filter(|it| gains(it)) {
        total.bytes += account.bytes;
        total.cycles += account.cycles;
        total.actions.extend(&account.actions);
    }
    let context = function.header.context;
    let is_new =
        |&&it: &&Action| !(around.support).has_routine(context, Routine::Accumulator(it, size));
    let routines = total.actions.iter().filter(is_new).map(|it| it.bytes(size));
    total.bytes -= routines.sum::<usize>() as f32;
    gains(&total).then_some(())?;
    (choice.members).retain(|it| accounts.get(&webs.find(it.index())).is_some_and(gains));
    choice.find_short_cuts(function);
    Some(choice)
}

/// By web.
fn accounts(
    function: &Function,
    ranges: &Ranges,
    choice: &Choice,
    webs: &UnionFind<usize>,
    length: impl Fn(Value) -> usize,
) -> std::collections::BTreeMap<usize, Account> {
    let (size, heat) = (
        usize::from(choice.width / 8),
        ranges.cfg.frequencies(function).blocks,
    );
    let (mut accounts, mut brought) = (std::collections::BTreeMap::new(), FxHashSet::default());
    // What it costs to have a value in memory for the routines.
    let mut bring = |value: Value| match function.constant(value) {
        _ if choice.has(value) || !brought.insert(value) => 0.0,
        Some(Constant::Undefined) => 0.0,
        Some(_) => size as f32,
        None => 3.0 * size as f32,
    };
    for (block, heat) in function.blocks.iter().zip(heat) {
        let mut book = |member: Value, bytes: f32, actions: &[Action]| {
            if choice.has(member) {
                let it: &mut Account = accounts.entry(webs.find(member.index())).or_default();
                it.bytes += bytes - CALL_BYTES * actions.len() as f32;
                it.cycles += heat * actions.iter().map(|it| it.cycles(size)).sum::<usize>() as f32;
                it.actions.extend(actions);
            }
        };
        let mut held = None;
        for each in &block.instructions {
            let Some(step) = choice.step(function, each) else {
                each.args
                    .iter()
                    .for_each(|&arg| book(arg, -(size as f32), &[]));
                held = held.filter(|_| keeps_accumulator(each.op));
                continue;
            };
            let subject = subject(each);
            let brought: f32 = step.operands().map(&mut bring).sum();
            book(
                subject,
                in_line(function, each, step, length(subject)) - brought,
                &[],
            );
            if each.results.is_empty() || !choice.in_place.contains_key(&subject) {
                let first = step.order(held).0;
                let loads = first.is_some() && first != held;
                let stores = !each.results.is_empty() && !choice.fleeting.contains(&subject);
                let actions = [
                    (Action::Load, loads),
                    (step.action, true),
                    (Action::Store, stores),
                ];
                let actions = actions.into_iter().filter(|it| it.1).map(|it| it.0);
                book(subject, 0.0, &Vec::from_iter(actions));
                held = Some(subject);
            }
        }
        for edge in &block.exit.edges {
            for (&parameter, &arg) in function[edge.target].parameters.iter().zip(&edge.args) {
                match (choice.has(parameter), function.is_constant(arg)) {
                    (false, _) => book(arg, -3.0 * size as f32, &[]),
                    (true, true) => {
                        let saved = 3.0 * size as f32 - bring(arg);
                        book(parameter, saved, &[Action::Load, Action::Store]);
                    }
                    (true, false) => book(parameter, -bring(arg), &[]),
                }
            }
        }
    }
    accounts
}

/// Roughly the bytes of an instruction as ordinary code that works on `length` bytes.
fn in_line(function: &Function, each: &Instruction, step: Step, length: usize) -> f32 {
    let number = each.args.get(1).and_then(|&it| function.as_integer(it));
    let length = length as f32;
    match (step.action, number) {
        (Action::Load | Action::Store, _) => 3.0 * length,
        (Action::Multiply, _) => 9.0 * length + 7.0,
        (Action::Add | Action::Subtract, _) => 5.5 * length + 1.0,
        (Action::And | Action::Or | Action::Xor, Some(bits)) => {
            let bytes = bits.to_le_bytes().into_iter();
            4.0 * bytes.filter(|&it| it != 0 && it != 0xff).count() as f32
        }
        (Action::And | Action::Or | Action::Xor, None) => 4.5 * length,
        (_, Some(count)) if count % 8 == 0 => 0.0,
        _ => 4.0 * length + 6.0,
    }
}
