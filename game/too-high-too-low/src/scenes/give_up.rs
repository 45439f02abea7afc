use c64_engine::input::Key;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Engine, State};

use super::{Decision, Next};
use crate::room::{Parlour, panel};

static CHOICES: Choices = Choices::row(panel::REQUEST, &["Play on", "End the game"]);
const PLAY_ON: u8 = 0;

/// Asks before RUN/STOP or Finish ends a game.
pub struct GiveUp(Menu);

impl GiveUp {
    pub fn new() -> Self {
        Self(Menu::new(&CHOICES))
    }
}

impl State<Parlour> for GiveUp {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, _: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            panel::TOP | panel::SECOND => panel::headline(screen, row, "Had enough?", panel::GOLD),
            panel::DETAIL => panel::detail(screen, "Your score so far stands"),
            _ => self.0.draw_row(row, engine),
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        parlour.darts.animate(&mut engine.sprites);
        match self.0.frame(engine) {
            Some(PLAY_ON) => Next::Pop(Decision::PlayOn),
            Some(_) => Next::Pop(Decision::EndGame),
            None if engine.input.pressed_key() == Some(Key::Stop) => Next::Pop(Decision::PlayOn),
            None => Next::Stay,
        }
    }
}
