//! What a build script says to Cargo.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Where a file that the build script makes belongs.
pub(crate) fn output_path(file_name: &str) -> PathBuf {
    let Some(folder) = std::env::var_os("OUT_DIR") else {
        fail("OUT_DIR is not set: `build` belongs in a build script, and `convert` works anywhere")
    };
    Path::new(&folder).join(file_name)
}

/// Writes the code that `c64_graphics::assets!(name)` includes.
pub(crate) fn write_module(name: &str, code: &str) {
    let path = output_path(&format!("{name}.rs"));
    if let Err(error) = std::fs::write(&path, code) {
        fail(format!("cannot write {}: {error}", path.display()));
    }
}

/// Fails the build with a message, and none of a panic's noise.
pub(crate) fn fail(error: impl Display) -> ! {
    eprintln!("error: {error}");
    std::process::exit(1)
}

/// The module's name: `given`, or one made from the file's. No two assets may have the same.
pub(crate) fn claim_module(given: Option<&str>, path: &Path) -> String {
    static CLAIMED: Mutex<Vec<String>> = Mutex::new(Vec::new());

    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let name = given.map_or_else(
        || stem.replace(|letter| !is_letter(letter), "_"),
        String::from,
    );
    let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
    let problem = if !name.chars().all(is_letter)
        || name
            .chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit())
    {
        "cannot be the name of a module"
    } else if claimed.contains(&name) {
        "is already the name of another asset"
    } else {
        claimed.push(name.clone());
        return name;
    };
    fail(format!(
        "{}: `{name}` {problem}. Rename the file, or give a picture another name with `name`",
        path.display()
    ))
}
