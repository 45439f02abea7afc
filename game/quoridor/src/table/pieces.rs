//! The sprites: the pawns, and the cursor or the wall in the player's hand.

use c64_engine::Engine;
use c64_engine::input::Direction;
use c64_engine::sprite::{Look, Point};
use quoridor::{Move, Orientation, Position, SIZE, Side};

use super::board::Spot;
use crate::art;

c64_engine::slots!(HAND_SLOT: 2, PAWN_SLOTS: art::PAWNS.len());

/// Pixels from 32 above the screen's top left, so that a falling wall's place fits in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub x: u8,
    pub y: u8,
}

impl Place {
    const ABOVE: u8 = 32;

    /// The top left pixel of a tile.
    pub fn of(spot: Spot) -> Self {
        let (column, row) = spot.cell();
        Self {
            x: column * 8,
            y: row * 8 + Self::ABOVE,
        }
    }

    pub fn of_pawn(position: &Position, side: Side) -> Self {
        Self::of(Spot::of(position.pawn(side)))
    }

    pub fn offset(self, right: i8, down: i8) -> Self {
        Self {
            x: self.x.wrapping_add_signed(right),
            y: self.y.wrapping_add_signed(down),
        }
    }
}

fn show(slot: u8, look: Look, place: Place, engine: &mut Engine) {
    let y = i16::from(place.y) - i16::from(Place::ABOVE);
    (engine.sprites).show(slot, look, Point::new(place.x.into(), y));
}

/// Shows a pawn standing on the tile at `place`.
pub fn show_pawn(side: Side, place: Place, engine: &mut Engine) {
    for layer in 0..2 {
        let index = 2 * side as u8 + layer;
        let look = art::PAWNS[usize::from(index)];
        show(PAWN_SLOTS + index, look, place.offset(0, -7), engine);
    }
}

pub fn show_pawns(position: &Position, engine: &mut Engine) {
    show_pawn(Side::Black, Place::of_pawn(position, Side::Black), engine);
    show_pawn(Side::White, Place::of_pawn(position, Side::White), engine);
}

/// The move that the player is about to make.
pub struct Hand {
    pub spot: Spot,
    /// The wall in it, if any.
    pub wall: Option<Orientation>,
    pub is_shown: bool,
}

impl Hand {
    pub const fn new() -> Self {
        Self {
            spot: Spot { column: 0, row: 0 },
            wall: None,
            is_shown: false,
        }
    }

    pub fn hold(&mut self, play: Move) {
        (self.spot, self.wall) = (Spot::of(play.tile()), play.orientation());
    }

    pub fn play(&self) -> Move {
        let tile = self.spot.tile();
        (self.wall).map_or(Move::pawn(tile), |wall| Move::wall(tile, wall))
    }

    /// Moves by one tile, and says whether the board had room for that.
    pub fn shift(&mut self, direction: Direction) -> bool {
        let limit = SIZE - u8::from(self.wall.is_some());
        let Spot {
            mut column,
            mut row,
        } = self.spot;
        match direction {
            Direction::Up => row += 1,
            Direction::Down => row = row.wrapping_sub(1),
            Direction::Left => column = column.wrapping_sub(1),
            Direction::Right => column += 1,
        }
        let has_room = column < limit && row < limit;
        if has_room {
            self.spot = Spot { column, row };
        }
        has_room
    }

    /// Shows the cursor, or the wall in blue.
    pub fn show(&mut self, engine: &mut Engine) {
        self.is_shown = true;
        if self.wall.is_some() {
            self.show_wall(HAND_SLOT, art::WALL, 0, engine);
            self.show_wall(HAND_SLOT + 1, art::WALL_OUTLINE, 0, engine);
        } else {
            let place = Place::of(self.spot).offset(-2, -2);
            show(HAND_SLOT, art::CURSOR, place, engine);
            engine.sprites.hide(HAND_SLOT + 1);
        }
    }

    /// Shows the wall in its own colour, some pixels above its groove.
    pub fn show_falling(&self, height: u8, engine: &mut Engine) {
        let look = art::WALL.colour(c64_engine::Colour::Yellow);
        self.show_wall(HAND_SLOT, look, height, engine);
    }

    fn show_wall(&self, slot: u8, look: Look, height: u8, engine: &mut Engine) {
        let mut place = Place::of(self.spot);
        place.y -= height;
        let (look, place) = match self.wall {
            Some(Orientation::Vertical) => (look.frame(1), place.offset(10, -18)),
            _ => (look, place.offset(-2, -6)),
        };
        show(slot, look, place, engine);
    }

    pub fn hide(engine: &mut Engine) {
        engine.sprites.hide(HAND_SLOT);
        engine.sprites.hide(HAND_SLOT + 1);
    }
}
