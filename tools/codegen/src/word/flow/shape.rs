//! What the analysis needs to know of a function before it starts.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::{BlockId, Cfg, Edge, ExitKind, Value};
use crate::word::simplify::evaluate;
use crate::word::{Function, Instruction, Op, POINTER};

/// How many values are searched for a cursor's steps.
const LONGEST_SEARCH: usize = 64;

/// In the blocks that `from` dominates, comparing a value's `bits` so with `number` gives `outcome`.
struct Fact {
    from: BlockId,
    bits: u128,
    comparison: Op,
    number: u128,
    outcome: bool,
}

pub struct Shape<'f> {
    pub function: &'f Function,
    pub cfg: Cfg,
    pub definitions: Vec<Option<&'f Instruction>>,
    pub defined_in: Vec<BlockId>,
    pub users: Vec<SmallVec<[BlockId; 4]>>,
    /// For each block, the loop header with a cursor that dominates it, and which parameter that is.
    ///
    /// A *cursor* is a pointer that a loop moves by amounts that it works out, as in reading a format
    /// string. The blocks are analysed apart for each place in a constant that it comes to.
    pub cursors: Vec<Option<(BlockId, usize)>>,
    facts: FxHashMap<Value, Vec<Fact>>,
}

impl<'f> Shape<'f> {
    pub fn new(function: &'f Function) -> Self {
        let mut shape = Self {
            function,
            cfg: Cfg::new(function),
            definitions: vec![None; function.value_count()],
            defined_in: function.defining_blocks(),
            users: vec![SmallVec::new(); function.value_count()],
            cursors: vec![None; function.blocks.len()],
            facts: FxHashMap::default(),
        };
        for each in function.instructions() {
            (each.results.iter()).for_each(|it| shape.definitions[it.index()] = Some(each));
        }
        for block in shape.cfg.order.clone() {
            let sources = function[block].uses().filter_map(|it| shape.wide_load(it));
            for used in Vec::from_iter(function[block].uses().chain(sources)) {
                let users = &mut shape.users[used.index()];
                if shape.defined_in[used.index()] != block && users.last() != Some(&block) {
                    users.push(block);
                }
            }
            shape.note_facts(block);
            shape.cursors[block.index()] = (shape.cursors[shape.cfg.dominator(block).index()])
                .or_else(|| Some((block, shape.find_cursor(block)?)));
        }
        shape
    }

    fn note_facts(&mut self, block: BlockId) -> Option<()> {
        let exit = &self.function[block].exit;
        matches!(exit.kind, ExitKind::Branch(_)).then_some(())?;
        let test = self.definitions[exit.args[0].index()]?;
        matches!(test.op, Op::Compare(..)).then_some(())?;
        let number = self.function.as_integer(test.args[1])?;
        let masked = self.definitions[test.args[0].index()].filter(|it| it.op == Op::And);
        let masked =
            masked.and_then(|it| Some((it.args[0], self.function.as_integer(it.args[1])?)));
        let edges = exit.edges.iter().zip([true, false]);
        for (edge, outcome) in edges.filter(|it| self.cfg.predecessors(it.0.target).len() == 1) {
            for (value, bits) in masked.into_iter().chain([(test.args[0], u128::MAX)]) {
                self.facts.entry(value).or_default().push(Fact {
                    bits,
                    from: edge.target,
                    comparison: test.op,
                    number,
                    outcome,
                });
            }
        }
        Some(())
    }

    /// Whether the branches on the way to `block` leave it possible that `value` is `number`.
    pub fn allows(&self, value: Value, number: u64, block: BlockId) -> bool {
        let mut facts = self.facts.get(&value).into_iter().flatten();
        facts.all(|it| self.agrees(it, value, number, block))
    }

    /// Likewise for a place in an object, whose alignment settles the low bits.
    pub fn allows_place(&self, value: Value, offset: u16, align: u16, block: BlockId) -> bool {
        let mut facts = self.facts.get(&value).into_iter().flatten();
        facts.all(|it| it.bits >= align.into() || self.agrees(it, value, offset.into(), block))
    }

