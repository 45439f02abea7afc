//! The game in progress, and the table that shows it.
//!
//! ```text
//!  ─────────── banner ───────────     Scenes change what the table holds, and mark pieces of its
//!  panel 0 │              │ panel 1   rows as stale. One piece is drawn in each frame.
//!  panel 2 │    middle    │ panel 3
//!  panel 4 │              │ panel 5
//!  panel 6 │     foot     │  bank
//!  ──────────── hint ────────────
//! ```

mod brush;
mod controls;
mod dealer;
mod flight;
mod middle;
mod panel;

use c64_engine::Colour::{self, Black, Cyan, LightRed, White};
use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::{Duration, Engine, Timer, speech};
use wagers::{Game, Notice, SEATS, Setting, Text};

use crate::art::sound;
use brush::{Brush, on};
use controls::Controls;
use dealer::Dealer;
use flight::Flight;
pub use flight::Spot;
pub use middle::View;

const BANNER_ROWS: u8 = 3;
const TABLE_ROWS: u8 = 23;
pub const HINT_ROW: u8 = ROWS - 1;
/// For how many frames a complaint stands in place of the hint.
const COMPLAINT_FRAMES: u8 = 150;

// The pieces of a row.
const LEFT: u8 = 1;
const MIDDLE: u8 = 2;
/// While the slots are shown, their chips are a piece apart from their plaques.
const CHIPS: u8 = 4;
const RIGHT: u8 = 8;

/// One of the three boxes whose text is fitted to it.
#[derive(Clone, Copy)]
pub enum Sign {
    Banner,
    Card,
    Foot,
}

/// Each sign's pieces, its first row, and its size in cells.
static SIGNS: [(u8, u8, u8, u8); 3] = [
    (LEFT | MIDDLE | CHIPS | RIGHT, 0, COLUMNS, BANNER_ROWS),
    (MIDDLE, middle::TOP + 1, wagers::CARD.0, wagers::CARD.1),
    (MIDDLE, middle::FOOT, brush::WIDEST, 2),
];

pub struct Table {
    pub game: Game,
    pub dealer: Dealer,
    pub controls: Controls,
    /// For putting a text together. Drawing a piece spoils it.
    pub line: Text,
    /// Counts the steps of a scene that has several.
    pub step: u8,
    /// Whether somebody has logged in since the title.
    pub is_playing: bool,
    /// The players are being asked whether to leave, and the game stands still.
    pub is_leaving: bool,
    view: View,
    signs: [Notice; 3],
    is_unfitted: [bool; 3],
    brush: Brush,
    stale: [u8; TABLE_ROWS as usize],
    /// Nothing is stale.
    is_drawn: bool,
    /// This frame has put up a piece or answered a press. It has time to draw after one of those.
    has_worked: bool,
    /// This frame has done other work, and has no time left to draw.
    pub is_busy: bool,
    hint: Option<&'static str>,
    hint_is_stale: bool,
    complaint: Option<&'static str>,
    complaint_frames: u8,
    pause: Option<Timer>,
    second: Option<Timer>,
    /// What is left on the timer, or 0 if none is running.
    seconds: u8,
    flight: Flight,
    /// Each seat's place in the standings, and the seats from first to last.
    pub places: [u8; SEATS as usize + 1],
    order: [u8; SEATS as usize + 1],
}

impl Table {
    /// All its bytes are zeroes, so that it takes no code to set up.
    pub const NEW: Self = Self {
        game: Game::NEW,
        dealer: Dealer::NEW,
        controls: Controls::NEW,
        line: Text::EMPTY,
        step: 0,
        is_playing: false,
        is_leaving: false,
        view: View::Card,
        signs: [Notice::BLANK; _],
        is_unfitted: [false; _],
        brush: Brush::NEW,
        stale: [0; _],
        is_drawn: false,
        has_worked: false,
        is_busy: false,
        hint: None,
        hint_is_stale: false,
        complaint: None,
        complaint_frames: 0,
        pause: None,
        second: None,
        seconds: 0,
        flight: Flight::NONE,
        places: [0; _],
        order: [0; _],
    };

