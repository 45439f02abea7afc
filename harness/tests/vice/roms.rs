//! Other ROMs, a true drive and further hardware. The ROMs here are altered copies of Open ROMs.

use std::fs;
use std::path::Path;

use c64_harness::{Player, RomChoice, Roms, Video};

use crate::{assert_fails, foreign, play, scenario, vice};

/// Writes ROMs that, like Commodore's, take two seconds to start and wipe BASIC's memory meanwhile,
/// and one for a drive that only holds the bus's DATA line low.
fn write_roms(folder: &Path, [kernal, basic, chargen, drive]: [&str; 4]) {
    #[rustfmt::skip]
    const SLOW_START: [u8; 25] = [
        0x78, 0xa9, 6, 0xca, 0xd0, 0xfd, 0x88, 0xd0, 0xfa, // sei; lda #6; wait for a third of a second
        0x38, 0xe9, 1, 0xd0, 0xf5,                         // six times
        0x9d, 0x00, 0x08, 0xca, 0xd0, 0xfa,                // wipe $0800-$08FF
        0x4c, 0xe2, 0xfc, 0, 0,                            // jmp $fce2
    ];
    // lda #$1a; sta $1802; lda #2; sta $1800; wait
    const HOLD_DATA: [u8; 12] = [
        0xa9, 0x1a, 0x8d, 2, 0x18, 0xa9, 2, 0x8d, 0, 0x18, 0xd0, 0xfe,
    ];
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    let vice = vice();
    let mut image = fs::read(&vice.roms().kernal).unwrap();
    // The tape routines' messages, or any other text that is never shown here, give the room.
    let room = image.windows(10).position(|it| it == b"PRESS PLAY");
    let room = room
        .or(image.windows(25).position(|it| it == [0; 25]))
        .unwrap();
    image[room..][..23].copy_from_slice(&SLOW_START[..23]);
    image[0x1ffc..][..2].copy_from_slice(&(0xe000 + room as u16).to_le_bytes());
    write(kernal, &image);
    image = fs::read(&vice.roms().basic).unwrap();
    image[4..7].copy_from_slice(b"OUR");
    write(basic, &image);
    write(chargen, &fs::read(&vice.roms().chargen).unwrap());
    image = [0xc0, 0].repeat(0x2000);
    image[..12].copy_from_slice(&HOLD_DATA);
    image[0x3ffc..][..2].copy_from_slice(&[0, 0xc0]);
    write(drive, &image);
}

/// Keeps the level of the bus's DATA line in $02.
const WATCH_DATA: &str = "sei | lda #7 | sta $dd00 | look: lda $dd00 | and #$80 | sta 2 | jmp look";

type Damage = &'static dyn Fn(&Path);

const FLAT: [&str; 4] = ["kernal", "basic", "chargen", "dos1541ii"];

#[test]
fn a_folder_of_any_version_of_vice_or_a_flat_one_is_read() {
    let new = [
        "C64/kernal-901227-03.bin",
        "C64/basic-901226-01.bin",
        "C64/chargen-901225-01.bin",
        "DRIVES/dos1541ii-251968-03.bin",
    ];
    let old = ["C64/kernal", "C64/basic", "C64/chargen", "DRIVES/d1541II"];
    let renamed = ["KERNAL.ROM", "basic.bin", "chargen", "dos1541"];
    for names in [new, old, FLAT, renamed] {
        let folder = tempfile::tempdir().unwrap();
        write_roms(folder.path(), names);
        let roms = Roms::in_folder(&folder).unwrap();
        let found = [roms.kernal, roms.basic, roms.chargen, roms.drive.unwrap()];
        assert_eq!(found, names.map(|name| folder.path().join(name)));
    }
}

