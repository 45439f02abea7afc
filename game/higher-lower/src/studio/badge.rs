//! The figures that are made of sprites, and the pointer.

use c64_engine::screen::COLUMNS;
use c64_engine::sprite::{Rocket, Sprites};

use super::cards;
use crate::art::{Badge, CUP, POINTER};

const SPRITE_WIDTH: u8 = 24;
const SPRITE_HEIGHT: u8 = 21;

// The pointer is never up during fireworks, and so can have the last of theirs.
c64_engine::slots!(BADGE_SLOTS: 2 * CUP.len(), pub FIREWORK_SLOTS: Rocket::SLOTS);
const POINTER_SLOT: u8 = FIREWORK_SLOTS + 1;

const MIDDLE_X: u8 = COLUMNS / 2 * 8;
/// The top of a badge of two rows, level with the cards.
pub const BETWEEN_CARDS: u8 = cards::MIDDLE_ROW * 8 + 4 - SPRITE_HEIGHT;

/// Shows a badge in the middle of the screen's width, with its parts `spread` pixels out of place.
/// It takes two slots for each row.
pub fn show(badge: &Badge, top: u8, spread: u8, sprites: &mut Sprites) {
    let (mut slot, mut y) = (BADGE_SLOTS, top - spread);
    for look in badge {
        sprites.place(slot, *look, (MIDDLE_X - SPRITE_WIDTH - spread).into(), y);
        sprites.place(slot + 1, look.frame(1), (MIDDLE_X + spread).into(), y);
        slot += 2;
        y += SPRITE_HEIGHT + 2 * spread;
    }
}

/// Shows the pointer in a row of text, with its tip at the left edge of `column`.
pub fn point_at(column: u8, row: u8, sprites: &mut Sprites) {
    let x = i16::from(column) * 8 - i16::from(SPRITE_WIDTH / 2);
    sprites.place(POINTER_SLOT, POINTER, x, row * 8);
}
