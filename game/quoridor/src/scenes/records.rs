//! What the players have won, lost and solved.

use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, Number, ROWS};
use c64_engine::{Colour, Engine, State};
use quoridor::{Level, Record};

use super::{Clocks, Laying, Next, Puzzles, Title};
use crate::art::glyph;
use crate::table::Table;

/// The last heading is the star that marks a solved puzzle, since the word has no room.
const HEADINGS: &str = "Mouse   Hare   Fox  Minotaur  \x1C";
const STAR_MEANS: &str = "\x1C Puzzles solved";
const _: () = assert!(c64_engine::widget::glyph::STAR == 0x1C);
const FIRST_ROW: u8 = 5;
const LAST_ROW: u8 = ROWS - 4;

/// Reads the record of the person who is about to play the machine.
pub enum Fetching {
    AfterTheLogin,
    /// A saved game has brought its own players.
    BeforeTheBoard,
}

impl State<Table> for Fetching {
    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        table.load_records(engine);
        match (self, table.puzzle) {
            (Self::BeforeTheBoard, _) => Next::switch(Laying::NEW),
            (_, Some(_)) => Next::switch(Puzzles::new()),
            (_, None) => Next::switch(Clocks::new()),
        }
    }
}

/// The records of the first nine players who have one.
pub struct Records {
    /// The disk is read only once the curtain has opened.
    is_read: bool,
}

impl Records {
    pub const NEW: Self = Self { is_read: false };
}

fn draw_player(row: u8, table: &Table, engine: &mut Engine) {
    let place = usize::from((row - FIRST_ROW) / 2);
    let Some((name, &bytes)) = table.records.players().nth(place) else {
        if place == 0 {
            (engine.screen).centre(row, "Nobody has a record yet", Colour::Cyan);
        }
        return;
    };
    let (record, mut pen) = (Record(bytes), engine.screen.pen(0, row, Colour::White));
    for &letter in name {
        pen.glyph(letter);
    }
    for level in Level::ALL {
        let [won, lost] = record.against(level);
        pen.move_to(8 + 7 * level as u8).colour(Colour::LightGreen);
        pen.value(Number::new(won).width(3)).colour(Colour::Cyan);
        pen.glyph(b'-').value(Number::new(lost));
    }
    pen.move_to(38).colour(Colour::Yellow);
    pen.value(Number::new(record.solved()).width(2));
}

impl State<Table> for Records {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        super::clear_screen(engine);
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        engine.screen.multicolour_text(None);
        (engine.screen).headline(row, 0, "Wins and losses", engine.theme.headline);
        match row {
            3 => _ = engine.screen.pen(9, row, Colour::Yellow).text(HEADINGS),
            4 => _ = (engine.screen.pen(0, row, Colour::Red)).repeat(glyph::RULE, COLUMNS),
            _ if !self.is_read => {}
            FIRST_ROW..=LAST_ROW if !row.is_multiple_of(2) => draw_player(row, table, engine),
            22 => _ = engine.screen.pen(24, row, Colour::Yellow).text(STAR_MEANS),
            24 => engine.screen.centre(row, parlour::GO_ON, Colour::White),
            _ => {}
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if !core::mem::replace(&mut self.is_read, true) {
            table.load_records(engine);
            engine.screen.redraw(FIRST_ROW..ROWS);
        } else if parlour::goes_on(engine) || engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        }
        Next::Stay
    }
}
