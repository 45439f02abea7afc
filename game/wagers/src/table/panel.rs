//! The players' panels, and the bank's.

use c64_engine::Colour::{
    Black, DarkGrey, Grey, LightBlue, LightGreen, LightGrey, LightRed, Orange, Red, White, Yellow,
};
use c64_engine::{Duration, Engine};
use wagers::{CHIPS, Phase, ROUNDS, SEATS, SLOTS, Setting, Size, Tool};

use super::brush::{Inks, on, plate};
use super::controls::SEAT_KEYS;
use super::{BANNER_ROWS, LEFT, RIGHT, Table, colour_of, name_of};
use crate::art::{FELT, sound, tile};

pub const WIDTH: u8 = 10;
pub const HEIGHT: u8 = 5;
pub const RIGHT_COLUMN: u8 = 30;
/// The bank has the place after the last seat's.
pub const BANK: u8 = SEATS;
const CLOCK_ROW: u8 = top_of(BANK) + 1;
const CLOCK_WIDTH: u8 = 4;
const CLOCK_COLUMN: u8 = RIGHT_COLUMN + (WIDTH - CLOCK_WIDTH) / 2;
/// From here on the timer ticks, in red.
const LAST_SECONDS: u8 = 5;
const KEYPAD_WIDTH: u8 = 6;

const CURSOR: Inks = on(Black, White);
const KEY: Inks = on(LightGrey, DarkGrey);

pub const fn top_of(seat: u8) -> u8 {
    BANNER_ROWS + seat / 2 * HEIGHT
}

impl Table {
    /// Marks some lines of a panel. Line 0 has the name.
    pub fn mark_lines(&mut self, seat: u8, first: u8, lines: u8) {
        let side = if seat.is_multiple_of(2) { LEFT } else { RIGHT };
        self.mark(side, top_of(seat) + first, lines);
    }

    pub fn mark_panels(&mut self) {
        for seat in 0..self.game.players {
            self.mark_lines(seat, 0, HEIGHT);
        }
        self.mark_bank();
    }

    pub fn mark_bank(&mut self) {
        self.mark_lines(BANK, 0, 3);
    }

    /// Starts the timer of the guesses or of the bets, if there is one.
    pub(super) fn start_timer(&mut self, timer: Setting) {
        self.seconds = self.game.options.seconds(timer, self.count_typists());
        self.second = None;
    }

    /// Lets a frame pass on the timer, and returns whether it has just run out.
    pub(super) fn run_timer(&mut self, engine: &mut Engine) -> bool {
        const SECOND: Duration = Duration::from_millis(1000);
        if self.seconds == 0 {
            return false;
        }
        let second = self.second.get_or_insert_with(|| engine.timer(SECOND));
        second.advance();
        // The clock needs a frame to itself. Drawing nothing in this one leaves the next free.
        if !second.is_done() || core::mem::replace(&mut self.is_busy, true) || self.has_worked {
            return false;
        }
        self.second = None;
        self.seconds -= 1;
        if self.seconds <= LAST_SECONDS {
            engine.sound.effect(sound::STEP);
        }
        // Both halves of the digits change in one frame, which there is time for so low down.
        for row in CLOCK_ROW..CLOCK_ROW + 2 {
            self.draw_side(true, row, engine);
            self.brush.end();
            self.brush.put_up(&mut engine.screen);
        }
        self.seconds == 0
    }

    pub(super) fn draw_side(&mut self, is_right: bool, row: u8, engine: &Engine) {
        let (mut seat, mut line) = (u8::from(is_right), row - BANNER_ROWS);
        while line >= HEIGHT {
            (seat, line) = (seat + 2, line - HEIGHT);
        }
        let (column, width) = match is_right {
            _ if seat == BANK && line != 0 => (CLOCK_COLUMN, CLOCK_WIDTH),
            true => (RIGHT_COLUMN, WIDTH),
            false => (0, WIDTH),
        };
        self.brush.begin(column, row, width, on(Grey, Black));
        self.line.clear();
        match self.game.phase {
            _ if seat == BANK => self.draw_bank(line),
            _ if line == 0 => self.draw_name(seat, engine),
            Phase::Watching => self.draw_purse(seat, line, engine),
            Phase::Guessing => self.draw_keypad(seat, line),
            Phase::Betting => self.draw_small_table(seat, line, engine),
        }
    }

    fn draw_bank(&mut self, line: u8) {
        self.brush.is_lower = line == 2;
        if line == 0 {
            self.line.add("Round ").push(b'0' + self.game.round.max(1));
            self.line.push(b'/').push(b'0' + ROUNDS);
            self.brush.field(0, WIDTH, on(White, Orange));
            return self.brush.write(self.line.as_str().as_bytes(), Size::Plain);
        }
        let ink = match self.seconds {
            0 => Grey,
            1..=LAST_SECONDS => LightRed,
            _ => White,
        };
        match self.seconds {
            0 => self.line.add("Bank"),
            seconds => self.line.number(seconds.into()),
        };
        self.brush.field(0, CLOCK_WIDTH, on(ink, Black));
        self.brush.write(self.line.as_str().as_bytes(), Size::Tall);
    }

