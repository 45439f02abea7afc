//! Runs other programs with a limit on their time.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// How many of a failed program's last lines an error shows.
const LINES_SHOWN: usize = 12;

/// The command as a user would type it.
pub fn display(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words = program.into_iter().chain(command.get_args());
    words.map(quoted).collect::<Vec<_>>().join(" ")
}

/// One word of a command, in quotes if it has a space.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    if word.contains(' ') {
        format!("\"{word}\"")
    } else {
        word.into()
    }
}

/// Runs `command` with no input, and returns how it ended and all that it printed.
pub fn capture(command: &mut Command, limit: Duration) -> Result<(ExitStatus, String)> {
    capture_with(command, Stdio::null(), limit)
}

/// Like [`capture`], with this as the standard input.
pub fn capture_with(
    command: &mut Command,
    input: Stdio,
    limit: Duration,
) -> Result<(ExitStatus, String)> {
    // A pipe would stay open, and block us, for as long as any child of the program lives.
    let mut log = tempfile::tempfile().context("cannot make a temporary file")?;
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    let status = wait(command.stdin(input), limit)?;
    let mut printed = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut printed)?;
    Ok((status, String::from_utf8_lossy(&printed).into()))
}

/// Like [`capture`], but a failure is an error that shows the program's last words.
pub fn output(command: &mut Command, limit: Duration) -> Result<String> {
    let (status, printed) = capture(command, limit)?;
    if !status.success() {
        let name = display(command);
        bail!("`{name}` failed ({status}){}", last_lines(&printed));
    }
    Ok(printed)
}

/// The end of a program's output, each line indented after a line break.
pub fn last_lines(printed: &str) -> String {
    let lines: Vec<_> = printed.lines().collect();
    let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
    last.iter().flat_map(|line| ["\n  | ", line]).collect()
}

/// Runs `command`, and kills it at the limit.
pub fn wait(command: &mut Command, limit: Duration) -> Result<ExitStatus> {
    let name = display(command);
    let spawned = command.spawn();
    let mut child = spawned.with_context(|| format!("cannot start `{name}`"))?;
    let start = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if start.elapsed() >= limit {
            // A program that runs as root cannot be killed, so waiting for it could hang.
            if child.kill().is_ok() {
                child.wait()?;
            }
            bail!("`{name}` timed out after {} s", limit.as_secs());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
