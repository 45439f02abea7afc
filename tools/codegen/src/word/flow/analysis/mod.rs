//! Runs the program on sets of values, from `main` and all that is exposed, until nothing grows.

mod calls;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::memory::{Memory, Object};
use super::operations;
use super::set::{Pointer, Set};
use super::shape::Shape;
use crate::ir::{BlockId, Constant, ENTRY, Edge, ExitKind, SymbolId, Value};
use crate::module::Module;
use crate::reader::named_by_assembly;
use crate::word::{Function, Instruction, Op};

/// How many places one function's cursors are followed to.
const MOST_PLACES: usize = 512;

/// A frame's number, and a block to run in it.
pub type Task = (usize, BlockId);
type Sets = SmallVec<[Set; 3]>;

/// What is known of a function, or of the part of it where a cursor is at one place.
pub struct Frame {
    function: usize,
    /// The header of that cursor's loop.
    header: Option<BlockId>,
    pub values: Vec<Set>,
    /// For each block that is reached, how many of its instructions have been started.
    pub started: Vec<Option<usize>>,
    /// The edges that are taken; and with `None`, the blocks whose exits are reached.
    pub taken: FxHashSet<(BlockId, Option<usize>)>,
}

/// What a call through a pointer can enter.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Targets {
    pub functions: BTreeSet<usize>,
    /// It may also be something else, which only a call through the pointer can reach.
    pub is_open: bool,
}

pub struct Findings {
    /// `None` for a function that nothing calls.
    pub functions: Vec<Option<Frame>>,
    pub objects: Vec<Object>,
    /// By function, and by the value that is called with a signature.
    pub targets: FxHashMap<(usize, Value, u64), Targets>,
    /// Callers and their callees.
    pub calls: FxHashSet<(usize, usize)>,
}

/// The first frames are those of the functions, in their order.
struct Analysis<'a> {
    shapes: Vec<Shape<'a>>,
    by_symbol: FxHashMap<SymbolId, usize>,
    memory: Memory<'a>,
    frames: Vec<Frame>,
    /// For each function, its other frames, by their loops and their cursors' places.
    places: Vec<FxHashMap<(BlockId, Pointer), usize>>,
    /// For each function, what it returns if it does, and the blocks that call it.
    results: Vec<Option<Vec<Set>>>,
    callers: Vec<FxHashSet<Task>>,
    /// The exposed functions that only Rust can call, and the blocks that may call any of them.
    by_signature: FxHashMap<u64, (Vec<SymbolId>, FxHashSet<Task>)>,
    /// Frames, and blocks by their positions.
    pending: BTreeSet<(usize, usize)>,
    targets: FxHashMap<(usize, Value, u64), Targets>,
}

impl Frame {
    fn new(number: usize, function: &Function, header: Option<BlockId>) -> Self {
        Self {
            function: number,
            header,
            values: vec![Set::default(); function.value_count()],
            started: vec![None; function.blocks.len()],
            taken: FxHashSet::default(),
        }
    }

    fn include(&mut self, other: Self) {
        (self.values.iter_mut().zip(&other.values)).for_each(|(all, it)| _ = all.include(it));
        (self.started.iter_mut().zip(other.started)).for_each(|(all, it)| *all = it.max(*all));
        self.taken.extend(other.taken);
    }
}

pub fn run(module: &Module, functions: &[Function], main: SymbolId) -> Findings {
    let numbered = || functions.iter().enumerate();
    let mut analysis = Analysis {
        shapes: functions.iter().map(Shape::new).collect(),
        by_symbol: numbered().map(|(n, it)| (it.header.symbol, n)).collect(),
        memory: Memory::new(module),
        frames: numbered().map(|(n, it)| Frame::new(n, it, None)).collect(),
        places: vec![FxHashMap::default(); functions.len()],
        results: vec![None; functions.len()],
        callers: vec![FxHashSet::default(); functions.len()],
        by_signature: FxHashMap::default(),
        pending: BTreeSet::new(),
        targets: FxHashMap::default(),
    };
    let handlers = functions.iter().filter(|it| it.header.interrupt);
    (handlers.map(|it| it.header.symbol))
        .chain(named_by_assembly(module))
        .chain(module.kept.iter().copied())
        .for_each(|symbol| {
            analysis.memory.expose(symbol);
            analysis.enter_from_outside(symbol);
        });
    analysis.enter_from_outside(main);
    analysis.settle();
    analysis.finish()
}

