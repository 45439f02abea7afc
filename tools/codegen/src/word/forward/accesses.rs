//! The loads and stores of a function, and which of them can reach the same bytes.

use rustc_hash::FxHashMap;

use crate::ir::{BlockId, Constant, Operation, SymbolId, Value};
use crate::module::{Home, Module};
use crate::word::ranges::Ranges;
use crate::word::sums::{Distance, Sum, are_apart};
use crate::word::{Function, Op, private};

#[derive(Clone)]
pub struct Access {
    pub block: BlockId,
    pub number: usize,
    pub sum: Sum,
    size: u16,
    /// What is loaded or stored, if another load may give the same.
    pub value: Option<Value>,
    pub writes: bool,
}

pub struct Accesses<'a> {
    module: &'a Module,
    pub ranges: &'a Ranges,
    private: FxHashMap<Value, SymbolId>,
    /// By block, in order. `None` is for what may change anything.
    pub all: Vec<Vec<Option<Access>>>,
}

impl<'a> Accesses<'a> {
    pub fn new(module: &'a Module, function: &Function, ranges: &'a Ranges) -> Self {
        // What the program places may be colour RAM, or under a ROM.
        let is_memory = |root| match function.constant(root) {
            Some(Constant::Address(symbol, _)) => (module.data(symbol))
                .is_some_and(|it| !matches!(it.home, Home::Placed(_) | Home::Reserved(_))),
            other => other.is_none(),
        };
        let of_block = |block: BlockId| {
            let accesses =
                function[block]
                    .instructions
                    .iter()
                    .enumerate()
                    .filter_map(|(number, each)| {
                        let sum = || Sum::of(function, ranges, each.args[0], block);
                        let whole = |value| (sum(), Some(value), function.width(value).div_ceil(8));
                        let (sum, value, size) = match each.op {
                            Op::Load { volatile: false } => whole(each.results[0]),
                            Op::Store { volatile: false } => whole(each.args[2]),
                            Op::CopyMemory { .. } | Op::FillMemory => {
                                let (sum, size, _) =
                                    sum().covering(function, ranges, each.args[2], block);
                                (sum, None, size)
                            }
                            op => return op.has_effects().then_some(None),
                        };
                        let value = value.filter(|_| is_memory(sum.root));
                        let writes = each.op.has_effects();
                        Some(Some(Access {
                            block,
                            number,
                            sum,
                            size,
                            value,
                            writes,
                        }))
                    });
            accesses.collect()
        };
        Self {
            module,
            ranges,
            private: private::pointers(module, function),
            all: function.block_ids().map(of_block).collect(),
        }
    }

    pub fn within(&self, index: usize) -> impl Iterator<Item = Option<&Access>> {
        let blocks = self.ranges.cfg.loops[index].blocks.iter();
        (blocks.flat_map(|it| &self.all[it.index()])).map(Option::as_ref)
    }

    pub fn are_same(&self, function: &Function, a: &Access, b: &Access) -> bool {
        let width = |it: &Access| it.value.map(|it| function.width(it));
        width(a) == width(b)
            && a.sum.terms.len() == b.sum.terms.len()
            && Distance::of(function, &a.sum, &b.sum).is_some_and(|it| it.is_nothing())
    }

    pub fn are_apart(&self, function: &Function, a: &Access, b: &Access) -> bool {
        let [first, second] = [a, b].map(|it| it.sum.root);
        self.private.get(&first) != self.private.get(&second)
            || are_apart(
                self.module,
                function,
                &self.ranges.definitions,
                first,
                second,
            )
            || Distance::of(function, &a.sum, &b.sum)
                .is_some_and(|it| it.keeps_apart(a.size, b.size))
    }

    /// Whether a loop stores to what `access` reaches; `None` if it may change that unseen.
    pub fn is_stored(&self, function: &Function, index: usize, access: &Access) -> Option<bool> {
        self.within(index)
            .try_fold(false, |is_stored, other| match other? {
                other if !other.writes || self.are_apart(function, access, other) => {
                    Some(is_stored)
                }
                other => (access.sum.terms.is_empty() && self.are_same(function, access, other))
                    .then_some(true),
            })
    }
}
