//! `cargo c64 panic`, on what `dist` writes.

use std::fs;

use c64_symbols::Symbols;
use tempfile::TempDir;

use crate::build::{border_crate, cargo_c64, outcome};

/// A crate that panics in line 7, with its release in `out`. Its table makes crunching pay.
fn released() -> TempDir {
    let folder = border_crate();
    let main = folder.path().join("src/main.rs");
    let source = fs::read_to_string(&main).unwrap();
    let table = "#[used]\nstatic TABLE: [u8; 2000] = [5; 2000];";
    fs::write(&main, source.replace("(2) }", "(2) };\npanic!()") + table).unwrap();
    outcome(&mut cargo_c64(folder.path(), "dist --out out")).succeeds_with(&["symbol file"]);
    folder
}

#[test]
fn a_panic_is_seen_in_each_released_file() {
    let folder = released();
    let steps = r#"{"version": 1, "steps": [{"frames": 50}]}"#;
    fs::write(folder.path().join("s.json"), steps).unwrap();
    for kind in ["prg", "d64", "crt"] {
        let play = format!("play out/border.{kind} --script s.json --output failed");
        outcome(&mut cargo_c64(folder.path(), &play)).fails_with(&["panicked at src/main.rs:7 "]);
    }
}

#[test]
fn a_players_address_leads_to_its_line_and_a_wrong_one_is_refused() {
    let folder = released();
    let command = |arguments: &str| cargo_c64(folder.path(), arguments);
    let symbols = Symbols::read(&folder.path().join("out/border.symbols.json")).unwrap();
    let site = symbols.panics.unwrap()[0].address;

    let ask = |address: &str, program| outcome(command("panic").args([address, program]));
    for (address, program) in [
        (format!("Panic at ${site:04X}"), "out/border.prg"),
        (format!("${site:04X}"), "out/border.symbols.json"),
        (format!("0x{site:04x}"), "out/border.prg"),
        (format!("{site:04x}"), "border"),
    ] {
        ask(&address, program).succeeds_with(&["panicked at src/main.rs:7 ", "in main"]);
    }
    ask(&format!("{:04x}", site - 1), "out/border.prg").fails_with(&["is no panic site"]);
    ask("Panic at 234", "out/border.prg").fails_with(&["single quotes"]);
    ask("1234", "out/missing.prg").fails_with(&["out/missing.prg: No such file"]);
    fs::remove_file(folder.path().join("out/border.symbols.json")).unwrap();
    ask("1234", "out/border.prg").fails_with(&["has no out/border.symbols.json"]);
}

#[test]
fn an_address_that_two_parts_share_needs_its_part() {
    let part = |number: u8| {
        format!(
            r#"{{"number": {number}, "name": "Room", "symbols": [], "panics": [{{"address": 57344}}],
            "lines": [{{"address": 57344, "size": 3, "file": "room.rs", "line": {number}}}]}}"#
        )
    };
    let (folder, parts) = (TempDir::new().unwrap(), [2, 26].map(part).join(","));
    let file = format!(
        r#"{{"version": 2, "symbols": [], "lines": [], "panics": [], "parts": [{parts}]}}"#
    );
    fs::write(folder.path().join("game.symbols.json"), file).unwrap();
    let ask = |line| outcome(cargo_c64(folder.path(), "panic").args([line, "game.symbols.json"]));
    ask("Panic at $E000 in part 1A").succeeds_with(&["room.rs:26 "]);
    ask("E000").fails_with(&["in part 02 and in part 1A"]);
    ask("E000 in part 03").fails_with(&["is no panic site"]);
}
