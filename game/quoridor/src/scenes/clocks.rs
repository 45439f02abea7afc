//! Each player's colour and time, as minutes and seconds, or a game with no clocks.

use c64_engine::input::{Direction, Key};
use c64_engine::screen::COLUMNS;
use c64_engine::widget;
use c64_engine::{Colour, Engine, State};
use quoridor::{Allowance, Side};

use super::{Laying, Next, Title};
use crate::art::{self, sound};
use crate::table::pieces::{self, Mood};
use crate::table::{Table, draw_digits, draw_entry};

// White has the first three items and Black the next: minutes, seconds and Set Time.
const PER_SIDE: u8 = 3;
const SET_TIME: u8 = 2;
const START: u8 = 2 * PER_SIDE;
const NO_CLOCKS: u8 = START + 1;
const SWAP: u8 = START + 2;
const ITEMS: u8 = SWAP + 1;
/// A field has two rows of digits between two arrows.
const FIELD_ROWS: u8 = 4;
const RECORD_ROW: u8 = 21;
const ADVICE_ROW: u8 = 23;

/// The rules above White's fields, between the two sides, and under Black's.
const RULES: [u8; 3] = [3, 8, 13];

/// Each item's first cell, and its label unless it is a field.
static PLACES: [([u8; 2], &str); ITEMS as usize] = [
    ([12, 4], ""),
    ([20, 4], ""),
    ([28, 6], "Set Time"),
    ([12, 9], ""),
    ([20, 9], ""),
    ([28, 11], "Set Time"),
    ([13, 15], "Start Game"),
    ([13, 17], "No clocks"),
    ([13, 19], "Swap colours"),
];

pub struct Clocks {
    selected: u8,
    /// The items that are drawn in the next two frames, one in each to keep ahead of the beam.
    due: [u8; 2],
    /// The next digit that is typed begins a new number.
    is_fresh: bool,
    /// Each side's minutes and seconds, as they show.
    fields: [[u8; 2]; 2],
}

/// Whose an item is, and which of theirs.
fn owner(item: u8) -> (Side, u8) {
    match item.checked_sub(PER_SIDE) {
        None => (Side::White, item),
        Some(place) => (Side::Black, place),
    }
}

fn advise(text: &str, engine: &mut Engine) {
    (engine.screen.pen(0, ADVICE_ROW, Colour::Black)).repeat(b' ', COLUMNS);
    engine.screen.centre(ADVICE_ROW, text, Colour::LightRed);
}

fn refuse(text: &str, engine: &mut Engine) {
    advise(text, engine);
    engine.sound.effect(sound::REFUSE);
}

fn item_under(engine: &Engine) -> Option<u8> {
    let [column, row] = engine.input.pointed_cell()?;
    (0..ITEMS).find(|&item| {
        let ([left, top], label) = PLACES[usize::from(item)];
        let (width, height) = if label.is_empty() {
            (3, FIELD_ROWS)
        } else {
            (14, 1)
        };
        row.wrapping_sub(top) < height && column.wrapping_sub(left) < width
    })
}

impl Clocks {
    pub const fn new() -> Self {
        Self {
            selected: START,
            due: [START; 2],
            is_fresh: true,
            fields: [[0; 2]; 2],
        }
    }

    fn is_set(&self, side: Side, table: &Table) -> bool {
        self.fields[side as usize] == table.seats[side].allowance.fields()
    }

    /// Draws the part of an item that lies in a row.
    fn draw(&self, item: u8, row: u8, table: &Table, engine: &mut Engine) {
        let (([column, top], label), (side, place)) = (PLACES[usize::from(item)], owner(item));
        let line = row.wrapping_sub(top);
        let is_selected = item == self.selected;
        if !label.is_empty() {
            if line == 0 {
                draw_entry([column, row], label, is_selected, engine);
                if place == SET_TIME && !self.is_set(side, table) {
                    (engine.screen.pen(column + 2, row, Colour::LightRed)).text(label);
                }
            }
            return;
        } else if line >= FIELD_ROWS {
            return;
        }
        let colour = if is_selected {
            Colour::White
        } else {
            Colour::Cyan
        };
        let mut pen = engine.screen.pen(column, row, colour);
        if let Some(&tall) = art::glyph::TALL.get(usize::from(line.wrapping_sub(1))) {
            draw_digits(
                self.fields[side as usize][usize::from(place)],
                tall,
                &mut pen,
            );
        } else {
            let arrow = art::glyph::ARROWS[usize::from(line != 0)];
            pen.colour(if is_selected {
                Colour::Yellow
            } else {
                Colour::Black
            });
            pen.glyph(arrow).glyph(arrow + 1);
        }
    }

