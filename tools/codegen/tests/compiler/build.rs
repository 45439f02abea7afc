//! Building test programs for the 6502 and for the host.

use std::path::{Path, PathBuf};
use std::process::Command;

use c64_codegen::{Error, Goal, Options, Program};
use c64_llvm_mos::LlvmMos;
use c64_toolchain::Build;

pub const GOALS: [Goal; 2] = [Goal::Speed, Goal::Size];

/// What every module that the tests write by hand begins with.
pub const PREAMBLE: &str = "target datalayout = \"e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-n8:16-a:8\"\n";

/// The address that output goes to, as an IR operand.
pub const OUTPUT: &str = "ptr inttoptr (i16 -10242 to ptr)";
pub const EXIT: &str = "store volatile i8 0, ptr inttoptr (i16 -10241 to ptr)\nret void";

pub fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// With `C64_GENERATOR=llvm-mos`, that chooses the instructions.
pub fn try_compile(ir: &str, goal: Goal) -> Result<Program, Error> {
    let mut options = Options::default();
    (options.goal, options.check) = (goal, true);
    if std::env::var_os("C64_GENERATOR").is_none_or(|it| it != "llvm-mos") {
        return c64_codegen::compile(ir, &options);
    }
    let (sdk, folder) = (LlvmMos::find().unwrap(), tempfile::tempdir().unwrap());
    let generator = |ir: &str| sdk.generate(ir, folder.path()).map_err(|it| it.to_string());
    c64_codegen::compile_through(&generator, ir, &options)
}

pub fn compile(ir: &str, goal: Goal) -> Program {
    try_compile(ir, goal).unwrap_or_else(|error| panic!("{error}"))
}

pub fn simulate(program: &Program) -> c64_simulator::Run {
    c64_simulator::run(&program.prg, &program.symbols).unwrap_or_else(|error| panic!("{error}"))
}

pub fn ir(folder: &Path, bin: &str) -> String {
    Build::manifest(folder)
        .bin(bin)
        .ir()
        .unwrap_or_else(|error| panic!("{error}"))
}

/// What the program prints on the host.
pub fn on_host(folder: &Path, bin: &str) -> Vec<u8> {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--bin", bin, "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("host"))
        .current_dir(folder)
        .output()
        .expect("cargo runs");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}
