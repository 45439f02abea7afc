//! Parts, which share their addresses, and the names by which the tools know them.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Symbols;

/// A program calls the code of this name as it begins to fetch a part. A has the number of frames
/// that pass for it meanwhile.
pub const FETCH_BEGIN: &str = "c64_fetch_begin";
/// It calls this once the part has come, or has failed to.
pub const FETCH_END: &str = "c64_fetch_end";
/// The byte that has the number of the part whose code can run, or 0.
pub const PART_IN: &str = "c64_part_in";
/// Start-up's table of what to move from the end of the file: a source, a target and a size for
/// each, the highest target first. A source below $0100 ends it.
pub const MOVES: &str = "c64_moves";

/// The symbols of one part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// From 1.
    pub number: u8,
    pub name: String,
    #[serde(flatten)]
    pub symbols: Symbols,
}

impl Symbols {
    /// The symbols that hold while the part of this number is in.
    pub fn with_part(&self, number: u8) -> Cow<'_, Self> {
        let Some(part) = self.parts.iter().find(|it| it.number == number) else {
            return Cow::Borrowed(self);
        };
        let (own, mut all) = (&part.symbols, self.clone());
        all.symbols.extend(own.symbols.iter().cloned());
        all.lines.extend(own.lines.iter().cloned());
        if let Some(panics) = &mut all.panics {
            panics.extend(own.panics.iter().flatten());
        }
        all.sort();
        Cow::Owned(all)
    }
}

/// The section by which the IR tells a back end that a function or a constant goes with a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// The part's number.
    pub part: u8,
    /// Where the part lies. `None` is the window, which the back end sets aside for all such parts.
    pub address: Option<u16>,
    /// It is in the part whatever refers to it. Anything else may as well stay in memory.
    pub is_entrance: bool,
}

impl Section {
    /// How many entries of [`MOVES`] a program with parts has to spare.
    pub const SPARE_MOVES: usize = 4;

    /// Reads a name such as `.part.3.e000.entrance` or `.part.4.window.member`.
    pub fn parse(name: &str) -> Option<Self> {
        let mut words = name.strip_prefix(".part.")?.split('.');
        Some(Self {
            part: words.next()?.parse().ok()?,
            address: match words.next()? {
                "window" => None,
                digits => Some(u16::from_str_radix(digits, 16).ok()?),
            },
            is_entrance: words.next()? == "entrance",
        })
    }
}

impl fmt::Display for Section {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = (self.address).map_or("window".into(), |address| format!("{address:04x}"));
        let role = if self.is_entrance {
            "entrance"
        } else {
            "member"
        };
        write!(out, ".part.{}.{place}.{role}", self.part)
    }
}
