//! What `cargo c64 run` does with no display: it plays a scenario and keeps the pictures.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use c64_harness::{Disk, Machine, Player, Program, Scenario, Screen, Setup, Vice, Video};

use crate::run::built::Built;

/// Five seconds, for a program that has no scenario.
const FRAMES_BEFORE_THE_PICTURE: u32 = 250;

/// Plays `scenario` against the .prg, and writes what was seen to a folder beside it.
pub fn play(vice: &Vice, built: &Built, scenario: Option<PathBuf>) -> Result<()> {
    let mut disk = Disk::blank();
    built.files.iter().try_for_each(|it| it.add_to(&mut disk))?;
    let program = Program::open(&built.path)?.with_disk(disk);
    let program = program.needing_disk(!built.is_lone);
    let folder = built.path.with_extension("demo");
    let name = || folder.display().to_string();
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(name)?;
    }
    fs::create_dir_all(&folder).with_context(name)?;

    let Some(scenario) = scenario else {
        println!("There is no display, so here is the screen after five seconds:");
        let mut machine = Machine::start(vice, &program, &Setup::default())?;
        // The screen is worth seeing after a panic too.
        let ran = machine.frames(FRAMES_BEFORE_THE_PICTURE);
        save(&machine.screen()?, &folder.join("screen.png"))?;
        return Ok(ran?);
    };
    println!("There is no display, so a demonstration plays without one. Its pictures:");
    let film = folder.join("demo.gif");
    let player = Player::new(vice).output(&folder).gif(&film);
    // Where the scenario's own screenshots go.
    std::env::set_current_dir(&folder).with_context(name)?;
    let outcome = player.play(&program, &Scenario::read(scenario)?, Video::Pal);
    for (caption, screen) in outcome.screens() {
        let title = Path::new(caption).file_stem().unwrap_or_default();
        save(screen, &folder.join(title).with_added_extension("png"))?;
    }
    outcome.result()?;
    println!("  {}", film.display());
    Ok(())
}

fn save(screen: &Screen, path: &Path) -> Result<()> {
    screen.enlarged(2).save(path)?;
    println!("  {}", path.display());
    Ok(())
}