    /// Begins a frame. Returns whether the table is at rest: all drawn, with no flight or pause.
    pub fn begin_frame(&mut self, engine: &mut Engine) -> bool {
        self.has_worked = self.brush.put_up(&mut engine.screen);
        if self.has_worked {
            self.paint_rim(engine);
        }
        let is_flying = self.fly(engine);
        self.read_sticks(engine);
        if let Some(timer) = &mut self.pause {
            timer.advance();
            if timer.is_done() {
                self.pause = None;
            }
        }
        self.is_drawn && !is_flying && self.pause.is_none()
    }

    /// Ends a frame, by drawing the next thing that is stale.
    pub fn end_frame(&mut self, engine: &mut Engine) {
        if self.complaint_frames != 0 {
            self.complaint_frames -= 1;
            self.hint_is_stale |= self.complaint_frames == 0;
        }
        if core::mem::take(&mut self.is_busy) {
            return;
        }
        if let Some(complaint) = self.complaint.take() {
            self.complaint_frames = COMPLAINT_FRAMES;
            return write_hint(complaint, LightRed, engine);
        }
        // The hint comes last, so that the players are not asked for a press before it can count.
        if !self.draw_next(engine) && core::mem::take(&mut self.hint_is_stale) {
            write_hint(self.hint.unwrap_or(""), Cyan, engine);
        }
    }

    /// Fits a sign or makes a pass over a piece, and returns whether there was one to do.
    fn draw_next(&mut self, engine: &mut Engine) -> bool {
        if self.is_drawn {
            return false;
        }
        for (sign, &(_, _, columns, rows)) in SIGNS.iter().enumerate() {
            if core::mem::take(&mut self.is_unfitted[sign]) {
                self.signs[sign].fit(columns, rows);
                return true;
            }
        }
        for row in 0..TABLE_ROWS {
            let pieces = self.stale[usize::from(row)];
            if pieces != 0 {
                let piece = pieces & pieces.wrapping_neg();
                match piece {
                    _ if row < BANNER_ROWS => self.draw_banner(piece, row),
                    MIDDLE => self.draw_middle(row, engine),
                    // Sorting a slot's bets takes a sixth of a frame, whatever is then drawn.
                    CHIPS if self.has_worked => return true,
                    CHIPS => self.draw_stacks(row, engine),
                    _ => self.draw_side(piece == RIGHT, row, engine),
                }
                if self.brush.end() {
                    self.stale[usize::from(row)] ^= piece;
                }
                return true;
            }
        }
        self.is_drawn = true;
        false
    }

    fn mark(&mut self, pieces: u8, first_row: u8, rows: u8) {
        self.is_drawn = false;
        for row in first_row..first_row + rows {
            self.stale[usize::from(row)] |= pieces;
            self.brush.spoil(row);
        }
    }

    /// A sign's text, to change. The sign is fitted and drawn again from the next frame on.
    pub fn amend(&mut self, sign: Sign) -> &mut Text {
        let (pieces, first_row, _, rows) = SIGNS[sign as usize];
        self.mark(pieces, first_row, rows);
        (self.is_unfitted[sign as usize], self.is_busy) = (true, true);
        &mut self.signs[sign as usize].text
    }

    /// The same, emptied.
    pub fn rewrite(&mut self, sign: Sign) -> &mut Text {
        self.amend(sign).clear()
    }

    /// Replaces a sign's text.
    pub fn post(&mut self, sign: Sign, text: &str) -> &mut Text {
        self.rewrite(sign).add(text)
    }

    /// Moves the question from the card to the banner.
    pub fn lift_question(&mut self) {
        self.rewrite(Sign::Banner);
        let [banner, card, _] = &mut self.signs;
        banner.text.add(card.text.as_str());
    }

