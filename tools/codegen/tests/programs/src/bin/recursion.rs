//! Recursion: deep, mutual, with locals whose address is taken, and with many live values.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

fn fibonacci(n: u8) -> u16 {
    if n < 2 {
        n.into()
    } else {
        fibonacci(n - 1) + fibonacci(n - 2)
    }
}

fn ackermann(m: u16, n: u16) -> u16 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, ackermann(m, n - 1)),
    }
}

/// Goes far deeper than the hardware stack.
#[inline(never)]
fn down(depth: u16, seed: u32) -> u32 {
    if depth == 0 {
        seed
    } else {
        up(depth - 1, seed ^ 0x9e37).rotate_left(3) ^ u32::from(depth)
    }
}

#[inline(never)]
fn up(depth: u16, seed: u32) -> u32 {
    down(depth, seed.wrapping_mul(3)).wrapping_add(seed)
}

struct Link<'a> {
    notes: [u8; 300],
    before: Option<&'a Link<'a>>,
}

#[repr(align(16))]
struct Aligned(u8);

#[inline(never)]
fn chain(depth: u8, before: Option<&Link>) -> u32 {
    let (mut link, aligned) = (
        Link {
            notes: [depth; 300],
            before,
        },
        Aligned(depth),
    );
    link.notes[usize::from(depth) * 20] = 200;
    let deeper = if depth > 0 {
        chain(depth - 1, Some(&link))
    } else {
        0
    };
    let links = core::iter::successors(Some(&link), |link| link.before);
    let sum: u32 = links
        .flat_map(|link| &link.notes)
        .map(|&note| u32::from(note))
        .sum();
    deeper + sum + (opaque(&raw const aligned).addr() % 16) as u32 + u32::from(aligned.0)
}

#[inline(never)]
fn crowded(depth: u8, a: u64, b: u64, c: u64, d: u64) -> u64 {
    if depth == 0 {
        return a ^ d;
    }
    let inner = crowded(depth - 1, b + 1, c ^ a, d.rotate_left(8), a);
    (inner.wrapping_add(a) ^ b).wrapping_sub(c) ^ d
}

fn run() {
    put(fibonacci(opaque(15)).into());
    put(ackermann(opaque(3), 4).into());
    put(down(opaque(1500), 1));
    put(chain(opaque(12), None));
    let wide = crowded(opaque(150), 1 << 40, 77, opaque(0x0123_4567_89ab_cdef), 5);
    put(wide as u32 ^ (wide >> 32) as u32);
}
