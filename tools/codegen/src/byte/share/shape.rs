//! Chooses, among runs that do the same, which to share and what they pass.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::price;
use super::runs::{Class, Input, Text};
use crate::byte::IN_REGISTERS;
use crate::ir::Constant;

/// A class with up to this many runs is also searched from each pair of them.
const FEW: usize = 10;
const MOST_PARAMETERS: usize = 6;
/// The prices are estimates, so a smaller gain may well be a loss.
const LEAST_GAIN: f32 = 4.0;

/// What the shared function has for one input of the runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Constant(Constant),
    Parameter(usize),
    /// A constant from this table, at an index that the last parameter gives.
    Column(usize),
}

pub struct Shape {
    pub length: usize,
    pub starts: Vec<usize>,
    pub slots: Vec<Slot>,
    pub outputs: u128,
    /// In bytes.
    pub gain: f32,
}

struct Site {
    start: usize,
    inputs: SmallVec<[Input; 16]>,
    outputs: u128,
    /// What the run takes where it stands.
    bytes: f32,
}

impl Shape {
    pub fn best(text: &Text, class: &Class) -> Option<Self> {
        let (length, mut sites) = (class.length, Vec::<Site>::new());
        for &start in &class.starts {
            if text.is_free(start, length)
                && sites.last().is_none_or(|it| it.start + length <= start)
            {
                let (inputs, outputs) = (text.inputs(start, length), text.outputs(start, length));
                let bytes = price::in_place(text, start, length, &inputs, outputs);
                let least = price::call(text, start, 0, outputs.count_ones() as usize, true);
                if outputs.count_ones() as usize <= IN_REGISTERS
                    && outputs >> 127 == 0
                    && bytes > least
                {
                    sites.push(Site {
                        start,
                        inputs,
                        outputs,
                        bytes,
                    });
                }
            }
        }
        let mut best: Option<Self> = None;
        let mut consider = |group: &[&Site]| {
            for tabulate in [false, true].into_iter().filter(|_| group.len() > 1) {
                let least = best.as_ref().map_or(LEAST_GAIN, |it| it.gain);
                let shape = Self::of(text, length, group, tabulate);
                best = shape.filter(|it| it.gain > least).or(best.take());
            }
        };
        let mut group: Vec<&Site> = sites.iter().collect();
        // From all of them down, by the constant that most have in common.
        while group.len() > 1 {
            consider(&group);
            let mut constant = group.clone();
            while let Some(slot) = mostly_constant(&constant) {
                constant.retain(|it| matches!(it.inputs[slot], Input::Constant(_)));
                consider(&constant);
            }
            let Some((slot, input)) = commonest(&group) else {
                break;
            };
            group.retain(|it| it.inputs[slot] == input);
        }
        for (number, a) in sites
            .iter()
            .enumerate()
            .filter(|_| (3..=FEW).contains(&sites.len()))
        {
            for b in &sites[..number] {
                let (slots, outputs) = (slots(&[a, b], false), a.outputs | b.outputs);
                let fits = |it: &&Site| it.outputs & !outputs == 0 && fits(&slots, it);
                consider(&sites.iter().filter(fits).collect::<Vec<_>>());
            }
        }
        best
    }

    /// The narrowest shape that all of `group` fit, for those of them that gain by it.
    fn of(text: &Text, length: usize, group: &[&Site], tabulate: bool) -> Option<Self> {
        let slots = slots(group, tabulate);
        let columns = count(&slots, Slot::Column);
        (!tabulate || columns > 1 && group.len() <= 256).then_some(())?;
        let outputs = group.iter().fold(0, |all, it| all | it.outputs);
        let parameters = count(&slots, Slot::Parameter) + usize::from(tabulate);
        let results = outputs.count_ones() as usize;
        (parameters <= MOST_PARAMETERS && results <= IN_REGISTERS).then_some(())?;
        let (own, is_jump) = price::function(text, group[0].start, length, &slots, outputs);
        let (mut gain, mut starts) = (-own, Vec::new());
        for site in group {
            let here = site.bytes
                - price::call(text, site.start, parameters, results, is_jump)
                - columns as f32;
            if here > 0.0 {
                gain += here;
                starts.push(site.start);
            }
        }
        (starts.len() > 1).then_some(Self {
            length,
            starts,
            slots,
            outputs,
            gain,
        })
    }
}

/// How many different slots of one kind there are.
pub fn count(slots: &[Slot], kind: fn(usize) -> Slot) -> usize {
    (0..).take_while(|&it| slots.contains(&kind(it))).count()
}

/// Inputs that are the same in every run share a parameter or a column.
fn slots(group: &[&Site], tabulate: bool) -> Vec<Slot> {
    let mut firsts: [Vec<usize>; 2] = Default::default();
    let slot = |(number, &input): (usize, &Input)| {
        let all = || group.iter().map(|it| it.inputs[number]);
        if let (Input::Constant(constant), true) = (input, all().all(|it| it == input)) {
            return Slot::Constant(constant);
        }
        let is_column = tabulate && all().all(|it| matches!(it, Input::Constant(_)));
        let firsts = &mut firsts[usize::from(is_column)];
        let same = |&first: &usize| group.iter().map(|it| it.inputs[first]).eq(all());
        let found = firsts.iter().position(same).unwrap_or_else(|| {
            firsts.push(number);
            firsts.len() - 1
        });
        [Slot::Parameter, Slot::Column][usize::from(is_column)](found)
    };
    group[0].inputs.iter().enumerate().map(slot).collect()
}

/// The input that is some constant for most of `group`, but not for all.
fn mostly_constant(group: &[&Site]) -> Option<usize> {
    let count = |slot: usize| {
        group
            .iter()
            .filter(|it| matches!(it.inputs[slot], Input::Constant(_)))
            .count()
    };
    let counts = (0..group[0].inputs.len()).map(|slot| (count(slot), slot));
    counts
        .filter(|it| (3..group.len()).contains(&it.0))
        .max()
        .map(|it| it.1)
}

fn fits(slots: &[Slot], site: &Site) -> bool {
    let mut passed = SmallVec::<[Input; 16]>::new();
    slots
        .iter()
        .zip(&site.inputs)
        .all(|(&slot, &input)| match slot {
            Slot::Constant(constant) => input == Input::Constant(constant),
            Slot::Parameter(number) => {
                passed.extend((number == passed.len()).then_some(input));
                passed[number] == input
            }
            Slot::Column(_) => matches!(input, Input::Constant(_)),
        })
}

/// The constant input that most of `group` have in one place, but not all.
fn commonest(group: &[&Site]) -> Option<(usize, Input)> {
    let mut counts = FxHashMap::<(usize, Input), usize>::default();
    let constants = group
        .iter()
        .flat_map(|it| it.inputs.iter().copied().enumerate());
    let constants = constants.filter(|(_, input)| matches!(input, Input::Constant(_)));
    constants
        .clone()
        .for_each(|it| *counts.entry(it).or_default() += 1);
    let some = constants.filter(|it| (2..group.len()).contains(&counts[it]));
    some.max_by_key(|it| counts[it])
}