#[test]
fn bad_roms_are_refused_by_file_and_cause() {
    let refusal = |damage: Damage| {
        let folder = tempfile::tempdir().unwrap();
        write_roms(folder.path(), FLAT);
        damage(folder.path());
        let choice = RomChoice::Folder(folder.path().into());
        vice().find_roms(&choice, true).unwrap_err().to_string()
    };
    #[rustfmt::skip]
    let cases: [(Damage, _); 5] = [
        (&|it| fs::write(it.join("kernal"), [0; 8194]).unwrap(), "kernal: not a KERNAL ROM: it has 8194 bytes"),
        (&|it| fs::write(it.join("basic"), [0; 8192]).unwrap(), "basic: not a BASIC ROM: it would start at $0000"),
        (&|it| fs::remove_file(it.join("chargen")).unwrap(), "there is no character ROM"),
        (&|it| fs::remove_file(it.join("dos1541ii")).unwrap(), "there is no 1541 ROM"),
        (&|it| fs::remove_dir_all(it).unwrap(), "cannot look for ROMs"),
    ];
    for (damage, cause) in cases {
        let message = refusal(damage);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_program_outlives_a_test_of_memory_and_the_report_names_the_roms() {
    let folder = tempfile::tempdir().unwrap();
    write_roms(&folder.path().join("roms"), FLAT);
    let guest = foreign("lda #2 | sta $d020 | idle: jmp idle");
    let steps = r#"{"wait_colour": "red", "timeout": 9}"#;
    let scenario = scenario(folder.path(), r#""roms": "roms","#, steps);
    let player = Player::new(&vice());
    for video in [Video::Pal, Video::Ntsc] {
        let outcome = player.play(&guest, &scenario, video);
        outcome.result().unwrap();
        assert!(outcome.to_string().contains("the ROMs in /"), "{outcome}");
    }
    let outcome = player
        .roms(RomChoice::Open)
        .play(&guest, &scenario, Video::Pal);
    assert!(outcome.to_string().ends_with(", Open ROMs"), "{outcome}");
}

#[test]
fn a_true_drive_runs_its_rom_while_it_is_connected() {
    let folder = tempfile::tempdir().unwrap();
    write_roms(folder.path(), FLAT);
    let guest = foreign(WATCH_DATA);
    let data = |level| {
        format!(r#"{{"frames": 9}}, {{"key": "A"}}, {{"expect_value": "$02", "equals": {level}}}"#)
    };
    let (low, high) = (data(0), data(128));
    let steps = format!(r#"{low}, {{"disk": "disconnect"}}, {high}, {{"disk": "connect"}}, {low}"#);
    for drive in [8, 11] {
        let keys = format!(r#""roms": ".", "true_drive": true, "disk": {{}}, "drive": {drive},"#);
        let scenario = scenario(folder.path(), &keys, &steps);
        let outcome = Player::new(&vice()).play(&guest, &scenario, Video::Pal);
        outcome.result().unwrap();
        assert!(outcome.to_string().ends_with(", a true 1541"), "{outcome}");
    }
}

#[test]
fn a_true_drives_timer_interrupts_it_however_often_the_input_changes() {
    let folder = tempfile::tempdir().unwrap();
    write_roms(folder.path(), FLAT);
    // Every 512 interrupts the DATA line changes.
    let drive = c64_assembler::Code::assemble(
        0xc000,
        "sei | ldx #$ff | txs | lda #$1a | sta $1802 | lda #$40 | sta $1c0b | lda #$c0 | sta $1c0e
         lda #71 | sta $1c04 | lda #0 | sta $1c05 | cli | idle: inc $10,x | jmp idle
         tick: bit $1c04 | inc 0 | bne done | inc 1 | lda 1 | and #2 | sta $1800 | done: rti",
    );
    let drive = drive.unwrap();
    let mut image = drive.bytes;
    image.resize(0x3ffc, 0);
    image.extend(
        [0xc000, drive.labels["tick"]]
            .map(u16::to_le_bytes)
            .concat(),
    );
    fs::write(folder.path().join(FLAT[3]), image).unwrap();
    let guest = foreign(WATCH_DATA);
    let steps = r#"{"repeat": 150, "steps": [{"key": "A", "hold": 1, "gap": 1}]},
        {"wait_value": "$02", "equals": 0}, {"wait_value": "$02", "equals": 128}"#;
    let keys = r#""roms": ".", "true_drive": true, "disk": {},"#;
    let scenario = scenario(folder.path(), keys, steps);
    let outcome = Player::new(&vice()).play(&guest, &scenario, Video::Pal);
    outcome.result().unwrap();
}

#[test]
fn a_ram_expansion_keeps_what_it_is_given_across_input() {
    // Byte $02 goes to bank 7 at once, and comes back to $03 on a key.
    let guest = foreign(
        "lda #$5a | sta 2 | lda #0 | sta 3 | ldx #2 | lda #$90 | jsr move
         wait: jsr $ffe4 | beq wait | ldx #3 | lda #$91 | jsr move | idle: jmp idle
         move: stx $df02 | ldx #0 | stx $df03 | stx $df04 | stx $df05 | stx $df08 | inx | stx $df07
         ldx #7 | stx $df06 | sta $df01 | rts",
    );
    let steps = r#"{"frames": 5}, {"key": "A"}, {"expect_value": "$03", "equals": "$5A"}"#;
    play(&guest, r#""reu": 512,"#, steps).result().unwrap();
    assert_fails(&play(&guest, "", steps), "$03 is 0");
    let by_options = r#""vice_options": ["-reu", "-reusize", "1024"],"#;
    play(&guest, by_options, steps).result().unwrap();
    assert_fails(
        &play(&guest, r#""vice_options": ["-no-such"],"#, steps),
        "-no-such",
    );
}
