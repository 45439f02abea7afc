//! `cargo c64 test`: set-up, then every test of the workspace.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use c64_toolchain::LlvmMos;

use crate::build::CodeOptions;
use crate::setup;

/// Sets up what is missing, and runs the tests, on the host and in VICE
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Run only the tests with this in their name
    filter: Option<String>,
    /// Accept what the screens show now as the golden screens
    #[arg(long)]
    bless: bool,
    /// Add the long tests
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    code: CodeOptions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.code.needs_llvm_mos() {
        LlvmMos::find()?;
    }
    let version = setup::everything()?.check_input()?;
    eprintln!("Testing with VICE {version} and Open ROMs");
    if let Some(filter) = &arguments.filter {
        // Cargo passes when nothing matches, which would hide a slip in the name.
        let mut list = arguments.cargo_test();
        list.arg("--list").stderr(Stdio::inherit());
        let listed = list.output().context("cannot start cargo")?;
        ensure!(listed.status.success(), "the tests did not build");
        let names = String::from_utf8_lossy(&listed.stdout);
        let any = names.lines().any(|line| line.ends_with(": test"));
        ensure!(any, "no test has `{filter}` in its name");
    }
    let status = arguments.cargo_test().status();
    ensure!(
        status.context("cannot start cargo")?.success(),
        "tests failed"
    );
    Ok(())
}

impl Arguments {
    fn cargo_test(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["test", "--workspace", "--no-fail-fast", "--"]);
        cargo.args(&self.filter).envs(self.code.variables());
        if self.bless {
            cargo.env("C64_BLESS", "1");
        }
        if self.full {
            cargo.env("C64_FULL", "1").arg("--include-ignored");
        }
        cargo
    }
}
