//! Guests and emulators that go wrong.

use c64_harness::{ErrorKind, Monkey, Player, Program, Scenario, Setup, Video};
use c64_symbols::Line;

use crate::guest::{JAM, NEXT_FRAME, assemble, program};
use crate::{assert_fails, play, prompt, start, vice};

#[test]
fn a_panic_fails_at_once_with_its_file_and_line() {
    let (bytes, mut symbols) = assemble("main: nop | jsr c64_panic | c64_panic: jmp c64_panic");
    symbols.lines.push(Line {
        address: 0x80e,
        size: 3,
        file: "src/main.rs".into(),
        line: 7,
    });
    let guest = Program::from_prg(bytes).unwrap().with_symbols(symbols);
    let outcome = play(&guest, "", r#"{"frames": 500}"#);
    assert_fails(
        &outcome,
        "test.json:1: the program panicked at src/main.rs:7 ($080E), in main",
    );
    assert_eq!(outcome.result().unwrap_err().kind(), ErrorKind::Panic);
    assert!(outcome.frames < 5);
}

#[test]
fn code_that_runs_before_main_is_no_panic() {
    let loader = program("c64_panic: nop | main: nop | idle: jmp idle");
    play(&loader, "", r#"{"frames": 10}"#).result().unwrap();
}

#[test]
fn a_jam_names_its_address_and_keeps_failing() {
    let mut c64 = start(&program(&format!("nop | bad: {JAM}")), &Setup::default());
    let error = c64.frames(100).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Jam);
    assert_eq!(error.to_string(), "the processor jammed at $080E, in bad");
    assert_eq!(c64.frames(1).unwrap_err().kind(), ErrorKind::Jam);
}

#[test]
fn a_full_stack_is_an_overflow_and_a_store_to_its_page_is_not() {
    for (source, overflows) in [
        ("deeper: jsr deeper", true),
        ("pha | deeper: jsr deeper", true),
        (
            "ldy #8 | clear: sta $ff,y | dey | bne clear | idle: jmp idle",
            false,
        ),
    ] {
        let failure = start(&program(source), &Setup::default()).frames(10).err();
        assert_eq!(
            failure.map(|it| it.kind()),
            overflows.then_some(ErrorKind::StackOverflow)
        );
    }
}

#[test]
fn a_wait_that_runs_out_says_what_the_screen_reads() {
    let outcome = play(&prompt(), "", r#"{"wait_text": "never", "timeout": 20}"#);
    assert_fails(
        &outcome,
        "the wait ran out after 20 frames: \"never\" is not on the screen",
    );
    assert_fails(&outcome, "| READY.");
    assert_eq!(outcome.frames, 20);
}

/// Counts frames, and does `then` once RETURN has been down and the stick in port 2 pushed up after.
fn trap(then: &str) -> Program {
    program(&format!(
        "main: sei | lda #$fe | sta $dc00
         locked: jsr frame | lda $dc01 | and #$02 | bne locked | lda #$ff | sta $dc00
         armed: jsr frame | lda $dc00 | and #$01 | bne armed | {then}
         frame: jsr next_frame | c64_frame_begin: nop | c64_frame_end: rts | {NEXT_FRAME}"
    ))
}

#[test]
fn the_monkey_saves_what_it_finds_as_a_scenario_that_finds_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let (player, finding) = (Player::new(&vice()), folder.path().join("found.json"));
    for (fault, message) in [
        (JAM, "jammed"),
        ("hang: jmp hang", "no end of a frame's work"),
    ] {
        let found = Monkey::new(1, 5000).play(&player, &trap(fault), Video::Pal, &finding);
        assert_fails(&found, message);
        let again = player.play(&trap(fault), &Scenario::read(&finding).unwrap(), Video::Pal);
        assert_fails(&again, message);
        assert_eq!((again.frames, again.cycles), (found.frames, found.cycles));
    }
}

#[test]
fn the_monkey_starts_a_program_again_that_quits() {
    let folder = tempfile::tempdir().unwrap();
    let finding = folder.path().join("found.json");
    let outcome = Monkey::new(1, 700).play(
        &Player::new(&vice()),
        &trap("jmp ($fffc)"),
        Video::Pal,
        &finding,
    );
    outcome.result().unwrap();
    assert!(!finding.exists());
    let since_reset = outcome.cycles.unwrap() / u64::from(Video::Pal.cycles_per_frame());
    assert!(
        outcome.frames >= 700 && since_reset < outcome.frames,
        "{outcome}"
    );
}

#[cfg(unix)]
mod processes {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;

    fn signal(name: &str, process: u32) {
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill -{name} {process}")]);
        assert!(kill.status().unwrap().success());
    }

    /// Where no process collects orphans, as in many containers, the dead stay listed as zombies.
    fn is_running(process: u32) -> bool {
        let mut probe = Command::new("sh");
        probe
            .args(["-c", &format!("kill -0 {process}")])
            .stderr(Stdio::null());
        let status = std::fs::read_to_string(format!("/proc/{process}/status"));
        probe.status().unwrap().success() && !status.is_ok_and(|it| it.contains("(zombie)"))
    }

    #[test]
    fn an_emulator_that_dies_or_stops_answering_is_named_as_the_cause() {
        for (name, cause) in [
            ("KILL", "the emulator died (signal: 9"),
            ("STOP", "stopped answering"),
        ] {
            let mut c64 = start(
                &prompt(),
                &Setup::default().patience(Duration::from_secs(5)),
            );
            signal(name, c64.process_id());
            let error = c64.frames(10).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Emulator);
            assert!(error.to_string().contains(cause), "{error}");
            assert!(!is_running(c64.process_id()));
        }
    }

    /// Runs itself as the process to be killed.
    #[test]
    fn the_emulator_does_not_outlive_a_test_that_is_killed() {
        const VICTIM: &str = "C64_HARNESS_VICTIM";
        if std::env::var_os(VICTIM).is_some() {
            let mut c64 = start(&prompt(), &Setup::default());
            println!("\nemulator {}", c64.process_id());
            return c64.frames(10_000).unwrap();
        }
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--nocapture", "does_not_outlive_a_test_that_is_killed"])
            .env(VICTIM, "1")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let emulator = lines.find_map(|line| line.unwrap().strip_prefix("emulator ")?.parse().ok());
        assert!(is_running(emulator.unwrap()));
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert!((0..300).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            !is_running(emulator.unwrap())
        }));
    }
}
