use c64_engine::players::Login;
use c64_engine::sprite::Fireworks;
use c64_engine::widget::Prompt;
use c64_engine::{Colour, Engine, State};

use super::{Classroom, Next};
use crate::art::{THEME, TITLE, sound};
use crate::fireworks::{BURSTS, ROCKET};

const PROMPT_ROW: u8 = 20;
const CONTROLS_ROW: u8 = 22;
const CREDITS_ROW: u8 = 24;

pub struct Title {
    prompt: Prompt,
    fireworks: Fireworks,
}

impl Title {
    pub const fn new() -> Self {
        Self {
            prompt: Prompt::new(PROMPT_ROW, parlour::GO_ON),
            fireworks: Fireworks::START,
        }
    }
}

impl State<Classroom> for Title {
    fn enter(&mut self, _: &mut Classroom, engine: &mut Engine) {
        engine.theme = THEME;
        engine.sprites.hide_all();
        engine.screen.show(Some(&TITLE));
    }

    fn draw_row(&mut self, row: u8, _: &mut Classroom, engine: &mut Engine) {
        let (text, colour) = match row {
            PROMPT_ROW => return self.prompt.draw(engine),
            CONTROLS_ROW => ("Answer by joystick 2, 1-4 or typing", THEME.text),
            CREDITS_ROW => {
                // This is the last row, so the tune starts as the curtain opens.
                engine.sound.play(sound::MARCH);
                (parlour::MAKERS, Colour::LightBlue)
            }
            _ => return,
        };
        engine.screen.centre(row, text, colour);
    }

    fn frame(&mut self, _: &mut Classroom, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            self.fireworks.animate(&ROCKET, &BURSTS, engine);
            self.prompt.animate(&mut engine.screen);
            return Next::Stay;
        }
        engine.sprites.hide_all();
        engine.sound.effect(sound::ACCEPT);
        Next::switch(Login::new(1..=1))
    }
}
