//! `fixed` moves a moon around a planet in 16.16, and fades a trail in 8.8.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use fixed::types::{I16F16, U8F8};
use kernels::{opaque, Sum};

kernels::entry!(run);

const LAUNCH: I16F16 = I16F16::lit("1.5");
const GRAVITY: I16F16 = I16F16::lit("100");
const FADE: U8F8 = U8F8::lit("0.9");

fn run() -> u32 {
    let mut sum = Sum::default();
    let (mut x, mut y) = (I16F16::from_num(opaque(40i16)), I16F16::ZERO);
    let (mut vx, mut vy) = (I16F16::ZERO, LAUNCH);
    let mut glow = U8F8::from_num(opaque(200u8));
    for _ in 0..30 {
        let squared = x * x + y * y;
        let pull = GRAVITY / squared / squared.sqrt();
        vx -= x * pull;
        vy -= y * pull;
        x += vx;
        y += vy;
        glow = (glow * FADE).saturating_add(U8F8::ONE);
        sum.add(x.round().to_num::<i16>() as u16);
        sum.add(y.to_num::<i16>() as u16);
        sum.add(glow.to_num::<u8>());
    }
    sum.finish()
}
