//! `core::fmt` writes a table, with padding, signs and hexadecimal.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use core::fmt::Write;

use heapless::String;
use kernels::{Rng, Sum};

kernels::entry!(run);

const NAMES: [&str; 3] = ["ADA", "BRUNO", "CY"];

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut line: String<40> = String::new();
    for rank in 1..=12u8 {
        let name = NAMES[usize::from(rng.byte()) % NAMES.len()];
        let (score, change) = (u32::from(rng.word()) * 10, rng.byte() as i8);
        line.clear();
        write!(
            line,
            "{rank:>2}. {name:<8}{score:06} {change:+} ${:04X}",
            rng.word()
        )
        .unwrap();
        line.bytes().for_each(|letter| sum.add(letter));
    }
    sum.finish()
}
