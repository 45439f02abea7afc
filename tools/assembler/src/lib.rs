//! Assembles 6502 text, in the syntax that `docs/programs.md` gives.
//!
//! A [`Source`] leaves its names open, for a linker. [`Code`] is bytes at one address.
//!
//! ```
//! let code = c64_assembler::Code::assemble(0x1000, "ldx #3 | again: dex | bne again")?;
//! assert_eq!(code.bytes, [0xa2, 3, 0xca, 0xd0, 0xfd]);
//! assert_eq!(code.labels["again"], 0x1002);
//! # Ok::<(), c64_assembler::Error>(())
//! ```

mod code;
mod encoding;
mod expression;
mod source;

pub use code::{Code, byte_statements};
pub use encoding::{Mnemonic, Mode};
pub use expression::{Part, Place, Sum};
pub use source::{Item, Section, Source};

/// What is wrong with a text.
#[derive(Debug, thiserror::Error)]
#[error("`{text}`: {message}")]
pub struct Error {
    /// The statement or the name that is at fault.
    pub text: String,
    pub message: String,
}
