use c64_engine::players::Login;
use c64_engine::{Engine, State};
use parlour::Applause;

use super::{Classroom, Next};
use crate::art::{self, sound};
use crate::fireworks::{BURSTS, ROCKET};

const PROMPT_ROW: u8 = 20;

pub static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::MARCH,
    theme: art::THEME,
    notes: &[(PROMPT_ROW + 2, "Answer by joystick 2, 1-4 or typing")],
    makers: &[parlour::MAKERS],
};

pub struct Title(Applause);

impl Title {
    pub const fn new() -> Self {
        Self(Applause::new(PROMPT_ROW, parlour::GO_ON))
    }
}

impl State<Classroom> for Title {
    fn enter(&mut self, _: &mut Classroom, engine: &mut Engine) {
        TITLE.show(engine);
    }

    fn draw_row(&mut self, row: u8, _: &mut Classroom, engine: &mut Engine) {
        match row {
            PROMPT_ROW => self.0.draw(engine),
            _ => TITLE.draw_row(row, engine),
        }
    }

    fn frame(&mut self, _: &mut Classroom, engine: &mut Engine) -> Next {
        match self.0.frame(Some((&ROCKET, &BURSTS)), engine) {
            true => Next::switch(Login::new(1..=1)),
            false => Next::Stay,
        }
    }
}
