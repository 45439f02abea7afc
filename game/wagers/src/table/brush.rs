//! Drawing a piece of one row off the screen, to be put up whole at the start of the next frame.
//!
//! A piece with much in it is drawn in several passes, one a frame. Each pass runs all of the
//! piece's code, and the brush draws only the letters and tiles whose turn it is.

use c64_engine::Colour;
use c64_engine::screen::Screen;
use wagers::Size;

use crate::art::{felt, font};

/// The most cells in a piece.
pub const WIDEST: u8 = 18;
/// What a pass may draw in a frame with no other work. A tile costs 1, which is about 230 cycles.
const ALLOWANCE: u8 = 24;
/// What a letter of each [`Size`] costs.
static COSTS: [u8; 5] = [2, 2, 4, 2, 6];
const BOTH_HALVES: u8 = 0xFF;
/// Where the font has the upper halves of its tall capitals, and how far on their lower halves are.
const TALL_GLYPHS: u8 = 128;
const LOWER_HALVES: u8 = 32;

/// The two colours of a cell.
#[derive(Clone, Copy)]
pub struct Inks(pub u8);

pub const fn on(ink: Colour, paper: Colour) -> Inks {
    Inks((ink as u8) << 4 | paper as u8)
}

/// Letters that stand out on a player's colour.
pub fn plate(paper: Colour) -> Inks {
    match paper {
        Colour::Orange | Colour::Purple => on(Colour::White, paper),
        _ => on(Colour::Black, paper),
    }
}

/// A piece, and the field of it that is being drawn in. All drawing inverts pixels, so letters are
/// cut out of a tile that is already there.
pub struct Brush {
    pub pixels: [[u8; 8]; WIDEST as usize],
    colours: [u8; WIDEST as usize],
    column: u8,
    row: u8,
    width: u8,
    /// The cost of what earlier passes have drawn, and of all that this one has been asked for.
    drawn: u8,
    asked: u8,
    /// What this frame's pass may cost. Other work takes its share first, and leaves at least 1.
    pub allowance: u8,
    /// The piece is finished, and is yet to be put up.
    pub is_whole: bool,
    start: u8,
    cells: u8,
    /// Tall letters show their lower halves.
    pub is_lower: bool,
}

impl Brush {
    pub const NEW: Self = Self {
        pixels: [[0; _]; _],
        colours: [0; _],
        column: 0,
        row: 0,
        width: 0,
        drawn: 0,
        asked: 0,
        allowance: 0,
        is_whole: false,
        start: 0,
        cells: 0,
        is_lower: false,
    };

    /// Starts a pass over a piece, with all of it for the field.
    pub fn begin(&mut self, column: u8, row: u8, width: u8, inks: Inks) {
        if self.drawn == 0 || column != self.column || row != self.row {
            (self.column, self.row, self.width, self.drawn) = (column, row, width, 0);
            for cell in self.pixels.iter_mut().take(width.into()) {
                *cell = [0; 8];
            }
        }
        self.asked = 0;
        self.field(0, width, inks);
    }

    /// Ends the pass, and returns whether the piece is whole.
    pub fn end(&mut self) -> bool {
        self.drawn += self.allowance;
        self.is_whole = self.asked <= self.drawn;
        if self.is_whole {
            self.drawn = 0;
        }
        self.is_whole
    }

    /// The piece's column and row.
    pub fn place(&self) -> (u8, u8) {
        (self.column, self.row)
    }

    /// Forgets any passes over a row whose contents have changed.
    pub fn spoil(&mut self, row: u8) {
        if row == self.row {
            self.drawn = 0;
        }
    }

    /// Begins a frame. Puts the piece on the screen if it is waiting for that, and returns whether it was.
    pub fn put_up(&mut self, screen: &mut Screen) -> bool {
        self.allowance = ALLOWANCE;
        if !core::mem::take(&mut self.is_whole) {
            return false;
        }
        self.allowance -= self.width / 4;
        let width = usize::from(self.width.min(WIDEST));
        let cells = &mut screen.picture_pixels(self.row)[self.column.into()..][..width];
        cells.copy_from_slice(&self.pixels[..width]);
        screen.paint_picture(self.column, self.row, &self.colours[..width]);
        true
    }

