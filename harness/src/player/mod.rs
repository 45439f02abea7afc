//! Plays scenarios.

mod checks;
mod driving;
mod evidence;
mod golden;
mod recording;
mod session;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::error::Result;
use crate::{Outcome, Program, Scenario, Vice, Video};
pub use session::Session;

/// Plays scenarios, each run in a VICE of its own. Threads can share one.
///
/// ```
/// use c64_harness::{Player, Program, Scenario, Vice, Video};
///
/// // 10 PRINT "HELLO"
/// let hello = Program::from_prg(*b"\x01\x08\x0e\x08\x0a\x00\x99\"HELLO\"\0\0\0")?;
/// let steps = r#"{"version": 1, "steps": [{"wait_text": "hello"}]}"#;
/// let scenario = Scenario::parse(steps, "hello.json")?;
/// let outcome = Player::new(&Vice::locate()?).play(&hello, &scenario, Video::Ntsc);
/// outcome.result()?;
/// # Ok::<(), c64_harness::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Player {
    vice: Vice,
    bless: bool,
    profile: bool,
    output: Option<PathBuf>,
    gif: Option<PathBuf>,
    gif_scale: u8,
    /// The golden screens blessed so far. Later steps compare with them, and do not write again.
    blessed: Arc<Mutex<HashSet<PathBuf>>>,
    steps_before_gif: usize,
}

impl Player {
    /// A player that writes no files but those that steps name.
    pub fn new(vice: &Vice) -> Self {
        Self {
            vice: vice.clone(),
            bless: false,
            profile: false,
            output: None,
            gif: None,
            gif_scale: 1,
            blessed: Arc::default(),
            steps_before_gif: 0,
        }
    }

    /// Writes golden screens that are missing or differ. Where `CI` is set they fail instead.
    pub fn bless(self, bless: bool) -> Self {
        Self { bless, ..self }
    }

    /// Measures cycles by function, for [`Outcome::profile`].
    pub fn profile(self, profile: bool) -> Self {
        Self { profile, ..self }
    }

    /// Makes a failure write its pictures and its last steps to `folder/NAME.VIDEO/`.
    pub fn output(self, folder: impl Into<PathBuf>) -> Self {
        let output = Some(folder.into());
        Self { output, ..self }
    }

    /// Records the whole run as an animated GIF.
    pub fn gif(self, path: impl Into<PathBuf>) -> Self {
        let gif = Some(path.into());
        Self { gif, ..self }
    }

    /// Enlarges that GIF, 1 to 4 times.
    pub fn gif_scale(self, scale: u8) -> Self {
        let gif_scale = scale.clamp(1, 4);
        Self { gif_scale, ..self }
    }

    /// Leaves this many of a scenario's first steps out of that GIF.
    pub fn gif_after(mut self, steps: usize) -> Self {
        self.steps_before_gif = steps;
        self
    }

    /// Plays `scenario` from a cold start, up to its end or its first failure.
    pub fn play(&self, program: &Program, scenario: &Scenario, video: Video) -> Outcome {
        self.drive(program, scenario, video, |_| Ok(()))
    }

    /// Plays `scenario`, and then hands the session to `drive`. An error or a panic there fails the
    /// run as a step would.
    pub fn drive(
        &self,
        program: &Program,
        scenario: &Scenario,
        video: Video,
        drive: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Outcome {
        let started = Instant::now();
        let evidence = self.output.as_ref();
        let evidence = evidence.map(|it| it.join(format!("{}.{video}", scenario.name())));
        if let Some(folder) = &evidence {
            evidence::clear(folder);
        }
        let mut outcome = match Session::start(self, program, scenario, video) {
            Ok(session) => session.run(&scenario.steps, drive, evidence.as_deref()),
            Err(error) => Outcome::failed(&scenario.name(), video, error),
        };
        outcome.duration = started.elapsed();
        outcome
    }
}
