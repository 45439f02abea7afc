//! Compiles programs and runs them, on a simulated 6502 and in VICE.

mod analyses;
mod assembly;
mod build;
mod cases;
mod errors;
mod expressions;
mod faults;
mod floats;
mod flow;
mod fuzz;
mod generator;
mod handlers;
mod kernels;
mod library;
mod matches;
mod mos_library;
mod operations;
mod panics;
mod passes;
mod programs;
mod random;
mod stack;
mod vectors;
mod wide;
