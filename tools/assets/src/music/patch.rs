//! Instruments and effects: an envelope and a list of steps.

use super::words::{self, Line};
use super::{Mistake, note};

/// As many as fit in the 256 bytes that the player indexes.
pub(super) const MAX_STEPS: usize = 49;
/// The furthest that a step may lie from the played note.
pub(super) const MAX_INTERVAL: i16 = 60;

const GATE: u8 = 1;
const WAVEFORMS: [(&str, u8); 4] = [
    ("triangle", 0x10),
    ("saw", 0x20),
    ("pulse", 0x40),
    ("noise", 0x80),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Patch {
    /// Attack, decay, sustain and release.
    pub envelope: [u8; 4],
    pub width: u16,
    pub sweep: i8,
    pub vibrato_depth: u8,
    pub vibrato_delay: u8,
    pub voice: u8,
    /// 0 for an instrument.
    pub priority: u8,
    pub steps: Vec<Step>,
    pub loop_start: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Step {
    pub control: u8,
    pub pitch: Pitch,
    /// `None` lasts for as long as the note.
    pub ticks: Option<u8>,
    pub slide: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pitch {
    Fixed(u8),
    /// Semitones from the played note.
    Relative(i16),
}

impl Patch {
    pub fn instrument(head: &Line, body: &[Line]) -> Result<Self, Mistake> {
        Self::default().parse(head, body)
    }

    pub fn effect(head: &Line, body: &[Line]) -> Result<Self, Mistake> {
        let defaults = Self {
            voice: 2,
            priority: 1,
            ..Self::default()
        };
        defaults.parse(head, body)
    }

    pub fn is_effect(&self) -> bool {
        self.priority != 0
    }

    /// The semitones from the played note that its steps reach. A drum has none.
    pub fn intervals(&self) -> impl Iterator<Item = i16> {
        self.steps.iter().filter_map(|step| match step.pitch {
            Pitch::Relative(interval) => Some(interval),
            Pitch::Fixed(_) => None,
        })
    }

    /// This instrument with its last step turned into an arpeggio of `intervals`.
    pub fn with_chord(&self, line: &Line, intervals: &[i16]) -> Result<Self, Mistake> {
        let mut chord = self.clone();
        let (Some(last), None) = (chord.steps.pop(), self.loop_start) else {
            return line.mistake("an instrument with a `loop` cannot play chords");
        };
        let Pitch::Relative(base) = last.pitch else {
            return line.mistake("a chord needs an instrument whose last step is like `pulse +0`");
        };
        chord.loop_start = Some(chord.steps.len());
        chord.steps.extend(intervals.iter().map(|interval| Step {
            pitch: Pitch::Relative(base + interval),
            ticks: last.ticks.or(Some(1)),
            ..last
        }));
        if chord.steps.len() > MAX_STEPS {
            return line.mistake(format!(
                "this chord and its instrument come to more than {MAX_STEPS} steps"
            ));
        }
        if chord
            .intervals()
            .any(|interval| interval.abs() > MAX_INTERVAL)
        {
            return line.mistake(format!(
                "a chord must stay within {MAX_INTERVAL} semitones of its first note"
            ));
        }
        Ok(chord)
    }

    fn parse(mut self, head: &Line, body: &[Line]) -> Result<Self, Mistake> {
        let settings = ["envelope", "width", "vibrato", "voice", "priority", "loop"];
        words::at_most_once(body, &settings)?;
        self.envelope = [0, 0, 15, 0];
        self.width = 0x800;
        for line in body {
            self.parse_line(line)?;
        }
        if self.steps.len() == self.loop_start.unwrap_or(0) {
            let last = body.iter().find(|line| line.keyword == "loop");
            return last
                .unwrap_or(head)
                .mistake("at least one step must follow, such as `pulse c5 4`");
        }
        Ok(self)
    }

    fn parse_line(&mut self, line: &Line) -> Result<(), Mistake> {
        match (&*line.keyword, self.is_effect()) {
            ("envelope", _) => {
                let words = line.exactly::<4>("ATTACK DECAY SUSTAIN RELEASE")?;
                for (part, word) in self.envelope.iter_mut().zip(words) {
                    *part = line.number_in(word, "each part of an envelope", 0..=15)?;
                }
            }
            ("width", _) => self.parse_width(line)?,
            ("vibrato", _) => {
                let [depth, delay] = line.exactly("DEPTH DELAY")?;
                self.vibrato_depth = line.number_in(depth, "the depth", 1..=5)?;
                self.vibrato_delay = line.number_in(delay, "the delay", 0..=200)?;
            }
            ("voice", true) => self.voice = line.only_number(1..=3)? - 1,
            ("priority", true) => self.priority = line.only_number(1..=9)?,
            ("loop", false) if line.arguments.is_empty() => {
                self.loop_start = Some(self.steps.len())
            }
            ("loop", false) => return line.mistake("in an instrument, `loop` stands alone"),
            (keyword, is_effect) => match WAVEFORMS.iter().find(|(name, _)| *name == keyword) {
                Some(&(_, waveform)) => self.parse_step(line, waveform)?,
                None => {
                    let own = if is_effect { "voice, priority" } else { "loop" };
                    return line.mistake(format!(
                        "`{keyword}` does not belong here; expected envelope, width, vibrato, \
                         {own}, triangle, saw, pulse or noise"
                    ));
                }
            },
        }
        Ok(())
    }

    fn parse_width(&mut self, line: &Line) -> Result<(), Mistake> {
        let percent = match line.arguments.as_slice() {
            [percent] => line.number_in(percent, "the width in percent", 1..=99)?,
            [percent, sweep, speed] if sweep == "sweep" => {
                self.sweep = line.number_in(speed, "the sweep", 1..=127)?.cast_signed();
                // The player turns a sweep round at an eighth from either end.
                line.number_in(percent, "a width that sweeps", 13..=87)?
            }
            _ => {
                return line
                    .mistake("write this as `width PERCENT` or `width PERCENT sweep SPEED`");
            }
        };
        self.width = (u32::from(percent) * 4096 / 100) as u16;
        Ok(())
    }

    fn parse_step(&mut self, line: &Line, waveform: u8) -> Result<(), Mistake> {
        let usage = format!(
            "write a step as `{} PITCH TICKS [slide 1-7] [off]`",
            line.keyword
        );
        let mut words = line.arguments.iter().map(String::as_str).peekable();
        let Some(pitch) = words.next() else {
            return line.mistake(usage);
        };
        let mut step = Step {
            control: waveform | GATE,
            pitch: self.parse_pitch(line, pitch)?,
            ticks: words
                .next_if(|word| !matches!(*word, "slide" | "off"))
                .map(|ticks| line.number_in(ticks, "the ticks", 1..=255))
                .transpose()?,
            slide: 0,
        };
        while let Some(word) = words.next() {
            match (word, words.next_if(|_| word == "slide")) {
                ("off", _) => step.control = waveform,
                (_, Some(slowness)) => step.slide = line.number_in(slowness, "a slide", 1..=7)?,
                _ => return line.mistake(usage),
            }
        }
        self.check_step(line, step)?;
        self.steps.push(step);
        Ok(())
    }

    fn check_step(&self, line: &Line, step: Step) -> Result<(), Mistake> {
        match self.steps.last() {
            None if step.slide != 0 => line.mistake("a first step has no pitch to slide from"),
            None if step.control & GATE == 0 => {
                line.mistake("a first step cannot be `off`: nothing would sound")
            }
            Some(previous) if previous.ticks.is_none() => {
                line.mistake("this step is never reached; give the one before it its ticks")
            }
            _ if step.ticks.is_none() && (self.is_effect() || self.loop_start.is_some()) => {
                line.mistake("give this step its length in ticks")
            }
            _ if self.steps.len() == MAX_STEPS => {
                line.mistake(format!("a sound has {MAX_STEPS} steps at most"))
            }
            _ => Ok(()),
        }
    }

    fn parse_pitch(&self, line: &Line, word: &str) -> Result<Pitch, Mistake> {
        if self.is_effect() || !word.starts_with(['+', '-', '0']) {
            return note::parse(line, word).map(Pitch::Fixed);
        }
        match word.parse() {
            Ok(interval) if (-MAX_INTERVAL..=MAX_INTERVAL).contains(&interval) => {
                Ok(Pitch::Relative(interval))
            }
            _ => line.mistake(format!(
                "`{word}` is not an interval from -{MAX_INTERVAL} to +{MAX_INTERVAL}"
            )),
        }
    }
}
