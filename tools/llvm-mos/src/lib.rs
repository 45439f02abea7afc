//! The llvm-mos back end: the same IR, retargeted, through the SDK's `mos-c64-clang`.
//!
//! The SDK supplies the optimiser, the code generator and its arithmetic library. Start-up and
//! layout are ours, so a program gets what `docs/programs.md` promises from every version of it.
//!
//! A program with parts, or one that is too large this way, uses only
//! [the code generator](LlvmMos::generate), between the passes of `c64-codegen`.

mod assembly;
mod image;
mod layout;
mod line;
mod link;
mod recursion;
mod rewrite;
mod routines;
mod sdk;
mod statics;
mod substitutes;
mod symbols;

use std::path::{Path, PathBuf};

pub use link::ONLY_GENERATE;
pub use rewrite::retarget;
pub use sdk::LlvmMos;

/// What to favour where speed and size pull apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Speed,
    Size,
}

/// A program to compile.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// All of it, as rustc writes it for `avr-none` with fat LTO.
    pub ir: &'a str,
    pub goal: Goal,
    /// Where the SDK's files go. Only one job at a time may use it. They stay, for a bug report if
    /// the SDK fails and to answer the same request again if not: llvm-mos takes far longer than rustc.
    pub folder: &'a Path,
    /// The program's workspace. The symbols name its files from there.
    pub root: &'a Path,
    /// Likewise for the source of Rust's `core`.
    pub library: &'a Path,
}

/// A linked program.
pub struct Program {
    /// The file's bytes, from its load address on.
    pub prg: Vec<u8>,
    pub symbols: c64_symbols::Symbols,
    /// Where everything went, as a table for people to read.
    pub map: String,
}

/// Why a program could not be compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "The llvm-mos SDK was not found. Get it from \
         https://github.com/llvm-mos/llvm-mos-sdk/releases, and put its `bin` folder on PATH or \
         set LLVM_MOS to its folder. The built-in back end needs none."
    )]
    NoSdk,
    #[error("{}: {cause}", path.display())]
    Io {
        path: PathBuf,
        cause: std::io::Error,
    },
    /// The SDK is unfit, or could not build the program.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }

    fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::Failed(format!("cannot read the ELF file from llvm-mos: {cause}"))
    }
}
