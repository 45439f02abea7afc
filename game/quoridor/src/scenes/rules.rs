//! The page of rules.

use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::widget::{Wrap, wrap};
use c64_engine::{Colour, Engine, State};

use super::{Next, Title};
use crate::art;
use crate::table::Table;

const TEXT_ROW: u8 = 3;
const TEXT: &str = "\
Be first to reach the far row.

In a turn, move your pawn one tile up, down, left or right, or else place one of your ten walls.

A wall is two tiles long. It may not overlap or cross another, and must leave both pawns a path.

Face to face, jump straight over the other pawn. If a wall or the edge is behind it, step to either side of it.

You lose if your time runs out. The same position three times is a draw.

W grabs a wall and R rotates it. With
fire held, push down or sideways.";

pub struct Rules {
    lines: Wrap<'static>,
    /// Paragraphs take turns in two colours.
    is_odd: bool,
}

impl Rules {
    pub fn new() -> Self {
        Self {
            lines: wrap(TEXT, COLUMNS - 2),
            is_odd: false,
        }
    }
}

impl State<Table> for Rules {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.screen.show(None);
    }

    fn draw_row(&mut self, row: u8, _: &mut Table, engine: &mut Engine) {
        let screen = &mut engine.screen;
        screen.headline(row, 0, "THE RULES", art::THEME.headline);
        if row == ROWS - 1 {
            screen.centre(row, "Press fire or RETURN", Colour::White);
        } else if row >= TEXT_ROW {
            let line = self.lines.next().unwrap_or("");
            self.is_odd ^= line.is_empty();
            let colour = if self.is_odd {
                Colour::Cyan
            } else {
                Colour::Yellow
            };
            screen.centre(row, line, colour);
        }
    }

    fn frame(&mut self, _: &mut Table, engine: &mut Engine) -> Next {
        if engine.input.confirmed() || engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        }
        Next::Stay
    }
}
