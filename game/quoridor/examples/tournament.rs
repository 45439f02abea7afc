//! `tournament` plays 200 seeded games for each pair of players, and prints the results.

use quoridor::Level::{Easy, Hard, Medium, Mild};
use quoridor_matches::Player::{Greedy, Machine};

const GAMES: u32 = 200;

fn main() {
    for (level, name, second) in [
        (Hard, "Greedy", Greedy),
        (Medium, "Greedy", Greedy),
        (Mild, "Greedy", Greedy),
        (Easy, "Greedy", Greedy),
        (Hard, "Medium", Machine(Medium)),
        (Medium, "Mild", Machine(Mild)),
        (Mild, "Easy", Machine(Easy)),
    ] {
        let tally = quoridor_matches::play_match(Machine(level), second, GAMES);
        let row = format!("{level:?} against {name}");
        for (column, games) in [
            ("won", tally.won),
            ("drawn", tally.drawn),
            ("lost", tally.lost),
        ] {
            c64_figures::record("quoridor-matches", &row, column, games);
        }
    }
}
