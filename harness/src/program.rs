//! The file under test.

mod names;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use c64_symbols::Symbols;
pub use names::vice_labels;
pub(crate) use names::{Label, address};

use crate::Disk;
use crate::error::{Error, Result, read_file};

const BASIC_START: u16 = 0x0801;
const SYS: u8 = 0x9e;
/// The BASIC before machine code has its `SYS` within so many lines.
const STARTING_LINES: usize = 4;
/// How our unpacker begins, after its BASIC line, and what our cartridges have at $800C.
const UNPACKER: (usize, &[u8]) = (
    14,
    b"\x08\x78\xd8\x48\x8a\x48\x98\x48\xad\x11\xd0\x29\x7f\x48",
);
const LAUNCHER: (usize, &[u8]) = (0x5c, b"\x78\xd8\xa2\xff\x9a\x48\xa9\x0b\x8d\x11\xd0\x4c");

/// A .prg, .d64 or .crt, with its symbols if it has any. It is a copy: runs never change the file.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) medium: Medium,
    pub(crate) symbols: Symbols,
    has_own_symbols: bool,
    /// The files that belong on its disk.
    pub(crate) own_disk: Option<Disk>,
    /// That disk is in the drive unless a run asks for another.
    pub(crate) needs_disk: bool,
    /// The files that it was read from.
    sources: Vec<PathBuf>,
    /// Its clones share this, and no other program does.
    pub(crate) identity: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Medium {
    File(Vec<u8>),
    Disk(Disk),
    Cartridge(Vec<u8>),
}

impl Program {
    /// Reads a program of up to 17 MB, and `NAME.symbols.json` if that lies beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path, 17)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let medium = match extension.to_str() {
            Some("d64" | "d81") => disk(bytes),
            Some("crt") => cartridge(bytes),
            Some("prg") => file(bytes),
            _ => Err(Error::input(
                "a program must be a .prg, .d64, .d81 or .crt file",
            )),
        };
        let medium = medium.map_err(|error| error.at(path.display()))?;
        let mut program = Self::new(medium);
        program.sources.push(path.into());
        let beside = Symbols::path_beside(path);
        if beside.exists() {
            let mut symbols = Symbols::read(&beside).map_err(|it| Error::input(it.to_string()))?;
            // A game's cartridge and disk share the symbols of its crunched .prg, but not its unpacker.
            if matches!(program.medium, Medium::Cartridge(_)) || program.has_fast_loader() {
                (symbols.symbols).retain(|it| it.name != c64_symbols::UNPACKED);
            }
            program = program.with_symbols(symbols);
            program.sources.push(beside);
        }
        Ok(program)
    }

    /// Takes the bytes of a .prg, from its load address on.
    pub fn from_prg(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        file(bytes.into()).map(Self::new)
    }

    /// Takes the bytes of a .crt.
    pub fn from_crt(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        cartridge(bytes.into()).map(Self::new)
    }

    fn new(medium: Medium) -> Self {
        Self {
            medium,
            symbols: Symbols::default(),
            has_own_symbols: false,
            own_disk: None,
            needs_disk: false,
            sources: Vec::new(),
            identity: new_identity(),
        }
    }

    /// Gives it the symbols of its build, which let the harness see panics, frames and variables.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self {
            symbols,
            has_own_symbols: true,
            identity: new_identity(),
            ..self
        }
    }

    /// Gives it the names in a file of any assembler or compiler, in place of those that it had.
    pub fn with_labels(mut self, file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        let symbols = c64_symbols::read_labels(file).map_err(|it| Error::input(it.to_string()))?;
        self.sources.push(file.into());
        Ok(Self {
            has_own_symbols: file.to_string_lossy().ends_with(".symbols.json"),
            ..self.with_symbols(symbols)
        })
    }

    /// Gives it a disk with the files that it reads. A scenario's `"disk": {}` starts from this.
    #[must_use]
    pub fn with_disk(self, disk: Disk) -> Self {
        Self {
            own_disk: Some(disk),
            identity: new_identity(),
            ..self
        }
    }

    /// Says whether it cannot run without that disk, which is then in the drive by default.
    #[must_use]
    pub fn needing_disk(self, needs_disk: bool) -> Self {
        Self {
            needs_disk,
            identity: new_identity(),
            ..self
        }
    }

    /// Its symbols; none if it came without.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The files that it was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Whether `cargo c64` built it.
    pub(crate) fn is_ours(&self) -> bool {
        let has = |bytes: &[u8], (at, code)| {
            bytes
                .get(at..)
                .is_some_and(|it: &[u8]| it.starts_with(code))
        };
        self.has_own_symbols
            || match &self.medium {
                Medium::Cartridge(bytes) => has(bytes, LAUNCHER),
                _ => {
                    let file = self.first_file();
                    has(&file, UNPACKER) || c64_media::is_first_file(&file)
                }
            }
    }

    /// Whether it is a disk whose first file is our loader.
    pub(crate) fn has_fast_loader(&self) -> bool {
        matches!(self.medium, Medium::Disk(_)) && c64_media::is_first_file(&self.first_file())
    }

    /// An instruction that comes after all code which may lie at the program's own addresses.
    pub(crate) fn end_of_unpacking(&self) -> Option<u16> {
        let opening = self
            .has_fast_loader()
            .then_some(c64_memory::loader::CODE.start);
        opening.or(self.own_symbol(c64_symbols::UNPACKED))
    }

    fn first_file(&self) -> Vec<u8> {
        let first = |disk: &Disk| disk.read(disk.names().ok()?.first()?).ok()?;
        match &self.medium {
            Medium::File(bytes) => bytes.clone(),
            Medium::Disk(disk) => first(disk).unwrap_or_default(),
            Medium::Cartridge(_) => Vec::new(),
        }
    }

    /// Whether `RUN` has something to start.
    pub(crate) fn starts_by_itself(&self) -> bool {
        !matches!(self.medium, Medium::File(_)) || self.loaded_byte(BASIC_START).is_some()
    }

    /// Whether its BASIC does more than to start machine code.
    pub(crate) fn is_basic(&self) -> bool {
        let file = self.first_file();
        let mut rest = file.strip_prefix(&BASIC_START.to_le_bytes());
        let mut lines = Vec::new();
        // A line is a link, a number, and its text up to a zero.
        while let Some([_, 1..=255, _, _, text @ ..]) = rest {
            let line = text.split(|&byte| byte == 0).next().unwrap_or_default();
            rest = text.get(line.len() + 1..);
            lines.push(line);
        }
        let has_sys = lines
            .iter()
            .take(STARTING_LINES)
            .any(|it| it.contains(&SYS));
        !lines.is_empty() && !has_sys
    }

    /// The byte that a .prg puts at `address`.
    pub(crate) fn loaded_byte(&self, address: u16) -> Option<u8> {
        let Medium::File(bytes) = &self.medium else {
            return None;
        };
        let offset = address.checked_sub(u16::from_le_bytes([bytes[0], bytes[1]]))?;
        bytes.get(2 + usize::from(offset)).copied()
    }
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// What a download or a wrong name has left in place of a program.
fn other_kind(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], _); 6] = [
        (b"PK\x03\x04", "a ZIP archive"),
        (b"\x1f\x8b\x08", "a gzip archive"),
        (b"\x7fELF", "an ELF file"),
        (b"C64 CARTRIDGE", "a cartridge"),
        (b"C64File\0", "a .p00 file"),
        (b"PSID", "a .sid tune"),
    ];
    let signed = signatures
        .iter()
        .find(|(start, _)| bytes.starts_with(start));
    // No address that a program loads at is two characters of text.
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    let text = bytes
        .iter()
        .all(is_text)
        .then(|| match bytes.contains(&b'<') {
            true => "a web page",
            false => "text",
        });
    signed.map(|&(_, kind)| kind).or(text)
}

