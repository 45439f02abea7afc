//! The methods of signed and unsigned integers, narrow and wide.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_bytes};

entry!(run);

macro_rules! methods {
    ($($integer:ident)*) => {$({
        let methods: &[fn($integer, $integer) -> Option<$integer>] = &[
            |a, b| a.checked_mul(b),
            |a, b| Some(a.saturating_add(b)),
            |a, b| a.checked_rem_euclid(b),
            |a, b| a.checked_pow(b as u32 % 5),
            |a, b| Some(a.rotate_left(b as u32)),
            |a, b| Some(a.unbounded_shr(b as u32)),
            |a, b| Some(a.midpoint(b)),
            |a, b| Some(a.abs_diff(b) as $integer),
            |a, _| a.checked_ilog10().map(|log| log as $integer),
            |a, _| Some(a.swap_bytes() ^ a.leading_ones() as $integer),
        ];
        let numbers: &[$integer] = &[0, 3, !6, $integer::MAX / 77, $integer::MAX, $integer::MIN];
        for method in opaque(methods) {
            for &a in opaque(numbers) {
                for &b in numbers {
                    put_bytes(&method(a, b).unwrap_or(42).to_le_bytes());
                }
            }
        }
    })*};
}

fn run() {
    methods!(i8 u16 i32 u64 i128);
    put_bytes(&opaque(u128::MAX / 3).isqrt().to_le_bytes());
}
