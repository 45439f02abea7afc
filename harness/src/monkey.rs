//! Random play, as a scenario.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result, write_file};
use crate::input::{DIRECTIONS, MATRIX};
use crate::machine::FRAME_END;
use crate::random::Random;
use crate::scenario::quote;
use crate::{Outcome, Player, Program, Scenario, Video};

/// The keys that menus listen to. Half of all keys pressed are these, or no game would get far.
const MENU_KEYS: [&str; 8] = [
    "RETURN", "RETURN", "SPACE", "UP", "DOWN", "LEFT", "RIGHT", "DEL",
];
/// A program that finishes no frame's work for ten seconds has hung.
const STALL_LIMIT: u32 = 500;
const MOST_FRAMES: u32 = 500_000;
const RESTART: &str = r#"{"if": {"quit": true}, "then": [{"reset": "power"}]}"#;

/// Presses random keys, sticks and RESTORE, and fails if the guest panics, jams, overflows its
/// stack or hangs. It starts a program again that quits. The same seed plays the same.
#[derive(Clone, Debug)]
#[must_use]
pub struct Monkey {
    seed: u64,
    frames: u32,
    opening: Option<PathBuf>,
}

impl Monkey {
    /// A monkey that plays for at least this many frames, up to 500,000.
    pub fn new(seed: u64, frames: u32) -> Self {
        Self {
            seed,
            frames,
            opening: None,
        }
    }

    /// Plays this scenario file first, on its machine, to let the monkey loose deep in a game.
    pub fn after(self, scenario: impl Into<PathBuf>) -> Self {
        let opening = Some(scenario.into());
        Self { opening, ..self }
    }

    /// Plays. If it finds a fault, the steps up to it are saved as the scenario `finding`.
    pub fn play(
        &self,
        player: &Player,
        program: &Program,
        video: Video,
        finding: impl AsRef<Path>,
    ) -> Outcome {
        let finding = finding.as_ref();
        let attempt = || {
            let steps = self.steps()?;
            let header = self.header(program, video)?;
            let text = |steps: &[String]| format!("{header} [\n  {}\n]}}\n", steps.join(",\n  "));
            let scenario = Scenario::parse(&text(&steps), finding)?;
            let opening = scenario.steps.len() - steps.len();
            let mut outcome = player.play(program, &scenario, video);
            if let Some(failure) = outcome.failure.take_if(|_| outcome.steps_begun > opening) {
                let begun = &steps[..outcome.steps_begun - opening];
                outcome.failure = Some(match write_file(finding, text(begun)) {
                    Ok(()) => failure.and(format!(
                        "The monkey's steps are saved as {}",
                        finding.display()
                    )),
                    Err(cause) => failure.and(cause),
                });
            }
            Ok(outcome)
        };
        attempt().unwrap_or_else(|error| Outcome::failed("monkey", video, error))
    }

    /// The scenario's text up to its list of steps.
    fn header(&self, program: &Program, video: Video) -> Result<String> {
        let mut header = format!(
            r#"{{"version": 1, "video": "{video}", "note": "monkey, seed {}", "four_players": true,"#,
            self.seed
        );
        if program.symbols.find(FRAME_END).is_some() {
            header += &format!(r#" "budget": {{"stalled_frames": {STALL_LIMIT}}},"#);
        }
        if let Some(opening) = &self.opening {
            let path = std::path::absolute(opening).map_err(|it| Error::file(opening, it))?;
            header += &format!(r#" "after": {},"#, quote(&path.to_string_lossy()));
        }
        Ok(header + r#" "steps":"#)
    }

    fn steps(&self) -> Result<Vec<String>> {
        if self.frames > MOST_FRAMES {
            let cause = format!("a monkey plays at most {MOST_FRAMES} frames; use several seeds");
            return Err(Error::input(cause));
        }
        let mut steps = Vec::new();
        let mut random = Random(self.seed);
        let (mut frames, mut held) = (0, None);
        while frames < self.frames as usize {
            let (kind, name, port) = choose(&mut random);
            let (hold, gap) = (random.pick(&[1, 2, 3, 3, 4, 6, 20]), random.below(6));
            match random.below(24) {
                0 => {
                    let pause = 1 + random.below(100);
                    steps.push(format!(r#"{{"frames": {pause}}}"#));
                    frames += pause;
                }
                // One control stays down under the next few, as in a rollover.
                1..=3 if held.is_none() => {
                    steps.push(format!(r#"{{"hold_{kind}": "{name}"{port}}}"#));
                    held = Some(format!(r#"{{"release_{kind}": "{name}"{port}}}"#));
                }
                4..=12 if held.is_some() => steps.extend(held.take()),
                13 | 14 => steps.push(RESTART.into()),
                _ => {
                    steps.push(format!(
                        r#"{{"{kind}": "{name}"{port}, "hold": {hold}, "gap": {gap}}}"#
                    ));
                    frames += hold + gap;
                }
            }
        }
        Ok(steps)
    }
}

/// The kind of step for a random control, its name, and the option for its port.
fn choose(random: &mut Random) -> (&'static str, String, String) {
    let key = match random.below(32) {
        0 => "RESTORE".into(),
        1..=10 => random.pick(&MENU_KEYS).into(),
        11..=14 => random.below(10).to_string(),
        15..=20 => random.pick(&MATRIX).into(),
        _ => {
            let mut switches = random.pick(&DIRECTIONS).0.to_owned();
            if switches != "fire" {
                switches += random.pick(&["", "", "", "+fire"]);
            }
            let port = random.pick(&[2, 2, 2, 2, 2, 2, 1, 1, 3, 4]);
            return ("joy", switches, format!(r#", "port": {port}"#));
        }
    };
    ("key", key, String::new())
}
