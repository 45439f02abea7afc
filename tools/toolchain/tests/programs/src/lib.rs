//! What the programs share. Each ends at the label `finished`, unless an assertion panics.
#![no_std]

/// Makes `$run` the program.
#[macro_export]
macro_rules! entry {
    ($run:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() {
            unsafe extern "C" {
                fn finished();
            }
            $run();
            // SAFETY: it only returns.
            unsafe { finished() }
        }

        core::arch::global_asm!("/*", ".text", ".global finished", "finished: rts", "*/");

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            loop {}
        }
    };
}

/// Returns `value` in a way that no optimiser can see through.
pub fn opaque<T: Copy>(value: T) -> T {
    // SAFETY: a local is valid and aligned.
    unsafe { (&raw const value).read_volatile() }
}
