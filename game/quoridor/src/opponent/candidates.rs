//! Which moves the search tries, and in what order.

use super::{Node, Search, routes};
use crate::Move;
use crate::moves::TILES;

/// At the end of a line, walls are tried only across this many steps of a path.
const NEAR_STEPS: u8 = 4;
/// A candidate that the rules or the pruning turn down.
const SKIP: Move = Move(u8::MAX);
/// The cursor of a position whose other moves no longer matter.
pub const CUT_OFF: u8 = u8::MAX;

impl Search {
    /// Takes the next candidate.
    pub(super) fn choose(&mut self) {
        let least = if self.ply == 0 { self.reserve } else { 0 };
        if self.effort <= least && self.shortlist.best().is_some() {
            return self.cancel();
        }
        self.spend(2);
        let cursor = self.node.cursor;
        self.node.cursor = cursor.wrapping_add(1);
        let steps = self.node.steps.count();
        let candidate = match self.ply {
            0 if self.depth > 2 => self.shortlist.waiting(cursor),
            _ if cursor < steps => Some(Move::pawn(self.node.steps[usize::from(cursor)])),
            _ if cursor == CUT_OFF || self.node.mover.stock == 0 => None,
            0 => self.any_wall(cursor - steps),
            _ => self.likely_wall(cursor - steps),
        };
        match candidate {
            Some(SKIP) => {}
            Some(play) if play.is_wall() => self.try_wall(play, self.ply != 0 && cursor != steps),
            Some(play) => self.try_step(play),
            None if self.ply == 0 => self.next_round(),
            None => self.retreat(),
        }
    }

    fn any_wall(&self, index: u8) -> Option<Move> {
        const PLACES: u8 = 2 * TILES;
        if index == PLACES || self.is_race_won {
            return None;
        }
        let turned = index.checked_sub(self.variation);
        let place = turned.unwrap_or_else(|| index + (PLACES - self.variation));
        Some(Move(Move::HORIZONTAL + place))
    }

    /// The killer, and then the two walls across each step of the other side's path.
    fn likely_wall(&self, index: u8) -> Option<Move> {
        let Node { other, beyond, .. } = &self.node;
        let killer = self.killers[usize::from(self.ply)];
        let mut wall = killer;
        if let Some(index) = index.checked_sub(1) {
            if index / 2 >= other.distance || *beyond == 0 && index / 2 >= NEAR_STEPS {
                return None;
            }
            wall = self.routes.step(other, index / 2);
            if index % 2 != 0 {
                wall.0 -= routes::along(wall);
            }
            if wall == killer {
                return Some(SKIP);
            }
        }
        Some(if wall.is_wall() { wall } else { SKIP })
    }
}
