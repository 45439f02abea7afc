//! Folders of scenarios as the tests of `cargo test`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, LazyLock, Mutex};

use libtest_mimic::{Arguments, Failed, Trial};

use crate::error::{Error, Result};
use crate::{Monkey, Outcome, Player, Program, Scenario, Vice, Video, switch};

const MONKEY_SEED: u64 = 64;
/// Each monkey's name, video standard and frames, and whether it is one of the long tests.
const MONKEYS: [(&str, Video, u32, bool); 3] = [
    ("monkey", Video::Pal, 2_500, false),
    ("monkey", Video::Ntsc, 500, false),
    ("long-monkey", Video::Pal, 100_000, true),
];

type Later<T> = Arc<LazyLock<Result<T>, Box<dyn FnOnce() -> Result<T> + Send>>>;

/// Runs scenarios as a test target that has `harness = false`.
///
/// Each game gets a test `GAME::NAME::VIDEO` for each scenario and video standard, monkeys, and a
/// test that no golden screen is unused. `C64_BLESS=1` blesses, `C64_FULL=1` adds the long tests
/// and `C64_PROFILE=1` prints cycles by function.
///
/// ```no_run
/// use c64_harness::{Program, Suite};
///
/// fn main() -> std::process::ExitCode {
///     Suite::new("target/scenarios")
///         .game("pong", "scenarios", || Program::open("pong.prg"))
///         .run()
/// }
/// ```
#[must_use]
pub struct Suite {
    output: PathBuf,
    trials: Vec<Trial>,
    outcomes: Arc<Mutex<Vec<Outcome>>>,
}

/// What the tests of one game share.
#[derive(Clone)]
struct Game {
    name: String,
    program: Later<Program>,
    player: Result<Player>,
    outcomes: Arc<Mutex<Vec<Outcome>>>,
}

impl Suite {
    /// `output` gets `index.html`, `junit.xml` and the pictures of failures.
    pub fn new(output: impl Into<PathBuf>) -> Self {
        Self {
            output: output.into(),
            trials: Vec::new(),
            outcomes: Arc::default(),
        }
    }

    /// Adds the scenarios in `folder`. `build` is called once, when the first of them runs.
    pub fn game<E: Display>(
        mut self,
        name: &str,
        folder: impl AsRef<Path>,
        build: impl FnOnce() -> Result<Program, E> + Send + 'static,
    ) -> Self {
        let (folder, output) = (folder.as_ref().to_owned(), self.output.join(name));
        let player = Vice::locate().map_err(Error::from).map(|vice| {
            let player = Player::new(&vice).output(&output);
            player
                .bless(switch("C64_BLESS"))
                .profile(switch("C64_PROFILE"))
        });
        let build = move || build().map_err(|cause| Error::input(format!("{cause:#}")));
        let game = Game {
            name: name.into(),
            program: Arc::new(LazyLock::new(Box::new(build))),
            player,
            outcomes: self.outcomes.clone(),
        };
        for file in Scenario::files_in(&folder) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            let scenario = Scenario::read(&file);
            let long = scenario.as_ref().is_ok_and(Scenario::is_long);
            for &video in scenario
                .as_ref()
                .map_or(&[Video::Pal][..], Scenario::videos)
            {
                let scenario = scenario.clone();
                self.trials
                    .push(game.trial(&name, video, long, move |player, program| {
                        Ok(player.play(program, &scenario?, video))
                    }));
            }
        }
        for (name, video, frames, long) in MONKEYS {
            let monkey = Monkey::new(MONKEY_SEED + u64::from(frames), frames);
            let finding = output.join(format!("{name}-{video}.json"));
            self.trials
                .push(game.trial(name, video, long, move |player, program| {
                    Ok(monkey.play(player, program, video, finding))
                }));
        }
        let goldens = move || check_folder(&folder);
        self.trials
            .push(Trial::test(format!("{name}::unused-goldens"), goldens));
        self
    }

    /// Runs the tests that the command line selects, prints their figures and writes the reports.
    pub fn run(self) -> ExitCode {
        let conclusion = libtest_mimic::run(&Arguments::from_args(), self.trials);
        let mut outcomes = self.outcomes.lock().unwrap_or_else(|it| it.into_inner());
        if outcomes.is_empty() {
            return conclusion.exit_code();
        }
        outcomes.sort_by_key(|outcome| (outcome.name.clone(), outcome.video as u8));
        for outcome in outcomes.iter() {
            println!("{outcome:#}");
        }
        let page = self.output.join("index.html");
        let written = crate::write_junit(&outcomes, self.output.join("junit.xml"));
        match written.and(crate::write_html(&outcomes, &page)) {
            Ok(()) => println!("All screens: {}\n", page.display()),
            Err(cause) => {
                eprintln!("error: {cause}");
                return ExitCode::FAILURE;
            }
        }
        conclusion.exit_code()
    }
}

impl Game {
    fn trial(
        &self,
        name: &str,
        video: Video,
        long: bool,
        play: impl FnOnce(&Player, &Program) -> Result<Outcome> + Send + 'static,
    ) -> Trial {
        let (game, name) = (self.clone(), format!("{}::{name}", self.name));
        let title = format!("{name}::{video}");
        let test = move || {
            let played = match (&game.player, &**game.program) {
                (Ok(player), Ok(program)) => play(player, program),
                (Err(error), _) | (_, Err(error)) => Err(error.clone()),
            };
            let mut outcome = played.unwrap_or_else(|error| Outcome::failed(&name, video, error));
            outcome.name = name;
            let result = outcome.result();
            game.outcomes.lock()?.push(outcome);
            Ok(result?)
        };
        Trial::test(title, test).with_ignored_flag(long && !switch("C64_FULL"))
    }
}

fn check_folder(folder: &Path) -> Result<(), Failed> {
    // A slip in the folder's name would otherwise pass as a game with no scenarios.
    std::fs::read_dir(folder).map_err(|cause| Error::file(folder, cause))?;
    let unused = Scenario::unused_goldens(folder)?;
    let names: Vec<_> = unused.iter().map(|it| it.display().to_string()).collect();
    match names.is_empty() {
        true => Ok(()),
        false => Err(format!("no scenario uses these; delete them:\n{}", names.join("\n")).into()),
    }
}
