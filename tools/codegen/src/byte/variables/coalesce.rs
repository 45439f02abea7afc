//! Merges variables to remove copies, the most often run first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Variable, Variables};
use crate::byte::{Function, Op};
use crate::ir::{Cfg, Liveness, Value};
use crate::machine::Expression;

struct Merger {
    parent: Vec<Value>,
    rivals: Vec<FxHashSet<Variable>>,
    /// For half of a pointer: whether it is the high half, and a value in the other.
    halves: FxHashMap<Variable, (bool, Value)>,
}

pub fn run(
    function: &Function,
    cfg: &Cfg,
    heat: &[f32],
    pointers: &[[Value; 2]],
    homes: Vec<Option<Expression>>,
) -> Variables {
    let values = || (0..function.value_count()).map(Value::new);
    let mut original: Vec<Value> = values().collect();
    let mut wishes = Vec::new();
    for &block in &cfg.order {
        for each in &function[block].instructions {
            let saving = match each.op {
                Op::Copy => {
                    original[each.results[0].index()] = original[each.args[0].index()];
                    1.0
                }
                // These have forms that work in memory.
                Op::ShiftLeft | Op::ShiftRight | Op::Step(_) => 0.2,
                Op::Add | Op::Subtract if function.as_integer(each.args[1]).is_some() => 0.1,
                _ => continue,
            };
            let has_home = |value: Value| homes.get(value.index()).is_some_and(Option::is_some);
            if !function.is_constant(each.args[0])
                && !has_home(each.args[0])
                && !has_home(each.results[0])
            {
                wishes.push((
                    each.op == Op::Copy,
                    saving * heat[block.index()],
                    each.args[0],
                    each.results[0],
                ));
            }
        }
    }
    wishes.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));

    let rivals = interference(function, cfg, &original);
    let halves = pointers
        .iter()
        .flat_map(|&[low, high]| [(low, (false, high)), (high, (true, low))]);
    let mut merger = Merger {
        parent: values().collect(),
        rivals,
        halves: halves.collect(),
    };
    for edge in function.blocks.iter().flat_map(|block| &block.exit.edges) {
        for (&arg, &parameter) in edge.args.iter().zip(&function[edge.target].parameters) {
            merger.merge(arg, parameter);
        }
    }
    wishes
        .into_iter()
        .for_each(|(_, _, a, b)| merger.try_merge(a, b));
    let variable: Vec<Variable> = values().map(|value| merger.find(value)).collect();
    let pairs = pointers
        .iter()
        .map(|[low, high]| (variable[low.index()], variable[high.index()]))
        .collect();
    Variables {
        variable,
        original,
        homes,
        pairs,
        rivals: merger.rivals,
        copies: Vec::new(),
    }
}

/// A value is the rival of all that are live where it is defined, but for its own copies.
fn interference(function: &Function, cfg: &Cfg, original: &[Value]) -> Vec<FxHashSet<Value>> {
    let liveness = Liveness::new(function, cfg);
    let mut rivals = vec![FxHashSet::default(); function.value_count()];
    let mut define = |defined: &[Value], live: &[Value]| {
        for &a in defined.iter().filter(|&&a| function.width(a) == 8) {
            for &b in live.iter().chain(defined) {
                if original[a.index()] != original[b.index()] && function.width(b) == 8 {
                    rivals[a.index()].insert(b);
                    rivals[b.index()].insert(a);
                }
            }
        }
    };
    for &id in &cfg.order {
        define(&function[id].parameters, liveness.live_in(id));
        liveness.walk_back(function, id, |number, live| {
            define(&function[id].instructions[number].results, live)
        });
    }
    rivals
}

impl Merger {
    fn find(&mut self, mut value: Value) -> Variable {
        while self.parent[value.index()] != value {
            self.parent[value.index()] = self.parent[self.parent[value.index()].index()];
            value = self.parent[value.index()];
        }
        value
    }

    fn merge(&mut self, a: Value, b: Value) {
        let (mut kept, mut gone) = (self.find(a), self.find(b));
        if kept == gone {
            return;
        }
        if self.rivals[kept.index()].len() < self.rivals[gone.index()].len() {
            std::mem::swap(&mut kept, &mut gone);
        }
        self.parent[gone.index()] = kept;
        for rival in std::mem::take(&mut self.rivals[gone.index()]) {
            self.rivals[rival.index()].remove(&gone);
            self.rivals[rival.index()].insert(kept);
            self.rivals[kept.index()].insert(rival);
        }
        if let Some(half) = self.halves.remove(&gone) {
            self.halves.insert(kept, half);
        }
    }

    /// Halves of two pointers can merge only if their other halves do too.
    fn try_merge(&mut self, a: Value, b: Value) {
        let (a, b) = (self.find(a), self.find(b));
        if a == b || self.rivals[a.index()].contains(&b) {
            return;
        }
        if let (Some(&(a_high, c)), Some(&(b_high, d))) = (self.halves.get(&a), self.halves.get(&b))
        {
            let (c, d) = (self.find(c), self.find(d));
            if a_high != b_high || self.rivals[c.index()].contains(&d) {
                return;
            }
            self.merge(c, d);
        }
        self.merge(a, b);
    }
}
