use c64_engine::input::Key;
use c64_engine::{Colour, Engine, State};

use super::{Decision, Next};
use crate::parlour::menu::{Menu, Question};
use crate::parlour::{Parlour, panel};

/// Asks before RUN/STOP ends a game.
pub struct GiveUp(Question);

impl GiveUp {
    pub fn new() -> Self {
        Self(Question::new(&["Play on", "End the game"]))
    }
}

impl State<Parlour> for GiveUp {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.screen.redraw(panel::ROWS);
    }

    fn exit(&mut self, _: &mut Parlour, engine: &mut Engine) {
        Menu::hide_marker(&mut engine.sprites);
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            panel::TOP | panel::SECOND => panel::headline(screen, row, "Had enough?", panel::GOLD),
            panel::DETAIL => panel::centre(screen, row, "Your score so far stands", Colour::Cyan),
            panel::REQUEST => self.0.draw(screen),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        parlour.darts.animate(&mut engine.sprites);
        match self.0.ask(engine) {
            Some(true) => Next::Pop(Decision::PlayOn),
            Some(false) => Next::Pop(Decision::EndGame),
            None if engine.input.pressed_key() == Some(Key::Stop) => Next::Pop(Decision::PlayOn),
            None => Next::Stay,
        }
    }
}
