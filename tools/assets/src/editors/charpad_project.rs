//! A CharPad project, and its map spelled out cell by cell.

use c64_graphics::Colour;

use super::Document;
use crate::charset::{MOST_CHARACTERS, Tiles, text_pixel};
use crate::picture::Area;
use crate::read::{MOST_PIXELS, damaged};
use crate::{Bitmap, Charset, Error, Picture};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    HiresText,
    MulticolourText,
    HiresBitmap,
    MulticolourBitmap,
}

/// What the project keeps a colour for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colouring {
    Global,
    PerTile,
    PerCharacter,
    PerTileCell,
}

#[derive(Clone, Copy)]
pub(super) struct CellColours {
    pub colour_ram: u8,
    pub screen: u8,
}

impl CellColours {
    pub fn text(attribute: u8) -> Self {
        Self {
            colour_ram: attribute & 15,
            screen: 0,
        }
    }
}

pub(super) struct Project {
    pub mode: Mode,
    pub background: Colour,
    pub shared: [Colour; 2],
    pub characters: Vec<[u8; 8]>,
    pub materials: Vec<u8>,
    pub colouring: Colouring,
    pub colours: Vec<CellColours>,
    /// The size of a tile, and the characters of all of them.
    pub tiles: Option<((usize, usize), Vec<usize>)>,
    /// Tiles, or characters if there are none.
    pub map: Vec<usize>,
    pub map_size: (usize, usize),
}

/// A character's number, and its colours in one place.
type Cell = (usize, CellColours);

impl Project {
    fn tile_size(&self) -> (usize, usize) {
        self.tiles.as_ref().map_or((1, 1), |(size, _)| *size)
    }

    /// Cell `index` of a tile. With no tiles, each character counts as one.
    fn cell(&self, tile: usize, index: usize) -> Result<Cell, Error> {
        let missing =
            |what, number| damaged("CharPad", format!("it uses {what} {number}, and has none"));
        let (width, height) = self.tile_size();
        let place = tile * width * height + index;
        let character = match &self.tiles {
            Some((_, cells)) => *cells.get(place).ok_or_else(|| missing("tile", tile))?,
            None => tile,
        };
        if character >= self.characters.len() {
            return Err(missing("character", character));
        }
        let entry = match self.colouring {
            Colouring::Global => 0,
            Colouring::PerTile => tile,
            Colouring::PerCharacter => character,
            Colouring::PerTileCell => place,
        };
        Ok((
            character,
            *self
                .colours
                .get(entry)
                .ok_or_else(|| missing("colour entry", entry))?,
        ))
    }

    /// The tiles as bytes, if bytes can number them and they fit in memory.
    fn small_tiles(&self) -> Option<Tiles> {
        const MOST_BYTES: usize = 0x7FFF;

        let (size, characters) = self.tiles.as_ref()?;
        let area = size.0 * size.1;
        if area == 1 || characters.len() > MOST_BYTES.min(256 * area) || self.map.len() > MOST_BYTES
        {
            return None;
        }
        let cells = (0..characters.len()).map(|place| self.cell(place / area, place % area));
        let (characters, colours) = text_bytes(&cells.collect::<Result<Vec<_>, _>>().ok()?);
        Some(Tiles {
            size: *size,
            characters,
            colours,
            map: self.map.iter().map(|&tile| tile as u8).collect(),
        })
    }

    pub fn into_document(self) -> Result<Document, Error> {
        let (width, height) = self.tile_size();
        let (columns, rows) = (self.map_size.0 * width, self.map_size.1 * height);
        let most_cells = MOST_PIXELS / 64;
        if !(1..=most_cells).contains(&columns.saturating_mul(rows)) {
            return Err(Error::new(format!(
                "the map has {columns} x {rows} cells, and 1 to {most_cells} can be converted"
            )));
        }
        let cell = |(x, y)| {
            self.cell(
                self.map[y / height * self.map_size.0 + x / width],
                y % height * width + x % width,
            )
        };
        let cells = Area::new(0, 0, (columns, rows))
            .points()
            .map(cell)
            .collect::<Result<Vec<_>, _>>()?;
        let (map, colours) = text_bytes(&cells);
        let Self {
            background,
            shared,
            mode,
            ..
        } = self;

        if matches!(mode, Mode::HiresBitmap | Mode::MulticolourBitmap) {
            return Ok(Document::Bitmap(Bitmap {
                columns,
                cells: cells
                    .iter()
                    .map(|&(character, _)| self.characters[character])
                    .collect(),
                screen: cells.iter().map(|(_, colours)| colours.screen).collect(),
                colours: if mode == Mode::HiresBitmap {
                    Vec::new()
                } else {
                    colours
                },
                background,
            }));
        }
        let is_multicolour = mode == Mode::MulticolourText;
        if self.characters.len() > MOST_CHARACTERS {
            // Merging duplicates may yet bring it within a set.
            let picture = Picture::from_fn((columns * 8, rows * 8), |x, y| {
                let (character, colours) = cells[y / 8 * columns + x / 8];
                let byte = self.characters[character][y % 8];
                Some(text_pixel(
                    byte,
                    x,
                    colours.colour_ram,
                    background,
                    is_multicolour.then_some(shared),
                ))
            });
            return Ok(Document::Picture(picture, background));
        }
        let tiles = self.small_tiles();
        let Self {
            characters,
            materials,
            ..
        } = self;
        Ok(Document::Charset(Charset {
            characters,
            columns,
            map,
            colours,
            background,
            shared,
            is_multicolour,
            materials,
            tiles,
        }))
    }
}

/// Screen memory and colour RAM.
fn text_bytes(cells: &[Cell]) -> (Vec<u8>, Vec<u8>) {
    cells
        .iter()
        .map(|&(character, colours)| (character as u8, colours.colour_ram))
        .unzip()
}
