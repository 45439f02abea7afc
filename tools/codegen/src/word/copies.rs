//! Finds the copies and fills of structs that LLVM has taken apart into loads and stores.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ranges::Ranges;
use super::sums::{Distance, are_apart};
use super::{Builder, Context, Function, Op, POINTER, private};
use crate::ir::{BlockId, Constant, Definitions, Operation, SymbolId, Value};
use crate::module::Home;

/// Fewer bytes are as short one at a time.
const SHORTEST: u16 = 4;
/// A longer run without a call is left alone, since each access is compared with all.
const MOST_INSTRUCTIONS: usize = 256;

/// Some bytes at a number past a pointer.
#[derive(Clone, Copy)]
struct Span {
    base: Value,
    start: u16,
    size: u16,
}

#[derive(Clone, Copy)]
enum Source {
    Memory(Span),
    Byte(u8),
}

/// Stores to consecutive bytes, and the loads that feed them.
struct Run {
    to: Span,
    from: Source,
    /// By their numbers in the block.
    members: Vec<usize>,
}

struct Finder<'a> {
    function: &'a Function,
    context: &'a Context<'a>,
    definitions: Definitions<Op>,
    uses: Vec<u32>,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let finder = Finder {
        function,
        context,
        definitions: Definitions::of(function),
        uses: function.use_counts(),
    };
    let runs = |block| finder.runs(block).into_iter().map(move |run| (block, run));
    let mut runs: Vec<(BlockId, Run)> = function.block_ids().flat_map(runs).collect();
    if runs.is_empty() {
        return false;
    }
    let Finder {
        definitions, uses, ..
    } = finder;
    let ranges = Ranges::new(function, context.arguments);
    let finder = Finder {
        function,
        context,
        definitions,
        uses,
    };
    let private = private::pointers(context.module, function);
    // One that moves must not pass another that does.
    let mut taken: Vec<(BlockId, Range<usize>)> = Vec::new();
    runs.retain(|(block, run)| {
        let extent = run.extent();
        let crosses = |(other, it): &(BlockId, Range<usize>)| {
            other == block && it.start < extent.end && extent.start < it.end
        };
        let suits = !taken.iter().any(crosses) && finder.can_gather(&ranges, &private, *block, run);
        taken.extend(suits.then_some((*block, extent)));
        suits
    });
    for same in runs.chunk_by(|a, b| a.0 == b.0) {
        let block = same[0].0;
        let gone: FxHashSet<usize> = same.iter().flat_map(|it| it.1.members.clone()).collect();
        for (number, each) in std::mem::take(&mut function[block].instructions)
            .into_iter()
            .enumerate()
        {
            if let Some((_, run)) = same.iter().find(|it| it.1.extent().end == number + 1) {
                let location = each.location;
                run.build(&mut Builder {
                    function,
                    block,
                    location,
                });
            } else if !gone.contains(&number) {
                function[block].instructions.push(each);
            }
        }
    }
    !runs.is_empty()
}

impl Span {
    /// Whether `next` starts where this ends.
    fn meets(self, function: &Function, next: Self) -> bool {
        self.object(function) == next.object(function)
            && self.start.wrapping_add(self.size) == next.start
    }

    fn object(self, function: &Function) -> Result<usize, Value> {
        match function.constant(self.base) {
            Some(Constant::Address(symbol, _)) => Ok(symbol.index()),
            _ => Err(self.base),
        }
    }

    /// How far it starts past its base.
    fn lead(self, function: &Function) -> u16 {
        match function.constant(self.base) {
            Some(Constant::Address(_, offset)) => self.start.wrapping_sub(offset),
            _ => self.start,
        }
    }

    fn build(self, build: &mut Builder) -> Value {
        let lead = self.lead(build.function);
        build.with_number(
            Op::Offset {
                forward: (lead as i16) >= 0,
            },
            self.base,
            lead.into(),
        )
    }
}

impl Run {
    fn extent(&self) -> Range<usize> {
        let numbers = || self.members.iter().copied();
        numbers().min().unwrap_or(0)..numbers().max().unwrap_or(0) + 1
    }

    fn build(&self, build: &mut Builder) {
        let (to, length) = (
            self.to.build(build),
            build.integer(POINTER, self.to.size.into()),
        );
        let (op, from) = match self.from {
            Source::Memory(span) => (Op::CopyMemory { overlapping: false }, span.build(build)),
            Source::Byte(byte) => (Op::FillMemory, build.integer(8, byte.into())),
        };
        build.push(op, &[to, from, length], &[]);
    }
}

