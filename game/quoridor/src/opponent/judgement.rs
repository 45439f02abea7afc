//! What a position is worth. The weights were tuned in matches, and a change of one point matters.

use super::DEEPEST;
use super::routes::Runner;
use crate::{Board, Heading, Move, SIZE, Side, WALLS};

/// In quarters of a step, about a middle of 127.5. So `!score` is the same for the other side.
pub type Score = u8;

/// A win on the first move. One that comes later scores less.
pub const WIN: Score = Score::MAX - 1;
/// Equal paths and stocks, for the side that has just moved, and so is half a step behind.
const LEVEL: Score = 126;
/// No lead counts for more, so that with any handicap it is less than a win.
const MOST_LEAD: u8 = 103;
/// Nor does any path count as longer, so that a burden fits in a byte.
const LONGEST: u8 = 30;
/// The burden of a path. Each of its last steps counts for more, since few walls can still spoil it.
static PATHS: [u8; LONGEST as usize + 1] = [
    0, 5, 9, 16, 23, 29, 36, 42, 49, 54, 59, 64, 69, 73, 78, 82, 87, 91, 96, 100, 105, 109, 114,
    118, 123, 127, 132, 136, 141, 145, 150,
];
/// The burden of the other side's stock, on a pawn that is near its goal and on one that is far.
/// The last walls count most: they are what a runner has to fear.
static STOCKS: [[u8; 2]; WALLS as usize] = [
    [14, 14],
    [22, 22],
    [30, 31],
    [36, 37],
    [41, 43],
    [46, 48],
    [51, 53],
    [55, 57],
    [60, 62],
    [64, 67],
];
/// Walls also do more harm to a pawn that faces one, and to one that can be driven back.
const EXPOSURE: u8 = 2;
/// A race that the other side has no wall to spoil.
const SURE_RACE: u8 = 30;
/// The most that one wall is expected to gain.
pub const BLOW: Score = 13;
/// How much better a score may yet turn out, with so many plies to go. The reply never helps.
static HOPES: [Score; DEEPEST as usize + 1] = [0, 0, 12, 10, 38, 38, 44, 44, 44];

/// The greatest handicap, which is for a step that comes no nearer to the goal.
const IDLING: Score = 9;

/// The position for `side`, which has just moved.
pub fn score(side: Side, moved: &Runner, next: &Runner, board: &Board) -> Score {
    let mut ours = burden(side, moved, next.stock, board);
    let mut theirs = burden(side.other(), next, moved.stock, board);
    if next.distance > moved.distance {
        if next.stock == 0 {
            theirs += SURE_RACE;
        }
    } else if moved.stock == 0 || next.distance == 1 {
        ours += SURE_RACE;
    }
    match theirs.checked_sub(ours) {
        Some(lead) => LEVEL + lead.min(MOST_LEAD),
        None => LEVEL - (ours - theirs).min(MOST_LEAD),
    }
}

/// What stands between a runner and its goal: its path, and the walls of the other side.
fn burden(side: Side, runner: &Runner, walls: u8, board: &Board) -> u8 {
    let mut burden = PATHS[usize::from(runner.distance.min(LONGEST))];
    if walls == 0 {
        return burden;
    }
    let (forth, back, is_far) = match side {
        Side::White => (Heading::North, Heading::South, runner.pawn.0 < 4 * SIZE),
        Side::Black => (Heading::South, Heading::North, runner.pawn.0 >= 5 * SIZE),
    };
    if !board.is_open(runner.pawn, forth) {
        burden += EXPOSURE;
    }
    if board.is_open(runner.pawn, back) {
        burden += EXPOSURE;
    }
    burden + STOCKS[usize::from(walls - 1)][usize::from(is_far)]
}

/// What a first move loses of its score, for a harm that lies beyond the end of the search. A wall
/// or an idle step may only put off bad news, and a wall ahead of the mover's pawn tends to get in
/// its way.
pub fn handicap(side: Side, play: Move, before: &Runner, after: &Runner) -> Score {
    if !play.is_wall() {
        return if after.distance < before.distance {
            0
        } else {
            IDLING
        };
    }
    let is_ahead = (play.tile().row() >= after.pawn.row()) == (side == Side::White);
    if is_ahead { 4 } else { 2 }
}

/// Whether one side leads by more than a jump, and the other has no wall to stop it.
pub fn is_decided(moved: &Runner, next: &Runner) -> bool {
    next.stock == 0 && next.distance > moved.distance + 1
        || moved.stock == 0 && moved.distance > next.distance
}

/// Whether a pawn reaches its goal.
pub fn is_final(score: Score) -> bool {
    const LEAST: Score = LEVEL - MOST_LEAD - IDLING;
    !(LEAST..=!LEAST).contains(&score)
}

pub fn hope(plies: u8) -> Score {
    HOPES[usize::from(plies)]
}
