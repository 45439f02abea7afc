//! Replaces a loop that only shifts and exclusive-ors, as a CRC's or a shift register's, by tables.
//!
//! Each bit that such a loop leaves is the exclusive or of some that it started with. So each byte
//! that goes in has an effect of its own, which can be looked up.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::Loops;
use super::simplify::{self, evaluate};
use super::{Builder, Function, Instruction, Op, POINTER, Relation, Surroundings};
use crate::error::Result;
use crate::ir::{BlockId, Value};

const MOST_TRIPS: u32 = 32;
const MOST_INSTRUCTIONS: usize = 24;
const MOST_INPUTS: usize = 8;
/// What looking up a byte takes, and roughly what each instruction of the loop does.
const LOOK_UP_CYCLES: f32 = 7.0;
const STEP_CYCLES: f32 = 3.0;

/// The exclusive or of the input bits in this set, and of 1 if it has [`ONE`].
type Bit = u128;
const ONE: Bit = 1 << 127;

#[derive(Default)]
struct Effect {
    /// Each byte that goes in, as a value and its number there.
    inputs: Vec<(Value, u16)>,
    /// Lowest first.
    bits: FxHashMap<Value, Vec<Bit>>,
}

pub fn run(function: &mut Function, around: &mut Surroundings) -> Result<bool> {
    let has_xor = function.instructions().any(|each| each.op == Op::Xor);
    let Some(loops) = has_xor.then(|| Loops::find(function)).flatten() else {
        return Ok(false);
    };
    let mut found = Vec::new();
    for cycle in &loops.all {
        let (block, Some(ending)) = (&function[cycle.header], cycle.ending) else {
            continue;
        };
        if let Some(trips @ ..=MOST_TRIPS) = ending.trips(function)
            && loops.cfg.loops[cycle.index].blocks.len() == 1
            && block.instructions.len() <= MOST_INSTRUCTIONS
            && block.instructions.iter().all(|each| each.op.is_pure())
        {
            let first = &function[cycle.entry.0].exit.edges[cycle.entry.1].args;
            let again = &block.exit.edges[1 - ending.leaves].args;
            let effect = Effect::of(function, cycle.header, first, again, trips);
            found.extend(effect.map(|effect| (cycle, ending.leaves, trips, effect)));
        }
    }
    if found.is_empty() {
        return Ok(false);
    }
    super::loops::count_trips(function);
    let (heat, mut changed) = (loops.cfg.frequencies(function), false);
    for (cycle, leaves, trips, effect) in found {
        let (header, block) = (cycle.header, &function[cycle.header]);
        let others = function.block_ids().filter(|&it| it != header);
        let later = others.flat_map(|it| function[it].uses());
        let later: FxHashSet<Value> = later.chain(block.exit.edges[leaves].args.clone()).collect();
        let outputs: Vec<Value> = block
            .definitions()
            .filter(|it| later.contains(it))
            .collect();
        let bytes = outputs.iter().flat_map(|it| effect.bits[it].chunks(8));
        let columns = bytes.flat_map(|bits| (0..effect.inputs.len()).map(|it| column(bits, it)));
        let tables = columns.filter(|it| is_table(it));
        let (count, new) = tables.fold((0.0, 0.0), |(count, new), table| {
            (
                count + 1.0,
                new + f32::from(!around.support.has_table(&table)),
            )
        });
        let work = STEP_CYCLES * (trips as usize * block.instructions.len()) as f32;
        let saved = (work - LOOK_UP_CYCLES * count) * heat.edge(cycle.entry.0, cycle.entry.1);
        // A parameter's name could not be given to what it is in the last trip.
        let suits = outputs.iter().all(|it| !block.parameters.contains(it));
        if suits && around.tradeoff.pays(saved, 256.0 * new + 5.0 * count) {
            function[header].instructions.clear();
            function[header].exit.take_edge(leaves);
            function[header].trips = None;
            for output in outputs {
                effect.build(&mut Builder::before_exit(function, header), around, output);
            }
            changed = true;
        }
    }
    changed.then(|| simplify::run(around.module, function));
    Ok(changed)
}

/// What one input adds to these bits, for each of its values.
fn column(bits: &[Bit], input: usize) -> Vec<u8> {
    let entry = |byte: u8| {
        let parity = |bit: &Bit| ((bit >> (8 * input)) as u8 & byte).count_ones() as u8 & 1;
        bits.iter().rfold(0, |entry, bit| entry << 1 | parity(bit))
    };
    (0..=255).map(entry).collect()
}

/// Whether a column is more than nothing, or the input itself.
fn is_table(column: &[u8]) -> bool {
    column.iter().any(|&entry| entry != 0) && !column.iter().copied().eq(0..=255)
}

fn number(bits: &[Bit]) -> Option<u128> {
    let digit = |number: u128, &bit: &Bit| (bit & !ONE == 0).then_some(number << 1 | bit >> 127);
    bits.iter().try_rfold(0, digit)
}

fn constant(number: u128, width: u16) -> Vec<Bit> {
    (0..width)
        .map(|place| (number >> place & 1) * ONE)
        .collect()
}

