//! What the fetching of parts needs of the screen.

use c64_graphics::part::Part;

use super::Screen;
use crate::driver::Cells;
use crate::driver::parts::is_part;

impl Screen {
    pub(crate) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// The picture that the closed curtain waits for, and its rows.
    pub(crate) fn awaited_part(&self) -> Option<(&'static Part, u8)> {
        let picture = self.picture.filter(|_| self.curtain.is_loading())?;
        is_part(picture.part()).then(|| (picture.part(), picture.rows()))
    }

    /// Stands in for a picture that has been left out.
    pub(crate) fn blank_picture(&mut self) {
        for row in 0..self.picture_rows() {
            let cells = self.video.row(row);
            cells.backstage.fill(0);
            cells.backstage_matrix.fill(0);
        }
    }

    /// A row as it is on the screen, curtain or none.
    #[inline(always)]
    pub(crate) fn live_row(&mut self, row: u8) -> Cells<'_> {
        self.video.row(row)
    }
}
