//! Turns a private array of structs, or of wide numbers, into an array for each of their bytes.
//!
//! The number of an element is then the index of all its fields, with no product and no pointer.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::private::{self, Access, Kind, Site};
use super::quotients::Quotients;
use super::ranges::Ranges;
use super::strides::gcd;
use super::{Builder, Context, Function, Instruction, Op, POINTER, WRAPPING, indices, simplify};
use crate::ir::{Constant, SymbolId, Value, Values, rewrite};
use crate::module::Home;

const LARGEST_ELEMENT: usize = 32;
/// Copies are written out a byte at a time.
const LONGEST_COPY: usize = 16;

/// Bytes of a local that only one stride of indices reaches.
struct Array {
    bytes: Range<usize>,
    stride: usize,
}

struct Layout<'a> {
    ranges: &'a Ranges,
    arrays: FxHashMap<SymbolId, Vec<Array>>,
    /// Those that touch an array, by their site and their argument there.
    accesses: FxHashMap<(Site, usize), (SymbolId, &'a Access)>,
    quotients: Quotients,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let is_own = |symbol| {
        let data = context.module.data(symbol);
        data.is_some_and(|it| it.home == Home::Frame(function.header.symbol) && it.size >= 8)
    };
    if !function.addresses().any(is_own) {
        return false;
    }
    let mut trial = function.clone();
    indices::widen(&mut trial, context, is_own);
    let owners = private::pointers(context.module, &trial);
    if owners.keys().all(|&pointer| trial.is_constant(pointer)) {
        return false;
    }
    let ranges = Ranges::new(&mut trial, context.arguments);
    let heat = ranges.cfg.frequencies(&trial).blocks;
    let locals = private::accesses(context.module, &trial, &ranges, &owners);
    let mut layout = Layout {
        ranges: &ranges,
        arrays: FxHashMap::default(),
        accesses: FxHashMap::default(),
        quotients: Quotients::default(),
    };
    for (&local, all) in &locals {
        for array in arrays(all) {
            let touches =
                |it: &&Access| it.bytes.start < array.bytes.end && array.bytes.start < it.bytes.end;
            let touching: Vec<&Access> = all.iter().filter(touches).collect();
            let terms = touching.iter().flat_map(|it| &it.sum.terms);
            let divided = terms.map(|term| (term.value, array.divisor(term.scale)));
            if let Some((cycles, bytes)) = array.worth(&ranges, &touching, &heat)
                && context.tradeoff.pays(cycles, bytes)
                && layout.quotients.want(&trial, &ranges, divided)
            {
                let keyed = touching
                    .into_iter()
                    .map(|it| ((it.site, it.argument), (local, it)));
                layout.accesses.extend(keyed);
                layout.arrays.entry(local).or_default().push(array);
            }
        }
    }
    if layout.arrays.is_empty() {
        return false;
    }
    layout.quotients.declare(&mut trial, &ranges);
    let mut numbers = vec![0; trial.blocks.len()];
    rewrite(&mut trial, |build, each, block| {
        numbers[block.index()] += 1;
        let site = (block, numbers[block.index()] - 1);
        let moves = (0..2).any(|argument| layout.accesses.contains_key(&(site, argument)));
        match moves {
            true => Some(layout.access(build, each, site)),
            false => layout.quotients.follow(build, &ranges, each),
        }
    });
    simplify::run(context.module, &mut trial);
    *function = trial;
    true
}

/// Indices that overlap are into one array.
fn arrays(all: &[Access]) -> Vec<Array> {
    let indexed = all.iter().filter(|it| !it.sum.terms.is_empty());
    let array = |it: &Access| Array {
        bytes: it.bytes.clone(),
        stride: if it.sum.terms.len() == 1 {
            it.starts.step
        } else {
            1
        },
    };
    let mut arrays: Vec<Array> = indexed.map(array).collect();
    arrays.sort_by_key(|it| it.bytes.start);
    arrays.dedup_by(|next, array| {
        let overlaps = next.bytes.start < array.bytes.end;
        if overlaps {
            array.bytes.end = array.bytes.end.max(next.bytes.end);
            array.stride = gcd(array.stride as u64, next.stride as u64) as usize;
        }
        overlaps
    });
    arrays.retain(|it| {
        (2..=LARGEST_ELEMENT).contains(&it.stride) && it.bytes.len() <= 256 * it.stride
    });
    arrays
}

impl Array {
    /// What a value must be divided by, so that `scale` times it counts elements.
    fn divisor(&self, scale: u16) -> u64 {
        self.stride as u64 / gcd(self.stride as u64, scale.into())
    }

    /// Where the byte that was so far into the array goes. It may be before the start.
    fn place(&self, offset: i64) -> u16 {
        let (stride, length) = (self.stride as i64, self.bytes.len() as i64);
        let (row, column) = (offset.div_euclid(stride), offset.rem_euclid(stride));
        let before = column * (length / stride) + column.min(length % stride);
        (self.bytes.start as i64 + before + row) as u16
    }

