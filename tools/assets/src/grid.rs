//! A picture cut into the 8 x 8 cells of bitmaps and character sets.

use c64_graphics::Colour;

use crate::colours::{ColourSet, Scheme};
use crate::layout::CELL;
use crate::picture::Area;
use crate::{Clash, Error, Picture};

pub(crate) struct Grid {
    picture: Picture,
    pub cells: Vec<Cell>,
    /// All colours: the likeliest background, then the commonest first.
    pub ranking: [Colour; 16],
    is_background_given: bool,
}

pub(crate) struct Cell {
    pub area: Area,
    pub pixels: Picture,
    pub colours: ColourSet,
    pub is_double_wide: bool,
}

impl Grid {
    /// Transparent pixels take the colour of the background.
    pub fn new(picture: &Picture, background: Option<Colour>) -> Self {
        let likely = background.unwrap_or_else(|| picture.likely_background(picture.size()));
        let picture = picture.replace(None, Some(likely));
        let mut ranking = picture.histogram().ranking();
        ranking.sort_by_key(|&colour| colour != likely);
        let cell = |area| {
            let pixels = picture.cut(area, CELL);
            Cell {
                area,
                colours: pixels.colours(),
                is_double_wide: pixels.is_double_wide(),
                pixels,
            }
        };
        let cells = picture.area().split(CELL).map(cell).collect();
        Self {
            picture,
            cells,
            ranking,
            is_background_given: background.is_some(),
        }
    }

    pub fn columns(&self) -> usize {
        self.picture.width() / CELL.0
    }

    /// The colours to try as the background, the best first.
    pub fn backgrounds(&self) -> &[Colour] {
        if self.is_background_given {
            &self.ranking[..1]
        } else {
            &self.ranking
        }
    }

    /// Fails with `rule` if there are any `clashes`.
    pub fn check(
        &self,
        clashes: impl Iterator<Item = Clash>,
        nearest: Scheme,
        rule: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        let clashes: Vec<_> = clashes.collect();
        if clashes.is_empty() {
            Ok(())
        } else {
            Err(Error::clash(&self.picture, clashes, nearest, rule()))
        }
    }
}

impl Cell {
    /// The cell's bytes, where a pixel's bits are the first place of its colour in `choices`.
    pub fn pack(&self, multicolour: bool, choices: &[Colour]) -> [u8; 8] {
        self.pixels.pack(multicolour, |pixel| {
            choices
                .iter()
                .position(|&choice| Some(choice) == pixel)
                .unwrap_or_default() as u8
        })
    }
}
