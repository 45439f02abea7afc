//! Splits every word into bytes, and leaves out the bytes that ranges show to be zero.
//!
//! A word whose width is not a multiple of 8 has zeroes in the spare bits of its top byte.

mod any_size;
mod arithmetic;
mod calls;
mod compare;
mod shifts;
mod tables;

use super::{Builder, Function, Op};
use crate::error::Result;
use crate::ir::{BlockId, Constant, ENTRY, Edge, ExitKind, Value, bytes_for, mask};
use crate::module::Module;
use crate::support::Support;
use crate::tradeoff::Tradeoff;
use crate::word::{self, ranges::Ranges};

/// Low byte first.
type Bytes = Vec<Value>;

struct Lowering<'a> {
    module: &'a mut Module,
    support: &'a mut Support,
    tradeoff: Tradeoff,
    /// How often each block of the source runs in a call.
    heat: Vec<f32>,
    /// For each word, how many of its low bytes matter.
    wanted: Vec<usize>,
    uses: Vec<u32>,
    source: &'a word::Function,
    ranges: &'a Ranges,
    build: Builder<'a>,
    /// The block of the source that is being lowered.
    here: BlockId,
    bytes: Vec<Bytes>,
}

pub fn run(
    module: &mut Module,
    support: &mut Support,
    tradeoff: Tradeoff,
    source: &word::Function,
    ranges: &Ranges,
) -> Result<Function> {
    let mut function = Function::new(source.header.clone());
    // The source's blocks keep their numbers.
    source.blocks[1..]
        .iter()
        .for_each(|_| _ = function.new_block(&[]));
    let build = Builder::new(&mut function, ENTRY);
    let bytes = vec![Bytes::new(); source.value_count()];
    let mut lowering = Lowering {
        module,
        support,
        tradeoff: tradeoff.with_room(),
        heat: ranges.cfg.frequencies(source).blocks,
        wanted: word::wanted::bytes(source, &ranges.cfg),
        uses: source.use_counts(),
        source,
        ranges,
        build,
        here: ENTRY,
        bytes,
    };
    for &block in &ranges.cfg.order {
        (lowering.here, lowering.build.block) = (block, block);
        lowering.build.function[block].trips = source[block].trips;
        for &parameter in &source[block].parameters {
            let bytes = lowering.fresh(source.width(parameter));
            lowering.build.function[block].parameters.extend(&bytes);
            lowering.define(parameter, bytes);
        }
        for instruction in &source[block].instructions {
            lowering.build.location = instruction.location;
            let mut bytes = lowering.instruction(instruction)?.into_iter();
            for &result in &instruction.results {
                lowering.define(result, bytes.by_ref().take(lowering.size(result)).collect());
            }
        }
        lowering.exit();
    }
    Ok(function)
}

