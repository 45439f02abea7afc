//! Random play, as a scenario.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result, write_file};
use crate::input::{DIRECTIONS, MATRIX};
use crate::player::FASTEST_MOUSE;
use crate::random::Random;
use crate::scenario::quote;
use crate::{Outcome, Player, Program, Scenario, Setup, Video};

/// The keys that menus listen to. Half of all keys pressed are these, or no game would get far.
const MENU_KEYS: [&str; 8] = [
    "RETURN", "RETURN", "SPACE", "UP", "DOWN", "LEFT", "RIGHT", "DEL",
];
/// A 1351 closes the switches of a joystick. The right button mostly leads out of a game.
const BUTTONS: [&str; 8] = ["fire", "fire", "fire", "fire", "fire", "fire", "fire", "up"];
/// A program that finishes no frame's work for ten seconds has hung.
const STALL_LIMIT: u32 = 500;
const MOST_FRAMES: u32 = 500_000;
const RESTART: &str = r#"{"if": {"quit": true}, "then": [{"reset": "power"}]}"#;

/// Time for a program to start, or to end at once.
const STARTING_FRAMES: u32 = 10;

/// Presses random keys, sticks and RESTORE, and fails if the guest panics, jams, crashes, overflows
/// its stack or hangs, or is not running to begin with. It starts a program again that quits or
/// ends. The same seed plays the same.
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

    /// Plays this scenario file first, on its machine, to let the monkey loose deep in a game. If
    /// that machine has a mouse, the monkey also moves it, clicks and drags.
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
        let mut finding = finding.as_ref().to_owned();
        let mut attempt = || {
            let opening = self.opening.as_ref().map(Scenario::read).transpose()?;
            // An earlier finding may be what this monkey comes after.
            let inputs = opening.as_ref().map_or(Vec::new(), Scenario::inputs);
            while crate::outputs::check(&inputs, [&finding]).is_err() {
                finding.set_extension("again.json");
            }
            let finding = &finding;
            let setup = opening.map_or(Setup::default(), |it| it.setup);
            let steps = self.steps(program, setup.mouse)?;
            let header = self.header(program.label(&setup.frame_labels.end).is_ok(), video)?;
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
    fn header(&self, has_frames: bool, video: Video) -> Result<String> {
        let mut header = format!(
            r#"{{"version": 1, "video": "{video}", "note": "monkey, seed {}", "four_players": true,"#,
            self.seed
        );
        if has_frames {
            header += &format!(r#" "budget": {{"stalled_frames": {STALL_LIMIT}}},"#);
        }
        if let Some(opening) = self.quoted_opening()? {
            header += &format!(r#" "after": {opening},"#);
        }
        Ok(header + r#" "steps":"#)
    }

    fn quoted_opening(&self) -> Result<Option<String>> {
        let quoted = |file: &PathBuf| match std::path::absolute(file) {
            Ok(path) => Ok(quote(&path.to_string_lossy())),
            Err(cause) => Err(Error::file(file, cause)),
        };
        self.opening.as_ref().map(quoted).transpose()
    }

    /// The step that starts a program again which has ended, and has left BASIC's prompt.
    fn revival(&self, program: &Program) -> Result<String> {
        let opening = self.quoted_opening()?;
        let start = match opening.filter(|_| !program.starts_by_itself()) {
            Some(opening) => format!(r#"{{"include": {opening}}}"#),
            None => format!(r#"{{"frames": {STARTING_FRAMES}}}"#),
        };
        Ok(format!(
            r#"{{"if": {{"prompt": true}}, "then": [{{"reset": "power"}}, {start}]}}"#
        ))
    }

    fn steps(&self, program: &Program, has_mouse: bool) -> Result<Vec<String>> {
        if self.frames > MOST_FRAMES {
            let cause = format!("a monkey plays at most {MOST_FRAMES} frames; use several seeds");
            return Err(Error::input(cause));
        }
        let mut steps = Vec::new();
        // What we build never returns to BASIC, but for a reset.
        let may_end = program.own_symbol("main").is_none();
        let revival = may_end.then(|| self.revival(program)).transpose()?;
        let restart = Vec::from_iter([RESTART.into()].into_iter().chain(revival.clone()));
        if may_end {
            steps.push(format!(r#"{{"frames": {STARTING_FRAMES}}}"#));
            steps.push(r#"{"expect_prompt": false}"#.into());
        }
        let mut random = Random(self.seed);
        let (mut frames, mut held) = (0, None);
        while frames < self.frames as usize {
            let (kind, name, port) = match has_mouse && random.below(2) == 0 {
                true => {
                    // Most moves are short, or the pointer would keep to the edges.
                    let reach = random.pick(&[10, 30, 60, 150]);
                    let [right, down] =
                        [(); 2].map(|()| random.below(2 * reach + 1) as i32 - reach as i32);
                    steps.push(format!(r#"{{"slide": [{right}, {down}]}}"#));
                    frames += right.abs().max(down.abs()) as usize / FASTEST_MOUSE as usize;
                    ("joy", random.pick(&BUTTONS).into(), r#", "port": 1"#.into())
                }
                false => choose(&mut random),
            };
            let (hold, gap) = (random.pick(&[1, 2, 3, 3, 4, 6, 20]), random.below(6));
            // At the prompt, RETURN would change the program or run whatever was typed.
            steps.extend(revival.clone().filter(|_| name == "RETURN"));
            // As on a real machine, RESTORE crashes Commodore's KERNAL while that starts afresh.
            steps.extend(restart.iter().filter(|_| name == "RESTORE").cloned());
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
                13 | 14 => steps.extend(restart.clone()),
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
