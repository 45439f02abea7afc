//! Each player's side of the screen: name, clock, stock, controls or portrait, and last moves.

use c64_engine::screen::{COLUMNS, Number, Pen};
use c64_engine::{Colour, Engine, widget};
use quoridor::{Side, WALLS};

use super::pieces::{self, Mood};
use super::{Command, LAST_SECONDS, Table};
use crate::art::{self, glyph};

const ROWS: u8 = 21;
const WIDTH: u8 = 8;
const CLOCK_ROW: u8 = 3;
const STOCK_ROW: u8 = 6;
const CONTROLS_ROW: u8 = 9;
const MOVES_ROW: u8 = 15;
// Places of the sweep.
pub const STOCK: u8 = 2 * STOCK_ROW;
pub const STOCK_END: u8 = STOCK + 4;
/// From here on the beam is far enough away for a frame that begins late.
pub const LOW: u8 = 2 * CONTROLS_ROW;
pub const END: u8 = 2 * ROWS;

static CONTROLS: [&str; 5] = ["Wall", "Rotate", "Undo", "Hint", "Menu"];
static BUTTONS: [Command; CONTROLS.len()] = [
    Command::Wall,
    Command::Rotate,
    Command::Undo,
    Command::Hint,
    Command::Menu,
];

/// The control that is written in a cell of either panel.
pub fn button_at([column, row]: [u8; 2]) -> Option<Command> {
    let button = BUTTONS.get(usize::from(row.wrapping_sub(CONTROLS_ROW)))?;
    (!(WIDTH..COLUMNS - WIDTH).contains(&column)).then_some(*button)
}

fn left(side: Side) -> u8 {
    match side {
        Side::White => 0,
        Side::Black => COLUMNS - WIDTH,
    }
}

impl Table {
    fn is_active(&self, side: Side) -> bool {
        side == self.mover() && self.game.outcome().is_none()
    }

    pub fn show_portrait(&self, mood: Mood, engine: &mut Engine) {
        if let Some((side, level)) = self.seats.machine() {
            pieces::show_portrait(level, mood, [left(side) + 1, CONTROLS_ROW], engine);
        }
    }

    /// Draws a row of both panels, or of one where the beam leaves no time for two.
    pub(super) fn sweep_on(&mut self, engine: &mut Engine) {
        loop {
            let side = [Side::White, Side::Black][usize::from(self.sweep % 2)];
            self.draw_panel(side, self.sweep / 2, engine);
            self.sweep += 1;
            if side == Side::Black || self.sweep < STOCK {
                return;
            }
        }
    }

    fn draw_panel(&self, side: Side, row: u8, engine: &mut Engine) {
        let is_active = self.is_active(side);
        let lit = |colour| if is_active { colour } else { art::SHADE };
        if let half @ 0..2 = row.wrapping_sub(CLOCK_ROW) {
            return self.draw_clock(side, half, engine);
        }
        let pen = &mut engine.screen.pen(left(side), row, lit(Colour::Yellow));
        match row {
            0 => _ = (pen.glyph(widget::glyph::PAWN).glyph(b' ')).text(art::side_name(side)),
            1 => _ = pen.colour(lit(Colour::White)).text(self.seats[side].name()),
            STOCK_ROW..8 => {
                let held = u8::from(is_active && self.hand.wall.is_some());
                let stock = self.game.position().stock(side).saturating_sub(held);
                draw_stock(stock, row - STOCK_ROW, pen);
            }
            8 | 14 => _ = pen.colour(Colour::Red).repeat(glyph::RULE, WIDTH),
            CONTROLS_ROW..14 if self.seats[side].level.is_none() => {
                let control = CONTROLS[usize::from(row - CONTROLS_ROW)];
                pen.glyph(control.as_bytes()[0]).glyph(b' ');
                pen.colour(lit(Colour::White)).text(control);
            }
            MOVES_ROW.. => {
                pen.repeat(b' ', WIDTH).move_to(left(side));
                self.draw_move(side, row - MOVES_ROW, pen);
            }
            _ => {}
        }
    }

    pub(super) fn draw_clock(&self, side: Side, half: u8, engine: &mut Engine) {
        if !self.seats.is_timed {
            if let (Some(index), Side::White) = (self.puzzle, side) {
                let (row, text, number) = match half {
                    0 => (CLOCK_ROW, "No. ", index + 1),
                    _ => (
                        CLOCK_ROW + 2,
                        "Win in ",
                        self.task.moves_left(&self.game).max(1),
                    ),
                };
                (engine.screen.pen(0, row, Colour::Green).text(text)).value(Number::new(number));
            }
            return;
        }
        let time = &self.seats[side].left;
        let colour = match (self.is_active(side), half) {
            _ if time.is_under(LAST_SECONDS) => Colour::Red,
            (false, _) => art::SHADE,
            (true, 0) => Colour::White,
            (true, _) => Colour::Yellow,
        };
        let tall = glyph::TALL[usize::from(half)];
        let mut pen = engine.screen.pen(left(side) + 1, CLOCK_ROW + half, colour);
        let [minutes, seconds] = time.fields();
        draw_digits(minutes, tall, &mut pen);
        pen.glyph(b':' + tall);
        draw_digits(seconds, tall, &mut pen);
    }

    /// The list ends with the move that is on the board.
    fn draw_move(&self, side: Side, line: u8, pen: &mut Pen) {
        let shown = self.game.ply();
        let pairs = shown.div_ceil(2) as u8;
        let pair = pairs.saturating_sub(ROWS - MOVES_ROW) + line;
        let ply = 2 * u16::from(pair) + u16::from(side != self.game.first_mover());
        let Some(play) = self.game.moves().get(usize::from(ply)) else {
            return;
        };
        pen.colour(Colour::Green)
            .value(Number::new(pair + 1).width(3));
        pen.glyph(b' ').colour(match shown.wrapping_sub(ply) {
            1 => Colour::White,
            _ => Colour::Cyan,
        });
        for character in play.name().0 {
            pen.glyph(character);
        }
    }
}

/// Draws one half of two tall digits, as `tall` says.
pub fn draw_digits(mut value: u8, tall: u8, pen: &mut Pen) {
    let mut tens = b'0' + tall;
    // The 6502 subtracts a few times sooner than it divides.
    while value >= 10 {
        (value, tens) = (value - 10, tens + 1);
    }
    pen.glyph(tens).glyph(b'0' + tall + value);
}

fn draw_stock(stock: u8, half: u8, pen: &mut Pen) {
    let single = glyph::STOCK + 2 * half;
    let (pairs, odd) = (stock / 2, stock % 2);
    (pen.colour(Colour::Yellow).repeat(single + 1, pairs)).repeat(single, odd);
    pen.repeat(b' ', WALLS / 2 - pairs - odd);
    if half != 0 {
        pen.value(Number::new(stock).width(3));
    }
}
