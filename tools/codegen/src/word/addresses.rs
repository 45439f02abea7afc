//! Splits the address of each load and store into a base and an index for X or Y.
//!
//! A constant base becomes `table,X`, and any other `(pointer),Y`.

use rustc_hash::FxHashMap;

use super::ranges::Ranges;
use super::sums::{Kin, Sum, Term};
use super::{Builder, Context, Function, Instruction, Op, POINTER};
use crate::ir::{BlockId, Constant, Value, rewrite};
use crate::module::Module;
use crate::tradeoff::Tradeoff;

/// The pages of I/O in which a read can change something. Between them are the SID and colour RAM.
const REGISTERS: [std::ops::Range<u16>; 2] = [0xd0..0xd4, 0xdc..0xe0];

/// What adding a number to an index takes, and how much longer it is to add that to the base.
const INDEX_CYCLES: f32 = 8.0;
const BASE_BYTES: f32 = 2.0;

/// What holds for all the accesses of a function.
struct Splitter<'a> {
    module: &'a Module,
    ranges: Ranges,
    tradeoff: Tradeoff,
    heat: Vec<f32>,
    defined_in: Vec<BlockId>,
    /// How often each pointer is used other than to load or store.
    other_uses: Vec<u32>,
    /// For each kind of address, the first and the last byte that is reached through it.
    spreads: FxHashMap<Kin, (i16, i16)>,
}

struct Access<'a> {
    splitter: &'a Splitter<'a>,
    block: BlockId,
    sum: Sum,
    size: u16,
    spread: (i16, i16),
    /// It may be indexed by the low byte of a wide term, with the high byte added to the base.
    may_page: bool,
    /// The number of an access that has been made with the same root and terms, perhaps this one.
    landed: u16,
}

/// The value that is loaded or stored, and whether that is volatile.
fn accessed(instruction: &Instruction) -> Option<(Value, bool)> {
    match instruction.op {
        Op::Load { volatile } => Some((instruction.results[0], volatile)),
        Op::Store { volatile } => Some((instruction.args[2], volatile)),
        _ => None,
    }
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let Context {
        module,
        arguments,
        tradeoff,
    } = *context;
    let ranges = Ranges::new(function, arguments);
    let (mut other_uses, mut spreads) = (function.use_counts(), FxHashMap::default());
    for &block in &ranges.cfg.order {
        for each in &function[block].instructions {
            let Some((value, _)) = accessed(each) else {
                continue;
            };
            other_uses[each.args[0].index()] -= 1;
            let sum = Sum::of(function, &ranges, each.args[0], block);
            let number = sum.number as i16;
            let (least, greatest) = spreads.entry(sum.kin()).or_insert((number, number));
            let last = number.saturating_add((function.width(value).div_ceil(8) - 1) as i16);
            (*least, *greatest) = (number.min(*least), last.max(*greatest));
        }
    }
    let splitter = Splitter {
        module,
        tradeoff,
        heat: ranges.cfg.frequencies(function).blocks,
        defined_in: function.defining_blocks(),
        ranges,
        other_uses,
        spreads,
    };
    // For each kind of address, the number in an earlier access and where that was.
    let mut landed: FxHashMap<Kin, (u16, BlockId)> = FxHashMap::default();
    rewrite(function, |build, instruction, block| {
        let (value, volatile) = accessed(instruction)?;
        let (pointer, size) = (instruction.args[0], build.width(value).div_ceil(8));
        let mut sum = Sum::of(build.function, &splitter.ranges, pointer, block);
        let spread = splitter.spreads[&sum.kin()];
        let earlier = landed.entry(sum.kin()).or_insert((sum.number, block));
        if !splitter.ranges.cfg.dominates(earlier.1, block) {
            *earlier = (sum.number, block);
        }
        // What changes most often goes last, and so into the index.
        sum.terms.sort_by_key(|term| splitter.depth(term.value));
        let is_alone = spread.0 == spread.1 || spread.0.abs_diff(spread.1) > 255;
        let may_page =
            !volatile && size == 1 && is_alone && splitter.other_uses[pointer.index()] == 0;
        let access = Access {
            splitter: &splitter,
            block,
            sum,
            size,
            spread,
            may_page,
            landed: earlier.0,
        };
        let (base, index) = match build.function.constant(access.sum.root) {
            root if volatile && access.may_disturb(root) => return None,
            Some(root) => access.at_constant(build, root),
            None => access.at_pointer(build),
        };
        let mut args = instruction.args.clone();
        (args[0], args[1]) = (base, index);
        let widths: Vec<u16> = instruction
            .results
            .iter()
            .map(|&result| build.width(result))
            .collect();
        Some(build.emit(instruction.op, &args, &widths))
    })
}

