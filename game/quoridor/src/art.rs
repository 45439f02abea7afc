//! Names for what the build script makes of assets/quoridor.

use c64_engine::screen::Picture;
use c64_engine::sprite::Look;
use c64_engine::widget::Theme;
use c64_engine::{Colour, part};
use quoridor::Side;

c64_graphics::assets!(pub font, pieces, portraits, pub sound, pub title, walls);

part!(first pub static TITLE: Picture = title::PICTURE);

/// Beside the board, text has only the first eight colours.
pub const THEME: Theme = Theme {
    headline: [Colour::White, Colour::Yellow],
    frame: Colour::Red,
    text: Colour::Yellow,
    dim: Colour::Cyan,
    bright: Colour::White,
    step: Some(sound::CURSOR),
    accept: Some(sound::SELECT),
    refuse: Some(sound::REFUSE),
};
/// The side that waits has the colour of what is not selected.
pub const SHADE: Colour = THEME.dim;

pub const WOOD: [Colour; 2] = font::SHARED;
// The colours of cells whose multicolour glyphs have yellow, green and red parts.
pub const WALL_CELL: Colour = Colour::LightGrey;
pub const MARK_CELL: Colour = Colour::LightGreen;
/// White's and Black's, for their goals and their paths.
pub const SIDE_CELLS: [Colour; 2] = [Colour::Brown, Colour::Orange];
pub const FRAME_CELL: Colour = Colour::LightRed;

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::White => "White",
        Side::Black => "Black",
    }
}

/// A tile takes four cells. It fills the first, and the grooves run through the other three.
pub mod glyph {
    pub const TILE: u8 = 1;
    pub const MARKED_TILE: u8 = 2;
    /// The next glyph has a wall in the groove, and so has the one after `SOUTH`.
    pub const EAST: u8 = 3;
    pub const SOUTH: u8 = 5;
    /// The first of eight: add 1 for a wall to the east, 2 to the south and 4 where grooves cross.
    pub const CORNER: u8 = 7;
    pub const RULE: u8 = 15;
    /// Each is the first of a left corner, an edge and a right corner.
    pub const FRAME_TOP: u8 = 130;
    pub const FRAME_BOTTOM: u8 = 133;
    pub const FRAME_LEFT: u8 = 136;
    pub const FRAME_RIGHT: u8 = 137;
    /// A tile of a goal row has an inlay, in `TILE` and in the groove to its east.
    pub const GOAL: u8 = 138;
    pub const GOAL_EAST: u8 = 139;
    /// A tile on both paths.
    pub const SHARED_TILE: u8 = 140;
    /// The left halves of an arrow up and of an arrow down.
    pub const ARROWS: [u8; 2] = [155, 187];
    /// One wall in the stock. The next glyph has two, and their lower halves follow.
    pub const STOCK: u8 = 162;
    /// Added to a digit or a colon for the upper half of a tall one, and for the lower.
    pub const TALL: [u8; 2] = [96, 128];
}

/// The outline and the body of White's pawn, and of Black's.
pub static PAWNS: [Look; 4] = [
    Look::new(&pieces::SPRITES, 0),
    Look::new(&pieces::SPRITES, 1),
    Look::new(&pieces::SPRITES, 0).colour(Colour::White),
    Look::new(&pieces::SPRITES, 1).colour(Colour::Black),
];
pub const CURSOR: Look = Look::new(&pieces::SPRITES, 2);
/// A wall in the hand. After it comes the same standing upright.
pub const WALL: Look = Look::new(&walls::SPRITES, 0).enlarged();
pub const WALL_ALLOWED: Colour = Colour::LightBlue;
pub const WALL_REFUSED: Colour = Colour::LightRed;

const fn portrait(fur: u8, faces: u8) -> [Look; 2] {
    [
        Look::new(&portraits::SPRITES, fur).enlarged(),
        Look::new(&portraits::SPRITES, faces).enlarged(),
    ]
}

/// Each level's fur, and the first of its three faces. Mouse and Hare pull the same ones.
pub static PORTRAITS: [[Look; 2]; 4] = [
    portrait(0, 1),
    portrait(4, 1),
    portrait(5, 6),
    portrait(9, 10),
];
