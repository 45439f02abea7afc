//! Seeded matches between the machine's levels and a simple player, and the proof of puzzles.

pub mod proof;

use std::collections::VecDeque;

use fastrand::Rng;
use quoridor::{Game, Heading, Level, Move, Orientation, Position, SIZE, Search, Side, Tile};

#[derive(Clone, Copy, Debug)]
pub enum Player {
    /// With the effort that it has on a C64.
    Machine(Level),
    /// Plays the move after which the other side's shortest path most exceeds its own, and chooses
    /// at random among equals.
    Greedy,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

pub fn legal_moves(position: &Position) -> Vec<Move> {
    let tiles = (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| Tile::new(column, row)));
    let moves = tiles.flat_map(|tile| {
        let [across, up] = [Orientation::Horizontal, Orientation::Vertical];
        [
            Move::pawn(tile),
            Move::wall(tile, across),
            Move::wall(tile, up),
        ]
    });
    let mut position = *position;
    moves.filter(|&play| position.check(play).is_ok()).collect()
}

/// By a plain breadth-first search, which shares nothing with the opponent's.
pub fn distance(position: &Position, side: Side) -> i32 {
    use Heading::*;
    let goal = if side == Side::White { SIZE - 1 } else { 0 };
    let mut seen = [[false; SIZE as usize]; SIZE as usize];
    let mut queue = VecDeque::from([(position.pawn(side), 0)]);
    loop {
        let (tile, steps) = queue.pop_front().expect("each side has a path");
        let (column, row) = (tile.column(), tile.row());
        if row == goal {
            return steps;
        }
        for (heading, right, up) in [(North, 0, 1), (South, 0, -1), (East, 1, 0), (West, -1, 0)] {
            let (column, row) = (
                column.wrapping_add_signed(right),
                row.wrapping_add_signed(up),
            );
            if position.board().is_open(tile, heading)
                && !std::mem::replace(&mut seen[usize::from(row)][usize::from(column)], true)
            {
                queue.push_back((Tile::new(column, row), steps + 1));
            }
        }
    }
}

fn greedy(game: &mut Game, random: &mut Rng) -> Move {
    let side = game.position().mover();
    let mut moves = legal_moves(game.position());
    random.shuffle(&mut moves);
    let lead = |&play: &Move| {
        game.play_checked(play);
        let position = game.position();
        let lead = distance(position, side.other()) - distance(position, side);
        let has_won = position.winner().is_some();
        game.undo();
        (has_won, lead)
    };
    moves.into_iter().max_by_key(lead).expect("a legal move")
}

/// Two to six plies, each a random pawn move or, one time in three, a random wall.
pub fn opening(random: &mut Rng) -> Game {
    let mut game = Game::new();
    for _ in 0..random.u8(2..=6) {
        let is_wall = random.u8(..3) == 0;
        let mut moves = legal_moves(game.position());
        moves.retain(|play| play.is_wall() == is_wall);
        game.play_checked(moves[random.usize(..moves.len())]);
    }
    game
}

/// Plays from opening number `seed` to the end. The players are White's and Black's.
pub fn play_game(players: [Player; 2], seed: u64) -> Game {
    let mut random = Rng::with_seed(seed);
    let mut game = opening(&mut random);
    let mut search = Search::new();
    while game.outcome().is_none() {
        let play = match players[game.position().mover() as usize] {
            Player::Machine(level) => {
                search.solve(game.position(), level, Level::MOST_EFFORT, seed as u8)
            }
            Player::Greedy => greedy(&mut game, &mut random),
        };
        game.play(play).expect("a player's move is legal");
    }
    game
}

/// Plays each opening twice, with the colours changed, and counts for the first player.
pub fn play_match(first: Player, second: Player, games: u32) -> Tally {
    let mut tally = Tally::default();
    for number in 0..games {
        let (side, players) = match number % 2 {
            0 => (Side::White, [first, second]),
            _ => (Side::Black, [second, first]),
        };
        let game = play_game(players, u64::from(number / 2));
        match game.outcome().and_then(|outcome| outcome.winner()) {
            Some(winner) if winner == side => tally.won += 1,
            Some(_) => tally.lost += 1,
            None => tally.drawn += 1,
        }
    }
    tally
}
