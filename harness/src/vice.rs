//! Finding `x64sc` and ROMs on this machine.

use std::env;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::{Program, RomChoice, Roms, Setup};

const EMULATOR_VARIABLE: &str = "C64_VICE";
const ROMS_VARIABLE: &str = "C64_OPEN_ROMS";
/// VICE's data folder, from the folder of `x64sc` or the one above it.
const DATA_FOLDERS: [&str; 5] = [
    "",
    "share/vice",
    "lib/vice",
    "lib64/vice",
    "VICE.app/Contents/Resources/share/vice",
];
pub(crate) const WHERE_ROMS_ARE: &str = "They come with VICE's own downloads: name the \
    folder that has C64 and DRIVES in it with --roms DIR or C64_ROMS.";

/// An emulator, and the ROMs that it can run on.
#[derive(Clone, Debug)]
pub struct Vice {
    emulator: PathBuf,
    roms: Roms,
    preferred: Option<RomChoice>,
    true_drive: bool,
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
            (Some(emulator), Some(roms)) => Ok(Self {
                emulator,
                roms,
                preferred: None,
                true_drive: false,
            }),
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
        let usual = || usual_folders().iter().find_map(|it| emulator_in(it));
        which::which("x64sc").ok().or_else(usual)
    }

    /// The Open ROMs in the folder that `C64_OPEN_ROMS` names, else the system's, else those in
    /// [`Vice::open_roms_folder`].
    pub fn find_open_roms() -> Option<Roms> {
        if let Some(chosen) = variable(ROMS_VARIABLE) {
            return Roms::in_folder(chosen).ok();
        }
        ["/usr/share/open-roms", "/usr/local/share/open-roms"]
            .into_iter()
            .map(PathBuf::from)
            .chain(Self::open_roms_folder())
            .find_map(|folder| Roms::in_folder(folder).ok())
    }

    /// Where a user without a system package can put Open ROMs.
    pub fn open_roms_folder() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("open-roms"))
    }

    /// The path of `x64sc`.
    pub fn emulator(&self) -> &Path {
        &self.emulator
    }

    /// Open ROMs.
    pub fn roms(&self) -> &Roms {
        &self.roms
    }

    /// Runs every program on these ROMs, unless its [`Setup`] asks for others.
    #[must_use]
    pub fn prefer(self, roms: RomChoice) -> Self {
        let preferred = Some(roms);
        Self { preferred, ..self }
    }

    /// With `true`, makes every drive a true 1541, unless a [`Setup`] says otherwise.
    #[must_use]
    pub fn prefer_true_drive(self, true_drive: bool) -> Self {
        let true_drive = true_drive || self.true_drive;
        Self { true_drive, ..self }
    }

    /// Prefers the ROMs that `C64_ROMS` names, and a true drive if `C64_TRUE_DRIVE` is set.
    #[must_use]
    pub fn with_environment(self) -> Self {
        Self {
            preferred: RomChoice::from_environment().or(self.preferred),
            true_drive: crate::switch("C64_TRUE_DRIVE"),
            ..self
        }
    }

    /// The images that `choice` means. With `true_drive` they include a 1541's.
    pub fn find_roms(&self, choice: &RomChoice, true_drive: bool) -> Result<Roms> {
        let mut roms = match choice {
            RomChoice::Open => self.roms.clone(),
            RomChoice::Folder(folder) => Roms::in_folder(folder)?,
            RomChoice::Commodore => self.commodore_roms()?.ok_or_else(|| {
                Error::input(format!("Commodore's ROMs were not found. {WHERE_ROMS_ARE}"))
            })?,
        };
        if true_drive && roms.drive.is_none() {
            let source = match choice {
                RomChoice::Open => self.commodore_roms()?.ok_or_else(|| {
                    Error::input(format!(
                        "a true drive needs Commodore's ROM for a 1541, which was not found. \
                         {WHERE_ROMS_ARE}"
                    ))
                })?,
                _ => roms.clone(),
            };
            roms.drive = Some(source.drive.clone().ok_or_else(|| source.missing_drive())?);
        }
        Ok(roms)
    }

    /// Settles what `setup` leaves open, and gives the ROMs for it.
    pub(crate) fn equip(&self, program: &Program, setup: &mut Setup) -> Result<Roms> {
        let true_drive = *setup.true_drive.get_or_insert(self.true_drive);
        let choice = match setup.roms.as_ref().or(self.preferred.as_ref()) {
            Some(choice) => choice,
            None if program.is_ours() || self.own_roms().is_none() => &RomChoice::Open,
            None => &RomChoice::Commodore,
        };
        self.find_roms(choice, true_drive)
    }

    fn commodore_roms(&self) -> Result<Option<Roms>> {
        match (&self.preferred, &RomChoice::from_environment()) {
            (Some(RomChoice::Folder(folder)), _) | (_, Some(RomChoice::Folder(folder))) => {
                Roms::in_folder(folder).map(Some)
            }
            _ => Ok(self.own_roms()),
        }
    }

    /// Those that VICE has, in the folders where its builds look for them.
    fn own_roms(&self) -> Option<Roms> {
        let user = Self::open_roms_folder().map(|it| it.with_file_name("vice"));
        let program = self.emulator.canonicalize().ok()?;
        let homes = program.ancestors().skip(1).take(2);
        let installed = homes.flat_map(|home| DATA_FOLDERS.map(|data| home.join(data)));
        let folders = user.into_iter().chain(installed);
        let mut found = folders.filter_map(|it| Roms::in_folder(it.join("C64")).ok());
        found.find(|roms| !roms.are_open())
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
    folders.sort_by_cached_key(|folder| std::cmp::Reverse((version_in(folder), folder.clone())));
    folders
}

/// The numbers of `3.10` in `GTK3VICE-3.10-win64` or `vice-x86-64-gtk3-3.10`.
fn version_in(folder: &Path) -> Vec<u32> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut words = name.split(|c: char| !c.is_ascii_digit() && c != '.');
    let version = words.find(|word| word.trim_matches('.').contains('.'));
    let numbers = version.unwrap_or_default().split('.');
    numbers.filter_map(|it| it.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_highest_version_comes_first_however_its_folder_is_named() {
        let parent = tempfile::tempdir().unwrap();
        let names = [
            "GTK3VICE-3.10-win64",
            "vice-x86-64-gtk3-3.9",
            "SDL2VICE-3.7.1-win32",
            "vice",
        ];
        let folders = names.map(|name| parent.path().join(name));
        folders.iter().try_for_each(std::fs::create_dir).unwrap();
        assert_eq!(super::vice_folders(parent.path()), folders);
    }
}
