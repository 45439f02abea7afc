//! Text to floats, by the quick ways and the slow one.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_bytes};

entry!(run);

fn run() {
    let texts = "0.1 -1234.5678 1e23 4.9e-324 1.7976931348623159e308 -inf 16777217 1e 1.17549435e-38 \
                 9007199254740993.0000000000000000001";
    for text in opaque(texts).split(' ') {
        put_bytes(&text.parse().unwrap_or(7f32).to_le_bytes());
        put_bytes(&text.parse().unwrap_or(7f64).to_le_bytes());
    }
}
