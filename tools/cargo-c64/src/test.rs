//! `cargo c64 test`: set-up, then every test of the workspace.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use c64_toolchain::{LlvmMos, Workspace};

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
    /// Run only the tests of this package
    #[arg(long, short, value_name = "NAME")]
    package: Vec<String>,
    /// Run the tests this many times, and fail a scenario that does not end the same each time
    #[arg(long, value_name = "TIMES", value_parser = clap::value_parser!(u32).range(2..))]
    repeat: Option<u32>,
    #[command(flatten)]
    code: CodeOptions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.code.needs_llvm_mos() {
        LlvmMos::find()?;
    }
    let version = setup::everything()?.check_input()?;
    eprintln!("Testing with VICE {version} and Open ROMs");
    // The benchmark's long tests run cc65.
    let has_benchmark = |workspace: Workspace| c64_bench::Bench::open(workspace.root()).is_ok();
    if arguments.full && Workspace::open(None).is_ok_and(has_benchmark) {
        setup::cc65()?;
    }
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
    if arguments.filter.is_none() && arguments.package.is_empty() {
        // Tests add to the reports, which would otherwise keep those that are gone.
        let _ = std::fs::remove_dir_all(c64_test::reports_folder());
    }
    match arguments.repeat {
        None => pass(&mut arguments.cargo_test()),
        Some(times) => repeat(&mut arguments.cargo_test(), times),
    }
}

fn pass(cargo: &mut Command) -> Result<()> {
    let status = cargo.status().context("cannot start cargo")?;
    ensure!(status.success(), "tests failed");
    Ok(())
}

fn repeat(cargo: &mut Command, times: u32) -> Result<()> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    cargo.env("C64_LEDGER", folder.path().join("ledger"));
    for run in 1..=times {
        eprintln!("Run {run} of {times}");
        pass(cargo).with_context(|| format!("run {run} of {times}"))?;
    }
    println!("All {times} runs passed, and each scenario ended on the same cycle in all.");
    Ok(())
}

impl Arguments {
    fn cargo_test(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.arg("test");
        cargo.args(self.package.is_empty().then_some("--workspace"));
        cargo.args(self.package.iter().map(|name| format!("--package={name}")));
        cargo.args(["--no-fail-fast", "--"]);
        cargo.args(&self.filter).envs(self.code.variables());
        cargo.env("C64_CHECK", "1");
        if self.bless {
            cargo.env("C64_BLESS", "1");
        }
        if self.full {
            cargo.env("C64_FULL", "1").arg("--include-ignored");
        }
        cargo
    }
}
