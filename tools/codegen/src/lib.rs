//! An optimising compiler from LLVM IR to the 6502.
//!
//! [`compile`] takes one whole program, as rustc writes it for `avr-none` with fat LTO, and gives
//! a Commodore 64 .prg. `docs/programs.md` says what a program may rely on, and `docs/compiler.md`
//! how the compiler works.

mod allocate;
mod byte;
mod check;
mod error;
mod ir;
mod link;
mod llvm_mos;
mod machine;
mod module;
mod pipeline;
mod reader;
mod select;
mod support;
mod tradeoff;
mod word;

pub use error::Error;
pub use link::MemoryMap;
pub use llvm_mos::Generator;
pub use reader::describe_statics;

/// What to favour where speed and size pull apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    #[default]
    Speed,
    Size,
}

/// How to compile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub goal: Goal,
    /// Checks each pass's result, and the allocation of registers and memory. Tests turn it on.
    pub check: bool,
}

/// A linked program.
#[derive(Debug)]
#[non_exhaustive]
pub struct Program {
    /// The file's bytes, from its load address on.
    pub prg: Vec<u8>,
    pub symbols: c64_symbols::Symbols,
    pub map: MemoryMap,
    /// By number, each part's address and bytes.
    pub parts: std::collections::BTreeMap<u8, (u16, Vec<u8>)>,
    /// The largest stretch of memory that nothing uses once `main` has started.
    pub room: std::ops::Range<u16>,
    /// A listing of the code with addresses and source lines, for people to read.
    pub assembly: String,
}

/// Compiles and links a whole program. The same text always gives the same bytes.
pub fn compile(ir: &str, options: &Options) -> Result<Program, Error> {
    pipeline::run(ir, options, None)
}

/// Likewise, but llvm-mos chooses the instructions and registers.
pub fn compile_through(
    generator: Generator,
    ir: &str,
    options: &Options,
) -> Result<Program, Error> {
    pipeline::run(ir, options, Some(generator))
}
