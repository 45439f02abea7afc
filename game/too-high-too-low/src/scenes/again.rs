//! After the high scores: another game, another player, or BASIC.

use c64_engine::widget::{Choices, Menu};
use c64_engine::{Engine, State};
use too_high_too_low::{Level, Scorecard};

use super::{HighScores, LevelChoice, Next, log_in};
use crate::art::sound;
use crate::room::panel::{self, phrase};
use crate::room::{Parlour, scoreboard};

static CHOICES: Choices = Choices::row(panel::REQUEST, &["Play Again", "New player", "Quit"]);
const PLAY_AGAIN: u8 = 0;
const QUIT: u8 = 2;

pub struct Again(Menu);

impl Again {
    pub fn new() -> Self {
        Self(Menu::new(&CHOICES))
    }
}

impl State<Parlour> for Again {
    fn enter(&mut self, parlour: &mut Parlour, _: &mut Engine) {
        parlour.slate.start(Level::Easy);
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            ..panel::TOP | scoreboard::MARKS_ROW.. => parlour.draw_between_levels(row, screen),
            panel::TOP | panel::SECOND => {
                panel::headline(screen, row, "Another game?", panel::GOLD)
            }
            panel::DETAIL => {
                let best = engine.players.best();
                panel::detail(screen, &phrase("The score to beat is ", best, ""));
            }
            _ => self.0.draw_row(row, engine),
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let choice = match self.0.frame(engine) {
            None => return Next::Stay,
            Some(QUIT) => return HighScores::quit(engine),
            Some(choice) => choice,
        };
        parlour.scorecard = Scorecard::default();
        engine.sound.play(sound::TITLE);
        match choice {
            PLAY_AGAIN => Next::switch(LevelChoice::new(Level::Easy)),
            _ => log_in(),
        }
    }
}
