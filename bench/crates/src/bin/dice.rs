//! `oorandom` rolls dice, `rand_xorshift` shuffles, and `itoa` writes the totals.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{opaque, Sum};
use oorandom::Rand32;
use rand_core::{RngCore, SeedableRng};
use rand_xorshift::XorShiftRng;

kernels::entry!(run);

fn run() -> u32 {
    let mut sum = Sum::default();
    let mut dice = Rand32::new(opaque(7));
    let mut shuffler = XorShiftRng::from_seed([opaque(5); 16]);
    let mut totals = [0u16; 8];
    for _ in 0..5 {
        for total in &mut totals {
            *total += dice.rand_range(1..7) as u16 * 50;
        }
        for i in (1..totals.len()).rev() {
            totals.swap(i, (shuffler.next_u32() % (i as u32 + 1)) as usize);
        }
        let mut buffer = itoa::Buffer::new();
        for digit in buffer.format(totals[0]).bytes() {
            sum.add(digit);
        }
    }
    sum.finish()
}
