//! Scales a photograph to a size that an asset takes.

use std::ops::Range;

use super::Target;
use super::mixing::Shade;
use crate::layout::{CELL, SCREEN, Shape};
use crate::picture::Area;
use crate::read::Raster;

/// Keeps the proportions and the whole picture, so transparent bars may be left at two sides.
pub(super) fn to_shape(raster: &Raster, shape: Shape, narrow: bool) -> Target {
    let source = (raster.width, raster.frame_height);
    let is_narrow = narrow || shape == Shape::Screen && source == (SCREEN.0 / 2, SCREEN.1);
    let shown = (source.0 << usize::from(is_narrow), source.1);
    let unit = shape.unit();
    let is_small = shown.0 <= SCREEN.0 && shown.1 <= SCREEN.1;
    let (size, inner) = match shape {
        Shape::Map | Shape::Cells if is_small => (
            (
                shown.0.next_multiple_of(unit.0),
                shown.1.next_multiple_of(unit.1),
            ),
            shown,
        ),
        Shape::Frames(..) if is_small && shape.takes(shown) => (shown, shown),
        Shape::Frames(..) => (unit, within(shown, unit)),
        _ => {
            // Bars of whole cells take no colour from the cells at the picture's edges.
            let round = |length: usize, cell: usize| ((length + cell / 2) / cell).max(1) * cell;
            let (width, height) = within(shown, SCREEN);
            (SCREEN, (round(width, CELL.0), round(height, CELL.1)))
        }
    };
    let grid = if matches!(shape, Shape::Frames(..)) {
        (2, 1)
    } else {
        CELL
    };
    let margin = (
        (size.0 - inner.0) / 2 / grid.0 * grid.0,
        (size.1 - inner.1) / 2 / grid.1 * grid.1,
    );

    let mut shades = Vec::new();
    for top in (0..raster.frames()).map(|frame| frame * source.1) {
        shades.extend(Area::new(0, 0, size).points().map(|(x, y)| {
            let across = span(x.checked_sub(margin.0)?, inner.0, source.0)?;
            let down = span(y.checked_sub(margin.1)?, inner.1, source.1)?;
            average(raster, across, top + down.start..top + down.end)
        }));
    }
    Target {
        width: size.0,
        shades,
    }
}

/// The largest size in the proportions of `size` that fits in `bounds`.
fn within((width, height): (usize, usize), bounds: (usize, usize)) -> (usize, usize) {
    if width * bounds.1 >= height * bounds.0 {
        (bounds.0, (height * bounds.0 / width).max(1))
    } else {
        ((width * bounds.1 / height).max(1), bounds.1)
    }
}

/// The pixels of the source under pixel `index` of `length`.
fn span(index: usize, length: usize, source: usize) -> Option<Range<usize>> {
    let start = index * source / length;
    (index < length).then(|| start..((index + 1) * source / length).max(start + 1))
}

fn average(raster: &Raster, across: Range<usize>, down: Range<usize>) -> Option<Shade> {
    let pixels = (across.len() * down.len()) as u64;
    let (mut red, mut green, mut blue, mut weight) = (0, 0, 0, 0);
    for y in down {
        for pixel in &raster.pixels[y * raster.width..][across.clone()] {
            let alpha = u64::from(pixel[3]);
            red += u64::from(pixel[0]) * alpha;
            green += u64::from(pixel[1]) * alpha;
            blue += u64::from(pixel[2]) * alpha;
            weight += alpha;
        }
    }
    (weight >= pixels * 128)
        .then(|| Shade::new([red, green, blue].map(|sum| sum as f32 / weight as f32)))
}
