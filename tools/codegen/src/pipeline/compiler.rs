//! The program as it goes through the passes, and the order in which they visit its functions.

use std::collections::BTreeMap;
use std::fmt::Display;

use c64_symbols::PANIC;
use rayon::prelude::*;

use super::Pass;
use crate::allocate::{Allocation, Unit};
use crate::error::{Error, Result};
use crate::ir::calls::{CallGraph, HOTTEST};
use crate::ir::{self, Operation, SymbolId};
use crate::machine::{self, assembler, listing};
use crate::module::{Definition, Module};
use crate::support::{self, Support};
use crate::tradeoff::Tradeoff;
use crate::word::arguments::Arguments;
use crate::word::locals::Locals;
use crate::word::ranges::Ranges;
use crate::{Options, Program, byte, check, link, reader, word};

/// Names a pass. Every function that it changes is then printed to standard error.
const DUMP: &str = "C64_DUMP";

type Passes<'a> = &'a [(&'static str, Pass)];

/// The functions are in `words`, `bytes`, `units` or `sections`, by how far they have come.
#[derive(Default)]
pub struct Compiler {
    pub module: Module,
    pub support: Support,
    pub options: Options,
    pub main: SymbolId,
    pub panic: SymbolId,
    pub words: Vec<word::Function>,
    /// Roughly the bytes of code that they will become.
    pub size: f32,
    /// For each of `words`, once their passes are done.
    pub terms: Vec<(Ranges, Tradeoff)>,
    /// From the first pass on single functions.
    pub locals: Option<Locals>,
    pub bytes: Vec<byte::Function>,
    /// Of `bytes`, and then of `units`.
    pub graph: CallGraph,
    /// By number, those of `bytes` whose instructions llvm-mos has chosen.
    pub selected: BTreeMap<usize, Unit>,
    pub units: Vec<Unit>,
    pub allocation: Allocation,
    pub summaries: machine::dataflow::Summaries,
    /// For each of `units`, if checks are wanted.
    pub approved: Vec<check::machine::Approved>,
    pub pointer_calls: link::PointerCalls,
    /// The compiled functions and shared routines, whose code is in the module.
    pub sections: Vec<SymbolId>,
    /// Of the compiled functions.
    pub spans: link::Spans,
    pub parts: link::Parts,
    dump: Option<String>,
    /// The passes that have said that they changed something.
    #[cfg(test)]
    pub changers: std::sync::Mutex<Vec<String>>,
}

impl Compiler {
    pub fn read(text: &str, options: &Options) -> Result<Self> {
        let (mut module, words) = reader::read(text)?;
        let (main, panic) = (module.intern("main"), module.intern(PANIC));
        let main = module.references(main).first().copied().unwrap_or(main);
        if matches!(module[panic].definition, Definition::Undefined) {
            assembler::assemble_sections(&mut module, &format!("{PANIC}: jmp {PANIC}"))?;
        }
        support::define_registers(&mut module);
        Ok(Self {
            module,
            options: options.clone(),
            main,
            panic,
            words,
            dump: std::env::var(DUMP).ok(),
            ..Self::default()
        })
    }

    pub fn run(&mut self, passes: Passes) -> Result<()> {
        let kind = |(_, pass): &(_, Pass)| match pass {
            Pass::Whole(_) => None,
            Pass::Words(_) | Pass::Frame(_) => Some(0),
            Pass::Bytes(_) => Some(1),
            Pass::Chunks(_) => Some(2),
        };
        for group in passes.chunk_by(|a, b| kind(a).is_some() && kind(a) == kind(b)) {
            match group[0] {
                (name, Pass::Whole(pass)) => self.on_whole(name, pass)?,
                (_, Pass::Words(_) | Pass::Frame(_)) => self.on_words(group)?,
                (_, Pass::Bytes(_)) => self.on_bytes(group)?,
                (_, Pass::Chunks(_)) => self.on_chunks(group),
            }
        }
        Ok(())
    }

    pub fn link(mut self) -> Result<Program> {
        let pages = link::Pages {
            tradeoff: self.tradeoff(1.0),
            spans: self.spans,
        };
        link::run(
            &mut self.module,
            &self.support,
            &self.allocation,
            &self.pointer_calls,
            &pages,
            &self.parts,
            self.main,
        )
    }

    fn on_whole(&mut self, name: &str, pass: fn(&mut Self) -> Result<bool>) -> Result<()> {
        if pass(self)? {
            (self.words.iter()).try_for_each(|it| self.after(name, it))?;
            (self.bytes.iter()).try_for_each(|it| self.after(name, it))?;
            self.units.iter().for_each(|it| self.after_chunks(name, it));
            (self.sections.iter()).for_each(|&it| self.after_items(name, it));
        }
        Ok(())
    }

    /// Drops the functions whose calls have all gone by the time that it comes to them.
    fn on_words(&mut self, passes: Passes) -> Result<()> {
        let mut functions = std::mem::take(&mut self.words);
        let graph = CallGraph::new(&functions);
        let guesses = graph.frequencies(&functions);
        let lives = || Locals::new(&self.module, &mut functions, &graph);
        let mut arguments = Arguments::new(self.locals.take().unwrap_or_else(lives));
        self.terms.clear();
        let mut waiting: Vec<_> = functions.into_iter().map(Some).collect();
        for cycle in graph.cycles.iter().rev() {
            for &index in cycle {
                let Some(mut function) = waiting[index].take() else {
                    continue;
                };
                let header = &function.header;
                let callers_known =
                    !header.address_taken && header.symbol != self.main && cycle.len() == 1;
                let calls = match arguments.frequency(header.symbol) {
                    None if callers_known => continue,
                    Some(calls) if callers_known && !header.recursive => calls.min(HOTTEST),
                    _ => guesses[index],
                };
                let (tradeoff, mut ranges) = (self.tradeoff(calls), Vec::new());
                for &(name, pass) in passes {
                    let changed = match pass {
                        Pass::Frame(pass) => {
                            let mut around = word::Surroundings {
                                module: &mut self.module,
                                support: &mut self.support,
                                callers: callers_known.then_some(&mut arguments),
                                ranges: &mut ranges,
                                tradeoff,
                            };
                            pass(&mut function, &mut around)?
                        }
                        Pass::Words(pass) => {
                            let context = word::Context {
                                module: &self.module,
                                arguments: &ranges,
                                tradeoff,
                            };
                            let changed = pass(&mut function, &context);
                            changed.then(|| word::simplify::run(&self.module, &mut function));
                            changed
                        }
                        _ => false,
                    };
                    if changed {
                        self.after(name, &function)?;
                    }
                }
                let ranges = Ranges::new(&mut function, &ranges);
                arguments.record(&function, &ranges, calls);
                self.words.push(function);
                self.terms.push((ranges, tradeoff));
            }
        }
        self.locals = Some(arguments.locals);
        Ok(())
    }

    fn on_bytes(&mut self, passes: Passes) -> Result<()> {
        let mut functions = std::mem::take(&mut self.bytes);
        let one = |function: &mut byte::Function| {
            passes.iter().try_for_each(|&(name, pass)| {
                let changed = matches!(pass, Pass::Bytes(pass) if pass(function, &self.module));
                if changed {
                    self.after(name, function)
                } else {
                    Ok(())
                }
            })
        };
        functions
            .par_iter_mut()
            .map(one)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<()>>()?;
        self.bytes = functions;
        Ok(())
    }

    fn on_chunks(&mut self, passes: Passes) {
        let mut units = std::mem::take(&mut self.units);
        units.par_iter_mut().with_max_len(1).for_each(|unit| {
            let context = self.machine(unit);
            for &(name, pass) in passes {
                if matches!(pass, Pass::Chunks(pass) if pass(&mut unit.chunks, &context)) {
                    self.after_chunks(name, unit);
                }
            }
        });
        self.units = units;
    }

    pub fn tradeoff(&self, calls: f32) -> Tradeoff {
        Tradeoff::new(self.options.goal, self.size).called(calls)
    }

    pub fn machine(&self, unit: &Unit) -> machine::Context<'_> {
        machine::Context {
            module: &self.module,
            zero_page: &self.allocation.zero_page,
            summaries: &self.summaries,
            panic: self.panic,
            symbol: unit.header.symbol,
            may_push: !unit.header.recursive && !unit.header.interrupt,
            tradeoff: self.tradeoff(unit.calls),
            burst: unit.burst,
        }
    }

    fn show<T: Display>(&self, pass: &str, symbol: SymbolId, text: impl FnOnce() -> T) {
        #[cfg(test)]
        self.changers.lock().unwrap().push(pass.into());
        if self.dump.as_deref() == Some(pass) {
            let name = self.module.display_name(symbol);
            eprintln!("{name}, after {pass}:\n{}", text());
        }
    }

    /// Also checks the function's form, if checks are wanted.
    fn after<O: Operation>(&self, pass: &str, function: &ir::Function<O>) -> Result<()> {
        self.show(pass, function.header.symbol, || function);
        let checked = self.options.check.then(|| ir::verify::verify(function));
        checked.unwrap_or(Ok(())).map_err(|fault| Error::Internal {
            function: self.module.display_name(function.header.symbol),
            message: format!("after {pass}, {fault}"),
        })
    }

    fn after_chunks(&self, pass: &str, unit: &Unit) {
        let text = || listing::chunks(&self.module, &unit.chunks);
        self.show(pass, unit.header.symbol, text);
    }

    fn after_items(&self, pass: &str, section: SymbolId) {
        let text = || listing::items(&self.module, self.module.code(section));
        self.show(pass, section, text);
    }
}
