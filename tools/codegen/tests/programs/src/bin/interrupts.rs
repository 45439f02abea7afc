//! The same work in `main` and in a handler that keeps interrupting it.
#![cfg_attr(target_arch = "avr", no_std, no_main)]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use programs::{entry, opaque, put};

entry!(run);

/// How often the handler got a wrong result.
static WRONG: AtomicU16 = AtomicU16::new(0);

#[inline(never)]
fn nested(depth: u8, trail: &[u8; 2]) -> u16 {
    let own = [trail[1], depth];
    if depth == 0 {
        trail[0].into()
    } else {
        nested(depth - 1, &own) * 3 + u16::from(own[0])
    }
}

/// Uses locals, the arithmetic and memory routines, function pointers and recursion.
#[inline(never)]
fn work(seed: u16) -> u16 {
    let steps: [fn(u16) -> u16; 2] = [|x| x.wrapping_mul(x | 1), |x| x / (x % 7 + 1)];
    let mut bytes = [0; 12];
    bytes[..opaque(9)].fill(seed as u8);
    bytes.copy_within(opaque(7)..10, 1);
    let mixed = opaque(&steps).iter().fold(seed, |value, step| step(value));
    mixed ^ nested(opaque(2), &[bytes[2], bytes[3]])
}

#[cfg(target_arch = "avr")]
fn start_interrupts() {
    static RIGHT: AtomicU16 = AtomicU16::new(0);

    #[unsafe(link_section = ".text.interrupt")]
    extern "C" fn handler() {
        WRONG.store(
            WRONG.load(Relaxed) + u16::from(work(opaque(999)) != RIGHT.load(Relaxed)),
            Relaxed,
        );
        programs::poke(0xd019, 1);
    }

    RIGHT.store(work(999), Relaxed);
    let [low, high] = (handler as *const ()).addr().to_le_bytes();
    [(0xfffe, low), (0xffff, high), (0xd01a, 1)]
        .into_iter()
        .for_each(|(address, byte)| programs::poke(address, byte));
    // SAFETY: the vector is set. No Rust code runs in decimal mode but the handler's entry.
    unsafe {
        core::arch::asm!(
            "/*",
            "cli\n pha\n sed\n lda #255\n 1: lsr\n nop\n nop\n nop\n bne 1b\n cld\n pla",
            "*/"
        );
    }
}

fn run() {
    #[cfg(target_arch = "avr")]
    start_interrupts();
    (0..150).for_each(|seed| put(work(seed * 401).into()));
    put(WRONG.load(Relaxed).into());
}
