//! Programs built by a real llvm-mos SDK, and run in VICE.

use c64_harness::{ErrorKind, Machine, Program, Setup, Vice};
use c64_toolchain::{Backend, Build, Goal, LlvmMos, Release, Rust, Workspace, build_folder};
use libtest_mimic::{Failed, Trial};

use crate::{CONTRACT, KERNELS, contract, contracts_folder, kernel, kernels_folder, needing, room};

/// Several times what the slowest program takes.
const FRAMES: u32 = 10_000;

type Test = Box<dyn FnOnce() -> Result<(), Failed> + Send>;

pub fn trials() -> Vec<Trial> {
    let mut tests: Vec<(String, Test)> = Vec::new();
    for name in KERNELS {
        tests.push((
            format!("kernel::{name}"),
            Box::new(|| gives_the_hosts_result(name)),
        ));
    }
    for (goal, word) in [(Goal::Speed, "speed"), (Goal::Size, "size")] {
        for name in CONTRACT {
            let test = move || finishes(contract(name).goal(goal));
            tests.push((format!("{name}::{word}"), Box::new(test)));
        }
    }
    tests.push((
        "a_panic_finds_its_line".into(),
        Box::new(a_panic_finds_its_line),
    ));
    tests.push((
        "a_release_with_parts".into(),
        Box::new(a_release_with_parts),
    ));
    for game in room::games() {
        tests.push((
            format!("room::{game}"),
            Box::new(move || room::calibrate(&game)),
        ));
    }
    tests.push(("the_listing_is_6502".into(), Box::new(the_listing_is_6502)));

    let sdk = LlvmMos::find().map_err(|_| "no llvm-mos SDK".to_string());
    let trial =
        |(name, test): (String, Test)| needing(format!("sdk::{name}"), sdk.clone(), |_| test());
    tests.into_iter().map(trial).collect()
}

fn program(build: Build) -> Result<Program, Failed> {
    let built = build.backend(Backend::LlvmMos).program()?;
    Ok(Program::from_prg(built.prg)?.with_symbols(built.symbols))
}

fn gives_the_hosts_result(name: &str) -> Result<(), Failed> {
    let mut host = Rust::find()?.command("cargo");
    host.args(["run", "--quiet", "--bin", name])
        .current_dir(kernels_folder());
    let host = host
        .env("CARGO_TARGET_DIR", build_folder().join("host"))
        .output()?;
    let expected = u32::from_str_radix(String::from_utf8(host.stdout)?.trim(), 16)?;
    let exit = Vice::locate()?.run_to_exit(&program(kernel(name))?, FRAMES)?;
    assert_eq!(exit.output, expected.to_le_bytes());
    Ok(())
}

fn finishes(build: Build) -> Result<(), Failed> {
    let program = program(build)?;
    let setup = Setup::default().random_ram(1);
    let mut machine = Machine::start(&Vice::locate()?, &program, &setup)?;
    while machine.variable("FINISHED")? != b"DONE" {
        assert!(machine.frame_count() < FRAMES.into(), "it never finished");
        machine.frames(50)?;
    }
    Ok(())
}

fn a_panic_finds_its_line() -> Result<(), Failed> {
    let program = program(contract("panic"))?;
    let mut machine = Machine::start(&Vice::locate()?, &program, &Setup::default())?;
    let panic = machine.frames(100).unwrap_err();
    assert_eq!(panic.kind(), ErrorKind::Panic);
    let source = std::fs::read_to_string(contracts_folder().join("src/bin/panic.rs"))?;
    let line = source
        .lines()
        .position(|line| line.contains("None"))
        .unwrap()
        + 1;
    assert!(
        panic
            .to_string()
            .contains(&format!(" src/bin/panic.rs:{line} ")),
        "{panic}"
    );
    Ok(())
}

/// The engine's own program with parts, which has all of the assembly that a game needs for them.
fn a_release_with_parts() -> Result<(), Failed> {
    let manifest = kernels_folder().join("../game/engine/tests/rooms/Cargo.toml");
    let workspace = Workspace::open(Some(&manifest))?;
    let release = Release::build(&workspace, |build| build.backend(Backend::LlvmMos))?;
    assert!(release.games[0].on_disk.leaves_room);
    let folder = tempfile::tempdir()?;
    release.write(folder.path())?;
    for medium in ["rooms.prg", "rooms.d64", "rooms.crt"] {
        let program = Program::open(folder.path().join(medium))?;
        let mut machine = Machine::start(&Vice::locate()?, &program, &Setup::default())?;
        machine.wait_text("Hall after 0", FRAMES)?;
    }
    Ok(())
}

fn the_listing_is_6502() -> Result<(), Failed> {
    let listing = contract("panic").backend(Backend::LlvmMos).assembly()?;
    assert_eq!(listing.matches("jsr\tc64_panic").count(), 3, "{listing}");
    Ok(())
}
