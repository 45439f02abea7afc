//! Loops, conditions, variables and checks of pixels.

use c64_harness::{Player, Program, Video};

use crate::guest::{NEXT_FRAME, program};
use crate::{assert_fails, play, prompt, scenario, vice};

/// Shows a solid red sprite at 40, 50, which moves a pixel right in each frame that fire is down.
pub fn dart() -> Program {
    program(&format!(
        "sei | ldx #$40 | lda #$ff | sta $dc00 | fill: sta $33f,x | dex | bne fill
         lda #$d | sta $7f8 | lda #2 | sta $d027 | lda #$64 | sta $d001 | lda #1 | sta $d015
         again: lda PLACE | sta $d000 | jsr next_frame | lda $dc00 | and #$10 | bne again | inc PLACE | jmp again
         PLACE: .byte $40 | {NEXT_FRAME}"
    ))
}

#[test]
fn pixels_are_found_by_colour_and_by_change() {
    let steps = r#"{"frames": 10}, {"remember": "start"}, {"frames": 2}, {"expect_no_change": "start"},
        {"expect_colour": "red", "in": [0, 40, 320, 40], "within": [40, 50, 24, 21], "equals": 504},
        {"joy": "fire"},
        {"expect_change": "start", "within": [40, 50, 27, 21], "equals": 126}"#;
    play(&dart(), "", steps).result().unwrap();
    let outside = format!(r#"{steps}, {{"expect_change": "start", "within": [40, 50, 26, 21]}}"#);
    assert_fails(
        &play(&dart(), "", &outside),
        "spanning [40, 50, 27, 21]; expected all within [40, 50, 26, 21]",
    );
}

#[test]
fn loops_and_conditions_follow_a_variable() {
    let steps = r#"{"frames": 10},
        {"repeat": 2, "steps": [{"joy": "fire", "hold": 1, "gap": 1}]},
        {"expect_value": "PLACE", "equals": 66},
        {"repeat": 9, "until": {"value": "$D000", "at_least": 70}, "steps": [{"joy": "fire"}]},
        {"if": {"value": "PLACE", "equals": 72}, "then": [{"hold_joy": "fire"}], "else": [{"frames": 999}]},
        {"wait_value": "PLACE", "equals": 80}, {"release_joy": "fire"}, {"note": "that is all"},
        {"repeat": 2, "until": {"value": "PLACE", "equals": 0}, "steps": [{"frames": 1}]}"#;
    let outcome = play(&dart(), "", steps);
    assert_fails(&outcome, "test.json:7: after 2 passes: PLACE is 80, not 0");
    assert_eq!(outcome.frames, 10 + 4 + 12 + 8 + 2);
}

#[test]
fn a_variable_can_be_typed_and_a_wrong_name_is_refused_before_the_run() {
    let guest = program("rts | SECRET: .byte $2a");
    let steps =
        r#"{"frames": 10}, {"type_value": "SECRET", "plus": 1000}, {"expect_text": "1042"}"#;
    play(&guest, "", steps).result().unwrap();
    let outcome = play(&guest, "", r#"{"expect_value": "SECERT"}"#);
    assert_fails(
        &outcome,
        r#"test.json:1: unknown symbol "SECERT"; did you mean "SECRET"?"#,
    );
    assert!(outcome.version.is_none());
}

#[test]
fn leaving_through_the_reset_routine_is_a_quit() {
    let steps = r#"{"frames": 10}, {"expect_quit": false}, {"key": "Q"}, {"expect_quit": true},
        {"frames": 50}, {"reset": "power"}, {"expect_quit": false}"#;
    let guest = program("again: jsr $ffe4 | beq again | jmp ($fffc)");
    play(&guest, "", steps).result().unwrap();
}

#[test]
fn a_failure_in_an_included_file_names_that_file() {
    let folder = tempfile::tempdir().unwrap();
    let part = "{\"version\": 1, \"steps\": [\n{\"frames\": 1},\n{\"expect_text\": \"nowhere\"}]}";
    std::fs::write(folder.path().join("part.json"), part).unwrap();
    let scenario = scenario(folder.path(), "", r#"{"include": "part.json"}"#);
    assert_fails(
        &Player::new(&vice()).play(&prompt(), &scenario, Video::Pal),
        "part.json:3: ",
    );
}

#[test]
fn loops_in_which_no_time_passes_are_stopped() {
    let steps = r#"{"repeat": 1000000, "steps": [{"repeat": 1000000, "steps": []}]}"#;
    assert_fails(&play(&prompt(), "", steps), "without a frame");
}

#[test]
fn runs_side_by_side_end_on_the_same_cycle() {
    let steps = r#"{"wait_colour": "red"}, {"joy": "fire"}, {"key": "RESTORE"}, {"frames": 7}"#;
    let runs = [(); 3].map(|()| std::thread::spawn(move || play(&dart(), "", steps)));
    let [first, others @ ..] = runs.map(|run| run.join().unwrap());
    first.result().unwrap();
    assert!(
        others
            .iter()
            .all(|it| it.cycles.unwrap() == first.cycles.unwrap())
    );
}
