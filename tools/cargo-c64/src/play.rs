//! `cargo c64 play`: runs a scenario against any program.

use std::path::PathBuf;

/// Plays a scenario against a .prg, .d64 or .crt, with no display
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The program
    file: PathBuf,
    /// The scenario to play
    #[arg(long, value_name = "S.json")]
    script: PathBuf,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    c64_harness::Vice::locate()?;
    anyhow::bail!(
        "cannot play {} against {} yet",
        arguments.script.display(),
        arguments.file.display()
    )
}
