//! Cycles, missed frames, profiles, sound and exit codes.

use c64_harness::{Program, Setup, Video};

use crate::guest::{JAM, NEXT_FRAME, program};
use crate::{assert_fails, play, start, vice};

/// With the display off the VIC-II steals no cycles.
const QUIET: &str = "sei | lda #$0b | sta $d011 | jsr next_frame | jsr next_frame";

/// Its work takes 5 cycles for each count of $64, and 1 more. SPACE counts a missed frame.
fn engine() -> Program {
    program(&format!(
        "main: {QUIET} | lda #$7f | sta $dc00
         again: jsr next_frame | lda $dc01 | and #$10 | bne c64_frame_begin | inc c64_missed_frames
         c64_frame_begin: ldx #$64 | work: dex | bne work
         c64_frame_end: jmp again
         c64_missed_frames: .byte 0, 0 | {NEXT_FRAME}"
    ))
}

#[test]
fn a_frame_is_measured_to_the_cycle_even_across_the_end_of_a_video_frame() {
    // 20 passes of 1286 cycles, less a branch and with the first load, are over a frame long.
    let slow = program(&format!(
        "main: {QUIET} | again: jsr next_frame
         c64_frame_begin: ldy #$14 | outer: ldx #0 | inner: dex | bne inner | dey | bne outer
         c64_frame_end: jmp again | {NEXT_FRAME}"
    ));
    for video in [Video::Pal, Video::Ntsc, Video::NtscOld] {
        let mut c64 = start(&slow, &Setup::default().video(video));
        c64.frames(20).unwrap();
        assert_eq!(c64.worst_frame(), Some(20 * 1286 + 1), "{video}");
    }
}

