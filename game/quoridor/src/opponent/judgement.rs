//! What a position is worth. The weights were tuned by self-play.

use super::routes::Runner;

/// In eighths of a step.
pub type Score = i16;

pub const WIN: Score = 2000;
const STEP: Score = 8;
/// A race that the other side has no wall to spoil.
const SURE_RACE: Score = 80;
/// The worth of a stock. The last walls count most: they are what a runner has to fear.
static STOCKS: [u8; 11] = [0, 17, 28, 39, 50, 60, 70, 80, 90, 100, 110];

/// The position for the side that has just moved.
pub fn score(moved: &Runner, next: &Runner) -> Score {
    let lead = Score::from(next.distance) - Score::from(moved.distance);
    let worth = |runner: &Runner| Score::from(STOCKS[usize::from(runner.stock)]);
    let mut score = lead * STEP + worth(moved) - worth(next);
    if lead > 0 {
        if next.stock == 0 {
            score += SURE_RACE;
        }
    } else if moved.stock == 0 || next.distance == 1 {
        score -= SURE_RACE;
    }
    score
}
