//! Where the VIC-II finds everything. A game's build script places its font and sprites by these.
//!
//! | addresses | hold |
//! |---|---|
//! | $0400-$07E7 | what waits behind the curtain or under a pop-up, and the players' file as it is merged |
//! | $C400-$C7FF | the screen matrix and the sprite pointers |
//! | $C800-$CFFF | the font |
//! | $D000-$DFFF | 64 sprite shapes, under I/O |
//! | $E000-$FF3F | the bitmap, under the KERNAL |
//! | $FF40-$FFBF | two sprite shapes of the engine's own |

/// The 16 KB that the VIC-II sees.
pub(crate) const BANK: u16 = 0xC000;
pub(crate) const MATRIX: u16 = 0xC400;
/// The address of the font.
pub const FONT: u16 = 0xC800;
pub(crate) const SHAPES: u16 = 0xD000;
pub(crate) const BITMAP: u16 = 0xE000;
/// The address after the bitmap. A game's first picture may wait just below it, packed.
pub const BITMAP_END: u16 = BITMAP + 8000;
pub(crate) const OWN_SHAPES: u16 = BITMAP_END;

pub(crate) const SHAPE_BYTES: u16 = 64;

/// The address of sprite shape number `index`.
///
/// # Panics
///
/// Past the 64 shapes that there is room for.
pub const fn shape(index: u16) -> u16 {
    assert!(
        index < (BITMAP - SHAPES) / SHAPE_BYTES,
        "there is room for 64 sprite shapes"
    );
    SHAPES + index * SHAPE_BYTES
}

const _: () = {
    assert!(BANK <= MATRIX && MATRIX + 1024 <= FONT);
    assert!(FONT + 2048 <= SHAPES && SHAPES < BITMAP);
    assert!(OWN_SHAPES + 2 * SHAPE_BYTES <= 0xFFFA);
};

#[cfg(target_arch = "avr")]
pub(crate) use reserved::{BACKSTAGE_MATRIX, MATRIX_MEMORY};

/// Statics, so that the linker keeps everything else out of these places.
#[cfg(target_arch = "avr")]
mod reserved {
    use core::mem::MaybeUninit;

    use crate::driver::Grid;

    #[repr(C)]
    pub struct Matrix {
        pub cells: Grid<u8>,
        unused: [u8; 16],
        pub sprite_pointers: [u8; 8],
    }

    // A section's name cannot be computed.
    const _: () = assert!(super::MATRIX == 0xC400);

    #[used]
    #[unsafe(link_section = ".reserved.0400")]
    pub static mut BACKSTAGE_MATRIX: MaybeUninit<Grid<u8>> = MaybeUninit::uninit();

    #[used]
    #[unsafe(link_section = ".reserved.c400")]
    pub static mut MATRIX_MEMORY: MaybeUninit<Matrix> = MaybeUninit::uninit();
}
