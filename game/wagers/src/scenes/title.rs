//! The title, and the page of rules.

use c64_engine::Colour::{Grey, White, Yellow};
use c64_engine::screen::COLUMNS;
use c64_engine::widget::{glyph, steer};
use c64_engine::{Engine, State};
use parlour::{Page, Text};
use wagers::{FEWEST_PLAYERS, SEATS};

use super::{HighScores, Login, Next};
use crate::art::{self, sound};
use crate::table::Table;

const MENU_ROW: u8 = art::title::ROWS as u8 + 2;
const FOUNTAIN_FLOOR: u8 = 112;

pub static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::TITLE,
    theme: art::THEME,
    notes: &[(MENU_ROW + 2, "A party game for three to seven")],
    makers: &[parlour::MAKERS],
};

// The engine's `Menu` would cost 400 bytes more than this row of equal entries.
const MENU: &str = "   Play     Rules     Scores     Quit";
const ENTRY_WIDTH: u8 = 10;
const ENTRIES: u8 = 4;
const PLAY: u8 = 0;
const RULES: u8 = 1;
const SCORES: u8 = 2;

pub struct Title {
    selected: u8,
}

impl Title {
    pub const fn new() -> Self {
        Self { selected: PLAY }
    }

    fn draw_menu(&self, engine: &mut Engine) {
        let mut pen = engine.screen.pen(0, MENU_ROW, Grey);
        pen.repeat(b' ', COLUMNS).move_to(0).text(MENU);
        pen.move_to(self.selected * ENTRY_WIDTH).colour(Yellow);
        pen.glyph(glyph::RIGHT).colour(White).paint(ENTRY_WIDTH - 2);
        pen.colour(Yellow).glyph(glyph::LEFT);
    }
}

impl State<Table> for Title {
    fn enter(&mut self, table: &mut Table, engine: &mut Engine) {
        table.is_playing = false;
        TITLE.show(engine);
        engine.sprites.share_colours(art::CHIP_COLOURS);
    }

    fn draw_row(&mut self, row: u8, _: &mut Table, engine: &mut Engine) {
        match row {
            MENU_ROW => self.draw_menu(engine),
            _ => TITLE.draw_row(row, engine),
        }
    }

    fn exit(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.sprites.hide_all();
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if steer(&mut self.selected, ENTRIES, engine).is_some() {
            self.draw_menu(engine);
            return Next::Stay;
        }
        if !engine.input.confirmed() {
            // A frame with a press has no time for it.
            table.run_fountain(FOUNTAIN_FLOOR, engine);
            return Next::Stay;
        }
        engine.sound.effect(sound::ACCEPT);
        match self.selected {
            PLAY => Next::switch(Login::new(FEWEST_PLAYERS..=SEATS)),
            RULES => Next::switch(Rules::NEW),
            SCORES => Next::switch(HighScores::new()),
            _ => HighScores::quit(engine),
        }
    }
}

pub type Rules = Page<HowToPlay>;

pub struct HowToPlay;

impl Text<Table> for HowToPlay {
    const HEADLINE: &str = "How to play";
    const LINES: &str = "\
Everyone guesses a number, in secret.
The closest without going over wins,
and earns its author 3 points.

Then bet on one or two guesses. Your
own two chips always come back.
Winnings can be staked too, and lost.

#Most points after seven rounds wins.

A secret entry shows no cursor. With
a stick, count your steps from the 5.


>Unofficial. Rules of Wits & Wagers, by
>Dominic Crapuchettes, North Star Games";

    fn leave() -> Next {
        Next::switch(Title::new())
    }
}
