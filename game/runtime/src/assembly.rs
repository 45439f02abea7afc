//! 6502 assembly in a crate that rustc believes to be for AVR.
//!
//! AVR's assembler would reject the text, so it travels to the back end inside a comment.

/// `global_asm!` for the 6502, in GNU syntax. It expands to nothing on the host.
///
/// Operands are named, and are `sym` or `const`. The crate needs
/// `#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]`.
///
/// ```
/// c64_runtime::global_assembly!(
///     ".section .text.flash,\"ax\",@progbits",
///     ".global flash",
///     "flash: inc {border}",
///     "rts";
///     border = const 0xD020,
/// );
/// ```
#[macro_export]
macro_rules! global_assembly {
    ($($line:expr),+ $(,)? $(; $($operands:tt)*)?) => {
        #[cfg(target_arch = "avr")]
        ::core::arch::global_asm!("/*", $($line,)+ "*/", $($($operands)*)?);
    };
}

/// `asm!` for the 6502, written as [`global_assembly!`] is. It expands to nothing on the host.
///
/// It needs an `unsafe` block. The text must keep A, X and Y, and no memory access moves across it.
#[macro_export]
macro_rules! assembly {
    ($($line:expr),+ $(,)? $(; $($operands:tt)*)?) => {{
        #[cfg(target_arch = "avr")]
        ::core::arch::asm!("/*", $($line,)+ "*/", $($($operands)*)?);
    }};
}