impl Effect {
    /// Runs the loop, whose parameters start as `first` and then get `again`.
    fn of(
        function: &Function,
        block: BlockId,
        first: &[Value],
        again: &[Value],
        trips: u32,
    ) -> Option<Self> {
        let mut effect = Self::default();
        for trip in 0..trips {
            let args = if trip == 0 { first } else { again };
            for (&parameter, bits) in function[block]
                .parameters
                .iter()
                .zip(effect.read(function, args)?)
            {
                effect.bits.insert(parameter, bits);
            }
            for each in &function[block].instructions {
                let args = effect.read(function, &each.args)?;
                effect
                    .bits
                    .insert(each.results[0], perform(function, each, &args)?);
            }
        }
        Some(effect)
    }

    /// A value from before the loop becomes an input.
    fn read(&mut self, function: &Function, values: &[Value]) -> Option<Vec<Vec<Bit>>> {
        let one = |&value: &Value| {
            let (width, first) = (function.width(value), 8 * self.inputs.len());
            if let Some(number) = function.as_integer(value) {
                return Some(constant(number, width));
            }
            if !self.bits.contains_key(&value) {
                self.inputs
                    .extend((0..width.div_ceil(8)).map(|byte| (value, byte)));
                (self.inputs.len() <= MOST_INPUTS).then_some(())?;
                let bits = (0..width).map(|place| 1 << first << place);
                self.bits.insert(value, bits.collect());
            }
            Some(self.bits[&value].clone())
        };
        values.iter().map(one).collect()
    }

    fn build(&self, build: &mut Builder, around: &mut Surroundings, output: Value) {
        let (width, bits) = (build.width(output), &self.bits[&output]);
        let ones: Vec<Bit> = bits.iter().map(|bit| bit & ONE).collect();
        let mut whole = build.integer(width, number(&ones).unwrap_or(0));
        for (place, bits) in (0..).step_by(8).zip(bits.chunks(8)) {
            for (input, &(value, byte)) in self.inputs.iter().enumerate() {
                let (column, mut part) = (column(bits, input), build.part(value, byte, 8));
                if is_table(&column) {
                    let table = around.support.table(around.module, column);
                    let (start, index) =
                        (build.address(table, 0), build.resize(part, POINTER, false));
                    let entry = build.binary(Op::Offset { forward: true }, start, index);
                    part = build.load(entry, 8, false);
                } else if column[1] == 0 {
                    continue;
                }
                let part = build.resize(part, width, false);
                let part = build.shift_left(part, place);
                whole = build.binary(Op::Xor, whole, part);
            }
        }
        build.push(Op::Copy, &[whole], &[output]);
    }
}

/// `None` if the result is not linear.
fn perform(function: &Function, each: &Instruction, args: &[Vec<Bit>]) -> Option<Vec<Bit>> {
    let (width, a) = (function.width(each.results[0]), &args[0]);
    let (top, second) = (a.len() - 1, args.get(1).and_then(|b| number(b)));
    if let Some(number) = number(a)
        .zip(second)
        .and_then(|(x, y)| evaluate(each.op, x, y, a.len() as u16))
    {
        return Some(constant(number, width));
    }
    let count = || Some(second?.min(top as u128) as usize);
    let beyond = |place: usize, signed: bool| {
        a.get(place)
            .copied()
            .unwrap_or(if signed { a[top] } else { 0 })
    };
    let bit = |place: usize| {
        let pair = || (a[place], args[1][place]);
        Some(match each.op {
            Op::Copy | Op::Freeze | Op::Within(..) | Op::Truncate => a[place],
            Op::Extend { signed } => beyond(place, signed),
            Op::ShiftRight { signed } => beyond(place + count()?, signed),
            Op::ShiftLeft(_) => place.checked_sub(count()?).map_or(0, |from| a[from]),
            Op::Xor => pair().0 ^ pair().1,
            Op::And | Op::Or => {
                let neutral = if each.op == Op::And { ONE } else { 0 };
                match pair() {
                    (x, y) if x == neutral || y == neutral => x ^ y ^ neutral,
                    (x, y) if x == neutral ^ ONE || y == neutral ^ ONE => neutral ^ ONE,
                    _ => return None,
                }
            }
            // A mask, made by negating one bit.
            Op::Subtract(_) if number(a) == Some(0) && number(&args[1][1..]) == Some(0) => {
                args[1][0]
            }
            Op::Select => {
                let (yes, no) = (args[1][place], args[2][place]);
                no ^ (a[0] * number(&[yes ^ no])?)
            }
            Op::Compare(relation, truth) => {
                let holds = match relation {
                    Relation::Less => (second == Some(0)).then_some(a[top])?,
                    Relation::Below => (second == Some(1 << top)).then_some(a[top] ^ ONE)?,
                    Relation::Equal => {
                        let mut differences = a
                            .iter()
                            .zip(&args[1])
                            .map(|(x, y)| x ^ y)
                            .filter(|&it| it != 0);
                        differences
                            .next()
                            .filter(|_| differences.next().is_none())?
                            ^ ONE
                    }
                };
                if truth { holds } else { holds ^ ONE }
            }
            _ => return None,
        })
    };
    (0..width.into()).map(bit).collect()
}
