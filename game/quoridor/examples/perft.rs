//! `perft FILE DEPTH` counts the ways to play DEPTH moves from a position, or from a game's end.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use quoridor::file;

/// Each ply takes over a hundred times as long as the one before.
const DEEPEST: u8 = 9;

fn count() -> Result<u64, Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path, depth] = &arguments[..] else {
        return Err("usage: perft FILE DEPTH".into());
    };
    let depth = (depth.to_str().and_then(|depth| depth.parse().ok()))
        .filter(|&depth| depth <= DEEPEST)
        .ok_or_else(|| format!("the depth is 0 to {DEEPEST}, not {}", depth.display()))?;
    let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
    let mut bytes = Vec::new();
    let limit = u64::from(file::MOST_BYTES) + 1;
    (File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)))
        .map_err(|error| in_file(&error))?;
    let game = file::read(&bytes).map_err(|error| in_file(&error))?;
    Ok(game.position().clone().perft(depth))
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
