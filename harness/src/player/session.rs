//! One run of one scenario.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use super::Player;
use super::mouse::FASTEST;
use super::mouse::Pointer;
use super::opening::Run;
use super::recording::Recording;
use crate::error::{Error, Result};
use crate::scenario::{Action, Budget, Check, DiskChange, Place, Step};
use crate::{Control, Font, Machine, Outcome, Rectangle, Screen};

const STEPS_KEPT: usize = 100;
/// Loops inside loops could otherwise spin for days without a frame passing.
const MOST_STEPS_IN_A_FRAME: u32 = 10_000;
/// The report keeps this many screens of a run, and those of its failure.
const MOST_PICTURES: usize = 200;

/// A point that checks look back to.
#[derive(Clone, Copy)]
pub struct Mark {
    /// See [`Machine::now`].
    pub time: u64,
    /// The length of the sound log; `None` if that has not been kept all the time since.
    pub sid_writes: Option<usize>,
}

/// A step that has begun.
#[derive(Clone)]
pub struct Begun {
    pub frame: u64,
    pub place: Place,
    pub source: String,
}

/// What the steps so far have left, apart from the machine.
#[derive(Clone)]
pub struct Progress {
    /// Of `remember` steps.
    pub moments: HashMap<String, (Screen, Mark)>,
    /// The start of the last input step.
    pub last_input: Mark,
    /// When a step last found each label passed. The next one waits for it anew.
    pub labels_found: HashMap<String, u64>,
    pub pointer: Option<Pointer>,
    pub history: VecDeque<Begun>,
    pub pictures: Vec<(String, Screen)>,
    /// Of the outermost list.
    steps_begun: usize,
}

/// A scenario while it is played, which [`Player::drive`] hands to Rust code.
pub struct Session {
    pub(super) player: Player,
    /// Of the scenario's file.
    pub(super) path: PathBuf,
    /// The files that no step may write to.
    pub(super) inputs: Vec<PathBuf>,
    pub(super) budget: Budget,
    fonts: Vec<Font>,
    pub(super) machine: Machine,
    pub(super) outcome: Outcome,
    pub(super) progress: Progress,
    /// What a failed check compared: the expected picture, then the actual one.
    pub(super) mismatch: Option<(Screen, Screen)>,
    /// The player's own recording, then that of a `record` step.
    recordings: [Option<Recording>; 2],
    steps_in_frame: u32,
}

impl Session {
    pub(super) fn new(run: &Run, machine: Machine, progress: Option<Progress>) -> Result<Self> {
        let scenario = run.scenario;
        let mut outcome = Outcome::new(&scenario.name(), run.setup.video);
        outcome.version = Some(machine.version());
        let progress = progress.unwrap_or_else(|| Progress {
            moments: HashMap::new(),
            last_input: Mark {
                time: 0,
                sid_writes: run.setup.log_sid.then_some(0),
            },
            labels_found: HashMap::new(),
            pointer: None,
            history: VecDeque::new(),
            pictures: Vec::new(),
            steps_begun: 0,
        });
        let mut session = Self {
            player: run.player.clone(),
            path: scenario.path.clone(),
            inputs: run.inputs(),
            budget: scenario.budget.clone(),
            fonts: Vec::new(),
            machine,
            outcome,
            progress,
            mismatch: None,
            recordings: [None, None],
            steps_in_frame: 0,
        };
        session.add_fonts(scenario.fonts.clone());
        session.watch_labels(&scenario.steps)?;
        Ok(session)
    }

    pub(super) fn watch_labels(&mut self, steps: &[Step]) -> Result<()> {
        for name in Step::all_in(steps)
            .iter()
            .filter_map(|it| it.action.label())
        {
            let label = self.machine.program().label(name)?;
            self.machine.watch_label(label);
        }
        Ok(())
    }

    pub(super) fn add_fonts(&mut self, fonts: Vec<Font>) {
        for font in fonts {
            if !self.fonts.contains(&font) {
                self.machine.add_font(font.clone());
                self.fonts.push(font);
            }
        }
    }

