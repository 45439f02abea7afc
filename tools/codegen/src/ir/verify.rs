//! Checks that a function is in SSA form.

use super::{BlockId, Cfg, ENTRY, Function, Value};

/// Says what is wrong, if anything.
pub fn verify<O>(function: &Function<O>) -> Result<(), String> {
    let cfg = Cfg::new(function);
    if !cfg.predecessors(ENTRY).is_empty() {
        return Err("the entry block is jumped to".into());
    }
    let mut defined_in: Vec<Option<BlockId>> = vec![None; function.value_count()];
    for &id in &cfg.order {
        let block = &function[id];
        let mut step = |used: &mut dyn Iterator<Item = Value>, defined: &[Value]| {
            for value in used.filter(|&value| !function.is_constant(value)) {
                if !defined_in[value.index()].is_some_and(|home| cfg.dominates(home, id)) {
                    return Err(format!("{value:?} is used in {id:?} without being defined"));
                }
            }
            match defined
                .iter()
                .find(|value| defined_in[value.index()].replace(id).is_some())
            {
                Some(value) => Err(format!("{value:?} is defined twice")),
                None => Ok(()),
            }
        };
        step(&mut std::iter::empty(), &block.parameters)?;
        for instruction in &block.instructions {
            step(&mut instruction.args.iter().copied(), &instruction.results)?;
        }
        step(&mut block.exit.uses(), &[])?;
        for edge in &block.exit.edges {
            let width = |&value: &Value| function.width(value);
            if !edge
                .args
                .iter()
                .map(width)
                .eq(function[edge.target].parameters.iter().map(width))
            {
                return Err(format!(
                    "{id:?} passes the wrong values to {:?}",
                    edge.target
                ));
            }
        }
    }
    Ok(())
}
