//! Scenarios as the tests of `cargo test`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, LazyLock, Mutex};

use libtest_mimic::{Arguments, Failed, Trial};

use crate::error::{Error, Result, read_file};
use crate::report::{add_to_reports, ledger};
use crate::scenario::{entries, quote};
use crate::{Monkey, Outcome, Player, Program, Scenario, Session, Vice, Video, switch};

const MONKEY_SEED: u64 = 64;
/// Each monkey's video standard and frames.
const MONKEYS: [(Video, u32); 2] = [(Video::Pal, 2_500), (Video::Ntsc, 500)];

type Later<T> = Arc<LazyLock<Result<T>, Box<dyn FnOnce() -> Result<T> + Send>>>;

/// A program under test, with its folder of scenarios. Its clones share one build.
///
/// `C64_BLESS=1` blesses, `C64_PROFILE=1` prints cycles by function, and `C64_LEDGER=FILE` fails
/// a run that ends otherwise than it did when the file first saw it. `C64_ROMS` and
/// `C64_TRUE_DRIVE=1` hold for the scenarios that do not choose for themselves.
#[derive(Clone)]
#[must_use]
pub struct Game {
    name: String,
    scenarios: PathBuf,
    sources: Vec<PathBuf>,
    reports: PathBuf,
    program: Later<Program>,
    player: Result<Player>,
}

impl Game {
    /// `reports` gets `index.html`, `junit.xml` and the pictures of failures; games may share it.
    /// `build` is called once, when the first test runs.
    pub fn new<E: Display>(
        name: &str,
        scenarios: impl Into<PathBuf>,
        reports: impl Into<PathBuf>,
        build: impl FnOnce() -> Result<Program, E> + Send + 'static,
    ) -> Self {
        let reports = reports.into();
        let player = Vice::locate().map_err(Error::from).map(|vice| {
            Player::new(&vice.with_environment())
                .output(reports.join(name))
                .bless(switch("C64_BLESS"))
                .profile(switch("C64_PROFILE"))
        });
        let build = move || build().map_err(|cause| Error::input(format!("{cause:#}")));
        Self {
            name: name.into(),
            scenarios: scenarios.into(),
            sources: Vec::new(),
            reports,
            program: Arc::new(LazyLock::new(Box::new(build))),
            player,
        }
    }

    /// The folder of its tests in Rust. A golden screen that is named there, in quotes, is in use.
    pub fn rust_tests(mut self, folder: impl Into<PathBuf>) -> Self {
        self.sources.push(folder.into());
        self
    }

    /// Plays the text `scenario` as if it were `NAME.json` in the game's folder, and then hands the
    /// session to `drive`. It does so on each of the scenario's video standards, and adds the runs
    /// to the reports.
    pub fn drive(
        &self,
        name: &str,
        scenario: &str,
        mut drive: impl FnMut(&mut Session) -> Result<()>,
    ) -> Result<()> {
        let scenario = Scenario::parse(scenario, self.scenarios.join(format!("{name}.json")))?;
        let outcomes = scenario.videos().iter().map(|&video| {
            self.run(name, video, |player, program| {
                Ok(player.drive(program, &scenario, video, &mut drive))
            })
        });
        let outcomes: Vec<_> = outcomes.collect();
        publish(&outcomes, &self.reports)?;
        outcomes.iter().try_for_each(Outcome::result)
    }

    fn run(
        &self,
        name: &str,
        video: Video,
        play: impl FnOnce(&Player, &Program) -> Result<Outcome>,
    ) -> Outcome {
        let played = match (&self.player, &**self.program) {
            (Ok(player), Ok(program)) => play(player, program),
            (Err(error), _) | (_, Err(error)) => Err(error.clone()),
        };
        let mut outcome = played.unwrap_or_else(|error| Outcome::failed(name, video, error));
        outcome.name = format!("{}::{name}", self.name);
        let file = std::env::var_os("C64_LEDGER").filter(|it| !it.is_empty());
        if let (None, Some(file)) = (&outcome.failure, file) {
            outcome.failure = ledger::compare(&outcome, file.as_ref()).err();
        }
        outcome
    }

