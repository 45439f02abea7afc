//! The symbol and line file that a build leaves beside a .prg.
//!
//! It is all that the harness knows of the compiler. `docs/programs.md` gives the format.

mod labels;
mod panics;
mod parts;
mod variables;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use labels::{LabelsError, read_labels};
pub use panics::{Cause, PanicSite};
pub use parts::{FETCH_BEGIN, FETCH_END, MOVES, PART_IN, Part, Section};
pub use variables::{Field, LookupError, Piece, Static, Type, Variable};

/// The format that this release writes, and the newest that it reads.
const VERSION: u32 = 2;

/// Every panic site is a `JSR` to the code of this name.
pub const PANIC: &str = "c64_panic";

/// In a crunched program, the unpacker's last instruction. The other symbols hold from then on.
pub const UNPACKED: &str = "c64_unpacked";

/// Where a program's functions, variables and source lines are in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Symbols {
    /// Sorted by address.
    pub symbols: Vec<Symbol>,
    /// Sorted by address.
    pub lines: Vec<Line>,
    /// Every place that can panic, or `None` where they are not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panics: Option<Vec<PanicSite>>,
    #[serde(default)]
    pub statics: Vec<Static>,
    /// The layouts of the statics and of their parts.
    #[serde(default)]
    pub types: Vec<Type>,
    /// The code that is in memory only at times. The fields above have the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

/// A function, a variable or a label.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// The Rust path without its hash, or the plain name of a `#[no_mangle]` item or a label.
    pub name: String,
    pub address: u16,
    /// In bytes. A label has the size up to the next one, or 0 where that is not known.
    pub size: u16,
    pub kind: Kind,
}

/// What a [`Symbol`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Code,
    Data,
}

/// A run of machine code from one source line. Code inlined from `core` counts as its caller's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub address: u16,
    pub size: u16,
    pub file: String,
    pub line: u32,
}

/// Why a symbol file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io {
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error("{} is not a symbol file: {cause}; build the program again", path.display())]
    Malformed {
        path: PathBuf,
        cause: serde_json::Error,
    },
    #[error("{} has format version {found}; this release reads up to {VERSION}", path.display())]
    Version { path: PathBuf, found: u32 },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl Symbols {
    /// Sorts both tables by address.
    pub fn new(symbols: Vec<Symbol>, lines: Vec<Line>) -> Self {
        let mut all = Self::default();
        (all.symbols, all.lines) = (symbols, lines);
        all.sort();
        all
    }

    fn sort(&mut self) {
        (self.symbols).sort_by(|a, b| (a.address, &a.name).cmp(&(b.address, &b.name)));
        self.lines.sort_by_key(|line| line.address);
    }

    /// Adds a symbol in its place.
    pub fn insert(&mut self, symbol: Symbol) {
        self.symbols.push(symbol);
        self.sort();
    }

    /// The symbol file of `program`: `game.prg` has `game.symbols.json`.
    pub fn path_beside(program: &Path) -> PathBuf {
        program.with_extension("symbols.json")
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(|cause| Error::Io {
            path: path.into(),
            cause,
        })?;
        let text = &encoding_rs::UTF_8.decode(&bytes).0;
        let malformed = |cause| Error::Malformed {
            path: path.into(),
            cause,
        };
        let header: Versioned<()> = serde_json::from_str(text).map_err(malformed)?;
        if !(1..=VERSION).contains(&header.version) {
            return Err(Error::Version {
                path: path.into(),
                found: header.version,
            });
        }
        let mut body: Self = serde_json::from_str(text).map_err(malformed)?;
        body.sort();
        Ok(body)
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let file = Versioned {
            version: VERSION,
            body: self,
        };
        serde_json::to_vec(&file)
            .map_err(std::io::Error::from)
            .and_then(|text| std::fs::write(path, text))
            .map_err(|cause| Error::Io {
                path: path.into(),
                cause,
            })
    }

    /// The symbol with exactly this name.
    pub fn find(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The function that holds `address`.
    pub fn function_at(&self, address: u16) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| {
            symbol.kind == Kind::Code && address.wrapping_sub(symbol.address) < symbol.size
        })
    }

    /// The source line of the instruction at `address`.
    pub fn line_at(&self, address: u16) -> Option<&Line> {
        let after = self.lines.partition_point(|line| line.address <= address);
        self.lines[..after]
            .last()
            .filter(|line| address - line.address < line.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Symbols {
        Symbols::new(
            vec![Symbol {
                name: "main".into(),
                address: 0x810,
                size: 8,
                kind: Kind::Code,
            }],
            vec![Line {
                address: 0x812,
                size: 3,
                file: "src/main.rs".into(),
                line: 7,
            }],
        )
    }

    #[test]
    fn lookups_end_where_the_ranges_end() {
        let symbols = sample();
        let lines = [0x811, 0x812, 0x814, 0x815].map(|at| symbols.line_at(at).is_some());
        assert_eq!(lines, [false, true, true, false]);
        let functions = [0x80f, 0x810, 0x817, 0x818].map(|at| symbols.function_at(at).is_some());
        assert_eq!(functions, [false, true, true, false]);
    }

    #[test]
    fn a_file_reads_back_and_a_newer_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.symbols.json");
        sample().write(&path).unwrap();
        assert_eq!(Symbols::read(&path).unwrap(), sample());
        std::fs::write(&path, r#"{"version": 3, "other": []}"#).unwrap();
        assert!(matches!(
            Symbols::read(&path),
            Err(Error::Version { found: 3, .. })
        ));
    }
}
