//! Builds a Rust crate into a Commodore 64 program.
//!
//! The stock rustc turns the crate and all that it uses into one module of LLVM IR, and a back end
//! turns that into a .prg. Builds may run from tests, and from many threads and processes at once.
//!
//! ```no_run
//! # fn main() -> Result<(), c64_toolchain::Error> {
//! use c64_toolchain::Build;
//!
//! let ir = Build::manifest("bench/Cargo.toml").bin("sieve").ir()?;
//! # #[cfg(feature = "backends")]
//! Build::package("too-high-too-low").program()?.write("game.prg")?;
//! # Ok(())
//! # }
//! ```

#[cfg(feature = "backends")]
mod backend;
mod build;
mod cargo;
mod error;
mod flags;
mod folders;
mod inputs;
mod lint;
#[cfg(feature = "backends")]
mod listing;
mod mend;
#[cfg(feature = "backends")]
mod program;
#[cfg(feature = "backends")]
mod release;
mod rust;
mod rust_mos;
mod workspace;

pub use build::Build;
#[cfg(feature = "backends")]
pub use c64_codegen::Goal;
#[cfg(feature = "backends")]
pub use c64_llvm_mos::LlvmMos;
pub use error::Error;
pub use folders::{build_folder, cache_folder, data_folder};
#[cfg(feature = "backends")]
pub use program::{Backend, Program};
#[cfg(feature = "backends")]
pub use release::{Release, ReleasedFile, ReleasedGame};
pub use rust::{RUST_VERSION, Rust};
pub use workspace::{Package, Workspace};
