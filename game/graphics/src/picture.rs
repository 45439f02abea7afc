//! Packed pictures: the format, which `c64-assets` writes and the engine's driver reads.
//!
//! A picture is three tables, each unpacked in [pieces](Piece): first a row of the matrix and a row
//! of colour RAM in turn, and then the pixels in half rows. A piece is a series of steps. Each adds
//! new bytes, or repeats bytes from earlier in the same table.
//!
//! | step | adds |
//! |---|---|
//! | `000lllll`, and `l` bytes | those bytes |
//! | `001lllll` | `l` bytes from 1 back: a run |
//! | `010lllll` | `l` bytes from 8 back: the cell to the left |
//! | `011lllll` | `l` bytes from 320 back: the cell above |
//! | `1dddllll dddddddd` | `l` + 2 bytes from 2048 - `d` back |

use crate::part::{Asset, NO_PART, Part};

/// A bitmap as wide as the screen, packed: multicolour on black, or [hires](Self::hires).
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    rows: u8,
    is_hires: bool,
    steps: &'static [u8],
    part: &'static Part,
}

impl Picture {
    /// The most rows of cells. That leaves the screen a black row and a row of text.
    pub const MOST_ROWS: u8 = 23;

    /// From the bytes that `c64_assets::pack` makes: the number of rows, and then the steps. Call
    /// it in a `static`, so that they are checked by the compiler.
    ///
    /// # Panics
    ///
    /// If they are not a packed picture.
    pub const fn new(packed: &'static [u8]) -> Self {
        let Some((&rows @ 1..=Self::MOST_ROWS, steps)) = packed.split_first() else {
            panic!("a packed picture begins with its number of rows");
        };
        let (mut rest, mut index) = (steps, 0);
        while let Some(piece) = Piece::nth(index, rows) {
            let (mut place, end) = (piece.start, piece.start + piece.length as usize);
            while place < end {
                let step;
                (step, rest) = Step::read(rest);
                if let Step::Repeat { distance, .. } = step {
                    assert!(distance <= place, "a step reaches back out of its table");
                }
                place += step.length();
            }
            assert!(place == end, "a step runs past the end of its piece");
            index += 1;
        }
        assert!(rest.is_empty(), "bytes follow the packed picture");
        Self {
            rows,
            is_hires: false,
            steps,
            part: &NO_PART,
        }
    }

    /// The same bytes as a hires bitmap, which makes no use of the table of colour RAM.
    pub const fn hires(self) -> Self {
        Self {
            is_hires: true,
            ..self
        }
    }

    /// Whether it has single pixels, in two colours for each cell.
    pub const fn is_hires(&self) -> bool {
        self.is_hires
    }

    /// Its height in rows of cells.
    pub const fn rows(&self) -> u8 {
        self.rows
    }

    /// The steps of all its pieces. On the C64 a picture that is a part has none.
    pub const fn steps(&self) -> &'static [u8] {
        self.steps
    }

    #[doc(hidden)]
    pub const fn part(&self) -> &'static Part {
        self.part
    }

    /// The bytes that it was made from.
    #[doc(hidden)]
    pub const fn packed<const LENGTH: usize>(&self) -> [u8; LENGTH] {
        let mut packed = [self.rows; LENGTH];
        packed.split_at_mut(1).1.copy_from_slice(self.steps());
        packed
    }

    #[doc(hidden)]
    pub const fn in_part(self, asset: &'static Asset<[u8]>) -> Self {
        Self {
            #[cfg(target_arch = "avr")]
            steps: &[],
            part: asset.part(),
            ..self
        }
    }
}

/// One of the three tables of a multicolour bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Table {
    Matrix,
    Colours,
    Pixels,
}

/// As much of a table as is unpacked at once. The 6502 can index it with one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Piece {
    pub table: Table,
    pub start: usize,
    pub length: u8,
}

impl Piece {
    /// The pieces of a picture with `rows`, by their place in the packed bytes.
    #[inline]
    pub const fn nth(index: u8, rows: u8) -> Option<Self> {
        const ROW: u8 = 40;
        const HALF_ROW_OF_PIXELS: u8 = ROW * 4;
        let (table, number, length) = match index.checked_sub(2 * rows) {
            None if index.is_multiple_of(2) => (Table::Matrix, index / 2, ROW),
            None => (Table::Colours, index / 2, ROW),
            Some(half) if half < 2 * rows => (Table::Pixels, half, HALF_ROW_OF_PIXELS),
            Some(_) => return None,
        };
        Some(Self {
            table,
            start: number as usize * length as usize,
            length,
        })
    }

