//! What a title does when it is left alone: it plays the game for a while, and shows the scores.

use c64_engine::Engine;
use c64_engine::input::Stick;

/// Time is counted in beats of this many frames, which is about a third of a second.
const BEAT: u8 = 18;
const BEATS_ALONE: u8 = 56;
/// A game that plays itself needs no script, and is shown for this long.
const BEATS_WITH_NO_SCRIPT: u8 = 60;
const BEATS_OF_SCORES: u8 = 22;

/// The scene that the game must now switch to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Scores,
    Title,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Off,
    Playing,
    Scores,
}

/// Plays a game's own scenes with a stick that nobody holds. Keep it in the game, ask
/// [`is_due`](Self::is_due) in the title's frame, and call [`frame`](Self::frame) from `oversee`.
pub struct Demonstration {
    phase: Phase,
    script: &'static str,
    beats: u8,
    frames: u8,
}

impl Demonstration {
    pub const OFF: Self = Self {
        phase: Phase::Off,
        script: "",
        beats: 0,
        frames: 0,
    };

    /// Whether the title has been left alone for long enough.
    pub fn is_due(&self, engine: &Engine) -> bool {
        self.beats >= BEATS_ALONE && engine.input.is_idle()
    }

    /// Seats stand-ins, and plays a character of `script` on each beat. `^`, `v`, `<` and `>` are
    /// the stick, `!` is fire, and any other waits. It has at most 255. With an empty one the
    /// game plays itself for twenty seconds.
    pub fn start(&mut self, script: &'static str, seats: u8, engine: &mut Engine) {
        (self.phase, self.script, self.beats) = (Phase::Playing, script, 0);
        engine.players.seat_stand_ins(seats);
    }

    /// Nothing may be saved meanwhile.
    pub fn is_on(&self) -> bool {
        self.phase != Phase::Off
    }

    /// Any input ends it, and no scene sees that input.
    pub fn frame(&mut self, engine: &mut Engine) -> Option<Cue> {
        let input = &mut engine.input;
        let is_touched = !input.is_idle();
        if is_touched {
            self.beats = 0;
        }
        self.frames += 1;
        if !is_touched && self.frames < BEAT {
            return None;
        }
        let beat = self.beats;
        (self.frames, self.beats) = (0, beat.saturating_add(1));
        match self.phase {
            Phase::Off => return None,
            _ if is_touched => {}
            Phase::Scores if beat < BEATS_OF_SCORES => return None,
            Phase::Scores => {}
            Phase::Playing if self.script.is_empty() && beat < BEATS_WITH_NO_SCRIPT => return None,
            Phase::Playing => {
                input.pretend(match self.script.as_bytes().get(usize::from(beat)) {
                    Some(b'^') => Stick::Up,
                    Some(b'v') => Stick::Down,
                    Some(b'<') => Stick::Left,
                    Some(b'>') => Stick::Right,
                    Some(b'!') => Stick::Fire,
                    Some(_) => return None,
                    None => {
                        (self.phase, self.beats) = (Phase::Scores, 0);
                        return Some(Cue::Scores);
                    }
                });
                return None;
            }
        }
        (self.phase, self.beats) = (Phase::Off, 0);
        engine.players.seat_stand_ins(0);
        Some(Cue::Title)
    }
}
