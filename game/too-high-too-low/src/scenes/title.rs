use c64_engine::sprite::{Glint, Point};
use c64_engine::widget::Prompt;
use c64_engine::{Colour, Duration, Engine, State};

use super::{Next, log_in};
use crate::art::{self, sound};
use crate::room::Parlour;

const PROMPT_ROW: u8 = 20;
const CONTROLS_ROW: u8 = 22;
const CREDITS_ROW: u8 = 24;

c64_engine::slots!(GLINT_SLOT: 1);

/// Light catches each corner of the logo in turn.
const GLINT: Duration = Duration::from_millis(1200);
const GLINT_SHAPES: u8 = 3;
static GLINT_PLACES: [Point; 4] = [
    Point::new(59, -5),
    Point::new(172, 48),
    Point::new(143, -4),
    Point::new(-1, 59),
];

pub struct Title {
    prompt: Prompt,
    glint: Glint,
}

impl Title {
    pub const fn new() -> Self {
        Self {
            prompt: Prompt::new(PROMPT_ROW, parlour::GO_ON),
            glint: Glint::START,
        }
    }
}

impl State<Parlour> for Title {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.theme = art::THEME;
        engine.screen.show(Some(&art::TITLE));
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            PROMPT_ROW => self.prompt.draw(engine),
            CONTROLS_ROW => screen.centre(row, "Joystick 2, cursor keys or digits", Colour::Cyan),
            CREDITS_ROW => {
                let credits = parlour::MAKERS;
                screen.centre(row, credits, Colour::LightBlue);
                // This is the last row, so the tune starts as the curtain opens.
                engine.sound.play(sound::TITLE);
            }
            _ => {}
        }
    }

    fn frame(&mut self, _: &mut Parlour, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            (self.glint).animate(
                GLINT_SLOT,
                art::SPARKLE,
                GLINT_SHAPES,
                &GLINT_PLACES,
                GLINT,
                engine,
            );
            self.prompt.animate(&mut engine.screen);
            return Next::Stay;
        }
        engine.sound.effect(sound::SELECT);
        log_in()
    }
}
