//! Converts assets/higher-lower.

use std::fmt::Write;

use c64_assets::{Colour, music, picture, shapes, table, text_font};
use higher_lower_common::deck_file;

/// Each deck's name, and the decimals in its figures.
const DECKS: [(&str, u8); 4] = [
    ("countries", 0),
    ("animals", 1),
    ("foods", 0),
    ("elements", 0),
];

fn asset(name: &str) -> String {
    format!("../../assets/higher-lower/{name}")
}

fn main() {
    table::build("decks", decks);

    picture(asset("title.png")).build();
    for (deck, _) in DECKS {
        picture(asset(&format!("{deck}.png"))).build();
    }
    text_font(asset("font.png")).build();

    let badges = shapes(asset("badges.png")).multicolour();
    badges.shared(Colour::Black, Colour::White).build();
    shapes(asset("burst.png")).hires().build();

    music::build(asset("sound.music"));
}

fn decks() -> Result<String, table::Error> {
    let mut decks = Vec::new();
    for (name, decimals) in DECKS {
        decks.push(deck_file::read(asset(&format!("{name}.csv")), decimals)?);
    }
    let cards = decks.iter().flatten();
    let mut texts: Vec<Vec<u8>> = cards.map(|card| card.text.clone().into()).collect();
    let pairs = c64_assets::pack_pairs(&mut texts);

    let mut code = format!("pub(crate) static PAIRS: [[u8; 2]; 128] = {pairs:?};\n");
    let mut texts = texts.into_iter();
    for ((name, decimals), cards) in DECKS.iter().zip(&decks) {
        let figures: Vec<i32> = cards.iter().map(|card| card.figure).collect();
        let records: Vec<u8> = (texts.by_ref().take(cards.len()))
            .flat_map(|text| [vec![text.len() as u8], text].concat())
            .collect();
        let (deck, length) = (name.to_uppercase(), records.len());
        let _ = writeln!(
            code,
            "static {deck}_TEXTS: [u8; {length}] = {records:?};\n\
             /// The cards of {name}.csv.\n\
             pub static {deck}: crate::Deck = crate::Deck::new(&{figures:?}, {decimals}, &{deck}_TEXTS);"
        );
    }
    Ok(code)
}
