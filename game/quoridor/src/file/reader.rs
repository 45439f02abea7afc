//! Reads either form, in ASCII or PETSCII, with no more memory than one word.

use crate::{Game, Move, Outcome, Refusal, SIZE, Side};

/// A longer file is refused. The longest game takes under a quarter of this.
pub const MOST_BYTES: u16 = 16_384;

const LONGEST_WORD: usize = "1/2-1/2".len();

/// What is wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It has no word in it.
    Empty,
    /// It has over [`MOST_BYTES`], or over [`Game::MOST_PLIES`] moves.
    TooLong,
    /// A line starts with something else than a side, a move's number or a result.
    Line,
    /// A position does not have one line for each side.
    Sides,
    /// A side's line does not start with a tile of the board.
    Pawn,
    /// Something after the pawn is not a wall from a1h to h8v.
    Wall,
    /// A side has more than ten walls.
    TooManyWalls,
    /// A line does not have the next number.
    Number,
    /// A word is not a move on the board.
    Move,
    /// A line has too many moves, or too few.
    Pair,
    /// The result is not the one on the board.
    Result,
    /// A move or the position breaks a rule.
    Illegal(Refusal),
}

impl Fault {
    /// The reason, in at most 30 characters.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Empty => "The file is empty",
            Self::TooLong => "The file is too long",
            Self::Line => "Not a position or a game",
            Self::Sides => "Needs one W: and one B: line",
            Self::Pawn => "The pawn is not on a1 to i9",
            Self::Wall => "Not a wall from a1h to h8v",
            Self::TooManyWalls => "More than ten walls",
            Self::Number => "Wrong move number",
            Self::Move => "Not a move on the board",
            Self::Pair => "A line needs two moves",
            Self::Result => "Wrong result",
            Self::Illegal(refusal) => refusal.text(),
        }
    }
}

/// A fault and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// The line, from 1. Blank ones count.
    pub line: u16,
    /// What is wrong there.
    pub fault: Fault,
}

impl core::fmt::Display for Error {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.fault.text())
    }
}

impl core::error::Error for Error {}

/// Which way round a file has been read. Some programs start White on e9, and no file says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// White starts on e1, as the moves show or as the reader was told.
    Usual,
    /// White starts on e9, so the board has been mirrored.
    Mirrored,
    /// As if White starts on e1, which is the likelier way.
    Assumed,
    /// As if White starts on e1, though the pawns have then met or passed each other. On e9 it would
    /// be an earlier position of a game, so the player should be asked.
    Doubtful,
}

/// Reads a whole file. A position gives a game with no moves.
pub fn read(bytes: &[u8]) -> Result<Game, Error> {
    Reader::new().read(bytes).copied()
}

/// What the next word of the line should be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Label,
    Pawn,
    Wall,
    FirstMove,
    SecondMove,
    NoMove,
    /// The result has been read.
    Nothing,
}

/// Builds a game of its own, so that a bad file spoils no other.
pub struct Reader {
    expect: Expect,
    word: heapless::Vec<u8, LONGEST_WORD, u8>,
    previous: u8,
    bytes: u16,
    line: u16,
    /// The last line that had a word.
    filled_line: u16,
    /// The position's lines so far.
    sides: u8,
    /// The numbered lines so far.
    number: u8,
    /// Whether the file starts White on e9. Its first pawn move tells, and so does a pawn that is to
    /// move on row 1 or 9.
    is_mirrored: Option<bool>,
    /// A move has come after the winning one, and has been passed over.
    has_reply: bool,
    game: Game,
}

impl Reader {
    /// A reader at the start of a file.
    #[inline(always)]
    pub const fn new() -> Self {
        Self::knowing(None)
    }

    /// The same, told whether White starts on e9 if that is known.
    #[inline(always)]
    pub const fn knowing(is_mirrored: Option<bool>) -> Self {
        Self {
            expect: Expect::Label,
            word: heapless::Vec::new(),
            previous: 0,
            bytes: 0,
            line: 1,
            filled_line: 0,
            sides: 0,
            number: 0,
            is_mirrored,
            has_reply: false,
            game: Game::new(),
        }
    }

    /// Takes the next byte. After an error the reader is of no more use.
    pub fn feed(&mut self, byte: u8) -> Result<(), Error> {
        self.take(byte).map_err(|fault| Error {
            line: self.line,
            fault,
        })
    }

