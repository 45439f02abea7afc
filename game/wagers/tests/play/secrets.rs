//! Two games that differ only in a secret show the same frames.

use c64_test::{Error, Screen, Session};

use crate::drive;

/// The lines of the house rules.
const GUESSING_TIME: usize = 1;
const HIDDEN_BETS: usize = 3;
const SECRET_BETS: usize = 4;
const SECRET_GUESSES: usize = 5;

/// Changes one option. The first seat has the stick in port 2, and the others share the keyboard.
fn start(option: usize) -> String {
    format!(
        r#"{{"include": "parts/three.json"}}, {{"include": "parts/house-rules.json"}}, {{"joy": "right"}},
           {{"repeat": {option}, "steps": [{{"joy": "down"}}]}}, {{"joy": "right"}},
           {{"include": "parts/back.json"}}, {{"include": "parts/first-round.json"}}"#
    )
}

/// Every frame of some presses: a stick's are in small letters, and a dash is a wait.
fn film(c64: &mut Session, presses: &[&str]) -> Result<Vec<Screen>, Error> {
    let mut frames = Vec::new();
    for &press in presses.iter().chain(&["-"; 8]) {
        let is_stick = press.starts_with(char::is_lowercase);
        for verb in ["hold", "release"] {
            if press != "-" {
                let device = if is_stick { "joy" } else { "key" };
                c64.play(&format!(r#"{{"{verb}_{device}": "{press}"}}"#))?;
            }
            for _ in 0..3 {
                c64.frames(1)?;
                frames.push(c64.screen()?.clone());
            }
        }
    }
    Ok(frames)
}

/// Plays the presses of each secret. The films must be the same, and the screen after `reveal` not.
fn compare(name: &str, steps: &str, secrets: [Vec<&str>; 2], reveal: &str) -> Result<(), Error> {
    let mut runs = Vec::new();
    for (secret, side) in secrets.iter().zip(["a", "b"]) {
        drive(
            &format!("{name}-{side}"),
            r#""video": "pal""#,
            steps,
            |c64| {
                let frames = film(c64, secret)?;
                c64.play(reveal)?;
                runs.push((frames, c64.screen()?.clone()));
                Ok(())
            },
        )?;
    }
    let [(first, first_revealed), (second, second_revealed)] = &runs[..] else {
        unreachable!()
    };
    assert_eq!(first.len(), second.len());
    let differs = first.iter().zip(second).position(|(a, b)| a != b);
    assert_eq!(differs, None, "this frame gives the secret away");
    assert!(first[0] != first[first.len() - 1]);
    assert!(first_revealed != second_revealed);
    Ok(())
}

fn words(presses: &str) -> Vec<&str> {
    presses.split(' ').collect()
}

#[test]
fn a_guess_is_not_seen_by_keys_or_by_stick() -> Result<(), Error> {
    // 1100 and 96 take as many moves.
    let secrets = [
        words("up up down down fire 1 9 8 2 RETURN 7 7"),
        words("right left right up fire 0 . 0 4 RETURN 3 1"),
    ];
    let reveal = r#"{"key": "RETURN"}, {"include": "parts/table.json"}"#;
    compare("guess", &start(GUESSING_TIME), secrets, reveal)
}

const TO_THE_BETS: &str = r#"{"include": "parts/three-guesses.json"}"#;
const ANSWER: &str = r#"{"wait_text": "on the card"}, {"wait_text": "guest 1,"}, {"type": "25\n"},
    {"wait_text": "enter it again"}, {"key": "RETURN"}, {"wait_text": "wins, and pays"}"#;

fn bets_are_alike(name: &str, option: usize, secrets: [&str; 2]) -> Result<(), Error> {
    let steps = format!("{}, {TO_THE_BETS}", start(option));
    let reveal = format!(r#"{{"key": "RETURN"}}, {ANSWER}"#);
    compare(name, &steps, secrets.map(words), &reveal)
}

#[test]
fn hidden_bets_are_not_seen_until_all_are_done() -> Result<(), Error> {
    let secrets = ["up up fire 1 1 RETURN 2 4", "left down fire 4 3 RETURN 1 1"];
    bets_are_alike("hidden", HIDDEN_BETS, secrets)
}

#[test]
#[ignore = "long"]
fn secret_bets_do_not_show_whose_they_are() -> Result<(), Error> {
    // The same chips reach the same slots, from other hands.
    let secrets = ["left up 3 RETURN fire 1 1", "left right 2 RETURN fire 1 1"];
    bets_are_alike("secret", SECRET_BETS, secrets)
}

#[test]
#[ignore = "long"]
fn secret_guesses_do_not_show_whose_they_are() -> Result<(), Error> {
    let secret = |typed| [words("left left fire"), words(typed), vec!["-"; 16]].concat();
    let secrets = [secret("1 RETURN 9 RETURN"), secret("9 RETURN 1 RETURN")];
    let bets = r#"{"expect_text": "to bet"}, {"type": "1\n1\nq1\n"}"#;
    compare(
        "authors",
        &start(SECRET_GUESSES),
        secrets,
        &format!("{bets}, {ANSWER}"),
    )
}
