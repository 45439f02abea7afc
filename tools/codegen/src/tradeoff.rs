//! What bytes and cycles are worth against each other.

use crate::Goal;

/// Under the speed goal, code may grow by a byte for each of this many cycles that it is thought to
/// save in a run. Memory is scarce, so only loops within loops get that far.
const CYCLES_FOR_A_BYTE: f32 = 24.0;

/// Nor may sharing a byte add more cycles than this to one pass through the loops around it.
const CYCLES_FOR_A_BYTE_AT_ONCE: f32 = 1000.0;

/// A program of more bytes than this pays more for each, by the square of its size. The guesses at
/// what is busy pile up in its deep calls, and it has less room for the ones that are wrong.
const ROOMY: f32 = 8192.0;

/// One that leaves most of that free pays less for some things, down to this share of the price.
const EMPTIEST: f32 = 0.125;

/// The terms on which one function is compiled.
#[derive(Clone, Copy)]
pub struct Tradeoff {
    pub goal: Goal,
    /// How often the function is thought to be called.
    pub calls: f32,
    /// How many times the usual price a byte has in this program.
    scarcity: f32,
    /// How much of [`ROOMY`] it fills, within bounds.
    fill: f32,
}

impl Tradeoff {
    /// For code that runs once, in a program of about so many bytes.
    pub fn new(goal: Goal, bytes: f32) -> Self {
        let scarcity = (bytes / ROOMY).max(1.0).powi(2);
        Self {
            goal,
            calls: 1.0,
            scarcity,
            fill: (bytes / ROOMY).clamp(EMPTIEST, 1.0),
        }
    }

    pub fn called(self, calls: f32) -> Self {
        Self { calls, ..self }
    }

    pub fn is_large(self) -> bool {
        self.scarcity > 1.0
    }

    /// For tables, quick routines and not sharing, whose price is plain and does not pile up as
    /// that of copied code does. A program with room to spare pays less for them.
    pub fn with_room(self) -> Self {
        let scarcity = self.scarcity * self.fill;
        Self {
            scarcity,
            fill: 1.0,
            ..self
        }
    }

    /// Whether to spend `bytes` on saving `cycles` in each call. A function that is seldom called
    /// counts as called once, since that one call may make a game's worst frame.
    pub fn pays(self, cycles: f32, bytes: f32) -> bool {
        let earned = match self.goal {
            Goal::Speed => cycles * self.calls.max(1.0) / (CYCLES_FOR_A_BYTE * self.scarcity),
            Goal::Size => 0.0,
        };
        cycles >= 0.0 && earned >= bytes
    }

    /// How many bytes sharing must save for each cycle that it adds, in code that runs `heat` times
    /// a call. A game's worst frame is made of code that seldom runs, but then runs `burst` times.
    pub fn sharing(self, heat: f32, burst: f32) -> f32 {
        match self.goal {
            Goal::Speed => (heat * self.calls / (CYCLES_FOR_A_BYTE * self.with_room().scarcity))
                .max(burst / CYCLES_FOR_A_BYTE_AT_ONCE),
            Goal::Size => 0.0,
        }
    }

    /// For small choices: the price of a byte, and of a cycle in code that runs `heat` times a call.
    pub fn prices(self, heat: f32) -> (f32, f32) {
        match self.goal {
            Goal::Speed => (2.0 * self.scarcity.sqrt(), heat * self.calls.min(16.0)),
            Goal::Size => (8.0, (heat * self.calls).powf(0.2)),
        }
    }
}
