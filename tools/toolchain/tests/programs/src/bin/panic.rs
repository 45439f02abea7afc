//! Panics at the second of three like sites, inside a function of `core`.
#![no_std]
#![no_main]

use contract::opaque;

contract::entry!(run);

fn run() {
    opaque(Some(1u8)).unwrap();
    opaque(None::<u8>).unwrap();
    opaque(Some(3u8)).unwrap();
}
