//! Runs cargo for the C64 in the shared build folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::workspace::Workspace;
use crate::{Error, Rust, flags, folders};

/// What an outer cargo or the user sets for the host's build, by the start of its name.
const HOST_VARIABLES: &[&str] = &[
    "CARGO_BIN_",
    "CARGO_BUILD_RUST",
    "CARGO_CFG_",
    "CARGO_CRATE_NAME",
    "CARGO_FEATURE_",
    "CARGO_INCREMENTAL",
    "CARGO_MAKEFLAGS",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PRIMARY_PACKAGE",
    "CARGO_PROFILE_",
    "CARGO_UNSTABLE_",
    "CLIPPY_ARGS",
    "OUT_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

/// The sole use of the build folder for one workspace, until it is dropped.
pub struct Cargo<'a> {
    rust: &'a Rust,
    workspace: &'a Workspace,
    folder: PathBuf,
    /// Cargo's own lock ends before its output has been read.
    _lock: File,
}

impl<'a> Cargo<'a> {
    /// Waits for other builds to end.
    pub fn lock(rust: &'a Rust, workspace: &'a Workspace) -> Result<Self, Error> {
        let folder = folders::build_folder();
        let lock = folders::lock(&folder)?;
        let cargo = Self {
            rust,
            workspace,
            folder,
            _lock: lock,
        };
        for package in &workspace.packages {
            cargo.claim(package.name(), package.name())?;
            for (name, folder) in package.local_dependencies() {
                let is_member = workspace.packages.iter().any(|it| it.name() == name);
                if let (Ok(place), false) = (folder.strip_prefix(&workspace.root), is_member) {
                    cargo.claim(name, &folders::unique_name(name, place))?;
                }
            }
        }
        Ok(cargo)
    }

    /// A folder of ours inside the build folder.
    pub fn subfolder(&self, name: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let folder = self.folder.join(name);
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        Ok(folder)
    }

    /// Cargo tells packages apart by their place within their workspace, so it would take the
    /// library of one copy of a crate for that of another. This makes it forget the other copy.
    fn claim(&self, package: &str, record: &str) -> Result<(), Error> {
        let record = self.subfolder("origins")?.join(record);
        let origin = self.workspace.root.as_os_str().as_encoded_bytes();
        match fs::read(&record) {
            Ok(recorded) if recorded == origin => return Ok(()),
            Ok(_) => self.forget(package)?,
            Err(_) => {}
        }
        fs::write(&record, origin).map_err(Error::at(&record))
    }

    fn forget(&self, package: &str) -> Result<(), Error> {
        for side in [self.folder.clone(), self.folder.join(flags::TARGET)] {
            let units = fs::read_dir(side.join("release/.fingerprint"));
            for unit in units.into_iter().flatten().flatten() {
                let name = unit.file_name();
                let owner = name.to_str().and_then(|name| name.rsplit_once('-'));
                if owner.is_some_and(|(owner, _hash)| owner == package) {
                    fs::remove_dir_all(unit.path()).map_err(Error::at(&unit.path()))?;
                }
            }
        }
        Ok(())
    }

    /// `cargo VERB` for the package of `manifest`, with all of [`flags`] but the final crate's.
    pub fn command(&self, verb: &str, manifest: &Path) -> Result<Command, Error> {
        let mut command = self.rust.command("cargo");
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if HOST_VARIABLES.iter().any(|start| text.starts_with(start)) {
                command.env_remove(&name);
            }
        }
        command
            // The crate's own .cargo/config.toml may name its registries.
            .current_dir(manifest.parent().unwrap_or(&self.workspace.root))
            .env("RUSTC_BOOTSTRAP", "1")
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", self.rust.source()?)
            .env("CARGO_ENCODED_RUSTFLAGS", flags::EVERY_CRATE.join("\x1f"))
            .env("CARGO_TARGET_DIR", &self.folder)
            .env("CARGO_BUILD_BUILD_DIR", &self.folder)
            .args([verb, "--release", "--target", flags::TARGET])
            .args(flags::STANDARD_LIBRARY)
            .args(["-Zprofile-rustflags", "--manifest-path"])
            .arg(manifest);
        for setting in flags::PROFILE {
            command.arg(format!("--config=profile.release.{setting}"));
        }
        if !is_writable(&self.workspace.root) {
            command.arg("-Zlockfile-path");
            command.env("CARGO_RESOLVER_LOCKFILE_PATH", self.private_lockfile()?);
        }
        Ok(command)
    }

    /// A Cargo.lock that cargo may write, starting from the workspace's own if it has one.
    fn private_lockfile(&self) -> Result<PathBuf, Error> {
        let name = folders::unique_name("lockfiles/workspace", &self.workspace.root);
        let copy = self.subfolder(name)?.join("Cargo.lock");
        if let Ok(original) = fs::read(self.workspace.root.join("Cargo.lock")) {
            fs::write(&copy, original).map_err(Error::at(&copy))?;
        }
        Ok(copy)
    }
}

/// Runs a [`Cargo::command`] and returns its standard output. Its messages go to the terminal if
/// `shown`, or else into the error.
pub fn run(mut command: Command, manifest: &Path, shown: bool) -> Result<String, Error> {
    if shown {
        command.stderr(Stdio::inherit());
    }
    let output = command.output().map_err(Error::at(Path::new("cargo")))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    Err(Error::Cargo {
        manifest: manifest.into(),
        messages: String::from_utf8_lossy(&output.stderr).into(),
    })
}

/// The mode is read first since root can write anywhere. Only trying shows a read-only mount.
fn is_writable(folder: &Path) -> bool {
    let probe = folder.join(format!(".c64-probe-{}", std::process::id()));
    let lockfile = folder.join("Cargo.lock");
    let allows = |path: &Path| fs::metadata(path).is_ok_and(|data| !data.permissions().readonly());
    if lockfile.exists() {
        allows(&lockfile) && File::options().append(true).open(&lockfile).is_ok()
    } else {
        allows(folder) && File::create_new(&probe).is_ok() && fs::remove_file(&probe).is_ok()
    }
}
