use c64_engine::input::Key;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Engine, State};

use super::{Classroom, Lobby, Next, Question};
use crate::art::THEME;
use crate::panel;

static CHOICES: Choices = Choices::row(panel::FOOT, &["Play on", "End the quiz"]);
const PLAY_ON: u8 = 0;

/// Asks before RUN/STOP ends a quiz.
pub struct GiveUp(Menu);

impl GiveUp {
    pub const fn new() -> Self {
        Self(Menu::new(&CHOICES))
    }
}

impl State<Classroom> for GiveUp {
    fn enter(&mut self, _: &mut Classroom, engine: &mut Engine) {
        engine.screen.redraw(panel::UNDER_STATUS);
    }

    fn draw_row(&mut self, row: u8, _: &mut Classroom, engine: &mut Engine) {
        (engine.screen).headline(row, panel::QUESTION, "Leave so soon?", panel::GOLD);
        if row == panel::ANSWER {
            (engine.screen).centre(row, "Only a whole quiz gets a score", THEME.text);
        }
        self.0.draw_row(row, engine);
    }

    fn frame(&mut self, _: &mut Classroom, engine: &mut Engine) -> Next {
        let stopped = (engine.input.pressed_key() == Some(Key::Stop)).then_some(PLAY_ON);
        match self.0.frame(engine).or(stopped) {
            Some(PLAY_ON) => Next::switch(Question),
            Some(_) => Next::switch(Lobby::new()),
            None => Next::Stay,
        }
    }
}