    /// Ends the file, and gives the game at its last move.
    pub fn finish(&mut self) -> Result<&Game, Error> {
        let fault = match self.end_line() {
            Err(fault) => fault,
            _ if self.sides == 1 => Fault::Sides,
            _ if self.sides == 0 && self.number == 0 => Fault::Empty,
            _ => return Ok(&self.game),
        };
        let line = self.filled_line.max(1);
        Err(Error { line, fault })
    }

    /// Takes a whole file, and ends it.
    pub fn read(&mut self, bytes: &[u8]) -> Result<&Game, Error> {
        bytes.iter().try_for_each(|&byte| self.feed(byte))?;
        self.finish()
    }

    /// The game as far as it has been read.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Which way round the finished file has been read.
    pub fn reading(&self) -> Reading {
        let [white, black] = self.game.position.pawns;
        match self.is_mirrored {
            Some(true) => Reading::Mirrored,
            Some(false) => Reading::Usual,
            None if white.row() < black.row() => Reading::Assumed,
            None => Reading::Doubtful,
        }
    }

    fn orient(&self, play: Move) -> Move {
        match self.is_mirrored {
            Some(true) => play.mirrored(),
            _ => play,
        }
    }

    fn take(&mut self, byte: u8) -> Result<(), Fault> {
        const SHIFTED_SPACE: u8 = 0xA0;
        const END_OF_FILE: u8 = 0x1A;
        self.bytes += 1;
        if self.bytes > MOST_BYTES {
            return Err(Fault::TooLong);
        }
        // Without its zeros and its byte-order mark, UTF-16 is ASCII too.
        if byte == 0 || self.bytes <= 3 && matches!(byte, 0xEF | 0xBB | 0xBF | 0xFE | 0xFF) {
            return Ok(());
        }
        let previous = core::mem::replace(&mut self.previous, byte);
        let character = match byte {
            b'\n' if previous == b'\r' => return Ok(()),
            b'\n' | b'\r' => {
                self.end_line()?;
                self.line += 1;
                return Ok(());
            }
            b' ' | b'\t' | b',' | b':' | b'.' | SHIFTED_SPACE | END_OF_FILE => {
                return self.end_word();
            }
            // ASCII's capitals are PETSCII's small letters, and its capitals are 128 further on.
            _ if (byte & 0x7F).is_ascii_uppercase() => byte & 0x7F | 0x20,
            _ => byte,
        };
        self.filled_line = self.line;
        self.word.push(character).map_err(|_| self.misfit())
    }

    /// The fault of a word that is not what the line needs next.
    fn misfit(&self) -> Fault {
        match self.expect {
            Expect::Label => Fault::Line,
            Expect::Pawn => Fault::Pawn,
            Expect::Wall => Fault::Wall,
            Expect::FirstMove | Expect::SecondMove => Fault::Move,
            Expect::NoMove => Fault::Pair,
            Expect::Nothing => Fault::Illegal(Refusal::GameOver),
        }
    }

    fn end_line(&mut self) -> Result<(), Fault> {
        self.end_word()?;
        match self.expect {
            Expect::Pawn => return Err(Fault::Pawn),
            Expect::Wall => self.end_side()?,
            Expect::Nothing => return Ok(()),
            _ => {}
        }
        self.expect = Expect::Label;
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), Fault> {
        if self.word.is_empty() {
            return Ok(());
        }
        self.expect = match (self.expect, Move::named(&self.word)) {
            (Expect::Pawn, Some(pawn)) if !pawn.is_wall() => self.stand(pawn),
            (Expect::Wall, Some(wall)) if wall.is_wall() => self.place(self.orient(wall))?,
            (Expect::FirstMove | Expect::SecondMove, Some(play)) => self.play(play)?,
            (Expect::Pawn | Expect::Wall | Expect::Nothing, _) => return Err(self.misfit()),
            _ => self.label()?,
        };
        self.word.clear();
        Ok(())
    }

    /// Reads what starts a line, or a result, which may also end one.
    fn label(&mut self) -> Result<Expect, Fault> {
        match self.word[..] {
            [b'1', b'-', b'0'] => self.end_game(Outcome::Resignation(Side::White)),
            [b'0', b'-', b'1'] => self.end_game(Outcome::Resignation(Side::Black)),
            _ if self.word == *b"1/2-1/2" => self.end_game(Outcome::Draw),
            _ if self.expect != Expect::Label => Err(self.misfit()),
            [letter @ (b'w' | b'b')] => self.begin_side(match letter {
                b'w' => Side::White,
                _ => Side::Black,
            }),
            _ => self.begin_pair(),
        }
    }

