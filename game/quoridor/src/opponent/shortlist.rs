//! The few first moves that are worth another round, best first.

use super::DEEPEST;
use super::judgement::{self, Score};
use crate::Move;

const MOST: u8 = 16;
/// For each round: how many moves it passes on, and how far behind the best they may be. Behind a
/// win, a margin must leave a score that is still final, or else exceed every handicap.
static PLACES: [u8; DEEPEST as usize] = [1, MOST, MOST, 8, 5, 3, 2, 1];
static MARGINS: [Score; DEEPEST as usize] = [1, 18, 12, 7, 3, 2, 2, 1];

/// A round fills it from the front, while the moves of the round before still wait further back.
pub struct Shortlist {
    moves: [Move; MOST as usize],
    scores: [Score; MOST as usize],
    count: u8,
    waiting: u8,
    places: u8,
    margin: Score,
}

impl Shortlist {
    pub const fn new() -> Self {
        Self {
            moves: [Move(0); _],
            scores: [0; _],
            count: 0,
            waiting: 0,
            places: 0,
            margin: 0,
        }
    }

    pub fn clear(&mut self) {
        (self.count, self.waiting) = (0, 0);
    }

    /// Takes a move with no search.
    pub fn settle_on(&mut self, play: Move) {
        (self.moves[0], self.count) = (play, 1);
    }

    pub fn best(&self) -> Option<Move> {
        (self.count | self.waiting != 0).then_some(self.moves[0])
    }

    /// Whether another round could not change the choice.
    pub fn is_settled(&self) -> bool {
        self.count <= 1 || judgement::is_final(self.scores[0])
    }

    /// Begins the round that looks this many plies beyond the first move.
    pub fn begin_round(&mut self, beyond: u8) {
        (self.waiting, self.count) = (self.count, 0);
        (self.places, self.margin) = (PLACES[usize::from(beyond)], MARGINS[usize::from(beyond)]);
    }

    /// A move of the round before.
    pub fn waiting(&self, place: u8) -> Option<Move> {
        (place < self.waiting).then(|| self.moves[usize::from(place)])
    }

    /// Enters a move that has passed the threshold, and returns the new threshold.
    pub fn enter(&mut self, play: Move, score: Score) -> Score {
        let mut last = self.count.min(self.places - 1);
        let mut place = usize::from(last);
        while place != 0 && self.scores[place - 1] < score {
            self.moves[place] = self.moves[place - 1];
            self.scores[place] = self.scores[place - 1];
            place -= 1;
        }
        (self.moves[place], self.scores[place]) = (play, score);
        let threshold = self.scores[0].saturating_sub(self.margin);
        while self.scores[usize::from(last)] <= threshold {
            last -= 1;
        }
        self.count = last + 1;
        match self.count == self.places {
            true => self.scores[usize::from(last)],
            false => threshold,
        }
    }
}
