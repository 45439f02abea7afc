//! Makes one of a block's parameters that are always passed the same values.
//!
//! LLVM may carry a field round a loop that then becomes a value of its own. What a branch shows of
//! one would not be known of the other.

use rustc_hash::FxHashMap;

use super::Function;
use crate::ir::{Cfg, Substitution, Value};

pub fn run(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let joins = || (cfg.order[1..].iter()).filter(|&&it| function[it].parameters.len() > 1);
    // Each is taken to be the first of its width, until what it is passed differs.
    let mut first: Vec<Value> = (0..function.value_count()).map(Value::new).collect();
    for parameters in joins().map(|&it| &function[it].parameters) {
        for &parameter in parameters {
            let alike = parameters
                .iter()
                .find(|&&it| function.width(it) == function.width(parameter));
            first[parameter.index()] = alike.copied().unwrap_or(parameter);
        }
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in joins() {
            let (parameters, mut kinds) = (&function[block].parameters, FxHashMap::default());
            let kind = |(number, &parameter): (usize, &Value)| {
                let edges = cfg.predecessors(block).iter();
                let passed =
                    edges.map(|&(source, edge)| function[source].exit.edges[edge].args[number]);
                let passed: Vec<Value> = passed
                    .chain([parameter])
                    .map(|it| first[it.index()])
                    .collect();
                *kinds.entry(passed).or_insert(parameter)
            };
            let kinds: Vec<Value> = parameters.iter().enumerate().map(kind).collect();
            for (parameter, kind) in parameters.iter().zip(kinds) {
                changed |= std::mem::replace(&mut first[parameter.index()], kind) != kind;
            }
        }
    }
    let mut substitution = Substitution::default();
    for &parameter in joins().flat_map(|&it| &function[it].parameters) {
        substitution.insert(parameter, first[parameter.index()]);
    }
    function.substitute(&substitution)
}
