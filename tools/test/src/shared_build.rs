//! One build for all the processes of a run of cargo-nextest, which starts one for each test.

use std::error::Error;
use std::fs::{self, File};

use c64_harness::{Disk, Program};
use c64_symbols::Symbols;
use c64_toolchain::{Build, build_folder};

/// The program that another test of this run has built, or else a new build.
pub fn program(name: &str, build: Build) -> Result<Program, Box<dyn Error>> {
    let Ok(run) = std::env::var("NEXTEST_RUN_ID") else {
        return Ok(crate::build(build)?);
    };
    let folder = build_folder().join("nextest").join(name);
    let [prg, crt, disk, stamp, lock] =
        ["game.prg", "game.crt", "files.d64", "run", "lock"].map(|it| folder.join(it));
    fs::create_dir_all(&folder)?;
    let turn = File::create(lock)?;
    turn.lock()?;
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&run) {
        fs::write(&stamp, "")?;
        let (built, cartridge) = build.for_scenarios()?;
        fs::write(&prg, &built.prg)?;
        built.symbols.write(&Symbols::path_beside(&prg))?;
        fs::write(&disk, crate::own_disk(&built)?.as_bytes())?;
        match cartridge {
            Some(bytes) => fs::write(&crt, bytes)?,
            None => _ = fs::remove_file(&crt),
        }
        fs::write(&stamp, run)?;
    }
    let program = Program::open(if crt.exists() { crt } else { prg })?;
    Ok(program.with_disk(Disk::open(disk)?))
}
