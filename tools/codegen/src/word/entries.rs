//! Gives each loop one way in, which is what the passes on loops expect.

use super::Function;
use crate::ir::{Cfg, Edge, Exit};

pub fn run(function: &mut Function) -> bool {
    let (cfg, mut changed) = (Cfg::new(function), false);
    for (index, cycle) in cfg.loops.iter().enumerate() {
        let sources = cfg.predecessors(cycle.header).iter();
        let entries: Vec<_> = sources.filter(|it| !cfg.in_loop(index, it.0)).collect();
        if entries.len() < 2 {
            continue;
        }
        let parameters = function[cycle.header].parameters.iter();
        let widths: Vec<u16> = parameters.map(|&it| function.width(it)).collect();
        let before = function.new_block(&widths);
        let onward = Edge::to(cycle.header, &function[before].parameters);
        function[before].exit = Exit::jump(onward, function[entries[0].0].exit.location);
        for &(source, number) in entries {
            function[source].exit.edges[number].target = before;
        }
        changed = true;
    }
    changed
}
