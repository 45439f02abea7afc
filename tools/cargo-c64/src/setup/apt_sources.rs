//! Copies apt's sources, turning on the components that hold VICE and Open ROMs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::installer;
use crate::process;

/// Whose archive a system uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Debian,
    Ubuntu,
}

impl Family {
    pub fn of_this_machine() -> Self {
        Self::of(&fs::read_to_string("/etc/os-release").unwrap_or_default())
    }

    fn of(os_release: &str) -> Self {
        let names_ubuntu = |line: &str| {
            (line.starts_with("ID=") || line.starts_with("ID_LIKE=")) && line.contains("ubuntu")
        };
        if os_release.lines().any(names_ubuntu) {
            Self::Ubuntu
        } else {
            Self::Debian
        }
    }

    fn components(self) -> &'static [&'static str] {
        match self {
            Self::Debian => &["contrib"],
            Self::Ubuntu => &["universe", "multiverse"],
        }
    }
}

/// The files that apt reads its sources from.
pub struct Sources(Vec<PathBuf>);

impl Sources {
    pub fn of_this_machine() -> Result<Self> {
        let mut query = Command::new("apt-config");
        query.args(["shell", "LIST", "Dir::Etc::SourceList/f"]);
        query.args(["PARTS", "Dir::Etc::SourceParts/d"]);
        let answer = process::output(&mut query, installer::QUICK)?;
        let value = |start| {
            let quoted = answer.lines().find_map(|line| line.strip_prefix(start))?;
            Some(PathBuf::from(quoted.trim_matches('\'')))
        };
        let parts = value("PARTS=").and_then(|folder| fs::read_dir(folder).ok());
        let parts = parts.into_iter().flatten().flatten().map(|it| it.path());
        let mut files: Vec<_> = parts.chain(value("LIST=")).collect();
        files.retain(|file| {
            file.extension()
                .is_some_and(|it| it == "list" || it == "sources")
        });
        files.sort();
        Ok(Self(files))
    }

    /// The copies keep the user's mirrors, suites and keys. A file that only root may read is left out.
    pub fn copy_with(&self, family: Family, folder: &Path) -> Result<()> {
        let mut has_main = false;
        for (number, file) in self.0.iter().enumerate() {
            let Ok(bytes) = fs::read(file) else { continue };
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let mut copy = String::new();
            for line in text.lines() {
                let widened = widen(line, family);
                has_main |= widened.is_some();
                copy.extend([widened.as_deref().unwrap_or(line), "\n"]);
            }
            let kind = file.extension().unwrap_or_default();
            let path = folder.join(number.to_string()).with_extension(kind);
            fs::write(&path, copy).with_context(|| path.display().to_string())?;
        }
        ensure!(has_main, "none of apt's sources has the component `main`");
        Ok(())
    }
}

/// The line with the family's components, if it is one that names `main`, in either of apt's formats.
fn widen(line: &str, family: Family) -> Option<String> {
    let entry = line.split('#').next()?.trim_end();
    let is_field = entry.to_lowercase().starts_with("components:");
    let words: Vec<_> = entry.split([' ', '\t', ':']).collect();
    let is_one_line = entry.split_whitespace().next() == Some("deb");
    if !(is_field || is_one_line) || !words.contains(&"main") {
        return None;
    }
    let absent = family.components().iter().filter(|it| !words.contains(it));
    Some(absent.fold(entry.into(), |entry, name| format!("{entry} {name}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_gain_the_component_once() {
        let cases = [
            (
                "deb file:/mirror stable main",
                "deb file:/mirror stable main contrib",
            ),
            (
                " deb\t[a=b] file:/m sid main # mine",
                " deb\t[a=b] file:/m sid main contrib",
            ),
            (
                "components:main non-free",
                "components:main non-free contrib",
            ),
            ("Components: contrib main\r", "Components: contrib main"),
        ];
        for (line, expected) in cases {
            assert_eq!(widen(line, Family::Debian).as_deref(), Some(expected));
        }
    }

    #[test]
    fn other_lines_are_left_alone() {
        for line in [
            "# deb file:/m sid main",
            "deb file:/main ./",
            "Suites: main",
            "",
        ] {
            assert_eq!(widen(line, Family::Debian), None, "{line}");
        }
    }

    #[test]
    fn ubuntu_and_its_kin_get_multiverse() {
        let mint = Family::of("ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n");
        let widened = widen("Components: main universe", mint).unwrap();
        assert_eq!(widened, "Components: main universe multiverse");
        assert_eq!(Family::of("ID=debian\n"), Family::Debian);
    }
}
