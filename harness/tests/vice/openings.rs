//! Scenarios that come `after` the same one share its saved end.

use std::fs;

use c64_harness::{Outcome, Player, Program, Video};

use crate::guest::{NEXT_FRAME, bytes, program};
use crate::{assert_fails, prompt, scenario, vice};

/// Plays each list of steps after `opening` with one player, and again with no sharing.
fn play_after(guest: &Program, keys: &str, opening: &str, rests: &[&str]) -> Vec<Outcome> {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(r#"{{"version": 1, {keys} "steps": [{opening}]}}"#);
    fs::write(folder.path().join("opening.json"), text).unwrap();
    let player = Player::new(&vice());
    let play = |scenario| {
        let mut ram = Vec::new();
        let outcome = player.drive(guest, &scenario, Video::Pal, |c64| {
            c64.machine().ram(2, 0xfffe).map(|it| ram = it)
        });
        (outcome, ram)
    };
    let both_ways = |rest: &&str| {
        let (shared, ram) = play(scenario(folder.path(), r#""after": "opening.json","#, rest));
        let (alone, ram_alone) = play(scenario(folder.path(), keys, &format!("{opening}, {rest}")));
        assert_eq!(
            shared.failure.is_some(),
            alone.failure.is_some(),
            "{:?}",
            shared.failure
        );
        assert_eq!((shared.frames, shared.cycles), (alone.frames, alone.cycles));
        assert!(ram == ram_alone, "the memory differs after {rest}");
        shared
    };
    rests.iter().map(both_ways).collect()
}

fn not_played(outcomes: &[Outcome]) -> Vec<Option<u64>> {
    outcomes.iter().map(|it| it.frames_not_played).collect()
}

#[test]
fn a_run_from_a_saved_state_ends_as_one_that_played_it_all() {
    let guest = program(&format!(
        "loop: jsr next_frame | lda $dc04 | clc | adc SUM | adc $dc00 | adc $dc01 | sta SUM | sta $400 | jmp loop
         SUM: .byte 0 | {NEXT_FRAME}"
    ));
    let opening = r#"{"frames": 20}, {"remember": "early"}, {"hold_joy": "left"},
        {"hold_joy": "up", "port": 1}, {"key": "A"}"#;
    let rests = [
        r#"{"expect_text": "ready"}, {"frames": 9}"#,
        r#"{"release_joy": "left"}, {"frames": 9}, {"expect_change": "early"}"#,
        r#"{"reset": "power"}, {"frames": 9}"#,
        r#"{"expect_text": "never"}"#,
    ];
    let outcomes = play_after(&guest, "", opening, &rests);
    assert_eq!(not_played(&outcomes), [None, Some(26), Some(26), Some(26)]);
    outcomes[..3].iter().try_for_each(Outcome::result).unwrap();
    assert_fails(&outcomes[3], r#"{"key": "A"}"#);
}

/// For each key it reads the drive's status, writes a file of that name, and reads the status
/// again. `halfway` runs while the file is open. Open ROMs' CLOSE does not tell the drive.
fn scribe(halfway: &str) -> Program {
    program(&format!(
        "loop: jsr key | sta name | jsr status
         lda #2 | ldx #8 | ldy #2 | jsr $ffba | lda #5 | ldx #<name | ldy #>name | jsr $ffbd | jsr $ffc0
         ldx #2 | jsr $ffc9 | fill: lda #$41 | jsr $ffd2 | inc count | bne fill | jsr $ffcc | {halfway}
         lda #8 | jsr $ffb1 | lda #$e2 | jsr $ff93 | jsr $ffae | lda #2 | jsr $ffc3 | jsr status | jmp loop
         count: .byte 0
         key: jsr $ffe4 | beq key | rts
         status: lda #$f | ldx #8 | ldy #$f | jsr $ffba | lda #0 | jsr $ffbd | jsr $ffc0 | ldx #$f | jsr $ffc6
         more: jsr $ffcf | jsr $ffd2 | cmp #$d | bne more | jsr $ffcc | lda #$f | jmp $ffc3
         name: {}",
        bytes(*b"?,S,W")
    ))
}

/// The key stays down, since a change of input can upset the virtual drive.
fn press(key: char) -> String {
    format!(r#"{{"key": "{key}", "hold": 60}}"#)
}

#[test]
fn each_run_gets_the_disk_and_the_drive_as_the_opening_left_them() {
    let opening = format!(r#"{{"frames": 5}}, {}"#, press('a'));
    let rests = [
        &format!(r#"{}, {{"expect_file": "b"}}"#, press('b'))[..],
        &format!(
            r#"{}, {{"expect_file": "a"}}, {{"expect_no_file": "b"}}"#,
            press('c')
        ),
    ];
    let outcomes = play_after(&scribe(""), r#""disk": {},"#, &opening, &rests);
    outcomes.iter().try_for_each(Outcome::result).unwrap();
    assert_eq!(not_played(&outcomes), [None, Some(68)]);
}

#[test]
fn input_while_a_file_is_open_leaves_its_blocks_taken() {
    let steps = format!(r#"{{"frames": 5}}, {}, {}"#, press('a'), press('b'));
    let scenario = scenario("".as_ref(), r#""disk": {},"#, &steps);
    let outcome = Player::new(&vice()).drive(&scribe("jsr key"), &scenario, Video::Pal, |c64| {
        let disk = c64.machine().disk()?;
        assert_eq!(disk.free_blocks(), 664 - 2);
        assert_eq!(disk.read("a")?.map(|it| it.len()), Some(256));
        Ok(())
    });
    outcome.result().unwrap();
}

#[test]
fn an_opening_that_leaves_a_file_open_or_fails_is_played_by_each() {
    let opening = format!(
        r#"{{"frames": 5}}, {}, {{"expect_no_file": "a"}}"#,
        press('a')
    );
    let rest = &format!(r#"{}, {{"expect_file": "a"}}"#, press('b'))[..];
    let outcomes = play_after(
        &scribe("jsr key"),
        r#""disk": {},"#,
        &opening,
        &[rest, rest],
    );
    outcomes.iter().try_for_each(Outcome::result).unwrap();
    assert_eq!(not_played(&outcomes), [None; 2]);

    for outcome in play_after(&prompt(), "", r#"{"expect_text": "never"}"#, &[rest, rest]) {
        assert_fails(&outcome, "opening.json:1");
    }
}
