//! Moving text that is already on the screen.

use core::ops::Range;

use super::{COLUMNS, Screen};
use crate::Colour;
use crate::driver::Video;

impl Screen {
    /// Moves the text in a rectangle one column to the left, with its colours. Its first column is
    /// lost, and its last is filled with `glyph`. Call it while the curtain is open.
    ///
    /// # Panics
    ///
    /// If the rectangle has no columns, or is off the screen.
    pub fn shift_left(&mut self, columns: Range<u8>, rows: Range<u8>, glyph: u8, colour: Colour) {
        assert!(columns.start < columns.end && columns.end <= COLUMNS);
        let (first, last) = (usize::from(columns.start), usize::from(columns.end - 1));
        for row in rows {
            let cells = self.video.row(row);
            Video::shift_left(
                &mut cells.matrix[first..last + 1],
                &mut cells.colours[first..last + 1],
            );
            cells.matrix[last] = glyph;
            cells.colours[last] = colour as u8;
            Video::row_drawn(row);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Colour::{Green, Red, White};
    use crate::screen::Screen;

    #[test]
    fn only_the_rectangle_moves_and_its_colours_go_with_it() {
        let mut screen = Screen::new();
        for row in 3..6 {
            (screen.pen(34, row, Red).text("abc").colour(Green)).text("def");
        }
        screen.shift_left(35..38, 3..5, b'+', White);
        for row in 3..5 {
            let cells = screen.video.row(row);
            assert_eq!(&cells.matrix[34..], b"acd+ef");
            let colours = [Red, Red, Green, White, Green, Green];
            assert_eq!(cells.colours[34..], colours.map(u8::from));
        }
        screen.shift_left(39..40, 5..6, b'!', White);
        assert_eq!(&screen.video.row(5).matrix[34..], b"abcde!");
    }
}
