//! Builds a workspace's Commodore 64 games and tests them in VICE.
//!
//! It joins `c64-toolchain` to `c64-harness`, which knows nothing of compilers, and has all of the
//! harness's items. [`scenarios`] plays the JSON files. [`game`] serves a test that has to decide
//! what to press:
//!
//! ```no_run
//! use c64_test::{Error, Rectangle};
//!
//! const START: &str = r#"{"version": 1, "budget": {"missed_frames": 0}, "steps": [
//!     {"wait_text": "press fire"}, {"joy": "fire"}]}"#;
//!
//! fn ten_sums_are_answered() -> Result<(), Error> {
//!     c64_test::game("sums").drive("ten-sums", START, |c64| {
//!         for _ in 0..10 {
//!             c64.wait_text("what is")?;
//!             let sum = c64.text_in(Rectangle::new(0, 80, 320, 8))?;
//!             let terms = sum.split('+').map(|term| term.trim().parse::<u32>().unwrap());
//!             c64.type_text(&format!("{}\n", terms.sum::<u32>()))?;
//!             c64.wait_text("right")?;
//!         }
//!         c64.golden("full-marks")
//!     })
//! }
//! ```
#![warn(missing_docs)]

mod shared_build;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

pub use c64_harness::*;
use c64_toolchain::{Build, Workspace, build_folder};

/// Where a workspace keeps a folder of scenarios for each program, unless the package has a folder
/// `scenarios` of its own.
const SCENARIOS: &str = "harness/scenarios";
/// Tests of several games, which may use the golden screens of any.
const SHARED_TESTS: &str = "harness/tests";

/// The folder of `index.html`, `junit.xml` and the pictures of failures.
pub fn reports_folder() -> PathBuf {
    build_folder().join("scenarios")
}

/// A game of the workspace around the current folder, by the name of its package; or an example of
/// any package there, by its own name. A test program builds each once.
///
/// # Panics
///
/// Outside a workspace.
pub fn game(name: &str) -> Game {
    static KNOWN: Mutex<BTreeMap<String, Game>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(|it| it.into_inner());
    let entry = known.entry(name.into());
    entry.or_insert_with(|| find(&workspace(), name)).clone()
}

/// The `main` of a test target with `harness = false`: plays every scenario of the workspace, and
/// lets a monkey loose on every game.
///
/// # Panics
///
/// Outside a workspace.
pub fn scenarios() -> ExitCode {
    let workspace = workspace();
    let games: Vec<_> = workspace.games().map(|game| game.name()).collect();
    let mut suite = Suite::default();
    for name in &games {
        suite = suite.game(&find(&workspace, name));
    }
    let folders = workspace.root().join(SCENARIOS).read_dir();
    for folder in folders.into_iter().flatten().flatten() {
        let name = folder.file_name().to_string_lossy().into_owned();
        if folder.path().is_dir() && !games.contains(&&*name) {
            suite = suite.scenarios(&find(&workspace, &name));
        }
    }
    suite.run()
}

/// Builds a program, as the crunched file that its users get, with the files for its disk. A game
/// whose parts do not fit in that file comes on a cartridge.
pub fn build(build: Build) -> Result<Program, c64_toolchain::Error> {
    let (built, cartridge) = build.for_scenarios()?;
    let disk = own_disk(&built)?;
    let program = cartridge.map_or_else(|| Program::from_prg(built.prg), Program::from_crt);
    let program = program.expect("a build gives a sound file");
    let program = program.with_symbols(built.symbols).with_disk(disk);
    Ok(program.needing_disk(!built.is_lone))
}

fn own_disk(built: &c64_toolchain::Program) -> Result<Disk, c64_toolchain::Error> {
    let mut disk = Disk::blank();
    for file in &built.disk_files {
        let added = file.add_to(&mut disk);
        added.map_err(|cause| c64_toolchain::Error::Request(cause.to_string()))?;
    }
    Ok(disk)
}

fn workspace() -> Workspace {
    Workspace::open(None).unwrap_or_else(|cause| panic!("{cause}"))
}

fn find(workspace: &Workspace, name: &str) -> Game {
    let game = workspace.games().find(|game| game.name() == name);
    let (package, request) = match (game, workspace.package_with_example(name)) {
        (None, Some(package)) => (Some(package), Build::package(package.name()).example(name)),
        // The build of a name that is wrong fails, and lists the right ones.
        _ => (game, Build::package(name)),
    };
    let home = package.map_or(Path::new(""), |package| package.folder());
    let mut scenarios = home.join("scenarios");
    if !scenarios.is_dir() && workspace.root().join(SCENARIOS).is_dir() {
        scenarios = workspace.root().join(SCENARIOS).join(name);
    }
    let title = name.to_owned();
    let build = move || shared_build::program(&title, request);
    let game = Game::new(name, scenarios, reports_folder(), build).rust_tests(home.join("tests"));
    game.rust_tests(workspace.root().join(SHARED_TESTS))
}
