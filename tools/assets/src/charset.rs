//! Character sets, with the map that makes a picture of them.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use c64_graphics::Colour;

use crate::colours::{ColourSet, Histogram, Scheme, list, pairs};
use crate::conversion::{Settings, in_best_mode};
use crate::error::counted;
use crate::grid::Grid;
use crate::picture::unpack;
use crate::{Clash, Error, Picture, dither};

pub(crate) const MOST_CHARACTERS: usize = 256;
/// The bit of colour RAM that makes a cell multicolour.
pub(crate) const MULTICOLOUR_CELL: u8 = 8;

/// A converted character set, with its map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charset {
    pub(crate) characters: Vec<[u8; 8]>,
    pub(crate) columns: usize,
    pub(crate) map: Vec<u8>,
    pub(crate) colours: Vec<u8>,
    pub(crate) background: Colour,
    pub(crate) shared: [Colour; 2],
    pub(crate) is_multicolour: bool,
    /// What CharPad knows of each character, for collisions. Empty for other sources.
    pub(crate) materials: Vec<u8>,
    pub(crate) tiles: Option<Tiles>,
}

/// A CharPad map as it is stored: blocks of cells, and a map of those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub size: (usize, usize),
    pub characters: Vec<u8>,
    pub colours: Vec<u8>,
    pub map: Vec<u8>,
}

/// The colours that all cells have in common.
#[derive(Clone, Copy)]
struct TextScheme {
    background: Colour,
    /// In multicolour only.
    shared: Option<[Colour; 2]>,
}

/// How a cell is drawn.
struct Style {
    is_multicolour: bool,
    own: Option<Colour>,
}

impl TextScheme {
    fn style(self, colours: ColourSet, is_double_wide: bool) -> Option<Style> {
        let mut own = colours.without(&[self.background]);
        let mut allowed = ColourSet::ALL;
        if let Some(shared) = self.shared {
            allowed = ColourSet::FIRST_EIGHT;
            if is_double_wide {
                own = own.without(&shared);
            }
        }
        let is_multicolour = self.shared.is_some() && is_double_wide;
        (own.len() <= 1 && own.is_within(allowed)).then(|| Style {
            is_multicolour,
            own: own.first(),
        })
    }

    fn rule(self) -> String {
        let background = self.background.name();
        let rule = match self.shared {
            None => {
                format!("A hires character has one colour on the one background, here {background}")
            }
            Some(shared) => format!(
                "A multicolour character has double-wide pixels in the background, here \
                 {background}, two shared colours, here {}, and one of the first eight colours; or \
                 single pixels in the background and one of the first eight",
                list(&shared)
            ),
        };
        format!("{rule}. Repaint these, convert the picture as a bitmap, or use `dither`")
    }
}

impl Charset {
    /// The characters, in the order of their codes.
    pub fn characters(&self) -> &[[u8; 8]] {
        &self.characters
    }

    /// The number of cells across and down the map.
    pub fn size(&self) -> (usize, usize) {
        (self.columns, self.map.len() / self.columns)
    }

    /// The character code of each cell, row by row.
    pub fn map(&self) -> &[u8] {
        &self.map
    }

    /// Colour RAM for each cell. In a multicolour set, bit 3 marks the multicolour cells.
    pub fn colours(&self) -> &[u8] {
        &self.colours
    }

    /// The colour of $D021.
    pub fn background(&self) -> Colour {
        self.background
    }

    /// The colours of $D022 and $D023, which a multicolour set uses.
    pub fn shared(&self) -> [Colour; 2] {
        self.shared
    }

    /// Whether it is for multicolour text mode.
    pub fn is_multicolour(&self) -> bool {
        self.is_multicolour
    }

    /// The same characters, with a map that shows each once, in the colour of its first use.
    pub(crate) fn in_order(&self) -> Self {
        const ACROSS: usize = 16;

        let count = self.characters.len();
        let map: Vec<_> = (0..=u8::MAX).take(count).collect();
        let first_use = |code| self.map.iter().position(|used| used == code).unwrap_or(0);
        let colours = map
            .iter()
            .map(|code| self.colours[first_use(code)])
            .collect();
        let columns = if count.is_multiple_of(ACROSS) {
            ACROSS
        } else {
            count
        };
        Self {
            columns,
            map,
            colours,
            tiles: None,
            ..self.clone()
        }
    }

    pub(crate) fn draw(&self) -> Picture {
        let (columns, rows) = self.size();
        Picture::from_fn((columns * 8, rows * 8), |x, y| {
            let cell = y / 8 * columns + x / 8;
            let byte = self.characters[usize::from(self.map[cell])][y % 8];
            Some(text_pixel(
                byte,
                x,
                self.colours[cell],
                self.background,
                self.is_multicolour.then_some(self.shared),
            ))
        })
    }

