//! Integers of over 128 bits.

use crate::cases::{case, check, mixed_inputs};

/// The upper half of a product.
fn upper(a: u128, b: u128) -> u128 {
    a.carrying_mul(b, 0).1
}

#[test]
fn products_sums_and_shifts_of_256_bits() {
    const FACTOR: u128 = 0x39a5_652f_b113_7856_d30b_af9a_1e62_6a6d;
    let on = |extension: &str, text: &str, shift: &str, expected: fn(u128) -> u128| {
        let text = format!(
            "%a = {extension} i128 %n to i256\n%b = {text}\n%c = {shift}\n%r = trunc i256 %c to i128"
        );
        case(128, text, expected)
    };
    let (down, scale) = ("lshr i256 %b, 128", format!("mul nuw i256 %a, {FACTOR}"));
    let cases = [
        on("zext", &scale, down, |n| upper(n, FACTOR)),
        on("zext", "mul i256 %a, %a", "lshr i256 %b, 179", |n| {
            upper(n, n) >> 51
        }),
        on("sext", "xor i256 %a, -2", "ashr i256 %b, 135", |n| {
            !(n as i128 >> 127) as u128
        }),
        on("zext", "shl i256 %a, 70", down, |n| n >> 58),
        on("zext", "add i256 %a, -1", "lshr i256 %b, 1", |n| {
            n.checked_sub(1).map_or(!0, |n| n >> 1)
        }),
    ];
    check("", &cases, &mixed_inputs(8));
}