#[test]
fn budgets_hold_up_to_their_limits() {
    let steps = r#"{"frames": 10}, {"key": "SPACE", "hold": 2}"#;
    let budget = |missed, cycles| {
        let keys = format!(r#""budget": {{"missed_frames": {missed}, "frame_cycles": {cycles}}},"#);
        play(&engine(), &keys, steps)
    };
    let within = budget(2, 501);
    within.result().unwrap();
    assert_eq!(
        (within.worst_frame, within.missed_frames),
        (Some(501), Some(2))
    );
    assert_fails(&budget(1, 501), "missed frames: 2, over the budget of 1");
    assert_fails(
        &budget(2, 500),
        "cycles in one frame: 501, over the budget of 500",
    );
}

#[test]
fn missed_frames_add_up_over_a_power_cycle() {
    let round = r#"{"frames": 10}, {"key": "SPACE"}"#;
    let outcome = play(
        &engine(),
        "",
        &format!(r#"{round}, {{"reset": "power"}}, {round}"#),
    );
    assert_eq!(outcome.missed_frames, Some(6));
}

#[test]
fn a_budget_that_cannot_be_measured_is_refused() {
    let outcome = play(&crate::prompt(), r#""budget": {"missed_frames": 0},"#, "");
    assert_fails(&outcome, "needs the symbol c64_missed_frames");
}

#[test]
fn the_profile_shares_the_cycles_out_by_function_and_changes_nothing() {
    let source = format!(
        "main: {QUIET} | again: ldx #$c0 | jsr long | ldx #$40 | jsr short | jmp again
         long: dex | bne long | rts | short: dex | bne short | rts | {NEXT_FRAME}"
    );
    let run = |profile| {
        let mut c64 = start(&program(&source), &Setup::default().profile(profile));
        let before = c64.cycles().unwrap();
        c64.frames(40).unwrap();
        (c64.cycles().unwrap() - before, c64.profile())
    };
    let (cycles, profile) = run(true);
    let profile = profile.unwrap();
    assert_eq!(cycles, run(false).0);
    assert_eq!(cycles, profile.functions().map(|it| it.1).sum::<u64>());
    let functions: Vec<_> = profile.functions().collect();
    let [("long", long), ("short", short), ..] = functions[..] else {
        panic!("{profile}");
    };
    assert!(
        (2.7..3.3).contains(&(long as f64 / short as f64)),
        "{profile}"
    );
}

#[test]
fn the_profile_has_the_worst_frame_apart() {
    // `rare` takes 1,286 cycles, and runs only while SPACE is down.
    let source = format!(
        "main: {QUIET} | lda #$7f | sta $dc00 | again: jsr next_frame
         c64_frame_begin: jsr usual | lda $dc01 | and #$10 | bne c64_frame_end | jsr rare
         c64_frame_end: jmp again
         usual: ldx #$40 | spin: dex | bne spin | rts | rare: dex | bne rare | rts | {NEXT_FRAME}"
    );
    let mut c64 = start(&program(&source), &Setup::default().profile(true));
    c64.frames(5).unwrap();
    c64.type_text(" ").unwrap();
    c64.frames(30).unwrap();
    let profile = c64.profile().unwrap();
    let (name, cycles) = profile.worst_frame().unwrap().functions().next().unwrap();
    assert!(
        name == "rare" && (1000..1500).contains(&cycles),
        "{profile}"
    );
}

/// Plays 440 Hz on PAL with voice 2's pulse wave while SPACE is down.
fn organ() -> Program {
    program(&format!(
        "sei | lda #$7f | sta $dc00 | lda #$44 | sta $d407 | lda #$1d | sta $d408
         again: jsr next_frame | ldx #$40 | lda $dc01 | and #$10 | bne gate | inx
         gate: stx $d40b | jmp again | {NEXT_FRAME}"
    ))
}

#[test]
fn the_log_has_every_sid_write_with_its_time() {
    let mut c64 = start(&organ(), &Setup::default().log_sid(true));
    c64.frames(10).unwrap();
    let writes = c64.sid_writes();
    let first: Vec<_> = writes[..3]
        .iter()
        .map(|it| (it.register, it.value))
        .collect();
    assert_eq!(first, [(7, 0x44), (8, 0x1d), (11, 0x40)]);
    assert_eq!(writes[1].cycle - writes[0].cycle, 6);
}

#[test]
fn sound_checks_count_notes_by_waveform_voice_and_pitch() {
    let outcome = play(
        &organ(),
        "",
        r#"{"frames": 10}, {"remember": "start"}, {"expect_sound": "any", "equals": 0},
           {"key": "SPACE"}, {"key": "SPACE"},
           {"expect_sound": "pulse", "voice": 2, "hertz": [439, 441], "equals": 1},
           {"expect_sound": "any", "since": "start", "equals": 2},
           {"expect_sound": "any", "voice": 1, "equals": 0},
           {"expect_sound": "any", "hertz": [441, 900], "equals": 0},
           {"expect_sound": "noise"}"#,
    );
    assert_fails(
        &outcome,
        "test.json:7: of 1 notes that began, 0 are such notes",
    );
}

#[test]
fn a_run_to_its_exit_gives_output_code_and_cycles() {
    let kernel = program(&format!(
        "{QUIET} | sta $d7fd | ldx #3 | next: stx $d7fe | dex | bne next | lda #$2a | sta $d7ff | {JAM} | {NEXT_FRAME}"
    ));
    let exit = vice().run_to_exit(&kernel, 20).unwrap();
    assert_eq!(
        (exit.output, exit.code, exit.cycles),
        (vec![3, 2, 1], 42, Some(34))
    );
    let error = vice().run_to_exit(&crate::prompt(), 20).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("did not write to $D7FF in 20 frames")
    );
}

#[test]
fn a_note_counts_whose_waveform_follows_its_gate_by_a_frame() {
    let tracker = crate::foreign(&format!(
        "sei | jsr next_frame | lda #$09 | sta $d404
         jsr next_frame | lda #$1d | sta $d401 | lda #$41 | sta $d404
         jsr next_frame | lda #$81 | sta $d404 | idle: jmp idle | {NEXT_FRAME}"
    ));
    let steps = r#"{"frames": 10}, {"expect_sound": "pulse", "hertz": [430, 440], "equals": 1},
        {"expect_sound": "noise", "equals": 0}"#;
    play(&tracker, "", steps).result().unwrap();
}
