//! Recursive functions whose frames are over 256 bytes: arrays, arguments and results.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put, put_bytes};

entry!(run);

type Board = [u16; 200];

#[inline(never)]
fn search(mut board: Board, depth: u8) -> Board {
    board[usize::from(depth) * 30] += u16::from(depth);
    if depth == 0 {
        return board;
    }
    let left = search(board, depth - 1);
    board.reverse();
    let right = opaque(search as fn(Board, u8) -> Board)(board, depth / 2);
    core::array::from_fn(|n| left[n].wrapping_mul(3) ^ right[199 - n] ^ board[n])
}

/// Keeps 272 bytes of values, which have no address, across its call.
#[inline(never)]
fn crowded(depth: u8, seed: u128) -> u128 {
    macro_rules! keep {
        ($($name:ident)*) => {{
            let mut next = seed;
            $(next = opaque(next.rotate_left(8) ^ 1); let $name = next;)*
            let mut sum = crowded(depth - 1, next);
            $(sum = opaque(sum.rotate_left(16)) ^ $name;)*
            sum
        }};
    }
    if depth == 0 {
        return seed;
    }
    keep!(a b c d e f g h i j k l m n o p q)
}

fn run() {
    let board = search(core::array::from_fn(|n| n as u16), opaque(6));
    board.into_iter().for_each(|square| put(square.into()));
    put_bytes(&crowded(opaque(5), opaque(u128::MAX / 77)).to_le_bytes());
}
