//! The program as one list of operations, and the runs in it that do the same.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::byte::{Function, Instruction, Op, Target, place_start};
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, Cfg, Constant, Value};
use crate::tradeoff::Tradeoff;

/// In operations.
const LONGEST: usize = 28;

/// Where an operation gets one of its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// Part of the operation: a carry, or half of the address that it goes to.
    Fixed(Constant),
    /// This result of the operation so many places before.
    Result(usize, usize),
    /// From before the run.
    Input(Input),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Constant(Constant),
    Value(Value),
}

pub struct Token<'a> {
    pub function: usize,
    pub block: BlockId,
    pub position: usize,
    pub instruction: &'a Instruction,
    sources: SmallVec<[Source; 4]>,
    /// For each result, how many places on its last use is; the most if that is outside the block.
    pub reach: SmallVec<[usize; 2]>,
    /// It may be in a run.
    is_free: bool,
    /// A carry is on its way from before it.
    in_chain: bool,
    /// How many bytes one more cycle here would have to save.
    pub cycle_price: f32,
}

pub struct Text<'a> {
    pub functions: &'a [Function],
    pub tokens: Vec<Token<'a>>,
}

/// Places, in order, at which `length` operations do the same to whatever they are given.
pub struct Class {
    pub length: usize,
    pub starts: Vec<usize>,
}

impl Token<'_> {
    /// Its arguments, as they look from a run in which this many operations come before it.
    pub fn sources(&self, before: usize) -> impl Iterator<Item = Source> {
        let sources = self.sources.iter().zip(&self.instruction.args);
        sources.map(move |(&source, &arg)| match source {
            Source::Result(back, _) if back > before => Source::Input(Input::Value(arg)),
            source => source,
        })
    }
}

impl<'a> Text<'a> {
    pub fn new(functions: &'a [Function], terms: Tradeoff) -> Self {
        let graph = CallGraph::new(functions);
        let (calls, bursts) = (graph.frequencies(functions), graph.bursts(functions));
        let mut text = Self {
            functions,
            tokens: Vec::new(),
        };
        for (index, function) in functions.iter().enumerate() {
            // A new function would be in the cycle too, and a handler has no time to spare.
            if function.header.recursive || function.header.context != 0 {
                continue;
            }
            let (cfg, uses) = (Cfg::new(function), function.use_counts());
            let frequencies = cfg.frequencies(function);
            let tradeoff = terms.called(calls[index]);
            let mut defined = vec![None; function.value_count()];
            for &block in &cfg.order {
                let burst = bursts[index] * frequencies.repeats[block.index()];
                let price = tradeoff.sharing(frequencies.blocks[block.index()], burst);
                text.add((index, block), price, &uses, &mut defined);
            }
        }
        text
    }

    /// `defined` has each value's token and its number among the results there.
    fn add(
        &mut self,
        (index, block): (usize, BlockId),
        cycle_price: f32,
        uses: &[u32],
        defined: &mut [Option<(usize, usize, u32)>],
    ) {
        let (function, first) = (&self.functions[index], self.tokens.len());
        for (position, instruction) in function[block].instructions.iter().enumerate() {
            let (here, args) = (self.tokens.len(), &instruction.args);
            let fixed = place_start(Some(instruction.op), args)
                .filter(|&at| function.fixed_address(args[at], args[at + 1]).is_some());
            let (mut sources, mut in_chain) = (SmallVec::new(), false);
            for (number, &arg) in args.iter().enumerate() {
                let is_carry = function.width(arg) == 1;
                let is_fixed = is_carry || fixed.is_some_and(|at| number >= at);
                sources.push(match (function.constant(arg), &mut defined[arg.index()]) {
                    (Some(constant), _) if is_fixed => Source::Fixed(constant),
                    (Some(constant), _) => Source::Input(Input::Constant(constant)),
                    (None, Some((at, result, seen))) if *at >= first => {
                        *seen += 1;
                        if *seen == uses[arg.index()] {
                            self.tokens[*at].reach[*result] = here - *at;
                        }
                        in_chain |= is_carry;
                        let between = &mut self.tokens[*at + 1..];
                        (between.iter_mut().take_while(|_| is_carry))
                            .for_each(|it| it.in_chain = true);
                        Source::Result(here - *at, *result)
                    }
                    (None, _) => Source::Input(Input::Value(arg)),
                });
            }
            for (number, result) in instruction.results.iter().enumerate() {
                defined[result.index()] = Some((here, number, 0));
            }
            let reach = |result: &Value| {
                if uses[result.index()] == 0 {
                    0
                } else {
                    usize::MAX
                }
            };
            let is_free = !matches!(
                instruction.op,
                Op::Assembly(_) | Op::Call(Target::Indirect { .. })
            );
            self.tokens.push(Token {
                function: index,
                block,
                position,
                instruction,
                sources,
                reach: instruction.results.iter().map(reach).collect(),
                is_free,
                in_chain,
                cycle_price,
            });
        }
        let tested = function[block].exit.args.first();
        let carry = tested.filter(|&&it| function.width(it) == 1);
        if let Some((at, ..)) = carry.and_then(|it| defined[it.index()]) {
            (self.tokens[at..].iter_mut()).for_each(|it| it.is_free = false);
        }
    }

