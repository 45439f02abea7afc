//! Finds the pinned Rust toolchain and the source of its standard library.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::{Error, folders};

/// The Rust release whose IR the back ends read. `rust-toolchain.toml` names the same one.
pub const RUST_VERSION: &str = "1.95.0";

/// Where rust-src lies under a toolchain's root or a conda prefix.
const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// An installed Rust of [`RUST_VERSION`].
#[derive(Clone, Debug)]
pub struct Rust {
    sysroot: PathBuf,
}

impl Rust {
    /// Finds it, whichever toolchain is the default here or in the crate's folder.
    pub fn find() -> Result<Self, Error> {
        static FOUND: OnceLock<Option<Rust>> = OnceLock::new();
        FOUND.get_or_init(Self::search).clone().ok_or(Error::NoRust)
    }

    fn search() -> Option<Self> {
        let beside_cargo = folders::from_variable("CARGO")
            .map(|cargo| cargo.with_file_name(format!("rustc{EXE_SUFFIX}")));
        let mut candidates = beside_cargo.into_iter().chain([PathBuf::from("rustc")]);
        candidates.find_map(|rustc| {
            // The default may be the right release under another name, such as `stable`.
            [Some(RUST_VERSION), None].into_iter().find_map(|name| {
                let version = ask(&rustc, name, "--version")?;
                (version.split(' ').nth(1)? == RUST_VERSION).then_some(())?;
                let sysroot = ask(&rustc, name, "--print=sysroot")?.into();
                Some(Self { sysroot })
            })
        })
    }

    /// The toolchain's root.
    pub fn sysroot(&self) -> &Path {
        &self.sysroot
    }

    /// A command for one of the toolchain's programs, past rustup's choice of toolchain.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.program(program));
        command.env("RUSTC", self.program("rustc"));
        // Cargo finds its subcommands through rustup.
        command.env("RUSTUP_TOOLCHAIN", &self.sysroot);
        command
    }

    fn program(&self, name: &str) -> PathBuf {
        let path = self.sysroot.join(format!("bin/{name}{EXE_SUFFIX}"));
        if path.exists() { path } else { name.into() }
    }

    /// The `library` folder of rust-src: `C64_RUST_SRC`, the toolchain's own, or set-up's copy.
    pub fn source(&self) -> Result<PathBuf, Error> {
        let holds_core = |library: &PathBuf| library.join("core/src/lib.rs").exists();
        if let Some(library) = folders::from_variable("C64_RUST_SRC") {
            return if holds_core(&library) {
                Ok(library)
            } else {
                Err(Error::Request(format!(
                    "C64_RUST_SRC is {}, which has no core/src/lib.rs; \
                     name the `library` folder of Rust {RUST_VERSION}, or unset it",
                    library.display()
                )))
            };
        }
        [
            self.sysroot.join(LIBRARY),
            Self::source_prefix().join(LIBRARY),
        ]
        .into_iter()
        .find(holds_core)
        .ok_or(Error::NoRustSource)
    }

    /// Where set-up installs rust-src when the toolchain cannot take it.
    pub fn source_prefix() -> PathBuf {
        folders::cache_folder().join(format!("rust-src-{RUST_VERSION}"))
    }
}

fn ask(rustc: &Path, toolchain: Option<&str>, question: &str) -> Option<String> {
    let mut command = Command::new(rustc);
    command.arg(question).stdin(Stdio::null());
    // Looking must not start a download.
    command.env("RUSTUP_AUTO_INSTALL", "0");
    command.envs(toolchain.map(|name| ("RUSTUP_TOOLCHAIN", name)));
    let output = command.output().ok()?;
    let answer = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| answer.trim().into())
}