fn file(bytes: Vec<u8>) -> Result<Medium> {
    let [low, high, _, ..] = bytes[..] else {
        return Err(Error::input(
            "too short for a .prg, which has a load address and at least one byte",
        ));
    };
    if let Some(kind) = other_kind(&bytes) {
        return Err(Error::input(format!("it is no program, but {kind}")));
    }
    let start = usize::from(u16::from_le_bytes([low, high]));
    let length = bytes.len() - 2;
    if start + length > 0x1_0000 {
        return Err(Error::input(format!(
            "not a .prg: {length} bytes loaded at ${start:04X} run past the end of memory"
        )));
    }
    Ok(Medium::File(bytes))
}

fn disk(bytes: Vec<u8>) -> Result<Medium> {
    let disk = Disk::from_bytes(bytes)?;
    match disk.names()?.is_empty() {
        true => Err(Error::input("the disk has no file to load")),
        false => Ok(Medium::Disk(disk)),
    }
}

fn cartridge(bytes: Vec<u8>) -> Result<Medium> {
    c64_media::check_cartridge(&bytes)?;
    Ok(Medium::Cartridge(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_medium_of_a_release_is_known_as_ours_without_symbols() {
        let plain = [&b"\x01\x08\x0b\x08\x0a\0\x9e2061\0\0\0"[..], &[0x60; 2000]].concat();
        let crunched = c64_media::crunch(&plain).unwrap().prg;
        let mut disk = Disk::blank();
        disk.add_prg("game", &crunched).unwrap();
        let cartridge = c64_media::cartridge("game", &[&plain]).unwrap();
        let media = [
            Medium::File(plain),
            Medium::File(crunched),
            Medium::Disk(disk),
            Medium::Cartridge(cartridge),
        ];
        assert_eq!(
            media.map(|it| Program::new(it).is_ours()),
            [false, true, true, true]
        );
    }
}
