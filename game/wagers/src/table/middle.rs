//! The felt: the card with the question, the slots, or the standings.

use c64_engine::Colour::{self, Black, LightBlue, LightGreen, Orange, White, Yellow};
use c64_engine::Engine;
use wagers::{ODDS, SEATS, SLOTS, Setting, Size, bit};

use super::brush::{WIDEST, on, plate};
use super::{CHIPS, MIDDLE, Sign, Table, colour_of, name_of};
use crate::art::{FELT, NOBODY, tile};

pub const COLUMN: u8 = 11;
pub const TOP: u8 = 4;
pub const FOOT: u8 = TOP + 2 * SLOTS;
/// A slot has its odds, a plaque with the guess, and four places for stacks of chips.
pub const PLAQUE: u8 = 2;
pub const PLAQUE_WIDTH: u8 = 8;
pub const STACKS: u8 = PLAQUE + PLAQUE_WIDTH;
const PLACES: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Card,
    Slots,
    Standings,
}

impl Table {
    /// Turns the felt to another view, or draws it again.
    pub fn show(&mut self, view: View) {
        self.view = view;
        let pieces = if view == View::Slots {
            MIDDLE | CHIPS
        } else {
            MIDDLE
        };
        self.mark(pieces, TOP, FOOT - TOP);
    }

    /// Turns the felt to the standings.
    pub fn show_standings(&mut self) {
        self.order = [SEATS; _];
        for seat in 0..self.game.players {
            let place = self.game.place(seat);
            self.places[usize::from(seat & 7)] = place;
            let mut line = place - 1;
            while self.order[usize::from(line & 7)] != SEATS {
                line += 1;
            }
            self.order[usize::from(line & 7)] = seat;
        }
        self.show(View::Standings);
    }

    /// Whether the standings have more than one in first place.
    pub fn is_win_shared(&self) -> bool {
        self.places[usize::from(self.order[1] & 7)] == 1
    }

    pub(super) fn mark_slot(&mut self, piece: u8, slot: u8) {
        self.mark(piece, TOP + 2 * slot, 2);
    }

    /// Brings the bets on the felt up to date, as far as the options allow.
    pub fn show_bets(&mut self) {
        let changed = self.game.show_bets();
        for slot in 0..SLOTS {
            if changed & bit(slot) != 0 {
                self.is_busy = true;
                self.mark_slot(CHIPS, slot);
            }
        }
    }

    /// The slots' numbers are in the picture, on the rim. Other views paint them out.
    pub(super) fn paint_rim(&self, engine: &mut Engine) {
        let (column, row) = self.brush.place();
        if column == COLUMN && row < FOOT {
            let ink = if self.view == View::Slots {
                White
            } else {
                Orange
            };
            (engine.screen).paint_picture(COLUMN - 1, row, &[on(ink, Orange).0]);
        }
    }

    pub(super) fn draw_middle(&mut self, row: u8, engine: &Engine) {
        let is_slot = self.view == View::Slots && row < FOOT;
        self.brush.begin(
            COLUMN,
            row,
            if is_slot { STACKS } else { WIDEST },
            on(LightBlue, FELT),
        );
        self.brush.is_lower = row % 2 != TOP % 2;
        let line = row - TOP;
        match self.view {
            _ if row >= FOOT => {
                let inks = match self.view == View::Slots && self.game.winner.is_some() {
                    true => on(Black, LightGreen),
                    false => on(Yellow, FELT),
                };
                self.brush.field(0, WIDEST, inks);
                self.draw_sign(Sign::Foot, row - FOOT);
            }
            View::Card => self.draw_card(line),
            View::Slots => self.draw_slot(line / 2, engine),
            View::Standings => self.draw_standing(line, engine),
        }
    }

    fn draw_card(&mut self, line: u8) {
        const LAST: u8 = FOOT - TOP - 1;
        const EDGE: super::brush::Inks = on(White, FELT);
        let ends = match line {
            0 => tile::CARD_TOP,
            LAST => tile::CARD_BOTTOM,
            _ => tile::CARD_SIDES,
        };
        self.brush.field(0, 1, EDGE).tiles(ends);
        self.brush.field(WIDEST - 1, 1, EDGE).tiles(ends + 2);
        if ends == tile::CARD_SIDES {
            self.brush.field(1, WIDEST - 2, on(Black, White));
            self.draw_sign(Sign::Card, line - 1);
        } else {
            self.brush.field(1, WIDEST - 2, EDGE).repeat(ends + 1);
        }
    }

