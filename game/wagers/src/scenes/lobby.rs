//! The options, between games.

use c64_engine::Colour::{Cyan, Grey, White, Yellow};
use c64_engine::input::{Direction, Key};
use c64_engine::screen::COLUMNS;
use c64_engine::widget::{glyph, steer};
use c64_engine::{Engine, State};
use wagers::Setting;

use super::title::TITLE;
use super::{Next, Play, SOURCES, Title};
use crate::art::{self, sound};
use crate::table::{Table, write_hint};

const FIRST_ROW: u8 = 4;
const MARGIN: u8 = 4;
const VALUES_COLUMN: u8 = 24;

/// Start, each [`Setting`] in order, and the way back.
static ENTRIES: [(&str, &str); 10] = [
    ("Start the game", "Up and down choose, fire changes"),
    ("Questions", "Ours, or cards of your own"),
    ("Time to guess", LONGER),
    ("Time to bet", LONGER),
    ("Hidden bets", "Shown only when all are done"),
    ("Secret bets", COLOURLESS),
    ("Secret guesses", COLOURLESS),
    ("Two guesses each", "Only for three players"),
    ("Voice", "Any key skips it"),
    ("Back to the title", ""),
];
const LONGER: &str = "Longer if the keyboard is shared";
const COLOURLESS: &str = "Shown without colours";
const START: u8 = 0;

pub struct Lobby {
    selected: u8,
}

impl Lobby {
    pub const fn new() -> Self {
        Self { selected: START }
    }

    fn draw_entry(&self, entry: u8, table: &mut Table, engine: &mut Engine) {
        let options = &table.game.options;
        let value = table.line.clear();
        match setting_of(entry) {
            None => value,
            Some(Setting::FromTheBox) => {
                value.add(SOURCES[usize::from(options.has(Setting::FromTheBox))])
            }
            Some(timer @ (Setting::GuessingTime | Setting::BettingTime)) => {
                match options.seconds(timer, 1) {
                    0 => value.add("No limit"),
                    seconds => value.number(seconds.into()).add(" seconds"),
                }
            }
            Some(setting) => match options.has(setting) != (setting == Setting::Silent) {
                true => value.add("On"),
                false => value.add("Off"),
            },
        };
        let (pointer, colour, value_colour) = match entry == self.selected {
            true => (glyph::RIGHT, White, Yellow),
            false => (b' ', Grey, Cyan),
        };
        let (name, _) = ENTRIES[usize::from(entry)];
        let mut pen = engine.screen.pen(MARGIN, FIRST_ROW + 2 * entry, Yellow);
        pen.glyph(pointer).glyph(b' ').colour(colour).text(name);
        pen.move_to(VALUES_COLUMN).colour(value_colour);
        pen.text(table.line.as_str()).repeat(b' ', COLUMNS);
    }

    fn draw_help(&self, engine: &mut Engine) {
        write_hint(ENTRIES[usize::from(self.selected)].1, Cyan, engine);
    }
}

fn setting_of(entry: u8) -> Option<Setting> {
    Setting::ALL
        .get(usize::from(entry.wrapping_sub(1)))
        .copied()
}

impl State<Table> for Lobby {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.screen.show(None);
        TITLE.play_tune(engine);
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        (engine.screen).headline(row, 1, "House rules", art::THEME.headline);
        match row.checked_sub(FIRST_ROW) {
            Some(line) if line % 2 == 1 => {}
            Some(line) if line / 2 < ENTRIES.len() as u8 => {
                self.draw_entry(line / 2, table, engine)
            }
            Some(_) => self.draw_help(engine),
            None => {}
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let (direction, confirmed) = (engine.input.direction(), engine.input.confirmed());
        let is_sideways = matches!(direction, Some(Direction::Left | Direction::Right));
        match setting_of(self.selected) {
            _ if engine.input.pressed_key() == Some(Key::Stop) => return Next::switch(Title::new()),
            Some(setting) if confirmed || is_sideways => {
                let is_back = direction == Some(Direction::Left);
                for _ in 0..if is_back { setting.choices() - 1 } else { 1 } {
                    table.game.options.advance(setting);
                }
                engine.sound.effect(sound::CHIP);
                self.draw_entry(self.selected, table, engine);
            }
            None if confirmed && self.selected == START => {
                engine.sound.stop();
                if !table.game.options.has(Setting::FromTheBox) {
                    write_hint("Shuffling the cards", Yellow, engine);
                    table.deal(engine);
                }
                return Next::switch(Play::Opening);
            }
            None if confirmed => return Next::switch(Title::new()),
            _ => {
                if let Some(left) = steer(&mut self.selected, ENTRIES.len() as u8, engine) {
                    // The upper one first, to keep ahead of the beam.
                    self.draw_entry(left.min(self.selected), table, engine);
                    self.draw_entry(left.max(self.selected), table, engine);
                    self.draw_help(engine);
                }
            }
        }
        Next::Stay
    }
}
