//! Several places that can panic, of which the second does.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_byte};

entry!(run);

fn run() {
    let bytes = opaque([1, 2, 3]);
    put_byte(bytes[opaque(2)]);
    put_byte(opaque(None::<u8>).unwrap()); // Fails here.
    put_byte(bytes[0] / opaque(1));
}
