//! Tidying that suits both phases: dead code, dead blocks and needless parameters.

use super::{
    BlockId, Cfg, Constant, ENTRY, Edge, Exit, ExitKind, Function, Operation, Substitution, Value,
    Values,
};

/// Repeats every step until none finds anything.
pub fn tidy<O: Operation>(function: &mut Function<O>) {
    loop {
        remove_unreachable(function);
        remove_trivial_parameters(function);
        remove_dead_code(function);
        let changed = skip_empty_blocks(function) | fold_exits(function) | merge_blocks(function);
        if !changed {
            break;
        }
    }
}

/// Also numbers the blocks in reverse postorder.
pub fn remove_unreachable<O: Operation>(function: &mut Function<O>) {
    let cfg = Cfg::of_edges(function);
    let mut old: Vec<_> = function.blocks.drain(..).map(Some).collect();
    function.blocks = cfg
        .order
        .iter()
        .filter_map(|block| old[block.index()].take())
        .collect();
    for edge in function
        .blocks
        .iter_mut()
        .flat_map(|block| &mut block.exit.edges)
    {
        edge.target = BlockId::new(cfg.position(edge.target));
    }
}

/// For each block parameter, the values that edges pass to it.
fn incoming<O>(function: &Function<O>) -> Vec<Values> {
    let mut incoming = vec![Values::new(); function.value_count()];
    for edge in function.blocks.iter().flat_map(|block| &block.exit.edges) {
        for (parameter, &arg) in function[edge.target].parameters.iter().zip(&edge.args) {
            incoming[parameter.index()].push(arg);
        }
    }
    incoming
}

/// Leaves a parameter that only ever gets one value without uses.
fn remove_trivial_parameters<O>(function: &mut Function<O>) {
    let incoming = incoming(function);
    let mut substitution = Substitution::default();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &parameter in function.blocks[1..]
            .iter()
            .flat_map(|block| &block.parameters)
        {
            if substitution.resolve(parameter) != parameter {
                continue;
            }
            let args = incoming[parameter.index()]
                .iter()
                .map(|&arg| substitution.resolve(arg));
            let args = args.filter(|&arg| arg != parameter);
            let defined = |&arg: &Value| function.constant(arg) != Some(Constant::Undefined);
            let Some(first) = args.clone().find(defined).or(args.clone().next()) else {
                continue;
            };
            // Only a constant is sure to be available on the edges that pass nothing.
            let constant = function.is_constant(first);
            if args
                .clone()
                .all(|arg| arg == first || constant && !defined(&arg))
            {
                substitution.insert(parameter, first);
                changed = true;
            }
        }
    }
    function.substitute(&substitution);
}

pub fn remove_dead_code<O: Operation>(function: &mut Function<O>) {
    let mut needs = incoming(function);
    let mut pending = Vec::new();
    for block in &function.blocks {
        pending.extend(&block.exit.args);
        for instruction in &block.instructions {
            if instruction.op.has_effects() {
                pending.extend(&instruction.args);
            } else {
                for result in &instruction.results {
                    needs[result.index()] = instruction.args.clone();
                }
            }
        }
    }
    let mut live = vec![false; function.value_count()];
    while let Some(value) = pending.pop() {
        let value: Value = value;
        live[value.index()] = true;
        pending.extend(std::mem::take(&mut needs[value.index()]));
    }

    let is_live = |value: &Value| live[value.index()];
    let kept: Vec<Vec<bool>> = function
        .blocks
        .iter()
        .map(|block| block.parameters.iter().map(is_live).collect())
        .collect();
    for (index, block) in function.blocks.iter_mut().enumerate() {
        if index != ENTRY.index() {
            block.parameters.retain(is_live);
        }
        block
            .instructions
            .retain(|each| each.op.has_effects() || each.results.iter().any(is_live));
        for edge in &mut block.exit.edges {
            let mut kept = kept[edge.target.index()].iter();
            edge.args.retain(|_| kept.next() == Some(&true));
        }
    }
}