    /// Plays the rest of `steps`. `played` is how those before went.
    pub(super) fn run(
        mut self,
        played: Result<()>,
        steps: &[Step],
        drive: impl FnOnce(&mut Self) -> Result<()>,
        evidence: Option<&Path>,
    ) -> Outcome {
        let unrecorded = &steps[..self.player.steps_before_gif.min(steps.len())];
        let played = played.and_then(|()| self.play_up_to(unrecorded));
        let played = played.and_then(|()| {
            let film = |path: &PathBuf| Recording::new(path, self.player.gif_scale, self.video());
            self.recordings[0] = self.player.gif.as_ref().map(film);
            self.play_up_to(steps)
        });
        let played = played
            .and_then(|()| self.guard(drive))
            .and_then(|()| self.check_budget())
            .map_err(|error| self.explain(error, evidence));
        self.outcome.pictures = self.progress.pictures;
        self.outcome.steps_begun = self.progress.steps_begun;
        self.outcome.measure(&mut self.machine);
        // A failed run keeps its film, which shows how it came to fail.
        let recordings = self.recordings.into_iter().flatten();
        let played = recordings.map(Recording::finish).fold(played, Result::and);
        self.outcome.failure = played.err();
        self.outcome
    }

    /// Plays those of the scenario's first steps that it has not yet.
    pub(super) fn play_up_to(&mut self, steps: &[Step]) -> Result<()> {
        let mut rest = steps.chunks(1).skip(self.progress.steps_begun);
        rest.try_for_each(|step| {
            self.progress.steps_begun += 1;
            self.steps(step)
        })
    }

