//! The rules: move counts, refusals, endings and time.

mod support;

use quoridor::{Allowance, BadTime, Game, Outcome, Position, Refusal, Side};
use support::{named, read};

fn played(start: &str, moves: &str) -> Game {
    let mut game = read(start);
    for name in moves.split_whitespace() {
        game.play(named(name)).unwrap();
    }
    game
}

const START: &str = "W: e1\nB: e9";

#[test]
fn perft_has_the_published_counts() {
    for row in support::perft_rows() {
        let mut position = *read(&row.text).position();
        let counts = [1, 2, 3].map(|depth| position.perft(depth));
        assert_eq!(counts, row.counts, "{}", row.name);
    }
}

#[test]
#[ignore = "slow"]
fn perft_4_from_the_start() {
    let mut position = Position::START;
    assert_eq!(position.perft(4), 247_569_030);
}

#[test]
fn a_forbidden_move_has_its_reason_and_changes_nothing() {
    use Refusal::*;
    let ten = "W: e1,a1h,a2h,a3h,a4h,a5h,a6h,a7h,a8h,c2h,c3h\nB: e9";
    for (start, name, refusal) in [
        ("W: e1,c3h\nB: e9", "c3h", Overlap),
        ("W: e1,c3h\nB: e9", "b3h", Overlap),
        ("W: e1,c3v\nB: e9", "c4v", Overlap),
        ("W: e1,c3h\nB: e9", "c3v", Crossing),
        ("W: e1,d1v,f1v\nB: e9", "e2h", NoPath),
        ("W: e1,d8v,f8v\nB: e9", "e7h", NoPath),
        (ten, "g5v", NoWalls),
        ("W: e1,e1h\nB: e9", "e2", WallInTheWay),
        ("W: e4,e5h\nB: e5", "e6", WallInTheWay),
        ("W: e4,e4h\nB: e5", "e6", WallInTheWay),
        ("W: e4,e5h\nB: e5,d5v", "d5", WallInTheWay),
        ("W: e4\nB: e5", "d5", StraightJump),
        ("W: e4\nB: e5", "e5", Occupied),
        (START, "e1", Occupied),
        (START, "e3", TooFar),
        (START, "d2", TooFar),
        ("W: i1\nB: e9", "a2", TooFar),
        ("B: c3\nW: f9", "c2", GameOver),
    ] {
        let mut game = read(start);
        assert_eq!(game.play(named(name)), Err(refusal), "{name} in {start}");
        assert_eq!(game.position(), read(start).position());
    }
}

#[test]
fn a_pawn_jumps_straight_or_else_to_the_sides() {
    for (start, steps) in [
        ("W: e4\nB: e5", "d4 e3 e6 f4"),
        ("W: e4,e5h\nB: e5", "d4 d5 e3 f4 f5"),
        ("W: e8\nB: e9", "d8 d9 e7 f8 f9"),
        ("B: b5\nW: a5", "a4 a6 b4 b6 c5"),
    ] {
        let tiles = read(start).position().steps();
        let mut names: Vec<_> = (tiles.iter())
            .map(|&tile| quoridor::Move::pawn(tile).to_string())
            .collect();
        names.sort();
        assert_eq!(names.join(" "), steps);
    }
}

#[test]
fn the_far_row_wins_and_undo_plays_on() {
    let mut game = played("B: a2\nW: e5", "a1");
    assert_eq!(game.outcome(), Some(Outcome::Goal(Side::Black)));
    assert_eq!(game.undo(), Some(named("a1")));
    assert_eq!((game.outcome(), game.undo()), (None, None));
    assert_eq!(game.position(), read("B: a2\nW: e5").position());
}

#[test]
fn the_third_time_of_a_position_is_a_draw() {
    let shuffle = "e2 e8 e1 e9 ";
    for before in ["", "a1h a8h ", "d1 a8h e1 h8h ", "a1h "] {
        let shuffle = if before == "a1h " {
            "e8 e2 e9 e1 "
        } else {
            shuffle
        };
        let mut game = played(START, &format!("{before}{shuffle}{shuffle}"));
        assert_eq!(game.outcome(), Some(Outcome::Repetition), "{before}");
        game.undo();
        assert_eq!(game.outcome(), None);
    }
    let interrupted = played(START, &format!("{shuffle} a1h a8h {shuffle}"));
    assert_eq!(interrupted.outcome(), None);
}

#[test]
fn a_game_is_drawn_when_its_record_is_full() {
    let mut game = Game::new();
    let mut random = fastrand::Rng::with_seed(1);
    while game.ply() < Game::MOST_PLIES {
        let steps = game.position().steps();
        let play = quoridor::Move::pawn(steps[random.usize(..steps.len())]);
        game.play(play).unwrap();
        if !matches!(game.outcome(), None | Some(Outcome::Draw)) {
            (0..3).for_each(|_| _ = game.undo());
        }
    }
    assert_eq!(game.outcome(), Some(Outcome::Draw));
    let text = support::game_text(&mut game);
    assert_eq!(read(&text).moves(), game.moves());
    let longer = text.replace("1/2-1/2", "251. a1h");
    let error = quoridor::file::read(longer.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "line 251: The file is too long");
}

#[test]
fn a_time_is_taken_or_refused() {
    for (fields, seconds) in [([5, 0], 300), ([0, 1], 1), ([5, 30], 330), ([99, 59], 5999)] {
        let time = Allowance::new(fields).unwrap();
        assert_eq!((time.seconds(), time.fields()), (seconds, fields));
    }
    assert_eq!(Allowance::new([100, 0]), Err(BadTime::Range));
    assert_eq!(Allowance::new([5, 60]), Err(BadTime::Range));
    assert_eq!(Allowance::new([0, 0]), Err(BadTime::Zero));
}

#[test]
fn a_time_counts_down_to_nothing() {
    let mut time = Allowance::new([99, 59]).unwrap();
    for left in (0..5999).rev().chain([0]) {
        time.tick();
        let fields = [(left / 60) as u8, (left % 60) as u8];
        assert_eq!((time.seconds(), time.fields()), (left, fields));
    }
}
