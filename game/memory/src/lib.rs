//! Every region of the C64's memory, with its bounds. Programs and the tools both read them here.
//!
//! This crate has no code. It does not compile if two regions overlap.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// Some addresses.
pub type Region = core::ops::Range<u16>;

/// What the machine settles.
pub mod machine {
    use super::Region;

    /// Above the stack, and below any program. The KERNAL has its variables and its screen here.
    pub const LOW_RAM: Region = 0x0200..0x0800;
    /// The screen that a reset sets up.
    pub const SCREEN: Region = 0x0400..0x07E8;
    /// Where `LOAD` puts a program that `RUN` starts.
    pub const LOAD_ADDRESS: u16 = 0x0801;
    /// The VIC-II sees the character ROM here, whatever the RAM holds.
    pub const CHARACTER_ROM: [Region; 2] = [0x1000..0x2000, 0x9000..0xA000];
    /// The chips. A file, and a program's variables, must end below them.
    pub const IO: Region = 0xD000..0xE000;
    /// The processor's three vectors take the rest of memory.
    pub const VECTORS: u16 = 0xFFFA;
    /// The VIC-II sees this many bytes at a time.
    pub const VIDEO_BANK_BYTES: u16 = 0x4000;
    /// The room that one sprite's shape takes.
    pub const SHAPE_BYTES: u16 = 64;
}

/// The compiler's part of the zero page, which was BASIC's. The rest is the KERNAL's.
pub const ZERO_PAGE: Region = 0x02..0x90;

/// What a menu leaves among the KERNAL's variables, so that a game can come back to it.
pub mod handover {
    use super::Region;

    /// BASIC's line buffer holds what is known of the menu, and the code that asks for its disk.
    pub const TRIP: Region = 0x0200..0x0259;
    /// Unused bytes, and BASIC's vectors after them, hold the disk's loader.
    pub const LOADER: Region = 0x02A7..0x0314;
    /// A cartridge needs no such loader, and puts the routine that reads its pages there.
    pub const PAGE_READER: Region = LOADER;
    /// The tape buffer begins with the mark, which shows that all this is there.
    pub const MARK: Region = 0x0334..0x0338;
    /// What passes from program to program.
    pub const NOTE: Region = MARK.end..0x0394;
    /// The code that a quitting game jumps to.
    pub const WAY_BACK: Region = NOTE.end..0x0400;
}

/// What the engine keeps for the VIC-II. The program has all from the load address up to the matrix.
pub mod video {
    use super::Region;
    use super::machine::{IO, SCREEN, SHAPE_BYTES};

    /// What waits behind the curtain or under a pop-up, and the players' file as it is merged.
    pub const BACKSTAGE: Region = SCREEN;
    /// The start of what the VIC-II sees.
    pub const BANK: u16 = 0xC000;
    /// The screen's cells and the sprites' pointers.
    pub const MATRIX: Region = 0xC400..0xC800;
    /// The glyphs of text.
    pub const FONT: Region = MATRIX.end..0xD000;
    /// 64 sprite shapes, under the chips. Other data can be stowed in those that a game leaves.
    pub const SHAPES: Region = IO;
    /// The picture, under the KERNAL. A screen of text may have its code here instead, and packed
    /// parts wait in the rows that the program's pictures leave.
    pub const BITMAP: Region = SHAPES.end..SHAPES.end + 8000;
    /// The bytes of the bitmap for one row of cells.
    pub const ROW_BYTES: u16 = 320;
    /// The end of the bitmap, which no picture reaches, holds the shapes that a game draws.
    pub const DRAWN_SHAPES: Region = BITMAP.end - 2 * ROW_BYTES..BITMAP.end;
    /// Two sprite shapes for the login and the high scores.
    pub const OWN_SHAPES: Region = BITMAP.end..BITMAP.end + 2 * SHAPE_BYTES;
}

const _: () = {
    let in_order = [
        ZERO_PAGE,
        handover::TRIP,
        handover::LOADER,
        handover::MARK,
        handover::NOTE,
        handover::WAY_BACK,
        video::BACKSTAGE,
        machine::LOAD_ADDRESS..video::BANK,
        video::MATRIX,
        video::FONT,
        video::SHAPES,
        video::BITMAP,
        video::OWN_SHAPES,
        machine::VECTORS..u16::MAX,
    ];
    let mut next = 1;
    while next < in_order.len() {
        assert!(in_order[next - 1].end <= in_order[next].start);
        assert!(in_order[next].start < in_order[next].end);
        next += 1;
    }
};
