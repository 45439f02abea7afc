//! What the programs share. Each ends by writing to [`FINISHED`], unless an assertion panics.
#![no_std]

/// The test watches this.
#[unsafe(no_mangle)]
#[used]
pub static mut FINISHED: [u8; 4] = [0; 4];

/// Makes `$run` the program.
#[macro_export]
macro_rules! entry {
    ($run:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() {
            $run();
            // SAFETY: nothing else writes it.
            unsafe { (&raw mut $crate::FINISHED).write_volatile(*b"DONE") }
        }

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
