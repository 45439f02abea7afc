//! Programs that have crashed or never ran, which no run may pass.

use c64_harness::{ErrorKind, Monkey, Outcome, Player, Program, Scenario, Video};

use crate::guest::{JAM, assemble, bytes, program};
use crate::{assert_fails, foreign, play, vice};

const ON_A_KEY: &str = "wait: jsr $ffe4 | beq wait |";
const BLAME: &str = "The likely cause is that it ran on Open ROMs";

fn monkey(program: &Program, frames: u32) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let (player, finding) = (Player::new(&vice()), folder.path().join("found.json"));
    let found = Monkey::new(1, frames).play(&player, program, Video::Pal, &finding);
    if found.failure.is_some() {
        let again = player.play(program, &Scenario::read(&finding).unwrap(), Video::Pal);
        assert!(
            again.failure.is_some() && again.cycles == found.cycles,
            "{again}"
        );
    }
    found
}

/// A program of one line, number 10.
fn basic(line: &[u8]) -> Program {
    let next = 0x0806 + line.len() as u8 as u16;
    Program::from_prg([&[1, 8], &next.to_le_bytes(), &[10, 0], line, &[0; 3]].concat()).unwrap()
}

fn message(outcome: &Outcome) -> String {
    outcome.result().unwrap_err().to_string()
}

#[test]
fn a_brk_fails_the_monkey_and_is_not_laid_to_the_roms() {
    let outcome = monkey(&foreign(&format!("{ON_A_KEY} brk | brk")), 300);
    assert_fails(&outcome, "the program crashed into a BRK at $0812");
    assert_eq!(outcome.result().unwrap_err().kind(), ErrorKind::Crash);
    assert!(!message(&outcome).contains(BLAME));
}

#[test]
fn a_brk_that_is_meant_is_no_crash() {
    let steps = r#"{"frames": 5}, {"key": "STOP+RESTORE"}, {"wait_prompt": true}"#;
    let own_handler =
        "lda #<back | sta $316 | lda #>back | sta $317 | brk | nop | rts | back: jmp $ea81";
    for (source, keys) in [
        (own_handler, ""),
        ("jmp $fe66", ""),
        ("brk", r#""allow_crash": true,"#),
    ] {
        play(&foreign(source), keys, steps).result().unwrap();
    }
}

#[test]
fn an_error_of_basic_fails_a_run_and_names_open_roms() {
    // 10 GOTO 99
    let outcome = play(&basic(b"\x8999"), "", r#"{"frames": 50}"#);
    assert_fails(
        &outcome,
        "BASIC stopped with ?UNDEF'D STATEMENT ERROR IN 10",
    );
    assert_fails(&outcome, BLAME);
    assert_fails(&outcome, "--roms DIR");
    // 10 END, and then a slip at the prompt.
    let typed = r#"{"wait_prompt": true}, {"type": "goto 9\n"}, {"wait_text": "error"}"#;
    play(&basic(b"\x80"), "", typed).result().unwrap();
}

#[test]
fn open_roms_are_named_only_where_something_points_at_them() {
    let never = r#"{"wait_text": "never", "timeout": 5}"#;
    let calls_a_missing_routine = "idle: jmp idle | jsr $bddd";
    let outcome = play(&foreign(calls_a_missing_routine), "", never);
    assert_fails(&outcome, &format!("{BLAME}: it calls the routine at $BDDD"));
    // 10 POKE 2, 0: SYS 65409
    let starter = basic(b"\x972,0:\x9e65409");
    for innocent in [
        foreign("idle: jmp idle"),
        starter,
        program(calls_a_missing_routine),
    ] {
        assert!(!message(&play(&innocent, "", never)).contains(BLAME));
    }
}

#[test]
fn a_fast_loader_on_the_virtual_drive_is_told_of_the_true_one() {
    let loader = foreign(&format!("idle: jmp idle | {}", bytes(*b"W-M")));
    let never = r#"{"wait_text": "never", "timeout": 5}"#;
    assert_fails(&play(&loader, r#""disk": {},"#, never), "--true-drive");
    assert!(!message(&play(&loader, "", never)).contains("--true-drive"));
}

#[test]
fn the_monkey_fails_what_is_not_running_and_starts_again_what_ends() {
    let no_basic_line = Program::from_prg([0x00, 0xc0, 0x60]).unwrap();
    assert_fails(&monkey(&no_basic_line, 300), "the program is not running");

    let outcome = monkey(&foreign(&format!("{ON_A_KEY} rts")), 200);
    outcome.result().unwrap();
    let since_reset = outcome.cycles.unwrap() / u64::from(Video::Pal.cycles_per_frame());
    assert!(since_reset < outcome.frames, "{outcome}");
}

#[test]
fn the_panic_screen_fails_a_run_that_has_no_symbols() {
    let line = bytes(*b"P\x01\x0e\x09\x03 \x01\x14 $12AB");
    let source = format!(
        "ldx #$d | copy: lda line,x | sta $59d,x | dex | bpl copy | idle: jmp idle | line: {line}"
    );
    let outcome = play(
        &Program::from_prg(assemble(&source).0).unwrap(),
        "",
        r#"{"frames": 50}"#,
    );
    assert_fails(&outcome, "Panic at $12AB");
    assert_eq!(outcome.result().unwrap_err().kind(), ErrorKind::Panic);
}

#[test]
fn a_monkey_keeps_the_finding_that_it_comes_after() {
    let folder = tempfile::tempdir().unwrap();
    let (finding, text) = (
        folder.path().join("found.json"),
        r#"{"version": 1, "steps": []}"#,
    );
    std::fs::write(&finding, text).unwrap();
    let guest = foreign(&format!("{ON_A_KEY} {JAM}"));
    let monkey = Monkey::new(1, 300).after(&finding);
    let outcome = monkey.play(&Player::new(&vice()), &guest, Video::Pal, &finding);
    assert_fails(&outcome, "found.again.json");
    assert_eq!(std::fs::read_to_string(finding).unwrap(), text);
}
