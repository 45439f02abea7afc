//! The walls, as a byte for each tile that says which ways out of it are open.

use crate::moves::TILES;
use crate::{Move, Refusal, SIZE, Side, Tile};

/// A way out of a tile. North is towards row 9, and east towards column i.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Heading {
    North = NORTH,
    South = SOUTH,
    East = EAST,
    West = WEST,
}

// A search for a path follows the last way first. Paths that go straight on for as long as they can
// suggest better walls.
const EAST: u8 = 1;
const WEST: u8 = 2;
const NORTH: u8 = 4;
const SOUTH: u8 = 8;
pub(crate) const STRAIGHT_ON: u8 = NORTH | SOUTH;
pub(crate) const EVERY_WAY: u8 = NORTH | SOUTH | EAST | WEST;
// The middle of a wall lies on the tile's north-east corner. Tiles that name no wall have both.
const HORIZONTAL_MIDDLE: u8 = 16;
const VERTICAL_MIDDLE: u8 = 32;
const MIDDLES: u8 = HORIZONTAL_MIDDLE | VERTICAL_MIDDLE;

/// For each set of ways, what the first of them adds to a tile's number.
static FIRST_STEP: [u8; 16] = {
    let mut steps = [0; 16];
    let mut ways: usize = 1;
    while ways < steps.len() {
        steps[ways] = [1, u8::MAX, SIZE, SIZE.wrapping_neg()][ways.trailing_zeros() as usize];
        ways += 1;
    }
    steps
};

/// The tile that the first of `ways` leads to.
#[inline(always)]
pub(crate) fn beyond(tile: u8, ways: u8) -> u8 {
    tile.wrapping_add(FIRST_STEP[usize::from(ways & EVERY_WAY)])
}

/// `ways` without the first of them.
#[inline(always)]
pub(crate) fn rest(ways: u8) -> u8 {
    ways & ways.wrapping_sub(1)
}

/// Up to five tiles that a pawn can reach in one move.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    count: u8,
    tiles: [Tile; 5],
}

impl Steps {
    pub(crate) const fn new() -> Self {
        Self {
            count: 0,
            tiles: [Tile(0); _],
        }
    }

    pub(crate) fn count(&self) -> u8 {
        self.count
    }

    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }

    /// Makes one of them the first.
    pub(crate) fn prefer(&mut self, index: usize) {
        self.tiles.swap(0, index);
    }
}

impl core::ops::Deref for Steps {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        &self.tiles[..usize::from(self.count)]
    }
}

/// The walls on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board([u8; TILES as usize]);

impl Board {
    /// Not a board, but room for one.
    pub(crate) const BLANK: Self = Self([0; _]);

    pub(crate) const EMPTY: Self = {
        let mut tiles = [EVERY_WAY; TILES as usize];
        let (size, mut index) = (SIZE as usize, 0);
        while index < size {
            tiles[index] &= !SOUTH;
            tiles[index * size] &= !WEST;
            tiles[(size - 1) * size + index] &= !NORTH;
            tiles[(size - 1) * size + index] |= MIDDLES;
            tiles[index * size + size - 1] &= !EAST;
            tiles[index * size + size - 1] |= MIDDLES;
            index += 1;
        }
        Self(tiles)
    };

    /// Whether neither a wall nor the edge is on that side of the tile.
    pub fn is_open(&self, tile: Tile, heading: Heading) -> bool {
        self.ways(tile.0) & heading as u8 != 0
    }

    /// Whether a wall is on that side of the tile.
    pub fn has_wall(&self, tile: Tile, heading: Heading) -> bool {
        (self.ways(tile.0) ^ Self::EMPTY.ways(tile.0)) & heading as u8 != 0
    }

    /// Whether the middle of a wall lies on the tile's south-east corner.
    pub fn wall_below(&self, tile: Tile) -> bool {
        let below = self.0.get(usize::from(tile.0.wrapping_sub(SIZE)));
        below.is_some_and(|ways| matches!(ways & MIDDLES, HORIZONTAL_MIDDLE | VERTICAL_MIDDLE))
    }

    /// The open ways, in the low four bits.
    #[inline(always)]
    pub(crate) fn ways(&self, tile: u8) -> u8 {
        self.0[usize::from(tile)]
    }

