//! `cargo c64 run`: builds a game and opens it in VICE.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use c64_harness::Vice;

use crate::build::{self, Selection};
use crate::{demo, process, setup};

/// Sets up what is missing, builds a game and opens it in VICE
///
/// With no display it plays a short demonstration, and prints where its pictures are.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    program: Selection,
    /// Options for x64sc, such as -ntsc
    #[arg(last = true)]
    vice_options: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let build = arguments.program.prepare()?;
    // Any question comes before the wait for the build.
    let emulator = if has_display() {
        Emulator::for_window(&arguments.vice_options)?
    } else {
        Emulator::OpenRoms(setup::vice()?)
    };
    let program = build.program()?;
    let path = build::default_path(&build, "prg")?;
    let labels = build::write_program(&program, &path)?;
    match emulator {
        Emulator::OpenRoms(vice) if !has_display() => demo::play(&vice, &path, build.demo()?),
        _ => emulator.open(&path, &labels, &arguments.vice_options),
    }
}

fn has_display() -> bool {
    if cfg!(any(windows, target_os = "macos")) {
        !setup::is_set("SSH_CONNECTION") && !setup::is_set("CI")
    } else {
        setup::is_set("DISPLAY") || setup::is_set("WAYLAND_DISPLAY")
    }
}

enum Emulator {
    /// A VICE that starts as the user has set it up.
    UsersOwn(PathBuf),
    OpenRoms(Vice),
}

impl Emulator {
    fn for_window(options: &[String]) -> Result<Self> {
        match Vice::find_emulator() {
            Some(x64sc) if has_roms(&x64sc, options)? => Ok(Self::UsersOwn(x64sc)),
            _ => Ok(Self::OpenRoms(setup::vice()?)),
        }
    }

    /// Returns when the user closes the window. Their keys, joysticks and palette apply.
    fn open(&self, program: &Path, labels: &Path, options: &[String]) -> Result<()> {
        let (mut x64sc, roms) = match self {
            Self::UsersOwn(x64sc) => (Command::new(x64sc), "its own ROMs"),
            Self::OpenRoms(vice) => {
                let (mut x64sc, roms) = (Command::new(vice.emulator()), vice.roms());
                x64sc.arg("-kernal").arg(&roms.kernal);
                x64sc.arg("-basic").arg(&roms.basic);
                x64sc.arg("-chargen").arg(&roms.chargen);
                x64sc.args(["-drive8type", "0"]);
                (x64sc, "Open ROMs")
            }
        };
        // Where the user has VICE save its settings on exit, ours must not become theirs.
        x64sc.args(["+saveres", "-autostartprgmode", "1"]);
        x64sc.arg("-moncommands").arg(labels).args(options);
        x64sc.arg("-autostart").arg(program);
        println!("Running {} in VICE, on {roms}", program.display());
        let (status, printed) =
            process::capture(&mut x64sc, Duration::MAX).context("cannot open VICE")?;
        let last_words = process::last_lines(&printed);
        ensure!(status.success(), "VICE failed ({status}){last_words}");
        Ok(())
    }
}

/// Asks VICE by starting it for an instant, since the names and folders of ROMs change between its
/// versions and with the user's settings.
fn has_roms(x64sc: &Path, options: &[String]) -> Result<bool> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let log = folder.path().join("vice.log");
    let mut probe = Command::new(x64sc);
    probe.arg("-console").args(options);
    probe.args(["+saveres", "-sounddev", "dummy", "-limitcycles", "1000"]);
    process::capture(probe.arg("-logfile").arg(&log), Duration::from_secs(30))?;
    let logged = std::fs::read(log).unwrap_or_default();
    Ok(String::from_utf8_lossy(&logged).contains("cycle limit reached"))
}
