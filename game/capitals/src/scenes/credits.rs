use c64_engine::Colour::{self, Cyan, LightBlue, White, Yellow};
use c64_engine::{Engine, State};

use super::{Classroom, Lobby, Next};
use crate::art::sound;
use crate::panel;

const FIRST_ROW: u8 = 3;
static LINES: [(&str, Colour); 22] = [
    ("Code, art and music", Yellow),
    ("Parlour 64, under the MIT licence", Cyan),
    ("", Cyan),
    ("The map", Yellow),
    ("Adapted from us-atlas 3.0.1, made from", Cyan),
    ("the U.S. Census Bureau's boundaries:", Cyan),
    ("scaled, cropped and drawn in pixels", Cyan),
    ("", Cyan),
    ("https://github.com/topojson/us-atlas", LightBlue),
    ("", Cyan),
    ("Copyright 2013-2019 Michael Bostock", Cyan),
    ("Used under the ISC licence", Cyan),
    ("", Cyan),
    ("https://spdx.org/licenses/ISC.html", LightBlue),
    ("", Cyan),
    ("The capitals", Yellow),
    ("U.S. Geological Survey, National", Cyan),
    ("Geospatial Program, by way of", Cyan),
    ("vega-datasets. Public domain", Cyan),
    ("", Cyan),
    ("", Cyan),
    (parlour::GO_ON, White),
];

pub struct Credits;

impl State<Classroom> for Credits {
    fn enter(&mut self, _: &mut Classroom, engine: &mut Engine) {
        engine.screen.show(None);
    }

    fn draw_row(&mut self, row: u8, _: &mut Classroom, engine: &mut Engine) {
        match LINES.get(usize::from(row.wrapping_sub(FIRST_ROW))) {
            Some(&(text, colour)) => engine.screen.centre(row, text, colour),
            None => (engine.screen).headline(row, 0, "Credits", panel::GOLD),
        }
    }

    fn frame(&mut self, _: &mut Classroom, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            return Next::Stay;
        }
        engine.sound.effect(sound::ACCEPT);
        Next::switch(Lobby::new())
    }
}