    fn redraw(&self, item: u8, table: &Table, engine: &mut Engine) {
        let top = PLACES[usize::from(item)].0[1];
        for row in top..top + FIELD_ROWS {
            self.draw(item, row, table, engine);
        }
    }

    /// Changes the selected field, if the player asks for that.
    fn edit(&mut self, engine: &Engine) -> Option<()> {
        let ((side, place), input) = (owner(self.selected), &engine.input);
        let value = self.fields[side as usize].get_mut(usize::from(place))?;
        let (step, count) = if place == 0 { (1, 100) } else { (5, 60) };
        let is_up = match (input.direction(), input.pointed_cell()) {
            (Some(Direction::Up), _) => true,
            (Some(Direction::Down), _) => false,
            (_, Some([_, row])) if input.confirmed() => {
                row < PLACES[usize::from(self.selected)].0[1] + FIELD_ROWS / 2
            }
            _ => {
                let digit = input.pressed_key()?.digit()?;
                let kept = if core::mem::take(&mut self.is_fresh) {
                    0
                } else {
                    *value % 10
                };
                *value = kept * 10 + digit;
                return Some(());
            }
        };
        *value = (*value + if is_up { step } else { count - step }) % count;
        Some(())
    }

    /// Acts on the selected item, and says whether it leaves this screen.
    fn confirm(&mut self, table: &mut Table, engine: &mut Engine) -> bool {
        let (side, place) = owner(self.selected);
        let is_whites_set = self.is_set(Side::White, table);
        if self.selected >= START
            && self.selected != NO_CLOCKS
            && !(is_whites_set && self.is_set(Side::Black, table))
        {
            self.selected = SET_TIME + if is_whites_set { PER_SIDE } else { 0 };
            refuse("Press Set Time first", engine);
            return false;
        } else if self.selected >= START {
            return true;
        } else if place == SET_TIME {
            match Allowance::new(self.fields[side as usize]) {
                Ok(time) => table.seats[side].allowance = time,
                Err(bad) => {
                    refuse(bad.text(), engine);
                    return false;
                }
            }
            advise("", engine);
        }
        self.selected += 1;
        false
    }
}

impl State<Table> for Clocks {
    fn enter(&mut self, table: &mut Table, engine: &mut Engine) {
        super::clear_screen(engine);
        self.fields[0] = table.seats[Side::White].allowance.fields();
        self.fields[1] = table.seats[Side::Black].allowance.fields();
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        (engine.screen).headline(row, 0, "Thinking time", engine.theme.headline);
        let mut pen = engine.screen.pen(2, row, Colour::Yellow);
        let (side, line) = match row.checked_sub(PLACES[PER_SIDE as usize].0[1]) {
            Some(line) => (Side::Black, line),
            None => (Side::White, row.wrapping_sub(PLACES[0].0[1])),
        };
        match row {
            _ if RULES.contains(&row) => {
                _ = pen
                    .colour(Colour::Red)
                    .repeat(art::glyph::RULE, COLUMNS - 4)
            }
            _ if line == 1 => _ = pen.text(art::side_name(side)),
            _ if line == 2 => {
                pen.colour(Colour::White).text(table.seats[side].name());
                pen.move_to(15).colour(Colour::Cyan).text("min     sec");
            }
            ADVICE_ROW => {
                _ = pen
                    .colour(Colour::Green)
                    .text("Left and right pick, up and down set")
            }
            _ => {}
        }
        drop(pen);
        for item in 0..ITEMS {
            self.draw(item, row, table, engine);
        }
        if row == ADVICE_ROW + 1 {
            table.tell_record(RECORD_ROW, engine);
        }
    }

    fn opened(&mut self, table: &mut Table, engine: &mut Engine) {
        if let Some((_, level)) = table.seats.machine() {
            pieces::show_portrait(level, Mood::Calm, [30, 15], engine);
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        self.redraw(self.due[0], table, engine);
        self.due[0] = self.due[1];
        let before = self.selected;
        let item = item_under(engine);
        if widget::point(&mut self.selected, item, engine).is_some() {
        } else if self.edit(engine).is_some() {
            engine.sound.effect(sound::CURSOR);
            self.due = [before, before - owner(before).1 + SET_TIME];
        } else if engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        } else if !engine.input.confirmed() {
            widget::steer(&mut self.selected, ITEMS, engine);
        } else {
            engine.sound.effect(sound::SELECT);
            if self.confirm(table, engine) {
                if self.selected == SWAP {
                    table.seats.swap();
                    return Next::switch(Self::new());
                }
                table.seats.is_timed = self.selected == START;
                table.seats.wind_clocks();
                return Next::switch(Laying::NEW);
            }
        }
        if self.selected != before {
            self.is_fresh = true;
            self.due = [before, self.selected];
        }
        table.controls.watch(&engine.input);
        Next::Stay
    }
}
