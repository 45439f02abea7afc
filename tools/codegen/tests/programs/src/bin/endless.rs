//! Recursion that runs out of stack, and keeps showing a static that the stack must not reach.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_byte};

entry!(run);

static mut CANARY: [u8; 300] = [0; 300];

fn dive(depth: u32) -> u32 {
    // SAFETY: there is one thread.
    put_byte(unsafe { (&raw const CANARY[299]).read_volatile() });
    if opaque(depth) == u32::MAX {
        0
    } else {
        dive(depth + 1).rotate_left(1) ^ depth
    }
}

fn run() {
    // SAFETY: there is one thread.
    unsafe { (&raw mut CANARY).write([77; 300]) };
    put_byte(dive(0) as u8);
}
