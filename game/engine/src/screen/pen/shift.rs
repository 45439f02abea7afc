//! Moving what is already on the screen.

use super::Pen;
use crate::screen::COLUMNS;

impl Pen<'_> {
    /// Moves the `count` cells to the right of the pen, or those that there are, one column to the
    /// left with their colours. The pen goes on from the cell that they have vacated.
    #[inline(never)]
    pub fn shift_left(&mut self, count: u8) -> &mut Self {
        let mut column = self.nib.column;
        let last = column.saturating_add(count).min(COLUMNS - 1);
        let (glyphs, colours) = (&mut *self.glyphs, &mut *self.nib.colours);
        while column < last {
            let place = usize::from(column);
            glyphs[place] = glyphs[place + 1];
            colours[place] = colours[place + 1];
            column += 1;
        }
        self.nib.column = column;
        self
    }
}

#[cfg(test)]
mod tests {
    use crate::Colour::{Green, Red, White};
    use crate::screen::Screen;

    #[test]
    fn cells_move_left_with_their_colours_and_stop_at_the_edge() {
        let mut screen = Screen::new();
        screen.pen(34, 3, Red).text("abc").colour(Green).text("def");
        screen.pen(35, 3, White).shift_left(2).glyph(b'+');
        let cells = screen.video.row(3);
        assert_eq!(&cells.matrix[34..], b"acd+ef");
        let colours = [Red, Red, Green, White, Green, Green];
        assert_eq!(cells.colours[34..], colours.map(u8::from));

        screen.pen(37, 3, White).shift_left(255).glyph(b'!');
        screen.pen(40, 3, White).shift_left(1).glyph(b'?');
        assert_eq!(&screen.video.row(3).matrix[34..], b"acdef!");
    }
}