/// Sends edges past blocks that only jump on.
pub fn skip_empty_blocks<O: Operation>(function: &mut Function<O>) -> bool {
    let uses = function.use_counts();
    // For each block, how many edges come to it from before it, and from elsewhere.
    let mut ways = vec![[0; 2]; function.blocks.len()];
    for source in function.block_ids().filter(|_| O::KEEPS_ENTRIES) {
        for edge in &function[source].exit.edges {
            ways[edge.target.index()][usize::from(edge.target <= source)] += 1;
        }
    }
    let onward: Vec<Option<Edge>> = function
        .blocks
        .iter()
        .zip(function.block_ids())
        .map(|(block, id)| {
            let local = |parameter: &Value| {
                let here = block.exit.uses().filter(|used| used == parameter).count();
                here == uses[parameter.index()] as usize
            };
            let empty = block.instructions.is_empty() && block.exit.kind == ExitKind::Jump;
            let is_entry = || {
                let target = block.exit.edges[0].target;
                target > id
                    && ways[id.index()][0] > 1
                    && matches!(ways[target.index()], [1, back] if back > 0)
            };
            (empty && !is_entry() && block.parameters.iter().all(local))
                .then(|| block.exit.edges[0].clone())
        })
        .collect();
    let mut changed = false;
    for source in function.block_ids() {
        for number in 0..function[source].exit.edges.len() {
            let mut edge = function[source].exit.edges[number].clone();
            // Only forward steps, so that a ring of empty blocks ends the walk.
            while let Some(next) = &onward[edge.target.index()]
                && (next.target > edge.target || onward[next.target.index()].is_none())
            {
                let parameters = &function[edge.target].parameters;
                let passed = |arg: &Value| match parameters.iter().position(|each| each == arg) {
                    Some(position) => edge.args[position],
                    None => *arg,
                };
                edge.args = next.args.iter().map(passed).collect();
                edge.target = next.target;
                changed = true;
            }
            function[source].exit.edges[number] = edge;
        }
    }
    changed
}

/// Turns a choice into a jump where there is really only one way to go.
fn fold_exits<O>(function: &mut Function<O>) -> bool {
    let mut changed = false;
    for id in function.block_ids() {
        let edges = &function[id].exit.edges;
        let possible = |edge: &&Edge| !is_impossible(function, edge.target);
        let first = edges.iter().position(|edge| possible(&edge)).unwrap_or(0);
        let same =
            |edge: &Edge| edge.target == edges[first].target && edge.args == edges[first].args;
        if !edges.is_empty()
            && function[id].exit.kind != ExitKind::Jump
            && edges.iter().filter(possible).all(same)
        {
            function[id].exit.take_edge(first);
            changed = true;
        }
    }
    changed
}

/// Whether going to `block` is undefined behaviour.
pub fn is_impossible<O>(function: &Function<O>, block: BlockId) -> bool {
    function[block].instructions.is_empty() && function[block].exit.kind == ExitKind::Unreachable
}

/// Appends a block to the one that alone jumps to it.
fn merge_blocks<O>(function: &mut Function<O>) -> bool {
    let cfg = Cfg::of_edges(function);
    let mut substitution = Substitution::default();
    let mut changed = false;
    for &id in &cfg.order {
        while function[id].exit.kind == ExitKind::Jump {
            let edge = function[id].exit.edges[0].clone();
            if edge.target == id || cfg.predecessors(edge.target).len() != 1 {
                break;
            }
            for (parameter, arg) in function[edge.target].parameters.drain(..).zip(edge.args) {
                substitution.insert(parameter, arg);
            }
            let mut instructions = std::mem::take(&mut function[edge.target].instructions);
            function[id].instructions.append(&mut instructions);
            function[id].exit = std::mem::take(&mut function[edge.target].exit);
            changed = true;
        }
    }
    function.substitute(&substitution);
    changed || cfg.order.len() != function.blocks.len()
}

/// Gives each edge from a choice to a join a block of its own.
pub fn split_edges<O>(function: &mut Function<O>) {
    let cfg = Cfg::of_edges(function);
    for &source in cfg.order.iter() {
        let exit = &function[source].exit;
        if exit.kind == ExitKind::Jump {
            continue;
        }
        let location = exit.location;
        for number in 0..exit.edges.len() {
            let edge = function[source].exit.edges[number].clone();
            if cfg.predecessors(edge.target).len() > 1 || !edge.args.is_empty() {
                let between = function.new_block(&[]);
                function[source].exit.edges[number] = Edge {
                    unlikely: edge.unlikely,
                    ..Edge::to(between, &[])
                };
                function[between].exit = Exit::jump(edge, location);
            }
        }
    }
}
