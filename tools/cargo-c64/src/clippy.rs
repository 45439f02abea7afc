//! `cargo c64 clippy`: lints the 6502 build.

use std::path::PathBuf;

use anyhow::Result;
use c64_toolchain::Workspace;

use crate::setup;

/// Runs clippy on a workspace's no_std code as it is built for the C64
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A Cargo.toml in the workspace [default: the one around this folder]
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Clippy's own arguments, such as -D warnings
    #[arg(last = true)]
    lints: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let workspace = Workspace::open(arguments.manifest_path.as_deref())?;
    setup::rust_source()?;
    let count = workspace.clippy(&arguments.lints)?;
    println!("Targets checked for the C64: {count}");
    Ok(())
}
