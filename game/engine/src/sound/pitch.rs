//! What differs between machines: the SID's clock, and the number of frames in a second.

use c64_runtime::VideoStandard;

/// C0 to A#7. B7 would overflow the frequency register on PAL.
const NOTES: usize = 95;
const A4: usize = 57;
const SEMITONE: f64 = 1.059_463_094_359_295_3;

const PAL_CLOCK: f64 = 985_248.0;
const NTSC_CLOCK: f64 = 1_022_727.0;
/// A tick is one PAL frame.
const TICKS_PER_SECOND: f64 = PAL_CLOCK / (312.0 * 63.0);

/// The low and the high bytes of the frequency register: PAL's notes, then NTSC's.
static FREQUENCIES: [[u8; 2 * NOTES]; 2] = {
    let mut table = [[0; 2 * NOTES]; 2];
    let mut hertz = 440.0;
    let mut note = A4;
    while note > 0 {
        hertz /= SEMITONE;
        note -= 1;
    }
    while note < NOTES {
        [table[0][note], table[1][note]] = register(hertz, PAL_CLOCK);
        [table[0][NOTES + note], table[1][NOTES + note]] = register(hertz, NTSC_CLOCK);
        hertz *= SEMITONE;
        note += 1;
    }
    table
};

const fn register(hertz: f64, clock: f64) -> [u8; 2] {
    ((hertz * 16_777_216.0 / clock + 0.5) as u16).to_le_bytes()
}

/// The frequency register for a note plus [`Machine::first_note`].
pub(super) fn frequency(index: u8) -> u16 {
    let index = usize::from(index.min(2 * NOTES as u8 - 1));
    u16::from_le_bytes([FREQUENCIES[0][index], FREQUENCIES[1][index]])
}

pub(super) struct Machine {
    /// Where this machine's notes start in the table.
    pub first_note: u8,
    /// The share of frames, in 65,536ths, to skip in order to keep PAL's tempo.
    pub surplus_per_frame: u16,
}

impl Machine {
    pub fn of(standard: VideoStandard) -> Self {
        match standard {
            VideoStandard::Ntsc => const { Self::ntsc(263.0 * 65.0) },
            VideoStandard::OldNtsc => const { Self::ntsc(262.0 * 64.0) },
            _ => Self {
                first_note: 0,
                surplus_per_frame: 0,
            },
        }
    }

    const fn ntsc(cycles_per_frame: f64) -> Self {
        let ticks_per_frame = TICKS_PER_SECOND * cycles_per_frame / NTSC_CLOCK;
        Self {
            first_note: NOTES as u8,
            surplus_per_frame: ((1.0 - ticks_per_frame) * 65_536.0 + 0.5) as u16,
        }
    }
}
