//! What can go wrong in a build.

use std::path::{Path, PathBuf};

use crate::RUST_VERSION;

/// Why a crate could not be built.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io {
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error(
        "C64 programs are built with Rust {RUST_VERSION}, which was not found; run\n    \
         rustup toolchain install {RUST_VERSION} --component rust-src"
    )]
    NoRust,
    #[error("rust-src, the source of Rust's `core`, was not found; run `cargo c64 setup`")]
    NoRustSource,
    /// The request names no program, or more than one, or a setting is wrong.
    #[error("{0}")]
    Request(String),
    /// `messages` is empty if cargo has already shown them.
    #[error("cargo failed on {}\n{messages}", manifest.display())]
    Cargo { manifest: PathBuf, messages: String },
    #[cfg(feature = "backends")]
    #[error("{cause}\nThe program's IR is in {}", ir.display())]
    Codegen {
        ir: PathBuf,
        cause: Box<c64_codegen::Error>,
    },
    #[cfg(feature = "backends")]
    #[error(transparent)]
    LlvmMos(#[from] c64_llvm_mos::Error),
    #[error(transparent)]
    Parts(#[from] c64_parts::Error),
    #[error("the program does not fit: uncrunched, its file ends {0} bytes past $D000; crunch it")]
    NeedsCrunching(usize),
    #[cfg(feature = "backends")]
    #[error("the program does not fit: {0}")]
    Crunch(#[from] c64_media::Error),
    #[cfg(feature = "backends")]
    #[error(transparent)]
    Symbols(#[from] c64_symbols::Error),
}

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}

// Tests unwrap builds, and the compiler's messages are unreadable with their newlines escaped.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}
