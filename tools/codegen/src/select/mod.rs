//! Chooses instructions and the use of A, X and Y together.
//!
//! Every value has a variable in memory, but is written there only when its register is needed for
//! something else. A beam search tries each form of each operation along a path of blocks, knowing
//! what the registers and flags hold. Where paths meet, a *contract* says what they must hold, and
//! the contracts are improved for as long as that makes the whole function cheaper.

mod calls;
mod contracts;
mod exits;
mod forms;
mod processor;
mod search;
mod uses;

use crate::byte::Function;
use crate::byte::variables::Variables;
use crate::error::{Error, Result};
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, Cfg, ENTRY, Frequencies, Liveness, SymbolId, Value, Values};
use crate::machine::layout::Chunk;
use crate::module::Module;
use crate::support::{self, Routine, Support};
use crate::tradeoff::Tradeoff;

pub use uses::Crossings;

/// What a recursive function needs in order to save its variables.
#[derive(Clone, Copy)]
pub struct Recursion {
    pub spill: SymbolId,
    pub reserve: SymbolId,
    pub release: SymbolId,
    pub stack_pointer: SymbolId,
    pub work: SymbolId,
}

impl Recursion {
    pub fn new(module: &mut Module, support: &mut Support, context: usize) -> Result<Self> {
        Ok(Self {
            spill: support.routine(module, context, Routine::Spill)?,
            reserve: support.routine(module, context, Routine::Reserve)?,
            release: support.routine(module, context, Routine::Release)?,
            stack_pointer: support.stack(module, context).pointer,
            work: support::work(module, context, 2),
        })
    }
}

pub struct Request<'a> {
    pub module: &'a Module,
    pub graph: &'a CallGraph,
    pub function: &'a Function,
    pub variables: &'a Variables,
    pub recursion: Option<Recursion>,
    pub panic: SymbolId,
    pub tradeoff: Tradeoff,
}

/// A request and what has been worked out from it.
struct Task<'a> {
    request: &'a Request<'a>,
    function: &'a Function,
    cfg: Cfg,
    frequencies: Frequencies,
    liveness: Liveness,
    /// For each instruction, the arguments that it is the last to use, and its unused results.
    dying: Vec<Vec<Values>>,
    /// The values that something else is a copy of.
    copied: Vec<bool>,
    crossings: Crossings,
}

pub struct Selected {
    /// The first is the entry.
    pub chunks: Vec<Chunk>,
    pub crossings: Crossings,
}

pub fn run(request: &Request) -> Result<Selected> {
    let function = request.function;
    let cfg = Cfg::new(function);
    let liveness = Liveness::new(function, &cfg);
    let task = Task {
        request,
        function,
        frequencies: cfg.frequencies(function),
        dying: uses::dying(function, &liveness),
        copied: uses::copied(function, request.variables),
        crossings: uses::crossings(request, &liveness),
        cfg,
        liveness,
    };
    match contracts::choose(&task).and_then(|contracts| search::emit(&task, &contracts)) {
        Some(chunks) => Ok(Selected {
            chunks,
            crossings: task.crossings,
        }),
        None => Err(Error::Internal {
            function: request.module.display_name(function.header.symbol),
            message: "no instructions fit an operation".into(),
        }),
    }
}

impl Task<'_> {
    fn prices(&self, frequency: f32) -> (f32, f32) {
        self.request.tradeoff.prices(frequency)
    }

    fn original(&self, value: Value) -> Value {
        self.request.variables.original(value)
    }

    /// Whether `block` starts from a contract, and not from what its one predecessor left.
    fn is_join(&self, block: BlockId) -> bool {
        block == ENTRY
            || self.cfg.predecessors(block).len() > 1
            || !self.function[block].parameters.is_empty()
    }
}
