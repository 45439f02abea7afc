//! All that each part of each object ever holds, in no order of time.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::analysis::Task;
use super::set::{Pointer, Set};
use crate::ir::{SymbolId, mask};
use crate::machine::{Expression, Part};
use crate::module::{Contents, Data, Definition, Home, Module};

/// A value with more pointers than this is given up.
const MOST_POINTERS: usize = 128;
/// Of a longer copy, the contents are not followed.
const LONGEST_COPY: u32 = 32;
/// In bytes, of a number.
const WIDEST: u32 = 8;

pub type Span = Range<u32>;

#[derive(Default)]
pub struct Object {
    pub is_exposed: bool,
    /// What is stored, and where. Over a span too wide for a number, it is zero or not known.
    cells: Vec<(Span, Set)>,
    readers: FxHashSet<(Span, Task)>,
}

pub struct Memory<'m> {
    pub module: &'m Module,
    /// By symbol.
    pub objects: Vec<Object>,
    /// The blocks that have read what has changed since.
    pub woken: Vec<Task>,
    pub exposed_functions: Vec<SymbolId>,
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

fn addresses(data: &Data) -> impl Iterator<Item = (Span, Expression)> {
    let addresses = match &data.contents {
        Contents::Bytes(_, addresses) => &addresses[..],
        _ => &[],
    };
    addresses.iter().map(|&(at, address)| {
        let size = if address.part == Part::Whole { 2 } else { 1 };
        (at.into()..u32::from(at) + size, address)
    })
}

impl Object {
    pub fn is_read(&self, span: &Span) -> bool {
        self.is_exposed || self.readers.iter().any(|(read, _)| overlap(read, span))
    }
}

/// The bytes that an access of `length`, or of any length, may reach.
pub fn reach(pointer: Pointer, length: Option<u32>) -> Span {
    let start = pointer.offset.into();
    match length.filter(|_| pointer.is_exact) {
        Some(length) => start..start + length,
        None => start..0x1_0000,
    }
}

