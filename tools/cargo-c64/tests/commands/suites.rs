//! `cargo c64 play` on other people's programs: folders of scenarios, ROMs, and its own outputs.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::build::{border_crate, cargo_c64, outcome};
use crate::stand_ins::{Machine, Outcome, real_vice};

/// `10 PRINT "HELLO"`
const HELLO: &[u8] = b"\x01\x08\x0e\x08\x0a\x00\x99\"HELLO\"\0\0\0";

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn scenario(keys: &str, steps: &str) -> String {
    format!(r#"{{"version": 1, {keys} "steps": [{steps}]}}"#)
}

fn with_hello() -> TempDir {
    let folder = border_crate();
    write(folder.path(), "hello.prg", HELLO);
    write(folder.path(), "s.json", scenario("", r#"{"frames": 2}"#));
    folder
}

/// With a data folder of its own, in which VICE looks for ROMs.
fn run(folder: &TempDir, arguments: &str) -> Outcome {
    let mut command = cargo_c64(folder.path(), arguments);
    command.env("C64_OPEN_ROMS", real_vice().roms().kernal.parent().unwrap());
    outcome(command.env("XDG_DATA_HOME", folder.path().join("data")))
}

#[test]
fn files_and_folders_of_scenarios_give_one_report_of_each_kind() {
    let folder = with_hello();
    let write = |name, text| write(folder.path(), name, text);
    write(
        "tests/parts/up.json",
        scenario("", r#"{"wait_text": "hello"}"#),
    );
    let after = r#""after": "parts/up.json","#;
    write(
        "tests/a.json",
        scenario(after, r#"{"expect_text": "hello"}"#),
    );
    write(
        "tests/s.json",
        scenario(after, r#"{"expect_text": "goodbye"}"#),
    );
    write("tests/wrong.json", scenario("", r#"{"kye": "A"}"#));
    let options = "--junit r.xml --html r.html --output failed --roms open";
    run(
        &folder,
        &format!("play --script tests s.json tests/a.json hello.prg {options}"),
    )
    .fails_with(&[
        "a (pal) passed",
        "\ns (pal) passed",
        "tests/s (pal) FAILED",
        "from a saved state",
        "tests/wrong.json:1: unknown step",
        "2 of 4 runs failed",
    ]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("r.xml").contains(r#"tests="4" skipped="0" failures="2""#));
    assert!(read("r.html").contains("2 passed, 2 failed"));
    run(&folder, "play hello.prg --script src").fails_with(&["src has no scenario"]);
}

#[test]
fn no_output_replaces_an_input_under_any_spelling() {
    let folder = with_hello();
    let path = |name| folder.path().join(name);
    write(folder.path(), "hello.lbl", "al 0801 .start\n");
    write(
        folder.path(),
        "outer.json",
        scenario("", r#"{"include": "s.json"}"#),
    );
    write(
        folder.path(),
        "shot.json",
        scenario("", r#"{"screenshot": "link"}"#),
    );
    write(
        folder.path(),
        "film.json",
        scenario("", r#"{"record": "film.json"}"#),
    );
    std::os::unix::fs::symlink("hello.prg", path("link")).unwrap();
    fs::hard_link(path("s.json"), path("twin")).unwrap();
    let inputs = [
        "hello.prg",
        "s.json",
        "hello.lbl",
        "film.json",
        "src/main.rs",
    ];
    let before = inputs.map(|name| fs::read(path(name)).unwrap());
    for arguments in [
        "hello.prg --script s.json --gif link",
        "hello.prg --script s.json --junit new/../hello.prg",
        "hello.prg --script outer.json --html twin",
        "hello.prg --script s.json --labels hello.lbl --html ./hello.lbl",
        "hello.prg --script shot.json",
        "hello.prg --script film.json",
        "border --script s.json --junit src/main.rs",
    ] {
        run(&folder, &format!("play {arguments}")).fails_with(&["is the source"]);
    }
    run(&folder, "play hello.prg --script s.json --junit r --html r").fails_with(&["two outputs"]);
    assert!(inputs.map(|name| fs::read(path(name)).unwrap()) == before);
}

/// Copies Open ROMs to `place`, signed as if they were another maker's.
pub fn write_other_roms(place: &Path) {
    let vice = real_vice();
    let [kernal, basic, chargen] = [
        &vice.roms().kernal,
        &vice.roms().basic,
        &vice.roms().chargen,
    ];
    let mut signed = fs::read(basic).unwrap();
    signed[4..7].copy_from_slice(b"OUR");
    write(place, "basic", signed);
    write(place, "kernal", fs::read(kernal).unwrap());
    write(place, "chargen", fs::read(chargen).unwrap());
}

#[test]
fn a_vice_that_exits_on_an_option_of_gtk_builds_plays() {
    let (folder, real) = (with_hello(), real_vice().emulator().display().to_string());
    let script = format!(r#"case "$*" in *refreshonbreak*) exit 1;; esac; exec '{real}' "$@""#);
    let machine = Machine::bare().with("x64sc", &script);
    let mut play = cargo_c64(folder.path(), "play hello.prg --script s.json");
    outcome(play.env("C64_VICE", machine.path("bin"))).succeeds_with(&["passed"]);
}

#[test]
fn the_roms_of_vice_are_found_for_others_programs_and_not_used_for_ours() {
    let folder = with_hello();
    write_other_roms(&folder.path().join("data/vice/C64"));
    let play = |what| run(&folder, &format!("play {what} --script s.json"));
    play("hello.prg").succeeds_with(&["the ROMs in", "data/vice/C64"]);
    play("hello.prg --roms open").succeeds_with(&[", Open ROMs"]);
    let source = fs::read_to_string(folder.path().join("src/main.rs")).unwrap();
    write(
        folder.path(),
        "src/main.rs",
        source + "#[used] static LONG: [u8; 3000] = [1; 3000];",
    );
    run(&folder, "build --out ours.prg").succeeds_with(&["Crunched from"]);
    fs::remove_file(folder.path().join("ours.symbols.json")).unwrap();
    play("ours.prg").succeeds_with(&[", Open ROMs"]);
    play("ours.prg --roms data/vice").succeeds_with(&["the ROMs in"]);
    play("hello.prg --true-drive").fails_with(&["there is no 1541 ROM"]);
    play("hello.prg --roms src").fails_with(&["src: there is no KERNAL ROM"]);
}

#[test]
fn a_scenarios_disk_has_the_games_files_unless_it_is_to_be_blank() {
    let folder = with_hello();
    let script = r#"fn main() {
        let disk = std::path::Path::new(&std::env::var("OUT_DIR").unwrap()).join("disk");
        std::fs::create_dir_all(&disk).unwrap();
        std::fs::write(disk.join("levels.seq"), "built").unwrap();
    }"#;
    write(folder.path(), "build.rs", script);
    write(
        folder.path(),
        "Cargo.toml",
        "[package]\nname = \"levels\"\nedition = \"2024\"",
    );
    let steps = r#"{"expect_file": "levels", "contains": "built"},
        {"disk": {"seq": {"LEVELS": "hello.prg"}}}, {"expect_file": "levels", "contains": "hello"},
        {"disk": {"blank": true}}, {"expect_no_file": "levels"}"#;
    write(folder.path(), "s.json", scenario(r#""disk": {},"#, steps));
    run(&folder, "play levels --script s.json").succeeds_with(&["passed"]);
}
