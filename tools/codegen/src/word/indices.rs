//! Where pointers into one static or local meet, passes an index in their place.
//!
//! An index is one byte, and can stay in X or Y.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::ranges::Ranges;
use super::{Builder, Context, Exact, Function, Op, POINTER, Relation, simplify};
use crate::ir::{Cfg, Constant, Definitions, ENTRY, SymbolId, Value, cleanup, rewrite};

/// Parameters that point into one object, and are passed to each other.
struct Web {
    object: SymbolId,
    parameters: Vec<Value>,
    /// Every pointer into the object is promised to stay there.
    inside: bool,
    /// The offset that an index of 0 stands for.
    origin: u16,
    width: u16,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let mut webs = find(function, context);
    if webs.iter().any(|web| web.width == POINTER) {
        // Only the ranges of the indices can show which are worth having.
        let mut trial = function.clone();
        let indices = convert(&mut trial, &webs);
        simplify::run(context.module, &mut trial);
        let ranges = Ranges::new(&mut trial, context.arguments);
        let homes = trial.defining_blocks();
        webs.retain_mut(|web| {
            let range = |parameter: &Value| {
                let home = homes[indices[parameter].index()];
                (home != ENTRY).then(|| ranges.at(indices[parameter], home))
            };
            let all = web
                .parameters
                .iter()
                .filter_map(range)
                .reduce(|a, b| a.union(b));
            let (low, high) = all.map_or((0, 0), |it| it.bounds(false));
            // One that has gone from the trial may be below the others.
            if high > 255 && web.parameters.iter().all(|it| range(it).is_some()) {
                web.origin = low as u16;
            }
            high - i128::from(web.origin) < 256
        });
    }
    !webs.is_empty() && !convert(function, &webs).is_empty()
}

/// Gives an index to every pointer into these objects, however far it goes. Returns those that had any.
pub fn widen(
    function: &mut Function,
    context: &Context,
    is_wanted: impl Fn(SymbolId) -> bool,
) -> Vec<SymbolId> {
    let mut webs = find(function, context);
    webs.retain(|web| is_wanted(web.object));
    if !webs.is_empty() {
        convert(function, &webs);
        simplify::run(context.module, function);
    }
    webs.iter().map(|web| web.object).collect()
}

fn find(function: &Function, context: &Context) -> Vec<Web> {
    let definitions = Definitions::of(function);
    let named = |value| match function.constant(value)? {
        Constant::Address(symbol, _) => context.module.data(symbol).map(|_| symbol),
        _ => None,
    };
    let mut links: Vec<(Value, Value)> = Vec::new();
    for block in Cfg::new(function).order {
        for edge in &function[block].exit.edges {
            let passed = edge.args.iter().zip(&function[edge.target].parameters);
            let defined = |&(&arg, _): &(&Value, _)| {
                function.width(arg) == POINTER
                    && function.constant(arg) != Some(Constant::Undefined)
            };
            links.extend((passed.filter(defined)).map(|(&arg, &to)| (definitions.root(arg), to)));
        }
    }
    // Each parameter is taken to point where its first argument does, until another differs.
    let mut objects: FxHashMap<Value, SymbolId> = FxHashMap::default();
    let object = |objects: &FxHashMap<_, _>, root| named(root).or(objects.get(&root).copied());
    for &(from, to) in &links {
        if let Some(symbol) = object(&objects, from) {
            objects.entry(to).or_insert(symbol);
        }
    }
    let mut changed = !objects.is_empty();
    while std::mem::take(&mut changed) {
        for &(from, to) in &links {
            changed |=
                object(&objects, from) != object(&objects, to) && objects.remove(&to).is_some();
        }
    }
    links.retain(|(_, to)| objects.contains_key(to));
    if links.is_empty() {
        return Vec::new();
    }
    let (mut strays, mut worth) = (FxHashSet::default(), FxHashMap::<Value, i32>::default());
    for value in function.blocks.iter().flat_map(|block| block.uses()) {
        if let Some(Constant::Address(symbol, offset)) = function.constant(value)
            && context
                .module
                .data(symbol)
                .is_some_and(|it| offset > it.size)
        {
            strays.insert(symbol);
        }
    }
    let mut note = |arg, gain| *worth.entry(definitions.root(arg)).or_default() += gain;
    for block in &function.blocks {
        for each in &block.instructions {
            if each.op == (Op::Offset { forward: false }) {
                strays.extend(object(&objects, definitions.root(each.args[0])));
            }
            for (number, &arg) in each.args.iter().enumerate() {
                match (each.op, number) {
                    (Op::Offset { .. }, 0) | (Op::Compare(Relation::Equal, _), _) => {}
                    (Op::Load { .. } | Op::Store { .. } | Op::FillMemory, 0) => note(arg, 1),
                    (Op::CopyMemory { .. }, 0 | 1) => note(arg, 1),
                    _ => note(arg, -1),
                }
            }
        }
        block.exit.args.iter().for_each(|&arg| note(arg, -1));
        for edge in &block.exit.edges {
            let passed = edge.args.iter().zip(&function[edge.target].parameters);
            (passed.filter(|(_, to)| !objects.contains_key(to)))
                .for_each(|(&arg, _)| note(arg, -1));
        }
    }
    let mut webs: Vec<Web> = Vec::new();
    for &(from, to) in &links {
        let (object, mut parameters) = (objects[&to], vec![to]);
        parameters.extend(objects.contains_key(&from).then_some(from));
        let linked = |web: &mut Web| web.parameters.contains(&from) || web.parameters.contains(&to);
        parameters.extend(webs.extract_if(.., linked).flat_map(|web| web.parameters));
        parameters.sort_unstable();
        parameters.dedup();
        let inside = !strays.contains(&object);
        let is_small = (context.module.data(object)).is_some_and(|it| (1..256).contains(&it.size));
        webs.push(Web {
            object,
            parameters,
            inside,
            origin: 0,
            width: if inside && is_small { 8 } else { POINTER },
        });
    }
    webs.retain(|web| {
        web.parameters
            .iter()
            .filter_map(|it| worth.get(it))
            .sum::<i32>()
            > 0
    });
    webs
}