impl Lowering<'_> {
    fn size(&self, word: Value) -> usize {
        self.source.width(word).div_ceil(8).into()
    }

    /// Whether to spend `bytes` on saving `cycles` each time that this block runs.
    fn pays(&self, cycles: usize, bytes: f32) -> bool {
        self.tradeoff
            .pays(cycles as f32 * self.heat[self.here.index()], bytes)
    }

    fn greatest(&self, word: Value) -> u128 {
        // Ranges know nothing of the widest numbers, constant or not.
        (self.source.as_integer(word)).unwrap_or_else(|| self.ranges.at(word, self.here).greatest())
    }

    /// How many bytes of a result have to be worked out.
    fn needed(&self, word: Value) -> usize {
        let wanted = self.wanted[word.index()];
        bytes_for(self.greatest(word)).min(wanted).max(1)
    }

    fn fresh(&mut self, width: u16) -> Bytes {
        (0..width.div_ceil(8))
            .map(|_| self.build.function.new_value(8))
            .collect()
    }

    fn is_zero(&self, byte: Value) -> bool {
        self.build.function.as_integer(byte) == Some(0)
    }

    /// Without the zeroes at the top, but at least one byte.
    fn trimmed(&self, mut bytes: Bytes) -> Bytes {
        bytes.truncate(
            bytes
                .iter()
                .rposition(|&byte| !self.is_zero(byte))
                .unwrap_or(0)
                + 1,
        );
        bytes
    }

    fn resized(&mut self, mut bytes: Bytes, size: usize) -> Bytes {
        bytes.resize(size, self.build.byte(0));
        bytes
    }

    fn define(&mut self, word: Value, bytes: Bytes) {
        self.bytes[word.index()] = self.narrowed(word, bytes);
    }

    fn narrowed(&mut self, word: Value, mut bytes: Bytes) -> Bytes {
        bytes.truncate(bytes_for(self.greatest(word)));
        self.resized(bytes, self.size(word))
    }

    fn get(&mut self, word: Value) -> Bytes {
        let Some(constant) = self.source.constant(word) else {
            return self.narrowed(word, self.bytes[word.index()].clone());
        };
        let byte = |number: usize| match constant {
            Constant::Integer(bits) => Constant::Integer(bits >> (8 * number) & 0xff),
            Constant::Address(symbol, offset) if number == 0 => Constant::Low(symbol, offset),
            Constant::Address(symbol, offset) => Constant::High(symbol, offset),
            other => other,
        };
        (0..self.size(word))
            .map(|number| self.build.function.intern(8, byte(number)))
            .collect()
    }

    fn get_all(&mut self, words: &[Value]) -> Bytes {
        words.iter().flat_map(|&word| self.get(word)).collect()
    }

    /// With copies of the sign in the spare bits, and in as many more bytes as `size` asks.
    fn get_signed(&mut self, word: Value, size: usize) -> Bytes {
        let mut bytes = self.get(word);
        let (top, spare) = (bytes.len() - 1, self.source.width(word) % 8);
        if spare != 0 {
            let sign = self.build.byte(1 << (spare - 1));
            let flipped = self.build.value(Op::Xor, &[bytes[top], sign], 8);
            bytes[top] = self.subtract(&[flipped], &[sign])[0];
        }
        let sign = self.build.value(Op::Sign, &[bytes[top]], 8);
        bytes.resize(size, sign);
        bytes
    }

    /// Fits `bytes` to the width of `word`.
    fn clean(&mut self, bytes: Bytes, word: Value) -> Bytes {
        let mut bytes = self.resized(bytes, self.size(word));
        if let (Some(top), bits @ 1..) = (bytes.last_mut(), self.source.width(word) % 8) {
            *top = self.build.logic(Op::And, *top, mask(bits) as u8);
        }
        bytes
    }

    /// Returns the bytes of all its results.
    fn instruction(&mut self, instruction: &word::Instruction) -> Result<Bytes> {
        use word::Op as Word;
        let (args, op) = (&instruction.args, instruction.op);
        if let Some(bytes) = (self.look_up(instruction)).or_else(|| self.look_up_row(instruction)) {
            return Ok(bytes);
        }
        let op = match op {
            Word::Add(_)
                if self.fills_gap(args[0], args[1]) || self.fills_gap(args[1], args[0]) =>
            {
                Word::Or
            }
            op => op,
        };
        let bytes = match op {
            Word::Copy | Word::Freeze | Word::Within(..) | Word::Extend { signed: false } => {
                let bytes = self.get(args[0]);
                return Ok(self.resized(bytes, self.size(instruction.results[0])));
            }
            Word::Truncate
                if self.greatest(args[0]) <= mask(self.source.width(instruction.results[0])) =>
            {
                return Ok(self.get(args[0]));
            }
            Word::Truncate => self.get(args[0]),
            Word::Extend { signed: true } => {
                self.get_signed(args[0], self.size(instruction.results[0]))
            }
            Word::And | Word::Or | Word::Xor => {
                let op = [(Word::And, Op::And), (Word::Or, Op::Or)]
                    .into_iter()
                    .find(|pair| pair.0 == op);
                let op = op.map_or(Op::Xor, |pair| pair.1);
                let pairs = self.get(args[0]).into_iter().zip(self.get(args[1]));
                return Ok(pairs
                    .map(|(a, b)| self.build.value(op, &[a, b], 8))
                    .collect());
            }
            Word::Add(_) | Word::Offset { .. } | Word::Subtract(_) => {
                let (a, b) = (self.get(args[0]), self.get(args[1]));
                if let Word::Subtract(_) = op {
                    self.subtract(&a, &b)
                } else {
                    self.add(&a, &b)
                }
            }
            Word::Multiply(_) => self.multiply(args[0], args[1], instruction.results[0])?,
            Word::Divide { signed } => return self.divide(signed, args[0], args[1]),
            Word::ShiftLeft(_) | Word::ShiftRight { .. } => {
                self.shift(op, args[0], args[1], instruction.results[0])
            }
            Word::Rotate { left } => self.rotate(left, args[0], args[1]),
            Word::Compare(relation, truth) => {
                return Ok(vec![self.truth_value(relation, truth, args[0], args[1])]);
            }
            Word::Load { volatile } => {
                let places = self.places(args[0], args[1], instruction.results[0], volatile);
                return Ok(places
                    .iter()
                    .map(|place| self.build.value(Op::Load { volatile }, place, 8))
                    .collect());
            }
            Word::Store { volatile } => {
                for (byte, [low, high, index]) in self
                    .get(args[2])
                    .into_iter()
                    .zip(self.places(args[0], args[1], args[2], volatile))
                {
                    self.build
                        .push(Op::Store { volatile }, &[byte, low, high, index], &[]);
                }
                return Ok(Bytes::new());
            }
            _ => return self.call(instruction),
        };
        Ok(self.clean(bytes, instruction.results[0]))
    }

    /// Whether `low` fits in the low bits of `high` that are always zero.
    fn fills_gap(&self, high: Value, low: Value) -> bool {
        let stride = self.ranges.strides[high.index()];
        let zeroes = (stride.step | stride.rest).trailing_zeros();
        zeroes > 0
            && [high, low].iter().all(|&it| !self.source.is_constant(it))
            && self.greatest(low) >> zeroes == 0
    }

    /// The place of each byte of an access.
    fn places(
        &mut self,
        base: Value,
        index: Value,
        accessed: Value,
        volatile: bool,
    ) -> Vec<[Value; 3]> {
        let (mut address, offset) = (self.get(base), self.get(index));
        // The 6502 adds the low byte of a wide index itself.
        if let Some(&pages) = offset.get(1).filter(|&&pages| !self.is_zero(pages)) {
            address[1] = self.add(&[pages], &[address[1]])[0];
        }
        let (mut index, size) = (offset[0], self.size(accessed));
        let place = |number: usize| {
            match self
                .build
                .function
                .constant(address[0])
                .zip(self.build.function.constant(address[1]))
            {
                Some((Constant::Low(symbol, start), Constant::High(..))) => {
                    let halves = [Constant::Low, Constant::High]
                        .map(|half| half(symbol, start.wrapping_add(number as u16)));
                    let [low, high] = halves.map(|half| self.build.function.intern(8, half));
                    return [low, high, index];
                }
                Some((Constant::Integer(low), Constant::Integer(high))) => {
                    let start = ((high << 8 | low) as u16).wrapping_add(number as u16);
                    let [low, high] = start.to_le_bytes().map(|half| self.build.byte(half));
                    return [low, high, index];
                }
                // An index that crossed a page would read a register in the page before.
                None if number > 0 && volatile => {
                    let one = [1, 0].map(|byte| self.build.byte(byte));
                    address = self.add(&address, &one);
                }
                _ if number > 0 => index = self.build.value(Op::Step(1), &[index], 8),
                _ => {}
            }
            [address[0], address[1], index]
        };
        (0..size).map(place).collect()
    }

    fn exit(&mut self) {
        let exit = &self.source[self.here].exit;
        self.build.location = exit.location;
        let edge = |edge: &Edge| Edge {
            args: self.get_all(&edge.args),
            ..edge.clone()
        };
        let edges: Vec<Edge> = exit.edges.iter().map(edge).collect();
        if let (ExitKind::Branch(_), [yes, no]) = (&exit.kind, edges.as_slice()) {
            self.branch(exit.args[0], yes.clone(), no.clone());
        } else {
            let args = self.get_all(&exit.args);
            self.build.exit(exit.kind.clone(), &args, edges);
        }
    }
}