    /// Splits the places that agree so far by the operation that comes next.
    pub fn repeats(&self) -> Vec<Class> {
        let starts = (0..self.tokens.len()).filter(|&it| !self.tokens[it].in_chain);
        let (mut found, mut pending) = (Vec::new(), vec![(0, starts.collect::<Vec<_>>())]);
        while let Some((length, starts)) = pending.pop() {
            let keyed = |&start: &usize| Some((self.key(start, length)?, start));
            let mut keyed: Vec<(u64, usize)> = starts.iter().filter_map(keyed).collect();
            keyed.sort_unstable();
            for same in keyed.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
                let agrees = |start: &usize| self.agree(same[0].1, *start, length);
                let starts: Vec<usize> = same.iter().map(|it| it.1).filter(agrees).collect();
                let length = length + 1;
                let can_end = |start: &usize| self.can_end(*start, length);
                let whole: Vec<usize> = starts.iter().copied().filter(can_end).collect();
                if whole.len() > 1 {
                    found.push(Class {
                        length,
                        starts: whole,
                    });
                }
                if length < LONGEST {
                    pending.push((length, starts));
                }
            }
        }
        found
    }

    /// What the operation at this offset of a run does, leaving out which inputs it takes.
    fn pattern(&self, start: usize, offset: usize) -> (Op, impl Iterator<Item = Option<Source>>) {
        let token = &self.tokens[start + offset];
        let own = |source| (!matches!(source, Source::Input(_))).then_some(source);
        (token.instruction.op, token.sources(offset).map(own))
    }

    fn key(&self, start: usize, offset: usize) -> Option<u64> {
        let token = self.tokens.get(start + offset)?;
        (token.is_free && token.position >= offset).then_some(())?;
        let (mut hasher, (op, sources)) = (FxHasher::default(), self.pattern(start, offset));
        op.hash(&mut hasher);
        sources.for_each(|it| it.hash(&mut hasher));
        Some(hasher.finish())
    }

    fn agree(&self, a: usize, b: usize, offset: usize) -> bool {
        let [first, second] = [a, b].map(|start| self.pattern(start, offset));
        let results = |start: usize| self.tokens[start + offset].reach.len();
        first.0 == second.0 && first.1.eq(second.1) && results(a) == results(b)
    }

    /// Whether no carry leaves the run.
    fn can_end(&self, start: usize, length: usize) -> bool {
        let run = &self.tokens[start..][..length];
        run.iter().zip((0..length).rev()).all(|(token, left)| {
            let function = &self.functions[token.function];
            let mut results = token.instruction.results.iter().zip(&token.reach);
            results.all(|(&result, &reach)| function.width(result) == 8 || reach <= left)
        }) && self
            .tokens
            .get(start + length)
            .is_none_or(|it| !it.in_chain)
    }

    pub fn is_free(&self, start: usize, length: usize) -> bool {
        self.tokens[start..][..length].iter().all(|it| it.is_free)
    }

    pub fn take(&mut self, start: usize, length: usize) {
        let run = &mut self.tokens[start..][..length];
        run.iter_mut().for_each(|it| it.is_free = false);
    }

    /// What a run takes from before it, once for each time that it does.
    pub fn inputs(&self, start: usize, length: usize) -> SmallVec<[Input; 16]> {
        let run = self.tokens[start..][..length].iter().enumerate();
        let sources = run.flat_map(|(before, token)| token.sources(before));
        let input = |source| match source {
            Source::Input(input) => Some(input),
            _ => None,
        };
        sources.filter_map(input).collect()
    }

    /// Which results of a run are used after it, as one bit for each in turn.
    pub fn outputs(&self, start: usize, length: usize) -> u128 {
        let run = self.tokens[start..][..length].iter().zip((0..length).rev());
        let leaves = run.flat_map(|(token, left)| token.reach.iter().map(move |&it| it > left));
        let bit = |(number, leaves): (usize, bool)| u128::from(leaves) << number.min(127);
        leaves.enumerate().map(bit).fold(0, |all, bit| all | bit)
    }
}
