//! What the tests share.
#![allow(dead_code)]

use quoridor::{Game, Move, Position, file};

pub struct PerftRow {
    pub name: &'static str,
    pub text: String,
    /// At depths 1 to 3.
    pub counts: [u64; 3],
}

pub fn perft_rows() -> impl Iterator<Item = PerftRow> {
    include_str!("../data/perft.tsv")
        .lines()
        .skip(1)
        .map(|line| {
            let fields: Vec<_> = line.split('\t').collect();
            PerftRow {
                name: fields[0],
                text: format!("{}\n{}\n", fields[1], fields[2]),
                counts: [3, 4, 5].map(|field| fields[field].parse().unwrap()),
            }
        })
}

pub fn read(text: &str) -> Game {
    file::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

pub fn named(name: &str) -> Move {
    Move::named(name.as_bytes()).unwrap()
}

pub fn position_text(position: &Position) -> String {
    let mut text = String::new();
    file::write_position(position, &mut |byte| text.push(byte.into()));
    text
}

pub fn game_text(game: &mut Game) -> String {
    let mut text = String::new();
    file::write_game(game, &mut |byte| text.push(byte.into()));
    text
}
