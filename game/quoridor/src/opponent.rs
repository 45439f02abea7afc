//! The opponent: an alpha-beta search that deepens until its effort is spent.
//!
//! It has a stack of its own and works in steps of a few thousand 6502 cycles at most, so that the
//! caller can keep the screen alive. Nothing in it depends on time or on the machine.
//!
//! It begins with a survey of both sides' paths, which is also what a wall in the hand is shown with.
//! Then it goes in rounds, each a ply deeper and over a shorter list of first moves.

mod book;
mod candidates;
mod judgement;
mod level;
mod outlook;
mod paths;
mod routes;
mod shortlist;
mod trial;

use crate::board::Steps;
use crate::{Board, Move, Position, Side, Tile};
use judgement::Score;
pub use level::Level;
use paths::{Paths, Progress};
use routes::{Routes, Runner};
use shortlist::Shortlist;

const DEEPEST: u8 = 8;
/// Once no wall can change who wins, it looks only for jumps.
const DECIDED_DEPTH: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Finished,
    Survey,
    Choose,
    /// Finds the path of the side that waits, and then that of the side that has moved.
    MeasureNext,
    MeasureMoved,
    Weigh,
}

/// A position on the current line.
#[derive(Clone, Copy)]
struct Node {
    mover: Runner,
    other: Runner,
    /// The first free place in the routes.
    free: u8,
    alpha: Score,
    beta: Score,
    /// How many of the shutting walls were known when it was reached.
    shutting: u8,
    /// The plies that are searched after this position's move.
    beyond: u8,
    /// How many candidates have been asked for.
    cursor: u8,
    /// The move being tried.
    play: Move,
    steps: Steps,
}

/// A search for one move.
pub struct Search {
    stage: Stage,
    /// What is left to spend, in units of 256 nodes, and the nodes spent of the current unit.
    effort: u8,
    nodes: u8,
    /// The last of the effort serves only to finish the first move that is being searched.
    reserve: u8,
    variation: u8,
    /// The plies of this round, of the last, and from the first position to `node`.
    depth: u8,
    last_depth: u8,
    ply: u8,
    /// Who moves in `node`.
    side: Side,
    node: Node,
    // The position after `node.play`.
    moved: Runner,
    next: Runner,
    free: u8,
    score: Score,
    /// What the first move of the current line loses of its score.
    handicap: Score,
    is_moved_stale: bool,
    /// The path that is being measured has been found.
    has_path: bool,
    /// The side to move wins by running, so no wall is tried as its first move.
    is_race_won: bool,
    /// White's and Black's pawns in the first position.
    pawns: [Tile; 2],
    /// The last wall that was the best move at each ply.
    killers: [Move; DEEPEST as usize],
    /// Walls that have been found to shut a pawn in, given the walls of the current line. Finding
    /// that out is the dearest search for a path, and it mostly still holds after further moves.
    shutting: heapless::Vec<Move, 16, u8>,
    parents: [Node; DEEPEST as usize - 1],
    shortlist: Shortlist,
    board: Board,
    paths: Paths,
    routes: Routes,
}

impl Search {
    /// A search with nothing to do. It is all zeros, and so takes no room in a program's file.
    #[inline(always)]
    pub const fn new() -> Self {
        const RUNNER: Runner = Runner {
            pawn: Tile(0),
            stock: 0,
            distance: 0,
            route: 0,
        };
        const NODE: Node = Node {
            mover: RUNNER,
            other: RUNNER,
            free: 0,
            alpha: 0,
            beta: 0,
            shutting: 0,
            beyond: 0,
            cursor: 0,
            play: Move(0),
            steps: Steps::new(),
        };
        Self {
            stage: Stage::Finished,
            effort: 0,
            nodes: 0,
            reserve: 0,
            variation: 0,
            depth: 0,
            last_depth: 0,
            ply: 0,
            side: Side::White,
            node: NODE,
            moved: RUNNER,
            next: RUNNER,
            free: 0,
            score: 0,
            handicap: 0,
            is_moved_stale: false,
            has_path: false,
            is_race_won: false,
            pawns: [Tile(0); 2],
            killers: [Move(0); _],
            shutting: heapless::Vec::new(),
            parents: [NODE; _],
            shortlist: Shortlist::new(),
            board: Board::BLANK,
            paths: Paths::new(),
            routes: Routes::new(),
        }
    }

    /// Begins to search a position in which nobody has won. `variation` chooses among equal walls,
    /// and among the book's.
    pub fn begin(&mut self, position: &Position, level: Level, effort: u8, variation: u8) {
        self.survey_after(position, None);
        self.go_on(level, effort, variation);
    }