impl Analysis<'_> {
    fn settle(&mut self) {
        loop {
            while let Some(symbol) = self.memory.exposed_functions.pop() {
                self.note_exposed(symbol);
            }
            while let Some(task) = self.memory.woken.pop() {
                self.wake(task);
            }
            let Some((frame, position)) = self.pending.pop_first() else {
                return;
            };
            let block = self.shapes[self.frames[frame].function].cfg.order[position];
            self.visit((frame, block));
        }
    }

    fn finish(mut self) -> Findings {
        let mut calls = FxHashSet::default();
        for (callee, callers) in self.callers.iter().enumerate() {
            calls.extend((callers.iter()).map(|it| (self.frames[it.0].function, callee)));
        }
        for part in self.frames.split_off(self.shapes.len()) {
            self.frames[part.function].include(part);
        }
        let if_entered = |it: Frame| it.started[ENTRY.index()].map(|_| it);
        Findings {
            functions: self.frames.into_iter().map(if_entered).collect(),
            objects: self.memory.objects,
            targets: self.targets,
            calls,
        }
    }

    fn wake(&mut self, (frame, block): Task) {
        let it = &self.frames[frame];
        if it.started[block.index()].is_some() {
            let position = self.shapes[it.function].cfg.position(block);
            self.pending.insert((frame, position));
        }
    }

    fn enter(&mut self, task @ (frame, block): Task, args: &[Set]) {
        let function = self.shapes[self.frames[frame].function].function;
        let started = &mut self.frames[frame].started[block.index()];
        let mut is_news = started.is_none();
        started.get_or_insert(0);
        for (&parameter, arg) in function[block].parameters.iter().zip(args) {
            is_news |= self.define(frame, parameter, arg);
        }
        if is_news {
            self.wake(task);
        }
    }

    /// Wakes the users in other blocks than its own.
    fn define(&mut self, frame: usize, value: Value, more: &Set) -> bool {
        let it = &mut self.frames[frame];
        if !self.memory.join(&mut it.values[value.index()], more) {
            return false;
        }
        let function = it.function;
        let parts = self.places[function].values().filter(|_| frame == function);
        for &frame in parts.chain([&frame]) {
            let users = self.shapes[function].users[value.index()].iter();
            let reached = users.filter(|it| self.frames[frame].started[it.index()].is_some());
            let cfg = &self.shapes[function].cfg;
            (self.pending).extend(reached.map(|&it| (frame, cfg.position(it))));
        }
        true
    }

    fn get(&mut self, (frame, block): Task, value: Value) -> Set {
        let it = &self.frames[frame];
        let shape = &self.shapes[it.function];
        match shape.function.constant(value) {
            Some(Constant::Integer(bits)) if shape.function.width(value) <= 64 => {
                Set::of([bits as u64])
            }
            Some(Constant::Integer(_)) => Set::open(),
            Some(Constant::Address(symbol, offset)) => self.memory.address(symbol, offset),
            Some(Constant::Low(symbol, _) | Constant::High(symbol, _)) => {
                self.memory.expose(symbol);
                Set::open()
            }
            Some(Constant::Undefined) => Set::default(),
            None => {
                let cursor = shape.cursors[shape.defined_in[value.index()].index()];
                let is_own = cursor.map(|it| it.0) == it.header;
                let frame = if is_own { frame } else { it.function };
                let mut set = self.frames[frame].values[value.index()].clone();
                set.numbers.retain(|it| shape.allows(value, *it, block));
                set.pointers.retain(|it| {
                    let data = self.memory.module.data(it.symbol).filter(|_| it.is_exact);
                    let align = data.map_or(1, |data| data.align);
                    align == 1 || shape.allows_place(value, it.offset, align, block)
                });
                set
            }
        }
    }

    fn get_all(&mut self, task: Task, values: &[Value]) -> Sets {
        values.iter().map(|&it| self.get(task, it)).collect()
    }

    fn visit(&mut self, task @ (frame, id): Task) {
        let number = self.frames[frame].function;
        let function = self.shapes[number].function;
        for (count, each) in (1..).zip(&function[id].instructions) {
            let started = &mut self.frames[frame].started[id.index()];
            *started = Some(count).max(*started);
            let Some(results) = self.execute(task, function, each) else {
                return;
            };
            for (&result, set) in each.results.iter().zip(&results) {
                self.define(frame, result, set);
            }
        }
        self.frames[frame].taken.insert((id, None));
        let exit = &function[id].exit;
        let args = self.get_all(task, &exit.args);
        if exit.kind == ExitKind::Return {
            self.give_back(number, &args);
        }
        for (index, edge) in exit.edges.iter().enumerate() {
            let is_taken = match (&exit.kind, args.first().and_then(Set::as_numbers)) {
                (ExitKind::Branch(_), Some(bits)) => bits.contains(&u64::from(index == 0)),
                (ExitKind::Switch(cases), Some(numbers)) => {
                    numbers.iter().any(|&number| match cases.get(index) {
                        Some(&case) => case == number.into(),
                        None => !cases.contains(&number.into()),
                    })
                }
                _ => true,
            };
            if is_taken {
                self.frames[frame].taken.insert((id, Some(index)));
                self.follow(task, edge);
            }
        }
    }

    fn follow(&mut self, task @ (frame, _): Task, edge: &Edge) {
        let (function, target) = (self.frames[frame].function, edge.target);
        let mut args = self.get_all(task, &edge.args);
        let cursor = match self.shapes[function].cursors[target.index()] {
            Some((header, cursor)) if header == target => cursor,
            Some(_) => return self.enter((frame, target), &args),
            None => return self.enter((function, target), &args),
        };
        let is_undefined = args[cursor].is_empty();
        for place in std::mem::take(&mut args[cursor].pointers) {
            let Some(part) = self.frame_at(function, target, place) else {
                args[cursor].add_pointer(place);
                continue;
            };
            let (shape, mut here) = (&self.shapes[function], args.clone());
            here[cursor] = Set::at(place.symbol, place.offset);
            let mut is_possible = true;
            // A loop that tests at its end passes the cursor together with what is under it.
            for (number, &arg) in edge.args.iter().enumerate() {
                if let Some(load) = shape.definitions[shape.original(arg).index()]
                    && load.op == (Op::Load { volatile: false })
                    && shape.original(load.args[0]) == shape.original(edge.args[cursor])
                    && shape.function.width(arg) == 8
                {
                    here[number] = self.memory.load(&here[cursor], Some(1), task);
                    let byte = here[number].only_number();
                    is_possible &= byte.is_none_or(|it| shape.allows_on(arg, it, task.1, edge));
                }
            }
            if is_possible {
                self.enter((part, target), &here);
            }
        }
        if is_undefined || !args[cursor].is_empty() {
            self.enter((function, target), &args);
        }
    }

    fn frame_at(&mut self, function: usize, header: BlockId, place: Pointer) -> Option<usize> {
        let data = self.memory.module.data(place.symbol)?;
        let (places, key) = (&mut self.places[function], (header, place));
        let has_room = places.len() < MOST_PLACES || places.contains_key(&key);
        (has_room && data.read_only && place.is_exact && place.offset <= data.size).then(|| {
            *places.entry(key).or_insert_with(|| {
                let source = self.shapes[function].function;
                self.frames.push(Frame::new(function, source, Some(header)));
                self.frames.len() - 1
            })
        })
    }

    /// Returns `None` for a call that is not known to return.
    fn execute(&mut self, task: Task, function: &Function, each: &Instruction) -> Option<Sets> {
        let args = self.get_all(task, &each.args);
        let size = |value| u32::from(function.width(value).div_ceil(8));
        let length = || args[2].only_number().map(|it| it as u32);
        // Memory has no order of time, so the fields of a wide load can be read again here.
        let shape = &self.shapes[self.frames[task.0].function];
        let source = each.args.last().and_then(|&it| shape.wide_load(it));
        let source = source.map(|it| self.get(task, it));
        let (memory, open) = (&mut self.memory, Set::open());
        match each.op {
            Op::Store { volatile: false } if let Some(source) = &source => {
                memory.copy(&args[0], source, Some(size(each.args[2])), task);
            }
            Op::Truncate
                if let Some(source) = &source
                    && function.width(each.results[0]).is_multiple_of(8) =>
            {
                return Some(smallvec![memory.load(
                    source,
                    Some(size(each.results[0])),
                    task
                )]);
            }
            Op::Lifetime { .. } => {}
            Op::Load { volatile: false } => {
                let mut loaded = memory.load(&args[0], Some(size(each.results[0])), task);
                let width = function.width(each.results[0]);
                if !width.is_multiple_of(8) {
                    loaded = operations::apply(memory, Op::Truncate, &[loaded], width, width);
                }
                return Some(smallvec![loaded]);
            }
            Op::Store { volatile: false } => {
                memory.store(&args[0], Some(size(each.args[2])), &args[2]);
            }
            Op::CopyMemory { .. } => memory.copy(&args[0], &args[1], length(), task),
            Op::FillMemory => {
                let is_zero = args[1].only_number() == Some(0);
                memory.store(&args[0], length(), if is_zero { &args[1] } else { &open });
            }
            Op::CompareMemory | Op::TextLength => {
                (args.iter().take(2)).for_each(|it| _ = memory.load(it, None, task));
            }
            Op::Call(callee) => return self.call(task, self.by_symbol[&callee], &args),
            Op::CallIndirect(signature) => {
                return self.call_indirect(task, function, each, signature, &args);
            }
            op if op.is_pure() && each.results.len() == 1 => {
                let [from, to] = [each.args[0], each.results[0]].map(|it| function.width(it));
                return Some(smallvec![operations::apply(memory, op, &args, from, to)]);
            }
            op => {
                args.iter().for_each(|it| memory.expose_all(it));
                if let Op::CallForeign(foreign) = op
                    && let Constant::Address(symbol, _) = foreign.address
                {
                    memory.expose(symbol);
                }
            }
        }
        Some(smallvec![open; each.results.len()])
    }
}
