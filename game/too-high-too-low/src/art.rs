//! Names for what the build script makes of assets/too-high-too-low.

use c64_engine::screen::{Picture, PictureFont};
use c64_engine::sprite::{Look, Point, Rocket};
use c64_engine::widget::Theme;
use c64_engine::{Colour, part};
use too_high_too_low::MOST_TRIES;

c64_graphics::assets!(chalk, cursors, darts, pub font, pub parlour, pub sound, sparkle, title);

part!(pub static TITLE: Picture = title::PICTURE);
part!(pub static PARLOUR: Picture = parlour::PICTURE);

pub const CHALK: &PictureFont = &chalk::CHARSET;

pub const THEME: Theme = Theme {
    step: Some(sound::CURSOR),
    accept: Some(sound::SELECT),
    refuse: Some(sound::REFUSED),
    ..Theme::PLAIN
};

/// The ornaments in the font's first row.
pub mod glyph {
    pub const RULE: u8 = 1;
    pub const RULE_START: u8 = 2;
    pub const RULE_END: u8 = 3;
    pub const PIP: u8 = 4;
    pub const STAR: u8 = 5;
    pub const CROSS: u8 = 6;
}

/// A block of colour, in chalk.
pub const SWATCH: &str = "*";
/// A W needs more than the four pixels of a chalk letter, so `]` is its last stroke.
pub const CHALK_LOW: &str = "low]";

c64_engine::slots!(pub CURSOR_SLOT: 1, pub FIREWORK_SLOTS: Rocket::SLOTS, pub DART_SLOTS: MOST_TRIES);

pub const DART_COLOURS: [Colour; 2] = darts::SHARED;
/// The first of eight shapes of a dart close by, each smaller than the last.
pub const NEAR_DART: Look = Look::new(&darts::SPRITES, 0).enlarged();
pub const NEAR_DART_SHAPES: u8 = 8;
/// The first of four that go on from there at the normal size.
pub const FAR_DART: Look = Look::new(&darts::SPRITES, NEAR_DART_SHAPES);
pub const FAR_DART_SHAPES: u8 = 4;
/// The first of six shapes of a dart in the target, from bent right up to bent right down.
pub const STUCK_DART: Look = Look::new(&darts::SPRITES, NEAR_DART_SHAPES + FAR_DART_SHAPES);

/// The first of eight shapes of a star that grows and bursts.
pub const SPARKLE: Look = Look::new(&sparkle::SPRITES, 0);
pub const SPARKLE_SHAPES: u8 = 8;
pub const SPARKLE_MIDDLE: Point = Point::new(11, 10);

/// Lies under a number in the picker.
pub const PLATE: Look = Look::new(&cursors::SPRITES, 0).behind();
/// Points down at an entry of a menu.
pub const MARKER: Look = Look::new(&cursors::SPRITES, 1);
pub const MARKER_HALF_WIDTH: i16 = 12;
