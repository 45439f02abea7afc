//! Arithmetic in loops that look busy enough to get the quick routines and tables.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

const EDGES: [u32; 12] = [
    0,
    1,
    9,
    10,
    127,
    128,
    255,
    256,
    0x7fff,
    0x8000,
    0xffff_ff80,
    0xffff_ffff,
];

static GRID: [[u8; 40]; 16] = {
    let (mut grid, mut at) = ([[0; 40]; 16], 0);
    while at < 640 {
        grid[at / 40][at % 40] = (at % 251) as u8;
        at += 1;
    }
    grid
};

/// Tries every pair of edges, and then scattered numbers.
#[inline(never)]
fn operands(step: u16) -> (u32, u32) {
    let scattered = |factor: u32| u32::from(step).wrapping_mul(factor).rotate_left(13);
    match (
        EDGES.get(usize::from(step / 12)),
        EDGES[usize::from(step % 12)],
    ) {
        (Some(&a), b) => (a, b),
        _ => (scattered(0x9e37_79b9), scattered(0x85eb_ca6b)),
    }
}

#[inline(never)]
fn mix(sum: u32, value: u32) -> u32 {
    sum.rotate_left(3) ^ value
}

#[inline(never)]
fn busy(operation: impl Fn(u32, u32) -> u32) {
    let mut sum = 0;
    for _ in 0..opaque(1u8) {
        for step in 0..400 {
            let (a, b) = operands(step);
            sum = mix(sum, operation(a, b));
        }
    }
    put(sum);
}

/// Each operand is cut to its own type, and both are multiplied in the third.
macro_rules! products {
    ($(($a:ty, $b:ty, $product:ty)),+) => {
        $(busy(|a, b| (a as $a as $product).wrapping_mul(b as $b as $product) as u32);)+
    };
}

macro_rules! quotients {
    ($of:ty: $($divisor:literal),+) => {
        $(busy(|a, _| u32::from(a as $of / $divisor) << 8 ^ u32::from(a as $of % $divisor));)+
    };
}

/// The divisor is cut to its own type, and both are divided in the first.
macro_rules! divisions {
    ($(($a:ty, $b:ty)),+) => {
        $(busy(|a, b| {
            let (a, b) = (a as $a, (b >> (a & 24)) as $b as $a);
            let both = a.checked_div(b).zip(a.checked_rem(b));
            both.map_or(0, |(quotient, rest)| mix(quotient as u32, rest as u32))
        });)+
    };
}

fn run() {
    products!(
        (u8, u8, u8),
        (u8, u8, u16),
        (i8, i8, i16),
        (i8, u8, i16),
        (u8, u16, u16),
        (u8, u16, u32)
    );
    products!(
        (u16, u16, u16),
        (u16, u16, u32),
        (i16, i16, i32),
        (u8, u32, u32),
        (u32, u32, u32)
    );
    busy(|a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32);
    quotients!(u8: 3, 10, 127);
    quotients!(u16: 3, 7, 10, 40, 65, 100, 127);
    busy(|a, _| a / 10 + a % 127);
    divisions!(
        (u8, u8),
        (u16, u8),
        (u16, u16),
        (i16, i16),
        (u32, u16),
        (u32, u32),
        (i32, i32)
    );
    busy(|a, b| ((u64::from(a) << 32 | u64::from(!b)) / (u64::from(b) << (a & 31) | 1)) as u32);
    busy(|a, _| (a & 31) * 320);
    busy(|a, b| GRID[a as usize & 15][b as usize & 31].into());
    busy(|a, _| 0x8421 >> (a & 15));
    busy(|a, _| (a as u8).count_ones() + ((a as u8).leading_zeros() << 8));
}
