//! From a crate to IR, for crates as people keep them.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use c64_toolchain::{Build, RUST_VERSION, Workspace};
use tempfile::TempDir;

const MAIN: &str = "#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern \"C\" fn main() {
    unsafe { (0xD020 as *mut u8).write_volatile(sample::colour()) }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
";

/// A crate outside the checkout, whose library decides what its binary stores.
fn sample(colour: u8, more_manifest: &str) -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("a crate, ")
        .tempdir()
        .unwrap();
    let manifest = format!("[package]\nname = \"sample\"\nedition = \"2024\"\n{more_manifest}");
    write(&folder, "Cargo.toml", &manifest);
    write(&folder, "src/main.rs", MAIN);
    write(&folder, "src/lib.rs", &library(colour));
    folder
}

fn library(colour: u8) -> String {
    format!("#![no_std]\npub fn colour() -> u8 {{ {colour} }}\n")
}

fn write(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[track_caller]
fn assert_stores(build: &Build, colour: u8) {
    let ir = build.ir().unwrap();
    assert!(ir.contains(&format!("store volatile i8 {colour},")), "{ir}");
}

#[test]
fn the_version_is_the_one_that_the_checkout_pins() {
    let pin = include_str!("../../../rust-toolchain.toml");
    assert!(pin.contains(&format!("channel = \"{RUST_VERSION}\"")));
}

#[test]
fn the_crates_own_profile_flags_and_toolchain_do_not_count() {
    let profile = "[profile.release]\nopt-level = 0\nlto = \"off\"\ncodegen-units = 16\n\
                   strip = true\n[profile.release.package.sample]\nopt-level = 1\ndebug = false";
    let folder = sample(5, profile);
    write(
        &folder,
        "rust-toolchain.toml",
        "[toolchain]\npath = \"/no/such/toolchain\"",
    );
    let config = "[build]\ntarget = \"no-such\"\nrustflags = [\"--no-such-flag\"]";
    write(&folder, ".cargo/config.toml", config);
    let ir = Build::manifest(folder.path()).ir().unwrap();
    for expected in [
        "store volatile i8 5,",
        " optsize ",
        "FullDebug",
        "DILocation(line: 6",
    ] {
        assert!(ir.contains(expected), "no {expected} in {ir}");
    }
    assert!(!folder.path().join("target").exists());
}

#[test]
fn every_build_is_of_the_source_as_it_is_now() {
    let folder = sample(1, "");
    let build = Build::manifest(folder.path().join("Cargo.toml"));
    assert_stores(&build, 1);
    assert_stores(&build, 1);
    write(&folder, "src/lib.rs", &library(2));
    assert_stores(&build, 2);
    write(
        &folder,
        "src/lib.rs",
        "#![no_std]\npub fn colour() -> u8 { purple }",
    );
    let error = build.ir().unwrap_err().to_string();
    assert!(error.contains("cannot find value `purple`"), "{error}");
}

#[test]
fn copies_of_one_crate_built_at_once_are_kept_apart() {
    let copies = [3, 4, 6].map(|colour| (sample(colour, ""), colour));
    std::thread::scope(|threads| {
        for (folder, colour) in &copies {
            // Older than any build, so that cargo would call it fresh.
            let source = fs::File::options()
                .write(true)
                .open(folder.path().join("src/lib.rs"));
            let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
            source.unwrap().set_modified(yesterday).unwrap();
            for _ in 0..2 {
                threads.spawn(|| assert_stores(&Build::manifest(folder.path()), *colour));
            }
        }
    });
}

#[test]
#[cfg(unix)]
fn nothing_is_written_to_a_read_only_folder() {
    let folder = sample(7, "");
    let mode = std::os::unix::fs::PermissionsExt::from_mode;
    fs::set_permissions(folder.path(), mode(0o555)).unwrap();
    assert_stores(&Build::manifest(folder.path()), 7);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    fs::set_permissions(folder.path(), mode(0o755)).unwrap();
}

#[test]
fn binaries_examples_and_features_are_chosen_by_name() {
    let folder = sample(
        1,
        "[features]\nloud = []\n[package.metadata.c64]\ndemo = \"show.json\"",
    );
    let storing = |value| MAIN.replace("sample::colour()", value);
    write(&folder, "src/bin/other.rs", &storing("8"));
    write(
        &folder,
        "examples/other.rs",
        &storing("9 + cfg!(feature = \"loud\") as u8"),
    );
    let build = || Build::manifest(folder.path());
    assert_stores(&build(), 1);
    assert_stores(&build().bin("other"), 8);
    assert_stores(&build().example("other"), 9);
    assert_stores(&build().example("other").feature("loud"), 10);
    assert!(build().demo().unwrap().unwrap().ends_with("show.json"));
    assert_eq!(build().bin("other").demo().unwrap(), None);
}

#[test]
fn a_wrong_name_gets_the_right_ones() {
    let kernels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bench");
    let cases = [
        (
            Build::manifest(&kernels),
            "choose one with --bin: actors, blocks",
        ),
        (
            Build::manifest(&kernels).bin("seive"),
            "has no bin `seive`; it has: actors",
        ),
        (Build::manifest(kernels.join("src")), "does not exist"),
        (Build::package("pong"), "too-high-too-low"),
        (Build::package("c64-symbols"), "has no bin target"),
    ];
    for (build, expected) in cases {
        let error = build.ir().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_game_is_a_package_with_a_no_std_binary() {
    let folder = sample(1, "");
    let cases = [
        ("\u{feff}#![no_std]\r\n", 1),
        (
            "//! A game.\n#![cfg_attr(\n    target_arch = \"avr\",\n    no_std,\n)]\n",
            1,
        ),
        ("//! #![no_std]\n#![deny(unsafe_code)]\nfn no_std() {}\n", 0),
    ];
    for (source, games) in cases {
        write(&folder, "src/main.rs", source);
        let workspace = Workspace::open(Some(folder.path())).unwrap();
        assert_eq!(workspace.games().count(), games, "{source}");
    }
}
