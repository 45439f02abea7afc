//! Guests of a few lines of assembly, which owe nothing to the compiler.
//!
//! Every label becomes a symbol: one in capitals is a variable of one byte, and any other is a
//! function up to the next label.

use c64_assembler::{Code, byte_statements};
use c64_harness::Program;
use c64_symbols::{Kind, Symbol, Symbols};

/// The load address, and `0 SYS 2061`.
const HEADER: &[u8] = b"\x01\x08\x0b\x08\0\0\x9e2061\0\0\0";
const START: u16 = 2061;

/// A subroutine that returns once a frame, on raster line $80.
pub const NEXT_FRAME: &str = "
    next_frame: lda $d012 | cmp #$80 | beq next_frame
    line_80: lda $d012 | cmp #$80 | bne line_80 | rts";
/// An opcode that halts the processor.
pub const JAM: &str = ".byte 2";

pub fn program(source: &str) -> Program {
    let (bytes, symbols) = assemble(source);
    Program::from_prg(bytes).unwrap().with_symbols(symbols)
}

/// The .prg and its symbols.
pub fn assemble(source: &str) -> (Vec<u8>, Symbols) {
    let Code { bytes, labels } = Code::assemble(START, source).unwrap();
    let end = START + bytes.len() as u16;
    let symbols = labels.iter().map(|(name, &address)| {
        let later = labels.values().copied().filter(|&other| other > address);
        let (kind, size) = match *name == name.to_uppercase() {
            true => (Kind::Data, 1),
            false => (Kind::Code, later.min().unwrap_or(end) - address),
        };
        Symbol {
            name: name.into(),
            address,
            size,
            kind,
        }
    });
    (
        [HEADER, &bytes].concat(),
        Symbols::new(symbols.collect(), Vec::new()),
    )
}

/// The text that assembles to `data`.
pub fn bytes(data: impl IntoIterator<Item = u8>) -> String {
    byte_statements(&Vec::from_iter(data))
}

/// `source`, and then zeroes up to `address`.
pub fn up_to(address: u16, source: &str) -> String {
    let length = assemble(source).0.len() - HEADER.len();
    format!(
        "{source}\n.fill {}\n",
        usize::from(address - START) - length
    )
}
