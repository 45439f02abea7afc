//! Trying a move: its paths are measured, and then it is scored or searched.

use super::candidates::CUT_OFF;
use super::judgement::{self, Score};
use super::paths::Progress;
use super::{Node, Search, Stage, routes};
use crate::{Move, Tile};

const TILES_IN_A_STEP: u8 = 10;
/// With fewer plies than this after it, a wall must meet another or the edge.
const LONE_PLIES: u8 = 5;

impl Search {
    fn prepare(&mut self, play: Move) {
        self.spend(5);
        self.node.play = play;
        (self.moved, self.next) = (self.node.mover, self.node.other);
        self.free = self.node.free;
    }

    fn is_on_route(&self, tile: Tile) -> bool {
        let mover = &self.node.mover;
        routes::barrier(mover.pawn.0, tile.0) == self.routes.step(mover, 0)
    }

    pub(super) fn try_step(&mut self, play: Move) {
        let tile = Tile(play.0);
        self.prepare(play);
        if self.side.wins_on(tile) {
            return self.settle(judgement::WIN - self.ply);
        }
        self.is_moved_stale = !self.is_on_route(tile);
        // No move gains more than a jump, and only a jump gains more than the step on the route.
        let is_jump = !routes::barrier(self.moved.pawn.0, tile.0).is_wall();
        self.moved.distance = self.moved.distance.saturating_sub(1 + u8::from(is_jump));
        self.moved.pawn = tile;
        self.reckon();
        self.measure_moved();
    }

    /// A wall that has been read off the other side's route is known to cut it.
    pub(super) fn try_wall(&mut self, wall: Move, is_from_route: bool) {
        if self.board.fit(wall).is_err() {
            return;
        }
        self.spend(3);
        let other = &self.node.other;
        let is_cutting = is_from_route || self.routes.is_cut(other.route, other.distance, wall);
        let is_reply = self.ply != 0;
        let must_meet = !is_cutting || is_reply && self.node.beyond < LONE_PLIES;
        if !is_cutting && self.node.beyond == 0
            || must_meet && self.board.stands_alone(wall)
            || is_reply && self.shutting.contains(&wall)
        {
            return;
        }
        self.prepare(wall);
        self.board.toggle(wall);
        self.moved.stock -= 1;
        self.is_moved_stale = (self.routes).is_cut(self.moved.route, self.moved.distance, wall);
        if is_cutting {
            self.measure_next();
        } else {
            self.reckon();
            self.measure_moved();
        }
    }

    pub(super) fn measure_next(&mut self) {
        self.paths.begin(self.side.other(), self.next.pawn);
        self.stage = Stage::MeasureNext;
    }

    /// Scores the move with the distances in hand. The mover's own may yet turn out longer.
    fn reckon(&mut self) {
        self.score = judgement::score(self.side, &self.moved, &self.next, &self.board);
    }

    fn is_hopeless(&self) -> bool {
        let hope = judgement::hope(self.node.beyond);
        (self.ply != 0 || hope == 0) && self.score.saturating_add(hope) <= self.node.alpha
    }

    fn measure_moved(&mut self) {
        if self.is_hopeless() {
            self.take_back();
        } else if self.is_moved_stale {
            self.paths.begin(self.side, self.moved.pawn);
            self.stage = Stage::MeasureMoved;
        } else {
            self.stage = Stage::Weigh;
        }
    }

    pub(super) fn measure(&mut self) {
        if core::mem::take(&mut self.has_path) {
            return self.measured();
        }
        let mut tiles = 0;
        let progress = loop {
            tiles += 1;
            let progress = self.paths.advance(&self.board);
            if progress != Progress::Working || tiles == TILES_IN_A_STEP {
                break progress;
            }
        };
        self.spend(tiles);
        match progress {
            Progress::Working => {}
            Progress::NoPath => {
                _ = self.shutting.push(self.node.play);
                self.take_back();
            }
            // Keeping a long route is a step's work in itself.
            Progress::Done if self.node.beyond != 0 => self.has_path = true,
            Progress::Done => self.measured(),
        }
    }

