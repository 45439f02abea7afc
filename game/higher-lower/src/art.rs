//! Names for what the build script makes of assets/higher-lower.

use c64_engine::screen::Picture;
use c64_engine::sprite::Look;
use c64_engine::widget::Theme;
use c64_engine::{Colour, part};

c64_graphics::assets!(badges, burst, pub font, pub sound, pub title);
c64_graphics::assets!(animals, countries, elements, foods);

part!(pub static TITLE: Picture = title::PICTURE);
part!(pub static ANIMALS: Picture = animals::PICTURE);
part!(pub static COUNTRIES: Picture = countries::PICTURE);
part!(pub static ELEMENTS: Picture = elements::PICTURE);
part!(pub static FOODS: Picture = foods::PICTURE);

pub const THEME: Theme = Theme {
    headline: [Colour::White, Colour::Yellow],
    frame: Colour::LightBlue,
    text: Colour::Cyan,
    dim: Colour::Grey,
    bright: Colour::White,
    step: Some(sound::STEP),
    accept: Some(sound::ACCEPT),
    refuse: Some(sound::REFUSE),
};

/// The ornaments in the font's first row.
pub mod glyph {
    /// The left end, the middle and the right end of a row of a card.
    pub type Strip = [u8; 3];

    pub const TOP: Strip = [1, 2, 3];
    pub const SIDES: Strip = [4, b' ', 5];
    pub const BOTTOM: Strip = [6, 7, 8];
    pub const DIVIDER: Strip = [4, 9, 5];
    pub const NOTHING: Strip = [b' '; 3];

    pub const LATTICE: u8 = 10;
    pub const MOONS: u8 = 11;
    pub const CHECKS: u8 = 12;
    pub const HONEYCOMB: u8 = 13;
}

/// Several sprites that make one figure, two to a row. Each row has a colour of its own.
pub type Badge = [Look];

const fn rows<const COUNT: usize>(first_shape: u8) -> [Look; COUNT] {
    let mut rows = [POINTER; COUNT];
    let mut row = 0;
    while row < COUNT {
        rows[row] = Look::new(&badges::SPRITES, first_shape + 2 * row as u8);
        row += 1;
    }
    rows
}

pub const BADGE_COLOURS: [Colour; 2] = badges::SHARED;
pub const VERSUS: &Badge = &rows::<2>(0);
pub const TICK: &Badge = &rows::<2>(4);
pub const CROSS: &Badge = &rows::<2>(8);
pub const CUP: &Badge = &rows::<3>(12);
/// Points up, from within one row of text.
pub const POINTER: Look = Look::new(&badges::SPRITES, 18);

/// The first of the shapes of a firework.
pub const BURST: Look = Look::new(&burst::SPRITES, 0);
pub const BURST_SHAPES: u8 = burst::COUNT as u8;
