//! The board, in multicolour glyphs, with row 9 at the top.

use c64_engine::screen::Pen;
use c64_engine::{Colour, Engine};
use quoridor::{Board, Heading, Move, Orientation, Position, SIZE, Tile};

use crate::art::{self, glyph};

/// The first cell of a9.
const LEFT: u8 = 11;
const TOP: u8 = 1;
const CELLS: u8 = 2 * SIZE;
const LABELS: Colour = Colour::Cyan;

/// A tile's column and row, which the 6502 would have to divide for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub column: u8,
    pub row: u8,
}

impl Spot {
    pub fn of(tile: Tile) -> Self {
        Self {
            column: tile.column(),
            row: tile.row(),
        }
    }

    pub fn tile(self) -> Tile {
        Tile::new(self.column, self.row)
    }

    /// The column and the row of its first cell.
    pub fn cell(self) -> (u8, u8) {
        (LEFT + 2 * self.column, TOP + 2 * (SIZE - 1 - self.row))
    }

    fn pen(self, half: u8, colour: Colour, engine: &mut Engine) -> Pen<'_> {
        let (column, row) = self.cell();
        engine.screen.pen(column, row + half, colour)
    }
}

/// Draws the upper or the lower two cells of a tile.
fn draw_half(board: &Board, spot: Spot, half: u8, engine: &mut Engine) {
    let tile = spot.tile();
    let east = u8::from(board.has_wall(tile, Heading::East));
    let (mut first, mut second) = (glyph::TILE, glyph::EAST + east);
    if half != 0 {
        let south = u8::from(board.has_wall(tile, Heading::South));
        let is_crossed = board.wall_below(tile);
        first = glyph::SOUTH + south;
        second = glyph::CORNER + east + 2 * south + 4 * u8::from(is_crossed);
    }
    (spot.pen(half, art::WALL_CELL, engine).glyph(first)).glyph(second);
}

/// Draws the cells of a wall that has been placed or taken back.
pub fn draw_wall(board: &Board, wall: Move, engine: &mut Engine) {
    let mut spot = Spot::of(wall.tile());
    spot.row += 1;
    if wall.orientation() == Some(Orientation::Horizontal) {
        draw_half(board, spot, 1, engine);
        spot.column += 1;
    } else {
        draw_half(board, spot, 0, engine);
        draw_half(board, spot, 1, engine);
        spot.row -= 1;
        draw_half(board, spot, 0, engine);
    }
    draw_half(board, spot, 1, engine);
}

/// Draws the part of the board, its frame and its labels that lies in a row of the screen.
pub fn draw_row(board: &Board, row: u8, engine: &mut Engine) {
    let mut pen = engine.screen.pen(LEFT - 1, row, art::FRAME_CELL);
    let (left, right) = match row.wrapping_sub(TOP) {
        0..CELLS => (glyph::FRAME_LEFT, glyph::FRAME_RIGHT),
        CELLS => (glyph::FRAME_BOTTOM, glyph::FRAME_BOTTOM + 2),
        u8::MAX => (glyph::FRAME_TOP, glyph::FRAME_TOP + 2),
        below => {
            if below == CELLS + 1 {
                pen.colour(LABELS).text(" a b c d e f g h i");
            }
            return;
        }
    };
    pen.glyph(left).repeat(left + 1, CELLS).glyph(right);
    if left != glyph::FRAME_LEFT {
        return;
    }
    let (half, row) = ((row - TOP) % 2, SIZE - 1 - (row - TOP) / 2);
    if half == 0 {
        pen.move_to(LEFT - 2).colour(LABELS).glyph(b'1' + row);
    }
    drop(pen);
    for column in 0..SIZE {
        draw_half(board, Spot { column, row }, half, engine);
    }
}

/// The dots on the tiles that the pawn may go to. They come and go one in a frame.
pub struct Marks {
    tiles: heapless::Vec<Tile, 5, u8>,
    shown: u8,
    wanted: u8,
}

impl Marks {
    pub const fn new() -> Self {
        Self {
            tiles: heapless::Vec::new(),
            shown: 0,
            wanted: 0,
        }
    }

    /// Any that are still shown must be of the same position.
    pub fn show(&mut self, position: &Position) {
        self.tiles = position.steps();
        self.wanted = self.tiles.len() as u8;
    }

    pub fn hide(&mut self) {
        self.wanted = 0;
    }

    pub fn is_settled(&self) -> bool {
        self.shown == self.wanted
    }

    pub fn advance(&mut self, engine: &mut Engine) {
        let (index, glyph) = if self.shown < self.wanted {
            self.shown += 1;
            (self.shown - 1, glyph::MARKED_TILE)
        } else {
            self.shown -= 1;
            (self.shown, glyph::TILE)
        };
        let spot = Spot::of(self.tiles[usize::from(index)]);
        spot.pen(0, art::MARK_CELL, engine).glyph(glyph);
    }
}
