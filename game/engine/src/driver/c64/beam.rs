//! Keeping in step with the raster beam: the interrupt, the wait for a frame, and missed frames.

use c64_runtime::{Machine, RasterLine, Shared, global_assembly, raster_handler};
use mos_hardware::c64::vic2;
use mos_hardware::vic2::ControlYFlags;

use super::{switches, video};
use crate::Engine;
use crate::driver::Sample;

/// The first line of row 0.
pub(super) const TOP_LINE: u8 = 51;
/// The first line below row 24, where a frame's work begins.
pub(super) const BOTTOM_LINE: u8 = 251;
/// Input is read just before that, so that it takes nothing from the time off screen.
const SAMPLE_LINE: u8 = 234;

/// A place at which the beam interrupts.
#[derive(Clone, Copy)]
enum Stop {
    Bottom,
    BandTop,
    BandEnd,
    PictureEnd,
}

static FRAMES: Shared<u8> = Shared::new(0);
/// The frame in which the work at hand began.
static WORKING_FRAME: Shared<u8> = Shared::new(0);
/// The line of the black row between picture and text, or 0 with no picture.
static SPLIT_LINE: Shared<u8> = Shared::new(0);
/// The lines of a band's first and last rows, each 0 unless it is within the picture.
static BAND_TOP_LINE: Shared<u8> = Shared::new(0);
static BAND_END_LINE: Shared<u8> = Shared::new(0);
static NEXT_STOP: Shared<Stop> = Shared::new(Stop::Bottom);
static DRAWN_LATE: Shared<bool> = Shared::new(false);
static IS_FORGIVEN: Shared<bool> = Shared::new(false);

/// Frames that were lost to slow work, or in which the beam overtook the drawing.
#[used]
#[unsafe(export_name = "c64_missed_frames")]
static mut MISSED_FRAMES: u16 = 0;

// Places for a test harness to stop at. Inline labels would break when the compiler copies a block.
global_assembly!(
    ".section .text.c64_frame_begin,\"ax\",@progbits",
    ".global c64_frame_begin",
    "c64_frame_begin:",
    "rts",
    ".section .text.c64_frame_end,\"ax\",@progbits",
    ".global c64_frame_end",
    "c64_frame_end:",
    "rts",
);

unsafe extern "C" {
    safe fn c64_frame_begin();
    safe fn c64_frame_end();
}

/// Where the engine is.
pub const THE_ENGINE: *mut Engine = {
    static mut ENGINE: Engine = Engine::new();
    &raw mut ENGINE
};

/// Lends out the engine from a fixed address, where the 6502 reaches its fields fastest.
///
/// Out of line, `work` would hold the game as a pointer in memory, and no longer as a constant.
#[inline(always)]
pub fn run_with_engine(_: &mut Machine, work: impl FnOnce(&mut Engine)) {
    let engine = THE_ENGINE;
    // SAFETY: there is one `Machine`, and it stays borrowed for as long as this reference lives.
    work(unsafe { &mut *engine });
}

/// Starts and ends each frame's work.
pub struct Beam;

impl Beam {
    /// Sets up the hardware and starts the interrupt.
    pub fn start(machine: &mut Machine) {
        static IS_STARTED: Shared<bool> = Shared::new(false);
        assert!(!IS_STARTED.get(), "there is one screen");
        IS_STARTED.set(true);
        video::set_up();
        machine.on_raster(line(BOTTOM_LINE), raster_handler!(on_raster));
    }

    /// Waits for the beam to leave the screen, and returns the input of that moment. Meanwhile it
    /// calls `idle` for as long as that has work. It calls `read_mouse` just before the keyboard is
    /// scanned, since that switches the paddle inputs and spoils them for a while.
    pub fn begin_frame(mut idle: impl FnMut() -> bool, read_mouse: impl FnOnce()) -> Sample {
        let frame = FRAMES.get();
        // No machine has 256 lines more than these, so the low byte is enough.
        let time_to_sample = || (SAMPLE_LINE..BOTTOM_LINE).contains(&vic2().raster_counter.read());
        let is_early = || !time_to_sample() && FRAMES.get() == frame;
        while is_early() && idle() {}
        while is_early() {}
        read_mouse();
        let sample = switches::sample();
        Self::begin_after(frame);
        sample
    }

    /// Ends any frame's work that has begun, and waits for the beam to leave the screen.
    pub fn next_frame() {
        static IS_WORKING: Shared<bool> = Shared::new(false);
        if IS_WORKING.get() {
            Self::end_frame();
        }
        IS_WORKING.set(true);
        Self::begin_after(FRAMES.get());
    }

    fn begin_after(frame: u8) {
        while FRAMES.get() == frame {}
        WORKING_FRAME.set(frame.wrapping_add(1));
        c64_frame_begin();
    }

    /// A count of frames, which goes up as the beam leaves the screen.
    pub fn frame_number() -> u8 {
        FRAMES.get()
    }

    /// Whether the beam is well clear of both the start of a frame and the reading of input.
    pub fn is_mid_screen() -> bool {
        // No machine has 256 lines more than these, so the low byte is enough.
        (64..200).contains(&vic2().raster_counter.read())
    }