    /// Begins to survey the paths in a position, or as they would be after a legal step or a wall
    /// that there is room for. It stops after that, unless it is told to [`go_on`](Self::go_on).
    pub fn survey_after(&mut self, position: &Position, play: Option<Move>) {
        // The first position is reached like any other, as if one side had just moved.
        self.side = match play {
            Some(_) => position.mover(),
            None => position.mover().other(),
        };
        self.pawns = position.pawns;
        self.moved.stock = position.stock(self.side);
        self.next.stock = position.stock(self.side.other());
        self.board = *position.board();
        match play {
            Some(wall) if wall.is_wall() => {
                self.board.toggle(wall);
                self.moved.stock -= 1;
            }
            Some(step) => self.pawns[self.side as usize] = Tile(step.0),
            None => {}
        }
        self.moved.pawn = self.pawns[self.side as usize];
        self.next.pawn = self.pawns[self.side.other() as usize];
        (self.ply, self.depth, self.last_depth, self.free) = (0, 0, 0, 0);
        (self.is_moved_stale, self.has_path, self.node.beyond) = (true, false, DEEPEST);
        self.killers.fill(Move(0));
        self.shutting.clear();
        self.shortlist.clear();
        self.paths.begin_survey(Side::White);
        self.stage = Stage::Survey;
    }

    /// Has the survey that has just been begun lead to a search. The answer is the one that
    /// [`begin`](Self::begin) gives in that position, so the machine can think in the player's time.
    pub fn go_on(&mut self, level: Level, effort: u8, variation: u8) {
        (self.effort, self.nodes, self.reserve) = (effort, 0, effort / 8);
        self.variation = variation & 0x7F;
        let side = self.side.other();
        match book::reply(side, &self.next, &self.moved, &self.board, variation) {
            Some(play) => self.shortlist.settle_on(play),
            None => self.last_depth = level.depth(),
        }
        self.next.stock = self.next.stock.saturating_sub(level.unused_walls());
    }

    /// Gives up the search.
    pub fn cancel(&mut self) {
        self.stage = Stage::Finished;
    }

    /// The effort that it may still spend.
    pub fn effort_left(&self) -> u8 {
        self.effort
    }

    /// The move, once the search has finished.
    pub fn answer(&self) -> Option<Move> {
        (self.shortlist.best()).filter(|_| self.stage == Stage::Finished)
    }

    /// Does a little of the work, and says whether more is left.
    pub fn step(&mut self) -> bool {
        match self.stage {
            Stage::MeasureNext | Stage::MeasureMoved => self.measure(),
            Stage::Choose => self.choose(),
            Stage::Weigh => self.weigh(),
            Stage::Survey => self.survey(),
            Stage::Finished => return false,
        }
        true
    }

    /// Searches to the end.
    pub fn solve(&mut self, position: &Position, level: Level, effort: u8, variation: u8) -> Move {
        self.begin(position, level, effort, variation);
        while self.step() {}
        self.answer().expect("a side can always move")
    }

    /// A node is a tile in the search for a path. The rest of the work is charged in proportion to
    /// its cycles, so that the effort bounds the time.
    fn spend(&mut self, nodes: u8) {
        let is_unit_spent;
        (self.nodes, is_unit_spent) = self.nodes.overflowing_add(nodes);
        if is_unit_spent && self.effort != 0 {
            self.effort -= 1;
        }
    }

    fn survey(&mut self) {
        if self.paths.survey(&self.board) == Progress::Working {
            return;
        }
        if self.paths.side() == Side::White {
            self.paths.begin_survey(Side::Black);
            return;
        }
        let (Some(next @ 1..), Some(moved @ 1..), 1..) = (
            self.distance(self.side.other()),
            self.distance(self.side),
            self.last_depth,
        ) else {
            return self.cancel();
        };
        self.is_race_won = self.moved.stock == 0 && next < moved;
        if self.is_race_won || self.next.stock == 0 {
            // With only steps to choose from, there is little to think about.
            (self.effort, self.reserve) = (self.effort / 8, 0);
            if self.moved.stock == 0 {
                self.last_depth = self.last_depth.min(DECIDED_DEPTH);
            }
        }
        self.measure_next();
    }

    fn next_round(&mut self) {
        if self.depth == self.last_depth || self.shortlist.is_settled() {
            return self.cancel();
        }
        self.begin_round();
    }

    fn begin_round(&mut self) {
        self.node.beyond = self.depth;
        self.depth += 1;
        self.shortlist.begin_round(self.node.beyond);
        (self.node.alpha, self.node.beta, self.node.cursor) = (Score::MIN, Score::MAX, 0);
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}
