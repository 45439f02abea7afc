//! A position, and what may be played in it.

use crate::board::{self, EVERY_WAY, Steps};
use crate::moves::TILES;
use crate::{Board, Move, SIZE, Side, Tile, WALLS};

/// Why a move is forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The wall would lie on part of another.
    Overlap,
    /// The wall would cross another.
    Crossing,
    /// The wall would leave a pawn no path to its goal.
    NoPath,
    /// The side has placed all ten.
    NoWalls,
    /// The wall would stick out over the edge.
    OffBoard,
    /// A wall is between the pawn and the tile.
    WallInTheWay,
    /// A pawn is on the tile.
    Occupied,
    /// The tile is beside the other pawn, which can be jumped straight.
    StraightJump,
    /// The tile is no step or jump away.
    TooFar,
    /// The game has ended.
    GameOver,
}

impl Refusal {
    /// The reason, in at most 30 characters.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Overlap => "Walls may not overlap",
            Self::Crossing => "Walls may not cross",
            Self::NoPath => "A pawn has no path left",
            Self::NoWalls => "No walls left in the stock",
            Self::OffBoard => "That is off the board",
            Self::WallInTheWay => "A wall is in the way",
            Self::Occupied => "A pawn is on that tile",
            Self::StraightJump => "The jump must be straight",
            Self::TooFar => "A pawn moves one tile",
            Self::GameOver => "The game is over",
        }
    }
}

/// The pawns, the walls and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) pawns: [Tile; 2],
    pub(crate) mover: Side,
    stocks: [u8; 2],
    /// White's and Black's walls in turn, each at the stock that it left. The rest are `UNUSED`.
    placed: [Move; 2 * WALLS as usize],
}

const UNUSED: Move = Move(0);

impl Position {
    /// The start of a game.
    pub const START: Self = Self {
        board: Board::EMPTY,
        pawns: [Tile::new(SIZE / 2, 0), Tile::new(SIZE / 2, SIZE - 1)],
        mover: Side::White,
        stocks: [WALLS; 2],
        placed: [UNUSED; _],
    };

    /// The walls.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    pub fn mover(&self) -> Side {
        self.mover
    }

    /// Where a pawn stands.
    pub fn pawn(&self, side: Side) -> Tile {
        self.pawns[side as usize]
    }

    /// The walls that a side has left.
    pub fn stock(&self, side: Side) -> u8 {
        self.stocks[side as usize]
    }

    /// The walls that a side has placed, oldest first.
    pub fn walls(&self, side: Side) -> impl Iterator<Item = Move> {
        let stocks = (self.stock(side)..WALLS).rev();
        stocks.map(move |stock| self.placed[usize::from(2 * stock + side as u8)])
    }

    /// The side whose pawn is on its goal.
    pub fn winner(&self) -> Option<Side> {
        let has_won = |side: Side| side.wins_on(self.pawn(side)).then_some(side);
        has_won(self.mover.other()).or(has_won(self.mover))
    }

    /// The tiles that the pawn to move may go to.
    pub fn steps(&self) -> Steps {
        let mut steps = Steps::new();
        let (pawn, other) = (self.pawn(self.mover), self.pawn(self.mover.other()));
        self.board.steps(pawn, other, &mut steps);
        steps
    }

    /// Whether the side to move may play this. A wall is put on the board and taken off again.
    pub fn check(&mut self, play: Move) -> Result<(), Refusal> {
        self.check_for(play, Side::White)?;
        self.check_for(play, Side::Black)
    }

    /// Whether there is room for a wall, whatever it does to the paths.
    pub fn fit(&self, wall: Move) -> Result<(), Refusal> {
        self.board.fit(wall)
    }

    /// Half of [`check`](Self::check): of the two paths it looks only for that of `side`.
    pub(crate) fn check_for(&mut self, play: Move, side: Side) -> Result<(), Refusal> {
        if self.winner().is_some() {
            return Err(Refusal::GameOver);
        }
        if !play.is_wall() {
            return self.check_step(play.tile());
        }
        if self.stock(self.mover) == 0 {
            return Err(Refusal::NoWalls);
        }
        self.board.fit(play)?;
        self.board.toggle(play);
        let is_open = self.has_path(side);
        self.board.toggle(play);
        is_open.then_some(()).ok_or(Refusal::NoPath)
    }

    fn check_step(&self, tile: Tile) -> Result<(), Refusal> {
        if self.steps().contains(&tile) {
            return Ok(());
        }
        let (pawn, other) = (self.pawn(self.mover), self.pawn(self.mover.other()));
        Err(if tile == pawn || tile == other {
            Refusal::Occupied
        } else if adjoins(&Board::EMPTY, pawn, tile) {
            Refusal::WallInTheWay
        } else if !adjoins(&Board::EMPTY, pawn, other) || !adjoins(&Board::EMPTY, other, tile) {
            Refusal::TooFar
        } else if adjoins(&self.board, pawn, other) && adjoins(&self.board, other, tile) {
            Refusal::StraightJump
        } else {
            Refusal::WallInTheWay
        })
    }

    pub(crate) fn has_path(&self, side: Side) -> bool {
        self.board.has_path(side, self.pawn(side))
    }

    /// Plays a move that [`check`](Self::check) allows.
    pub(crate) fn make(&mut self, play: Move) {
        let side = self.mover;
        if play.is_wall() {
            self.stocks[side as usize] -= 1;
            self.placed[usize::from(2 * self.stock(side) + side as u8)] = play;
            self.board.toggle(play);
        } else {
            self.pawns[side as usize] = Tile(play.0);
        }
        self.mover = side.other();
    }

    /// Takes back the last move, before which its side's pawn stood on `from`.
    pub(crate) fn unmake(&mut self, play: Move, from: Tile) {
        let side = self.mover.other();
        self.mover = side;
        self.pawns[side as usize] = from;
        if play.is_wall() {
            self.placed[usize::from(2 * self.stock(side) + side as u8)] = UNUSED;
            self.stocks[side as usize] += 1;
            self.board.toggle(play);
        }
    }

    /// The number of different ways to play the next `depth` moves.
    pub fn perft(&mut self, depth: u8) -> u64 {
        if depth == 0 {
            return 1;
        }
        let (from, mut count) = (self.pawn(self.mover), 0);
        let steps = self.steps();
        let walls = (Move::HORIZONTAL..Move::VERTICAL + TILES).map(Move);
        for play in steps.iter().copied().map(Move::pawn).chain(walls) {
            if self.check(play).is_err() {
                continue;
            }
            if depth == 1 {
                count += 1;
            } else {
                self.make(play);
                count += self.perft(depth - 1);
                self.unmake(play, from);
            }
        }
        count
    }
}

/// Whether one step leads from one tile to the other.
fn adjoins(board: &Board, from: Tile, to: Tile) -> bool {
    let mut ways = board.ways(from.0) & EVERY_WAY;
    while ways != 0 && board::beyond(from.0, ways) != to.0 {
        ways = board::rest(ways);
    }
    ways != 0
}
