//! Moves cells along a row.
//!
//! It is assembly so that half the screen can move in a frame under every back end.

use c64_runtime::global_assembly;

use super::Video;

global_assembly!(
    // Inputs: A is a count of at least 1, __rc2 points to glyphs and __rc4 to their colours.
    // Clobbers X, Y and __rc6 to __rc9, which point one cell further on.
    ".section .text.c64_shift_left,\"ax\",@progbits",
    ".global c64_shift_left",
    "c64_shift_left:",
    "tax",
    "ldy __rc3",
    "sty __rc7",
    "ldy __rc2",
    "iny",
    "sty __rc6",
    "bne 1f",
    "inc __rc7",
    "1: ldy __rc5",
    "sty __rc9",
    "ldy __rc4",
    "iny",
    "sty __rc8",
    "bne 2f",
    "inc __rc9",
    "2: ldy #0",
    "3: lda (__rc6),y",
    "sta (__rc2),y",
    "lda (__rc8),y",
    "sta (__rc4),y",
    "iny",
    "dex",
    "bne 3b",
    "rts",
);

unsafe extern "C" {
    fn c64_shift_left(count: u8, glyphs: *mut u8, colours: *mut u8);
}

impl Video {
    /// Gives each cell but the last what its neighbour on the right has.
    #[inline(always)]
    pub fn shift_left(glyphs: &mut [u8], colours: &mut [u8]) {
        if let count @ 2.. = glyphs.len().min(colours.len()) as u8 {
            // SAFETY: it touches the first `count` bytes of each, and both are that long.
            unsafe { c64_shift_left(count - 1, glyphs.as_mut_ptr(), colours.as_mut_ptr()) }
        }
    }
}
