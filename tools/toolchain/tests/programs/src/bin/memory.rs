//! Start-up, and placed and reserved statics.
#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::mem::MaybeUninit;

use contract::opaque;

contract::entry!(run);

const BANK: *mut u8 = core::ptr::with_exposed_provenance_mut(1);

const fn pattern<const N: usize>(seed: u8) -> [u8; N] {
    let mut bytes = [0; N];
    let mut place = 0;
    while place < N {
        bytes[place] = seed.wrapping_add((place % 251) as u8);
        place += 1;
    }
    bytes
}

// So large, and so near the program, that it lands on its own image in the file.
#[unsafe(link_section = ".placed.1400")]
static NEAR: [u8; 5000] = pattern(1);
#[unsafe(link_section = ".placed.d000")]
static UNDER_IO: [u8; 512] = pattern(2);
#[unsafe(link_section = ".placed.fff7")]
static UNDER_KERNAL: [u8; 3] = pattern(3);
#[unsafe(link_section = ".reserved.0400")]
static mut SCREEN: MaybeUninit<[u8; 1000]> = MaybeUninit::uninit();

#[repr(align(256))]
struct Page([u8; 700]);

static mut ZEROED: Page = Page([0; 700]);
static mut COUNT: u16 = 0x1234;

#[inline(never)]
fn check(bytes: &[u8], address: usize, seed: u8) {
    assert!(opaque(bytes.as_ptr()) as usize == address);
    for (place, byte) in opaque(bytes).iter().enumerate() {
        assert!(*byte == seed.wrapping_add((place % 251) as u8));
    }
}

fn run() {
    // SAFETY: nothing else uses the statics, and interrupts are off while the KERNAL is out.
    unsafe {
        assert!(BANK.read_volatile() & 7 == 6);
        core::arch::asm!("/*", "sei", "*/");
        BANK.write_volatile(0x34);
        check(&NEAR, 0x1400, 1);
        check(&UNDER_IO, 0xD000, 2);
        check(&UNDER_KERNAL, 0xFFF7, 3);
        BANK.write_volatile(0x36);
        assert!(opaque(&raw const SCREEN) as usize == 0x0400);

        let zeroed = opaque(&raw mut ZEROED);
        assert!((zeroed as usize).is_multiple_of(256));
        assert!((*zeroed).0.iter().all(|byte| *byte == 0));
        for _ in 0..opaque(9) {
            (&raw mut COUNT).write_volatile((&raw const COUNT).read_volatile() + 1);
        }
        assert!(COUNT == 0x123D);
    }
}
