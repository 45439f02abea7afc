//! Finds the 320 x 200 screen inside an emulator's border.

use std::ops::RangeInclusive;

use crate::Picture;
use crate::colours::ColourSet;
use crate::layout::{CELL, SCREEN};
use crate::picture::Area;

type Position = (usize, usize);

/// The sizes of VICE's screenshots, and where the screen starts in each.
const KNOWN: &[((usize, usize), Position)] = &[
    // PAL with normal, full and debug borders; then NTSC, old NTSC and PAL-N.
    ((384, 272), (32, 35)),
    ((408, 293), (48, 43)),
    ((504, 312), (136, 51)),
    ((384, 247), (32, 23)),
    ((424, 253), (56, 29)),
    ((520, 263), (136, 31)),
    ((512, 262), (136, 31)),
    ((424, 293), (56, 43)),
    ((520, 312), (136, 51)),
];

/// The whole raster, blanking included, is no larger on any VIC-II.
const LARGEST: (usize, usize) = (520, 312);

/// Where the screen starts in a picture that must be a screenshot, if it is anything.
pub(crate) fn find_screen(picture: &Picture) -> Option<Position> {
    let usual = usual_position(picture);
    let Some((across, down)) = possible_positions(picture) else {
        // Stripes or sprites in the border leave only the size to go by.
        return usual;
    };
    if let Some(usual) = usual.filter(|(x, y)| across.contains(x) && down.contains(y)) {
        return Some(usual);
    }
    // The border's colour runs into the screen. The right grid of cells is the one that mixes the
    // fewest colours, and the right place on that grid is the nearest to the middle.
    let middle = (
        (picture.width() - SCREEN.0) / 2,
        (picture.height() - SCREEN.1) / 2,
    );
    let nearest = |range: RangeInclusive<usize>, middle: usize, count: usize| {
        let mut positions: Vec<_> = range.collect();
        positions.sort_by_key(|position| position.abs_diff(middle));
        positions.truncate(count);
        positions
    };
    let (across, down) = (
        nearest(across, middle.0, CELL.0),
        nearest(down, middle.1, CELL.1),
    );
    let positions = down
        .iter()
        .flat_map(|&y| across.iter().map(move |&x| (x, y)));
    positions.min_by_key(|&(x, y)| mixing(picture, Area::new(x, y, SCREEN)))
}

/// Where the screen starts in a picture that could as well be a map: it must have an emulator's
/// size and a border of one colour.
pub(crate) fn screen_in_plain_border(picture: &Picture) -> Option<Position> {
    usual_position(picture)?;
    possible_positions(picture)?;
    find_screen(picture)
}

fn usual_position(picture: &Picture) -> Option<Position> {
    KNOWN
        .iter()
        .find(|(size, _)| *size == picture.size())
        .map(|&(_, position)| position)
}

/// The positions across and down that leave one colour all round the screen.
fn possible_positions(picture: &Picture) -> Option<(RangeInclusive<usize>, RangeInclusive<usize>)> {
    /// Less than a cell on each side is a wrong size, not a border.
    const THINNEST: usize = 8;

    let (width, height) = picture.size();
    let fits = |length, screen, largest| (screen + 2 * THINNEST..=largest).contains(&length);
    if !fits(width, SCREEN.0, LARGEST.0) || !fits(height, SCREEN.1, LARGEST.1) {
        return None;
    }
    let border = picture.pixel(0, 0);
    let (mut across, mut down) = ((1, width - SCREEN.0 - 1), (1, height - SCREEN.1 - 1));
    for (x, y) in picture
        .area()
        .points()
        .filter(|&(x, y)| picture.pixel(x, y) != border)
    {
        across = (
            across.0.max((x + 1).saturating_sub(SCREEN.0)),
            across.1.min(x),
        );
        down = (down.0.max((y + 1).saturating_sub(SCREEN.1)), down.1.min(y));
    }
    (across.0 <= across.1 && down.0 <= down.1).then_some((across.0..=across.1, down.0..=down.1))
}

/// How many colours the cells of `screen` have beyond the two that every mode allows.
fn mixing(picture: &Picture, screen: Area) -> usize {
    let extra_colours = |cell: Area| {
        let colours: ColourSet = cell
            .points()
            .filter_map(|(x, y)| picture.pixel(x, y))
            .collect();
        colours.len().saturating_sub(2)
    };
    screen.split(CELL).map(extra_colours).sum()
}
