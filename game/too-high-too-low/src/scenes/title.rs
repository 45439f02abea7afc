use c64_engine::{Colour, Engine, State};

use super::{LevelChoice, Next};
use crate::art::{self, sound};
use crate::parlour::Parlour;
use crate::parlour::panel::{self, Prompt};

const PROMPT_ROW: u8 = 20;

pub struct Title(Prompt);

impl Title {
    pub const fn new() -> Self {
        Self(Prompt::new(PROMPT_ROW, "Press fire, SPACE or RETURN"))
    }
}

impl State<Parlour> for Title {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.sprites.share_colours(art::DART_COLOURS);
        engine.screen.show(Some(&art::TITLE));
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            PROMPT_ROW => self.0.draw(engine),
            22 => panel::centre(
                screen,
                row,
                "Joystick 2, cursor keys or digits",
                Colour::Cyan,
            ),
            24 => {
                let credits = "Code, art and music: Parlour 64";
                panel::centre(screen, row, credits, Colour::Orange);
                engine.sound.play(sound::TITLE);
            }
            _ => {}
        }
    }

    fn frame(&mut self, _: &mut Parlour, engine: &mut Engine) -> Next {
        self.0.animate(&mut engine.screen);
        if !engine.input.confirmed() {
            return Next::Stay;
        }
        engine.sound.effect(sound::SELECT);
        engine.screen.show(Some(&art::PARLOUR));
        Next::switch(LevelChoice::new(too_high_too_low::Level::Easy))
    }
}
