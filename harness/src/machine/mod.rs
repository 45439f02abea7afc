//! A C64 that advances one frame at a time.

mod blame;
mod boot;
mod crash;
mod drive;
mod fetches;
mod meter;
mod mirror;
mod mouse;
mod probes;
mod profile;
mod saved;
mod sound;
mod watch;

pub use probes::Exit;
pub use profile::Profile;
pub use sound::SidWrite;
pub(crate) use sound::{Note, notes};

use crate::emulator::{Access, Bank, Emulator, Stop};
use crate::error::{Error, Result};
use crate::input::Hands;
use crate::program::Label;
use crate::text::{Fonts, Search};
use crate::{Control, Font, Program, Rectangle, Roms, Screen, Setup, Version, Vice};
use crash::Crash;
use drive::Drive;
pub(crate) use saved::Saved;
use watch::Watch;

/// How many frames a key is down, and then up, unless a step says otherwise. The KERNAL scans the
/// keyboard 60 times a second, and some programs only on every other frame.
pub(crate) const PRESS_FRAMES: u32 = 3;

/// A C64 in a VICE of its own, which ends when this is dropped.
///
/// It stands still between calls, always at the end of a video frame. Any call that lets time pass
/// fails at once if the guest panics, jams, fills its stack or crashes to BASIC, and so does every such call after.
///
/// ```
/// use c64_harness::{Machine, Program, Setup, Vice};
///
/// // 10 PRINT "HELLO"
/// let hello = Program::from_prg(*b"\x01\x08\x0e\x08\x0a\x00\x99\"HELLO\"\0\0\0")?;
/// let mut c64 = Machine::start(&Vice::locate()?, &hello, &Setup::default())?;
/// c64.wait_text("hello", 100)?;
/// c64.type_text("print \"again\"\n")?;
/// assert_eq!(c64.text()?.lines().filter(|line| *line == "AGAIN").count(), 1);
/// # Ok::<(), c64_harness::Error>(())
/// ```
pub struct Machine {
    emulator: Emulator,
    program: Program,
    setup: Setup,
    roms: Roms,
    watch: Watch,
    drive: Drive,
    fonts: Fonts,
    hands: Hands,
    /// The position of the mouse, if there is one.
    mouse: Option<[u8; 2]>,
    /// What the emulator holds. Changes reach it together, before the next frame.
    applied: Option<(Control, Option<[u8; 2]>)>,
    restore_pressed: bool,
    frames: u64,
    screen: Option<Screen>,
    fault: Option<Crash>,
}

const CIA2_INTERRUPTS: u16 = 0xdd0d;
const RAISED: u8 = 0x80;

impl Machine {
    /// Starts VICE with no display and loads the program. It returns as BASIC is told to `RUN`,
    /// as a crunched .prg with symbols is unpacked, or one frame after a cartridge's reset.
    pub fn start(vice: &Vice, program: &Program, setup: &Setup) -> Result<Self> {
        let mut setup = setup.clone();
        let roms = vice.equip(program, &mut setup)?;
        let mut machine = Self::launch(vice, program, &setup, roms, Watch::new(program, &setup))?;
        machine.prepare_drive()?;
        match machine.power_cycle() {
            Ok(()) => Ok(machine),
            Err(error) => {
                let error = error.and(format!("It was starting on {}.", machine.hardware()));
                Err(machine.blame(error))
            }
        }
    }

    fn launch(
        vice: &Vice,
        program: &Program,
        setup: &Setup,
        roms: Roms,
        mut watch: Watch,
    ) -> Result<Self> {
        let fonts = Fonts::new(&roms.chargen)?;
        let mut emulator = Emulator::launch(vice, &roms, setup)?;
        watch.install(&mut emulator, program, setup)?;
        Ok(Self {
            emulator,
            program: program.clone(),
            setup: setup.clone(),
            roms,
            watch,
            drive: Drive::default(),
            fonts,
            hands: Hands::default(),
            mouse: setup.mouse.then_some([0; 2]),
            applied: Some(Default::default()),
            restore_pressed: false,
            frames: 0,
            screen: None,
            fault: None,
        })
    }

    /// Lets frames pass. Those in which the program stands still to fetch a part do not count.
    pub fn frames(&mut self, count: u32) -> Result<()> {
        for _ in 0..count {
            self.run_frame(None)?;
            while !self.watch.fetches.count_frame() {
                self.run_frame(None)?;
            }
            self.frames += 1;
        }
        Ok(())
    }

