//! What the 6502 code of the cartridge and of the unpacker have in common.

pub use c64_assembler::{Code, byte_statements as bytes};

/// The text is this crate's own, so a mistake in it panics.
pub fn assemble(origin: usize, text: &str) -> Code {
    Code::assemble(origin as u16, text).unwrap_or_else(|error| panic!("{error}"))
}

/// A loop, labelled `name`, that copies up to 5,000 bytes to a place that they do not overlap.
pub fn copy(name: &str, from: &str, to: usize, length: usize) -> String {
    let parts = length.div_ceil(255);
    let part = length.div_ceil(parts);
    let starts = (0..parts).map(|index| (index * part).min(length - part));
    // With X, a store to $FF and on would stay in the zero page.
    let step = |start| format!("lda {from}+{start}-1,y | sta {}-1,y\n", (to + start) as u16);
    let moves = starts.map(step);
    format!(
        "ldy #{part}\n{name}: {}dey | bne {name}",
        moves.collect::<String>()
    )
}
