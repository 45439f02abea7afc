//! The proof that runs repeat: a file of how each one ended the first time.

use std::io::{Read, Write};
use std::path::Path;

use super::Outcome;
use super::folder::lock;
use crate::error::{Error, Result};

const HEADING: &str = "c64-harness ledger, version 1\n";

/// Fails if a run of this name is in the ledger with another ending, and otherwise enters it.
pub fn compare(outcome: &Outcome, ledger: &Path) -> Result<()> {
    let (Some(cycles), Some(checksum)) = (outcome.cycles, outcome.ram_checksum) else {
        return Ok(());
    };
    let name = format!("{}::{}", outcome.name, outcome.video);
    let ending = format!(
        "frame {}, cycle {cycles}, RAM {checksum:016x}",
        outcome.frames
    );
    let (mut file, mut text) = (lock(ledger)?, String::new());
    let failed = |cause| Error::file(ledger, cause);
    file.read_to_string(&mut text).map_err(failed)?;
    if text.is_empty() {
        file.write_all(HEADING.as_bytes()).map_err(failed)?;
    } else if !text.starts_with(HEADING) {
        return Err(Error::file(ledger, "not a ledger; name a new file"));
    }
    let mut entries = text.lines().filter_map(|line| line.split_once('\t'));
    match entries.find(|(run, _)| *run == name) {
        Some((_, first)) if first == ending => Ok(()),
        Some((_, first)) => Err(Error::check(format!(
            "the run does not repeat: it ended on {ending}, and in {} on {first}",
            ledger.display()
        ))),
        None => writeln!(file, "{name}\t{ending}").map_err(failed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Video;

    #[test]
    fn another_cycle_or_other_memory_is_no_repeat() {
        let folder = tempfile::tempdir().unwrap();
        let enter = |name, cycles, checksum| {
            let mut outcome = Outcome::new(name, Video::Pal);
            (outcome.cycles, outcome.ram_checksum) = (Some(cycles), Some(checksum));
            compare(&outcome, &folder.path().join("ledger")).is_ok()
        };
        assert!(enter("a", 1, 1) && enter("b", 2, 2) && enter("a", 1, 1));
        assert!(!enter("a", 2, 1) && !enter("b", 2, 1));
    }
}