    /// The cycles saved and the bytes spent; `None` if an access cannot be rewritten.
    fn worth(&self, ranges: &Ranges, accesses: &[&Access], heat: &[f32]) -> Option<(f32, f32)> {
        let needs_pointers = self.bytes.len() > 256;
        let (mut cycles, mut bytes, mut seen) = (0.0, 0.0, FxHashSet::default());
        for access in accesses {
            let (heat, size) = (heat[access.site.0.index()], access.size?);
            let covers =
                access.bytes.start <= self.bytes.start && self.bytes.end <= access.bytes.end;
            match access.kind {
                Kind::Fill(_) if covers => {}
                Kind::Fill(_) => bytes += (3 * size).min(9 * self.stride) as f32 - 9.0,
                _ if size > LONGEST_COPY => return None,
                _ => bytes += (3 * size).saturating_sub(if size < 4 { 9 } else { 12 }) as f32,
            }
            if let Some(term) = access.sum.terms.first() {
                let greatest = ranges.at(term.value, access.site.0).greatest();
                (greatest * u128::from(term.scale) < 0x8000).then_some(())?;
                let (each, once) = if needs_pointers {
                    (2.0 * size as f32, 16.0)
                } else {
                    (0.0, 4.0)
                };
                let once = if seen.insert(term.value) { once } else { 0.0 };
                cycles += (each + 1.5 * once) * heat;
                bytes -= once;
            }
        }
        Some((cycles, bytes))
    }
}

impl Layout<'_> {
    fn array(&self, local: SymbolId, offset: usize) -> Option<&Array> {
        self.arrays[&local]
            .iter()
            .find(|it| it.bytes.contains(&offset))
    }

    fn place(&self, local: SymbolId, offset: usize) -> u16 {
        let array = self.array(local, offset);
        array.map_or(offset as u16, |it| {
            it.place((offset - it.bytes.start) as i64)
        })
    }

    /// The address of one byte of what an argument pointed to.
    fn byte(
        &self,
        build: &mut Builder,
        each: &Instruction,
        key: (Site, usize),
        byte: usize,
    ) -> Value {
        let Some(&(local, access)) = self.accesses.get(&key) else {
            return build.with_number(Op::Offset { forward: true }, each.args[key.1], byte as u128);
        };
        let root = build.function.constant(access.sum.root);
        let (Some(term), Some(array), Some(Constant::Address(_, start))) = (
            access.sum.terms.first(),
            self.array(local, access.bytes.start),
            root,
        ) else {
            return build.address(local, self.place(local, access.bytes.start + byte));
        };
        let (divisor, scale) = (array.divisor(term.scale), u64::from(term.scale));
        let rest = self.ranges.strides[term.value.index()].rest % divisor * scale;
        let number = i64::from(start.wrapping_add(access.sum.number) as i16);
        let offset = number + (rest as usize + byte) as i64 - array.bytes.start as i64;
        let quotient = self.quotients.of(build.function, term.value, divisor);
        let elements = scale * divisor / array.stride as u64;
        let index = build.with_number(Op::Multiply(WRAPPING), quotient, elements.into());
        let base = build.address(local, array.place(offset));
        build.offset(base, index)
    }

    fn access(&self, build: &mut Builder, each: &Instruction, site: Site) -> Values {
        let (local, access) = (0..2)
            .find_map(|it| self.accesses.get(&(site, it)))
            .copied()
            .expect("it has one");
        let bytes = 0..access.size.unwrap_or(0);
        if let Kind::Fill(_) = access.kind {
            let mut places: Vec<u16> = access
                .bytes
                .clone()
                .map(|it| self.place(local, it))
                .collect();
            places.sort_unstable();
            for run in places.chunk_by(|a, b| a + 1 == *b) {
                let (start, length) = (
                    build.address(local, run[0]),
                    build.integer(POINTER, run.len() as u128),
                );
                build.push(each.op, &[start, each.args[1], length], &[]);
            }
            return Values::new();
        }
        let mut load = |argument, byte| {
            let pointer = self.byte(build, each, (site, argument), byte);
            build.load(pointer, 8, false)
        };
        let parts: Vec<Value> = match each.op {
            Op::Load { .. } => bytes.map(|byte| load(0, byte)).collect(),
            Op::CopyMemory { .. } => bytes.map(|byte| load(1, byte)).collect(),
            Op::FillMemory => bytes.map(|_| each.args[1]).collect(),
            _ => bytes
                .map(|byte| build.part(each.args[2], byte as u16, 8))
                .collect(),
        };
        if let Some(&result) = each.results.first() {
            return [build.join((0..).zip(parts), build.width(result))]
                .as_slice()
                .into();
        }
        for (byte, part) in parts.into_iter().enumerate() {
            let pointer = self.byte(build, each, (site, 0), byte);
            build.store(pointer, part, false);
        }
        Values::new()
    }
}
