//! Assembly in both directions, and a handler that shares code with the main program.
#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::arch::{asm, global_asm};
use core::sync::atomic::{AtomicU8, AtomicU16, Ordering::SeqCst};

use contract::opaque;

contract::entry!(run);

static CALLS: AtomicU8 = AtomicU8::new(0);
/// Its two bytes are always equal, so a torn read shows.
static TICKS: AtomicU16 = AtomicU16::new(0);

global_asm!(
    "/*",
    ".section .text.add_at,\"ax\",@progbits",
    ".global add_at",
    "add_at: ldy #0",
    "clc",
    "adc (__rc2),y",
    "pha",
    "jsr {count}",
    "pla",
    "rts",
    "*/",
    count = sym count,
);

unsafe extern "C" {
    fn add_at(value: u8, place: &u8) -> u8;
}

extern "C" fn count() {
    CALLS.store(CALLS.load(SeqCst) + 1, SeqCst);
}

#[inline(never)]
fn fibonacci(number: u8) -> u16 {
    match number {
        0 | 1 => number.into(),
        _ => fibonacci(number - 1) + fibonacci(number - 2),
    }
}

#[unsafe(link_section = ".text.interrupt")]
extern "C" fn tick() {
    assert!(fibonacci(opaque(4)) * opaque(1000) / opaque(7) == 428);
    TICKS.store(TICKS.load(SeqCst).wrapping_add(0x0101), SeqCst);
    // SAFETY: reading acknowledges the timer.
    unsafe { (0xDC0D as *const u8).read_volatile() };
}

fn run() {
    // SAFETY: the vector is whole before the KERNAL is banked out, and its timer keeps running.
    unsafe {
        assert!(add_at(40, &opaque(2)) == 42);
        asm!("/*", "inc {calls}", "*/", calls = sym CALLS);
        assert!(CALLS.load(SeqCst) == 2);
        (0xFFFE as *mut extern "C" fn()).write_volatile(tick);
        asm!("/*", "sei", "pha", "lda #{bank}", "sta $01", "pla", "cli", "*/", bank = const 0x35);
    }
    loop {
        assert!(fibonacci(opaque(7)) * opaque(300) / opaque(11) == 354);
        let [low, high] = TICKS.load(SeqCst).to_le_bytes();
        assert!(low == high);
        if low > 50 {
            break;
        }
    }
}
