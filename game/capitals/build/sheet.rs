//! Hires artwork with room left in it for land.

use anyhow::{Result, ensure};
use c64_assets::{Colour, bitmap};

use crate::view::View;

const SEA: Colour = Colour::Blue;
const LAND: Colour = Colour::Green;
const COAST: u8 = (LAND as u8) << 4 | SEA as u8;

pub struct Sheet {
    path: String,
    columns: usize,
    pub cells: Vec<[u8; 8]>,
    pub colours: Vec<u8>,
}

impl Sheet {
    pub fn read(name: &str, (columns, rows): (usize, usize)) -> Result<Self> {
        let path = crate::asset(name);
        println!("cargo::rerun-if-changed={path}");
        let conversion = bitmap(&path).hires().part().scale(1).background(SEA);
        let art = conversion.convert()?;
        let (width, height) = (columns * 8, rows * 8);
        ensure!(
            art.size() == (columns, rows),
            "{path}: it must be {width} x {height} pixels"
        );
        let is_open_sea = |cell: &[u8; 8], colours| *cell == [0; 8] && colours & 15 == SEA as u8;
        let colours = (art.cells().iter().zip(art.screen()))
            .map(|(cell, &colours)| {
                if is_open_sea(cell, colours) {
                    COAST
                } else {
                    colours
                }
            })
            .collect();
        Ok(Self {
            path,
            columns,
            cells: art.cells().to_vec(),
            colours,
        })
    }

    /// Adds the land of `view`. The sheet's top left corner is at the screen's pixel `left`, 0.
    pub fn add_land(&mut self, view: &View, left: usize) -> Result<()> {
        for (x, y) in view.pixels().filter(|&pixel| view.is_inland(pixel)) {
            let x = x - left;
            let cell = y / 8 * self.columns + x / 8;
            ensure!(
                self.colours[cell] == COAST,
                "{}: land lies at pixel {x},{y}, so that cell may only have {} and {}",
                self.path,
                SEA.name(),
                LAND.name(),
            );
            self.cells[cell][y % 8] |= 0x80 >> (x % 8);
        }
        Ok(())
    }
}
