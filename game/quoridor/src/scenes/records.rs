//! What the players have won, lost and solved.

use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, Number, ROWS};
use c64_engine::{Colour, Engine, State};
use quoridor::{Level, Record};

use super::{Clocks, Laying, Next, Puzzles, Title};
use crate::art::glyph;
use crate::table::Table;

const LEVELS: &str = "Mouse   Hare   Fox Minotaur";
const FIRST_ROW: u8 = 6;
const LAST_ROW: u8 = ROWS - 3;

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
        pen.move_to(9 + 7 * level as u8).colour(Colour::LightGreen);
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
            2 => _ = engine.screen.pen(33, row, Colour::Yellow).text("Puzzles"),
            4 => _ = (engine.screen.pen(10, row, Colour::LightRed)).text(LEVELS),
            5 => _ = (engine.screen.pen(0, row, Colour::Red)).repeat(glyph::RULE, COLUMNS),
            _ if !self.is_read => {}
            FIRST_ROW..=LAST_ROW if row.is_multiple_of(2) => draw_player(row, table, engine),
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