    /// The input of this moment.
    pub fn sample() -> Sample {
        switches::sample()
    }

    /// Counts nothing against the work at hand, which has not kept to its frame.
    pub fn forgive() {
        IS_FORGIVEN.set(true);
    }

    /// Returns how many more frames have begun during this one's work.
    pub fn end_frame() -> u8 {
        let mut overrun = 0;
        if !IS_FORGIVEN.get() {
            overrun = FRAMES.get().wrapping_sub(WORKING_FRAME.get());
            let missed = overrun.max(u8::from(DRAWN_LATE.get()));
            if missed != 0 {
                Self::count_missed(missed);
            }
        }
        IS_FORGIVEN.set(false);
        DRAWN_LATE.set(false);
        c64_frame_end();
        overrun
    }

    #[inline(always)]
    pub(super) fn count_missed(frames: u8) {
        let counter = &raw mut MISSED_FRAMES;
        // SAFETY: nothing else in the program uses the counter.
        unsafe { counter.write_volatile(counter.read_volatile().saturating_add(frames.into())) };
    }

    /// Marks the start of a frame's work in an arena, which counts its own frames.
    #[inline(always)]
    pub fn begin_work() {
        c64_frame_begin();
    }

    /// Marks its end.
    #[inline(always)]
    pub fn end_work(missed: u8) {
        if missed != 0 {
            Self::count_missed(missed);
        }
        c64_frame_end();
    }

    /// Leaves the whole screen as text. The interrupt stops just below the screen.
    pub fn suspend(stop_interrupts: impl FnOnce()) {
        wait_for_line_256();
        stop_interrupts();
        video::text_mode();
    }

    /// Goes on from the same line, as if no frame had passed.
    pub fn resume(allow_interrupts: impl FnOnce()) {
        wait_for_line_256();
        show_until(NEXT_STOP.get());
        allow_interrupts();
    }

    /// Gives the rest of the work at hand a whole new frame, with none counted as missed.
    pub fn begin_afresh() {
        wait_for_line_256();
        WORKING_FRAME.set(FRAMES.get());
        c64_frame_begin();
    }
}

pub fn wait_for_line_256() {
    let is_past = || (vic2().control_y.read()).contains(ControlYFlags::RASTER_COMPARE);
    while is_past() {}
    while !is_past() {}
}

const fn line(number: u8) -> RasterLine {
    RasterLine::new(number as u16)
}

pub(super) const fn first_line_of(row: u8) -> u8 {
    TOP_LINE + row * 8
}

pub(super) fn interrupt_picture(top_line: u8, end_line: u8) {
    BAND_TOP_LINE.set(0);
    BAND_END_LINE.set(end_line);
    BAND_TOP_LINE.set(top_line);
}

pub(super) fn has_picture() -> bool {
    SPLIT_LINE.get() != 0
}

pub(super) fn split_after(picture_rows: u8) {
    BAND_TOP_LINE.set(0);
    SPLIT_LINE.set(match picture_rows {
        0 => 0,
        rows => first_line_of(rows),
    });
}

/// Counts this frame as missed if what was just drawn, from `line` down, came too late for it.
pub(super) fn check_ahead_of(line: u8) {
    // Bit 8 first: the other order would take line 311 for line 55 if the frame ended in between.
    if !(vic2().control_y.read()).contains(ControlYFlags::RASTER_COMPARE) {
        let beam = vic2().raster_counter.read();
        if beam >= line && beam < BOTTOM_LINE {
            DRAWN_LATE.set(true);
        }
    }
}

/// The rows at which the mode changes are black in every mode, so any time within them will do.
fn on_raster() -> RasterLine {
    // The lines of this frame. Changes wait for the next, or the beam could be past them.
    static BAND_END: Shared<u8> = Shared::new(0);
    static PICTURE_END: Shared<u8> = Shared::new(0);

    let (next, at) = match NEXT_STOP.get() {
        Stop::Bottom => {
            FRAMES.set(FRAMES.get().wrapping_add(1));
            match (SPLIT_LINE.get(), BAND_TOP_LINE.get()) {
                (0, _) => (Stop::Bottom, BOTTOM_LINE),
                (split, 0) => (Stop::PictureEnd, split),
                (split, top) => {
                    PICTURE_END.set(split);
                    BAND_END.set(BAND_END_LINE.get());
                    (Stop::BandTop, top)
                }
            }
        }
        Stop::BandTop if BAND_END.get() != 0 => (Stop::BandEnd, BAND_END.get()),
        Stop::BandEnd => (Stop::PictureEnd, PICTURE_END.get()),
        Stop::BandTop | Stop::PictureEnd => (Stop::Bottom, BOTTOM_LINE),
    };
    show_until(next);
    NEXT_STOP.set(next);
    line(at)
}

#[inline(always)]
fn show_until(stop: Stop) {
    match stop {
        Stop::BandTop | Stop::PictureEnd => video::picture_mode(),
        Stop::BandEnd | Stop::Bottom => video::text_mode(),
    }
}
