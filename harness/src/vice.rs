//! Finding `x64sc` and Open ROMs on this machine.

use std::env;
use std::fmt;
use std::path::{Path, PathBuf};

const EMULATOR_VARIABLE: &str = "C64_VICE";
const ROMS_VARIABLE: &str = "C64_OPEN_ROMS";

/// An emulator and the ROMs that tests run on.
#[derive(Clone, Debug)]
pub struct Vice {
    emulator: PathBuf,
    roms: Roms,
}

/// The three ROM images of a C64.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roms {
    /// 8 KB at $E000.
    pub kernal: PathBuf,
    /// 8 KB at $A000.
    pub basic: PathBuf,
    /// The 4 KB character ROM.
    pub chargen: PathBuf,
}

/// What [`Vice::locate`] could not find. At least one field is true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missing {
    /// There is no `x64sc`.
    pub emulator: bool,
    /// There are no Open ROMs.
    pub roms: bool,
}

impl Vice {
    /// Finds `x64sc` and Open ROMs, or says which of them is missing.
    pub fn locate() -> Result<Self, Missing> {
        match (Self::find_emulator(), Self::find_open_roms()) {
            (Some(emulator), Some(roms)) => Ok(Self { emulator, roms }),
            (emulator, roms) => Err(Missing {
                emulator: emulator.is_none(),
                roms: roms.is_none(),
            }),
        }
    }

    /// The `x64sc` that `C64_VICE` names (the program or its folder), else the one on `PATH`,
    /// else one where VICE's packages for macOS and Windows are usually put.
    pub fn find_emulator() -> Option<PathBuf> {
        if let Some(chosen) = variable(EMULATOR_VARIABLE) {
            return emulator_in(&chosen).or(chosen.is_file().then_some(chosen));
        }
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path)
            .chain(usual_folders())
            .find_map(|folder| emulator_in(&folder))
    }

    /// The Open ROMs in the folder that `C64_OPEN_ROMS` names, else the system's, else those in
    /// [`Vice::open_roms_folder`].
    pub fn find_open_roms() -> Option<Roms> {
        if let Some(chosen) = variable(ROMS_VARIABLE) {
            return Roms::in_folder(&chosen);
        }
        ["/usr/share/open-roms", "/usr/local/share/open-roms"]
            .into_iter()
            .map(PathBuf::from)
            .chain(Self::open_roms_folder())
            .find_map(|folder| Roms::in_folder(&folder))
    }

    /// Where a user without a system package can put Open ROMs.
    pub fn open_roms_folder() -> Option<PathBuf> {
        let data = if cfg!(windows) {
            variable("LOCALAPPDATA")
        } else if cfg!(target_os = "macos") {
            env::home_dir().map(|home| home.join("Library/Application Support"))
        } else {
            variable("XDG_DATA_HOME").or(env::home_dir().map(|home| home.join(".local/share")))
        };
        data.map(|data| data.join("open-roms"))
    }

    /// The path of `x64sc`.
    pub fn emulator(&self) -> &Path {
        &self.emulator
    }

    /// The ROMs that every [`Machine`](crate::Machine) runs on.
    pub fn roms(&self) -> &Roms {
        &self.roms
    }
}

impl Roms {
    /// Takes Debian's file names and those of the Open ROMs project.
    fn in_folder(folder: &Path) -> Option<Self> {
        let find = |names: [&str; 2]| {
            [folder.to_owned(), folder.join("C64")]
                .iter()
                .flat_map(|folder| names.map(|name| folder.join(name)))
                .find(|path| path.is_file())
                .and_then(|path| std::path::absolute(path).ok())
        };
        Some(Self {
            kernal: find(["kernal", "kernal_generic.rom"])?,
            basic: find(["basic", "basic_generic.rom"])?,
            chargen: find(["chargen", "chargen_openroms.rom"])?,
        })
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.emulator, "VICE's x64sc", EMULATOR_VARIABLE),
            (self.roms, "Open ROMs", ROMS_VARIABLE),
        ];
        let causes: Vec<_> = parts
            .into_iter()
            .filter(|(missing, ..)| *missing)
            .map(|(_, what, name)| match variable(name) {
                Some(path) => format!("cannot find {what} at {name}={}", path.display()),
                None => format!("cannot find {what}: run `cargo c64 setup`, or set {name}"),
            })
            .collect();
        out.write_str(&causes.join("\n"))
    }
}

impl std::error::Error for Missing {}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn emulator_in(folder: &Path) -> Option<PathBuf> {
    let name = format!("x64sc{}", env::consts::EXE_SUFFIX);
    [folder.join(&name), folder.join("bin").join(&name)]
        .into_iter()
        .find(|path| path.is_file())
}

/// VICE's own downloads unpack to a folder such as `GTK3VICE-3.9-win64`, and set no `PATH`.
fn usual_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut parents = Vec::new();
    if cfg!(target_os = "macos") {
        folders.extend(["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from));
        parents.push(PathBuf::from("/Applications"));
        parents.extend(env::home_dir().map(|home| home.join("Applications")));
    } else if cfg!(windows) {
        parents.extend(variable("ProgramFiles"));
        parents.extend(env::home_dir().map(|home| home.join("scoop/apps")));
        parents.extend(variable("LOCALAPPDATA").map(|data| data.join("Microsoft/WinGet/Packages")));
    }
    for folder in parents.iter().flat_map(|parent| vice_folders(parent)) {
        let inner = vice_folders(&folder);
        folders.extend([folder.join("current"), folder]);
        folders.extend(inner);
    }
    folders
}

/// The folders in `parent` with VICE in their name, the highest version first.
fn vice_folders(parent: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(parent).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries
        .filter(|entry| {
            let name = entry.file_name();
            name.to_string_lossy().to_lowercase().contains("vice")
        })
        .map(|entry| entry.path())
        .collect();
    folders.sort_by(|a, b| b.cmp(a));
    folders
}