    /// Turns a failed assertion into an error, so that it leaves pictures too.
    fn guard(&mut self, drive: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        catch_unwind(AssertUnwindSafe(|| drive(self))).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("");
            let error = Error::check(format!("after this step the test panicked: {text}"));
            Err(error.and(self.machine.describe_screen()))
        })
    }

    pub(super) fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            self.begin(step)?;
            self.step(step)?;
        }
        Ok(())
    }

    /// Makes `step` the one that a failure is laid to.
    fn begin(&mut self, step: &Step) -> Result<()> {
        if self.progress.history.len() == STEPS_KEPT {
            self.progress.history.pop_front();
        }
        self.progress.history.push_back(Begun {
            frame: self.machine.frame_count(),
            place: step.place.clone(),
            source: step.source.clone(),
        });
        self.spend_step()
    }

    /// Starts or stops the sound log, and gives the point at which `step` begins.
    fn listen(&mut self, step: &Step) -> Result<Mark> {
        self.machine.listen(step.listens)?;
        if !step.listens {
            let marks = self.progress.moments.values_mut().map(|it| &mut it.1);
            (marks.chain([&mut self.progress.last_input])).for_each(|it| it.sid_writes = None);
        }
        Ok(Mark {
            time: self.machine.now(),
            sid_writes: step.listens.then(|| self.machine.sid_writes().len()),
        })
    }

    fn spend_step(&mut self) -> Result<()> {
        self.steps_in_frame += 1;
        match self.steps_in_frame > MOST_STEPS_IN_A_FRAME {
            true => Err(Error::input(format!(
                "{MOST_STEPS_IN_A_FRAME} steps have passed without a frame; add a \"frames\" step"
            ))),
            false => Ok(()),
        }
    }

    fn step(&mut self, step: &Step) -> Result<()> {
        let mark = self.listen(step)?;
        if step.action.is_input() {
            self.progress.last_input = mark;
        }
        match &step.action {
            Action::Frames(count) => self.pass(*count)?,
            Action::Press(controls, timing) => self.press(controls, timing.hold, timing.gap)?,
            Action::TypeValue(variable, plus, timing) => {
                let number = i64::from(self.value(variable)?) + plus;
                self.press(
                    &Control::typing(&number.to_string())?,
                    timing.hold,
                    timing.gap,
                )?;
            }
            Action::Hold(control) => self.machine.hold(*control),
            Action::Release(control) => self.machine.release(*control),
            Action::Mouse(gesture) => self.gesture(gesture)?,
            Action::Slide(right, down) => self.slide((*right, *down), FASTEST)?,
            Action::Expect(check, timeout) => {
                self.wait(check, timeout.unwrap_or(self.machine.patience()))?;
                if let Some(label) = step.action.label() {
                    (self.progress.labels_found).insert(label.into(), self.machine.now());
                }
            }
            Action::Remember(name) => {
                let screen = self.machine.screen()?;
                self.progress.moments.insert(name.clone(), (screen, mark));
            }
            Action::Screenshot(path, area, scale) => {
                let screen = self.picture(&path.display().to_string(), *area)?;
                let path = self.player.screenshots.join(path);
                screen.enlarged(*scale).save(path)?;
            }
            Action::Golden(name, area, owner) => {
                self.compare_with_golden(name, *area, owner.as_deref())?
            }
            Action::Record(start) => {
                let next = start
                    .as_ref()
                    .map(|(path, scale)| Recording::new(path, *scale, self.video()));
                let last = std::mem::replace(&mut self.recordings[1], next);
                last.map_or(Ok(()), Recording::finish)?;
            }
            Action::Repeat {
                times,
                until,
                steps,
            } => {
                for _ in 0..*times {
                    if let Some(check) = until
                        && self.objection(check)?.is_none()
                    {
                        return Ok(());
                    }
                    self.spend_step()?;
                    self.steps(steps)?;
                }
                if let Some(check) = until {
                    self.begin(step)?;
                    self.wait(check, 0)
                        .map_err(|it| it.at(format!("after {times} passes")))?;
                }
            }
            Action::If(check, branches) => {
                let failed = self.objection(check)?.is_some();
                self.steps(&branches[usize::from(failed)])?;
            }
            Action::Reset => self.machine.reset()?,
            Action::PowerCycle => self.machine.power_cycle()?,
            Action::Disk(change) => self.change_disk(change)?,
            Action::Nothing => {}
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, count: u32) -> Result<()> {
        for _ in 0..count {
            self.machine.frames(1)?;
            self.steps_in_frame = 0;
            for recording in self.recordings.iter_mut().flatten() {
                recording.add(self.machine.screen()?)?;
            }
            self.check_budget()?;
        }
        Ok(())
    }

    fn press(&mut self, controls: &[Control], hold: u32, gap: u32) -> Result<()> {
        for &control in controls {
            self.machine.hold(control);
            self.pass(hold)?;
            self.machine.release(control);
            self.pass(gap)?;
        }
        Ok(())
    }

    fn wait(&mut self, check: &Check, timeout: u32) -> Result<()> {
        let mut waited = 0;
        while let Some(objection) = self.objection(check)? {
            if waited == timeout {
                let error = Error::check(match timeout {
                    0 => objection,
                    _ => format!("the wait ran out after {timeout} frames: {objection}"),
                });
                return Err(self.illustrate(check, error));
            }
            self.pass(1)?;
            waited += 1;
        }
        Ok(())
    }

    fn change_disk(&mut self, change: &DiskChange) -> Result<()> {
        let machine = &mut self.machine;
        match change {
            DiskChange::New(recipe) => {
                let disk = recipe.make(machine.program())?;
                machine.connect_drive(true).and(machine.insert_disk(&disk))
            }
            DiskChange::Inserted(true) => machine.disk().and_then(|it| machine.insert_disk(&it)),
            DiskChange::Inserted(false) => machine.eject_disk(),
            DiskChange::Protected(protected) => machine.protect_disk(*protected),
            DiskChange::Connected(connected) => machine.connect_drive(*connected),
        }
    }

    fn check_budget(&self) -> Result<()> {
        let (budget, machine) = (&self.budget, &self.machine);
        let stalled = Some(machine.stalled_frames());
        for (limit, spent, what) in [
            (
                &budget.missed_frames,
                machine.missed_frames(),
                "missed frames",
            ),
            (
                &budget.frame_cycles,
                machine.worst_frame(),
                "cycles in one frame",
            ),
            (
                &budget.stalled_frames,
                stalled,
                "frames with no end of a frame's work",
            ),
        ] {
            if let (Some((limit, place)), Some(spent)) = (limit, spent)
                && spent > u64::from(*limit)
            {
                let cause = format!("{what}: {spent}, over the budget of {limit} at {place}");
                return Err(Error::check(cause));
            }
        }
        Ok(())
    }

    /// The screen or a part of it, which the report then shows too.
    pub(super) fn picture(&mut self, caption: &str, area: Option<Rectangle>) -> Result<Screen> {
        let screen = self.machine.screen()?;
        let screen = screen.crop(area.unwrap_or(screen.bounds()));
        if screen.pixels().is_empty() {
            return Err(Error::input(format!(
                "\"in\" lies off the {} screen",
                self.video()
            )));
        }
        if self.progress.pictures.len() < MOST_PICTURES {
            self.progress
                .pictures
                .push((caption.into(), screen.clone()));
        }
        Ok(screen)
    }
}
