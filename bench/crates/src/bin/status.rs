//! `ufmt` writes a status line, with signed numbers, hexadecimal and a derived `uDebug`.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use heapless::String;
use kernels::{Rng, Sum};
use ufmt::derive::uDebug;
use ufmt::uwrite;

kernels::entry!(run);

#[derive(uDebug)]
struct Position {
    x: i16,
    y: u8,
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut line: String<80> = String::new();
    let mut score = 0;
    for lives in (0..20u8).rev() {
        score += u32::from(rng.word());
        let position = Position {
            x: rng.word() as i16 / 64,
            y: rng.byte(),
        };
        line.clear();
        uwrite!(line, "SCORE {} LIVES {} ", score, lives).unwrap();
        uwrite!(line, "{:?} {:04x}", position, rng.word()).unwrap();
        line.bytes().for_each(|letter| sum.add(letter));
    }
    sum.finish()
}
