//! A clause as the movement of three formants, with its rhythm and its tune.

use core::ops::ControlFlow;

use super::clause::Clause;
use super::phoneme::{BEGINS_WORD, OPEN, Phoneme, STOP, STRESSED, VOICED, hertz, milliseconds};
use super::text::Ending;
use crate::driver::Pulse;

/// Whatever makes the sound.
pub trait Voice {
    /// Returns when it is time to work out the next pulse.
    fn sound(&mut self, pulse: &Pulse);
    /// Once true, it stays so.
    fn is_interrupted(&mut self) -> bool;
}

// Periods, so more is lower. The voice sinks from the first to the second as a clause goes on.
const OPENING: u8 = Pulse::period_of(122);
const SUNK: u8 = Pulse::period_of(104);
const ACCENT: u8 = OPENING - Pulse::period_of(142);
const FALLEN: u8 = Pulse::period_of(84);
const RISEN: u8 = Pulse::period_of(150);

/// The levels of breath through the open mouth.
const BREATH: [u8; 3] = [2, 12, 8];
/// The level of the first formant while a voiced stop is closed.
const VOICE_BAR: u8 = 16;

/// Speaks a clause and the pause after it.
pub fn speak(clause: &Clause, ending: Ending, voice: &mut impl Voice) {
    let mut tract = Tract {
        pulse: Pulse {
            period: OPENING,
            ..Pulse::default()
        },
        period: OPENING,
        breath: 0,
    };
    let mut baseline = OPENING;
    for index in 0..clause.last + 2 {
        let sounds = Sounds {
            before: clause.get(index.wrapping_sub(1)),
            this: clause.get(index),
            next: clause.get(index + 1),
        };
        if sounds.this.is_vowel() {
            baseline = (baseline + 2).min(SUNK);
            tract.period = baseline;
            if sounds.this.is_marked(STRESSED) {
                tract.period -= ACCENT;
            }
        }
        let mut last_period = tract.period;
        if index >= clause.last_stress {
            last_period = match ending {
                Ending::Comma => baseline,
                Ending::Question => RISEN,
                Ending::Stop => FALLEN,
            };
            if index > clause.last_stress {
                tract.period = last_period;
            }
        }
        let mut length = sounds.length(index >= clause.last_vowel);
        if index > clause.last {
            // Spelling out the next clause adds to the pause.
            length = milliseconds(if ending == Ending::Comma { 40 } else { 120 });
        }
        let flow = tract.articulate(sounds, length, last_period, voice);
        if flow.is_break() {
            break;
        }
    }
}

/// A sound between its neighbours.
#[derive(Clone, Copy)]
struct Sounds {
    before: Phoneme,
    this: Phoneme,
    next: Phoneme,
}

impl Sounds {
    fn length(self, in_last_syllable: bool) -> u8 {
        let Self { before, this, next } = self;
        let mut length = this.length();
        if this.is_vowel() {
            if !this.is_marked(STRESSED) {
                length -= length / 4 + length / 8;
            } else if !next.is(VOICED) {
                length -= length / 8;
            }
        } else if !(before.is(OPEN) && next.is(OPEN) || next.is_marked(STRESSED)) {
            length -= length / 4;
        }
        if in_last_syllable {
            length += length / 2;
        }
        length
    }

    /// How many pulses of the next sound are breathed.
    fn aspiration(self) -> u8 {
        let Self { before, this, next } = self;
        if this.plain() == Phoneme::HH {
            milliseconds(64)
        } else if !this.is(STOP) || this.is(VOICED) || this.is_affricate() {
            0
        } else if next.is_marked(BEGINS_WORD)
            || before.plain() == Phoneme::S && !this.is_marked(BEGINS_WORD)
        {
            milliseconds(8)
        } else if next.is_marked(STRESSED) || this.is_marked(BEGINS_WORD) {
            milliseconds(40)
        } else {
            milliseconds(24)
        }
    }

    /// Where a formant is as this sound meets `other`.
    fn meeting(self, other: Phoneme, formant: u8) -> u8 {
        let own = self.this.formant(formant);
        if other.reach() == 0 {
            return own;
        }
        let theirs = other.formant(formant);
        let lower = own.min(theirs);
        // The tongue closes further back beside a back vowel.
        if formant == 1 && lower < hertz(1100) && (self.this.is_velar() || other.is_velar()) {
            return lower + hertz(350);
        }
        own / 2 + theirs / 2
    }
}

struct Tract {
    pulse: Pulse,
    /// What the pulse's period is on its way to.
    period: u8,
    /// The pulses of breath with which the next sound begins.
    breath: u8,
}

impl Tract {
    /// Makes one sound. From its middle on, the pitch heads for `last_period`. It breaks if the
    /// voice is interrupted.
    fn articulate(
        &mut self,
        sounds: Sounds,
        mut length: u8,
        last_period: u8,
        voice: &mut impl Voice,
    ) -> ControlFlow<()> {
        let Sounds { before, this, next } = sounds;
        let (open, stop, voiced) = (this.is(OPEN), this.is(STOP), this.is(VOICED));
        self.pulse.hiss = this.hiss();
        let (mut arrival, mut departure) = (0, 0);
        if open {
            length += self.breath - self.breath / 4;
            arrival = before.reach().min(length / 2);
            departure = next.reach().min(length - arrival);
        } else {
            self.breath = 0;
        }
        // A pulse comes late if the work before it is long, so none is done that changes nothing.
        if !(open && before.is(OPEN)) {
            // A closed mouth is already shaped for what follows, but keeps its low first formant.
            let mut neighbour = if open { before } else { this };
            for formant in 0..3 {
                self.pulse.formants[usize::from(formant)] = sounds.meeting(neighbour, formant);
                neighbour = if open { before } else { next };
            }
        }
        // The pulses at its end in which the mouth is not shut.
        let burst = match this {
            _ if !stop => length,
            _ if this.is_affricate() => length / 2 + 1,
            _ if voiced || next.is(STOP) => 1,
            _ => 2,
        };
        let middle = length / 2;
        while length != 0 {
            if voice.is_interrupted() {
                return ControlFlow::Break(());
            }
            if length == middle {
                self.period = last_period;
            }
            let pulse = &mut self.pulse;
            let closed = length > burst;
            pulse.voiced = voiced && self.breath == 0 && (closed || !stop);
            pulse.period = pulse.period - pulse.period / 4 + self.period / 4;
            for formant in 0..3 {
                let index = usize::from(formant);
                let frequency = &mut pulse.formants[index];
                if arrival != 0 {
                    *frequency = approach(*frequency, this.formant(formant), arrival);
                } else if length <= departure {
                    *frequency = approach(*frequency, sounds.meeting(next, formant), length);
                }
                let level = &mut pulse.levels[index];
                *level = if self.breath != 0 {
                    BREATH[index]
                } else if closed && formant == 0 && pulse.voiced {
                    VOICE_BAR
                } else if closed {
                    0
                } else if open {
                    *level / 2 + this.level(formant) / 2
                } else {
                    this.level(formant)
                };
            }
            voice.sound(pulse);
            arrival = arrival.saturating_sub(1);
            self.breath = self.breath.saturating_sub(1);
            length -= 1;
        }
        self.breath = sounds.aspiration();
        ControlFlow::Continue(())
    }
}

/// One of `steps` equal steps.
fn approach(from: u8, to: u8, steps: u8) -> u8 {
    let step = from.abs_diff(to).checked_div(steps).unwrap_or(0);
    if from < to { from + step } else { from - step }
}
