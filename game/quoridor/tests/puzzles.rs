//! The puzzles are what they claim to be.

mod support;

use quoridor::{Game, Level, Outcome, PUZZLES, Record, Search, Side};
use quoridor_matches::proof::{Prover, State};

fn set_up(index: usize) -> Game {
    let mut game = Game::new();
    PUZZLES[index].set_up(&mut game);
    game
}

#[test]
fn each_is_a_legal_position_with_one_first_move_which_the_hint_finds_and_no_quicker_win() {
    assert!(PUZZLES.is_sorted_by_key(|puzzle| puzzle.task.moves));
    let lines = include_str!("../../../assets/quoridor/puzzles.txt").lines();
    for (index, line) in lines.enumerate() {
        let (game, moves) = (set_up(index), PUZZLES[index].task.moves);
        let read = support::read(&line[2..].replace(" B", "\nB"));
        assert_eq!(game.position(), read.position());
        let wins = |moves| Prover::EXACT.winning_moves(State::of(game.position()), moves);
        let hint = Search::new().solve(game.position(), Level::Hard, Level::HINT_EFFORT, 0);
        assert_eq!(wins(moves).unwrap(), [hint], "{line}");
        assert_eq!(wins(moves - 1).unwrap(), [], "{line}");
    }
}

#[test]
fn the_proof_beats_the_machine_by_the_games_own_rules() {
    for (index, puzzle) in PUZZLES.iter().enumerate() {
        let mut game = set_up(index);
        while game.outcome().is_none() {
            let (position, side) = (game.position(), game.position().mover());
            let state = State::of(position);
            let legal = quoridor_matches::legal_moves(position);
            assert_eq!(state.moves(side as usize).count(), legal.len());
            let play = match side {
                Side::Black => Search::new().solve(position, Level::Hard, Level::MOST_EFFORT, 0),
                // A win that is found is sure, so the quicker searches are tried first.
                Side::White => (0..=puzzle.task.moves)
                    .find_map(|most_jumps| {
                        let prover = Prover {
                            positions_left: 5_000_000,
                            most_jumps,
                        };
                        prover
                            .winning_moves(state, puzzle.task.moves_left(&game))?
                            .pop()
                    })
                    .unwrap_or_else(|| panic!("no win in puzzle {index} at ply {}", game.ply())),
            };
            game.play(play).unwrap();
            puzzle.task.judge(&mut game);
        }
        assert_eq!(game.outcome(), Some(Outcome::Goal(Side::White)));
    }
}

#[test]
fn a_record_keeps_puzzles_and_counts_apart() {
    let (mut ours, mut theirs) = (Record::default(), Record::default());
    (0..300).for_each(|_| ours.count(Level::Hard, false));
    ours.solve(0);
    theirs.count(Level::Hard, true);
    theirs.solve(1);
    theirs.solve(29);
    Record::merge(&mut ours.0, &theirs.0);
    assert_eq!(ours.0, [0, 0, 0, 0, 0, 0, 1, 255, 3, 0, 0, 32]);
    assert_eq!(ours.solved(), 3);
    assert_eq!(ours.against(Level::Hard), [1, 255]);
    assert!(
        (0..30)
            .filter(|&index| ours.has_solved(index))
            .eq([0, 1, 29])
    );
}
