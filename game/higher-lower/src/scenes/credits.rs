use c64_engine::Colour::{Cyan, LightGrey, White, Yellow};
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::{Engine, State};
use parlour::GO_ON;

use super::{Next, Title};
use crate::art::THEME;
use crate::studio::Studio;
use crate::topic::{self, TOPICS};

const HEADLINE_ROW: u8 = 2;
const MAKERS_ROW: u8 = 5;
const FIGURES_ROW: u8 = 7;
const SOURCES_ROW: u8 = 9;
const ROWS_TO_A_SOURCE: u8 = 3;
const PROMPT_ROW: u8 = 22;

pub struct Credits;

impl State<Studio> for Credits {
    fn enter(&mut self, _: &mut Studio, engine: &mut Engine) {
        engine.screen.show(None);
    }

    fn draw_row(&mut self, row: u8, _: &mut Studio, engine: &mut Engine) {
        let screen = &mut engine.screen;
        screen.outline(row, [0, COLUMNS - 1], [0, ROWS - 1], THEME.frame);
        screen.headline(row, HEADLINE_ROW, "HIGHER OR LOWER", THEME.headline);
        let mut name_row = SOURCES_ROW;
        for (name, topic) in topic::NAMES.iter().zip(&TOPICS) {
            if row == name_row {
                screen.centre(row, name, Yellow);
            } else if row == name_row + 1 {
                screen.centre(row, topic.source, LightGrey);
            }
            name_row += ROWS_TO_A_SOURCE;
        }
        match row {
            MAKERS_ROW => screen.centre(row, parlour::MAKERS, Cyan),
            FIGURES_ROW => screen.centre(row, "With thanks for the figures:", Cyan),
            PROMPT_ROW => screen.centre(row, GO_ON, White),
            _ => {}
        }
    }

    fn frame(&mut self, _: &mut Studio, engine: &mut Engine) -> Next {
        match super::goes_on(engine) {
            true => Next::switch(Title::first()),
            false => Next::Stay,
        }
    }
}
