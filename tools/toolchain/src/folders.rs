//! Where builds and downloads are kept.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::Error;

/// The folder that a variable names, unless the variable is unset or empty.
pub(crate) fn from_variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(name)?).ok()
}

/// Where set-up keeps what it downloads: `C64_CACHE`, or `parlour64` in the user's cache folder.
pub fn cache_folder() -> PathBuf {
    let caches = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
    from_variable("C64_CACHE").unwrap_or_else(|| caches().join("parlour64"))
}

/// Where saves are kept: `C64_DATA`, or `parlour64` in the user's data folder, if there is one.
pub fn data_folder() -> Option<PathBuf> {
    from_variable("C64_DATA").or_else(|| Some(dirs::data_local_dir()?.join("parlour64")))
}

/// Where every build goes, so that all crates share one `core`.
///
/// It is `c64` in the target folder that holds the running program. Being apart from the host's
/// files, it has its own lock, so a build inside `cargo test` or a build script cannot deadlock. An
/// installed program uses `CARGO_TARGET_DIR`, or else the cache folder.
pub fn build_folder() -> PathBuf {
    from_variable("C64_TARGET_DIR").unwrap_or_else(|| {
        std::env::current_exe()
            .ok()
            .and_then(|program| target_folder_around(&program))
            .or_else(|| from_variable("CARGO_TARGET_DIR"))
            .unwrap_or_else(|| cache_folder().join("target"))
            .join("c64")
    })
}

fn target_folder_around(program: &Path) -> Option<PathBuf> {
    let profile = program
        .ancestors()
        .find(|folder| folder.join(".cargo-lock").exists())?;
    Some(profile.parent()?.into())
}

/// Makes `folder`, and waits until no other thread or process holds it. Dropping the file lets go.
pub(crate) fn lock(folder: &Path) -> Result<File, Error> {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let path = folder.join("build.lock");
    let lock = File::create(&path).map_err(Error::at(&path))?;
    lock.lock().map_err(Error::at(&path))?;
    Ok(lock)
}

/// A file name that is readable, and different for each `identity`.
pub(crate) fn unique_name(name: &str, identity: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    format!("{name}-{:016x}", hasher.finish())
}
