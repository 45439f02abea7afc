//! Formatted output.

/// Outputs what is written to it.
pub struct Output;

impl core::fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        crate::put_bytes(text.as_bytes());
        Ok(())
    }
}

/// As `println!`.
#[macro_export]
macro_rules! say {
    ($($arguments:tt)*) => {{
        use core::fmt::Write;
        writeln!($crate::text::Output, $($arguments)*).unwrap()
    }};
}
