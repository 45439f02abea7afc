//! The harness against the real emulator.

mod crashes;
mod disks;
mod driving;
mod faults;
mod guest;
mod input;
mod labels;
mod measuring;
mod mouse;
mod openings;
mod pictures;
mod roms;
mod steps;
mod text;

use std::path::Path;

use c64_harness::{Machine, Outcome, Player, Program, RomChoice, Scenario, Setup, Vice, Video};

fn vice() -> Vice {
    let vice = Vice::locate().unwrap_or_else(|missing| panic!("{missing}"));
    vice.prefer(RomChoice::Open)
}

fn start(program: &Program, setup: &Setup) -> Machine {
    Machine::start(&vice(), program, setup).unwrap()
}

/// A program that returns to BASIC's prompt at once.
fn prompt() -> Program {
    guest::program("rts")
}

/// The same with no symbols, as another tool would have made it.
fn foreign(source: &str) -> Program {
    Program::from_prg(guest::assemble(source).0).unwrap()
}

/// A scenario of these steps, as if it were `folder/test.json`. `keys` may add to its header.
fn scenario(folder: &Path, keys: &str, steps: &str) -> Scenario {
    let text = format!(r#"{{"version": 1, {keys} "steps": [{steps}]}}"#);
    Scenario::parse(&text, folder.join("test.json")).unwrap()
}

fn play(program: &Program, keys: &str, steps: &str) -> Outcome {
    let scenario = scenario(Path::new(""), keys, steps);
    Player::new(&vice()).play(program, &scenario, Video::Pal)
}

#[track_caller]
fn assert_fails(outcome: &Outcome, part: &str) {
    let message = outcome.result().unwrap_err().to_string();
    assert!(message.contains(part), "no {part:?} in:\n{message}");
}