    /// Whether there is room for the wall, whatever it does to the pawns' paths.
    pub(crate) fn fit(&self, wall: Move) -> Result<(), Refusal> {
        let tile = wall.tile().0;
        let (along, across, crossing) = match wall.0 {
            Move::VERTICAL.. => (SIZE, EAST, HORIZONTAL_MIDDLE),
            _ => (1, NORTH, VERTICAL_MIDDLE),
        };
        let first = self.ways(tile);
        if first & MIDDLES == MIDDLES {
            Err(Refusal::OffBoard)
        } else if first & crossing != 0 {
            Err(Refusal::Crossing)
        } else if first & self.ways(tile + along) & across == 0 {
            Err(Refusal::Overlap)
        } else {
            Ok(())
        }
    }

    /// Places a wall that fits, or removes one that is there.
    pub(crate) fn toggle(&mut self, wall: Move) {
        let changes = match wall.0 {
            Move::VERTICAL.. => [EAST | VERTICAL_MIDDLE, WEST, EAST, WEST],
            _ => [NORTH | HORIZONTAL_MIDDLE, NORTH, SOUTH, SOUTH],
        };
        let (tile, size) = (usize::from(wall.tile().0), usize::from(SIZE));
        assert!(tile < usize::from(TILES - SIZE - 1));
        self.0[tile] ^= changes[0];
        self.0[tile + 1] ^= changes[1];
        self.0[tile + size] ^= changes[2];
        self.0[tile + size + 1] ^= changes[3];
    }

    /// Whether a wall that fits would meet neither another nor the edge. Going round such a wall
    /// costs at most two steps.
    pub(crate) fn stands_alone(&self, wall: Move) -> bool {
        let tile = wall.tile().0;
        // The two tiles on one side of it, and each one's way out past the wall's end.
        let (along, across, back, forth) = match wall.0 {
            Move::VERTICAL.. => (SIZE, 1, SOUTH, NORTH),
            _ => (1, SIZE, WEST, EAST),
        };
        let first = self.ways(tile) & self.ways(tile + across);
        let second = self.ways(tile + along) & self.ways(tile + along + across);
        if first & back == 0 || first & second & forth == 0 {
            return false;
        }
        let through = if along == 1 { NORTH } else { EAST };
        self.ways(tile - along) & self.ways(tile + 2 * along) & through != 0
    }

    /// Where a pawn may go, with the other pawn on `other`.
    pub(crate) fn steps(&self, pawn: Tile, other: Tile, steps: &mut Steps) {
        steps.clear();
        let mut from = pawn.0;
        let mut ways = self.ways(from) & EVERY_WAY;
        let mut jumps = 0;
        loop {
            while ways != 0 {
                let (next, way) = (beyond(from, ways), ways ^ rest(ways));
                ways ^= way;
                if next == other.0 {
                    jumps = self.ways(next) & EVERY_WAY;
                    if jumps & way != 0 {
                        jumps = way;
                    }
                } else if next != pawn.0 {
                    // Three steps and two jumps are the most.
                    steps.tiles[usize::from(steps.count)] = Tile(next);
                    steps.count += 1;
                }
            }
            if jumps == 0 {
                return;
            }
            (from, ways, jumps) = (other.0, jumps, 0);
        }
    }

    /// Whether `side` can get from `start` to its goal. Pawns are never in the way.
    pub(crate) fn has_path(&self, side: Side, start: Tile) -> bool {
        const UNSEEN: u8 = 0;
        const LAST: u8 = u8::MAX;
        // The tiles still to visit are a list that runs through the marks of the seen ones: each
        // holds one more than the number of the next.
        let mut links = [UNSEEN; TILES as usize];
        let mut tile = start.0;
        links[usize::from(tile)] = LAST;
        while !side.wins_on(Tile(tile)) {
            let mut waiting = links[usize::from(tile)];
            let ways = self.ways(tile);
            let mut visit = |way: u8| {
                let next = beyond(tile, way);
                if ways & way != 0 && links[usize::from(next)] == UNSEEN {
                    links[usize::from(next)] = waiting;
                    waiting = next + 1;
                }
            };
            // A maze may take every tile, and that must fit in a frame. So no time goes on trying
            // the way towards the goal first.
            visit(NORTH);
            visit(SOUTH);
            visit(EAST);
            visit(WEST);
            if waiting == LAST {
                return false;
            }
            tile = waiting - 1;
        }
        true
    }
}
