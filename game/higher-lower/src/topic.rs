//! What goes with each deck: its question, its unit and its look.

use c64_engine::Colour::{self, Blue, Green, LightBlue, LightRed, Purple, Red};
use c64_graphics::Picture;
use higher_lower::{Deck, decks};

use crate::art::{self, glyph};

pub struct Topic {
    pub deck: &'static Deck,
    pub question: &'static str,
    pub unit: &'static str,
    /// Where the count begins.
    pub lowest: i16,
    pub banner: &'static Picture,
    pub frame_colour: Colour,
    /// The pattern on the backs of the cards.
    pub back: u8,
    pub back_colour: Colour,
}

const ABSOLUTE_ZERO: i16 = -273;

pub const COUNT: u8 = 4;

pub const NAMES: [&str; COUNT as usize] = ["Countries", "Animals", "Foods", "Elements"];

pub static TOPICS: [Topic; COUNT as usize] = [
    Topic {
        deck: &decks::COUNTRIES,
        question: "Which has more people?",
        unit: "people",
        lowest: 0,
        banner: &art::COUNTRIES,
        frame_colour: LightBlue,
        back: glyph::LATTICE,
        back_colour: Blue,
    },
    Topic {
        deck: &decks::ANIMALS,
        question: "Which has more hours of sleep?",
        unit: "hours a day",
        lowest: 0,
        banner: &art::ANIMALS,
        frame_colour: Purple,
        back: glyph::MOONS,
        back_colour: LightBlue,
    },
    Topic {
        deck: &decks::FOODS,
        question: "Which has more calories?",
        unit: "kcal in 100 g",
        lowest: 0,
        banner: &art::FOODS,
        frame_colour: LightRed,
        back: glyph::CHECKS,
        back_colour: Red,
    },
    Topic {
        deck: &decks::ELEMENTS,
        question: "Which has the higher melting point?",
        unit: "degrees Celsius",
        lowest: ABSOLUTE_ZERO,
        banner: &art::ELEMENTS,
        frame_colour: Green,
        back: glyph::HONEYCOMB,
        back_colour: Green,
    },
];
