//! Pens, which write along one row and stop at the edge of the screen.
//!
//! Their work is kept out of line: a game calls them from many places.

use core::convert::Infallible;

use c64_graphics::Charset;
use ufmt::uWrite;

use super::{COLUMNS, Half, Screen};
use crate::Colour;
use crate::driver::{Row, Video};

/// A font of ASCII 32 to 95 for [`PicturePen`]. Its pixels come in pairs, as the picture's do.
pub type PictureFont = Charset<64>;

/// The place of a character in a font of capitals, which runs from the space to `_`.
fn capital(character: u8) -> u8 {
    character.to_ascii_uppercase().wrapping_sub(b' ') & 63
}

/// What all pens share: a place, a colour, and the row's colour cells.
struct Nib<'a> {
    colours: &'a mut Row<u8>,
    row: u8,
    column: u8,
    colour: Colour,
    is_hidden: bool,
}

impl Nib<'_> {
    /// Colours the next `count` cells, or those that are left, and returns their part of `row`.
    #[inline(always)]
    fn take<'r, T>(&mut self, count: u8, row: &'r mut Row<T>) -> &'r mut [T] {
        let start = self.column.min(COLUMNS);
        let count = count.min(COLUMNS - start);
        self.column = start + count;
        let (start, count) = (usize::from(start), usize::from(count));
        self.colours[start..][..count].fill(self.colour as u8);
        &mut row[start..][..count]
    }
}

impl Drop for Nib<'_> {
    fn drop(&mut self) {
        if !self.is_hidden {
            Video::row_drawn(self.row);
        }
    }
}

/// The length of `text`, as far as it can matter on a row.
fn length(text: &str) -> u8 {
    u8::try_from(text.len()).unwrap_or(COLUMNS)
}

/// Writes text, also through `ufmt`'s macros. Each byte is the code of a glyph.
pub struct Pen<'a> {
    glyphs: &'a mut Row<u8>,
    nib: Nib<'a>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(screen: &'a mut Screen, column: u8, row: u8, colour: Colour) -> Self {
        let is_hidden = screen.curtain.hides(row);
        let cells = screen.video.row(row);
        let colours = if is_hidden {
            cells.backstage
        } else {
            cells.colours
        };
        Self {
            glyphs: cells.matrix,
            nib: Nib {
                colours,
                row,
                column,
                colour,
                is_hidden,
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
        let glyphs = self.nib.take(length(text), self.glyphs);
        glyphs.copy_from_slice(&text.as_bytes()[..glyphs.len()]);
        self
    }

    /// Writes anything that `ufmt` can.
    pub fn value(&mut self, value: impl ufmt::uDisplay) -> &mut Self {
        let Ok(()) = ufmt::uwrite!(self, "{}", value);
        self
    }

    /// Writes one glyph.
    pub fn glyph(&mut self, glyph: u8) -> &mut Self {
        let column = self.nib.column;
        if column < COLUMNS {
            self.glyphs[usize::from(column)] = glyph;
            self.nib.colours[usize::from(column)] = self.nib.colour as u8;
            self.nib.column = column + 1;
        }
        self
    }

    /// Writes a glyph `count` times.
    pub fn repeat(&mut self, glyph: u8, count: u8) -> &mut Self {
        self.nib.take(count, self.glyphs).fill(glyph);
        self
    }

    /// Gives the next `count` cells the pen's colour, and leaves their glyphs.
    pub fn paint(&mut self, count: u8) -> &mut Self {
        self.nib.take(count, self.glyphs);
        self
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
        let glyphs = self.pen.nib.take(length(text), self.pen.glyphs);
        for (glyph, character) in glyphs.iter_mut().zip(text.as_bytes()) {
            let place = capital(*character);
            *glyph = self.first_glyph + place + (place & 32);
        }
        self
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
        let is_hidden = screen.curtain.hides(row);
        let (cells, pixels) = screen.video.picture_row(row);
        let colours = if is_hidden {
            cells.backstage
        } else {
            cells.colours
        };
        let nib = Nib {
            colours,
            row,
            column,
            colour,
            is_hidden,
        };
        Self { pixels, font, nib }
    }

    /// Writes ASCII text, in capitals.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let cells = self.nib.take(length(text), self.pixels);
        for (pixels, character) in cells.iter_mut().zip(text.as_bytes()) {
            Video::copy_cell(&self.font.0[usize::from(capital(*character))], pixels);
        }
        self
    }
}

macro_rules! write_through_text {
    ($($pen:ident),+) => {$(
        impl uWrite for $pen<'_> {
            type Error = Infallible;

            fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
                self.text(text);
                Ok(())
            }
        }
    )+};
}

write_through_text!(Pen, TallPen, PicturePen);
