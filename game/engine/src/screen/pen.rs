//! Pens, which write along one row and stop at the edge of the screen.

use core::convert::Infallible;

use c64_graphics::Charset;
use ufmt::uWrite;

use super::{COLUMNS, Half, Screen};
use crate::Colour;
use crate::driver::{Cells, Row, Video};

/// A font of ASCII 32 to 95 for [`PicturePen`]. Its pixels come in pairs, as the picture's do.
pub type PictureFont = Charset<64>;

/// The place of a character in a font of capitals, which runs from the space to `_`.
fn capital(character: u8) -> u8 {
    character.to_ascii_uppercase().wrapping_sub(b' ') & 63
}

/// What all pens share: a place, a colour, and the row's colour cells.
struct Nib<'a> {
    colours: &'a mut Row<u8>,
    column: u8,
    colour: Colour,
    /// The row, unless the curtain hides it.
    visible_row: Option<u8>,
}

impl Drop for Nib<'_> {
    fn drop(&mut self) {
        if let Some(row) = self.visible_row {
            Video::row_drawn(row);
        }
    }
}

/// Writes text, also through `ufmt`'s macros. Each byte is the code of a glyph.
pub struct Pen<'a> {
    glyphs: &'a mut Row<u8>,
    nib: Nib<'a>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(screen: &'a mut Screen, column: u8, row: u8, colour: Colour) -> Self {
        let hidden = screen.curtain.hides(row);
        Self::on(screen.video.row(row), hidden, column, row, colour)
    }

    #[inline(always)]
    fn on(cells: Cells<'a>, hidden: bool, column: u8, row: u8, colour: Colour) -> Self {
        Self {
            glyphs: cells.matrix,
            nib: Nib {
                colours: if hidden {
                    cells.backstage
                } else {
                    cells.colours
                },
                column,
                colour,
                visible_row: (!hidden).then_some(row),
            },
        }
    }

    /// Goes on in another colour.
    pub fn colour(&mut self, colour: Colour) -> &mut Self {
        self.nib.colour = colour;
        self
    }

    /// Goes on from another column.
    pub fn move_to(&mut self, column: u8) -> &mut Self {
        self.nib.column = column;
        self
    }

    /// Writes ASCII text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let (mut column, colour) = (self.nib.column, self.nib.colour as u8);
        let (glyphs, colours) = (&mut *self.glyphs, &mut *self.nib.colours);
        for glyph in text.bytes() {
            if column >= COLUMNS {
                break;
            }
            glyphs[usize::from(column)] = glyph;
            colours[usize::from(column)] = colour;
            column += 1;
        }
        self.nib.column = column;
        self
    }

    /// Writes anything that `ufmt` can.
    pub fn value(&mut self, value: impl ufmt::uDisplay) -> &mut Self {
        let Ok(()) = ufmt::uwrite!(self, "{}", value);
        self
    }

    /// Writes one glyph.
    pub fn glyph(&mut self, glyph: u8) -> &mut Self {
        self.repeat(glyph, 1)
    }

    /// Writes a glyph `count` times.
    pub fn repeat(&mut self, glyph: u8, count: u8) -> &mut Self {
        let start = self.nib.column;
        self.paint(count);
        let glyphs = &mut *self.glyphs;
        for column in start..self.nib.column.min(COLUMNS) {
            glyphs[usize::from(column)] = glyph;
        }
        self
    }

    /// Gives the next `count` cells the pen's colour, and leaves their glyphs.
    pub fn paint(&mut self, count: u8) -> &mut Self {
        let end = self.nib.column.saturating_add(count).min(COLUMNS);
        let (colours, colour) = (&mut *self.nib.colours, self.nib.colour as u8);
        for column in self.nib.column..end {
            colours[usize::from(column)] = colour;
        }
        self.nib.column = end;
        self
    }
}

impl uWrite for Pen<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.text(text);
        Ok(())
    }
}

/// Writes the upper or lower halves of tall capitals.
///
/// They are the second half of the font: 32 upper halves, from the space on, their 32 lower
/// halves, and the same again from `@` on. In a picture 32 glyphs wide they stand whole.
pub struct TallPen<'a> {
    pen: Pen<'a>,
    first_glyph: u8,
}

impl<'a> TallPen<'a> {
    pub(super) fn new(pen: Pen<'a>, half: Half) -> Self {
        let first_glyph = match half {
            Half::Upper => 128,
            Half::Lower => 160,
        };
        Self { pen, first_glyph }
    }

    /// Writes ASCII text, in capitals.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let nib = &mut self.pen.nib;
        for character in text.bytes() {
            if nib.column >= COLUMNS {
                break;
            }
            let place = capital(character);
            self.pen.glyphs[usize::from(nib.column)] = self.first_glyph + place + (place & 32);
            nib.colours[usize::from(nib.column)] = nib.colour as u8;
            nib.column += 1;
        }
        self
    }
}

impl uWrite for TallPen<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.text(text);
        Ok(())
    }
}

/// Writes capitals on black into the picture.
pub struct PicturePen<'a> {
    pixels: &'a mut Row<[u8; 8]>,
    font: &'static PictureFont,
    nib: Nib<'a>,
}

impl<'a> PicturePen<'a> {
    pub(super) fn new(
        screen: &'a mut Screen,
        column: u8,
        row: u8,
        colour: Colour,
        font: &'static PictureFont,
    ) -> Self {
        let hidden = screen.curtain.hides(row);
        let (cells, pixels) = screen.video.picture_row(row);
        let Pen { nib, .. } = Pen::on(cells, hidden, column, row, colour);
        Self { pixels, font, nib }
    }

    /// Writes ASCII text, in capitals.
    pub fn text(&mut self, text: &str) -> &mut Self {
        for character in text.bytes() {
            if self.nib.column >= COLUMNS {
                break;
            }
            let column = usize::from(self.nib.column);
            self.pixels[column] = self.font.0[usize::from(capital(character))];
            self.nib.colours[column] = self.nib.colour as u8;
            self.nib.column += 1;
        }
        self
    }
}

impl uWrite for PicturePen<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.text(text);
        Ok(())
    }
}
