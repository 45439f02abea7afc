use c64_engine::sprite::{Glint, Point};
use c64_engine::widget::Prompt;
use c64_engine::{Duration, Engine, State};

use super::{Next, log_in};
use crate::art::{self, sound};
use crate::room::Parlour;

const PROMPT_ROW: u8 = 20;

static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::TITLE,
    theme: art::THEME,
    notes: &[(PROMPT_ROW + 2, "Joystick 2, cursor keys or digits")],
    makers: &[parlour::MAKERS],
};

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
        TITLE.show(engine);
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        match row {
            PROMPT_ROW => self.prompt.draw(engine),
            _ => TITLE.draw_row(row, engine),
        }
    }

    fn frame(&mut self, _: &mut Parlour, engine: &mut Engine) -> Next {
        if !parlour::goes_on(engine) {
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
        log_in()
    }
}