    /// Whether it is the turn of something with this cost.
    fn affords(&mut self, cost: u8) -> bool {
        let is_due = self.asked.wrapping_sub(self.drawn) < self.allowance;
        self.asked += cost;
        is_due
    }

    /// Draws within some cells from now on. They may reach out of the piece.
    pub fn span(&mut self, start: u8, cells: u8) -> &mut Self {
        (self.start, self.cells) = (start, cells);
        self
    }

    /// The same for cells within the piece, and colours them.
    pub fn field(&mut self, start: u8, cells: u8, inks: Inks) -> &mut Self {
        self.span(start, cells);
        self.colours[start.into()..usize::from(start + cells)].fill(inks.0);
        self
    }

    /// Fills the field with the tiles from `first` on.
    pub fn tiles(&mut self, first: u8) -> &mut Self {
        self.lay(first, 1)
    }

    /// Fills the field with one tile.
    pub fn repeat(&mut self, tile: u8) -> &mut Self {
        self.lay(tile, 0)
    }

    fn lay(&mut self, mut tile: u8, step: u8) -> &mut Self {
        for cell in self.start..self.start + self.cells {
            if self.affords(1) {
                self.invert(cell, &felt::TILES[usize::from(tile)], BOTH_HALVES);
            }
            tile += step;
        }
        self
    }

    /// Writes in the middle of the field, in narrow capitals.
    pub fn label(&mut self, text: &str) {
        self.write(text.as_bytes(), Size::Narrow);
    }

    /// Writes in the middle of a field that is two rows high, as large as there is room for.
    pub fn fit(&mut self, text: &str) {
        self.write(
            text.as_bytes(),
            Size::for_line(text.len() as u8, self.cells),
        );
    }

    /// Writes in the middle of the field.
    pub fn write(&mut self, text: &[u8], size: Size) {
        let (step, cost) = (size.width(), COSTS[size as usize]);
        // In halves of a cell. Only narrow letters can start in the middle of one.
        let mut place = (self.start << 1).wrapping_add(self.cells);
        let length = text.len() as u8;
        place = place.wrapping_sub(match step {
            1 => length.div_ceil(2),
            2 => length,
            _ => length << 1,
        });
        for &character in text {
            // A wide letter may reach in from the piece to the left.
            if character != b' ' && place.wrapping_add(2) >> 1 <= self.width && self.affords(cost) {
                self.letter(place, character, size);
            }
            place = place.wrapping_add(step);
        }
    }

    fn letter(&mut self, place: u8, character: u8, size: Size) {
        static DOUBLED: [u8; 16] = [
            0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3,
            0xFC, 0xFF,
        ];
        let capital = character.to_ascii_uppercase().wrapping_sub(b' ') & 63;
        let (cell, mut drawn) = (place >> 1, [0; 8]);
        if let Size::Narrow | Size::Slim = size {
            let mut glyph = &felt::NARROW[usize::from(capital)];
            if size == Size::Slim {
                let first = if self.is_lower { 8u8 } else { 0 };
                for line in 0..8 {
                    drawn[usize::from(line)] = glyph[usize::from((first + line) / 2)];
                }
                glyph = &drawn;
            }
            return self.invert(cell, glyph, if place & 1 == 0 { 0xF0 } else { 0x0F });
        }
        let half = if self.is_lower { LOWER_HALVES } else { 0 };
        let code = match size {
            Size::Plain => character,
            _ => TALL_GLYPHS + capital + (capital & 32) + half,
        };
        let glyph = &font::CHARSET.0[usize::from(code)];
        if size != Size::Wide {
            return self.invert(cell, glyph, BOTH_HALVES);
        }
        for side in 0..2 {
            for (wide, &line) in drawn.iter_mut().zip(glyph) {
                *wide = DOUBLED[usize::from(if side == 0 { line >> 4 } else { line & 15 })];
            }
            self.invert((cell + side) & 127, &drawn, BOTH_HALVES);
        }
    }

    fn invert(&mut self, cell: u8, glyph: &[u8; 8], mask: u8) {
        if let Some(pixels) = self.pixels.get_mut(usize::from(cell)) {
            // Written out, since a loop takes nearly twice as long.
            macro_rules! lines {
                ($($line:literal)+) => { $(pixels[$line] ^= glyph[$line] & mask;)+ };
            }
            lines!(0 1 2 3 4 5 6 7);
        }
    }
}
