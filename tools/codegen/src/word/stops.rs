//! The numbers at which a range that grows round a loop may come to rest.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Function, Op, Relation};
use crate::ir::{Cfg, Value, signed};

pub const BYTE_ENDS: [i128; 8] = [-0x8000, -128, 0, 1, 127, 255, 0x7fff, 0xffff];

pub struct Stops {
    /// Values that are passed to, stepped to or compared with each other.
    families: UnionFind<usize>,
    /// For each family, the numbers that it is compared with and their neighbours, sorted.
    numbers: FxHashMap<usize, Vec<i128>>,
    /// Likewise, without their neighbours.
    limits: FxHashMap<usize, Vec<i128>>,
    /// Whether each value is a parameter that an edge comes back to.
    recurs: Vec<bool>,
}

impl Stops {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut families = UnionFind::new(function.value_count());
        let (mut compared, mut recurs) = (Vec::new(), vec![false; function.value_count()]);
        let mut relate = |a: Value, b: Value| {
            if !function.is_constant(a) && !function.is_constant(b) {
                families.union(a.index(), b.index());
            }
        };
        for &block in &cfg.order {
            for each in &function[block].instructions {
                match (each.op, each.args.as_slice()) {
                    (Op::Compare(relation, _), &[a, b]) => {
                        relate(a, b);
                        let width = function.width(b) + u16::from(relation != Relation::Less);
                        let number = function.as_integer(b).filter(|_| width <= 65);
                        compared.extend(number.map(|number| (a, signed(number, width))));
                    }
                    (
                        Op::Add(_)
                        | Op::Subtract(_)
                        | Op::Extend { .. }
                        | Op::Truncate
                        | Op::Within(..),
                        args,
                    ) => {
                        args.iter().for_each(|&arg| relate(arg, each.results[0]));
                    }
                    _ => {}
                }
            }
            for edge in &function[block].exit.edges {
                for (&arg, &parameter) in edge.args.iter().zip(&function[edge.target].parameters) {
                    relate(arg, parameter);
                    recurs[parameter.index()] |= cfg.position(edge.target) <= cfg.position(block);
                }
            }
        }
        let mut numbers = FxHashMap::<usize, Vec<i128>>::default();
        let mut limits = numbers.clone();
        for (value, number) in compared {
            let family = families.find_mut(value.index());
            limits.entry(family).or_default().push(number);
            numbers
                .entry(family)
                .or_insert_with(|| BYTE_ENDS.into())
                .extend([number - 1, number, number + 1]);
        }
        numbers.values_mut().for_each(|it| it.sort_unstable());
        Self {
            families,
            numbers,
            limits,
            recurs,
        }
    }

    /// The least number from `least` on that the value's family is compared with.
    pub fn limit(&self, value: Value, least: i128) -> Option<i128> {
        let family = self.families.find(value.index());
        let limits = self.limits.get(&family)?.iter().copied();
        limits.filter(|&it| it >= least).min()
    }

    /// `None` for a value that stops growing when others do.
    pub fn of(&self, value: Value) -> Option<&[i128]> {
        let numbers = self.numbers.get(&self.families.find(value.index()));
        self.recurs[value.index()].then(|| numbers.map_or(&BYTE_ENDS[..], Vec::as_slice))
    }
}
