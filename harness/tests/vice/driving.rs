//! Scenarios that go on in Rust.

use std::convert::Infallible;
use std::path::Path;

use c64_harness::{Game, Monkey, Player, Rectangle, Scenario, Video};

use crate::guest::{JAM, NEXT_FRAME, program};
use crate::{assert_fails, prompt, scenario, vice};

/// Shows a digit in the corner, and the next one when that is typed.
fn quiz(folder: &Path) -> Game {
    let quiz = program(&format!(
        "lda #1 | sta $d800 | lda #$31 | sta digit | sta $400
         again: jsr next_frame | jsr $ffe4 | .byte $c9 | digit: .byte 0 | bne again
         inc digit | inc digit | inc $400 | inc $400 | jmp again | {NEXT_FRAME}"
    ));
    Game::new("quiz", folder, folder.join("reports"), || {
        Ok::<_, Infallible>(quiz)
    })
}

const START: &str = r#"{"version": 1, "steps": [{"frames": 5}]}"#;

#[test]
fn a_test_answers_what_it_reads_and_every_run_is_in_the_reports() {
    let folder = tempfile::tempdir().unwrap();
    let quiz = quiz(folder.path());
    let mut asked = String::new();
    let answered = quiz.drive("right", START, |c64| {
        while !c64.holds(r#"{"text": "9", "in": [0, 0, 8, 8]}"#)? {
            let digit = c64.text_in(Rectangle::new(0, 0, 8, 8))?;
            c64.type_text(&digit)?;
            asked += &digit;
        }
        Ok(())
    });
    answered.unwrap();
    assert_eq!(asked, "1357");

    let (line, missing) = (
        line!(),
        quiz.drive("missing", START, |c64| c64.expect_text("the end")),
    );
    let message = missing.unwrap_err().to_string();
    let place = message.split_once(": ").unwrap();
    assert!(place.1.contains("the end"), "{message}");
    let called: u32 = place
        .0
        .strip_prefix(concat!(file!(), ":"))
        .unwrap()
        .parse()
        .unwrap();
    assert!((line..line + 3).contains(&called), "{message}");

    let asserted = quiz.drive("wrong", START, |_| panic!("two is three"));
    assert!(asserted.unwrap_err().to_string().contains("two is three"));
    let reports = folder.path().join("reports");
    assert!(reports.join("quiz/wrong.pal/actual.png").exists());
    let read = |name| std::fs::read_to_string(reports.join(name)).unwrap();
    assert!(read("index.html").contains("1 passed, 2 failed"));
    assert!(read("junit.xml").contains(r#"tests="3" skipped="0" failures="2""#));
}

#[test]
fn a_sound_check_with_no_log_to_look_at_is_refused() {
    let start = scenario(Path::new(""), "", "");
    let outcome = Player::new(&vice()).drive(&prompt(), &start, Video::Pal, |c64| {
        c64.play(r#"{"key": "A"}, {"expect_sound": "any", "equals": 0}"#)?;
        c64.key("A")?;
        c64.play(r#"{"expect_sound": "any", "equals": 0}"#)
    });
    assert_fails(&outcome, "needs the step that it looks back to");
    assert_eq!(outcome.frames, 12);
}

#[test]
fn an_opening_keeps_its_golden_screens_beside_it() {
    let (here, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let opening = here.path().join("opening.json");
    std::fs::write(
        &opening,
        r#"{"version": 1, "steps": [{"frames": 2}, {"golden": "start"}]}"#,
    )
    .unwrap();
    let finding = elsewhere.path().join("found.json");
    let monkey = Monkey::new(1, 1).after(opening);
    let outcome = monkey.play(
        &Player::new(&vice()),
        &program("wait: jmp wait"),
        Video::Pal,
        finding,
    );
    assert_fails(&outcome, &here.path().join("golden").display().to_string());
}

#[test]
fn a_monkey_plays_on_the_machine_of_its_opening_and_so_does_what_it_saves() {
    let folder = tempfile::tempdir().unwrap();
    let (opening, finding) = (
        folder.path().join("a \\ b.json"),
        folder.path().join("found.json"),
    );
    let text = r#"{"version": 1, "disk": {}, "steps": [{"expect_no_file": "x"}, {"frames": 9}]}"#;
    std::fs::write(&opening, text).unwrap();
    let guest = program(&format!(
        "sei | lda #$ff | sta $dc00 | wait: jsr next_frame | lda $dc00 | and #$10 | bne wait | {JAM} | {NEXT_FRAME}"
    ));
    let player = Player::new(&vice());
    let found = Monkey::new(1, 2000)
        .after(opening)
        .play(&player, &guest, Video::Pal, &finding);
    assert_fails(&found, "jammed");
    let again = player.play(&guest, &Scenario::read(&finding).unwrap(), Video::Pal);
    assert_fails(&again, "jammed");
    assert_eq!(again.frames, found.frames);
}