    fn check_goldens(&self) -> Result<(), Failed> {
        let mut unused = Scenario::unused_goldens(&self.scenarios)?;
        let mut sources = self.sources.clone();
        while let Some(path) = sources.pop() {
            sources.extend(entries(&path));
            if path.extension().is_some_and(|it| it == "rs") {
                let code = String::from_utf8_lossy(&read_file(&path, 8)?).into_owned();
                unused.retain(|golden| !code.contains(&quote(Scenario::golden_name(golden))));
            }
        }
        let names: Vec<_> = unused.iter().map(|it| it.display().to_string()).collect();
        match names.is_empty() {
            true => Ok(()),
            false => Err(format!("no test uses these; delete them:\n{}", names.join("\n")).into()),
        }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Game").field(&self.name).finish()
    }
}

/// Runs scenarios as a test target that has `harness = false`.
///
/// Each game gets a test `GAME::NAME::VIDEO` for each scenario and video standard, two monkeys, and
/// a test that no golden screen is unused. `C64_FULL=1` adds the long scenarios.
///
/// ```no_run
/// use c64_harness::{Game, Program, Suite};
///
/// fn main() -> std::process::ExitCode {
///     let pong = Game::new("pong", "scenarios", "target/reports", || Program::open("pong.prg"));
///     Suite::default().game(&pong).run()
/// }
/// ```
#[derive(Default)]
#[must_use]
pub struct Suite {
    trials: Vec<Trial>,
    /// Each with the folder of its reports.
    outcomes: Arc<Mutex<Vec<(PathBuf, Outcome)>>>,
}

impl Suite {
    /// Adds a game's scenarios and its monkeys.
    pub fn game(self, game: &Game) -> Self {
        let mut suite = self.scenarios(game);
        for (video, frames) in MONKEYS {
            let monkey = Monkey::new(MONKEY_SEED + u64::from(frames), frames);
            let finding = game.reports.join(&game.name);
            let finding = finding.join(format!("monkey-{video}.json"));
            suite.add(game, "monkey", video, false, move |player, program| {
                Ok(monkey.play(player, program, video, finding))
            });
        }
        suite
    }

    /// Adds a program's scenarios, and no monkey.
    pub fn scenarios(mut self, game: &Game) -> Self {
        for file in Scenario::files_in(&game.scenarios) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            let scenario = Scenario::read(&file);
            let long = scenario.as_ref().is_ok_and(Scenario::is_long);
            let videos = scenario
                .as_ref()
                .map_or(&[Video::Pal][..], Scenario::videos);
            for &video in videos {
                let scenario = scenario.clone();
                self.add(game, &name, video, long, move |player, program| {
                    Ok(player.play(program, &scenario?, video))
                });
            }
        }
        let (game, title) = (game.clone(), format!("{}::unused-goldens", game.name));
        self.trials
            .push(Trial::test(title, move || game.check_goldens()));
        self
    }

    fn add(
        &mut self,
        game: &Game,
        name: &str,
        video: Video,
        long: bool,
        play: impl FnOnce(&Player, &Program) -> Result<Outcome> + Send + 'static,
    ) {
        let title = format!("{}::{name}::{video}", game.name);
        let (game, name, outcomes) = (game.clone(), name.to_owned(), self.outcomes.clone());
        let trial = Trial::test(title, move || {
            let outcome = game.run(&name, video, play);
            let result = outcome.result();
            outcomes.lock()?.push((game.reports, outcome));
            Ok(result?)
        });
        let ignored = long && !switch("C64_FULL");
        self.trials.push(trial.with_ignored_flag(ignored));
    }

    /// Runs the tests that the command line selects, prints their figures and writes the reports.
    pub fn run(self) -> ExitCode {
        let conclusion = libtest_mimic::run(&Arguments::from_args(), self.trials);
        let mut runs = self.outcomes.lock().unwrap_or_else(|it| it.into_inner());
        runs.sort_by_key(|(folder, it)| (folder.clone(), it.name.clone(), it.video as u8));
        for runs in runs.chunk_by(|a, b| a.0 == b.0) {
            let outcomes: Vec<_> = runs.iter().map(|(_, outcome)| outcome.clone()).collect();
            if let Err(cause) = publish(&outcomes, &runs[0].0) {
                eprintln!("error: {cause}");
                return ExitCode::FAILURE;
            }
        }
        conclusion.exit_code()
    }
}

fn publish(outcomes: &[Outcome], folder: &Path) -> Result<()> {
    for outcome in outcomes {
        println!("{outcome:#}");
    }
    let page = add_to_reports(outcomes, folder)?;
    println!("All screens: {}\n", page.display());
    Ok(())
}
