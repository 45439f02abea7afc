//! Names for what the build script makes of assets/wagers.

use c64_engine::screen::Picture;
use c64_engine::sprite::Look;
use c64_engine::widget::Theme;
use c64_engine::{Colour, part};

c64_graphics::assets!(chips, pub font, pub felt, pub hands, pub sound, pub title);

part!(pub static TITLE: Picture = title::PICTURE);
part!(pub static TABLE: Picture = felt::TABLE);

pub const THEME: Theme = Theme {
    headline: [Colour::Yellow, Colour::LightRed],
    frame: Colour::Orange,
    text: Colour::Cyan,
    dim: Colour::Grey,
    bright: Colour::White,
    step: Some(sound::STEP),
    accept: Some(sound::ACCEPT),
    refuse: Some(sound::REFUSE),
};

pub const FELT: Colour = Colour::Blue;
/// Of guesses and bets whose owner is a secret. No player can have it.
pub const NOBODY: Colour = Colour::LightGrey;

/// The first of four shapes of a spinning chip.
pub const CHIP: Look = Look::new(&chips::SPRITES, 0);
pub const CHIP_SHAPES: u8 = chips::COUNT as u8;
pub const CHIP_COLOURS: [Colour; 2] = chips::SHARED;

/// The cells of tiles.png.
pub mod tile {
    /// Four rows of six.
    pub const KEYPAD: u8 = 0;
    /// Two cells, with room for a number.
    pub const CHIP_FACE: u8 = 24;
    /// Two cells each, for the edge of a low, a middling and a high stack.
    pub const STACKS: u8 = 26;
    pub const SMALL_CHIP: u8 = 32;
    pub const RULE: u8 = 33;
    pub const STITCHES: u8 = 34;
    /// Three cells each: a row's left end, its middle and its right end.
    pub const CARD_TOP: u8 = 36;
    pub const CARD_BOTTOM: u8 = 39;
    pub const CARD_SIDES: u8 = 42;
    pub const DOT: u8 = 45;
}