    fn begin_side(&mut self, side: Side) -> Result<Expect, Fault> {
        let mover = &mut self.game.position.mover;
        if self.number != 0 || self.sides == 2 || self.sides == 1 && side != *mover {
            return Err(Fault::Sides);
        }
        *mover = side;
        Ok(Expect::Pawn)
    }

    fn stand(&mut self, pawn: Move) -> Expect {
        let side = self.game.position.mover;
        // A side that has won is never the one to move, so on an end row it is at home.
        let is_on_goal = side.wins_on(pawn.tile());
        if self.sides == 0 && (is_on_goal || side.other().wins_on(pawn.tile())) {
            self.is_mirrored.get_or_insert(is_on_goal);
        }
        self.game.position.pawns[side as usize] = self.orient(pawn).tile();
        Expect::Wall
    }

    fn place(&mut self, wall: Move) -> Result<Expect, Fault> {
        let position = &mut self.game.position;
        let side = position.mover;
        if position.stock(side) == 0 {
            return Err(Fault::TooManyWalls);
        }
        position.board.fit(wall).map_err(Fault::Illegal)?;
        position.make(wall);
        position.mover = side;
        Ok(Expect::Wall)
    }

    fn end_side(&mut self) -> Result<(), Fault> {
        let position = &mut self.game.position;
        let side = position.mover;
        position.mover = side.other();
        self.sides += 1;
        let is_whole = self.sides == 2;
        if is_whole && position.pawns[0] == position.pawns[1] {
            return Err(Fault::Illegal(Refusal::Occupied));
        }
        if !position.has_path(side) || is_whole && !position.has_path(side.other()) {
            return Err(Fault::Illegal(Refusal::NoPath));
        }
        self.game.origins = position.pawns;
        self.game.judge();
        Ok(())
    }

    fn begin_pair(&mut self) -> Result<Expect, Fault> {
        let mut number = 0u16;
        for character in &self.word {
            if !character.is_ascii_digit() || number > Game::MOST_PLIES {
                return Err(Fault::Line);
            }
            number = number * 10 + u16::from(character - b'0');
        }
        if self.sides == 1 {
            return Err(Fault::Sides);
        }
        if self.has_reply {
            return Err(Fault::Illegal(Refusal::GameOver));
        }
        if self.sides == 2 {
            // Only this program writes moves after a position.
            self.is_mirrored.get_or_insert(false);
        }
        if self.game.ply() != 2 * u16::from(self.number) {
            return Err(Fault::Pair);
        }
        self.number += 1;
        if number != u16::from(self.number) {
            return Err(Fault::Number);
        }
        Ok(Expect::FirstMove)
    }

    fn play(&mut self, play: Move) -> Result<Expect, Fault> {
        // Some programs let the loser reply to the winning move.
        if self.game.ply() != 0 && self.game.position.winner().is_some() {
            self.has_reply = true;
            return Ok(Expect::NoMove);
        }
        if self.is_mirrored.is_none() && !play.is_wall() {
            let is_far = play.tile().row() > SIZE / 2;
            let is_mirrored = is_far == (self.game.position.mover == Side::White);
            self.is_mirrored = Some(is_mirrored);
            if is_mirrored {
                self.mirror_walls();
            }
        }
        let play = self.orient(play);
        if self.game.ply() == Game::MOST_PLIES {
            return Err(Fault::TooLong);
        }
        // Not `Game::play`: other programs may play on after a repetition.
        self.game.position.check(play).map_err(Fault::Illegal)?;
        self.game.play_checked(play);
        Ok(match self.expect {
            Expect::FirstMove => Expect::SecondMove,
            _ => Expect::NoMove,
        })
    }

    /// No pawn has moved, so the walls so far are as legal in the mirror.
    fn mirror_walls(&mut self) {
        while let Some(wall) = self.game.back() {
            self.game.moves[usize::from(self.game.ply())] = wall.mirrored();
        }
        while self.game.forward().is_some() {}
    }

    fn end_game(&mut self, result: Outcome) -> Result<Expect, Fault> {
        if self.sides != 2 && self.number == 0 {
            return Err(Fault::Line);
        }
        match self.game.outcome {
            Some(outcome) if outcome.winner() == result.winner() => {}
            Some(Outcome::Goal(_)) => return Err(Fault::Result),
            _ => self.game.end(result),
        }
        Ok(Expect::Nothing)
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}
