//! From red, green and blue to colour numbers.

use std::cmp::Reverse;
use std::collections::HashMap;

use c64_graphics::Colour;

use super::assign::{assign, best_known, doubt};
use super::{Palette, squared_distance};
use crate::read::{Raster, opaque};
use crate::{Error, Picture};

/// The squared distance within which a shade is simply its palette colour: 16 on each channel.
const CLOSE: u32 = 3 * 16 * 16;
/// More shades than this are no noise around sixteen colours.
const MOST_SHADES: usize = 1 << 16;

const ADVICE: &str = "Draw in a C64 palette with no smoothing, or let `dither` fit the picture";

/// A picture in colour numbers.
pub(crate) struct Recognised {
    pub picture: Picture,
    pub palette: Palette,
    /// A note for each shade that is far from the colour that it became.
    pub liberties: Vec<String>,
    /// A note if the palette was a close call that matters.
    pub doubt: Option<String>,
}

/// A value of red, green and blue in the picture.
struct Shade {
    rgb: [u8; 3],
    count: usize,
    first: (usize, usize),
}

impl std::fmt::Display for Shade {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ([red, green, blue], (x, y)) = (self.rgb, self.first);
        write!(
            out,
            "#{red:02X}{green:02X}{blue:02X} (first at pixel {x},{y})"
        )
    }
}

/// Gives each pixel its colour number. Shades that clearly differ never become one colour.
pub(crate) fn recognise(raster: &Raster, given: Option<&Palette>) -> Result<Recognised, Error> {
    let shades = shades(raster)?;
    let values: Vec<_> = shades.iter().map(|shade| shade.rgb).collect();
    let stated = given
        .cloned()
        .or_else(|| from_colour_table(raster, &shades));
    let palette = stated.clone().unwrap_or_else(|| best_known(&values));
    let assigned = assign(&palette, &values);
    let doubt = doubt(&values, &palette, &assigned)
        .filter(|_| stated.is_none())
        .map(|(index, other)| {
            let (shade, taken, other) = (&shades[index], assigned[index].name(), other.name());
            format!(
                "{shade} became {taken}, but is {other} in another palette; `palette` settles it"
            )
        });

    let mut colours = HashMap::new();
    let mut liberties = Vec::new();
    let mut commonest: [Option<(&Shade, u32)>; 16] = [None; 16];
    for (shade, colour) in shades.iter().zip(assigned) {
        let distance = squared_distance(shade.rgb, palette.rgb(colour));
        colours.insert(shade.rgb, colour);
        let name = colour.name();
        match commonest[colour as usize] {
            None => {
                commonest[colour as usize] = Some((shade, distance));
                if distance > CLOSE {
                    liberties.push(format!("{shade} is not a C64 colour, and became {name}"));
                }
            }
            Some((other, other_distance)) => {
                let is_far = distance.max(other_distance) > CLOSE;
                if is_far && squared_distance(shade.rgb, other.rgb) > CLOSE {
                    return Err(Error::new(format!(
                        "the picture is not in the C64's colours: {other} and {shade} would both \
                         become {name}. {ADVICE}"
                    )));
                }
            }
        }
    }

    // Looking up runs, not pixels, keeps unoptimised build scripts quick.
    let mut run = (None, None);
    let picture = Picture::from_fn(raster.size(), |x, y| {
        let rgb = opaque(raster.pixel(x, y));
        if rgb != run.0 {
            run = (rgb, rgb.map(|rgb| colours[&rgb]));
        }
        run.1
    });
    Ok(Recognised {
        picture,
        palette,
        liberties,
        doubt,
    })
}

/// The opaque shades, the commonest first.
fn shades(raster: &Raster) -> Result<Vec<Shade>, Error> {
    let mut shades = HashMap::new();
    let mut index = 0;
    for run in raster.pixels.chunk_by(|a, b| a == b) {
        if let Some(rgb) = opaque(run[0]) {
            let first = (index % raster.width, index / raster.width);
            shades
                .entry(rgb)
                .or_insert(Shade {
                    rgb,
                    count: 0,
                    first,
                })
                .count += run.len();
        }
        index += run.len();
        if shades.len() > MOST_SHADES {
            return Err(Error::new(format!(
                "the picture has over {MOST_SHADES} colours, and the C64 has 16. {ADVICE}"
            )));
        }
    }
    let mut shades: Vec<_> = shades.into_values().collect();
    shades.sort_by_key(|shade| (Reverse(shade.count), shade.rgb));
    Ok(shades)
}

/// An indexed file whose table starts with the sixteen colours in order says which is which, even
/// in a palette that we do not know, or where the picture uses too few colours to tell.
fn from_colour_table(raster: &Raster, shades: &[Shade]) -> Option<Palette> {
    const ENOUGH_IN_ORDER: usize = 13;

    let table: [[u8; 3]; 16] = *raster.colour_table.first_chunk()?;
    let in_order = |palette: Palette| {
        let agrees = |colour: &Colour| palette.nearest(table[*colour as usize]).0 == *colour;
        Colour::ALL.into_iter().filter(agrees).count()
    };
    // A table with two entries swapped is a known palette in another order, not a new one.
    let is_shuffled = |palette: Palette| {
        table.iter().all(|&rgb| palette.nearest(rgb).1 == 0) && palette.colours() != table
    };
    let is_trusted = shades.iter().all(|shade| table.contains(&shade.rgb))
        && Palette::all().any(|palette| in_order(palette) >= ENOUGH_IN_ORDER)
        && !Palette::all().any(is_shuffled);
    is_trusted.then_some(Palette::new(table))
}