    fn measured(&mut self) {
        let (route, distance) = (self.free, self.paths.length);
        if self.stage == Stage::MeasureNext {
            (self.next.route, self.next.distance) = (route, distance);
        } else {
            (self.moved.route, self.moved.distance) = (route, distance);
            self.is_moved_stale = false;
        }
        self.spend(3);
        self.reckon();
        if self.node.beyond != 0 && !self.is_hopeless() {
            self.spend(distance / 2);
            match self.routes.keep(route, &self.paths) {
                Some(free) => self.free = free,
                // Only a maze has paths this long. The moves searched so far must do.
                None => return self.take_back(),
            }
        }
        self.measure_moved();
    }

    /// Takes the score as it stands, or goes on to the position after the move.
    pub(super) fn weigh(&mut self) {
        if self.ply == 0 {
            let Node { play, mover, .. } = &self.node;
            self.handicap = judgement::handicap(self.side, *play, mover, &self.moved);
        }
        let is_settled = match self.node.beyond {
            0 => true,
            1 => {
                self.next.stock == 0 || self.score.saturating_sub(judgement::BLOW) >= self.node.beta
            }
            _ => false,
        };
        if is_settled || self.ply != 0 && judgement::is_decided(&self.moved, &self.next) {
            return self.settle(self.score);
        }
        self.spend(8);
        let is_first = self.depth == 0;
        if !is_first {
            self.node.shutting = self.shutting.len() as u8;
            self.parents[usize::from(self.ply)] = self.node;
            self.node.alpha += self.handicap_on(self.node.alpha);
            self.ply += 1;
        }
        self.side = self.side.other();
        let node = &mut self.node;
        (node.alpha, node.beta) = (!node.beta, !node.alpha);
        (node.mover, node.other, node.free) = (self.next, self.moved, self.free);
        (node.cursor, node.beyond) = (0, node.beyond - 1);
        self.stage = Stage::Choose;
        if node.beyond == 0 {
            // A score already allows for a step, so the last ply need try only walls.
            node.steps.clear();
            node.alpha = node.alpha.max(!self.score);
            return;
        }
        (self.board).steps(node.mover.pawn, node.other.pawn, &mut node.steps);
        self.spend(8);
        for index in 1..self.node.steps.len() {
            if self.is_on_route(self.node.steps[index]) {
                self.node.steps.prefer(index);
            }
        }
        if is_first {
            self.depth = self.last_depth.min(2) - 1;
            self.begin_round();
        }
    }

    pub(super) fn retreat(&mut self) {
        let score = !self.node.alpha;
        self.ply -= 1;
        self.side = self.side.other();
        self.node = self.parents[usize::from(self.ply)];
        if self.node.play.is_wall() {
            self.shutting.truncate(self.node.shutting.into());
        }
        self.settle(score);
    }

    fn take_back(&mut self) {
        if self.node.play.is_wall() {
            self.board.toggle(self.node.play);
        }
        self.stage = Stage::Choose;
    }

    /// Only a first move has one, and not where it ends the game.
    fn handicap_on(&self, score: Score) -> Score {
        match self.ply == 0 && !judgement::is_final(score) {
            true => self.handicap,
            false => 0,
        }
    }

    /// Takes the score of the move that was tried.
    fn settle(&mut self, score: Score) {
        self.take_back();
        let score = score - self.handicap_on(score);
        if score <= self.node.alpha {
            return;
        }
        let play = self.node.play;
        if self.ply == 0 {
            self.node.alpha = self.shortlist.enter(play, score);
            return;
        }
        self.node.alpha = score;
        if play.is_wall() {
            self.killers[usize::from(self.ply)] = play;
        }
        if score >= self.node.beta {
            (self.node.alpha, self.node.cursor) = (self.node.beta, CUT_OFF);
        }
    }
}
