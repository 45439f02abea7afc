//! Plays whole quizzes in VICE, reading each question from the screen.

mod finding;
mod geography;
mod pupil;
mod reader;

use c64_test::{Error, Session, Video};
use pupil::Expect::{Pass, Right, Wrong};
use pupil::Pupil;
use reader::{ENTRY, FOOT, QUESTION, STATUS};

const RETURN: &str = r#"{"key": "RETURN"}"#;
const FIRE: &str = r#"{"joy": "fire"}"#;
const F1: &str = r#"{"key": "F1"}"#;

/// Plays from the main menu, with a blank disk in the drive and no frame missed.
fn drive(
    name: &str,
    video: &str,
    play: fn(&mut Session) -> Result<(), Error>,
) -> Result<(), Error> {
    let start = format!(
        r#"{{"version": 1, "video": {video}, "budget": {{"missed_frames": 0}}, "disk": {{}},
            "steps": [{{"include": "parts/menu-as-ada.json"}}]}}"#
    );
    c64_test::game("capitals").drive(name, &start, play)
}

/// From the main menu to all fifty states, in the mode that has this key.
fn all_fifty(c64: &mut Session, mode: &str) -> Result<(), Error> {
    c64.key(mode)?;
    c64.play(r#"{"include": "parts/scopes.json"}, {"key": "2"}"#)
}

fn key(place: usize) -> String {
    format!(r#"{{"key": "{}"}}"#, place + 1)
}

#[test]
#[ignore = "long"]
fn all_fifty_by_multiple_choice() -> Result<(), Error> {
    drive("multiple-choice", r#""pal""#, multiple_choice)
}

#[test]
#[ignore = "long"]
fn all_fifty_by_typing() -> Result<(), Error> {
    drive("typed", r#""pal""#, typed)
}

#[test]
fn a_held_key_neither_answers_nor_skips() -> Result<(), Error> {
    drive("held-keys", r#""ntsc""#, held_keys)
}

#[test]
#[ignore = "long"]
fn all_fifty_by_multiple_choice_on_ntsc() -> Result<(), Error> {
    drive("multiple-choice", r#""ntsc""#, multiple_choice)
}

#[test]
#[ignore = "long"]
fn all_fifty_by_typing_on_ntsc() -> Result<(), Error> {
    drive("typed", r#"["ntsc", "ntsc-old"]"#, typed)
}

#[test]
#[ignore = "long"]
fn full_marks_leave_nothing_to_review() -> Result<(), Error> {
    drive("full-marks", r#""ntsc-old""#, |c64| {
        all_fifty(c64, "1")?;
        let mut pupil = Pupil::new(c64);
        for _ in 0..50 {
            pupil.question()?;
            let (_, place) = pupil.choices()?;
            pupil.answer(&key(place), Right, "")?;
        }
        pupil.check_results("500 POINTS IS YOUR BEST YET!")?;
        c64.expect_text("Rank: President")?;
        c64.frames(200)?;
        c64.joy("fire")?;
        leave_high_scores(c64, "Choice", "500")?;
        c64.key("2")?;
        c64.wait_text("You have no misses")
    })
}

#[test]
fn a_near_miss_is_mended_in_place_by_keys_and_by_mouse() -> Result<(), Error> {
    drive("mending", r#""ntsc-old""#, |c64| {
        all_fifty(c64, "2")?;
        let mut pupil = Pupil::new(c64);
        let capital = &pupil.question()?.capital;
        pupil.type_in(&format!("{}Q{}", &capital[..1], &capital[2..]))?;
        pupil.be_close()?;
        for _ in 0..capital.len() + 1 {
            pupil.c64.play(r#"{"key": "LEFT", "hold": 1, "gap": 1}"#)?;
        }
        pupil.c64.play(r#"{"key": "RIGHT"}, {"key": "RIGHT"}"#)?;
        pupil.rub_out(1)?;
        pupil.type_in(&capital[1..2])?;
        pupil.c64.golden("mending")?;
        pupil.answer(RETURN, Right, "")?;
        pupil.c64.frames(12)?;

        let question = pupil.line(QUESTION)?;
        let name = question["WHAT IS THE CAPITAL OF ".len()..].trim_end_matches('?');
        let capital = &geography::known(name).capital;
        let click =
            |column: usize, row| format!(r#"{{"click": [{}, {}]}}"#, column * 8 + 4, row * 8 + 4);
        let key = |letter: char| {
            click(
                2 + "ABCDEFGHIJKLMNOPQRSTUVWXYZ ".find(letter).unwrap(),
                FOOT,
            )
        };
        c64.play(r#"{"point": [160, 100]}, {"wait_text": "Del OK"}, {"frames": 2}"#)?;
        // All but the first letter, a click before them, the first, and OK.
        let mut clicks = Vec::from_iter(capital[1..].chars().map(key));
        clicks.extend([
            click(7, ENTRY),
            key(capital.chars().next().unwrap()),
            click(36, FOOT),
        ]);
        c64.play(&clicks.join(","))?;
        c64.wait_text("Right!")
    })
}

fn multiple_choice(c64: &mut Session) -> Result<(), Error> {
    all_fifty(c64, "1")?;
    let mut pupil = Pupil::new(c64);
    let mut places = [0; 4];
    for number in 1..=50 {
        pupil.question()?;
        let (choices, right) = pupil.choices()?;
        places[right] += 1;
        let (place, expect) = match number % 8 {
            0 => ((right + 1 + number % 3) % 4, Wrong),
            _ => (right, Right),
        };
        if number % 3 != 0 {
            pupil.answer(&key(place), expect, &choices[place])?;
            continue;
        }
        for (bit, direction) in [(1, "right"), (2, "down")] {
            if place & bit != 0 {
                pupil.c64.joy(direction)?;
            }
        }
        pupil.answer(FIRE, expect, &choices[place])?;
    }
    // A fair draw falls outside this in about one quiz of 300.
    assert!(
        places.iter().all(|count| (4..=23).contains(count)),
        "{places:?}"
    );

    pupil.check_results("440 POINTS IS YOUR BEST YET!")?;
    assert_eq!((pupil.right, pupil.missed.len()), (44, 6));
    // The score is on the disk before the review: the game, the name and the points.
    let record = [b"\x02ADA     ".as_slice(), &440u16.to_le_bytes()].concat();
    let file = pupil
        .c64
        .machine()
        .disk()?
        .read("PARLOUR+PLAYERS")?
        .unwrap();
    assert!(file.windows(record.len()).any(|it| it == record));
    review(&mut pupil)?;
    let first_order = pupil.asked;
    leave_high_scores(c64, "Choice", "440")?;

    c64.key("1")?;
    let mut pupil = Pupil::new(c64);
    for _ in 0..4 {
        pupil.question()?;
        let (_, place) = pupil.choices()?;
        pupil.answer(&key(place), Right, "")?;
    }
    assert!((pupil.asked.iter().zip(first_order)).any(|(new, old)| new.state != old.state));

    c64.play(r#"{"reset": "power"}, {"include": "parts/title.json"}"#)?;
    c64.play(r#"{"key": "RIGHT"}, {"key": "RIGHT"}, {"key": "RETURN"}"#)?;
    c64.wait_text("440")
}

fn typed(c64: &mut Session) -> Result<(), Error> {
    all_fifty(c64, "2")?;
    let mut pupil = Pupil::new(c64);
    for _ in 0..50 {
        let known = pupil.question()?;
        assert_eq!(pupil.line(ENTRY)?, "");
        type_answer(&known.state, &mut pupil)?;
    }
    pupil.check_results("4 NEEDED A SPELLING CORRECTION")?;
    assert_eq!((pupil.right, pupil.missed.len()), (42, 8));
    review(&mut pupil)?;
    leave_high_scores(c64, "Typed", "840")
}

fn type_answer(state: &str, pupil: &mut Pupil) -> Result<(), Error> {
    let capital = &pupil.current().capital;
    let mut wrong = |answer: &str| {
        pupil.type_in(answer)?;
        pupil.answer(RETURN, Wrong, answer)
    };
    match state {
        // Other states' capitals, two edits away.
        "COLORADO" => return wrong("DOVER"),
        "SOUTH CAROLINA" => return wrong("COLUMBUS"),
        // Two edits are too many in a short name.
        "KANSAS" => return wrong("TOPIKO"),
        // A quiz asks it once, so each machine tries another spelling.
        "MINNESOTA" => pupil.type_in(match pupil.c64.video() {
            Video::Pal => "st. paul",
            Video::Ntsc => "st paul",
            _ => "saint paul",
        })?,
        "UTAH" => pupil.type_in("  salt   lake  city ")?,
        "IOWA" => pupil.c64.play(
            r#"{"key": "SHIFT+D"}, {"type": "es "}, {"key": "SHIFT+M"}, {"type": "oines"}"#,
        )?,
        "OHIO" => {
            pupil.rub_out(2)?;
            pupil.type_in("colx")?;
            pupil.rub_out(1)?;
            pupil.type_in("umbus")?;
        }
        "IDAHO" => {
            // The stick rolls up from A, and goes right to keep a letter.
            let roll = |letter: u8| {
                format!(
                    r#"{{"repeat": {}, "steps": [{{"joy": "up", "hold": 1, "gap": 1}}]}}, {{"joy": "right"}}"#,
                    letter - b'A' + 1
                )
            };
            pupil
                .c64
                .play(&Vec::from_iter(capital.bytes().map(roll)).join(","))?;
            return pupil.answer(FIRE, Right, "");
        }
        // A swap, two edits in a longer name, and three in the longest.
        "ARIZONA" => correct(pupil, "pheonix")?,
        "FLORIDA" => correct(pupil, "talahasee")?,
        "MISSOURI" => correct(pupil, "jeferssen city")?,
        "NORTH DAKOTA" => {
            pupil.type_in("bismark")?;
            pupil.be_close()?;
            correct(pupil, "k")?;
        }
        "VERMONT" => {
            pupil.type_in("montpellier")?;
            pupil.be_close()?;
            return pupil.answer(F1, Pass, "MONTPELLIER");
        }
        "WYOMING" => {
            pupil.type_in("cheyanne")?;
            pupil.be_close()?;
            pupil.rub_out(8)?;
            pupil.type_in("casper")?;
            return pupil.answer(RETURN, Wrong, "CASPER");
        }
        "MAINE" => return pupil.answer(F1, Pass, "NOTHING"),
        "NEVADA" => {
            pupil.c64.joy("fire")?;
            pupil.c64.wait_text("No idea?")?;
            return pupil.answer(FIRE, Pass, "NOTHING");
        }
        "TEXAS" => {
            let endless = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789".repeat(2);
            pupil.type_in(&endless)?;
            assert_eq!(pupil.line(ENTRY)?, endless[..24]);
            return pupil.answer(RETURN, Wrong, &endless[..24]);
        }
        _ => pupil.type_in(capital)?,
    }
    pupil.answer(RETURN, Right, "")
}

/// Adds `typed` to the field, is told that it is close, and types the capital in its place.
fn correct(pupil: &mut Pupil, typed: &str) -> Result<(), Error> {
    pupil.type_in(typed)?;
    pupil.be_close()?;
    let length = pupil.line(ENTRY)?.len();
    pupil.rub_out(length)?;
    pupil.type_in(&pupil.current().capital)
}

/// Goes through every page, turning back once, and on to the high scores.
fn review(pupil: &mut Pupil) -> Result<(), Error> {
    for (press, page) in [("fire", 0), ("right", 1), ("left", 0)] {
        pupil.c64.joy(press)?;
        pupil.check_page(page)?;
    }
    for page in 1..pupil.missed.len() {
        pupil.c64.key("SPACE")?;
        pupil.check_page(page)?;
    }
    pupil.c64.key("SPACE")
}

fn leave_high_scores(c64: &mut Session, mode: &str, points: &str) -> Result<(), Error> {
    c64.wait_text(mode)?;
    c64.expect_text("ADA")?;
    c64.expect_text(points)?;
    c64.play(r#"{"include": "parts/leave-scores.json"}, {"expect_text": "Play again"}"#)
}

fn held_keys(c64: &mut Session) -> Result<(), Error> {
    // The key that chose the states is still down, and is the label of an answer.
    c64.play(r#"{"key": "1"}, {"include": "parts/scopes.json"}"#)?;
    c64.play(r#"{"hold_key": "2"}, {"frames": 3}"#)?;
    let mut pupil = Pupil::new(c64);
    pupil.question()?;
    stays(&mut pupil, r#"{"release_key": "2"}, {"frames": 2}"#)?;

    for (hold, release) in [
        (r#"{"hold_key": "1"}"#, r#"{"release_key": "1"}"#),
        (r#"{"hold_key": "SPACE"}"#, r#"{"release_key": "SPACE"}"#),
    ] {
        let (choices, right) = pupil.choices()?;
        pupil.answer(hold, if right == 0 { Right } else { Wrong }, &choices[0])?;
        pupil.question()?;
        stays(&mut pupil, &format!(r#"{release}, {{"frames": 2}}"#))?;
    }

    c64.play(r#"{"include": "parts/end-the-quiz.json"}"#)?;
    all_fifty(c64, "2")?;
    let mut pupil = Pupil::new(c64);
    let known = pupil.question()?;
    pupil.type_in(&known.capital)?;
    pupil.answer(r#"{"hold_key": "RETURN"}"#, Right, "")?;
    pupil.question()?;
    stays(&mut pupil, r#"{"release_key": "RETURN"}"#)?;
    pupil.answer(r#"{"hold_key": "F1"}"#, Pass, "")?;
    pupil.question()?;
    stays(&mut pupil, r#"{"release_key": "F1"}"#)
}

/// The question stands for longer than any key takes to repeat, and when the key is let go.
fn stays(pupil: &mut Pupil, release: &str) -> Result<(), Error> {
    let foot = pupil.line(FOOT)?;
    pupil.c64.frames(40)?;
    pupil.c64.play(release)?;
    assert_eq!(
        (pupil.line(STATUS)?, pupil.line(FOOT)?),
        (pupil.status(), foot)
    );
    Ok(())
}
