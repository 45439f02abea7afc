//! What every installation shares: leave to go ahead, limits on time, and the form of its error.

use std::io::{IsTerminal, stderr, stdin};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::process;

/// For a program that only answers a question.
pub const QUICK: Duration = Duration::from_secs(20);

pub fn is_root() -> bool {
    process::output(Command::new("id").arg("-u"), QUICK).is_ok_and(|user| user.trim() == "0")
}

/// Whether somebody is there to see a question and answer it.
pub fn is_attended() -> bool {
    !is_ci() && stdin().is_terminal() && stderr().is_terminal()
}

fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value.to_lowercase()))
}

/// Succeeds if `what` may be installed. `how` tells the user what that will change.
pub fn ask(what: &str, how: &str) -> Result<()> {
    if !is_ci() && !is_root() {
        ensure!(
            is_attended(),
            "there is no terminal to ask at, and CI is not set"
        );
        loop {
            eprint!("Install {what} {how}? [Y/n] ");
            let mut answer = String::new();
            let is_closed = stdin().read_line(&mut answer)? == 0;
            match answer.trim().to_lowercase().as_str() {
                "" | "y" | "yes" if !is_closed => break,
                "" | "n" | "no" => bail!("the answer was no"),
                _ => {}
            }
        }
    }
    eprintln!("Installing {what} {how}");
    Ok(())
}

/// The time that one step may take: `C64_SETUP_TIMEOUT`, or else its `usual` seconds.
pub fn limit(usual: u64) -> Result<Duration> {
    let seconds = match std::env::var("C64_SETUP_TIMEOUT") {
        Ok(text) if !text.is_empty() => (text.trim().parse().ok().filter(|seconds| *seconds > 0))
            .with_context(|| {
            format!("C64_SETUP_TIMEOUT is {text:?}; give it in seconds, above 0")
        })?,
        _ => usual,
    };
    Ok(Duration::from_secs(seconds))
}

/// Says why `what` was not installed, and what the user can type instead.
pub fn failure(what: &str, cause: &Error, commands: &[String]) -> Error {
    let commands = commands.join("\n    ");
    anyhow!("cannot install {what}: {cause:#}\nRun this, then try again:\n    {commands}")
}
