//! Compiles programs and runs them, on a simulated 6502 and in VICE.

mod assembly;
mod build;
mod errors;
mod generator;
mod kernels;
mod operations;
mod programs;
mod random;
