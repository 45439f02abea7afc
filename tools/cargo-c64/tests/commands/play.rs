//! `cargo c64 play` and `pictures`, on what `build` makes.

use std::fs;

use tempfile::TempDir;

use crate::build::{border_crate, cargo_c64, outcome};

/// Takes the border's colour from a long table, and panics when fire is pressed.
const TABLE: &str = "#![no_std]
#![no_main]

#[used]
static TABLE: [u8; 9000] = [5; 9000];

#[unsafe(no_mangle)]
extern \"C\" fn main() {
    unsafe { (0xD020 as *mut u8).write_volatile((&raw const TABLE[8999]).read_volatile()) }
    while unsafe { (0xDC00 as *const u8).read_volatile() } & 0x10 != 0 {}
    panic!()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
";

fn table_crate(steps: &str) -> TempDir {
    let folder = border_crate();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("src/main.rs", TABLE);
    write(
        "Cargo.toml",
        "[package]\nname = \"table\"\nedition = \"2024\"\nmetadata.c64.demo = \"s.json\"",
    );
    write(
        "s.json",
        &format!(r#"{{"version": 1, "steps": [{steps}]}}"#),
    );
    folder
}

#[test]
fn a_build_is_crunched_unless_asked_not_to_be_and_its_symbols_hold_either_way() {
    let folder = table_crate(
        r#"{"wait_colour": "green", "timeout": 30}, {"screenshot": "green.png"},
           {"expect_value": "TABLE", "offset": 8999, "equals": 5}, {"joy": "fire"}"#,
    );
    let run = |arguments: &str| outcome(&mut cargo_c64(folder.path(), arguments));
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    run("build --out small.prg").succeeds_with(&["Crunched from"]);
    run("build --out large.prg --no-crunch").succeeds_with(&[]);
    assert!(read("small.prg").len() < 1000 && read("large.prg").len() > 9000);
    for name in ["small", "large"] {
        let reports = format!("--junit {name}.xml --html {name}.html --output failed");
        run(&format!("play {name}.prg --script s.json {reports}"))
            .fails_with(&["s.json:2: the program panicked at src/main.rs:11"]);
        let text = |kind| String::from_utf8(read(&format!("{name}.{kind}"))).unwrap();
        assert!(text("xml").contains(r#" type="Panic">"#));
        assert!(text("html").contains("green.png"));
    }
    assert!(read("green.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_demonstration_is_recorded_and_one_that_fails_replaces_nothing() {
    let folder = table_crate(r#"{"frames": 50}, {"frames": 10}, {"screenshot": "stray.png"}"#);
    let pictures = || outcome(&mut cargo_c64(folder.path(), "pictures"));
    pictures().succeeds_with(&["table.gif"]);
    let films = folder.path().join("docs/pictures");
    assert_eq!(fs::read_dir(&films).unwrap().count(), 1);
    let film = fs::read(films.join("table.gif")).unwrap();
    // 768 x 544
    assert!(film.starts_with(b"GIF89a\x00\x03\x20\x02"));
    // One picture for a fifth of a second: the first step is left out.
    let delays = film.windows(6).filter(|it| it.starts_with(b"\x21\xf9\x04"));
    assert_eq!(delays.map(|it| it[4]).collect::<Vec<_>>(), [20]);

    let failing = r#"{"version": 1, "steps": [{"joy": "fire", "hold": 30}]}"#;
    fs::write(folder.path().join("s.json"), failing).unwrap();
    pictures().fails_with(&["cannot record table", "panicked"]);
    assert!(fs::read(films.join("table.gif")).unwrap() == film);
}
