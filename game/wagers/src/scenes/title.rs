//! The title, and the page of rules.

use c64_engine::Colour::{Cyan, Grey, LightBlue, White, Yellow};
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::widget::{glyph, steer};
use c64_engine::{Engine, State};
use parlour::GO_ON;
use wagers::{FEWEST_PLAYERS, SEATS};

use super::{HighScores, Login, Next};
use crate::art::{self, sound};
use crate::table::Table;

const MENU_ROW: u8 = art::title::ROWS as u8 + 2;
const TAGLINE_ROW: u8 = MENU_ROW + 2;
const FOUNTAIN_FLOOR: u8 = 112;
const MAKERS_ROW: u8 = ROWS - 1;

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
        engine.theme = art::THEME;
        engine.sprites.share_colours(art::CHIP_COLOURS);
        engine.screen.show(Some(&art::TITLE));
        play_theme(engine);
    }

    fn draw_row(&mut self, row: u8, _: &mut Table, engine: &mut Engine) {
        let (text, colour) = match row {
            TAGLINE_ROW => ("A party game for three to seven", Cyan),
            MAKERS_ROW => (parlour::MAKERS, LightBlue),
            MENU_ROW => return self.draw_menu(engine),
            _ => return,
        };
        engine.screen.centre(row, text, colour);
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
            RULES => Next::switch(Rules { place: 0 }),
            SCORES => Next::switch(HighScores::new()),
            _ => HighScores::quit(engine),
        }
    }
}

/// Starts the title's tune, unless a tune is playing.
pub fn play_theme(engine: &mut Engine) {
    if !engine.sound.is_playing() {
        engine.sound.play(sound::TITLE);
    }
}

pub struct Rules {
    /// How much of the page has been drawn.
    place: u16,
}

const FIRST_RULE_ROW: u8 = 4;
const FIRST_CREDIT_ROW: u8 = 20;

impl State<Table> for Rules {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.screen.show(None);
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        (engine.screen).headline(row, 1, "How to play", art::THEME.headline);
        let colour = match row {
            ..FIRST_RULE_ROW => return,
            MAKERS_ROW => return engine.screen.centre(row, GO_ON, Yellow),
            FIRST_CREDIT_ROW.. => LightBlue,
            _ => White,
        };
        table.line.clear();
        while self.place < art::rules::RULES.size() {
            self.place += 1;
            match art::rules::RULES.get(self.place - 1) {
                ..b' ' => return engine.screen.centre(row, table.line.as_str(), colour),
                character => _ = table.line.push(character),
            }
        }
    }

    fn frame(&mut self, _: &mut Table, engine: &mut Engine) -> Next {
        match engine.input.confirmed() {
            true => Next::switch(Title::new()),
            false => Next::Stay,
        }
    }
}
