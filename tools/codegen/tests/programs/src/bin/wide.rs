//! Integers of 64 and 128 bits.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_bytes};

entry!(run);

#[inline(never)]
fn show(value: u128) {
    put_bytes(&value.to_le_bytes());
}

fn run() {
    let numbers: [i128; 5] = [
        3,
        -1,
        1 << 64,
        i128::MIN + 5,
        0x0123_4567_89ab_cdef_fedc_ba98_7654_3210,
    ];
    for &a in opaque(&numbers) {
        for &b in opaque(&numbers) {
            show(a.wrapping_mul(b) as u128 ^ (a / b) as u128);
            show((a as u128 % b as u128).rotate_left(b as u32));
            show(a.checked_mul(b).unwrap_or(a.saturating_sub(b)) as u128);
            show((a >> (b & 127)) as u128 ^ u128::from(a < b));
            let (x, y) = (a as i64, b as i64 | 1);
            show(
                (x.wrapping_rem(y) ^ x.saturating_mul(y)) as u128
                    ^ u128::from((a as u64).leading_zeros()),
            );
        }
    }
}