    /// The seat's key, which is lit while it has the keyboard, the name, and the stick's port.
    fn draw_name(&mut self, seat: u8, engine: &Engine) {
        let has_keyboard = self.controls.typist == Some(seat);
        let key = [SEAT_KEYS[usize::from(seat & 7)]];
        self.brush.field(
            0,
            2,
            if has_keyboard {
                CURSOR
            } else {
                on(White, DarkGrey)
            },
        );
        if let Some(port) = self.controls.port_of(seat) {
            self.brush
                .span(1, 1)
                .write(&[b'J', b'1' + port], Size::Narrow);
        }
        self.brush.span(0, 1).write(&key, Size::Plain);
        let colour = colour_of(seat, engine);
        let inks = match self.controls.is_flashing(seat) {
            true => on(colour, Black),
            false => plate(colour),
        };
        self.brush.field(2, WIDTH - 2, inks);
        (self.brush).write(name_of(seat, engine).as_bytes(), Size::Plain);
    }

    fn draw_purse(&mut self, seat: u8, line: u8, engine: &Engine) {
        if let 2 | 3 = line {
            self.brush.is_lower = line == 3;
            self.brush.field(0, 3, on(colour_of(seat, engine), Black));
            let tiles = if line == 2 {
                tile::CHIP_FACE
            } else {
                tile::STACKS + 4
            };
            self.brush.span(1, 2).tiles(tiles);
            self.line.number(self.game.seat(seat).purse);
            (self.brush.field(3, 6, on(White, Black))).fit(self.line.as_str());
        }
    }

    /// Nothing here depends on the guess, but for whether there is one.
    fn draw_keypad(&mut self, seat: u8, line: u8) {
        let desk = self.game.seat(seat);
        let (is_ready, is_on_second) = (desk.is_ready, desk.is_on_second);
        let is_active = self.controls.typist == Some(seat) || self.controls.port_of(seat).is_some();
        let keys = match is_active {
            _ if is_ready => on(DarkGrey, Black),
            true => on(White, Black),
            false => on(Grey, Black),
        };
        (self.brush.field(0, KEYPAD_WIDTH, keys)).tiles(tile::KEYPAD + (line - 1) * KEYPAD_WIDTH);
        self.brush.field(KEYPAD_WIDTH, 4, on(Yellow, Black));
        match line {
            1 if self.game.has_two_guesses() => {
                self.brush
                    .label(if is_on_second { "Second" } else { "First" });
            }
            1 => self.brush.label("Guess"),
            2 if self.game.entry(seat).is_empty() => _ = self.brush.repeat(tile::DOT),
            2 => self.brush.write(b"****", Size::Plain),
            4 => self.draw_ready(seat, false),
            _ => {}
        }
    }

    fn draw_ready(&mut self, seat: u8, has_cursor: bool) {
        let inks = match has_cursor {
            _ if self.game.seat(seat).is_ready => on(Black, LightGreen),
            true => CURSOR,
            false => KEY,
        };
        self.brush.field(KEYPAD_WIDTH, 4, inks).label("Ready");
    }

    /// The slots, the player's chips on them, the tools, and what is left to stake.
    fn draw_small_table(&mut self, seat: u8, line: u8, engine: &Engine) {
        let is_blind = self.game.is_blind();
        let desk = self.game.seat(seat);
        let has_cursor = !is_blind && !desk.is_ready;
        let tool = if has_cursor { desk.tool as u8 } else { u8::MAX };
        match line {
            1 | 2 => {
                self.brush.field(0, WIDTH, on(White, FELT));
                for slot in 0..SLOTS {
                    let is_open = self.game.is_open(slot);
                    let inks = match is_open {
                        _ if line == 2 && !is_blind => on(colour_of(seat, engine), FELT),
                        _ if has_cursor && slot == desk.column => CURSOR,
                        true => on(White, FELT),
                        false => on(LightBlue, FELT),
                    };
                    self.brush.field(1 + slot, 1, inks);
                    match line {
                        1 => self.brush.write(&[b'1' + slot], Size::Narrow),
                        _ if !is_open => {}
                        _ if is_blind => self.brush.label("?"),
                        _ if desk.stakes[usize::from(slot)] == 0 => _ = self.brush.tiles(tile::DOT),
                        _ => _ = self.brush.tiles(tile::SMALL_CHIP),
                    }
                }
            }
            3 => {
                static NAMES: [&str; 5] = ["1", "5", "25", "Move", "Off"];
                for (place, name) in (0..).zip(&NAMES) {
                    let is_chip = place < CHIPS.len() as u8;
                    let inks = match (is_chip, place == tool) {
                        (true, true) => on(Yellow, Black),
                        (true, false) => on(LightGrey, Black),
                        (false, true) => CURSOR,
                        (false, false) if place == Tool::Move as u8 => KEY,
                        (false, false) => on(LightGrey, Red),
                    };
                    self.brush.field(2 * place, 2, inks).label(name);
                    if is_chip {
                        self.brush.tiles(tile::CHIP_FACE);
                    }
                }
            }
            _ => {
                match is_blind {
                    true => self.line.number(desk.purse).add(" in all"),
                    false => self.line.number(desk.purse - desk.staked).add(" left"),
                };
                self.brush.field(0, KEYPAD_WIDTH, on(Yellow, Black));
                self.brush.label(self.line.as_str());
                self.draw_ready(seat, tool == Tool::Ready as u8);
            }
        }
    }
}