impl Finder<'_> {
    fn span(&self, pointer: Value, accessed: Value) -> Span {
        let (base, start) = match (
            self.function.constant(pointer),
            self.definitions.get(pointer),
        ) {
            (Some(Constant::Address(_, offset)), _) => (pointer, offset),
            (_, Some((Op::Offset { .. }, &[base, offset])))
                if let Some(number) = self.function.as_integer(offset) =>
            {
                (base, number as u16)
            }
            _ => (pointer, 0),
        };
        let size = self.function.width(accessed).div_ceil(8);
        Span { base, start, size }
    }

    fn runs(&self, block: BlockId) -> Vec<Run> {
        let (function, mut loads) = (self.function, FxHashMap::default());
        let (mut singles, mut calls) = (Vec::new(), 0);
        for (number, each) in function[block].instructions.iter().enumerate() {
            match (each.op, each.args.as_slice()) {
                (Op::Load { volatile: false }, &[pointer, _])
                    if self.uses[each.results[0].index()] == 1 =>
                {
                    loads.insert(
                        each.results[0],
                        (number, self.span(pointer, each.results[0])),
                    );
                }
                (Op::Store { volatile: false }, &[pointer, _, value])
                    if function.width(value).is_multiple_of(8) =>
                {
                    let to = self.span(pointer, value);
                    let (from, members) = match (
                        function.as_integer(value).map(u128::to_le_bytes),
                        loads.get(&value),
                    ) {
                        (Some(bytes), _)
                            if bytes[..to.size.into()].iter().all(|&it| it == bytes[0]) =>
                        {
                            (Source::Byte(bytes[0]), vec![number])
                        }
                        (_, Some(&(load, span))) => (Source::Memory(span), vec![load, number]),
                        _ => continue,
                    };
                    singles.push((calls, Run { to, from, members }));
                }
                (Op::Store { volatile: false }, _) => {}
                (op, _) if op.has_effects() => {
                    loads.clear();
                    calls += 1;
                }
                _ => {}
            }
        }
        singles.sort_by_key(|(calls, run)| (*calls, run.to.object(function), run.to.start));
        singles.dedup_by(|(later, next), (calls, run)| {
            if later != calls || !run.to.meets(function, next.to) {
                return false;
            }
            match (&mut run.from, next.from) {
                (Source::Byte(a), Source::Byte(b)) if *a == b => {}
                (Source::Memory(a), Source::Memory(b)) if a.meets(function, b) => a.size += b.size,
                _ => return false,
            }
            run.to.size += next.to.size;
            run.members.append(&mut next.members);
            true
        });
        let is_long =
            |run: &Run| run.to.size >= SHORTEST + u16::from(matches!(run.from, Source::Byte(_)));
        let runs = singles.into_iter().map(|(_, run)| run);
        (runs.filter(|run| is_long(run) && run.extent().len() <= MOST_INSTRUCTIONS)).collect()
    }

    /// Whether all of the run can happen, in any order, where its last store is.
    fn can_gather(
        &self,
        ranges: &Ranges,
        private: &FxHashMap<Value, SymbolId>,
        block: BlockId,
        run: &Run,
    ) -> bool {
        let function = self.function;
        let distance = |a: Span, b: Span| {
            let distance = Distance::between(function, ranges, a.base, b.base, block)?;
            Some(distance.plus(b.lead(function).wrapping_sub(a.lead(function))))
        };
        let apart = |a: Span, b: Span| {
            let module = self.context.module;
            let may_share = |span: Span| {
                let root = self.definitions.root(span.base);
                let is_local = |it| {
                    module
                        .data(it)
                        .is_some_and(|it| matches!(it.home, Home::Frame(_)))
                };
                matches!(function.constant(root), Some(Constant::Address(symbol, _)) if is_local(symbol))
                    && !private.contains_key(&root)
            };
            // One local that is passed on may take another's memory, between a load and its store.
            are_apart(module, function, &self.definitions, a.base, b.base)
                && !(may_share(a) && may_share(b))
                || distance(a, b).is_some_and(|it| it.keeps_apart(a.size, b.size))
        };
        let source = match run.from {
            Source::Memory(span) => Some(span),
            Source::Byte(_) => None,
        };
        // Two elements of one array are the same or apart.
        let is_element =
            |from| distance(from, run.to).is_some_and(|it| it.is_multiple_of(run.to.size.into()));
        source.is_none_or(|from| apart(from, run.to) || is_element(from))
            && run
                .extent()
                .filter(|number| !run.members.contains(number))
                .all(|number| {
                    let each = &function[block].instructions[number];
                    match each.op {
                        Op::Load { .. } => apart(self.span(each.args[0], each.results[0]), run.to),
                        Op::Store { .. } => {
                            let other = self.span(each.args[0], each.args[2]);
                            apart(other, run.to) && source.is_none_or(|from| apart(other, from))
                        }
                        op => op.is_pure(),
                    }
                })
    }
}
