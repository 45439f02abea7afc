//! Hires and multicolour bitmaps.

use std::fmt;

use c64_graphics::Colour;

use crate::colours::{ColourSet, Scheme};
use crate::conversion::{Settings, in_best_mode};
use crate::grid::Grid;
use crate::picture::unpack;
use crate::{Clash, Error, Picture};

/// A converted bitmap, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub(crate) columns: usize,
    pub(crate) cells: Vec<[u8; 8]>,
    pub(crate) screen: Vec<u8>,
    /// Empty in hires.
    pub(crate) colours: Vec<u8>,
    pub(crate) background: Colour,
}

impl Bitmap {
    /// The number of cells across and down.
    pub fn size(&self) -> (usize, usize) {
        (self.columns, self.cells.len() / self.columns)
    }

    /// Whether it is in multicolour.
    pub fn is_multicolour(&self) -> bool {
        !self.colours.is_empty()
    }

    /// The pixels of each cell, row by row.
    pub fn cells(&self) -> &[[u8; 8]] {
        &self.cells
    }

    /// Screen memory: two colours for each cell.
    pub fn screen(&self) -> &[u8] {
        &self.screen
    }

    /// Colour RAM: a third colour for each cell. It is empty in hires.
    pub fn colours(&self) -> &[u8] {
        &self.colours
    }

    /// The colour of $D021. In hires it is the 0 bits of every cell that has it.
    pub fn background(&self) -> Colour {
        self.background
    }

    pub(crate) fn raw(&self) -> Vec<u8> {
        let mut bytes = [self.cells.as_flattened(), &self.screen, &self.colours].concat();
        if self.is_multicolour() {
            bytes.push(self.background.into());
        }
        bytes
    }

    pub(crate) fn draw(&self) -> Picture {
        let (columns, rows) = self.size();
        Picture::from_fn((columns * 8, rows * 8), |x, y| {
            let cell = y / 8 * columns + x / 8;
            let bits = unpack(self.cells[cell][y % 8], x, self.is_multicolour());
            let screen = self.screen[cell];
            Some(Colour::from_nibble(match self.colours.get(cell) {
                Some(&third) => [self.background.into(), screen >> 4, screen, third][bits],
                None => [screen, screen >> 4][bits],
            }))
        })
    }

    pub(crate) fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        let grid = Grid::new(picture, settings.background);
        in_best_mode(
            picture,
            settings,
            || Self::hires(&grid),
            || Self::multicolour(&grid),
        )
    }

    fn empty(grid: &Grid, background: Colour) -> Self {
        let (cells, screen, colours) = Default::default();
        Self {
            columns: grid.columns(),
            cells,
            screen,
            colours,
            background,
        }
    }

    fn hires(grid: &Grid) -> Result<Self, Error> {
        let clashes = grid.cells.iter().filter(|cell| cell.colours.len() > 2);
        grid.check(
            clashes.map(|cell| Clash::in_cell(cell.area, cell.colours)),
            Scheme::default(),
            || "A cell of a hires bitmap has two colours. Repaint these, or use `dither`".into(),
        )?;

        let mut bitmap = Self::empty(grid, grid.ranking[0]);
        let mut ink = grid.ranking[1];
        for cell in &grid.cells {
            let mut colours = grid
                .ranking
                .into_iter()
                .filter(|&colour| cell.colours.contains(colour));
            let paper = colours.next().unwrap_or_default();
            // A plain cell repeats its neighbour's ink, which crunches better.
            ink = colours.next().unwrap_or(ink);
            bitmap.cells.push(
                cell.pixels
                    .pack(false, |pixel| u8::from(pixel != Some(paper))),
            );
            bitmap.screen.push(u8::from(ink) << 4 | u8::from(paper));
        }
        Ok(bitmap)
    }

    fn multicolour(grid: &Grid) -> Result<Self, Error> {
        let clashes = |background| {
            grid.cells.iter().filter(move |cell| {
                !cell.is_double_wide || cell.colours.without(&[background]).len() > 3
            })
        };
        let backgrounds = grid.backgrounds().iter().copied();
        let background = backgrounds
            .min_by_key(|&colour| clashes(colour).count())
            .unwrap_or_default();
        let clashes = clashes(background).map(|cell| {
            Clash::in_cell(cell.area, cell.colours).single_pixels(!cell.is_double_wide)
        });
        let nearest = Scheme {
            is_multicolour: true,
            background: Some(background),
            shared: None,
        };
        grid.check(clashes, nearest, || {
            format!(
                "A cell of a multicolour bitmap has double-wide pixels in three colours and the \
                 picture's one background, here {}. Repaint these, or use `dither`",
                background.name()
            )
        })?;

        let mut bitmap = Self::empty(grid, background);
        let mut slots = [background; 3];
        for cell in &grid.cells {
            fill_slots(&mut slots, cell.colours.without(&[background]));
            let choices = [background, slots[0], slots[1], slots[2]];
            bitmap.cells.push(cell.pack(true, &choices));
            bitmap
                .screen
                .push(u8::from(slots[0]) << 4 | u8::from(slots[1]));
            bitmap.colours.push(slots[2].into());
        }
        Ok(bitmap)
    }
}

/// Changes as few of the last cell's colours as it can, so that the tables crunch well.
fn fill_slots(slots: &mut [Colour; 3], wanted: ColourSet) {
    let missing = wanted.without(slots);
    let spare = slots.iter_mut().filter(|slot| !wanted.contains(**slot));
    for (slot, colour) in spare.zip(missing.iter()) {
        *slot = colour;
    }
}

impl fmt::Display for Bitmap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (columns, rows) = self.size();
        if self.is_multicolour() {
            let background = self.background.name();
            write!(
                out,
                "a multicolour bitmap of {columns} x {rows} cells; background {background}"
            )
        } else {
            write!(out, "a hires bitmap of {columns} x {rows} cells")
        }
    }
}
