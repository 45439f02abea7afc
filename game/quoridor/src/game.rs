//! A game: its moves, how it ended, and a place in it.

use crate::{Move, Position, Refusal, Side, Tile};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side reached its goal.
    Goal(Side),
    /// This side won, as the other resigned. A file's result reads so, whatever its cause was.
    Resignation(Side),
    /// This side won, as the other's time ran out.
    Time(Side),
    /// The same position came three times.
    Repetition,
    /// A file says that it was drawn, or the game reached [`Game::MOST_PLIES`].
    Draw,
}

impl Outcome {
    /// The side that won, unless it is a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Goal(side) | Self::Resignation(side) | Self::Time(side) => Some(side),
            Self::Repetition | Self::Draw => None,
        }
    }
}

/// The moves of a game, and the position after some of them.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub(crate) position: Position,
    /// Where the pawns stood before the first move.
    pub(crate) origins: [Tile; 2],
    pub(crate) outcome: Option<Outcome>,
    ply: u16,
    plies: u16,
    pub(crate) moves: [Move; Self::MOST_PLIES as usize],
}

impl Game {
    /// A game is drawn when it has this many moves of either side.
    pub const MOST_PLIES: u16 = 500;

    /// A game at its start.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            position: Position::START,
            origins: Position::START.pawns,
            outcome: None,
            ply: 0,
            plies: 0,
            moves: [Move(0); _],
        }
    }

    /// Goes back to the start, and forgets all moves.
    pub fn restart(&mut self) {
        (self.position, self.origins) = (Position::START, Position::START.pawns);
        (self.outcome, self.ply, self.plies) = (None, 0, 0);
    }

    /// The position after [`ply`](Self::ply) moves.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many of the moves are on the board.
    pub fn ply(&self) -> u16 {
        self.ply
    }

    /// Every move, of both sides in turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..usize::from(self.plies)]
    }

    /// The side that has the first of the moves: White, unless the game began from a position.
    pub fn first_mover(&self) -> Side {
        match self.ply % 2 {
            0 => self.position.mover,
            _ => self.position.mover.other(),
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the side to move may play this, as far as the path of `side` is concerned. A move is
    /// legal if it passes for both sides. Each half fits in a frame of a C64.
    pub fn check_for(&mut self, play: Move, side: Side) -> Result<(), Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        self.position.check_for(play, side)
    }

    /// Plays a move, or says why it is forbidden.
    pub fn play(&mut self, play: Move) -> Result<(), Refusal> {
        self.check_for(play, Side::White)?;
        self.check_for(play, Side::Black)?;
        self.play_checked(play);
        Ok(())
    }

    /// Plays a move that [`check_for`](Self::check_for) has allowed, or that a search has found.
    pub fn play_checked(&mut self, play: Move) {
        self.moves[usize::from(self.ply)] = play;
        self.plies = self.ply + 1;
        self.forward();
        self.judge();
    }

    pub(crate) fn judge(&mut self) {
        self.outcome = if let Some(side) = self.position.winner() {
            Some(Outcome::Goal(side))
        } else if self.is_third_time() {
            Some(Outcome::Repetition)
        } else {
            (self.plies == Self::MOST_PLIES).then_some(Outcome::Draw)
        };
    }

    /// Ends the game for a reason that is not on the board.
    pub fn end(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
    }

    /// Takes back the last move on the board, and forgets it, any after it and the outcome.
    pub fn undo(&mut self) -> Option<Move> {
        let play = self.back()?;
        self.plies = self.ply;
        self.outcome = None;
        Some(play)
    }

    /// Shows the position one move earlier, and returns that move.
    pub fn back(&mut self) -> Option<Move> {
        self.ply = self.ply.checked_sub(1)?;
        let play = self.moves[usize::from(self.ply)];
        let from = self.pawn_before(self.ply, self.position.mover.other());
        self.position.unmake(play, from);
        Some(play)
    }

    /// Shows the position one move later, and returns that move.
    pub fn forward(&mut self) -> Option<Move> {
        let play = *self.moves().get(usize::from(self.ply))?;
        self.ply += 1;
        self.position.make(play);
        Some(play)
    }

    /// Where the pawn of `side` stood when its turn came at `ply`.
    fn pawn_before(&self, mut ply: u16, side: Side) -> Tile {
        while let Some(earlier) = ply.checked_sub(2) {
            let play = self.moves[usize::from(earlier)];
            if !play.is_wall() {
                return play.tile();
            }
            ply = earlier;
        }
        self.origins[side as usize]
    }

    /// Walls stay, so only the positions since the last of them can be the same as this one.
    fn is_third_time(&self) -> bool {
        let (mover, other) = (self.position.mover, self.position.mover.other());
        let (mut ply, mut times) = (self.ply, 1u8);
        while let Some(earlier) = ply.checked_sub(2) {
            ply = earlier;
            if self.moves[usize::from(ply)].is_wall() || self.moves[usize::from(ply + 1)].is_wall()
            {
                break;
            }
            if self.pawn_before(ply, mover) == self.position.pawn(mover)
                && self.pawn_before(ply + 1, other) == self.position.pawn(other)
            {
                times += 1;
            }
        }
        times >= 3
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}
