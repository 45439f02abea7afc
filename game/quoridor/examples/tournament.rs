//! `tournament` plays 200 seeded games for each pair of players, and prints a table.

use quoridor::Level::{Easy, Hard, Medium};
use quoridor_matches::Player::{Greedy, Machine};

const GAMES: u32 = 200;

fn main() {
    println!("| player | against | won | drawn | lost |\n|---|---|---|---|---|");
    for (first, second) in [
        (Machine(Hard), Greedy),
        (Machine(Medium), Greedy),
        (Machine(Easy), Greedy),
        (Machine(Hard), Machine(Medium)),
        (Machine(Medium), Machine(Easy)),
    ] {
        let quoridor_matches::Tally { won, drawn, lost } =
            quoridor_matches::play_match(first, second, GAMES);
        println!("| {first:?} | {second:?} | {won} | {drawn} | {lost} |");
    }
}
