//! The opponent's play.

mod support;

use quoridor::{Game, Level, Search, Side};
use quoridor_matches::Player::{Greedy, Machine};
use support::read;

fn best(position: &str) -> String {
    let game = read(position);
    (Search::new().solve(game.position(), Level::Hard, Level::MOST_EFFORT, 0)).to_string()
}

#[test]
fn it_takes_a_win_and_stops_one() {
    assert_eq!(best("W: c7,f3h,a5v,g6h\nB: c8,d7v,e2h,a8h"), "c9");
    assert!(["d1h", "e1h"].contains(&best("W: a3\nB: e2").as_str()));
}

#[test]
fn the_top_level_wins_nine_games_in_ten_against_the_greedy_player() {
    let tally = quoridor_matches::play_match(Machine(Level::Hard), Greedy, 200);
    assert!(tally.won >= 180, "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn each_level_beats_the_one_below_but_not_by_too_much() {
    for &[lower, higher] in Level::ALL.array_windows() {
        let tally = quoridor_matches::play_match(Machine(higher), Machine(lower), 200);
        assert!((120..=164).contains(&tally.won), "{higher:?}: {tally:?}");
    }
}

#[test]
fn with_any_budget_it_plays_legally_and_remembers_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut search = Search::new();
    for _ in 0..100 {
        let mut game = Game::new();
        while game.outcome().is_none() {
            let (position, effort) = (game.position(), random.u8(..6).pow(2));
            let variation = random.u8(..);
            let found = search.solve(position, Level::Hard, effort, variation);
            let afresh = Search::new().solve(position, Level::Hard, effort, variation);
            assert_eq!(found, afresh);
            let moves = quoridor_matches::legal_moves(position);
            assert!(moves.contains(&found));
            let any = moves[random.usize(..moves.len())];
            game.play(if random.bool() { found } else { any }).unwrap();
        }
    }
}

#[test]
fn the_easy_level_keeps_six_walls() {
    let stocks = (0..20).map(|seed| {
        let game = quoridor_matches::play_game([Machine(Level::Easy), Greedy], seed);
        game.position().stock(Side::White)
    });
    assert_eq!(stocks.min(), Some(6));
}

#[test]
fn with_no_walls_left_it_takes_a_shortest_path() {
    let text = "W: d2,a1h,a2h,a3h,a4h,a5h,a6h,a7h,a8h,c2h,c3h
                B: a9,h1h,h2h,h3h,h4h,h5h,h6h,h7h,h8h,f6h,f7h";
    let mut game = read(text);
    let side = game.position().mover();
    let before = quoridor_matches::distance(game.position(), side);
    game.play(support::named(&best(text))).unwrap();
    assert_eq!(
        quoridor_matches::distance(game.position(), side),
        before - 1
    );
}

#[test]
fn thinking_ahead_finds_the_same_move_and_the_true_paths() {
    let mut search = Search::new();
    for seed in 0..6 {
        let mut game = quoridor_matches::play_game([Machine(Level::Medium); 2], seed);
        game.back();
        while let Some(play) = game.back() {
            search.survey_after(game.position(), Some(play));
            search.go_on(Level::Hard, 30, 9);
            while search.step() {}
            game.forward();
            let position = game.position();
            let afresh = Search::new().solve(position, Level::Hard, 30, 9);
            assert_eq!(search.answer(), Some(afresh));
            for side in [Side::White, Side::Black] {
                let steps = quoridor_matches::distance(position, side);
                assert_eq!(search.distance(side), Some(steps as u8));
                assert_eq!(search.path(side).count(), steps as usize);
            }
            game.back();
        }
    }
}

#[test]
fn a_survey_sees_that_a_wall_would_shut_a_pawn_in() {
    let (game, mut search) = (read("W: e1,d1v\nB: e9,f1v"), Search::new());
    search.survey_after(game.position(), Some(support::named("e2h")));
    search.go_on(Level::Hard, Level::MOST_EFFORT, 0);
    while search.step() {}
    assert_eq!(
        (search.distance(Side::White), search.answer()),
        (None, None)
    );
}

#[test]
fn the_book_takes_no_effort_and_has_several_lines() {
    let mut lines = std::collections::HashSet::new();
    for variation in 0..4 {
        let (mut game, mut search) = (Game::new(), Search::new());
        for _ in 0..8 {
            let play = search.solve(game.position(), Level::Hard, 100, variation);
            assert_eq!(search.effort_left(), 100);
            game.play(play).unwrap();
        }
        lines.insert(support::game_text(&mut game));
    }
    assert_eq!(lines.len(), 4);
}
