//! A hash on 64-bit numbers, which change places each time round.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_bytes};

entry!(run);

fn run() {
    let [mut a, mut b, mut c] = opaque([1u64, 0x0123_4567_89ab_cdef, u64::MAX]);
    for _ in 0..opaque(200u8) {
        a = a.wrapping_add(b).rotate_left(13) ^ c;
        b = (b ^ b >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        c = c.wrapping_sub(a << 7).rotate_right(b as u32) | a & b;
        a = a.wrapping_add(c ^ b).wrapping_sub(c >> 3);
        (a, b, c) = (b, c, a);
    }
    [a, b, c].iter().for_each(|it| put_bytes(&it.to_le_bytes()));
}
