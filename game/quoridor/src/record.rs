//! What is kept for each player: wins and losses against each level, and the solved puzzles.
//!
//! The twelve bytes are the wins and the losses against each level in turn, and then a bit for each
//! puzzle, from the lowest.

use crate::Level;

/// Where the puzzles' bits begin, after two counts for each level.
const SOLVED: usize = 2 * Level::ALL.len();
static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// A player's record, as it is saved. A new player's is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record(pub [u8; Record::BYTES]);

impl Record {
    /// Its size.
    pub const BYTES: usize = SOLVED + 4;

    /// The games won and the games lost against a level.
    pub fn against(&self, level: Level) -> [u8; 2] {
        [self.0[2 * level as usize], self.0[2 * level as usize + 1]]
    }

    /// Counts a game, up to 255.
    pub fn count(&mut self, level: Level, has_won: bool) {
        let count = &mut self.0[2 * level as usize + usize::from(!has_won)];
        *count = count.saturating_add(1);
    }

    /// Whether the puzzle of this index has been solved.
    pub fn has_solved(&self, puzzle: u8) -> bool {
        self.0[SOLVED + usize::from(puzzle / 8)] & BITS[usize::from(puzzle % 8)] != 0
    }

    /// How many have been.
    pub fn solved(&self) -> u8 {
        self.0[SOLVED..]
            .iter()
            .fold(0, |count, bits| count + bits.count_ones() as u8)
    }

    /// Notes that a puzzle has been solved.
    pub fn solve(&mut self, puzzle: u8) {
        self.0[SOLVED + usize::from(puzzle / 8)] |= BITS[usize::from(puzzle % 8)];
    }

    /// Joins two disks' records of one player: the higher counts, and the puzzles of both.
    pub fn merge(ours: &mut [u8; Self::BYTES], theirs: &[u8; Self::BYTES]) {
        for place in 0..Self::BYTES {
            ours[place] = match place < SOLVED {
                true => ours[place].max(theirs[place]),
                false => ours[place] | theirs[place],
            };
        }
    }
}
