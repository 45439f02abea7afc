//! Plays `scenarios/GAME/*.json` against the package `GAME`.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use c64_harness::{Program, Suite};
use c64_toolchain::{Build, build_folder};

fn main() -> ExitCode {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let folders = scenarios.read_dir().into_iter().flatten().flatten();
    let mut suite = Suite::new(build_folder().join("scenarios"));
    for folder in folders.filter(|entry| entry.path().is_dir()) {
        let game = folder.file_name().to_string_lossy().into_owned();
        let build = Build::package(&game);
        suite = suite.game(
            &game,
            folder.path(),
            move || -> Result<_, Box<dyn Error>> {
                let built = build.program()?;
                Ok(Program::from_prg(built.prg)?.with_symbols(built.symbols))
            },
        );
    }
    suite.run()
}
