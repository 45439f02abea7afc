//! Unpacks the pieces of a [`Picture`].
//!
//! It is assembly so that a row fits into a frame under every back end.

use c64_graphics::picture::{Picture, Piece, Step};
use c64_runtime::global_assembly;

use super::Video;
use crate::memory_map::BITMAP;

global_assembly!(
    // Inputs: A is the piece's length, __rc2 points to its steps and __rc4 to its place.
    // Result: __rc2 points past those steps. Clobbers X, Y and __rc6 to __rc14.
    // Y counts the bytes made, so each source is kept as the address for Y = 0.
    ".section .text.c64_unpack,\"ax\",@progbits",
    ".global c64_unpack",
    "c64_unpack:",
    "sta __rc14",
    // __rc8, __rc10 and __rc12 are the three near sources.
    "ldx #4",
    "1: sec",
    "lda __rc4",
    "sbc 9f,x",
    "sta __rc8,x",
    "lda __rc5",
    "sbc 9f+1,x",
    "sta __rc9,x",
    "dex",
    "dex",
    "bpl 1b",
    "ldx #0",
    "ldy #0",
    "beq 3f",
    // Repeats from anywhere. The distance is stored as a negative number.
    "1: tax",
    "lsr",
    "lsr",
    "lsr",
    "lsr",
    "ora #$f8",
    "sta __rc7",
    "txa",
    "and #15",
    "pha",
    "ldx #0",
    "lda (__rc2,x)",
    "inc __rc2",
    "bne 8f",
    "inc __rc3",
    "8: clc",
    "adc __rc4",
    "sta __rc6",
    "lda __rc7",
    "adc __rc5",
    "sta __rc7",
    "pla",
    "tax",
    "inx",
    "inx",
    "5: lda (__rc6),y",
    "sta (__rc4),y",
    "iny",
    "dex",
    "bne 5b",
    // The next step. X is 0.
    "2: cpy __rc14",
    "beq 7f",
    "3: lda (__rc2,x)",
    "inc __rc2",
    "bne 8f",
    "inc __rc3",
    "8: cmp #$20",
    "bcs 4f",
    // New bytes.
    "tax",
    "sty __rc6",
    "sec",
    "lda __rc2",
    "sbc __rc6",
    "sta __rc6",
    "lda __rc3",
    "sbc #0",
    "sta __rc7",
    "txa",
    "clc",
    "adc __rc2",
    "sta __rc2",
    "bcc 5b",
    "inc __rc3",
    "bcs 5b",
    "7: rts",
    "4: cmp #$40",
    "bcc 6f",
    "cmp #$80",
    "bcs 1b",
    "cmp #$60",
    "and #31",
    "tax",
    "bcs 4f",
    // From the cell to the left.
    "8: lda (__rc10),y",
    "sta (__rc4),y",
    "iny",
    "dex",
    "bne 8b",
    "beq 2b",
    // From the cell above.
    "4: lda (__rc12),y",
    "sta (__rc4),y",
    "iny",
    "dex",
    "bne 4b",
    "beq 2b",
    // A run.
    "6: and #31",
    "tax",
    "lda (__rc8),y",
    "8: sta (__rc4),y",
    "iny",
    "dex",
    "bne 8b",
    "beq 2b",
    "9: .word 1, {left}, {above}";
    left = const Step::NEAR[1],
    above = const Step::NEAR[2],
);

unsafe extern "C" {
    fn c64_unpack(length: u8, steps: *const u8, place: *mut u8) -> *const u8;
}

/// How far a picture has been unpacked.
pub struct Unpacker {
    /// Those of the next piece.
    steps: *const u8,
    piece: u8,
    rows: u8,
}

impl Unpacker {
    pub const IDLE: Self = Self {
        steps: core::ptr::null(),
        piece: 0,
        rows: 0,
    };

    /// # Panics
    ///
    /// If the picture lay in the bitmap, and has been overwritten.
    pub fn start(&mut self, picture: &Picture) {
        let steps = picture.steps().as_ptr();
        assert!(self.rows == 0 || steps.addr() < BITMAP.into());
        (self.steps, self.piece, self.rows) = (steps, 0, picture.rows());
    }

    /// Unpacks the next piece, if there is one, into video memory or backstage.
    pub fn advance(&mut self, video: &mut Video) {
        let Some(piece) = Piece::nth(self.piece, self.rows) else {
            return;
        };
        self.piece += 1;
        // SAFETY: `Picture::new` has checked that the steps fill exactly their pieces and read only
        // within their tables, each of which has room for a whole screen.
        self.steps = unsafe {
            let place = video.table(piece.table).add(piece.start);
            c64_unpack(piece.length, self.steps, place)
        };
    }
}
