//! A band of text across the screen, even across the picture, for a pop-up.
//!
//! Its first and last rows are black in every mode, so the mode may change anywhere within them.
//! The picture's pixels stay where they are.

use core::ops::Range;

use super::Screen;
use crate::driver::Video;

impl Screen {
    /// Blacks out a row. What it showed waits backstage.
    #[inline(never)]
    pub(crate) fn cover(&mut self, row: u8) {
        let cells = self.video.row(row);
        cells.backstage.copy_from_slice(cells.colours);
        cells.backstage_matrix.copy_from_slice(cells.matrix);
        self.conceal(row);
    }

    /// Undoes [`cover`](Self::cover).
    #[inline(never)]
    pub(crate) fn uncover(&mut self, row: u8) {
        let cells = self.video.row(row);
        cells.matrix.copy_from_slice(cells.backstage_matrix);
        cells.colours.copy_from_slice(cells.backstage);
        Video::row_drawn(row);
    }

    /// From the next frame on, these rows show text.
    pub(crate) fn set_band(&mut self, rows: Range<u8>) {
        self.video.set_band(rows.clone(), self.picture_rows());
        self.band = rows;
    }
}