    /// Puts the answer and its unit on the foot. A built-in answer is left out until it is revealed.
    pub fn post_answer(&mut self) {
        self.rewrite(Sign::Foot);
        let (card, foot) = (&self.dealer.card, &mut self.signs[Sign::Foot as usize].text);
        let has_unit = !card.unit.as_str().is_empty();
        if self.game.winner.is_some() || self.game.options.has(Setting::FromTheBox) {
            card.answer.spell(has_unit, foot);
        } else {
            foot.add(if has_unit {
                "Answer in"
            } else {
                "Answer with a year"
            });
        }
        if has_unit {
            foot.push(b' ').add(card.unit.as_str());
        }
    }

    /// One frame of asking whether to leave the game. Returns whether the players have said so.
    pub fn ask_to_leave(&mut self, key: Option<Key>, engine: &mut Engine) -> bool {
        if key.is_some() {
            self.is_leaving = !self.is_leaving;
            self.complaint = Some("Paused. Y leaves, another key goes on");
        }
        self.complaint_frames = 1 + u8::from(self.is_leaving);
        if !self.is_leaving {
            self.complaint = None;
        }
        if key != Some(Key::Y) {
            return false;
        }
        (self.controls, self.flight) = (Controls::NEW, Flight::NONE);
        (self.stale, self.seconds) = ([0; _], 0);
        engine.sound.stop();
        true
    }

    fn draw_banner(&mut self, piece: u8, row: u8) {
        const WIDTH: u8 = COLUMNS / 4;
        let column = match piece {
            LEFT => 0,
            MIDDLE => WIDTH,
            CHIPS => 2 * WIDTH,
            _ => 3 * WIDTH,
        };
        self.brush.begin(column, row, WIDTH, on(White, Black));
        self.brush.span(column.wrapping_neg(), COLUMNS);
        self.draw_sign(Sign::Banner, row);
    }

    /// Writes a sign's part of one of its rows into the brush's field.
    fn draw_sign(&mut self, sign: Sign, row: u8) {
        let notice = &self.signs[sign as usize];
        if let Some((line, is_lower)) = notice.line(row) {
            self.brush.is_lower = is_lower;
            self.brush.write(line, notice.size);
        }
    }

    /// Changes the bottom line, once the rest has been drawn.
    pub fn hint(&mut self, hint: &'static str) {
        (self.hint, self.hint_is_stale) = (Some(hint), true);
    }

    /// Writes [`line`](Self::line) on the bottom line, at once.
    pub fn announce(&mut self, colour: Colour, engine: &mut Engine) {
        (self.hint_is_stale, self.complaint_frames) = (false, 0);
        self.is_busy = true;
        write_hint(self.line.as_str(), colour, engine);
    }

    /// Buzzes, and says why for a while.
    pub fn complain(&mut self, complaint: &'static str, engine: &mut Engine) {
        self.complaint = Some(complaint);
        engine.sound.effect(sound::REFUSE);
    }

    /// Keeps the table from being at rest for a moment.
    pub fn pause(&mut self, engine: &Engine) {
        const MOMENT: Duration = Duration::from_millis(1100);
        self.pause = Some(engine.timer(MOMENT));
    }

    /// Reads a sign aloud, unless the voice is off.
    pub fn read_out(&mut self, sign: Sign, engine: &mut Engine) {
        if !self.game.options.has(Setting::Silent) {
            speech::say(engine, self.signs[sign as usize].text.as_str());
        }
    }
}

pub fn write_hint(hint: &str, colour: Colour, engine: &mut Engine) {
    engine.screen.pen(0, HINT_ROW, colour).repeat(b' ', COLUMNS);
    engine.screen.centre(HINT_ROW, hint, colour);
}

pub fn name_of(seat: u8, engine: &Engine) -> &str {
    engine.players.seated()[usize::from(seat)].name()
}

pub fn colour_of(seat: u8, engine: &Engine) -> Colour {
    engine.players.seated()[usize::from(seat)].colour()
}
