//! Turns an array of structs, or of wide numbers, into an array for each of their bytes.
//!
//! The number of an element is then the index of all its fields, with no product and no pointer.
//! The array must be in a local or a constant that every function reaches by name. A static keeps
//! its layout, since a debugger or a test may look at it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::private::{self, Access, Kind, Site};
use super::quotients::Quotients;
use super::ranges::Ranges;
use super::strides::gcd;
use super::{Builder, Context, Function, Instruction, Op, POINTER, WRAPPING, indices, simplify};
use crate::ir::{Constant, ENTRY, SymbolId, Value, Values, rewrite};
use crate::machine::Part;
use crate::module::{Contents, Data, Home, Module};
use crate::tradeoff::Tradeoff;

const LARGEST_ELEMENT: usize = 32;
/// Copies are written out a byte at a time.
const LONGEST_COPY: usize = 16;

/// Bytes of an object that only one stride of indices reaches.
struct Array {
    bytes: Range<usize>,
    stride: usize,
}

/// A copy of a function that names some of the objects, with indices for its pointers into them.
struct User {
    number: usize,
    function: Function,
    widened: Vec<SymbolId>,
    ranges: Ranges,
    heat: Vec<f32>,
    tradeoff: Tradeoff,
    accesses: BTreeMap<SymbolId, Vec<Access>>,
}

struct Layout<'a> {
    ranges: &'a Ranges,
    arrays: &'a FxHashMap<SymbolId, Vec<Array>>,
    /// Those that touch an array, by their site and their argument there.
    accesses: FxHashMap<(Site, usize), (SymbolId, &'a Access)>,
    quotients: Quotients,
}

pub fn run(module: &mut Module, functions: &mut [Function], terms: &[(Ranges, Tradeoff)]) -> bool {
    let (mut users, objects) = users(module, functions, terms, candidates(module, functions));
    let (mut chosen, mut quotients) = choose(&users, &objects);
    // Pointers into the other objects are better as they were.
    if !chosen.is_empty()
        && (users.iter().flat_map(|it| &it.widened)).any(|it| !chosen.contains_key(it))
    {
        let objects;
        (users, objects) = self::users(module, functions, terms, chosen.into_keys().collect());
        (chosen, quotients) = choose(&users, &objects);
    }
    for (&object, arrays) in &chosen {
        module
            .data_mut(object)
            .into_iter()
            .for_each(|it| rearrange(it, arrays));
    }
    for (mut user, quotients) in users.into_iter().zip(quotients) {
        let mut layout = Layout {
            ranges: &user.ranges,
            arrays: &chosen,
            accesses: FxHashMap::default(),
            quotients,
        };
        for (&object, all) in &user.accesses {
            let arrays = chosen.get(&object).map_or(&[][..], Vec::as_slice);
            let touching = all
                .iter()
                .filter(|it| arrays.iter().any(|array| array.meets(it)));
            (layout.accesses).extend(touching.map(|it| ((it.site, it.argument), (object, it))));
        }
        if !layout.accesses.is_empty() {
            layout.apply(&mut user.function);
            simplify::run(module, &mut user.function);
            functions[user.number] = user.function;
        }
    }
    !chosen.is_empty()
}

/// The arrays of each object that become columns, and the quotients that each user needs for that.
fn choose(
    users: &[User],
    objects: &[SymbolId],
) -> (FxHashMap<SymbolId, Vec<Array>>, Vec<Quotients>) {
    let mut quotients = vec![Quotients::default(); users.len()];
    let mut chosen = FxHashMap::<SymbolId, Vec<Array>>::default();
    for &object in objects {
        let all = users.iter().filter_map(|it| it.accesses.get(&object));
        for array in arrays(all.flatten()) {
            if let Some(wanted) = array.plan(object, users, &quotients) {
                wanted
                    .into_iter()
                    .for_each(|(user, it)| quotients[user] = it);
                chosen.entry(object).or_default().push(array);
            }
        }
    }
    (chosen, quotients)
}

/// The locals and constants that only functions name.
fn candidates(module: &Module, functions: &[Function]) -> FxHashSet<SymbolId> {
    let is_ours = |data: &Data| {
        let is_constant = data.is_anonymous && data.home == Home::Anywhere;
        (is_constant || matches!(data.home, Home::Frame(_))) && data.size >= 8 && data.align == 1
    };
    let all = functions.iter().flat_map(Function::addresses);
    let mut objects: FxHashSet<SymbolId> = all
        .filter(|&it| module.data(it).is_some_and(is_ours))
        .collect();
    (module.ids().flat_map(|it| module.references(it)))
        .chain(crate::reader::named_by_assembly(module))
        .chain(module.kept.iter().copied())
        .for_each(|it| _ = objects.remove(&it));
    objects
}

