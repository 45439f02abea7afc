//! Start-up, interrupts, KERNAL calls and panics for Rust on the Commodore 64.
