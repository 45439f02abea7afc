//! Names for what the build script makes of assets/too-high-too-low.

use c64_engine::screen::{Picture, PictureFont};
use c64_engine::sprite::{Look, Point, Rocket};
use c64_engine::widget::Theme;
use c64_engine::{Asset, Colour, part};
use too_high_too_low::MOST_TRIES;

c64_graphics::assets!(chalk, cursors, darts, pub faces, pub font, hand, pub parlour, pub sound, sparkle, title);

part!(first pub static TITLE: Picture = title::PICTURE);
part!(pub static PARLOUR: Picture = parlour::PICTURE);
part!(extra static DOTTY: [u8] = faces::RIVALS[0]);
part!(extra static PYM: [u8] = faces::RIVALS[1]);
part!(extra static SKIPPER: [u8] = faces::RIVALS[2]);
part!(extra static ZORA: [u8] = faces::RIVALS[3]);
part!(extra static COUNT: [u8] = faces::RIVALS[4]);

/// From the foot of the ladder.
pub static PORTRAITS: [&Asset<[u8]>; faces::RIVALS.len()] = [&DOTTY, &PYM, &SKIPPER, &ZORA, &COUNT];

pub const CHALK: &PictureFont = &chalk::CHARSET;

pub const THEME: Theme = Theme {
    step: Some(sound::CURSOR),
    accept: Some(sound::SELECT),
    refuse: Some(sound::REFUSED),
    ..Theme::PLAIN
};

/// The font's ornaments. Some stand in the places of punctuation that no text has.
pub mod glyph {
    pub const RULE: u8 = 1;
    pub const RULE_START: u8 = 2;
    pub const RULE_END: u8 = 3;
    pub const STAR: u8 = 5;
    pub const CROSS: u8 = 6;

    /// The picker's digits, which leave a gap between two numbers: the ones, and then the tens.
    pub static SMALL_DIGITS: [u8; 20] = *b"[\\]^_`{|}~ \x07\x08\x09\x0A\x0B\x0C\x0D\x0E\x0F";
    /// The upper halves of larger ones, with tens up to 5.
    pub static LARGE_DIGITS: [u8; 20] = [
        130, 131, 132, 133, 134, 136, 137, 138, 139, 143, 128, 155, 156, 157, 158, 192, 0, 0, 0, 0,
    ];
    /// From an upper half to its lower one.
    pub const LOWER_HALF: u8 = 32;
}

/// A block of colour, in chalk.
pub const SWATCH: &str = "*";
/// A W needs more than the four pixels of a chalk letter, so `]` is its last stroke.
pub const CHALK_LOW: &str = "low]";

c64_engine::slots!(POINTER_SLOT: 1, pub DART_SLOTS: MOST_TRIES, pub HAND_SLOT: 1, pub CURSOR_SLOT: 1);
/// Stars burst only while there is no hand and no cursor, and so have their slots.
pub const FIREWORK_SLOTS: u8 = CURSOR_SLOT + 1 - Rocket::SLOTS;

/// The hand that holds a dart, and then the one that has let it go.
pub const HAND: Look = Look::new(&hand::SPRITES, 0).enlarged();

pub const DART_COLOURS: [Colour; 2] = darts::SHARED;
/// The first of four shapes of a dart close by, each smaller than the last.
pub const NEAR_DART: Look = Look::new(&darts::SPRITES, 0).enlarged();
pub const NEAR_DART_SHAPES: u8 = 4;
/// The first of four that go on from there at the normal size.
pub const FAR_DART: Look = Look::new(&darts::SPRITES, NEAR_DART_SHAPES);
pub const FAR_DART_SHAPES: u8 = 4;
/// The first of six shapes of a dart in the target, from bent right up to bent right down.
pub const STUCK_DART: Look = Look::new(&darts::SPRITES, NEAR_DART_SHAPES + FAR_DART_SHAPES);

/// The first of eight shapes of a star that grows and bursts.
pub const SPARKLE: Look = Look::new(&sparkle::SPRITES, 0);
pub const SPARKLE_SHAPES: u8 = 8;
pub const SPARKLE_MIDDLE: Point = Point::new(11, 10);

/// Lies under a large number in the picker, and the next shape under a small one.
pub const PLATE: Look = Look::new(&cursors::SPRITES, 0).behind();
/// Points down at an entry of a menu.
pub const MARKER: Look = Look::new(&cursors::SPRITES, 2);
/// In cells.
pub const MARKER_WIDTH: u8 = 2;
