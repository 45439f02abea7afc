//! Plays `scenarios/GAME/*.json` against the package `GAME`, and a monkey against every game.

fn main() -> std::process::ExitCode {
    c64_test::scenarios()
}
