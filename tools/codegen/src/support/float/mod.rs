//! IEEE 754 arithmetic, written for either format.
//!
//! Operands arrive as for integer arithmetic, and the result is left in place of the first. A
//! number is worked on where it lies: its top byte keeps the sign in bit 7, the bytes below hold
//! the significand with its leading one restored, and the biased exponent is apart, in 16 signed
//! bits. Below the significand goes a guard byte, in A, whose lowest bit sticks at one once
//! anything has been lost.
//!
//! In the text of a routine, `@name` is a label of its own.

mod arithmetic;
mod compare;
mod convert;
mod packing;

use super::{Names, Routine};
use crate::error::Result;
use crate::word::float::{Float, Format};

/// A routine, or a piece that several share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Operation(Float),
    /// Takes the first operand apart.
    Unpack,
    /// Takes both apart.
    UnpackBoth,
    /// What unpacking does for the least and the greatest exponent.
    Unusual,
    /// The ways to end: see [`Ends`].
    Finish,
}

/// The high bytes of the exponents that unpacking gives to what has no leading one. Rounding turns
/// the first two back into what they were. With one added, bit 5 is set for zero, bit 4 for
/// infinity, both for NaN and neither for any other number.
const ZERO: u8 = 0xdf;
const INFINITE: u8 = 0x0f;
const NAN: u8 = 0x2f;

/// Where things are in the transfer area. Doubles need 24 bytes, which the zero page can take.
struct Layout {
    format: Format,
    /// The significands, and their last bytes.
    first: String,
    second: String,
    first_top: String,
    second_top: String,
    sign: String,
    second_sign: String,
    exponent: String,
    /// The second exponent, and once that is used, all but the top byte of a third significand.
    spare: String,
    /// The number of bytes in a significand.
    length: usize,
    /// The bit of its top byte that is the leading one.
    leading: u8,
}

/// The labels at which a routine ends by jumping.
struct Ends {
    /// Shifts the leading one up to its place, then rounds. Makes +0 if there is none.
    normalise: String,
    /// Rounds by the guard byte and packs, whatever the exponent.
    round: String,
    nan: String,
    /// These two keep the sign.
    infinity: String,
    zero: String,
}

/// Returns the routine's name and text.
pub(super) fn write(names: &mut Names, part: Part, format: Format) -> Result<(String, String)> {
    let layout = &Layout::new(names, format);
    let text = match part {
        Part::Unpack => packing::unpack(names, layout, false)?,
        Part::UnpackBoth => packing::unpack(names, layout, true)?,
        Part::Unusual => packing::unusual(layout),
        Part::Finish => packing::finish(layout),
        Part::Operation(operation) => match operation {
            Float::Add => arithmetic::add(names, layout)?,
            Float::Multiply => arithmetic::multiply(names, layout)?,
            Float::Divide => arithmetic::divide(names, layout)?,
            Float::Remainder => arithmetic::remainder(names, layout)?,
            Float::SquareRoot => arithmetic::square_root(names, layout)?,
            Float::Compare => compare::compare(layout),
            Float::Extreme {
                greater,
                prefers_nan,
            } => compare::extreme(names, layout, greater, prefers_nan)?,
            Float::Whole(rounding) => convert::whole(names, layout, rounding)?,
            Float::Convert if format == Format::Single => convert::widen(names, layout)?,
            Float::Convert => convert::narrow(names, layout)?,
            Float::FromInteger { signed, size } => {
                convert::from_integer(names, layout, signed, size.into())?
            }
            Float::ToInteger { signed, size } => {
                convert::to_integer(names, layout, signed, size.into())?
            }
        },
    };
    let text = text.replace('@', &label(names, part, format, ""));
    Ok((name(part, format), text))
}

