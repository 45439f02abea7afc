//! Restoring SSA form after a block has been copied.

use rustc_hash::FxHashMap;

use super::{BlockId, Cfg, Constant, Function, Value};

/// `value`, defined in `home`, has twins that stand for it at the ends of other blocks. Makes each
/// use outside those blocks take whichever reaches it, adding parameters where they meet.
pub fn merge_twins<O>(
    function: &mut Function<O>,
    cfg: &Cfg,
    (home, value): (BlockId, Value),
    twins: &[(BlockId, Value)],
) {
    let mut at_end: FxHashMap<BlockId, Value> = twins.iter().copied().collect();
    at_end.insert(home, value);
    let outside = cfg
        .order
        .iter()
        .copied()
        .filter(|block| !at_end.contains_key(block));
    let users: Vec<BlockId> = outside
        .filter(|&block| function[block].uses().any(|used| used == value))
        .collect();

    let width = function.width(value);
    let mut joins = Vec::new();
    let mut reaching = |function: &mut Function<O>, joins: &mut Vec<BlockId>, from: BlockId| {
        let mut block = from;
        loop {
            if let Some(&found) = at_end.get(&block) {
                return found;
            }
            match cfg.predecessors(block) {
                [] => return function.intern(width, Constant::Undefined),
                [(only, _)] => block = *only,
                _ => {
                    let parameter = function.new_value(width);
                    function[block].parameters.push(parameter);
                    at_end.insert(block, parameter);
                    joins.push(block);
                }
            }
        }
    };
    for block in users {
        let found = reaching(function, &mut joins, block);
        function[block]
            .uses_mut()
            .filter(|used| **used == value)
            .for_each(|used| *used = found);
    }
    while let Some(join) = joins.pop() {
        for &(source, number) in cfg.predecessors(join) {
            let found = reaching(function, &mut joins, source);
            function[source].exit.edges[number].args.push(found);
        }
    }
}
