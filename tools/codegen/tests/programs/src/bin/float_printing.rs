//! Floats as text, with the fewest digits and with a given number.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, say};

entry!(run);

fn run() {
    for number in opaque(&[0.1, -1234.5678, 5e-324, 6.02214076e23, -0.0, f64::NAN]) {
        say!("{number:?} {number:+12.3} {number:e} {:?}", *number as f32);
    }
}