/// Returns the index that each parameter has become.
fn convert(function: &mut Function, webs: &[Web]) -> FxHashMap<Value, Value> {
    cleanup::split_edges(function);
    let definitions = Definitions::of(function);
    let members = webs
        .iter()
        .flat_map(|web| web.parameters.iter().map(move |&it| (it, web)));
    let members: FxHashMap<Value, (&Web, Value)> =
        (members.map(|(it, web)| (it, (web, function.new_value(web.width))))).collect();
    let index = |build: &mut Builder, web: &Web, mut pointer: Value| {
        let mut offsets = Vec::new();
        while let Some((Op::Offset { .. }, &[base, offset])) = definitions.get(pointer) {
            offsets.push(offset);
            pointer = base;
        }
        let (mut sum, unsigned) = match build.function.constant(pointer) {
            Some(Constant::Address(symbol, offset)) if symbol == web.object => {
                let start = build.integer(web.width, offset.wrapping_sub(web.origin).into());
                (start, web.inside && offset >= web.origin)
            }
            _ => {
                let member = members.get(&pointer).filter(|it| std::ptr::eq(it.0, web))?;
                (member.1, web.inside)
            }
        };
        for &offset in offsets.iter().rev() {
            let exact = Exact {
                unsigned,
                signed: false,
            };
            // A product that is narrowed from within keeps its stride.
            let offset = match definitions.get(offset) {
                Some((Op::Multiply(was), &[a, b]))
                    if unsigned
                        && was.unsigned
                        && matches!(build.function.as_integer(b), Some(1..256)) =>
                {
                    let factors = [a, b].map(|it| build.resize(it, web.width, false));
                    build.value(Op::Multiply(exact), &factors, web.width)
                }
                _ => build.resize(offset, web.width, false),
            };
            sum = build.binary(Op::Add(exact), sum, offset);
        }
        Some(sum)
    };
    let homes = function.defining_blocks();
    rewrite(function, |build, each, block| {
        let (Op::Compare(Relation::Equal, _), &[a, b]) = (each.op, each.args.as_slice()) else {
            return None;
        };
        let &(web, _) = [a, b]
            .iter()
            .find_map(|&it| members.get(&definitions.root(it)))?;
        // An end that is fixed stays out of the loop.
        let mut side = |pointer: Value| match homes[pointer.index()] {
            home if home == block => index(build, web, pointer),
            home => index(
                &mut Builder::before_exit(build.function, home),
                web,
                pointer,
            ),
        };
        let sides = [side(a)?, side(b)?];
        Some(smallvec![build.value(each.op, &sides, 1)])
    });
    for block in function.block_ids() {
        let Some(mut edge) = function[block].exit.edges.first().cloned() else {
            continue;
        };
        for (arg, parameter) in edge
            .args
            .iter_mut()
            .zip(function[edge.target].parameters.clone())
        {
            if let Some(&(web, _)) = members.get(&parameter) {
                let mut build = Builder::before_exit(function, block);
                *arg = index(&mut build, web, *arg).unwrap_or_else(|| build.integer(web.width, 0));
            }
        }
        function[block].exit.edges[0] = edge;
    }
    for block in function.block_ids() {
        let body = std::mem::take(&mut function[block].instructions);
        for (number, parameter) in function[block].parameters.clone().into_iter().enumerate() {
            if let Some(&(web, index)) = members.get(&parameter) {
                function[block].parameters[number] = index;
                let mut build = Builder::before_exit(function, block);
                let start = build.address(web.object, web.origin);
                let (offset, forward) = (build.resize(index, POINTER, false), web.inside);
                build.push(Op::Offset { forward }, &[start, offset], &[parameter]);
            }
        }
        function[block].instructions.extend(body);
    }
    members
        .into_iter()
        .map(|(it, (_, index))| (it, index))
        .collect()
}
