//! Finds the parts of a program, and packs them for RAM, a disk or a cartridge.
//!
//! [`mark`] works on the IR, before either back end, and gives a section to all that goes with a
//! part. [`Packed`] takes what the back end has linked. docs/parts.md is the manual.
#![warn(missing_docs)]

mod escape;
mod ir;
mod mark;
mod moves;
mod packed;
mod part;
mod report;
mod store;

pub use mark::{Plan, mark};
pub use packed::{Linked, Packed};

/// Whether the memory that a linker has left has all that a release's media keep at its top.
///
/// `room` is its largest stretch. That may end lower down, at a placed static such as a tune.
pub fn leaves_room(room: &c64_memory::Region, symbols: &c64_symbols::Symbols) -> bool {
    let wanted = c64_memory::medium::WHOLE;
    let is_clear = |it: &c64_symbols::Symbol| {
        it.address >= wanted.end || it.address.saturating_add(it.size) <= wanted.start
    };
    match room.end <= wanted.start {
        true => room.len() >= wanted.len() && symbols.symbols.iter().all(is_clear),
        false => room.start <= wanted.start && wanted.end <= room.end,
    }
}

/// Why a program's parts cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// What a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Scenes, which run in the window.
    Scene,
    /// Scenes that show only text, which run in the bitmap.
    Text,
    Picture,
    Data,
    /// The file system for a medium, which is in memory for as long as the program runs from that.
    System(Medium),
}

/// What a release puts a program on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// With the fast loader.
    Disk,
    /// An EasyFlash.
    Cartridge,
}

/// A part as the source declares it.
#[derive(Clone, Debug)]
struct Declared {
    number: u8,
    name: String,
    kind: Kind,
    need: Need,
    /// A picture that shows while the program loads.
    is_first: bool,
}

/// Whether a lone program has a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Need {
    Needed,
    /// It has this if it has room for all such parts.
    Extra,
    /// An extra part, where it has no such room.
    LeftOut,
    Optional,
}

impl Declared {
    fn is_in_lone(&self) -> bool {
        matches!(self.need, Need::Needed | Need::Extra)
    }

    /// The symbol of its entry.
    fn symbol(&self) -> String {
        format!("c64_part_{}", self.number)
    }
}
