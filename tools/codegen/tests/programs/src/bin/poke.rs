//! Two ways to name the same register.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque};

entry!(run);

#[inline(never)]
fn by_address(slot: u8, colour: u8) {
    // SAFETY: these are the sprites' colours.
    unsafe { ((0xd027 + usize::from(slot & 7)) as *mut u8).write_volatile(colour) }
}

#[inline(never)]
fn by_pointer(slot: u8, colour: u8) {
    let first = 0xd027 as *mut u8;
    // SAFETY: likewise.
    unsafe { first.add(usize::from(slot & 7)).write_volatile(colour) }
}

fn run() {
    if cfg!(target_arch = "avr") {
        by_address(opaque(3), opaque(1));
        by_pointer(opaque(4), opaque(2));
    }
}
