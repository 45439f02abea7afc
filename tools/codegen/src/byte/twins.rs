//! Merges parameters that always hold the same byte, as a wide counter and its narrow copy do.

use rustc_hash::FxHashMap;

use super::Function;
use super::steps::step;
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
    let (definitions, mut substitution) = (Definitions::of(function), Substitution::default());
    for &block in &cfg.order[1..] {
        let mut seen: FxHashMap<Vec<Passed>, Value> = FxHashMap::default();
        for (number, &parameter) in function[block].parameters.iter().enumerate() {
            let edges = cfg.predecessors(block).iter();
            let args = edges.map(|&(source, edge)| function[source].exit.edges[edge].args[number]);
            let passed = |arg| match definitions
                .instruction(arg)
                .and_then(|it| step(function, it))
            {
                Some((from, step)) if from == parameter => Passed::Step(step),
                _ => Passed::Value(substitution.resolve(arg)),
            };
            let keys: [Vec<Passed>; 2] = [
                args.clone().map(Passed::Value).collect(),
                args.map(passed).collect(),
            ];
            let twin = *keys
                .iter()
                .find_map(|key| seen.get(key))
                .unwrap_or(&parameter);
            seen.extend(keys.map(|key| (key, twin)));
            substitution.insert(parameter, twin);
        }
    }
    function.substitute(&substitution)
}
