//! What every program has to define.

use core::alloc::{GlobalAlloc, Layout};

/// Makes `start`, a `fn(Machine)`, the program.
///
/// On the C64 it takes over the machine and calls `start`; if that returns, the picture stays up.
/// On the host the binary says how to run it. The crate begins with
/// `#![cfg_attr(target_arch = "avr", no_std, no_main)]`.
#[macro_export]
macro_rules! entry {
    ($start:path) => {
        #[cfg(target_arch = "avr")]
        const _: () = {
            #[unsafe(export_name = "main")]
            extern "C" fn c64_runtime_main() {
                let start: fn($crate::Machine) = $start;
                // SAFETY: `main` runs once, before anything else.
                start(unsafe { $crate::private::take_over() });
            }

            // rustc demands one, but panics go straight to `c64_panic`.
            #[panic_handler]
            fn never_called(_: &::core::panic::PanicInfo) -> ! {
                loop {}
            }

            #[global_allocator]
            static ALLOCATOR: $crate::private::NoHeap = $crate::private::NoHeap;
        };

        #[cfg(not(target_arch = "avr"))]
        fn main() -> ::std::process::ExitCode {
            let _: fn($crate::Machine) = $start;
            ::std::eprintln!(
                "{} is a Commodore 64 program. `cargo c64 run` starts it in VICE, and \
                 `cargo c64 build` writes its .prg.",
                ::core::env!("CARGO_CRATE_NAME").replace('_', "-"),
            );
            ::std::process::ExitCode::FAILURE
        }
    };
}

/// mos-hardware links `alloc`, which demands an allocator. This one refuses every request.
pub struct NoHeap;

// SAFETY: a null pointer is the allowed way to refuse, and leaves nothing to free.
unsafe impl GlobalAlloc for NoHeap {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
