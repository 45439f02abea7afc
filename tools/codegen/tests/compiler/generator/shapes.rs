//! The types of a program's data.

use std::fmt::{Display, Formatter, Result};

pub type Integer = &'static str;

/// A struct of `random/prelude.rs`, whose fields are `a`, `b` and so on.
pub type Record = (&'static str, &'static [Integer]);

pub const RECORDS: [Record; 5] = [
    ("Two", &["u8", "i8"]),
    ("Three", &["u8", "u16"]),
    ("Six", &["i16", "u8", "u16", "u8"]),
    ("Eight", &["u8", "u32", "i8", "i16"]),
    ("Eleven", &["u16", "i16", "u8", "i32", "u8", "u8"]),
];

#[derive(Clone, PartialEq)]
pub enum Shape {
    Integer(Integer),
    Record(Record),
    Array(Box<Shape>, usize),
    /// It has from the first number of elements to the second.
    Slice(Box<Shape>, usize, usize),
}

/// A `usize` counts as on the 6502.
pub fn bits(of: Integer) -> u32 {
    of[1..].parse().unwrap_or(16)
}

pub fn is_signed(of: Integer) -> bool {
    of.starts_with('i')
}

/// Or a million, if that is less.
pub fn largest(of: Integer) -> usize {
    (1 << (bits(of) - u32::from(is_signed(of))).min(20)) - 1
}

impl Shape {
    pub fn size(&self) -> usize {
        match self {
            Self::Integer(of) => bits(of) as usize / 8,
            Self::Record((_, fields)) => fields.iter().map(|of| bits(of) as usize / 8).sum(),
            Self::Array(element, length) | Self::Slice(element, _, length) => {
                element.size() * length
            }
        }
    }

    /// The element, and the least and greatest length.
    pub fn sequence(&self) -> Option<(&Shape, usize, usize)> {
        match self {
            Self::Array(element, length) => Some((element, *length, *length)),
            Self::Slice(element, least, most) => Some((element, *least, *most)),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<Integer> {
        match self {
            Self::Integer(of) => Some(of),
            _ => None,
        }
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Integer(name) | Self::Record((name, _)) => f.write_str(name),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Slice(element, ..) => write!(f, "[{element}]"),
        }
    }
}
