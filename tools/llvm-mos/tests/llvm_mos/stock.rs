//! The rewritten IR, checked by stock LLVM releases.
//!
//! `C64_STOCK_LLVM` lists their `bin` folders, as `PATH` does. An llvm-mos that calls itself
//! version N is at least release N - 1, so each release checks the IR for the next version.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use c64_llvm_mos::{Goal, ONLY_GENERATE, retarget};
use c64_toolchain::Build;
use libtest_mimic::{Failed, Trial};

use crate::{CONTRACT, KERNELS, contract, kernel, needing};

/// Its IR has most of what a program's can have.
const GAME: &str = "too-high-too-low";

pub fn trials() -> Vec<Trial> {
    let listed = std::env::var_os("C64_STOCK_LLVM").unwrap_or_default();
    let folders = std::env::split_paths(&listed).filter(|it| !it.as_os_str().is_empty());
    let folders: Vec<_> = folders.collect();
    let found = match folders.is_empty() {
        true => Err("C64_STOCK_LLVM names no LLVM".to_string()),
        false => Ok(folders),
    };
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../toolchain/tests/crates");
    let atomics = Build::manifest(crates).bin("atomics");
    let builds = [(GAME, Build::package(GAME))]
        .into_iter()
        .chain(KERNELS.map(|name| (name, kernel(name))))
        .chain(CONTRACT.map(|name| (name, contract(name))))
        .chain([("statics", contract("statics")), ("atomics", atomics)]);
    let verified = builds.map(|(name, build)| {
        needing(
            format!("stock_llvm::verifies::{name}"),
            found.clone(),
            move |folders| {
                let ir = build.ir()?;
                folders
                    .iter()
                    .try_for_each(|folder| check(folder, "llvm-as", &ir))
            },
        )
    });
    let name = "stock_llvm::substitutes_compute_what_rust_does".into();
    let computed = needing(name, found.clone(), |folders: Vec<PathBuf>| {
        folders
            .iter()
            .try_for_each(|folder| check(folder, "lli", &substitutes_program()))
    });
    let name = "stock_llvm::verifies_what_the_code_generator_is_given".into();
    let generated = needing(name, found.clone(), |folders: Vec<PathBuf>| {
        let given = std::sync::OnceLock::new();
        let generator = |ir: &str| Err(given.get_or_init(|| ir.to_owned()).clone());
        _ = c64_codegen::compile_through(
            &generator,
            &Build::package(GAME).ir()?,
            &Default::default(),
        );
        let ir = given.get().ok_or("the generator was not asked")?;
        // Only `opt` has the generator's options, and it knows no 6502.
        let ir = ir.replace("target triple = \"mos\"", "");
        let args = [&ONLY_GENERATE[..], &["-passes=verify", "-disable-output"]].concat();
        (folders.iter()).try_for_each(|folder| run(&folder.join("opt"), &args, &ir))
    });
    verified.chain([computed, generated]).collect()
}

/// Rewrites `ir` and hands it to `tool`.
fn check(folder: &Path, tool: &str, ir: &str) -> Result<(), Failed> {
    let tool = folder.join(tool);
    let about = Command::new(&tool).arg("--version").output();
    let about = String::from_utf8(
        about
            .map_err(|it| format!("{}: {it}", tool.display()))?
            .stdout,
    )?;
    let (_, version) = about.split_once("LLVM version ").ok_or("no version")?;
    let release: u32 = version.split('.').next().unwrap_or_default().parse()?;
    run(&tool, &[], &retarget(ir, release + 1, Goal::Size)?)
}

/// The tool must succeed without a word.
fn run(tool: &Path, args: &[&str], ir: &str) -> Result<(), Failed> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("program.ll");
    std::fs::write(&file, ir)?;
    let output = Command::new(tool).args(args).arg(file).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    if output.status.success() && complaint.is_empty() {
        return Ok(());
    }
    Err(format!("{}: {}\n{complaint}", tool.display(), output.status).into())
}

/// A `main` for the host that returns the number of the last case to go wrong.
fn substitutes_program() -> String {
    let mut cases = Vec::new();
    let mut case = |operation: String, bits: u32, expected: &dyn ToString| {
        cases.push((operation, bits, expected.to_string()));
    };
    let numbers = [i128::MIN + 1, -1000, -7, 1, 7, 1 << 70, i128::MAX, -2];
    for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
        case(format!("sdiv i128 {a}, {b}"), 128, &(a / b));
        case(format!("srem i128 {a}, {b}"), 128, &(a % b));
        case(format!("udiv i128 {a}, {b}"), 128, &(a as u128 / b as u128));
        case(format!("urem i128 {a}, {b}"), 128, &(a as u128 % b as u128));
        let (a, b) = (a as i16, b as i16);
        let (signed, unsigned) = (a.cmp(&b) as i8, (a as u16).cmp(&(b as u16)) as i8);
        case(
            format!("call i8 @llvm.scmp.i8.i16(i16 {a}, i16 {b})"),
            8,
            &signed,
        );
        case(
            format!("call i8 @llvm.ucmp.i8.i16(i16 {a}, i16 {b})"),
            8,
            &unsigned,
        );
    }
    for x in [
        f32::NAN,
        f32::NEG_INFINITY,
        -3e9,
        -128.5,
        -0.5,
        99.9,
        127.5,
        255.5,
        256.0,
        3e38,
    ] {
        let constant = format!("0x{:016X}", f64::from(x).to_bits());
        for (from, float) in [(32, "float"), (64, "double")] {
            let cast = |sign, bits| {
                format!("call i{bits} @llvm.fpto{sign}i.sat.i{bits}.f{from}({float} {constant})")
            };
            case(cast('s', 8), 8, &(x as i8));
            case(cast('u', 8), 8, &(x as u8));
            case(cast('s', 32), 32, &(x as i32));
            case(cast('u', 64), 64, &(x as u64));
        }
    }
    let mut program = "define i32 @main() {\n  %wrong0 = add i32 0, 0\n".to_string();
    for (last, (operation, bits, expected)) in cases.iter().enumerate() {
        let (this, status) = (last + 1, last % 255 + 1);
        _ = writeln!(
            program,
            "  %found{this} = {operation}\n  \
             %right{this} = icmp eq i{bits} %found{this}, {expected}\n  \
             %wrong{this} = select i1 %right{this}, i32 %wrong{last}, i32 {status}"
        );
    }
    format!("{program}  ret i32 %wrong{}\n}}\n", cases.len())
}
