//! `perft FILE DEPTH [e1|e9]` counts the ways to play DEPTH moves from a position, or from a game's
//! end. The tile says where the file starts White.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use quoridor::file::{self, Reader, Reading};

/// Each ply takes over a hundred times as long as the one before.
const DEEPEST: u8 = 9;

fn count() -> Result<u64, Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (path, depth, is_mirrored) = match &arguments[..] {
        [path, depth] => (path, depth, None),
        [path, depth, start] if start == "e1" || start == "e9" => {
            (path, depth, Some(start == "e9"))
        }
        _ => return Err("usage: perft FILE DEPTH [e1|e9]".into()),
    };
    let depth = (depth.to_str().and_then(|depth| depth.parse().ok()))
        .filter(|&depth| depth <= DEEPEST)
        .ok_or_else(|| format!("the depth is 0 to {DEEPEST}, not {}", depth.display()))?;
    let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
    let mut bytes = Vec::new();
    let limit = u64::from(file::MOST_BYTES) + 1;
    (File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)))
        .map_err(|error| in_file(&error))?;
    let mut reader = Reader::knowing(is_mirrored);
    reader.read(&bytes).map_err(|error| in_file(&error))?;
    match reader.reading() {
        Reading::Usual => {}
        Reading::Mirrored => eprintln!("note: White starts on e9, so the board is mirrored"),
        _ => eprintln!("note: read with White starting on e1; add e9 for the other way round"),
    }
    let mut position = *reader.game().position();
    Ok(position.perft(depth))
}

fn main() -> ExitCode {
    match count() {
        Ok(count) => {
            println!("{count}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
