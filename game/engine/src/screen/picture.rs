//! Pictures for the top of the screen.

use c64_graphics::{Bitmap, ColourMap, Screen};

use super::{COLUMNS, ROWS};
use crate::driver::Row;

/// A multicolour bitmap on black, as wide as the screen and at most 23 rows high.
pub struct Picture {
    pub(super) bitmap: &'static [Row<[u8; 8]>],
    pub(super) matrix: &'static [Row<u8>],
    pub(super) colours: &'static [Row<u8>],
}

impl Picture {
    /// From the three parts that `c64-assets` makes of it.
    pub const fn new<const CELLS: usize>(
        bitmap: &'static Bitmap<CELLS>,
        matrix: &'static Screen<CELLS>,
        colours: &'static ColourMap<CELLS>,
    ) -> Self {
        const {
            let (columns, rows) = (COLUMNS as usize, ROWS as usize);
            assert!(
                CELLS > 0 && CELLS.is_multiple_of(columns) && CELLS / columns <= rows - 2,
                "a picture is 320 pixels wide and at most 184 high"
            );
        }
        Self {
            bitmap: bitmap.0.as_chunks().0,
            matrix: matrix.0.as_chunks().0,
            colours: colours.0.as_chunks().0,
        }
    }

    /// Its height in rows. The next row stays black, and text begins below that.
    pub const fn rows(&self) -> u8 {
        self.matrix.len() as u8
    }
}
