//! Floating-point arithmetic, which the built-in back end refuses.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

#[inline(never)]
fn area(width: f32, height: f32) -> f32 {
    width * height
}

fn run() {
    put(area(opaque(1.5), opaque(3.0)).to_bits());
}
