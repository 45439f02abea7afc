//! `cargo c64 setup` on machines that lack one thing or another.

use std::fs;

use crate::stand_ins::{LEAVE_RUST_SOURCE, Machine, real_vice};

const HANG: &str = "exec sleep 600";
const SOURCES: &str = "Types: deb\nURIs: file:/mirror\nSuites: stable\nComponents: main\n";

fn rustup() -> String {
    format!(r#"prefix="$HOME/toolchains/stable"; {LEAVE_RUST_SOURCE}"#)
}

fn conda() -> String {
    format!(r#"while [ "$1" != --prefix ]; do shift; done; prefix=$2; {LEAVE_RUST_SOURCE}"#)
}

fn without_rust_source() -> Machine {
    Machine::bare().with_vice()
}

/// Its apt has VICE only if the sources that it is handed name a component besides `main`.
fn debian_without_vice() -> Machine {
    let apt_get = format!(
        r#"for settings; do :; done; grep -q '^Dir::State::Lists' "$settings" || exit 100
        parts=$(grep SourceParts "$settings" | cut -d\" -f2)
        grep -qrE '^Components: main .*(contrib|multiverse)' "$parts" || exit 100
        [ "$1" = update ] || ln -s '{}' "$HOME/bin/x64sc""#,
        real_vice().emulator().display()
    );
    let machine = (Machine::bare().with_rust_source())
        .with("apt-get", &apt_get)
        .with("apt-config", r#"echo "PARTS='$HOME/apt/'""#);
    fs::create_dir(machine.path("apt")).unwrap();
    fs::write(machine.path("apt/debian.sources"), SOURCES).unwrap();
    machine
}

fn with_sudo(machine: Machine) -> Machine {
    machine.with("sudo", r#"[ "$1" = -n ] && shift; exec "$@""#)
}

#[test]
fn a_machine_that_has_everything_gets_a_report_and_no_installation() {
    let machine = debian_without_vice()
        .with_vice()
        .with_variable("CI", "true");
    let found = [
        "rust/library",
        "bin/x64sc",
        "Open ROMs",
        "llvm-mos-sdk/releases",
    ];
    machine.run(&["c64", "setup"]).succeeds_with(&found);
    assert!(machine.calls("apt-get").is_empty());
}

#[test]
fn an_llvm_mos_sdk_is_reported_with_its_version() {
    let machine = |version: &str| {
        let answer = format!("echo clang version {version} '(llvm-mos)'");
        Machine::bare()
            .with_rust_source()
            .with_vice()
            .with("mos-c64-clang", &answer)
    };
    let outcome = machine("23.0.0git").run(&["setup"]);
    outcome.succeeds_with(&["bin/mos-c64-clang (LLVM 23.0.0git)"]);
    let outcome = machine("19.0.0git").run(&["setup"]);
    outcome.succeeds_with(&["the oldest that works is 20"]);
}

#[test]
fn rustup_installs_rust_source_into_the_toolchain_that_was_found() {
    let machine = without_rust_source()
        .with("rustup", &rustup())
        .with("conda", &conda());
    let machine = machine.with_variable("CI", "1");
    machine
        .run(&["setup"])
        .succeeds_with(&["toolchains/stable/lib/rustlib"]);
    assert_eq!(
        machine.calls("rustup"),
        ["component add rust-src --toolchain stable"]
    );
    assert!(machine.calls("conda").is_empty());
}

#[test]
fn a_rustup_that_hangs_gives_way_to_conda_forge_once_and_for_all() {
    let machine = (without_rust_source()
        .with("rustup", HANG)
        .with("mamba", &conda()))
    .with_variable("CI", "true")
    .with_variable("C64_SETUP_TIMEOUT", "3");
    for _ in 0..2 {
        machine
            .run(&["setup"])
            .succeeds_with(&[".cache/parlour64/rust-src-"]);
    }
    assert_eq!(
        (machine.calls("rustup").len(), machine.calls("mamba").len()),
        (1, 1)
    );
}

#[test]
fn rustup_comes_last_where_its_downloads_are_off() {
    let machine = (without_rust_source()
        .with("rustup", HANG)
        .with("micromamba", &conda()))
    .with("id", "echo 0")
    .with_variable("RUSTUP_AUTO_INSTALL", "0");
    machine.run(&["setup"]).succeeds_with(&[]);
    assert!(machine.calls("rustup").is_empty());
}

#[test]
fn half_a_download_is_not_kept_and_each_failure_is_told() {
    let broken = format!("{}; echo connection lost; exit 1", conda());
    let machine = (without_rust_source()
        .with("rustup", HANG)
        .with("conda", &broken))
    .with_variable("CI", "true")
    .with_variable("C64_SETUP_TIMEOUT", "3");
    machine.run(&["setup"]).fails_with(&[
        "rust-src    missing",
        "timed out after 3 s",
        "connection lost",
        "\n    rustup component add rust-src --toolchain stable\n",
    ]);
}

#[test]
fn root_installs_vice_and_keeps_its_apt_sources() {
    let machine = debian_without_vice().with("id", "echo 0");
    machine
        .run(&["setup"])
        .succeeds_with(&["Installing VICE", "bin/x64sc"]);
    let calls = machine.calls("apt-get");
    assert!(calls[0].starts_with("update ") && calls[1].contains("--no-remove vice -c "));
    assert_eq!(
        fs::read_to_string(machine.path("apt/debian.sources")).unwrap(),
        SOURCES
    );
    assert_eq!(fs::read_dir(machine.path("apt")).unwrap().count(), 1);
}

#[test]
fn ci_installs_through_a_sudo_that_may_not_ask() {
    let machine = with_sudo(debian_without_vice()).with_variable("CI", "true");
    machine.run(&["setup"]).succeeds_with(&["bin/x64sc"]);
    let calls = machine.calls("sudo");
    assert!(calls.len() == 2 && calls.iter().all(|call| call.starts_with("-n ")));
}

#[test]
fn at_a_terminal_the_user_decides() {
    let machine = with_sudo(debian_without_vice());
    for refusal in ["what?\nNo\n", ""] {
        let outcome = machine.set_up_at_a_terminal(refusal);
        outcome.fails_with(&[
            "Install VICE with sudo apt-get",
            "sudo apt-get install vice",
        ]);
    }
    assert!(machine.calls("apt-get").is_empty() && machine.calls("sudo").is_empty());
    machine
        .set_up_at_a_terminal("\n")
        .succeeds_with(&["[Y/n]", "bin/x64sc"]);
}

#[test]
fn with_nobody_to_ask_nothing_is_installed() {
    let machine = with_sudo(debian_without_vice()).with_variable("CI", "false");
    machine
        .run(&["setup"])
        .fails_with(&["no terminal", "sudo apt-get install vice"]);
    assert!(machine.calls("apt-get").is_empty());
}

#[test]
fn without_sudo_the_commands_are_for_root() {
    let outcome = debian_without_vice()
        .with_variable("CI", "true")
        .run(&["setup"]);
    outcome.fails_with(&[
        "there is no sudo",
        "# as root",
        "apt-get update && apt-get install vice",
    ]);
}

#[test]
fn apt_times_out() {
    let machine = debian_without_vice()
        .with("id", "echo 0")
        .with("apt-get", HANG);
    let outcome = machine
        .with_variable("C64_SETUP_TIMEOUT", "1")
        .run(&["setup"]);
    outcome.fails_with(&["timed out after 1 s", "apt-get install vice"]);
}

#[test]
fn one_run_names_all_that_is_left_to_do() {
    let outcome = Machine::bare().with("pacman", "").run(&["setup"]);
    outcome.fails_with(&["rustup component add rust-src", "sudo pacman -S vice"]);
}

#[test]
fn a_wrong_setting_is_named_and_installs_nothing() {
    let root = || debian_without_vice().with("id", "echo 0");
    for variable in ["C64_VICE", "C64_SETUP_TIMEOUT"] {
        let machine = root().with_variable(variable, "/nowhere");
        machine.run(&["setup"]).fails_with(&[variable, "/nowhere"]);
        assert!(machine.calls("apt-get").is_empty());
    }
}

#[test]
fn another_rust_is_refused_with_the_command_for_the_right_one() {
    let machine = Machine::bare()
        .with_vice()
        .with("rustc", "echo rustc 1.80.0 x");
    machine
        .run(&["setup"])
        .fails_with(&["rustup toolchain install 1.95.0"]);
}
