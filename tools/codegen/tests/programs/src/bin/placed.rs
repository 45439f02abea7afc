//! What only the 6502 has: placed statics and assembly. Each check puts out a 1.
#![cfg_attr(target_arch = "avr", no_std, no_main)]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

programs::entry!(run);

#[cfg(not(target_arch = "avr"))]
fn run() {}

#[cfg(target_arch = "avr")]
use target::run;

#[cfg(target_arch = "avr")]
mod target {
    use core::mem::MaybeUninit;

    use programs::{opaque, put_byte};

    const fn ramp<const N: usize>() -> [u8; N] {
        let (mut bytes, mut n) = ([0; N], 0);
        while n < N {
            bytes[n] = (n % 251) as u8;
            n += 1;
        }
        bytes
    }

    #[repr(align(2048))]
    struct Font([u8; 2048]);

    /// So near the program that it overlaps its own place in the file.
    #[unsafe(link_section = ".placed.3000")]
    static NEAR: [u8; 9000] = ramp();
    #[unsafe(link_section = ".placed.e000")]
    static FAR: [u8; 512] = ramp();
    #[unsafe(link_section = ".placed.e200")]
    static NEXT: [&u8; 1] = [&FAR[7]];
    #[unsafe(link_section = ".reserved.0400")]
    static mut SCREEN: MaybeUninit<[u8; 1000]> = MaybeUninit::uninit();
    static FONT: Font = Font(ramp());
    static mut LARGE: [u8; 9001] = [0; 9001];
    static mut COUNT: u8 = 0;

    core::arch::global_asm!(
        "/*",
        ".section .text.weigh,\"ax\",@progbits
        weigh:  sta __rc6
                txa
                ldy __rc4
                clc
                adc (__rc2),y
                adc __rc6
                pha
                jsr {count}
                pla
                ldx #{high}
                rts",
        "*/",
        count = sym count,
        high = const 2,
    );

    unsafe extern "C" {
        fn weigh(first: u16, bytes: *const u8, index: u8) -> u16;
    }

    extern "C" fn count() {
        // SAFETY: there is one thread.
        unsafe { COUNT += 1 }
    }

    pub fn run() {
        let is_ramp = |bytes: &[u8]| {
            opaque(bytes)
                .iter()
                .enumerate()
                .all(|(n, &byte)| usize::from(byte) == n % 251)
        };
        let address = |pointer: *const u8| opaque(pointer).addr();
        // SAFETY: there is one thread, and the assembly keeps the conventions.
        let checks = unsafe {
            core::arch::asm!("/*", "inc {count}", "*/", count = sym COUNT);
            [
                address(NEAR.as_ptr()) == 0x3000,
                is_ramp(&NEAR),
                address(FAR.as_ptr()) == 0xe000,
                is_ramp(&FAR),
                *opaque(&NEXT)[0] == 7,
                address((&raw const SCREEN).cast()) == 0x0400,
                address(FONT.0.as_ptr()) == 0x2000,
                is_ramp(&FONT.0),
                (*opaque(&raw const LARGE)).iter().all(|&byte| byte == 0),
                weigh(0x0304, FAR.as_ptr(), 20) == 0x021b,
                COUNT == 2,
                core::ptr::with_exposed_provenance::<u8>(1).read_volatile() == 0x36,
            ]
        };
        checks.into_iter().for_each(|check| put_byte(check.into()));
    }
}
