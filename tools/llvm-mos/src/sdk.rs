//! Finds the llvm-mos SDK, and which LLVM it is.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use crate::Error;

/// The oldest LLVM that the rewritten IR suits.
const OLDEST: u32 = 20;

/// The SDK's drivers are batch files on Windows.
const DRIVER: &str = if cfg!(windows) {
    "mos-c64-clang.bat"
} else {
    "mos-c64-clang"
};

/// An installed llvm-mos SDK.
#[derive(Clone, Debug)]
pub struct LlvmMos {
    clang: PathBuf,
    version: String,
    llvm_version: u32,
    /// Tells two builds of one version apart.
    modified: Option<SystemTime>,
}

impl LlvmMos {
    /// The SDK that `LLVM_MOS` names (its folder, its `bin` or the compiler), else the one on `PATH`.
    pub fn find() -> Result<Self, Error> {
        let chosen = std::env::var_os("LLVM_MOS").and_then(|it| std::path::absolute(it).ok());
        let clang = match chosen {
            Some(place) => [
                place.join("bin").join(DRIVER),
                place.join(DRIVER),
                place.clone(),
            ]
            .into_iter()
            .find(|path| path.is_file())
            .ok_or_else(|| {
                let place = place.display();
                Error::Failed(format!(
                    "LLVM_MOS is {place}, which has no bin/{DRIVER}. {}",
                    Error::NoSdk
                ))
            })?,
            None => which::which(DRIVER).or(Err(Error::NoSdk))?,
        };
        let mut question = Command::new(&clang);
        question.arg("--version").stdin(Stdio::null());
        let answer = question.output().map_err(Error::at(&clang))?;
        let answer = String::from_utf8_lossy(&answer.stdout);
        let wrong = |problem| Error::Failed(format!("{} {problem}", clang.display()));
        let (version, llvm_version) =
            parse_version(&answer).ok_or_else(|| wrong("does not say its version".into()))?;
        if llvm_version < OLDEST {
            return Err(wrong(format!(
                "is LLVM {version}, and the oldest that works is {OLDEST}; install a newer SDK"
            )));
        }
        Ok(Self {
            modified: clang.metadata().and_then(|data| data.modified()).ok(),
            clang,
            version,
            llvm_version,
        })
    }

    /// The path of `mos-c64-clang`.
    pub fn clang(&self) -> &Path {
        &self.clang
    }

    /// The version that it reports, such as `20.0.0git`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// What tells it from another SDK at the same path.
    pub(crate) fn identity(&self) -> impl std::fmt::Debug {
        (&self.version, self.modified)
    }

    pub(crate) fn llvm_version(&self) -> u32 {
        self.llvm_version
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.clang)
    }
}

fn parse_version(answer: &str) -> Option<(String, u32)> {
    let (_, rest) = answer.split_once("clang version ")?;
    let version = rest.split_whitespace().next()?;
    Some((version.into(), version.split('.').next()?.parse().ok()?))
}
