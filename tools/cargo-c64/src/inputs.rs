//! The files that a build reads, which no output may replace.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use c64_symbols::Symbols;
use c64_toolchain::{Build, Release, Workspace, build_folder};
use walkdir::{DirEntry, WalkDir};

use crate::outputs;

/// A build script need not tell cargo what it reads, so files of these kinds count in any case.
const SOURCES: &str = "rs toml lock json md csv tsv music sid png gif bmp jpg jpeg spd spm ctm \
                       ase aseprite kla koa art";

/// All that the last build of the program read, as far as cargo knows.
pub fn known(build: &Build) -> Result<Vec<PathBuf>> {
    // A build script may name a whole folder.
    let mut files: Vec<_> = build.inputs()?.iter().flat_map(|it| files_in(it)).collect();
    files.extend(build.demo()?);
    Ok(files)
}

/// Those, and every source, manifest and asset in its folders.
pub fn all(build: &Build) -> Result<Vec<PathBuf>> {
    let is_source = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        SOURCES.split(' ').any(|it| extension == it)
            && !path.to_string_lossy().ends_with(".symbols.json")
    };
    let mut files = known(build)?;
    for folder in build.source_folders()? {
        files.extend(files_in(&folder).into_iter().filter(is_source));
        files.extend(["Cargo.lock", ".cargo/config.toml"].map(|it| folder.join(it)));
    }
    Ok(files)
}

/// Refuses to write `release` to `folder` over a file that one of its programs is built from.
pub fn spare_from(release: &Release, workspace: &Workspace, folder: &Path) -> Result<()> {
    // A package that is not released may never have been built.
    let builds = workspace.games().map(|it| Build::manifest(it.folder()));
    let sources = builds.flat_map(|build| known(&build)).flatten();
    let files = release.files().map(|(name, _)| folder.join(name));
    let games = release.games.iter().map(|it| &it.name);
    let programs = games.chain(release.menu.iter().map(|(name, _)| name));
    let symbols = programs.map(|name| Symbols::path_beside(&folder.join(name)));
    Ok(outputs::check(sources, files.chain(symbols))?)
}

/// The files that people keep in `folder`, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files = kept_in(folder).filter(|entry| entry.file_type().is_file());
    files.map(DirEntry::into_path).collect()
}

/// `folder`, and the folders and files that people keep in it.
pub fn kept_in(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter();
    (entries.filter_entry(|entry| entry.depth() == 0 || is_kept(entry.path()))).flatten()
}

/// Builds write some files and folders, and editors write the hidden ones and the backups.
pub fn is_kept(path: &Path) -> bool {
    static BUILDS: LazyLock<PathBuf> = LazyLock::new(build_folder);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_made = ["target", "Cargo.lock"].contains(&&*name) || path == *BUILDS;
    !(is_made || name.starts_with(['.', '#']) || name.ends_with('~'))
}