    fn agrees(&self, fact: &Fact, value: Value, number: u64, block: BlockId) -> bool {
        let (bits, width) = (u128::from(number) & fact.bits, self.function.width(value));
        evaluate(fact.comparison, bits, fact.number, width) == Some(fact.outcome.into())
            || !self.cfg.dominates(fact.from, block)
    }

    /// As [`Self::allows`], along an edge from `block`.
    pub fn allows_on(&self, value: Value, number: u64, block: BlockId, edge: &Edge) -> bool {
        let (exit, value) = (&self.function[block].exit, self.original(value));
        let outcome = || {
            matches!(exit.kind, ExitKind::Branch(_)).then_some(())?;
            let test = self.definitions[exit.args[0].index()]?;
            (matches!(test.op, Op::Compare(..)) && self.original(test.args[0]) == value)
                .then_some(())?;
            let (other, width) = (test.args[1], self.function.width(value));
            evaluate(
                test.op,
                number.into(),
                self.function.as_integer(other)?,
                width,
            )
        };
        outcome().is_none_or(|bit| exit.edges[usize::from(bit == 0)] == *edge)
            && self.allows(value, number, block)
    }

    /// What the edges into a block pass to one of its parameters.
    fn passed(&self, block: BlockId, number: usize) -> impl Iterator<Item = Value> {
        let edges = self.cfg.predecessors(block).iter();
        edges.map(move |&(source, edge)| self.function[source].exit.edges[edge].args[number])
    }

    fn find_cursor(&self, header: BlockId) -> Option<usize> {
        let mut sources = self.cfg.predecessors(header).iter();
        sources.find(|(source, _)| self.cfg.dominates(header, *source))?;
        let is_cursor = |&(number, &cursor): &(usize, &Value)| {
            // Each value on the way back round the loop, and whether a step since has been variable.
            let mut pending: Vec<_> = self.passed(header, number).map(|it| (it, false)).collect();
            let mut seen = FxHashSet::default();
            while let Some((value, varies)) = pending.pop() {
                if value == cursor && varies {
                    return true;
                }
                let block = self.defined_in[value.index()];
                let is_inside = value != cursor && self.cfg.dominates(header, block);
                if !is_inside || seen.len() > LONGEST_SEARCH || !seen.insert((value, varies)) {
                    continue;
                }
                let parameter =
                    (self.function[block].parameters.iter()).position(|&it| it == value);
                match self.definitions[value.index()] {
                    Some(each) if each.op == Op::Copy => pending.push((each.args[0], varies)),
                    Some(each) if matches!(each.op, Op::Offset { .. }) => {
                        let is_fixed = self.function.is_constant(each.args[1]);
                        pending.push((each.args[0], varies || !is_fixed));
                    }
                    _ => {
                        let passed = parameter.into_iter().flat_map(|it| self.passed(block, it));
                        pending.extend(passed.map(|it| (it, varies)));
                    }
                }
            }
            false
        };
        let parameters = self.function[header].parameters.iter().enumerate();
        let mut pointers = parameters.filter(|(_, it)| self.function.width(**it) == POINTER);
        Some(pointers.find(is_cursor)?.0)
    }

    /// Where a value is loaded from, if it is wide enough to hold several fields.
    pub fn wide_load(&self, value: Value) -> Option<Value> {
        let load = self.definitions[value.index()]?;
        let width = self.function.width(value);
        (load.op == (Op::Load { volatile: false }) && width > POINTER && width.is_multiple_of(8))
            .then(|| load.args[0])
    }

    /// The value that this is a copy of, or itself.
    pub fn original(&self, mut value: Value) -> Value {
        let is_copy = |it: &&Instruction| match it.op {
            Op::Offset { .. } => self.function.as_integer(it.args[1]) == Some(0),
            op => op == Op::Copy,
        };
        while let Some(copy) = self.definitions[value.index()].filter(is_copy) {
            value = copy.args[0];
        }
        value
    }
}
