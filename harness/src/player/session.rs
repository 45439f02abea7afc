//! One run of one scenario.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use super::Player;
use super::checks::locate;
use super::recording::Recording;
use crate::error::{Error, Result};
use crate::machine::{FRAME_BEGIN, FRAME_END, MISSED_FRAMES};
use crate::scenario::{Action, Budget, Check, DiskChange, Place, Step};
use crate::{Control, Font, Machine, Outcome, Program, Rectangle, Scenario, Screen, Video};

const STEPS_KEPT: usize = 100;
/// Loops inside loops could otherwise spin for days without a frame passing.
const MOST_STEPS_IN_A_FRAME: u32 = 10_000;
/// The report keeps this many screens of a run, and those of its failure.
const MOST_PICTURES: usize = 200;

/// The screen and the length of the sound log at a `remember` step.
pub struct Moment {
    pub screen: Screen,
    /// `None` if the log has not been kept all the time since.
    pub sid_writes: Option<usize>,
}

/// A step that has begun.
pub struct Begun {
    pub frame: u64,
    pub place: Place,
    pub source: String,
}

/// A scenario while it is played, which [`Player::drive`] hands to Rust code.
pub struct Session {
    pub(super) player: Player,
    /// Of the scenario's file.
    pub(super) path: PathBuf,
    budget: Budget,
    fonts: Vec<Font>,
    pub(super) machine: Machine,
    pub(super) outcome: Outcome,
    pub(super) moments: HashMap<String, Moment>,
    /// The length of the sound log when the last input step began, as in a [`Moment`].
    pub(super) last_input: Option<usize>,
    /// What a failed check compared: the expected picture, then the actual one.
    pub(super) mismatch: Option<(Screen, Screen)>,
    /// The player's own recording, then that of a `record` step.
    recordings: [Option<Recording>; 2],
    pub(super) history: VecDeque<Begun>,
    steps_in_frame: u32,
}

impl Session {
    pub(super) fn start(
        player: &Player,
        program: &Program,
        scenario: &Scenario,
        video: Video,
    ) -> Result<Self> {
        check_symbols(program, scenario)?;
        let setup = scenario.setup.clone().video(video).profile(player.profile);
        let machine = Machine::start(&player.vice, program, &setup)?;
        let mut outcome = Outcome::new(&scenario.name(), video);
        outcome.version = Some(machine.version());
        let film = |path: &PathBuf| Recording::new(path, player.gif_scale, video);
        let mut session = Self {
            player: player.clone(),
            path: scenario.path.clone(),
            budget: scenario.budget.clone(),
            fonts: Vec::new(),
            machine,
            outcome,
            moments: HashMap::new(),
            last_input: setup.log_sid.then_some(0),
            mismatch: None,
            recordings: [player.gif.as_ref().map(film), None],
            history: VecDeque::new(),
            steps_in_frame: 0,
        };
        session.add_fonts(scenario.fonts.clone());
        Ok(session)
    }

    pub(super) fn add_fonts(&mut self, fonts: Vec<Font>) {
        for font in fonts {
            if !self.fonts.contains(&font) {
                self.machine.add_font(font.clone());
                self.fonts.push(font);
            }
        }
    }

    pub(super) fn run(
        mut self,
        steps: &[Step],
        drive: impl FnOnce(&mut Self) -> Result<()>,
        evidence: Option<&Path>,
    ) -> Outcome {
        let (unrecorded, rest) = steps.split_at(self.player.steps_before_gif.min(steps.len()));
        let recording = self.recordings[0].take();
        let played = self.outermost_steps(unrecorded).and_then(|()| {
            self.recordings[0] = recording;
            self.outermost_steps(rest)
        });
        let played = played
            .and_then(|()| self.guard(drive))
            .and_then(|()| self.check_budget())
            .map_err(|error| self.explain(error, evidence));
        self.outcome.measure(&mut self.machine);
        // A failed run keeps its film, which shows how it came to fail.
        let recordings = self.recordings.into_iter().flatten();
        let played = recordings.map(Recording::finish).fold(played, Result::and);
        self.outcome.failure = played.err();
        self.outcome
    }

    fn outermost_steps(&mut self, steps: &[Step]) -> Result<()> {
        steps.chunks(1).try_for_each(|step| {
            self.outcome.steps_begun += 1;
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
        if self.history.len() == STEPS_KEPT {
            self.history.pop_front();
        }
        self.history.push_back(Begun {
            frame: self.machine.frame_count(),
            place: step.place.clone(),
            source: step.source.clone(),
        });
        self.spend_step()
    }

    /// Starts or stops the sound log, and gives its length if it is kept.
    fn listen(&mut self, step: &Step) -> Result<Option<usize>> {
        self.machine.listen(step.listens)?;
        if !step.listens {
            self.last_input = None;
            self.moments
                .values_mut()
                .for_each(|it| it.sid_writes = None);
        }
        Ok(step.listens.then(|| self.machine.sid_writes().len()))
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
        let sid_writes = self.listen(step)?;
        if step.action.is_input() {
            self.last_input = sid_writes;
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
            Action::Expect(check, timeout) => self.wait(check, *timeout)?,
            Action::Remember(name) => {
                let screen = self.machine.screen()?;
                self.moments
                    .insert(name.clone(), Moment { screen, sid_writes });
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

    fn pass(&mut self, count: u32) -> Result<()> {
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
            DiskChange::New(disk) => machine.connect_drive(true).and(machine.insert_disk(disk)),
            DiskChange::Inserted(true) => machine.insert_disk(&machine.disk()?),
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
        if self.outcome.pictures.len() < MOST_PICTURES {
            self.outcome.pictures.push((caption.into(), screen.clone()));
        }
        Ok(screen)
    }
}

/// Refuses a scenario that needs a symbol which the program lacks, before any time is spent.
fn check_symbols(program: &Program, scenario: &Scenario) -> Result<()> {
    for step in scenario.all_steps() {
        if let Some(variable) = step.action.variable() {
            locate(variable, &program.symbols).map_err(|error| error.at(&step.place))?;
        }
    }
    let budget = &scenario.budget;
    for (limit, symbol) in [
        (&budget.missed_frames, MISSED_FRAMES),
        (&budget.frame_cycles, FRAME_BEGIN),
        (&budget.frame_cycles, FRAME_END),
        (&budget.stalled_frames, FRAME_END),
    ] {
        if let (Some((_, place)), None) = (limit, program.symbols.find(symbol)) {
            let cause = format!("this budget needs the symbol {symbol}, which the program lacks");
            return Err(Error::input(cause).at(place));
        }
    }
    Ok(())
}