    /// Runs to the frame's end. `first` is how the run stopped if it has begun.
    fn run_frame(&mut self, first: Option<Stop>) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.error.clone());
        }
        if first.is_none() {
            self.apply_input()?;
        }
        self.screen = None;
        let result = (self.watch).run_frame(&mut self.emulator, &self.program, first);
        self.fault = result.clone().err();
        result.map_err(|crash| crash.error)
    }

    fn apply_input(&mut self) -> Result<()> {
        // RESTORE shares a line with CIA 2, and the processor sees only that line's fall.
        self.restore_pressed =
            self.restore_pressed && self.emulator.byte(Bank::Io, CIA2_INTERRUPTS)? & RAISED == 0;
        let (held, restore) = (self.hands.all(), self.restore_pressed);
        if Some((held, self.mouse)) == self.applied && !restore || self.drive_is_writing()? {
            return Ok(());
        }
        if held.needs_adapter() && !self.setup.four_players {
            return Err(Error::input("joysticks 3 and 4 need Setup::four_players"));
        }
        if (self.emulator).set_input(Control { restore, ..held }, self.mouse)? {
            (self.applied, self.restore_pressed) = (Some((held, self.mouse)), false);
        }
        Ok(())
    }

    /// Holds keys or switches down from the next frame on. RESTORE interrupts once, unless CIA 2
    /// has an interrupt that the program has not acknowledged.
    pub fn hold(&mut self, control: Control) {
        self.restore_pressed |= control.restore;
        let restore = false;
        self.hands.hold(Control { restore, ..control });
    }

    /// Lets go of keys or switches.
    pub fn release(&mut self, control: Control) {
        let restore = false;
        self.hands.release(Control { restore, ..control });
    }

    /// Holds for three frames, and lets three more pass.
    pub fn press(&mut self, control: Control) -> Result<()> {
        self.hold(control);
        self.frames(PRESS_FRAMES)?;
        self.release(control);
        self.frames(PRESS_FRAMES)
    }

    /// Presses a key for each character. Letters are unshifted in either case.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        let mut keys = Control::typing(text)?.into_iter();
        keys.try_for_each(|key| self.press(key))
    }

    /// The frame that has just ended.
    pub fn screen(&mut self) -> Result<Screen> {
        let screen = match self.screen.take() {
            Some(screen) => screen,
            None => self.emulator.screen(self.setup.video)?,
        };
        Ok(self.screen.insert(screen).clone())
    }

    /// Teaches it a font that it cannot find in memory.
    pub fn add_font(&mut self, font: Font) {
        self.fonts.add(font);
    }

    /// The lines of text on the screen, from the top, with single spaces between words.
    pub fn text(&mut self) -> Result<String> {
        self.read(None)
    }

    /// The same, of the glyphs that lie wholly in `area`.
    pub fn text_in(&mut self, area: Rectangle) -> Result<String> {
        self.read(Some(area))
    }

    fn read(&mut self, area: Option<Rectangle>) -> Result<String> {
        let screen = self.screen()?;
        let search = Search {
            area,
            ..Search::new("")
        };
        self.fonts.read(&mut self.emulator, &screen, &search)
    }

    /// Where `text` is on the screen, in either case.
    pub fn find_text(&mut self, text: &str) -> Result<Option<Rectangle>> {
        self.search(&Search::new(text))
    }

    pub(crate) fn search(&mut self, search: &Search) -> Result<Option<Rectangle>> {
        let screen = self.screen()?;
        self.fonts.find(&mut self.emulator, &screen, search)
    }

    /// Lets at most `timeout` frames pass until `text` is on the screen.
    pub fn wait_text(&mut self, text: &str, timeout: u32) -> Result<Rectangle> {
        for waited in 0..=timeout {
            self.frames(waited.min(1))?;
            if let Some(place) = self.find_text(text)? {
                return Ok(place);
            }
        }
        let cause = format!("\"{text}\" did not appear in {timeout} frames");
        Err(Error::check(cause).and(self.describe_screen()))
    }

    pub(crate) fn describe_screen(&mut self) -> String {
        match self.text().unwrap_or_default() {
            text if text.is_empty() => "The screen has no text in a known font.".into(),
            text => format!("The screen reads:\n  | {}", text.replace('\n', "\n  | ")),
        }
    }

    /// Reads memory as the processor sees it now, with no side effect on any chip.
    pub fn memory(&mut self, address: u16, length: usize) -> Result<Vec<u8>> {
        self.emulator.memory(Bank::Processor, address, length)
    }

    /// Reads RAM, also where a ROM or the chips lie over it.
    pub fn ram(&mut self, address: u16, length: usize) -> Result<Vec<u8>> {
        self.emulator.memory(Bank::Ram, address, length)
    }

    /// The bytes of a variable, by its symbol or the end of its Rust path.
    pub fn variable(&mut self, name: &str) -> Result<Vec<u8>> {
        let symbol = self.program.variable(name)?;
        self.ram(symbol.address, symbol.size.max(1).into())
    }

    /// The frames that have passed since the start. Loading the program is not counted.
    pub fn frame_count(&self) -> u64 {
        self.frames
    }

    /// The processor's cycles since the last reset. It is the same on every run.
    pub fn cycles(&mut self) -> Result<u64> {
        self.emulator.clock()
    }

    /// The most cycles from the label `c64_frame_begin` to `c64_frame_end`, interrupts and the
    /// VIC-II's stolen cycles included. `None` until the program has passed both.
    pub fn worst_frame(&self) -> Option<u64> {
        self.watch.meter.worst
    }

    /// The sum of what [`Machine::worst_frame`] is the most of: all but the waits between frames.
    pub fn busy_cycles(&self) -> Option<u64> {
        self.worst_frame().map(|_| self.watch.meter.busy)
    }

    /// The count in `c64_missed_frames`, summed over resets. `None` if there is no such symbol.
    pub fn missed_frames(&self) -> Option<u64> {
        self.watch.meter.missed()
    }

    /// The cycles that each fetch of a part has taken so far.
    pub fn fetch_cycles(&self) -> &[u64] {
        &self.watch.fetches.cycles
    }

    /// The frames since a running program last passed `c64_frame_end`.
    pub(crate) fn stalled_frames(&self) -> u64 {
        self.watch.meter.stalled
    }

    /// Whether the program has left through the KERNAL's reset routine.
    pub fn has_quit(&self) -> bool {
        self.watch.quit
    }

    /// Whether BASIC waits at its `READY.`, as after a program has ended.
    pub fn is_at_prompt(&self) -> bool {
        self.watch.at_prompt
    }

    pub(crate) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// A number for this moment, to give to [`Machine::has_passed`].
    pub(crate) fn now(&self) -> u64 {
        self.watch.frames
    }

    /// Takes note, from the next frame on, of when the program runs the code at a label.
    pub(crate) fn watch_label(&mut self, (address, part): Label) {
        self.watch.probe((Access::Execute, address, part));
    }

    pub(crate) fn has_passed(&self, (address, part): Label, since: u64) -> bool {
        let last = self.watch.probes.get(&(Access::Execute, address, part));
        last.copied().flatten() >= Some(since)
    }

    /// Every write to $D400-$D418 so far. Empty without [`Setup::log_sid`].
    pub fn sid_writes(&self) -> &[SidWrite] {
        &self.watch.sid_writes
    }

    pub(crate) fn listen(&mut self, listen: bool) -> Result<()> {
        self.watch.listen(&mut self.emulator, listen)
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    /// The ROMs that it runs on.
    pub fn roms(&self) -> &Roms {
        &self.roms
    }

    /// Its ROMs and any true drive, as a report names them.
    pub(crate) fn hardware(&self) -> String {
        let drive = ", a true 1541";
        let has_it = self.setup.has_true_drive() && self.drive.was_connected;
        format!("{}{}", self.roms, if has_it { drive } else { "" })
    }

    /// Cycles by function so far. `None` without [`Setup::profile`].
    pub fn profile(&self) -> Option<Profile> {
        let sampler = self.watch.sampler.as_ref()?;
        Some(sampler.by_function(&self.program.symbols))
    }

    /// The release of VICE that runs it.
    pub fn version(&self) -> Version {
        self.emulator.version
    }

    /// The id of the `x64sc` process.
    pub fn process_id(&self) -> u32 {
        self.emulator.process_id()
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut machine = out.debug_struct("Machine");
        machine
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
