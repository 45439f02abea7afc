use heapless::Vec;

use crate::{Level, ROUNDS, Round};

/// The results of one game, in which each level is played once, in any order.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    levels: [Column; Level::ALL.len()],
    total: u16,
}

#[derive(Clone, Debug, Default)]
struct Column {
    wins: Vec<bool, { ROUNDS as usize }, u8>,
    points: u16,
}

impl Scorecard {
    /// Enters a round's result.
    ///
    /// # Panics
    ///
    /// If the round is not over, or its level is already complete.
    pub fn record(&mut self, round: &Round) {
        assert!(round.is_over());
        let column = &mut self.levels[round.level() as usize];
        assert!(column.wins.push(round.is_won()).is_ok());
        let points = round.points();
        column.points += points;
        self.total += points;
    }

    /// For each round played on `level`, whether it was won.
    pub fn wins(&self, level: Level) -> &[bool] {
        &self.levels[level as usize].wins
    }

    /// The score on one level.
    pub fn points(&self, level: Level) -> u16 {
        self.levels[level as usize].points
    }

    /// The score over all levels.
    pub fn total(&self) -> u16 {
        self.total
    }

    /// Whether all the rounds of `level` have been played.
    pub fn is_complete(&self, level: Level) -> bool {
        self.levels[level as usize].wins.is_full()
    }

    /// The easiest level that is not complete. With none, the game is over.
    pub fn next_level(&self) -> Option<Level> {
        (Level::ALL.into_iter()).find(|&level| !self.is_complete(level))
    }

    /// The title that the total has earned.
    pub fn rank(&self) -> Rank {
        match self.total {
            0..1000 => Rank::Beginner,
            1000..3000 => Rank::SteadyHand,
            3000..5000 => Rank::Sharpshooter,
            5000..7000 => Rank::Deadeye,
            7000.. => Rank::Champion,
        }
    }
}

/// A title for a final score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Rank {
    Beginner,
    SteadyHand,
    Sharpshooter,
    Deadeye,
    Champion,
}

impl Rank {
    /// The names of all ranks, from the lowest.
    pub const NAMES: [&'static str; 5] = [
        "Beginner",
        "Steady hand",
        "Sharpshooter",
        "Deadeye",
        "Champion",
    ];

    /// As the player reads it.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
