//! The SID as a formant synthesiser.
//!
//! Each voice is a triangle at one formant. A pulse restarts all three, and opens each gate for a
//! time that sets its level. The fastest release then lets it ring down, as the mouth does after
//! the vocal folds snap shut. Pulses at random times make breath. The third voice passes through
//! the high-pass filter, and is noise in a hiss.

use c64_runtime::{VideoStandard, global_assembly};
use mos_hardware::c64::{SID, cia2};

use super::{beam, switches};
use crate::driver::Pulse;
use crate::input::Stick;

const VOICE_REGISTERS: u8 = 7;
const FREQUENCY_HIGH: u8 = 1;
const SUSTAIN_RELEASE: u8 = 6;
const CUTOFF_HIGH: u8 = 0x16;
const ROUTING: u8 = 0x17;
const MODE_AND_VOLUME: u8 = 0x18;

const TRIANGLE: u8 = 0x10;
const NOISE: u8 = 0x80;
/// A gate that stays open past the attack holds the peak.
const FULL_SUSTAIN: u8 = 0xF0;
const RESONANT_THIRD_VOICE: u8 = 0x84;
const HIGH_PASS: u8 = 0x40;
const FULL_VOLUME: u8 = 15;
/// New noise 23,000 times a second.
const NOISE_FREQUENCY: u8 = 0x60;

const TIMER_RUNS: u8 = 0x11;
const COUNTS_TIMER_A: u8 = 0x40;
const TIMER_B_RAN_OUT: u8 = 2;

// The time of a turn of the loop is the unit of level, so no compiler may change it.
global_assembly!(
    // Inputs: A, X and __rc2 are the levels, __rc3 the third waveform, __rc4 the turns to take.
    ".section .text.c64_strike_formants,\"ax\",@progbits",
    ".global c64_strike_formants",
    "c64_strike_formants:",
    "sta __rc5",
    "stx __rc6",
    "ldy __rc3",
    // The test bit restarts a triangle.
    "lda #$18",
    "sta $d404",
    "sta $d40b",
    "bit __rc3",
    "bmi 1f",
    "sta $d412",
    // The carry is the gate, which stays shut for a level of 0.
    "1: ldx #1",
    "lda __rc5",
    "cmp #1",
    "lda #8",
    "rol",
    "sta $d404",
    "lda __rc6",
    "cmp #1",
    "lda #8",
    "rol",
    "sta $d40b",
    "lda __rc2",
    "cmp #1",
    "tya",
    "adc #0",
    "sta $d412",
    "lda #$10",
    "2: cpx __rc5",
    "bne 3f",
    "sta $d404",
    "3: cpx __rc6",
    "bne 4f",
    "sta $d40b",
    "4: cpx __rc2",
    "bne 5f",
    "sty $d412",
    "5: cpx __rc4",
    "inx",
    "bcc 2b",
    "rts",
);

unsafe extern "C" {
    safe fn c64_strike_formants(first: u8, second: u8, third: u8, waveform: u8, turns: u8);
}

/// Has the SID and the timers of CIA 2 from `open` until `close`, and watches for a press.
#[derive(Default)]
pub struct Larynx {
    fast_clock: bool,
    chance: u8,
    frame: u8,
    /// The keyboard's rows, and then the fire buttons.
    held: [u8; 9],
    pressed: u8,
}

impl Larynx {
    /// Every voice must be silent, with its envelope at the fastest.
    pub fn open(&mut self, standard: VideoStandard) {
        self.fast_clock = standard != VideoStandard::Pal;
        self.held = [u8::MAX; _];
        self.frame = !beam::Beam::frame_number();
        self.watch_switches();
        for voice in [0, VOICE_REGISTERS, 2 * VOICE_REGISTERS] {
            write(voice + SUSTAIN_RELEASE, FULL_SUSTAIN);
        }
        write(ROUTING, RESONANT_THIRD_VOICE);
        write(MODE_AND_VOLUME, HIGH_PASS | FULL_VOLUME);
        // Timer A makes ticks of the same time on each machine, and timer B counts them.
        // SAFETY: the timers' interrupts are masked, and nothing else uses them.
        unsafe {
            cia2().timer_a.write(if self.fast_clock { 54 } else { 52 });
            cia2().timer_b.write(u8::MAX.into());
            cia2().control_a.write(TIMER_RUNS);
            cia2().control_b.write(TIMER_RUNS | COUNTS_TIMER_A);
        }
    }

    pub fn close(&mut self) {
        write(ROUTING, 0);
        write(MODE_AND_VOLUME, FULL_VOLUME);
        // SAFETY: as in `open`.
        unsafe {
            cia2().control_a.write(0);
            cia2().control_b.write(0);
        }
    }

    /// Looks once in a video frame, since a key may bounce for some milliseconds.
    pub fn watch_switches(&mut self) {
        let frame = beam::Beam::frame_number();
        if core::mem::replace(&mut self.frame, frame) == frame {
            return;
        }
        let sample = switches::sample();
        // A stick in port 1 shows as jammed columns.
        let fire = (sample.stick | sample.jammed) & Stick::Fire as u8;
        let [rows @ .., held_fire] = &mut self.held;
        self.pressed |= fire & !core::mem::replace(held_fire, fire);
        for (held, keys) in rows.iter_mut().zip(&sample.keys) {
            self.pressed |= keys & !(sample.jammed | core::mem::replace(held, *keys));
        }
    }

    pub fn has_seen_press(&self) -> bool {
        self.pressed != 0
    }

    /// Waits out the last pulse if this one is voiced, and otherwise fills the wait with noise.
    pub fn sound(&mut self, pulse: &Pulse) {
        let is_due = || cia2().interrupt.read() & TIMER_B_RAN_OUT != 0;
        // SAFETY: as in `open`.
        unsafe { cia2().timer_b.write(pulse.period.into()) };
        let [first, second, third] = pulse.levels;
        let mut frequencies = pulse.formants;
        if self.fast_clock {
            for frequency in &mut frequencies {
                *frequency -= *frequency / 32;
            }
        }
        let mut waveform = TRIANGLE;
        if pulse.hiss != 0 {
            (waveform, frequencies[2]) = (NOISE, NOISE_FREQUENCY);
        }
        let longest = first.max(second).max(third);
        while pulse.voiced && !is_due() {}
        for (voice, frequency) in (0..).zip(frequencies) {
            write(voice * VOICE_REGISTERS + FREQUENCY_HIGH, frequency);
        }
        write(CUTOFF_HIGH, pulse.hiss);
        if pulse.voiced {
            return c64_strike_formants(first, second, third, waveform, longest);
        }
        loop {
            self.chance = self.chance.wrapping_mul(5).wrapping_add(1);
            c64_strike_formants(first, second, third, waveform, longest + self.chance / 4);
            if is_due() {
                break;
            }
        }
    }
}

fn write(register: u8, value: u8) {
    // SAFETY: every caller names one of the SID's registers, which change nothing but the sound.
    unsafe {
        SID.cast::<u8>()
            .cast_mut()
            .add(register.into())
            .write_volatile(value)
    }
}
