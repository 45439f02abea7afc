//! Builds a Rust crate into a Commodore 64 program.
