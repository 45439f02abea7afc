//! A machine made of shell scripts, which are all that `cargo c64` finds on its `PATH`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use c64_harness::Vice;
use c64_toolchain::{RUST_VERSION, Rust};
use tempfile::TempDir;

pub const CARGO_C64: &str = env!("CARGO_BIN_EXE_cargo-c64");

/// A script that writes a rust-src into `$prefix`.
pub const LEAVE_RUST_SOURCE: &str =
    r#"core="$prefix/lib/rustlib/src/rust/library/core/src"; mkdir -p "$core"; : >"$core/lib.rs""#;

pub struct Machine {
    home: TempDir,
    variables: Vec<(String, String)>,
}

/// How a run of `cargo c64` went.
pub struct Outcome {
    pub succeeded: bool,
    /// Standard output, and then standard error.
    pub printed: String,
}

impl Machine {
    /// Rust without rust-src, no VICE, and a user who is not root.
    pub fn bare() -> Self {
        let machine = Self {
            home: tempfile::tempdir().unwrap(),
            variables: Vec::new(),
        };
        fs::create_dir(machine.path("bin")).unwrap();
        fs::write(machine.path("calls"), "").unwrap();
        let rustc = format!(
            r#"[ "$1" = --version ] && echo rustc {RUST_VERSION} x || echo "$HOME/toolchains/stable""#
        );
        machine.with("rustc", &rustc).with("id", "echo 1000")
    }

    /// Adds a program. It records its call in [`Machine::calls`], and then runs `script`.
    pub fn with(self, name: &str, script: &str) -> Self {
        let path = self.path("bin").join(name);
        let record = format!(r#"echo "{name} $*" >>'{}'"#, self.path("calls").display());
        fs::write(
            &path,
            format!("#!/bin/sh\nPATH=$PATH:/usr/bin:/bin\n{record}\n{script}\n"),
        )
        .unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn with_variable(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.variables
            .push((name.into(), value.as_ref().display().to_string()));
        self
    }

    /// Lends it this machine's rust-src.
    pub fn with_rust_source(self) -> Self {
        self.with_variable("C64_RUST_SRC", Rust::find().unwrap().source().unwrap())
    }

    /// Lends it this machine's VICE.
    pub fn with_vice(self) -> Self {
        symlink(real_vice().emulator(), self.path("bin/x64sc")).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// The calls of one stand-in so far, each with its arguments.
    pub fn calls(&self, name: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap();
        let own = calls
            .lines()
            .filter_map(|call| call.strip_prefix(name)?.strip_prefix(' '));
        own.map(String::from).collect()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        let mut command = self.command(CARGO_C64);
        command.args(arguments).output().unwrap().into()
    }

    /// Runs `cargo c64 setup` at a terminal, where the user types `answers`.
    pub fn set_up_at_a_terminal(&self, answers: &str) -> Outcome {
        fs::write(self.path("answers"), answers).unwrap();
        let mut command = self.command("/usr/bin/script");
        command.args(["-qec", &format!("'{CARGO_C64}' setup"), "/dev/null"]);
        command.stdin(fs::File::open(self.path("answers")).unwrap());
        command.output().unwrap().into()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().stdin(Stdio::null());
        command
            .env("HOME", self.home.path())
            .env("PATH", self.path("bin"));
        command.env("C64_OPEN_ROMS", real_vice().roms().kernal.parent().unwrap());
        command.envs(self.variables.iter().cloned());
        command
    }
}

pub fn real_vice() -> Vice {
    Vice::locate().unwrap_or_else(|missing| panic!("{missing}"))
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            succeeded: output.status.success(),
            printed: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds_with(&self, expected: &[&str]) {
        self.check(true, expected);
    }

    #[track_caller]
    pub fn fails_with(&self, expected: &[&str]) {
        self.check(false, expected);
    }

    #[track_caller]
    fn check(&self, should_succeed: bool, expected: &[&str]) {
        assert_eq!(self.succeeded, should_succeed, "{}", self.printed);
        for text in expected {
            assert!(
                self.printed.contains(text),
                "no `{text}` in:\n{}",
                self.printed
            );
        }
    }
}
