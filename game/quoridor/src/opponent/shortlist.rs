//! The few first moves that are worth a deep search, best first.

use super::judgement::{Score, WIN};
use crate::Move;

const PLACES: u8 = 16;
/// A move that is this much worse than the best at first sight is not looked at again.
const MARGIN: Score = 20;

pub struct Shortlist {
    moves: [Move; PLACES as usize],
    scores: [Score; PLACES as usize],
    count: u8,
}

impl Shortlist {
    pub const fn new() -> Self {
        Self {
            moves: [Move(0); _],
            scores: [0; _],
            count: 0,
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn get(&self, place: u8) -> Option<Move> {
        (place < self.count).then(|| self.moves[usize::from(place)])
    }

    /// Enters a move that has passed the threshold, and returns the new threshold.
    pub fn enter(&mut self, play: Move, score: Score) -> Score {
        self.count = PLACES.min(self.count + 1);
        self.lift(self.count - 1, play, score);
        let threshold = self.scores[0] - MARGIN;
        while self.scores[usize::from(self.count - 1)] <= threshold {
            self.count -= 1;
        }
        match self.count {
            PLACES => self.scores[usize::from(PLACES - 1)],
            _ => threshold,
        }
    }

    /// Makes the move at `place` the first.
    pub fn prefer(&mut self, place: u8) {
        self.lift(place, self.moves[usize::from(place)], Score::MAX);
        self.scores[0] = WIN;
    }

    fn lift(&mut self, place: u8, play: Move, score: Score) {
        let mut place = usize::from(place);
        while place != 0 && self.scores[place - 1] < score {
            self.moves[place] = self.moves[place - 1];
            self.scores[place] = self.scores[place - 1];
            place -= 1;
        }
        (self.moves[place], self.scores[place]) = (play, score);
    }
}
