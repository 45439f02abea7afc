//! The passes that take the whole program from one form to the next.

use rayon::prelude::*;

use super::Compiler;
use crate::allocate::{self, Unit};
use crate::error::Result;
use crate::ir::ENTRY;
use crate::ir::calls::CallGraph;
use crate::machine::{dataflow, loops, outline, write};
use crate::module::Definition;
use crate::select::{self, Recursion};
use crate::{Generator, byte, check, link, llvm_mos, word};

pub fn inline(it: &mut Compiler) -> Result<bool> {
    let changed = word::inline::run(&mut it.module, &mut it.words, it.options.goal);
    it.size = word::size::of_program(&it.words);
    Ok(changed)
}

pub fn cells(it: &mut Compiler) -> Result<bool> {
    let locals = it.locals.get_or_insert_default();
    for (function, (ranges, _)) in it.words.iter_mut().zip(&mut it.terms) {
        // Ranges have their own copy of each instruction, with the old names.
        if locals.apply(function) {
            *ranges = word::ranges::Ranges::new(function, &ranges.arguments(function));
        }
    }
    Ok(word::cells::run(
        &it.module,
        &mut it.words,
        &mut it.terms,
        [it.main, it.panic],
    ))
}

pub fn lower(it: &mut Compiler) -> Result<bool> {
    for (function, (ranges, tradeoff)) in it.words.drain(..).zip(it.terms.drain(..)) {
        let (module, support) = (&mut it.module, &mut it.support);
        let mut lowered = byte::lower::run(module, support, tradeoff, &function, &ranges)?;
        it.locals.iter().for_each(|it| _ = it.apply(&mut lowered));
        it.bytes.push(lowered);
    }
    it.graph = CallGraph::new(&it.bytes);
    Ok(true)
}

pub fn share(it: &mut Compiler) -> Result<bool> {
    let terms = it.tradeoff(1.0);
    let changed = byte::share::run(&mut it.module, &mut it.bytes, terms);
    it.graph = CallGraph::new(&it.bytes);
    Ok(changed)
}

pub fn settle_conventions(it: &mut Compiler) -> Result<bool> {
    let terms = it.tradeoff(1.0);
    Ok(byte::convention::run(
        &mut it.module,
        &mut it.bytes,
        &it.graph,
        terms,
    ))
}

/// The checker follows our own variables, so it stops here.
pub fn select_through(it: &mut Compiler, generator: Generator) -> Result<()> {
    it.options.check = false;
    it.selected = llvm_mos::run(&mut it.module, &it.graph, &it.bytes, it.panic, generator)?;
    Ok(())
}

pub fn select(it: &mut Compiler) -> Result<bool> {
    let functions = std::mem::take(&mut it.bytes);
    let calls = it.graph.frequencies(&functions);
    let bursts = it.graph.bursts(&functions);
    let recursion = |function: &byte::Function| {
        let context = function.header.context;
        let new = || Recursion::new(&mut it.module, &mut it.support, context);
        function.header.recursive.then(new).transpose()
    };
    let recursions: Vec<_> = functions.iter().map(recursion).collect::<Result<_>>()?;
    let one = |(index, mut function): (usize, byte::Function)| {
        let variables = byte::variables::run(&it.module, &mut function, it.tradeoff(calls[index]));
        let request = select::Request {
            module: &it.module,
            graph: &it.graph,
            function: &function,
            variables: &variables,
            recursion: recursions[index],
            panic: it.panic,
            tradeoff: it.tradeoff(calls[index]),
        };
        let select::Selected { chunks, crossings } = select::run(&request)?;
        let parameters = function[ENTRY].parameters.iter();
        Ok(Unit {
            header: function.header.clone(),
            parameters: parameters.map(|&it| variables.of(it)).collect(),
            source: function,
            chunks,
            variables,
            crossings,
            calls: calls[index],
            burst: bursts[index],
        })
    };
    // The largest goes first, so that no processor is left with it at the end.
    let mut waiting: Vec<_> = functions.into_iter().enumerate().collect();
    waiting.retain(|(index, _)| !it.selected.contains_key(index));
    waiting.sort_by_cached_key(|(_, function)| std::cmp::Reverse(function.size()));
    let done = waiting.into_iter().par_bridge().map(|it| (it.0, one(it)));
    let mut done: std::collections::BTreeMap<usize, Result<Unit>> = done.collect();
    done.extend(
        std::mem::take(&mut it.selected)
            .into_iter()
            .map(|it| (it.0, Ok(it.1))),
    );
    it.units = done.into_values().collect::<Result<_>>()?;
    it.pointer_calls = link::PointerCalls::new(&it.units, &it.graph);
    Ok(true)
}