    fn draw_slot(&mut self, slot: u8, engine: &Engine) {
        let authors = self.game.authors[usize::from(slot & 7)];
        self.brush.allowance -= authors.count_ones() as u8;
        let has_won = self.game.winner == Some(slot);
        let is_lit = has_won || self.game.winner.is_none();
        let inks = match has_won {
            true => on(Black, LightGreen),
            false if is_lit && self.game.is_open(slot) => on(Yellow, FELT),
            false => on(LightBlue, FELT),
        };
        let odds = [b'0' + ODDS[usize::from(slot & 7)], b':', b'1'];
        self.brush.field(0, PLAQUE, inks).write(&odds, Size::Slim);

        self.brush.field(PLAQUE, PLAQUE_WIDTH, inks);
        if slot == 0 {
            self.brush.fit("All too high");
        } else if authors != 0 {
            self.write_guess(slot);
            self.colour_plaque(authors, is_lit, engine);
        }
        if self.brush.is_lower {
            let is_plaque = authors != 0 && is_lit;
            let rule = if is_plaque {
                tile::RULE
            } else {
                tile::STITCHES
            };
            self.brush.span(PLAQUE, PLAQUE_WIDTH).repeat(rule);
        }
    }

    /// The authors of equal guesses each have a stripe of the plaque.
    fn colour_plaque(&mut self, authors: u8, is_lit: bool, engine: &Engine) {
        static STRIPES: [u8; 8] = [0, 8, 4, 3, 2, 1, 1, 1];
        let stripe = STRIPES[authors.count_ones() as usize & 7];
        let mut start = PLAQUE;
        for seat in 0..SEATS {
            if authors & bit(seat) != 0 {
                let colour = self.colour_unless(Setting::SecretGuesses, seat, engine);
                let inks = match is_lit {
                    true if stripe == PLAQUE_WIDTH => plate(colour),
                    true => on(Black, colour),
                    false => on(colour, FELT),
                };
                self.brush.field(start, STACKS - start, inks);
                start += stripe;
            }
        }
    }

    /// Writes a slot's guess into the brush's field.
    pub(super) fn write_guess(&mut self, slot: u8) {
        self.game.guess_on(slot).spell(false, self.line.clear());
        self.brush.fit(self.line.as_str());
    }

    /// A seat's colour, or nobody's while this secret is kept.
    pub(super) fn colour_unless(&self, secret: Setting, seat: u8, engine: &Engine) -> Colour {
        match self.game.keeps(secret) {
            true => NOBODY,
            false => colour_of(seat, engine),
        }
    }

    /// Each bet is a chip with its amount. The stack under it makes way for a fifth bet.
    pub(super) fn draw_stacks(&mut self, row: u8, engine: &Engine) {
        self.brush
            .begin(COLUMN + STACKS, row, WIDEST - STACKS, on(LightBlue, FELT));
        let (slot, is_lower) = ((row - TOP) / 2, row % 2 != TOP % 2);
        let mut bets = [(0u16, 0u8); SEATS as usize + 1];
        self.game.bets_on(slot, &mut bets);
        self.brush.allowance -= self.game.players;
        for place in 0..PLACES {
            let (mut stake, mut seat) = bets[usize::from(place)];
            let mut tiles = tile::CHIP_FACE;
            if is_lower {
                match bets[usize::from(place + PLACES)] {
                    (0, _) => {
                        tiles = tile::STACKS;
                        tiles += if stake >= wagers::CHIPS[1].into() {
                            2
                        } else {
                            0
                        };
                        tiles += if stake >= wagers::CHIPS[2].into() {
                            2
                        } else {
                            0
                        };
                    }
                    below => (stake, seat) = below,
                }
            }
            if stake == 0 {
                return;
            }
            let colour = self.colour_unless(Setting::SecretBets, seat, engine);
            (self.brush.field(2 * place, 2, on(colour, FELT))).tiles(tiles);
            if tiles == tile::CHIP_FACE {
                self.brush.label(self.line.clear().number(stake).as_str());
            }
        }
    }

    fn draw_standing(&mut self, line: u8, engine: &Engine) {
        let Some(line) = line.checked_sub(SLOTS - self.game.players) else {
            return;
        };
        let seat = self.order[usize::from((line / 2) & 7)];
        if seat == SEATS {
            return;
        }
        self.brush.is_lower = line % 2 == 1;
        let place = [b'0' + self.places[usize::from(seat & 7)]];
        (self.brush.field(1, 2, on(LightBlue, FELT))).write(&place, Size::Tall);
        self.brush.field(3, 9, plate(colour_of(seat, engine)));
        (self.brush).write(name_of(seat, engine).as_bytes(), Size::Tall);
        if self.brush.is_lower {
            self.brush.repeat(tile::RULE);
        }
        let points = self
            .line
            .clear()
            .number(self.game.seat(seat).purse)
            .as_str();
        (self.brush.field(12, 6, on(Yellow, FELT))).write(points.as_bytes(), Size::Tall);
    }
}
