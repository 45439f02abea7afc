//! One run of one scenario.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use super::Player;
use super::checks::locate;
use super::recording::Recording;
use crate::error::{Error, Result};
use crate::machine::{FRAME_BEGIN, FRAME_END, MISSED_FRAMES};
use crate::scenario::{Action, Check, DiskChange, Step};
use crate::{Control, Machine, Outcome, Program, Rectangle, Scenario, Screen, Video};

const STEPS_KEPT: usize = 100;
/// Loops inside loops could otherwise spin for days without a frame passing.
const MOST_STEPS_IN_A_FRAME: u32 = 10_000;
/// The report keeps this many screens of a run, and those of its failure.
const MOST_PICTURES: usize = 200;

/// The screen and the length of the sound log at a `remember` step.
pub struct Moment {
    pub screen: Screen,
    pub sid_writes: usize,
}

pub struct Session<'a> {
    pub player: &'a Player,
    pub program: &'a Program,
    pub scenario: &'a Scenario,
    pub video: Video,
    pub machine: Machine,
    pub outcome: &'a mut Outcome,
    pub moments: HashMap<&'a str, Moment>,
    /// The length of the sound log when the last input step began.
    pub last_input: usize,
    /// What a failed check compared: the expected picture, then the actual one.
    pub mismatch: Option<(Screen, Screen)>,
    /// The player's own recording, then that of a `record` step.
    recordings: [Option<Recording>; 2],
    pub history: VecDeque<(u64, &'a Step)>,
    steps_in_frame: u32,
}

impl<'a> Session<'a> {
    pub fn start(
        player: &'a Player,
        program: &'a Program,
        scenario: &'a Scenario,
        video: Video,
        outcome: &'a mut Outcome,
    ) -> Result<Self> {
        check_symbols(program, scenario)?;
        let setup = scenario.setup.clone().video(video).profile(player.profile);
        let mut machine = Machine::start(&player.vice, program, &setup)?;
        for font in &scenario.fonts {
            machine.add_font(font.clone());
        }
        outcome.version = Some(machine.version());
        Ok(Self {
            player,
            program,
            scenario,
            video,
            machine,
            outcome,
            moments: HashMap::new(),
            last_input: 0,
            mismatch: None,
            recordings: [
                player.gif.as_ref().map(|it| Recording::new(it, 1, video)),
                None,
            ],
            history: VecDeque::new(),
            steps_in_frame: 0,
        })
    }

    pub fn play(mut self, evidence: Option<&Path>) -> Result<()> {
        let mut played = Ok(());
        for (index, step) in self.scenario.steps.iter().enumerate() {
            self.outcome.steps_begun = index + 1;
            played = self.steps(std::slice::from_ref(step));
            if played.is_err() {
                break;
            }
        }
        let played = played.map_err(|error| self.explain(error, evidence));
        self.outcome.measure(&mut self.machine);
        // A failed run keeps its film, which shows how it came to fail.
        let recordings = self.recordings.into_iter().flatten();
        recordings.map(Recording::finish).fold(played, Result::and)
    }

    fn steps(&mut self, steps: &'a [Step]) -> Result<()> {
        for step in steps {
            self.begin(step)?;
            self.step(step)?;
        }
        Ok(())
    }

    /// Makes `step` the one that a failure is laid to.
    fn begin(&mut self, step: &'a Step) -> Result<()> {
        if self.history.len() == STEPS_KEPT {
            self.history.pop_front();
        }
        self.history.push_back((self.machine.frame_count(), step));
        self.spend_step()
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

    fn step(&mut self, step: &'a Step) -> Result<()> {
        match &step.action {
            Action::Frames(count) => self.frames(*count)?,
            Action::Press(controls, timing) => self.press(controls, timing.hold, timing.gap)?,
            Action::TypeValue(variable, plus, timing) => {
                let number = i64::from(self.value(variable)?) + plus;
                self.press(
                    &Control::typing(&number.to_string())?,
                    timing.hold,
                    timing.gap,
                )?;
            }
            Action::Hold(control) => {
                self.last_input = self.machine.sid_writes().len();
                self.machine.hold(*control);
            }
            Action::Release(control) => self.machine.release(*control),
            Action::Expect(check, timeout) => self.wait(check, *timeout)?,
            Action::Remember(name) => {
                let screen = self.machine.screen()?;
                let sid_writes = self.machine.sid_writes().len();
                self.moments.insert(name, Moment { screen, sid_writes });
            }
            Action::Screenshot(path, area, scale) => {
                let screen = self.picture(&path.display().to_string(), *area)?;
                screen.enlarged(*scale).save(path)?;
            }
            Action::Golden(name, area) => self.golden(name, *area)?,
            Action::Record(start) => {
                let next = start
                    .as_ref()
                    .map(|(path, scale)| Recording::new(path, *scale, self.video));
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

    fn frames(&mut self, count: u32) -> Result<()> {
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
        self.last_input = self.machine.sid_writes().len();
        for &control in controls {
            self.machine.hold(control);
            self.frames(hold)?;
            self.machine.release(control);
            self.frames(gap)?;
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
            self.frames(1)?;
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
        let (budget, machine) = (&self.scenario.budget, &self.machine);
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
    pub fn picture(&mut self, caption: &str, area: Option<Rectangle>) -> Result<Screen> {
        let screen = self.machine.screen()?;
        let screen = screen.crop(area.unwrap_or(screen.bounds()));
        if screen.pixels().is_empty() {
            return Err(Error::input(format!(
                "\"in\" lies off the {} screen",
                self.video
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