pub fn allocate(it: &mut Compiler) -> Result<bool> {
    let terms = it.tradeoff(1.0);
    it.allocation = allocate::run(&mut it.module, &it.graph, &mut it.units, terms)?;
    Ok(true)
}

pub fn check(it: &mut Compiler) -> Result<bool> {
    if it.options.check {
        check::run(&it.module, &it.graph, &it.units, &it.allocation)?;
    }
    Ok(false)
}

/// Keeps a copy of the chunks for the checker to compare later code with.
pub fn approve(it: &mut Compiler) -> Result<bool> {
    let units = it.units.iter().filter(|_| it.options.check);
    it.approved = units
        .map(|it| (it.header.symbol, it.chunks.clone()))
        .collect();
    Ok(false)
}

pub fn align(it: &mut Compiler) -> Result<bool> {
    let mut units = std::mem::take(&mut it.units);
    let functions = units.iter_mut().map(|unit| {
        let context = it.machine(unit);
        (&mut unit.chunks, context)
    });
    let changed = dataflow::align::run(functions);
    it.units = units;
    Ok(changed)
}

pub fn check_rewrites(it: &mut Compiler) -> Result<bool> {
    if it.options.check {
        check::machine::check_rewrites(it)?;
    }
    approve(it)
}

pub fn share_loops(it: &mut Compiler) -> Result<bool> {
    let sites =
        |(index, unit): (usize, &Unit)| loops::sites(index, &unit.chunks, &it.machine(unit));
    for set in loops::alike(it.units.iter().enumerate().flat_map(sites).collect()) {
        let routine = it.module.add(
            format!("__shared_loop_{}", it.sections.len()),
            Definition::Function,
        );
        for site in set {
            let chunks = site.call(&mut it.units[site.function].chunks, routine);
            let (items, _) = write::run(&chunks, &it.machine(&it.units[site.function]));
            it.module[routine].definition = Definition::Code(items);
        }
        it.summaries.add_routine(routine);
        it.sections.push(routine);
    }
    Ok(!it.sections.is_empty())
}

pub fn outline(it: &mut Compiler) -> Result<bool> {
    let texts = |unit: &Unit| outline::texts(&unit.chunks, &it.machine(unit));
    let mut texts: Vec<_> = it.units.iter().flat_map(texts).collect();
    let functions = it.units.iter().map(|it| it.header.symbol);
    let functions: Vec<_> = functions.chain(it.sections.iter().copied()).collect();
    let changed = outline::run(&mut it.module, &mut texts, &functions, it.panic);
    let mut texts = texts.into_iter();
    let chunks = it.units.iter_mut().flat_map(|unit| &mut unit.chunks);
    (chunks.zip(&mut texts)).for_each(|(chunk, text)| chunk.items = text.items);
    for (routine, items) in texts.filter_map(|it| Some((it.routine?, it.items))) {
        it.module[routine].definition = Definition::Code(outline::finish(items));
        it.summaries.add_routine(routine);
        it.sections.push(routine);
    }
    Ok(changed)
}

/// The routines stay first among the sections.
pub fn lay_out(it: &mut Compiler) -> Result<bool> {
    for unit in std::mem::take(&mut it.units) {
        let (items, spans) = write::run(&unit.chunks, &it.machine(&unit));
        it.spans.insert(unit.header.symbol, spans);
        it.module[unit.header.symbol].definition = Definition::Code(items);
        it.sections.push(unit.header.symbol);
    }
    Ok(true)
}

pub fn share_out_parts(it: &mut Compiler) -> Result<bool> {
    it.parts = link::Parts::new(&it.module, &it.allocation, &it.sections, it.main);
    Ok(false)
}

pub fn check_paths(it: &mut Compiler) -> Result<bool> {
    if it.options.check {
        check::machine::check_paths(it)?;
    }
    Ok(false)
}
