use c64_engine::input::Key;
use c64_engine::{Engine, State};

use super::{Classroom, Lobby, Next, Question};
use crate::art::{THEME, sound};
use crate::panel;

const PLAY_ON: u8 = 0;

/// Asks before RUN/STOP ends a quiz.
pub struct GiveUp;

impl State<Classroom> for GiveUp {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        classroom.choices.offer(&["Play on", "End the quiz"]);
        engine.screen.redraw(panel::UNDER_STATUS);
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        let screen = &mut engine.screen;
        screen.headline(row, panel::QUESTION, "Leave so soon?", panel::GOLD);
        if row == panel::ANSWER {
            screen.centre(row, "Only a whole quiz gets a score", THEME.dim);
        }
        classroom.choices.draw_row(row, screen);
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        let stopped = (engine.input.pressed_key() == Some(Key::Stop)).then_some(PLAY_ON);
        let Some(place) = classroom.choices.frame(engine).or(stopped) else {
            return Next::Stay;
        };
        engine.sound.effect(sound::ACCEPT);
        if place == PLAY_ON {
            return Next::switch(Question);
        }
        engine.sprites.hide_all();
        Next::switch(Lobby::new())
    }
}
