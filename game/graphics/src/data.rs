//! The layouts that the VIC-II reads.

use crate::Colour;

/// Sprites of 64 bytes each: 21 rows of three bytes, then a byte that the VIC-II skips.
///
/// That byte is SpritePad's: the sprite's own colour in bits 0-3, bit 4 if the next sprite is its
/// overlay, and bit 7 for multicolour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Sprites<const COUNT: usize>(pub [[u8; 64]; COUNT]);

/// A bitmap: cells of eight bytes, row by row. A whole screen has 40 x 25 of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Bitmap<const CELLS: usize = 1000>(pub [[u8; 8]; CELLS]);

/// Characters of eight bytes each, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Charset<const COUNT: usize = 256>(pub [[u8; 8]; COUNT]);

/// Screen memory, row by row: character codes in text modes, two colours a cell for a bitmap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Screen<const CELLS: usize = 1000>(pub [u8; CELLS]);

/// What to copy into colour RAM, row by row. In multicolour text, bit 3 marks a multicolour cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct ColourMap<const CELLS: usize = 1000>(pub [u8; CELLS]);

impl<const COUNT: usize> Sprites<COUNT> {
    /// All the bytes, in the order of memory.
    pub const fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// The own colour of sprite `index`.
    pub const fn colour(&self, index: usize) -> Colour {
        Colour::from_nibble(self.0[index][63])
    }

    /// Whether sprite `index` is drawn in multicolour.
    pub const fn is_multicolour(&self, index: usize) -> bool {
        self.0[index][63] & 0x80 != 0
    }

    /// Whether sprite `index + 1` belongs on top of sprite `index`.
    pub const fn has_overlay(&self, index: usize) -> bool {
        self.0[index][63] & 0x10 != 0
    }
}

impl<const CELLS: usize> Bitmap<CELLS> {
    /// All the bytes, in the order of memory.
    pub const fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

impl<const COUNT: usize> Charset<COUNT> {
    /// All the bytes, in the order of memory.
    pub const fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

impl<const CELLS: usize> Screen<CELLS> {
    /// All the bytes, in the order of memory.
    pub const fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl<const CELLS: usize> ColourMap<CELLS> {
    /// All the bytes, in the order of memory.
    pub const fn bytes(&self) -> &[u8] {
        &self.0
    }
}