impl Splitter<'_> {
    /// Of a multiple. Bits that would go down and up again, as in `rows[y / 16]`, stay where they are.
    fn low_byte(&self, build: &mut Builder, term: Term) -> Value {
        let mut inner = term.value;
        while let Some((Op::Extend { signed: false } | Op::Within(..), &[source])) =
            self.ranges.definitions.get(inner)
        {
            inner = source;
        }
        let up = term.scale.trailing_zeros() as u16;
        let multiple = match self.ranges.definitions.get(inner) {
            Some((Op::ShiftRight { signed: false }, &[bits, count]))
                if term.scale.is_power_of_two()
                    && (2..8).contains(&up)
                    && build.width(bits) >= 8
                    && let Some(down) = build.function.as_integer(count)
                    && let Some(rest) = (down as u16).checked_sub(up) =>
            {
                let bits = build.shift_right(bits, rest, false);
                build.with_number(Op::And, bits, u128::MAX << up)
            }
            _ => term.build(build),
        };
        build.resize(multiple, 8, false)
    }

    /// In how many loops `value` is defined.
    fn depth(&self, value: Value) -> u32 {
        self.ranges.cfg.depth(self.defined_in[value.index()])
    }
}

impl Access<'_> {
    /// An index that crosses a page makes the 6502 read from the page before. Whether that could
    /// reach a register.
    fn may_disturb(&self, root: Option<Constant>) -> bool {
        match root {
            Some(Constant::Integer(start)) => {
                let [low, page] = (start as u16)
                    .wrapping_add(self.sum.number)
                    .to_le_bytes()
                    .map(u16::from);
                let is_harmless = REGISTERS.iter().all(|pages| !pages.contains(&page));
                !self.fits(&self.sum.terms, if is_harmless { 0 } else { low })
            }
            Some(_) => false,
            None => true,
        }
    }

    /// Whether these terms and `number` can be the index.
    fn fits(&self, terms: &[Term], number: u16) -> bool {
        let most: u32 = terms.iter().map(|term| u32::from(term.most)).sum();
        most + u32::from(number) + u32::from(self.size) <= 256
    }

    /// The base gets the root, the terms before `split` and `in_base`; the index gets the rest.
    fn divide(&self, build: &mut Builder, split: usize, in_base: u16) -> (Value, Value) {
        let mut index = build.integer(8, 0);
        for term in &self.sum.terms[split..] {
            let byte = self.splitter.low_byte(build, *term);
            index = build.add(index, byte);
        }
        let rest = build.integer(8, self.sum.number.wrapping_sub(in_base).into());
        let index = build.add(index, rest);
        (self.base(build, split, in_base), index)
    }

    fn base(&self, build: &mut Builder, split: usize, number: u16) -> Value {
        let mut offsets: Vec<Value> = self.sum.terms[..split]
            .iter()
            .map(|term| term.build(build))
            .collect();
        // Added to a constant the number is free, and added last it leaves more to share.
        let place = if build.function.is_constant(self.sum.root) {
            0
        } else {
            split
        };
        offsets.insert(place, build.integer(POINTER, number.into()));
        offsets.into_iter().fold(self.sum.root, |pointer, offset| {
            build.offset(pointer, offset)
        })
    }

    fn at_constant(&self, build: &mut Builder, root: Constant) -> (Value, Value) {
        let sum = &self.sum;
        let object = match root {
            Constant::Address(symbol, start) => self
                .splitter
                .module
                .data(symbol)
                .map(|data| (start, data.size)),
            _ => None,
        };
        let inside = object.is_some_and(|(start, size)| {
            let rest = size.checked_sub(start.wrapping_add(sum.number));
            sum.forward && rest.is_some_and(|rest| rest <= 256)
        });
        match object {
            _ if inside || self.fits(&sum.terms, 0) => self.divide(build, 0, sum.number),
            // Whatever the way there, an access must land inside its object.
            Some((start, 1..=256)) => self.divide(
                build,
                0,
                sum.number.wrapping_sub(self.landed).wrapping_sub(start),
            ),
            _ => self.at_pointer(build),
        }
    }

    fn at_pointer(&self, build: &mut Builder) -> (Value, Value) {
        let (splitter, sum) = (self.splitter, &self.sum);
        let (count, is_constant) = (sum.terms.len(), build.function.is_constant(sum.root));
        let is_small = self.fits(&[], sum.number);
        if let Some(last) = sum.terms.last() {
            let depth = splitter.depth(last.value);
            let joins = |&split: &usize| {
                splitter.depth(sum.terms[split].value) == depth && self.fits(&sum.terms[split..], 0)
            };
            if let Some(split) = (0..count).find(joins) {
                let in_index =
                    self.fits(&sum.terms[split..], sum.number) && !self.prefers_own_base(split);
                return self.divide(build, split, if in_index { 0 } else { sum.number });
            }
            if self.may_page && (is_constant || sum.number == 0 || !is_small) {
                return (self.base(build, count - 1, sum.number), last.build(build));
            }
        } else if self.is_walking(build.function) {
            return (build.integer(POINTER, 0), sum.root);
        }
        // Neighbours share one pointer.
        let (least, greatest) = self.spread;
        let shares =
            greatest.abs_diff(least) < 256 && self.fits(&[], sum.number.wrapping_sub(least as u16));
        let in_base = match (shares, is_small) {
            (true, _) if least < 0 || is_constant || greatest > 255 => least as u16,
            (_, true) => 0,
            (_, false) => sum.number,
        };
        self.divide(build, count, in_base)
    }

    /// Whether to add the number to the base before the loop, and not to the index inside it.
    fn prefers_own_base(&self, split: usize) -> bool {
        let (splitter, sum) = (self.splitter, &self.sum);
        let fixed = sum.terms[..split]
            .iter()
            .map(|term| term.value)
            .chain([sum.root]);
        let depth = splitter.ranges.cfg.depth(self.block);
        fixed
            .map(|value| splitter.depth(value))
            .all(|outer| outer < depth)
            && splitter
                .tradeoff
                .pays(INDEX_CYCLES * splitter.heat[self.block.index()], BASE_BYTES)
    }

    /// Whether the address is a pointer that a busy loop steps by one. Its low byte can then stay
    /// in Y, over a base that is the start of its page.
    fn is_walking(&self, function: &Function) -> bool {
        let (splitter, root) = (self.splitter, self.sum.root);
        let home = splitter.defined_in[root.index()];
        let Some(position) = function[home].parameters.iter().position(|&it| it == root) else {
            return false;
        };
        let steps = |&(source, number): &(BlockId, usize)| {
            let passed = function[source]
                .exit
                .edges
                .get(number)
                .and_then(|edge| edge.args.get(position));
            let step = passed.and_then(|&next| splitter.ranges.definitions.get(next));
            matches!(step, Some((Op::Offset { .. }, &[from, by])) if from == root && function.as_integer(by) == Some(1))
        };
        (self.size, self.sum.number) == (1, 0)
            && splitter.ranges.cfg.predecessors(home).iter().any(steps)
            && splitter
                .tradeoff
                .pays(5.0 * splitter.heat[self.block.index()], 4.0)
    }
}
