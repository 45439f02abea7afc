//! The llvm-mos back end, as far as this machine can show it.
//!
//! A test whose tools are not here is listed as ignored, with the reason.

mod room;
mod sdk;
mod stock;

use std::path::Path;

use c64_toolchain::Build;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

const KERNELS: [&str; 12] = [
    "actors",
    "crc16",
    "crc32",
    "flood",
    "format",
    "life",
    "lines",
    "mandelbrot",
    "queens",
    "sieve",
    "sort",
    "spelling",
];
/// The programs in `tools/toolchain/tests/programs` that run to their end.
const CONTRACT: [&str; 3] = ["arithmetic", "calls", "memory"];

fn main() -> std::process::ExitCode {
    let trials = stock::trials().into_iter().chain(sdk::trials());
    let trials = trials.chain(room::trials());
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// A test that runs if `tool` was found. No flag can make it pass without.
fn needing<Tool: Send + 'static>(
    name: String,
    tool: Result<Tool, String>,
    test: impl FnOnce(Tool) -> Result<(), Failed> + Send + 'static,
) -> Trial {
    Trial::ignorable_test(name, || match tool {
        Ok(tool) => test(tool).map(|()| Completion::Completed),
        Err(reason) => Ok(Completion::ignored_with(format!("not run: {reason}"))),
    })
}

fn kernels_folder() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bench")
}

fn kernel(name: &str) -> Build {
    Build::manifest(kernels_folder()).bin(name)
}

fn contracts_folder() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../toolchain/tests/programs")
}

fn contract(name: &str) -> Build {
    Build::manifest(contracts_folder()).bin(name).feature("c64")
}
