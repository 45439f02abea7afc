//! `Debug` and `Display` within each other, and a few kinds of padding, on two writers.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::fmt::{self, Display, Formatter, Write};

use programs::{entry, opaque, put, say};

entry!(run);

#[derive(Debug)]
struct Piece {
    row: u8,
    owner: Option<i16>,
}

impl Display for Piece {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "row {:>3} of {:?}", self.row, self.owner)
    }
}

struct Count(u32);

impl Write for Count {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len() as u32;
        Ok(())
    }
}

fn run() {
    let mut count = Count(0);
    for row in 0..opaque(3) {
        let owner = (row > 0).then_some(-300 * i16::from(row));
        let piece = Piece { row, owner };
        say!("{piece:?} is in {piece}: {:04x}", 77 * u16::from(row));
        write!(count, "{piece}{:<6}", ["odd", "even"][usize::from(row & 1)]).unwrap();
    }
    put(count.0);
}
