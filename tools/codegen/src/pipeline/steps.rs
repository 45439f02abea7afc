//! The passes that take the whole program from one form to the next.

use rayon::prelude::*;

use super::Compiler;
use crate::allocate::{self, Unit};
use crate::error::Result;
use crate::ir::ENTRY;
use crate::ir::calls::CallGraph;
use crate::machine::{layout, outline};
use crate::module::Definition;
use crate::select::{self, Recursion};
use crate::{byte, check, link};

pub fn lower(it: &mut Compiler) -> Result<bool> {
    for (function, (ranges, tradeoff)) in it.words.drain(..).zip(it.terms.drain(..)) {
        let (module, support) = (&mut it.module, &mut it.support);
        let mut lowered = byte::lower::run(module, support, tradeoff, &function, &ranges)?;
        it.locals.apply(&mut lowered);
        it.bytes.push(lowered);
    }
    it.graph = CallGraph::new(&it.bytes);
    Ok(true)
}

pub fn share(it: &mut Compiler) -> Result<bool> {
    let changed = byte::share::run(&mut it.module, &mut it.bytes, it.options.goal);
    it.graph = CallGraph::new(&it.bytes);
    Ok(changed)
}

pub fn settle_conventions(it: &mut Compiler) -> Result<bool> {
    let goal = it.options.goal;
    Ok(byte::convention::run(
        &mut it.module,
        &mut it.bytes,
        &it.graph,
        goal,
    ))
}

pub fn select(it: &mut Compiler) -> Result<bool> {
    let functions = std::mem::take(&mut it.bytes);
    let calls = it.graph.frequencies(&functions);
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
        })
    };
    let units = functions.into_par_iter().enumerate().map(one);
    it.units = units.collect::<Result<_>>()?;
    it.pointer_calls = link::PointerCalls::new(&it.units, &it.graph);
    Ok(true)
}

pub fn allocate(it: &mut Compiler) -> Result<bool> {
    it.allocation = allocate::run(&mut it.module, &it.graph, &mut it.units, it.options.goal)?;
    Ok(true)
}

pub fn check(it: &mut Compiler) -> Result<bool> {
    if it.options.check {
        check::run(&it.module, &it.graph, &it.units, &it.allocation)?;
    }
    Ok(false)
}

pub fn outline(it: &mut Compiler) -> Result<bool> {
    it.sections = outline::run(&mut it.module, &mut it.units, it.options.goal, it.panic);
    Ok(!it.sections.is_empty())
}

pub fn lay_out(it: &mut Compiler) -> Result<bool> {
    for unit in it.units.drain(..) {
        it.module[unit.header.symbol].definition = Definition::Code(layout::run(&unit.chunks));
        it.sections.push(unit.header.symbol);
    }
    it.sections.sort_unstable();
    Ok(true)
}
