//! Lays out the board, and asks for the players' times.

use c64_engine::widget::Ask;
use c64_engine::{Engine, State};
use quoridor::{Allowance, Side};

use super::{Next, Title, hand_over};
use crate::art::sound;
use crate::table::{DIALOG_ROW, Field, Table, pieces};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Asking,
    Refusing,
    Confirming,
    Ready,
}

pub struct Setup {
    step: Step,
    side: Side,
}

impl Setup {
    pub const fn with_times() -> Self {
        Self {
            step: Step::Asking,
            side: Side::White,
        }
    }

    /// For a game that was loaded in place of another.
    pub const fn with_the_same_times() -> Self {
        Self {
            step: Step::Ready,
            side: Side::White,
        }
    }

    fn ask(&self, table: &mut Table, engine: &Engine) {
        table.field.begin(6, "0123456789:");
        let name = table.name(self.side, engine);
        let dialog = table.dialog.open(DIALOG_ROW, Field::ROOM);
        dialog.text("Thinking time for ").text(&name);
        dialog.text("\nin minutes:seconds\nFire or RETURN alone keeps it");
    }

    fn answered(&mut self, answer: u8, table: &mut Table, engine: &mut Engine) -> Next {
        match self.step {
            Step::Asking => {
                let allowance = &mut table.times[self.side as usize].allowance;
                match table.field.entry() {
                    None => return Next::switch(Title::new()),
                    Some("") => {}
                    Some(typed) => match Allowance::parse(typed) {
                        Ok(time) => *allowance = time,
                        Err(bad) => {
                            engine.sound.effect(sound::REFUSE);
                            table.dialog.open(DIALOG_ROW, Ask::Press).text(bad.text());
                            self.step = Step::Refusing;
                            return Next::Stay;
                        }
                    },
                }
                engine.sound.effect(sound::SELECT);
                table.wind_clocks();
                self.side = self.side.other();
                if self.side == Side::White {
                    self.step = Step::Confirming;
                }
            }
            Step::Confirming if answer == 0 => self.step = Step::Ready,
            _ => self.step = Step::Asking,
        }
        Next::Stay
    }
}

impl State<Table> for Setup {
    fn enter(&mut self, table: &mut Table, engine: &mut Engine) {
        engine.sprites.hide_all();
        engine.screen.show(None);
        table.wind_clocks();
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        table.draw_row(row, engine);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if table.dialog.is_open() {
            if let Some(answer) = table.dialog.frame(engine) {
                return self.answered(answer, table, engine);
            }
            if self.step == Step::Asking {
                table.field.frame(&mut table.dialog, engine);
            }
        } else if !table.catch_up(engine) {
            pieces::show_pawns(table.game.position(), engine);
            match self.step {
                Step::Ready => {
                    engine.sound.stop();
                    table.games = table.games.wrapping_add(1);
                    return hand_over(table, engine);
                }
                Step::Confirming => {
                    let ask = Ask::Choice(&["Start", "Change"]);
                    (table.dialog.open(DIALOG_ROW, ask)).text("Play with these times?");
                }
                _ => self.ask(table, engine),
            }
        }
        Next::Stay
    }
}
