//! The questions, from their table through the build script's packing to the game's cards.

use std::collections::BTreeSet;

use wagers::{BUILT_IN_HANDS, Card, Deck, HANDS_IN_A_FILE, ROUNDS, Text, read_hand};

use crate::fitting::fit;
use crate::support::spelled;
use wagers_common::hands::{self, Packed};
use wagers_common::question_file;

const QUESTIONS: &str = "../../assets/wagers/questions.csv";
const FOOT: (u8, u8) = (18, 2);

fn packed() -> Packed {
    let (_, questions) = question_file::read(QUESTIONS).unwrap();
    hands::pack(&questions, usize::MAX).unwrap()
}

fn hand_in(file: &[u8], fingerprint: [u8; 2], index: u8) -> Option<Vec<u8>> {
    let (mut bytes, mut hand) = (file.iter().copied(), Vec::new());
    let keep = |place, byte| {
        hand.truncate(usize::from(place));
        hand.push(byte);
    };
    read_hand(|| bytes.next(), fingerprint, index, keep)?;
    // The checksum of bytes and their own checksum is 0.
    (hands::checksum(&file[..file.len() - bytes.len()]) == [0, 0]).then_some(hand)
}

/// The question, the answer and the unit of every card, as the game unpacks them.
fn cards(packed: &Packed) -> Vec<[String; 3]> {
    let mut cards = Vec::new();
    for hand in 0..packed.hands as u8 {
        let mut memory = packed.built_in.clone();
        let start = packed.starts[usize::from(hand.min(BUILT_IN_HANDS))];
        if let Some(index) = hand.checked_sub(BUILT_IN_HANDS) {
            let (_, file) = &packed.files[usize::from(index / HANDS_IN_A_FILE)];
            memory.extend(hand_in(file, packed.fingerprint, index % HANDS_IN_A_FILE).unwrap());
        }
        let byte = |place| memory[usize::from(place)];
        for index in 0..ROUNDS {
            let (mut card, mut question) = (Card::BLANK, Text::EMPTY);
            card.find(byte, start as u16, index);
            while !card.unpack(byte, &mut question) {}
            let answer = spelled(&card.answer, true);
            cards.push([question.as_str().into(), answer, card.unit.as_str().into()]);
        }
    }
    cards
}

#[test]
fn every_question_is_on_one_card_and_seventy_are_in_the_program() {
    let packed = packed();
    let as_written = |[question, answer, unit]: [String; 3]| {
        format!("{question}\n{}\n{unit}", answer.replace(',', ""))
    };
    let mut dealt: Vec<_> = cards(&packed).into_iter().map(as_written).collect();
    let (_, questions) = question_file::read(QUESTIONS).unwrap();
    let mut written: Vec<_> = questions.into_iter().map(|it| it.text).collect();
    dealt.sort();
    written.sort();
    assert_eq!(dealt, written);
    assert!(dealt.len() >= 250);
    assert!((packed.starts.len() - 1) * usize::from(ROUNDS) >= 70);
}

#[test]
fn every_question_and_answer_fits_its_boxes() {
    for [question, answer, unit] in cards(&packed()) {
        for (text, size) in [
            (question.clone(), wagers::CARD),
            (question, (40, 3)),
            (format!("Answer in {unit}"), FOOT),
            (format!("{answer} {unit}"), FOOT),
        ] {
            assert!(fit(&text, size).is_some(), "{text}");
        }
    }
}

#[test]
fn a_file_that_is_cut_off_or_damaged_or_of_another_build_is_refused() {
    let packed = packed();
    let (file, last) = (&packed.files[0].1, HANDS_IN_A_FILE - 1);
    assert!(hand_in(file, packed.fingerprint, last).is_some());
    assert_eq!(hand_in(file, packed.fingerprint.map(|it| !it), 0), None);
    for place in (0..file.len()).step_by(7) {
        assert_eq!(hand_in(&file[..place], packed.fingerprint, last), None);
        let mut damaged = file.clone();
        damaged[place] ^= 0x10;
        assert_eq!(hand_in(&damaged, packed.fingerprint, last), None);
    }
}

#[test]
fn no_hand_is_dealt_again_until_all_have_been() {
    let (mut deck, mut state) = (Deck::UNUSED, 1u32);
    let mut deal = || {
        let hand = deck.choose(39, |last| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((state >> 16) % (u32::from(last) + 1)) as u8
        });
        deck.discard(hand);
        hand
    };
    for _ in 0..3 {
        let dealt: BTreeSet<_> = (0..39).map(|_| deal()).collect();
        assert_eq!(dealt, BTreeSet::from_iter(0..39));
    }
}

#[test]
fn a_deck_of_version_1_is_read_and_written() {
    let mut saved = [1; 51];
    saved[1 + 17] = 0;
    let (mut deck, mut bytes) = (Deck::UNUSED, saved.into_iter());
    assert_eq!(deck.read(|| bytes.next()), Some(()));
    let mut rolls = 0..;
    assert_eq!(deck.choose(39, |_| rolls.next().unwrap()), 17);
    let mut written = Vec::new();
    deck.write(|byte| written.push(byte));
    assert_eq!(written, saved);
    assert_eq!(deck.read(|| Some(2)), None);
}

#[test]
fn an_answer_may_have_a_decimal_comma() {
    let rows = (1..=7).map(|it| format!("Why {it}?;{it},5;cats;pets;a book\n"));
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = "# questions 1\nquestion;answer;unit;topic;source";
    std::fs::write(&file, format!("{header}\n{}", String::from_iter(rows))).unwrap();
    let (_, questions) = question_file::read(&file).unwrap();
    assert_eq!(questions[1].text, "Why 2?\n2.5\ncats");
}

#[test]
fn a_wrong_row_is_refused_with_its_line_and_cause() {
    let good: String = (1..=6)
        .map(|it| format!("Why {it}?,{it},cats,pets,a book\n"))
        .collect();
    for (row, cause) in [
        ("Why 1?,1,cats,pets,a book", "asked before"),
        ("Why?,1,cats,pets,", "needs a source"),
        ("Why?,-1,cats,pets,a book", "not a plain decimal"),
        ("Why?,1234567890123,cats,pets,a book", "1 to 12 digits"),
        ("Why?,2,5,cats,pets", "such as \"2,5\" between"),
        ("Why?,\"2,500\",cats,pets,a book", "decimals or thousands"),
        ("Why?,1,,pets,a book", "a unit has 1 to 14"),
        ("Café?,1,cats,pets,a book", "no 'é'"),
        ("Antidisestablishment?,1,cats,pets,a book", "over 16"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let header = "# questions 1\nquestion,answer,unit,topic,source";
        std::fs::write(&file, format!("{header}\n{good}{row}\n")).unwrap();
        let error = question_file::read(&file).err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains(":9"), "{error}");
    }
}
