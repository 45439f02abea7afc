//! Why a module could not be compiled.

/// Why a module could not be compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("line {line} of the LLVM IR: {message}")]
    Syntax { line: usize, message: String },

    #[error("`{item}` uses {construct}, which the built-in back end cannot compile yet")]
    Unsupported { item: String, construct: String },

    #[error("in the assembly `{text}`: {message}")]
    Assembly { text: String, message: String },

    #[error("`{user}` refers to `{name}`, which nothing defines")]
    Undefined { name: String, user: String },

    #[error("the program has no `main`; define `#[unsafe(no_mangle)] extern \"C\" fn main()`")]
    NoMain,

    #[error("`{item}` {problem}")]
    Link { item: String, problem: String },

    #[error("the program does not fit: {problem}\n\n{report}")]
    DoesNotFit { problem: String, report: String },

    #[error("{0}")]
    LlvmMos(String),

    #[error("the back end failed on `{function}`: {message}; this is a fault in the compiler")]
    Internal { function: String, message: String },
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl From<c64_assembler::Error> for Error {
    fn from(c64_assembler::Error { text, message }: c64_assembler::Error) -> Self {
        Self::Assembly { text, message }
    }
}
