//! Panics with the machine in the worst state for showing it: a note sounding, a sprite up, a
//! bitmap from another bank on a blanked screen, and I/O banked out.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::hint::black_box;

c64_runtime::entry!(start);

const UPSETS: [(usize, u8); 11] = [
    (0xD418, 0x0F),
    (0xD401, 0x20),
    (0xD406, 0xF0),
    (0xD404, 0x21),
    (0xD000, 0x80),
    (0xD001, 0x80),
    (0xD015, 0x01),
    (0xD011, 0x2B),
    (0xD016, 0x18),
    (0xDD00, 0x00),
    (0x0001, 0x34),
];

fn start(_: c64_runtime::Machine) {
    for (register, value) in UPSETS {
        // SAFETY: none of these registers affects the program's memory.
        unsafe { (register as *mut u8).write_volatile(value) };
    }
    black_box(UPSETS[black_box(UPSETS.len())]);
}
