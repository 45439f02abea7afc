//! Writes ASCII, with a line feed after each line.

use crate::{Game, Move, Position, Side};

/// Writes the two lines of a position.
pub fn write_position(position: &Position, put: &mut impl FnMut(u8)) {
    let mut side = position.mover();
    for _ in 0..2u8 {
        put(if side == Side::White { b'W' } else { b'B' });
        put(b':');
        write_move(b' ', Move::pawn(position.pawn(side)), put);
        for wall in position.walls(side) {
            write_move(b',', wall, put);
        }
        put(b'\n');
        side = side.other();
    }
}

/// Writes all the moves and the result, after the first position if that is not the usual one or
/// no move follows. The game is stepped through, and left as it was.
pub fn write_game(game: &mut Game, put: &mut impl FnMut(u8)) {
    let shown = game.ply();
    while game.back().is_some() {}
    let start = game.position();
    let is_usual = start.mover == Side::White
        && start.pawns == Position::START.pawns
        && start.stock(Side::White) + start.stock(Side::Black) == 2 * crate::WALLS;
    if !is_usual || game.moves().is_empty() {
        write_position(start, put);
    }
    let mut number = 0u8;
    while let Some(first) = game.forward() {
        number += 1;
        write_number(number, put);
        put(b'.');
        write_move(b' ', first, put);
        if let Some(second) = game.forward() {
            write_move(b' ', second, put);
        }
        put(b'\n');
    }
    if let Some(outcome) = game.outcome() {
        let result = match outcome.winner() {
            Some(Side::White) => "1-0\n",
            Some(Side::Black) => "0-1\n",
            None => "1/2-1/2\n",
        };
        result.bytes().for_each(put);
    }
    while game.ply() > shown {
        game.back();
    }
}

fn write_number(number: u8, put: &mut impl FnMut(u8)) {
    let tens = number / 10;
    if tens >= 10 {
        put(b'0' + tens / 10);
    }
    if tens > 0 {
        put(b'0' + tens % 10);
    }
    put(b'0' + number % 10);
}

fn write_move(before: u8, play: Move, put: &mut impl FnMut(u8)) {
    let [column, row, orientation] = play.name().0;
    put(before);
    put(column);
    put(row);
    if play.is_wall() {
        put(orientation);
    }
}
