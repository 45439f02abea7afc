//! Merges counters that always hold the same byte, as a wide counter and its narrow copy do.

use rustc_hash::FxHashMap;

use super::{Function, Op};
use crate::ir::{Cfg, Definitions, Substitution, Value};

/// What an edge passes to a parameter.
#[derive(PartialEq, Eq, Hash)]
enum Passed {
    Value(Value),
    /// The parameter itself, plus this.
    Step(i8),
}

pub fn run(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    if cfg.loops.is_empty() {
        return false;
    }
    let (definitions, mut substitution) = (Definitions::of(function), Substitution::default());
    for header in cfg.loops.iter().map(|cycle| cycle.header) {
        let mut seen: FxHashMap<Vec<Passed>, Value> = FxHashMap::default();
        for (number, &parameter) in function[header].parameters.iter().enumerate() {
            let passed = cfg.predecessors(header).iter().map(|&(source, edge)| {
                let arg = function[source].exit.edges[edge].args[number];
                match definitions.get(arg) {
                    Some((Op::Step(step), &[from])) if from == parameter => Passed::Step(step),
                    _ => Passed::Value(arg),
                }
            });
            substitution.insert(
                parameter,
                *seen.entry(passed.collect()).or_insert(parameter),
            );
        }
    }
    function.substitute(&substitution)
}
