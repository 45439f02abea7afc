//! The decks in the program against their files, and the checks that a file must pass.

use c64_assets::table;
use higher_lower::{Card, Deck, Line, count_up, decks};
use higher_lower_common::deck_file;

fn spell(deck: &Deck, figure: i32) -> String {
    let mut line = Line::new();
    deck.spell(figure, &mut line);
    line.as_str().into()
}

#[test]
fn every_card_says_what_its_sourced_and_dated_file_says() {
    let mut total = 0;
    for (name, deck) in [
        ("countries", &decks::COUNTRIES),
        ("animals", &decks::ANIMALS),
        ("foods", &decks::FOODS),
        ("elements", &decks::ELEMENTS),
    ] {
        let path = format!("../../assets/higher-lower/{name}.csv");
        let text = std::fs::read_to_string(&path).unwrap();
        for heading in ["# Source: ", "# Date: ", "# Licence: ", "# Check: "] {
            assert!(text.contains(heading), "{name} needs `{heading}`");
        }
        let table = table::read(&path, "deck 1", &[]).unwrap();
        assert_eq!(table.rows().len(), deck.figures().len());
        let mut card = Card::default();
        for (index, row) in (0..).zip(table.rows()) {
            deck.unpack(index, &mut card);
            let [name, description @ ..] = card.lines.each_ref().map(Line::as_str);
            assert_eq!(name, row.text("name"));
            assert_eq!(description.join(" ").trim(), row.text("description"));
            assert_eq!(
                spell(deck, card.figure).replace(',', ""),
                row.text("figure")
            );
            total += 1;
        }
    }
    assert!(total >= 150);
}

#[test]
fn figures_have_signs_commas_and_decimals() {
    for (figure, whole, tenths) in [
        (0, "0", "0.0"),
        (-7, "-7", "-0.7"),
        (999, "999", "99.9"),
        (1000, "1,000", "100.0"),
        (20_004, "20,004", "2,000.4"),
        (i32::MIN, "-2,147,483,648", "-214,748,364.8"),
    ] {
        assert_eq!(spell(&decks::FOODS, figure), whole);
        assert_eq!(spell(&decks::ANIMALS, figure), tenths);
    }
}

#[test]
fn a_count_only_rises_and_ends_on_its_figure() {
    for (start, goal) in [(0, 15), (-273, -259), (-273, 3414), (0, 2_000_000_000)] {
        let count: Vec<i32> = (0..=255).map(|way| count_up(start, goal, way)).collect();
        assert!(count.is_sorted());
        assert_eq!((count[0], count[255]), (start, goal));
        assert_eq!(count[128], start + (goal - start) / 2);
    }
}

#[test]
fn a_deck_may_have_decimal_commas_and_a_name_that_begins_with_a_number_sign() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.csv");
    let rows = "Ant;1,5;1,4;small\n\"#1 Dog\";2;;good boy\nEel;1.000;;long\n";
    std::fs::write(
        &path,
        format!("# deck 1\nname;figure;check;description\n{rows}"),
    )
    .unwrap();
    let cards = deck_file::read(&path, 1).unwrap();
    let cards = Vec::from_iter(
        cards
            .iter()
            .map(|it| (it.text.lines().next().unwrap(), it.figure)),
    );
    assert_eq!(cards, [("Ant", 15), ("#1 Dog", 20), ("Eel", 10_000)]);
}

#[test]
fn a_faulty_deck_is_refused_with_its_line_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.csv");
    let read = |last: &str| {
        let head = "# deck 1\nname,figure,check,description\nAnt,1,1,Small\nBee,1,,Busy\n";
        std::fs::write(&path, format!("{head}{last}")).unwrap();
        deck_file::read(&path, 1)
    };
    let good = read("Cat,2.5,2.4,A friend on its own terms").unwrap();
    assert_eq!(
        (good[2].figure, &*good[2].text),
        (25, "Cat\n\nA friend on\nits own terms")
    );

    for (last, message) in [
        ("", ": a deck has 3 to 100 cards, not 2"),
        ("ANT,2,,Again", ":5: ANT is already in the deck"),
        ("Cat,1,,Sly", ":5: two other cards have this figure"),
        ("Cat,many,,Sly", ":5: figure cannot be `many`"),
        (
            "Cat,2.25,,Sly",
            ":5: 2.25 has more than this deck's 1 decimals",
        ),
        ("Cat,3e9,,Sly", ":5: 3000000000 is too large"),
        ("Cat,NaN,,Sly", ":5: NaN is too large"),
        ("Cat,2,20,Sly", ":5: the sources disagree: 2 against 20"),
        ("Caf\u{e9},2,,Sly", ":5: the font has no '\u{e9}'"),
        (
            "Duck-billed platypus,2,,Odd",
            ":5: a name has 1 to 16 characters",
        ),
        ("Cat,2,,", ":5: a description fills 1 to 3 lines"),
        ("Cat,2,,Incomprehensibilities", ":5: a description fills"),
    ] {
        let error = read(last).err().unwrap().to_string();
        assert!(error.contains(&format!("deck.csv{message}")), "{error}");
    }
}