    pub(crate) fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        let grid = Grid::new(picture, settings.background);
        let hires = || {
            let backgrounds = grid.backgrounds().iter();
            let schemes = backgrounds.map(|&background| TextScheme {
                background,
                shared: None,
            });
            Self::in_best_scheme(&grid, schemes, settings)
        };
        let multicolour = || {
            let mut schemes = Vec::new();
            for &background in grid.backgrounds() {
                let others: Vec<_> = grid
                    .ranking
                    .into_iter()
                    .filter(|&other| other != background)
                    .collect();
                let choices = settings
                    .shared
                    .map_or_else(|| pairs(&others).collect(), |given| vec![given]);
                schemes.extend(choices.into_iter().map(|shared| TextScheme {
                    background,
                    shared: Some(shared),
                }));
            }
            Self::in_best_scheme(&grid, schemes.into_iter(), settings)
        };
        in_best_mode(picture, settings, hires, multicolour)
    }

    fn in_best_scheme(
        grid: &Grid,
        schemes: impl Iterator<Item = TextScheme>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        const RETRIES: usize = 16;

        // There are up to 1680 schemes, so each is tried on kinds of cell and not on cells.
        let mut kinds = BTreeMap::<_, usize>::new();
        for cell in &grid.cells {
            *kinds
                .entry((cell.colours, cell.is_double_wide))
                .or_default() += 1;
        }
        let failures = |scheme: &TextScheme| -> usize {
            let failing = kinds
                .iter()
                .filter(|&(&(colours, wide), _)| scheme.style(colours, wide).is_none());
            failing.map(|(_, count)| count).sum()
        };
        let mut schemes: Vec<_> = schemes.map(|scheme| (failures(&scheme), scheme)).collect();
        schemes.sort_by_key(|&(failures, _)| failures);
        // Another scheme that fits may need fewer characters.
        let others = schemes[1..]
            .iter()
            .take_while(|&&(failures, _)| failures == 0)
            .take(RETRIES);
        Self::in_scheme(grid, schemes[0].1, settings).or_else(|error| {
            let mut attempts = others.map(|&(_, scheme)| Self::in_scheme(grid, scheme, settings));
            attempts.find_map(Result::ok).ok_or(error)
        })
    }

    fn in_scheme(grid: &Grid, scheme: TextScheme, settings: &Settings) -> Result<Self, Error> {
        let styles: Vec<_> = grid
            .cells
            .iter()
            .map(|cell| scheme.style(cell.colours, cell.is_double_wide))
            .collect();
        let failing = grid
            .cells
            .iter()
            .zip(&styles)
            .filter(|(_, style)| style.is_none());
        let clashes = failing.map(|(cell, _)| {
            Clash::in_cell(cell.area, cell.colours)
                .single_pixels(scheme.shared.is_some() && !cell.is_double_wide)
        });
        let TextScheme { background, shared } = scheme;
        let nearest = Scheme {
            is_multicolour: shared.is_some(),
            background: Some(background),
            shared,
        };
        grid.check(clashes, nearest, || scheme.rule())?;

        // Cells that need no colour get the commonest, so that one fill often does for all.
        let styles: Vec<_> = styles.into_iter().flatten().collect();
        let usual = styles
            .iter()
            .filter_map(|style| style.own)
            .collect::<Histogram>()
            .ranking()[0];
        let [first, second] = shared.unwrap_or_default();
        let mut shapes = Vec::new();
        let mut colours = Vec::new();
        for (cell, style) in grid.cells.iter().zip(styles) {
            let own = style.own.unwrap_or(usual);
            if style.is_multicolour {
                shapes.push(cell.pack(true, &[background, first, second, own]));
                colours.push(u8::from(own) | MULTICOLOUR_CELL);
            } else {
                shapes.push(cell.pack(false, &[background, own]));
                colours.push(own.into());
            }
        }
        if settings.dither && !settings.keep_order {
            let palette = settings.palette.clone().unwrap_or_default();
            dither::merge_characters(&mut shapes, |cell, byte, x| {
                palette.rgb(text_pixel(byte, x, colours[cell], background, shared))
            });
        }
        let (characters, map) = number(shapes, settings.keep_order)?;
        let (columns, is_multicolour) = (grid.columns(), shared.is_some());
        Ok(Self {
            characters,
            columns,
            map,
            colours,
            background,
            shared: [first, second],
            is_multicolour,
            materials: Vec::new(),
            tiles: None,
        })
    }
}

/// The colour of pixel `x` of a row of a character. `shared` is given in multicolour mode.
pub(crate) fn text_pixel(
    byte: u8,
    x: usize,
    colour_ram: u8,
    background: Colour,
    shared: Option<[Colour; 2]>,
) -> Colour {
    match shared {
        Some([first, second]) if colour_ram & MULTICOLOUR_CELL != 0 => [
            background,
            first,
            second,
            Colour::from_nibble(colour_ram & 7),
        ][unpack(byte, x, true)],
        _ => [background, Colour::from_nibble(colour_ram)][unpack(byte, x, false)],
    }
}

/// The characters, and the code of each of `shapes`.
fn number(shapes: Vec<[u8; 8]>, keep_order: bool) -> Result<(Vec<[u8; 8]>, Vec<u8>), Error> {
    let mut characters = Vec::new();
    let mut codes = HashMap::new();
    let mut map = Vec::new();
    for shape in shapes {
        let next = characters.len();
        let code = if keep_order {
            next
        } else {
            *codes.entry(shape).or_insert(next)
        };
        if code == next {
            characters.push(shape);
        }
        map.push(code as u8);
    }
    let count = characters.len();
    if count > MOST_CHARACTERS {
        return Err(Error::new(if keep_order {
            format!("the font has {count} characters, and a set holds {MOST_CHARACTERS}. Split it")
        } else {
            format!(
                "the picture has {count} different characters, and a set holds {MOST_CHARACTERS}. \
                 Repeat more cells, convert it as a bitmap, or use `dither`"
            )
        }));
    }
    Ok((characters, map))
}

impl fmt::Display for Charset {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let noun = if self.is_multicolour {
            "multicolour character"
        } else {
            "hires character"
        };
        let (columns, rows) = self.size();
        let characters = counted(self.characters.len(), noun);
        write!(
            out,
            "{characters} for {columns} x {rows} cells; background {}",
            self.background.name()
        )?;
        if self.is_multicolour {
            write!(out, "; shared {}", list(&self.shared))?;
        }
        Ok(())
    }
}
