//! Matches with hundreds and thousands of arms.

use crate::cases::{case, check};

/// Each arm gives its own number, and is tried with its key and the keys on either side.
fn check_match(width: u32, arms: u16, key: fn(u16) -> u128) {
    let each = |line: &dyn Fn(u16) -> String| (0..arms).map(line).collect::<String>();
    let text = format!(
        "switch i{width} %n{width}, label %join [\n{}]\n{}join:\n%r = phi i16 {}[-1, %0]",
        each(&|arm| format!("i{width} {}, label %arm{arm}\n", key(arm))),
        each(&|arm| format!("arm{arm}:\nbr label %join\n")),
        each(&|arm| format!("[{arm}, %arm{arm}], ")),
    );
    let mask = u128::MAX >> (128 - width);
    let expected = move |n| {
        (0..arms)
            .find(|&arm| key(arm) == n & mask)
            .unwrap_or(!0)
            .into()
    };
    let tried = (0..arms).step_by(usize::from(arms / 100)).chain([arms - 1]);
    let around = |arm| [key(arm).wrapping_sub(1), key(arm), key(arm) + 1];
    check(
        "",
        &[case(16, text, expected)],
        &tried.flat_map(around).collect::<Vec<_>>(),
    );
}

#[test]
fn an_arm_for_every_byte() {
    check_match(8, 256, |arm| u128::from(arm) * 77 % 256);
}

#[test]
fn two_thousand_arms_side_by_side() {
    check_match(16, 2000, |arm| u128::from(arm) + 32000);
}

#[test]
fn a_thousand_arms_far_apart() {
    check_match(32, 1000, |arm| {
        u32::from(arm).wrapping_mul(0x9e37_79b1).into()
    });
}
