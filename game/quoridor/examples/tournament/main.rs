//! `tournament` plays 200 seeded games for each pair of players, and prints a table.

mod matches;

use matches::Player::{Greedy, Machine};
use quoridor::Level::{Easy, Hard, Medium};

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
        let matches::Tally { won, drawn, lost } = matches::play_match(first, second, GAMES);
        println!("| {first:?} | {second:?} | {won} | {drawn} | {lost} |");
    }
}
