use c64_engine::sprite::Point;
use c64_engine::widget::Prompt;
use c64_engine::{Colour, Duration, Engine, State, Timer};

use super::{Next, log_in};
use crate::art::{self, sound};
use crate::parlour::Parlour;

const PROMPT_ROW: u8 = 20;
const CONTROLS_ROW: u8 = 22;
const CREDITS_ROW: u8 = 24;

/// Light catches each corner of the logo in turn.
const GLINT: Duration = Duration::from_millis(1200);
static GLINT_PLACES: [(u8, u8); 4] = [(70, 5), (183, 58), (154, 6), (10, 69)];
#[rustfmt::skip]
const GLINT_SHAPES: [Option<u8>; 16] = [
    None, None, None, None, None, None, None, None, None,
    Some(0), Some(1), Some(2), Some(2), Some(1), Some(0), None,
];

pub struct Title {
    prompt: Prompt,
    glint: Timer,
    glints: u8,
}

impl Title {
    pub const fn new() -> Self {
        Self {
            prompt: Prompt::new(PROMPT_ROW, "Press fire, SPACE or RETURN"),
            glint: Timer::DONE,
            glints: 0,
        }
    }

    fn glint(&mut self, engine: &mut Engine) {
        if self.glint.is_done() {
            self.glint = engine.timer(GLINT);
            self.glints = self.glints.wrapping_add(1);
        }
        let Some(shape) = self.glint.advance().pick(&GLINT_SHAPES) else {
            return engine.sprites.hide(0);
        };
        let (x, y) = GLINT_PLACES[usize::from(self.glints) % GLINT_PLACES.len()];
        let place =
            Point::new(x.into(), y.into()).offset(-art::SPARKLE_MIDDLE.x, -art::SPARKLE_MIDDLE.y);
        engine.sprites.show(0, art::SPARKLE.frame(shape), place);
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
                let credits = "Code, art and music: Parlour 64";
                screen.centre(row, credits, Colour::LightBlue);
                // This is the last row, so the tune starts as the curtain opens.
                engine.sound.play(sound::TITLE);
            }
            _ => {}
        }
    }

    fn frame(&mut self, _: &mut Parlour, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            self.glint(engine);
            self.prompt.animate(&mut engine.screen);
            return Next::Stay;
        }
        engine.sound.effect(sound::SELECT);
        log_in()
    }
}
