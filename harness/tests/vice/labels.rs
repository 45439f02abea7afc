//! The symbols of other tools, and steps that wait for a label.

use c64_harness::{Player, Program, Video};

use crate::guest::{JAM, NEXT_FRAME, assemble};
use crate::{assert_fails, play, scenario, vice};

/// As cc65 names things. Fire scores a point, and the third ends in a JAM.
fn game() -> Program {
    let (bytes, symbols) = assemble(&format!(
        "_main: sei
         _loop: jsr next_frame | _update: ldx #$20 | work: dex | bne work
         _updated: lda $dc00 | and #$10 | bne _loop
         _scored: inc _score | lda _score | cmp #$10 | beq _broken
         held: lda $dc00 | and #$10 | beq held | jmp _loop
         _broken: {JAM}
         _score: .byte $d | .byte 1, 2, 3, 4, 5, 6, 7, 8 | _late: .byte 0, 0 | {NEXT_FRAME}"
    ));
    let line = |it: &c64_symbols::Symbol| format!("al {:06X} .{}\n", it.address, it.name);
    let labels = String::from_iter(symbols.symbols.iter().map(line)) + "al 00D020 .border\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, labels).unwrap();
    Program::from_prg(bytes).unwrap().with_labels(file).unwrap()
}

#[test]
fn labels_name_variables_and_failures() {
    let steps = r#"{"frames": 5}, {"expect_value": "score", "equals": "$0D"},
        {"expect_value": "_score", "offset": 1, "size": 2, "equals": "0x0201"},
        {"expect_value": "border", "at_least": "%11110000"},
        {"joy": "fire"}, {"expect_value": "score", "equals": 14}, {"joy": "fire"}, {"joy": "fire"}"#;
    let outcome = play(&game(), "", steps);
    assert_fails(&outcome, "the processor jammed at $");
    assert_fails(&outcome, ", in _broken");
    let misspelt = play(&game(), "", r#"{"expect_value": "scroe"}"#);
    assert_fails(
        &misspelt,
        r#"unknown symbol "scroe"; did you mean "score"?"#,
    );
}

#[test]
fn a_step_waits_for_a_label_from_the_last_input_on_and_each_time_anew() {
    let steps = r#"{"wait_label": "update"}, {"wait_label": "update"}, {"wait_label": "update"}"#;
    let [first, third] = [steps.split_once(',').unwrap().0, steps].map(|it| play(&game(), "", it));
    third.result().unwrap();
    assert_eq!(third.frames, first.frames + 2);

    let steps = r#"{"frames": 5}, {"remember": "start"}, {"joy": "fire"}, {"expect_label": "scored"},
        {"joy": "up"}, {"expect_label": "scored", "since": "start"},
        {"wait_label": "scored", "timeout": 9}"#;
    let outcome = play(&game(), "", steps);
    assert_fails(
        &outcome,
        "test.json:3: the wait ran out after 9 frames: the program has not passed scored",
    );
}

#[test]
fn a_budget_and_a_profile_take_the_programs_own_names() {
    let budget = |cycles| {
        format!(
            r#""budget": {{"frame_cycles": {cycles}, "frame_begin": "update", "frame_end": "updated",
                "missed_frames": 0, "missed_counter": "late"}},"#
        )
    };
    let steps = r#"{"frames": 20}"#;
    let within = scenario("".as_ref(), &budget(300), steps);
    let outcome = Player::new(&vice())
        .profile(true)
        .play(&game(), &within, Video::Pal);
    outcome.result().unwrap();
    // LDX, and 32 times DEX and BNE.
    assert_eq!(
        (outcome.worst_frame, outcome.missed_frames),
        (Some(2 + 32 * 5 - 1), Some(0))
    );
    assert!(
        outcome
            .profile
            .unwrap()
            .functions()
            .any(|(name, _)| name == "line_80")
    );
    assert_fails(
        &play(&game(), &budget(100), steps),
        "over the budget of 100",
    );
}
