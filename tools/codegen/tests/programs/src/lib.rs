//! What every test program shares. Its output goes to standard output on the host, and to `$D7FE`
//! on the 6502.
#![cfg_attr(target_arch = "avr", no_std)]

pub mod allocator;
pub mod text;

/// Makes `$run` the program.
#[macro_export]
macro_rules! entry {
    ($run:path) => {
        #[cfg(not(target_arch = "avr"))]
        fn main() {
            $run();
        }

        #[cfg(target_arch = "avr")]
        #[unsafe(no_mangle)]
        extern "C" fn main() {
            $run();
            $crate::poke(0xd7ff, 0);
        }

        #[cfg(target_arch = "avr")]
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            loop {}
        }
    };
}

#[cfg(target_arch = "avr")]
pub fn poke(address: usize, byte: u8) {
    // SAFETY: the programs name only registers and vectors, which no Rust object occupies.
    unsafe { (address as *mut u8).write_volatile(byte) }
}

pub fn put_byte(byte: u8) {
    #[cfg(target_arch = "avr")]
    poke(0xd7fe, byte);
    #[cfg(not(target_arch = "avr"))]
    std::io::Write::write_all(&mut std::io::stdout(), &[byte]).unwrap();
}

#[inline(never)]
pub fn put_bytes(bytes: &[u8]) {
    bytes.iter().for_each(|&byte| put_byte(byte));
}

#[inline(never)]
pub fn put(value: u32) {
    put_bytes(&value.to_le_bytes());
}

/// Returns `value` in a way that no optimiser can see through.
#[inline(always)]
pub fn opaque<T: Copy>(value: T) -> T {
    // SAFETY: a local is valid and aligned.
    unsafe { (&raw const value).read_volatile() }
}