impl<'m> Memory<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            objects: module.ids().map(|_| Object::default()).collect(),
            woken: Vec::new(),
            exposed_functions: Vec::new(),
        }
    }

    /// Only functions, and variables that the compiler places, are followed.
    pub fn address(&mut self, symbol: SymbolId, offset: u16) -> Set {
        match &self.module[symbol].definition {
            Definition::Function if offset == 0 => Set::at(symbol, 0),
            Definition::Data(Data {
                home: Home::Anywhere | Home::Frame(_),
                ..
            }) => Set::at(symbol, offset),
            _ => {
                self.expose(symbol);
                Set::open()
            }
        }
    }

    pub fn expose(&mut self, symbol: SymbolId) {
        if self.objects[symbol.index()].is_exposed {
            return;
        }
        let mut pending = vec![symbol];
        while let Some(symbol) = pending.pop() {
            let object = &mut self.objects[symbol.index()];
            if std::mem::replace(&mut object.is_exposed, true) {
                continue;
            }
            let held = object.cells.drain(..).flat_map(|(_, set)| set.pointers);
            pending.extend(held.map(|it| it.symbol));
            pending.extend(self.module.references(symbol));
            self.woken.extend(object.readers.drain().map(|it| it.1));
            if let Definition::Function = self.module[symbol].definition {
                self.exposed_functions.push(symbol);
            }
        }
    }

    pub fn expose_all(&mut self, set: &Set) {
        set.pointers.iter().for_each(|it| self.expose(it.symbol));
    }

    /// Adds `more` to `set`, and returns whether it grew.
    pub fn join(&mut self, set: &mut Set, more: &Set) -> bool {
        if set.pointers.len() < MOST_POINTERS {
            return set.include(more);
        }
        let is_new = |it: &&Pointer| !set.pointers.contains(it);
        let mut new = more.pointers.iter().filter(is_new).peekable();
        let is_more = new.peek().is_some() || more.has_numbers();
        new.for_each(|it| self.expose(it.symbol));
        is_more && set.make_open()
    }

    /// `length` bytes from behind any of `pointers`, or with `None` any number of them.
    pub fn load(&mut self, pointers: &Set, length: Option<u32>, reader: Task) -> Set {
        let mut loaded = Set {
            is_open: pointers.has_numbers(),
            ..Set::default()
        };
        for &pointer in &pointers.pointers {
            let span = reach(pointer, length);
            loaded.include(&self.read(pointer.symbol, span, reader));
        }
        loaded
    }

    fn read(&mut self, symbol: SymbolId, span: Span, reader: Task) -> Set {
        let Some(data) = self.module.data(symbol) else {
            self.expose(symbol);
            return Set::open();
        };
        let object = &mut self.objects[symbol.index()];
        if !data.read_only {
            if object.is_exposed {
                return Set::open();
            }
            object.readers.insert((span.clone(), reader));
        }
        if span.len() as u32 > WIDEST {
            self.part(symbol, data, &span);
            return Set::open();
        }
        let parts = self.parts(symbol, data, &span);
        if parts.len() == 1 {
            return self.part(symbol, data, &span);
        }
        let mut whole = Set::of([0]);
        for part in parts {
            let (held, shift) = (self.part(symbol, data, &part), part.start - span.start);
            self.expose_all(&held);
            whole = match whole.as_numbers().zip(held.as_numbers()) {
                Some((low, high)) => Set::of(
                    (high.iter())
                        .flat_map(|high| low.iter().map(move |it| it | high << (8 * shift))),
                ),
                None => Set::open(),
            };
        }
        whole
    }

    /// Cuts `span` wherever something that is stored starts or ends.
    fn parts(&self, symbol: SymbolId, data: &Data, span: &Span) -> Vec<Span> {
        let cells = self.objects[symbol.index()].cells.iter();
        let stored = cells.map(|it| it.0.clone());
        let stored = stored.chain(addresses(data).map(|it| it.0));
        let ends = stored.flat_map(|it| [it.start, it.end]);
        let mut cuts: Vec<u32> = ends.filter(|end| span.contains(end)).collect();
        cuts.extend([span.start, span.end]);
        cuts.sort_unstable();
        cuts.dedup();
        cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// What `span` holds. An address of which it has only a piece is exposed.
    fn part(&mut self, symbol: SymbolId, data: &Data, span: &Span) -> Set {
        let (mut held, mut lost, size) = (Set::default(), Vec::new(), span.len() as u32);
        let mut has_address = false;
        for (place, address) in addresses(data).filter(|it| overlap(&it.0, span)) {
            has_address = true;
            match address.symbol() {
                Some(target) if place == *span && size == 2 => {
                    held.include(&self.address(target, address.offset));
                }
                target => {
                    lost.extend(target);
                    held.make_open();
                }
            }
        }
        let range = span.start as usize..span.end as usize;
        match &data.contents {
            _ if has_address => {}
            Contents::Zero if span.end <= data.size.into() => _ = held.add_number(0),
            Contents::Bytes(bytes, _) if let Some(bytes) = bytes.get(range) => {
                held.add_number(bytes.iter().rfold(0, |all, &it| all << 8 | u64::from(it)));
            }
            // LLVM may load more than is there, and use only what is.
            _ if span.start < data.size.into() && span.end > data.size.into() => {
                held.make_open();
            }
            _ => {}
        }
        let cells = &self.objects[symbol.index()].cells;
        for (place, set) in cells.iter().filter(|it| overlap(&it.0, span)) {
            if place == span {
                held.include(set);
                continue;
            }
            lost.extend(set.pointers.iter().map(|it| it.symbol));
            let is_within = place.start <= span.start && span.end <= place.end && size <= WIDEST;
            if set.is_open || !set.pointers.is_empty() || !is_within {
                held.make_open();
                continue;
            }
            for number in &set.numbers {
                let bits = number.checked_shr(8 * (span.start - place.start));
                held.add_number(bits.unwrap_or(0) & mask(8 * size as u16) as u64);
            }
        }
        lost.into_iter().for_each(|it| self.expose(it));
        held
    }

    pub fn store(&mut self, pointers: &Set, length: Option<u32>, stored: &Set) {
        if pointers.has_numbers() {
            self.expose_all(stored);
        }
        for &pointer in &pointers.pointers {
            if pointer.is_exact && length.is_some() {
                self.write(pointer.symbol, reach(pointer, length), stored);
            } else {
                self.expose_all(stored);
                self.write(pointer.symbol, reach(pointer, None), &Set::open());
            }
        }
    }

    fn write(&mut self, symbol: SymbolId, span: Span, stored: &Set) {
        match self.module.data(symbol) {
            None => self.expose(symbol),
            Some(data) if data.read_only => return,
            Some(_) => {}
        }
        let object = &mut self.objects[symbol.index()];
        if object.is_exposed {
            return self.expose_all(stored);
        }
        let found = object.cells.iter().position(|it| it.0 == span);
        let number = found.unwrap_or(object.cells.len());
        (object.cells).extend(found.is_none().then(|| (span.clone(), Set::default())));
        if object.cells[number].1.include(stored) {
            let readers = object.readers.iter().filter(|it| overlap(&it.0, &span));
            self.woken.extend(readers.map(|it| it.1));
        }
    }

    pub fn copy(&mut self, to: &Set, from: &Set, length: Option<u32>, reader: Task) {
        let is_followed = length.is_some_and(|it| it <= LONGEST_COPY);
        if from.has_numbers() {
            self.store(to, length, &Set::open());
        }
        for &source in &from.pointers {
            let (symbol, span) = (source.symbol, reach(source, length));
            let data = self.module.data(symbol);
            let Some(data) = data.filter(|_| is_followed && source.is_exact) else {
                let held = self.read(symbol, span, reader);
                self.expose_all(&held);
                self.store(to, length, &Set::open());
                continue;
            };
            for part in self.parts(symbol, data, &span) {
                for start in part.clone().step_by(WIDEST as usize) {
                    let piece = start..part.end.min(start + WIDEST);
                    let (held, mut target) = (self.read(symbol, piece.clone(), reader), to.clone());
                    for pointer in target.pointers.iter_mut().filter(|it| it.is_exact) {
                        pointer.offset = pointer.offset.wrapping_add((start - span.start) as u16);
                    }
                    if !held.is_empty() {
                        self.store(&target, Some(piece.len() as u32), &held);
                    }
                }
            }
        }
    }
}
