//! Products and quotients of many sizes, each worked out once.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

fn run() {
    let (a, b) = (opaque(-1_234_567i32), opaque(0x89ab_cdefu32));
    put((a / opaque(-321)) as u32);
    put((i64::from(a) * 65536 / i64::from(opaque(70_000i32))) as u32);
    put(b % opaque(1_000_003));
    put(b.wrapping_mul(opaque(0x0101_0193)));
    put(((i64::from(a) * i64::from(opaque(-77_777i32))) >> 16) as u32);
    put((opaque(u64::from(b) << 20).wrapping_mul(0x5851_f42d_4c95_7f2d) >> 32) as u32);
    put((a / 64 + a % 16) as u32);
}
