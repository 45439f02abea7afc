//! Disks, their faults, and cartridges.

use c64_harness::{Disk, Player, Program, Setup, Video};

use crate::guest::{assemble, bytes, program};
use crate::{assert_fails, play, scenario, start, vice};

/// On each press of SPACE it saves a file `HI` that holds "DATA" to `drive`, and puts the two
/// digits of the drive's status, or 99 if there is no drive, in the top left corner.
fn saver(drive: u8) -> String {
    format!(
        "again: jsr $ffe4 | cmp #$20 | bne again | lda #$39 | sta $400 | sta $401
         lda #1 | ldx #{drive} | ldy #0 | jsr $ffba | lda #2 | ldx #<name | ldy #>name | jsr $ffbd
         lda #<text | sta $fb | lda #>text | sta $fc | lda #$fb | ldx #<end | ldy #>end | jsr $ffd8
         lda #0 | sta $90 | lda #{drive} | jsr $ffb1 | lda #$6f | jsr $ff93 | jsr $ffae | lda $90 | bmi done
         lda #{drive} | jsr $ffb4 | lda #$6f | jsr $ff96 | jsr $ffa5 | sta $400 | jsr $ffa5 | sta $401
         rest: jsr $ffa5 | cmp #$d | bne rest | jsr $ffab
         done: lda #1 | sta $d800 | sta $d801 | jmp again
         name: {} | text: {} | end: nop",
        bytes(*b"HI"),
        bytes(*b"DATA")
    )
}

fn save(status: &str) -> String {
    format!(r#"{{"key": "SPACE", "gap": 80}}, {{"expect_text": "{status}", "in": [0, 0, 16, 8]}}"#)
}

#[test]
fn every_fault_of_a_drive_reaches_the_guest() {
    let steps = [
        r#"{"frames": 10}"#,
        &save("26"),
        r#"{"expect_no_file": "hi"}, {"disk": "unprotect"}, {"disk": "eject"}"#,
        &save("74"),
        r#"{"disk": "disconnect"}"#,
        &save("99"),
        r#"{"disk": "connect"}, {"disk": "insert"}, {"reset": "power"}, {"frames": 10}"#,
        &save("00"),
        r#"{"expect_file": "hi", "contains": "data"}, {"reset": "power"}, {"frames": 10}"#,
        &save("63"),
        r#"{"disk": {"free_blocks": 0}}"#,
        r#"{"key": "SPACE", "gap": 80}, {"expect_no_text": "00", "in": [0, 0, 16, 8]}"#,
    ];
    let keys = r#""disk": {}, "protected": true,"#;
    play(&program(&saver(8)), keys, &steps.join(",\n"))
        .result()
        .unwrap();
}

#[test]
fn a_disk_boots_from_drive_8_or_9_and_its_file_is_never_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game Disk.D64");
    for drive in [8, 9] {
        let mut disk = Disk::blank();
        disk.add_prg("saver", &assemble(&saver(drive)).0).unwrap();
        std::fs::write(&path, disk.as_bytes()).unwrap();
        let steps = format!(
            r#"{{"frames": 5}}, {{"expect_value": "$BA", "equals": {drive}}}, {}, {{"expect_file": "HI"}},
               {{"reset": "power"}}, {{"frames": 5}}, {}"#,
            save("00"),
            save("63")
        );
        let scenario = scenario(folder.path(), &format!(r#""drive": {drive},"#), &steps);
        let outcome =
            Player::new(&vice()).play(&Program::open(&path).unwrap(), &scenario, Video::Pal);
        outcome.result().unwrap();
        assert!(std::fs::read(&path).unwrap() == disk.as_bytes());
    }
}

#[test]
fn a_check_of_a_file_says_what_the_disk_has() {
    let outcome = play(
        &crate::prompt(),
        r#""disk": {},"#,
        r#"{"expect_file": "scores"}"#,
    );
    assert_fails(&outcome, r#"the disk has no "scores", but []"#);
}

#[test]
fn a_cartridge_starts_and_starts_again_after_a_reset() {
    let mut rom = vec![0x09, 0x80, 0x09, 0x80, 0xc3, 0xc2, 0xcd, b'8', b'0'];
    // inc $02; jmp *
    rom.extend([0xe6, 0x02, 0x4c, 0x0b, 0x80]);
    rom.resize(0x2000, 0);
    let mut file = b"C64 CARTRIDGE   \0\0\0\x40\x01\0\0\0\0\x01".to_vec();
    file.resize(0x40, 0);
    file.extend(b"CHIP\0\0\x20\x10\0\0\0\0\x80\0\x20\0");
    file.extend(rom);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.crt");
    std::fs::write(&path, &file).unwrap();
    let mut c64 = start(&Program::open(&path).unwrap(), &Setup::default());
    let starts = c64.ram(2, 1).unwrap()[0];
    c64.reset().unwrap();
    assert_eq!(c64.ram(2, 1).unwrap(), [starts.wrapping_add(1)]);
    assert!(!c64.has_quit());

    std::fs::write(&path, &file[..0x48]).unwrap();
    let error = Program::open(&path).unwrap_err().to_string();
    assert!(
        error.contains("game.crt: the cartridge is cut off"),
        "{error}"
    );
}
