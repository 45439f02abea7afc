//! The built-in questions on the screen, from the program and from the disk.

use std::collections::HashSet;

use c64_assets::table;
use c64_test::{Error, Rectangle, Session};

use crate::drive;

const BANNER: Rectangle = Rectangle::new(0, 0, 320, 24);
const IN_THE_PROGRAM: usize = 70;
const START: &str = r#"{"include": "parts/three.json"}, {"include": "parts/silence.json"}"#;

/// The place in questions.csv and the answer of the question that the banner shows, whole.
pub fn read_banner(c64: &mut Session) -> Result<(usize, f64), Error> {
    let letters = |text: &str| {
        text.to_uppercase()
            .replace(|it: char| !it.is_alphanumeric(), "")
    };
    let shown = c64.text_in(BANNER)?;
    let table = table::read("../../assets/wagers/questions.csv", "questions 1", &[]).unwrap();
    let mut rows = table.rows().enumerate();
    let found = rows.find(|(_, row)| letters(row.text("question")) == letters(&shown));
    let (place, row) = found.unwrap_or_else(|| panic!("{shown:?} is no question"));
    Ok((place, row.parse("answer").unwrap()))
}

/// Begins a game from the house rules, and leaves it once its first question has been read.
fn first_question(c64: &mut Session) -> Result<usize, Error> {
    c64.play(
        r#"{"include": "parts/start.json"}, {"type": "\n\n\n"}, {"wait_text": "nobody sees"}"#,
    )?;
    c64.play(r#"{"type": "q1\no1\ne1\n"}, {"wait_text": "across picks"}"#)?;
    let (place, _) = read_banner(c64)?;
    c64.play(r#"{"key": "STOP"}, {"key": "Y"}, {"wait_text": "fire changes"}, {"frames": 2}"#)?;
    Ok(place)
}

const DISK_OF_CARDS: &str = r#""disk": {}"#;

#[test]
fn cards_come_from_the_disk_and_without_it_from_the_program() -> Result<(), Error> {
    drive("disk-cards", DISK_OF_CARDS, START, |c64| {
        // Three hands in four are on the disk.
        let mut is_from_disk = false;
        for _ in 0..8 {
            is_from_disk = is_from_disk || first_question(c64)? >= IN_THE_PROGRAM;
        }
        assert!(is_from_disk);
        c64.play(r#"{"disk": "eject"}"#)?;
        assert!(first_question(c64)? < IN_THE_PROGRAM);
        Ok(())
    })
}

#[test]
#[ignore = "long"]
fn the_disk_remembers_which_hands_have_been_dealt() -> Result<(), Error> {
    drive("dealt", r#""disk": {"blank": true}"#, START, |c64| {
        // The same presses would deal the same hand again.
        let first = first_question(c64)?;
        c64.play(&format!(r#"{{"reset": "power"}}, {START}"#))?;
        assert_ne!(first_question(c64)?, first);
        let saved = c64.machine().disk()?.read("WAGERS DEALT")?.unwrap();
        assert_eq!(saved[1..].iter().sum::<u8>(), 2);
        Ok(())
    })
}

#[test]
#[ignore = "long"]
fn a_disk_that_comes_late_keeps_its_record() -> Result<(), Error> {
    let mut old = [0; 51];
    old[0] = 1;
    old[21..31].fill(1);
    let saved = after_a_game_without_the_disk_and_one_with("late", &old)?;
    assert_eq!(saved[21..31], old[21..31]);
    assert_eq!(saved[1..].iter().sum::<u8>(), 12);
    Ok(())
}

#[test]
fn a_record_of_a_later_version_is_left_alone() -> Result<(), Error> {
    let saved = after_a_game_without_the_disk_and_one_with("later", &[2; 80])?;
    assert_eq!(saved, [2; 80]);
    Ok(())
}

fn after_a_game_without_the_disk_and_one_with(name: &str, old: &[u8]) -> Result<Vec<u8>, Error> {
    let file = format!("{}/dealt-{name}.seq", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, old).unwrap();
    let disk = format!(r#""disk": {{"blank": true, "seq": {{"WAGERS DEALT": {file:?}}}}}"#);
    let mut saved = None;
    drive(&format!("dealt-{name}"), &disk, START, |c64| {
        for step in [r#"{"disk": "eject"}"#, r#"{"disk": "insert"}"#] {
            c64.play(step)?;
            first_question(c64)?;
        }
        saved = c64.machine().disk()?.read("WAGERS DEALT")?;
        Ok(())
    })?;
    Ok(saved.unwrap())
}

#[test]
#[ignore = "long"]
fn every_hand_is_dealt_before_any_is_dealt_again() -> Result<(), Error> {
    drive("every-hand", DISK_OF_CARDS, START, |c64| {
        let places = (0..39).map(|_| first_question(c64));
        let places: HashSet<_> = places.collect::<Result<_, _>>()?;
        assert_eq!(places.len(), 39);
        assert_eq!(places.iter().filter(|&&it| it < IN_THE_PROGRAM).count(), 10);
        first_question(c64).map(drop)
    })
}