fn name(part: Part, format: Format) -> String {
    let integer = |signed, size: u8| format!("{}{}", if signed { 'i' } else { 'u' }, 8 * size);
    let what = match part {
        Part::Operation(Float::FromInteger { signed, size }) => {
            format!("from_{}", integer(signed, size))
        }
        Part::Operation(Float::ToInteger { signed, size }) => {
            format!("to_{}", integer(signed, size))
        }
        Part::Operation(Float::Extreme {
            greater,
            prefers_nan,
        }) => format!(
            "{}{}",
            if greater { "max" } else { "min" },
            if prefers_nan { "imum" } else { "" }
        ),
        Part::Operation(Float::Whole(rounding)) => format!("{rounding:?}"),
        Part::Operation(operation) => format!("{operation:?}"),
        _ => format!("{part:?}"),
    };
    format!("f{}_{}", format.width(), what.to_lowercase())
}

fn label(names: &Names, part: Part, format: Format, label: &str) -> String {
    format!(".L{}_{}.{label}", name(part, format), names.context)
}

fn each(offsets: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    offsets.map(|offset| line(offset) + "\n").collect()
}

/// One instruction on each of `count` bytes, from the lowest.
fn upwards(mnemonic: &str, at: &str, count: usize) -> String {
    each(0..count, |n| format!("{mnemonic} {at}+{n}"))
}

fn downwards(mnemonic: &str, at: &str, count: usize) -> String {
    each((0..count).rev(), |n| format!("{mnemonic} {at}+{n}"))
}

/// `adc` or `sbc` from one number to another, through A.
fn combine(mnemonic: &str, to: &str, from: &str, count: usize) -> String {
    each(0..count, |n| {
        format!("lda {to}+{n}\n{mnemonic} {from}+{n}\nsta {to}+{n}")
    })
}

/// Copies through a register, from the lowest byte.
fn copy(register: char, to: &str, from: &str, count: usize) -> String {
    each(0..count, |n| {
        format!("ld{register} {from}+{n}\nst{register} {to}+{n}")
    })
}

/// Halves `count` bytes and the guard byte, taking in the carry.
fn halve(at: &str, count: usize) -> String {
    downwards("ror", at, count) + "ror\nbcc 9f\nora #1\n9:"
}

impl Layout {
    fn new(names: &mut Names, format: Format) -> Self {
        let size = usize::from(format.width() / 8);
        let area = names.transfer(3 * size);
        let at = |offset: usize| format!("{area}+{offset}");
        Self {
            format,
            first: at(0),
            second: at(size),
            first_top: at(size - 2),
            second_top: at(2 * size - 2),
            sign: at(size - 1),
            second_sign: at(2 * size - 1),
            exponent: at(2 * size),
            spare: at(2 * size + 2),
            length: size - 1,
            leading: 1 << ((format.precision() - 1) % 8),
        }
    }

    /// The text for singles, whose significands fill their bytes, or the text for doubles.
    fn either(&self, single: impl Into<String>, double: impl Into<String>) -> String {
        match self.format {
            Format::Single => single.into(),
            Format::Double => double.into(),
        }
    }

    /// Stores the operand bytes that came in registers.
    fn receive(&self) -> String {
        format!("sta {0}\nstx {0}+1\nsty {0}+2", self.first)
    }

    fn routine(&self, names: &mut Names, part: Part) -> Result<String> {
        names.routine(Routine::Float(part, self.format))
    }

    fn ends(&self, names: &mut Names) -> Result<Ends> {
        let normalise = self.routine(names, Part::Finish)?;
        let end = |name| label(names, Part::Finish, self.format, name);
        Ok(Ends {
            normalise,
            round: end("round"),
            nan: end("nan"),
            infinity: end("infinity"),
            zero: end("zero"),
        })
    }

    /// Shifts a significand down by Y bits into an empty guard byte.
    fn shift_down(&self, at: &str) -> String {
        let top = self.length - 1;
        let (bytes, bit) = (copy('x', at, &format!("{at}+1"), top), halve(at, top));
        format!(
            "       lda #0
            @bytes: cpy #8
                    bcc @count
                    tax
                    tya
                    sbc #8
                    tay
                    txa
                    beq 1f
                    lda #1
            1:      ora {at}
                    {bytes}
                    ldx #0
                    stx {at}+{top}
                    beq @bytes
            @bits:  lsr {at}+{top}
                    {bit}
            @count: dey
                    bpl @bits"
        )
    }
}