    /// Fills this piece of `table` from the start of `steps`, and returns the rest of them.
    pub fn unpack<'a>(self, mut steps: &'a [u8], table: &mut [u8]) -> &'a [u8] {
        let mut place = self.start;
        while place < self.start + usize::from(self.length) {
            let step;
            (step, steps) = Step::read(steps);
            for index in 0..step.length() {
                table[place] = match step {
                    Step::New(bytes) => bytes[index],
                    Step::Repeat { distance, .. } => table[place - distance],
                };
                place += 1;
            }
        }
        steps
    }
}

/// Some bytes of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// These bytes.
    New(&'a [u8]),
    /// Bytes from `distance` back, copied one by one, so that they may overlap themselves.
    #[allow(missing_docs)]
    Repeat { distance: usize, length: usize },
}

impl<'a> Step<'a> {
    /// The distances that a step of one byte can have.
    pub const NEAR: [usize; 3] = [1, 8, 320];
    /// The most bytes that are new, or repeated from a near distance.
    pub const LONGEST: usize = 31;
    /// The greatest distance.
    pub const FARTHEST: usize = 2048;
    /// The fewest and the most bytes that are repeated from any other distance.
    pub const FAR_LENGTHS: (usize, usize) = (2, 17);

    /// The first step in `packed`, and what follows it.
    ///
    /// # Panics
    ///
    /// If it is cut off or empty.
    pub const fn read(packed: &'a [u8]) -> (Self, &'a [u8]) {
        match *packed {
            [first @ 0x80..=0xFF, second, ref rest @ ..] => {
                let offset = u16::from_be_bytes([first >> 4 & 7, second]);
                let distance = Self::FARTHEST - offset as usize;
                let length = Self::FAR_LENGTHS.0 + (first & 15) as usize;
                (Self::Repeat { distance, length }, rest)
            }
            [length @ 1..0x20, ref rest @ ..] => {
                let (bytes, rest) = rest.split_at(length as usize);
                (Self::New(bytes), rest)
            }
            [first @ 0x20..0x80, ref rest @ ..] if first & 31 != 0 => {
                let distance = Self::NEAR[(first >> 5) as usize - 1];
                let length = (first & 31) as usize;
                (Self::Repeat { distance, length }, rest)
            }
            _ => panic!("a step of a packed picture is cut off or empty"),
        }
    }

    /// How many bytes it adds.
    pub const fn length(self) -> usize {
        match self {
            Self::New(bytes) => bytes.len(),
            Self::Repeat { length, .. } => length,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 40 bytes of matrix, 40 of colours, and twice 160 of pixels.
    #[rustfmt::skip]
    const ONE_ROW: [u8; 25] = [
        1,
        2, 5, 6, 0xFF, 0xFE, 0x35,
        1, 7, 0x3F, 0x48,
        1, 9, 0x3F, 0x5F, 0x5F, 0x5F, 0x5F, 0x44,
        0x3F, 0x3F, 0x3F, 0x3F, 0x3F, 0x25,
    ];

    #[test]
    fn steps_mean_what_the_table_says() {
        let picture = Picture::new(&ONE_ROW);
        let mut matrix = [0; 40];
        let rest = (Piece::nth(0, picture.rows()).unwrap()).unpack(picture.steps(), &mut matrix);
        assert_eq!(matrix[..5], [5, 6, 5, 6, 5]);
        assert_eq!(matrix[17..21], [6, 5, 5, 5]);
        assert_eq!(rest, &ONE_ROW[7..]);
    }

    #[test]
    fn bytes_that_would_lead_the_unpacker_astray_are_refused() {
        extern crate std;
        let changed = |index: usize, byte| {
            let mut bytes = ONE_ROW.to_vec();
            bytes[index] = byte;
            bytes
        };
        let cases = [
            changed(0, 0),
            changed(0, 2),
            changed(5, 0xFD),
            changed(6, 0x36),
            changed(9, 0x20),
            changed(13, 0x7F),
            ONE_ROW[..24].to_vec(),
            [&ONE_ROW[..], &[0x21]].concat(),
        ];
        for bytes in cases {
            let bytes = &*bytes.leak();
            assert!(std::panic::catch_unwind(|| Picture::new(bytes)).is_err());
        }
    }
}
