//! `cargo c64 dist`: writes the files that players get.

use std::path::PathBuf;

use anyhow::Result;
use c64_harness::Disk;
use c64_toolchain::{Release, Workspace, build_folder};

use crate::build::CodeOptions;
use crate::setup;

/// What a 1541 loads in a second with no fast loader.
const STOCK_BYTES_A_SECOND: usize = 400;

/// Writes each game's .prg and symbols, a disk and a cartridge
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The folder to write to [default: target/c64/dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    code: CodeOptions,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    setup::rust_source()?;
    let release = Release::build(&workspace, |build| {
        arguments.code.apply(build).show_progress(true)
    })?;
    let out = (arguments.out).unwrap_or_else(|| build_folder().join("dist"));
    crate::inputs::spare_from(&release, &workspace, &out)?;
    release.write(&out)?;

    let row = |name: &str, bytes: &[u8], note: &str| {
        println!("{name:24} {:7} bytes{note}", bytes.len());
    };
    for game in &release.games {
        let seconds = game.on_disk.prg.len().div_ceil(STOCK_BYTES_A_SECOND);
        let (name, side) = (&game.name, game.disk + 1);
        let note = format!("side {side}, about {seconds} s on a stock 1541");
        match &game.lone {
            Some(lone) => row(&format!("{name}.prg"), &lone.prg, &format!(", {note}")),
            None => println!("{name:24} is larger than memory, and has no .prg: {note}"),
        }
    }
    for file in &release.disks {
        let free = Disk::from_bytes(file.bytes.clone())?.free_blocks();
        row(&file.name, &file.bytes, &format!(", {free} blocks free"));
    }
    match &release.cartridge {
        Some(file) => row(&file.name, &file.bytes, ""),
        None => eprintln!(
            "warning: a cartridge of several games needs `menu` under [workspace.metadata.c64.dist]"
        ),
    }
    println!(
        "Wrote them, and each program's symbol file, to {}",
        out.display()
    );
    Ok(())
}