/// Also returns those of the objects of which they make every access.
fn users(
    module: &Module,
    functions: &[Function],
    terms: &[(Ranges, Tradeoff)],
    mut objects: FxHashSet<SymbolId>,
) -> (Vec<User>, Vec<SymbolId>) {
    let mut ignored = FxHashSet::default();
    for function in functions {
        let uses = function.use_counts();
        let parameters = function[ENTRY].parameters.iter().enumerate();
        let unused = parameters.filter(|(_, it)| uses[it.index()] == 0);
        ignored.extend(unused.map(|(number, _)| (function.header.symbol, number)));
    }
    let (mut copies, mut indexed) = (Vec::new(), FxHashSet::default());
    for (number, (original, (ranges, tradeoff))) in functions.iter().zip(terms).enumerate() {
        if !original.addresses().any(|it| objects.contains(&it)) {
            continue;
        }
        let (mut function, arguments) = (original.clone(), ranges.arguments(original));
        let context = Context {
            module,
            arguments: &arguments,
            tradeoff: *tradeoff,
        };
        let widened = indices::widen(&mut function, &context, |it| objects.contains(&it));
        let ignores = |callee, number| ignored.contains(&(callee, number));
        let (owners, escaped) = private::follow(&function, |it| objects.contains(&it), ignores);
        escaped.iter().for_each(|it| _ = objects.remove(it));
        indexed.extend(
            owners
                .iter()
                .filter(|it| !function.is_constant(*it.0))
                .map(|it| *it.1),
        );
        copies.push((number, function, arguments, owners, widened));
    }
    objects.retain(|it| indexed.contains(it));
    let users =
        copies
            .into_iter()
            .filter_map(|(number, mut function, arguments, mut owners, widened)| {
                owners.retain(|_, it| objects.contains(it));
                (!owners.is_empty()).then_some(())?;
                let ranges = Ranges::new(&mut function, &arguments);
                Some(User {
                    number,
                    heat: ranges.cfg.frequencies(&function).blocks,
                    accesses: private::all_accesses(module, &function, &ranges, &owners),
                    tradeoff: terms[number].1,
                    function,
                    widened,
                    ranges,
                })
            });
    let (users, mut objects) = (users.collect(), Vec::from_iter(objects.iter().copied()));
    objects.sort_unstable();
    (users, objects)
}

/// Where the byte that was at this offset goes.
fn place(arrays: &[Array], offset: usize) -> u16 {
    let array = arrays.iter().find(|it| it.bytes.contains(&offset));
    array.map_or(offset as u16, |it| {
        it.place((offset - it.bytes.start) as i64)
    })
}

/// Moves the bytes that an object starts with.
fn rearrange(data: &mut Data, arrays: &[Array]) {
    let Contents::Bytes(bytes, addresses) = &mut data.contents else {
        return;
    };
    for (offset, byte) in bytes.clone().into_iter().enumerate() {
        bytes[usize::from(place(arrays, offset))] = byte;
    }
    for (at, address) in std::mem::take(addresses) {
        let [low, high] = [0, 1].map(|byte| place(arrays, usize::from(at) + byte));
        match address.part == Part::Whole && high != low + 1 {
            true => addresses.extend([
                (low, address.part(Part::Low)),
                (high, address.part(Part::High)),
            ]),
            false => addresses.push((low, address)),
        }
    }
    addresses.sort_by_key(|it| it.0);
}

/// Indices that overlap are into one array.
fn arrays<'a>(all: impl Iterator<Item = &'a Access>) -> Vec<Array> {
    let indexed = all.filter(|it| !it.sum.terms.is_empty());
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
    fn meets(&self, access: &Access) -> bool {
        access.bytes.start < self.bytes.end && self.bytes.start < access.bytes.end
    }

    /// If columns pay, the users that reach the array, and the quotients that each then wants.
    fn plan(
        &self,
        object: SymbolId,
        users: &[User],
        quotients: &[Quotients],
    ) -> Option<Vec<(usize, Quotients)>> {
        let (mut cycles, mut bytes, mut wanted) = (0.0, 0.0, Vec::new());
        for (number, user) in users.iter().enumerate() {
            let all = user.accesses.get(&object).into_iter().flatten();
            let touching: Vec<&Access> = all.filter(|it| self.meets(it)).collect();
            if touching.is_empty() {
                continue;
            }
            let worth = self.worth(&user.ranges, &touching, &user.heat)?;
            (cycles, bytes) = (cycles + worth.0 * user.tradeoff.calls, bytes + worth.1);
            let terms = touching.iter().flat_map(|it| &it.sum.terms);
            let divided = terms.map(|term| (term.value, self.divisor(term.scale)));
            let mut more = quotients[number].clone();
            (more.want(&user.function, &user.ranges, divided)).then_some(())?;
            wanted.push((number, more));
        }
        let tradeoff = users.first()?.tradeoff.called(1.0);
        tradeoff.pays(cycles, bytes).then_some(wanted)
    }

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
    fn apply(&mut self, function: &mut Function) {
        self.quotients.declare(function, self.ranges);
        let mut numbers = vec![0; function.blocks.len()];
        rewrite(function, |build, each, block| {
            numbers[block.index()] += 1;
            let site = (block, numbers[block.index()] - 1);
            let moves = (0..2).any(|argument| self.accesses.contains_key(&(site, argument)));
            match moves {
                true => Some(self.access(build, each, site)),
                false => self.quotients.follow(build, self.ranges, each),
            }
        });
    }

    fn array(&self, local: SymbolId, offset: usize) -> Option<&Array> {
        self.arrays[&local]
            .iter()
            .find(|it| it.bytes.contains(&offset))
    }

    fn place(&self, local: SymbolId, offset: usize) -> u16 {
        place(&self.arrays[&local], offset)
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
