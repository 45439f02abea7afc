//! The four opponents, and how long they may think.

use super::DEEPEST;

/// How well the machine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Looks at its own move only, and uses at most four walls.
    Easy,
    /// Looks at the reply too, and uses at most eight walls.
    Mild,
    /// Looks at the reply, and at its answer to that. It too uses at most eight walls.
    Medium,
    /// Looks as far as its effort allows.
    Hard,
}

impl Level {
    /// From the easiest up.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Mild, Self::Medium, Self::Hard];
    /// The effort for one move when there is no hurry. A C64 takes up to nine seconds over it.
    pub const MOST_EFFORT: u8 = 152;
    /// That for a hint, which takes the player's own time.
    pub const HINT_EFFORT: u8 = Self::MOST_EFFORT / 2;

    /// The effort to spend on a move, with `seconds` on the clock: that of about an eighteenth of the
    /// time, so that it never runs out.
    pub fn effort(seconds: u16) -> u8 {
        seconds.min(Self::MOST_EFFORT.into()) as u8
    }

    /// Who plays at this level.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "Mouse",
            Self::Mild => "Hare",
            Self::Medium => "Fox",
            Self::Hard => "Minotaur",
        }
    }

    pub(super) const fn unused_walls(self) -> u8 {
        match self {
            Self::Easy => 6,
            Self::Mild | Self::Medium => 2,
            Self::Hard => 0,
        }
    }

    pub(super) const fn depth(self) -> u8 {
        match self {
            Self::Easy => 1,
            Self::Mild => 2,
            Self::Medium => 3,
            Self::Hard => DEEPEST,
        }
    }
}
