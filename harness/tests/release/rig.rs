//! The release, built once, as programs for the harness.

use std::path::PathBuf;
use std::sync::LazyLock;

use c64_test::{Disk, Error, Game, Program, RomChoice, Session, reports_folder};
use c64_toolchain::{Release, ReleasedGame, Workspace};

use crate::games::Description;

pub const MENU_FILE: &str = "PARLOUR 64";
pub const PLAYERS_FILE: &str = "PARLOUR+PLAYERS";

pub static RELEASE: LazyLock<Release> = LazyLock::new(|| {
    let release = Release::build(&Workspace::open(None).unwrap(), |build| build).unwrap();
    release.write(folder()).unwrap();
    release
});

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("release")
}

impl Description {
    pub fn released(&self) -> &'static ReleasedGame {
        let found = RELEASE.games.iter().find(|game| game.name == self.name);
        found.unwrap_or_else(|| panic!("the release has no {}", self.name))
    }

    pub fn lone(&self) -> &'static c64_toolchain::Program {
        self.released().lone.as_ref().expect("it fits in memory")
    }

    /// Its .prg with its symbols, so that a panic or a missed frame is seen.
    pub fn prg(&self) -> Result<Program, Error> {
        let built = self.lone();
        Ok(Program::from_prg(built.prg.clone())?.with_symbols(built.symbols.clone()))
    }
}

pub fn side(index: usize) -> Result<Disk, Error> {
    Ok(Disk::from_bytes(RELEASE.disks[index].bytes.clone())?)
}

/// The menu as the disks have it, without the time that it takes to load.
pub fn menu() -> Result<Program, Error> {
    Program::from_prg(side(0)?.read(MENU_FILE)?.unwrap())
}

pub fn cartridge() -> Result<Program, Error> {
    Program::open(folder().join(&RELEASE.cartridge.as_ref().unwrap().name))
}

/// A disk to boot from.
pub fn booting(disk: &Disk) -> Result<Program, Error> {
    let file = tempfile::Builder::new().suffix(".d64").tempfile().unwrap();
    std::fs::write(&file, disk.as_bytes()).unwrap();
    Program::open(&file)
}

/// Whether `--roms` was given, which asks for a true drive here and for the whole matrix.
pub fn is_on_other_roms() -> bool {
    RomChoice::from_environment().is_some_and(|it| it != RomChoice::Open)
}

/// Plays `program` on the machine that `keys` of a scenario describe, each with a comma after it.
pub fn play(
    name: &str,
    program: Program,
    keys: &str,
    steps: impl FnMut(&mut Session) -> Result<(), Error>,
) -> Result<(), Error> {
    let has_counter = program.symbols().find("c64_missed_frames").is_some();
    let budget = if has_counter {
        r#""budget": {"missed_frames": 0},"#
    } else {
        ""
    };
    let drive = match is_on_other_roms() {
        true => r#""true_drive": true,"#,
        false => "",
    };
    let scenario = format!(r#"{{"version": 1, {keys} {budget} {drive} "steps": []}}"#);
    let scenarios = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/menu");
    let game = Game::new("release", scenarios, reports_folder(), || {
        Ok::<_, Error>(program)
    });
    game.drive(name, &scenario, steps)
}
