//! Changing a picture once it is up, and drawing sprites' shapes as the game runs.

use c64_memory::video::{self, ROW_BYTES};

use super::{COLUMNS, Picture, ROWS, Screen};
use crate::driver::{Video, parts};
use crate::memory_map::SHAPE_BYTES;

const SHAPES_IN_A_ROW: u8 = (ROW_BYTES / SHAPE_BYTES) as u8;

pub(crate) const DRAWN_SHAPES_START: u16 = video::DRAWN_SHAPES.start;
/// How many sprite shapes a game can draw as it runs.
pub const DRAWN_SHAPES: u8 = (ROWS - Picture::MOST_ROWS) * SHAPES_IN_A_ROW;

impl Screen {
    /// The pixels of each cell in a row of the picture. Changes show at once, so for more than a
    /// few, first hide the cells by [painting](Self::paint_picture) them in one colour.
    ///
    /// # Panics
    ///
    /// If the row is off the screen, or in a program with parts if it is not in the picture.
    pub fn picture_pixels(&mut self, row: u8) -> &mut [[u8; 8]; COLUMNS as usize] {
        self.check_canvas(row);
        self.video.picture_row(row).1
    }

    pub(super) fn check_canvas(&self, row: u8) {
        assert!(!parts::has_parts() || row < self.canvas_rows);
    }

    /// Recolours cells of the picture, from `column` on. In a hires picture each byte has the
    /// colour of the set pixels in its upper half, and that of the others in its lower half.
    ///
    /// # Panics
    ///
    /// If a cell is off the screen.
    pub fn paint_picture(&mut self, column: u8, row: u8, colours: &[u8]) {
        let is_hidden = self.curtain.hides(row);
        let cells = self.video.row(row);
        let matrix = if is_hidden {
            cells.backstage_matrix
        } else {
            cells.matrix
        };
        matrix[usize::from(column)..][..colours.len()].copy_from_slice(colours);
        if !is_hidden {
            Video::row_drawn(row);
        }
    }

    /// The shape of [`Look::drawn(index)`](crate::sprite::Look::drawn): 21 rows of three bytes,
    /// and a spare one. Change it while no sprite shows it.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`DRAWN_SHAPES`].
    pub fn drawn_shape(&mut self, index: u8) -> &mut [u8; SHAPE_BYTES as usize] {
        let (row, place) = match index.checked_sub(SHAPES_IN_A_ROW) {
            None => (Picture::MOST_ROWS, index),
            Some(place) => (Picture::MOST_ROWS + 1, place),
        };
        parts::claim_drawn_shapes();
        let bytes = self.video.picture_row(row).1.as_flattened_mut();
        &mut bytes.as_chunks_mut().0[usize::from(place)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawn_shapes_lie_where_their_sprites_point() {
        let mut screen = Screen::new();
        let bitmap = screen.picture_pixels(0).as_ptr().addr();
        assert!(DRAWN_SHAPES_START.is_multiple_of(SHAPE_BYTES));
        for index in 0..DRAWN_SHAPES {
            let offset = screen.drawn_shape(index).as_ptr().addr() - bitmap;
            let address = DRAWN_SHAPES_START + u16::from(index) * SHAPE_BYTES;
            assert_eq!(video::BITMAP.start + offset as u16, address);
        }
    }

    #[test]
    fn paint_waits_behind_the_curtain() {
        let mut screen = Screen::new();
        screen.paint_picture(38, 3, &[0x16, 0x26]);
        screen.show(None);
        screen.paint_picture(37, 3, &[0x56]);
        let cells = screen.video.row(3);
        assert_eq!(cells.matrix[37..], [0, 0x16, 0x26]);
        assert_eq!(cells.backstage_matrix[37], 0x56);
    }
}
