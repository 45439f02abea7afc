//! Draws the nation and the enlargements, and cuts each state into sprites.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, ensure};
use capitals_common::layout;

use crate::records::Record;
use crate::sheet::Sheet;
use crate::squeeze::squeeze;
use crate::view::{Pixel, View};

const ROWS: usize = layout::ROWS as usize;
const PANE_LEFT: usize = layout::PANE_LEFT as usize * 8;
const PANE: (usize, usize) = (layout::PANE_COLUMNS as usize, layout::PANE_ROWS as usize);
const SPRITE: (usize, usize) = (24, 21);
const RING: usize = 21;
/// The pixels of an enlargement's frame, which has its caption in the last row.
const FRAME: usize = 3;
/// A state of fewer pixels on the national map must have an enlargement.
const SMALL: usize = 100;

/// The statics of src/chart/shapes.rs.
pub fn code(records: &[Record]) -> Result<String> {
    let all = Vec::from_iter(records.iter().map(|record| &record.outline));
    let nation = View::new(&all, &all, (0..PANE_LEFT, 0..ROWS * 8), 2.0);
    let mut chart = Sheet::read("chart.png", (40, ROWS))?;
    chart.add_land(&nation, 0)?;
    let packed = c64_assets::pack(&chart.cells, &chart.colours, &vec![0; chart.cells.len()])?;
    let mut code = format!(
        "c64_engine::part!(pub static CHART: Picture = Picture::new(&{packed:?}).hires());\n"
    );

    let mut panes = vec![pane(&Sheet::read("compass.png", PANE)?)];
    let mut enlargements = Vec::new();
    for name in BTreeSet::from_iter(records.iter().flat_map(|record| &record.enlargement)) {
        let shown = records
            .iter()
            .filter(|it| it.enlargement.as_ref() == Some(name));
        let shown = Vec::from_iter(shown.map(|record| &record.outline));
        let columns = PANE_LEFT + FRAME..PANE_LEFT + PANE.0 * 8 - FRAME;
        let view = View::new(&all, &shown, (columns, FRAME..(PANE.1 - 1) * 8 - 2), 2.0);
        let mut sheet = Sheet::read(&format!("enlargements/{name}.png"), PANE)?;
        sheet.add_land(&view, PANE_LEFT)?;
        enlargements.push((name, panes.len(), view));
        panes.push(pane(&sheet));
    }
    writeln!(
        code,
        "pub static PANES: [Pane; {}] = [{}];",
        panes.len(),
        panes.join(",\n")
    )?;

    writeln!(code, "pub static FIGURES: [Figure; STATES as usize] = [")?;
    for (state, record) in records.iter().enumerate() {
        let enlargement = (enlargements.iter())
            .find(|(name, ..)| Some(*name) == record.enlargement.as_ref())
            .map(|(_, pane, view)| (*pane, view));
        writeln!(code, "{},", figure(state, record, &nation, enlargement)?)?;
    }
    Ok(code + "];\n")
}

fn pane(sheet: &Sheet) -> String {
    let pixels = Vec::from_iter(sheet.cells.iter().flat_map(|cell| squeeze(cell, 1)));
    let colours = Vec::from_iter(sheet.colours.chunks(PANE.0));
    format!("Pane {{ pixels: &{pixels:?}, colours: &{colours:?} }}")
}

fn figure(
    state: usize,
    record: &Record,
    nation: &View,
    enlargement: Option<(usize, &View)>,
) -> Result<String> {
    let name = &record.name;
    let own =
        |view: &View| Vec::from_iter(view.pixels().filter(|&it| view.owner(it) == Some(state)));
    let mut lit = own(nation);
    ensure!(!lit.is_empty(), "{name} has no pixel on the national map");
    ensure!(
        lit.len() >= SMALL || enlargement.is_some(),
        "states.csv: {name} has only {} pixels on the national map, so give it an enlargement",
        lit.len()
    );
    let ends = |axis: fn(&Pixel) -> usize| {
        let places = lit.iter().map(axis);
        places.fold([usize::MAX, 0], |[least, most], place| {
            [least.min(place), most.max(place)]
        })
    };
    let ([west, east], [north, south]) = (ends(|it| it.0), ends(|it| it.1));
    // The ring would hide a part of anything wider, as Hawaii is.
    let has_ring = enlargement.is_some() && east - west < RING;
    let ring = has_ring.then_some(((west + east) / 2, (north + south) / 2));

    // A small state keeps its share of the borders, which may be half of it.
    let (pane, closest) = enlargement.unwrap_or((0, nation));
    lit.retain(|_| enlargement.is_some());
    let inland = Vec::from_iter(own(closest).into_iter().filter(|&it| closest.is_inland(it)));
    let mut patches = [cover(&lit), cover(&inland)].concat();
    ensure!(
        patches.len() <= layout::MOST_PATCHES.into(),
        "{name} takes {} sprites, and {} are free",
        patches.len(),
        layout::MOST_PATCHES
    );
    // The game shows them in this order, ahead of the raster beam.
    patches.sort_by_key(|patch| patch.corner.1);
    let bytes = Vec::from_iter(patches.iter().flat_map(Patch::bytes));
    Ok(format!(
        "Figure {{ patches: &{bytes:?}, pane: {pane}, ring: {ring:?}, capitol: {:?} }}",
        closest.pixel(record.capitol)
    ))
}

/// One sprite's part of a state.
#[derive(Clone)]
struct Patch {
    corner: Pixel,
    shape: [u8; 64],
}

impl Patch {
    fn bytes(&self) -> Vec<u8> {
        let [low, high] = (self.corner.0 as u16).to_le_bytes();
        [
            vec![low, high, self.corner.1 as u8],
            squeeze(&self.shape, 3),
        ]
        .concat()
    }
}

/// As few sprites as cover the pixels, in level bands.
fn cover(pixels: &[Pixel]) -> Vec<Patch> {
    let (width, height) = SPRITE;
    let in_bands = |phase: usize| {
        let band = |y: usize| (y + phase) / height;
        let mut rest = pixels.to_vec();
        rest.sort_by_key(|&(x, y)| (band(y), x));
        let mut rest = &rest[..];
        let mut patches = Vec::new();
        while let Some(&(left, first_y)) = rest.first() {
            let fits = |&&(x, y): &&Pixel| band(y) == band(first_y) && x < left + width;
            let covered;
            (covered, rest) = rest.split_at(rest.iter().take_while(fits).count());
            let top = covered.iter().fold(first_y, |top, &(_, y)| top.min(y));
            let mut shape = [0; 64];
            for (x, y) in covered.iter().map(|&(x, y)| (x - left, y - top)) {
                shape[y * 3 + x / 8] |= 0x80 >> (x % 8);
            }
            patches.push(Patch {
                corner: (left, top),
                shape,
            });
        }
        patches
    };
    let cost =
        |patches: &Vec<Patch>| (patches.len(), patches.iter().flat_map(Patch::bytes).count());
    (0..height)
        .map(in_bands)
        .min_by_key(cost)
        .unwrap_or_default()
}
