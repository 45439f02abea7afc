//! An optimising compiler from LLVM IR to the 6502.
