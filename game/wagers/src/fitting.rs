//! Choosing the largest letters in which a text fits its box.

use crate::Text;

const MOST_LINES: u8 = 14;

/// A size of letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// 4 by 8 pixels.
    Narrow,
    /// 8 by 8.
    Plain,
    /// 4 by 16.
    Slim,
    /// 8 by 16.
    Tall,
    /// 16 by 16.
    Wide,
}

impl Size {
    /// The largest that has room for one line of `length` characters, in a box two cells high.
    pub fn for_line(length: u8, columns: u8) -> Self {
        if length <= columns / 2 {
            Self::Wide
        } else if length <= columns {
            Self::Tall
        } else {
            Self::Slim
        }
    }

    /// A letter's width, in halves of a cell.
    pub fn width(self) -> u8 {
        static WIDTHS: [u8; 5] = [1, 2, 1, 2, 4];
        WIDTHS[self as usize]
    }

    /// Whether a letter is two cells high.
    pub fn is_tall(self) -> bool {
        self as u8 >= Self::Slim as u8
    }
}

/// A text, broken into lines in the middle of a box.
pub struct Notice {
    /// [`fit`](Self::fit) it after each change. Lines break at spaces, and at each `\n`.
    pub text: Text,
    /// The size that has been chosen.
    pub size: Size,
    lines: u8,
    top: u8,
    /// Where each line starts, and where the next would.
    starts: [u8; MOST_LINES as usize + 2],
}

impl Notice {
    /// With no text.
    pub const BLANK: Self = Self {
        text: Text::EMPTY,
        size: Size::Narrow,
        lines: 0,
        top: 0,
        starts: [0; _],
    };

    /// Lays the text out in a box of up to 63 by 14 cells, and returns whether all of it fits.
    pub fn fit(&mut self, columns: u8, rows: u8) -> bool {
        static SIZES: [Size; 4] = [Size::Wide, Size::Tall, Size::Plain, Size::Narrow];
        let mut room = columns / 2;
        for &size in &SIZES {
            self.size = size;
            let lines = if size.is_tall() { rows / 2 } else { rows };
            if self.wrap(room, lines) {
                self.top = rows - self.lines;
                if size.is_tall() {
                    self.top -= self.lines;
                }
                self.top /= 2;
                return true;
            }
            room = if size == Size::Plain {
                columns * 2
            } else {
                columns
            };
        }
        false
    }

    fn wrap(&mut self, room: u8, lines: u8) -> bool {
        let text = self.text.as_str().as_bytes();
        let (mut start, length) = (0, text.len() as u8);
        self.lines = 0;
        while start < length {
            if self.lines == lines {
                return false;
            }
            let mut end = start + room;
            if end >= length {
                end = length;
            } else {
                while text[usize::from(end)] > b' ' {
                    if end == start {
                        return false;
                    }
                    end -= 1;
                }
            }
            while start < end && text[usize::from(start)] != b'\n' {
                start += 1;
            }
            start += 1;
            self.lines += 1;
            self.starts[usize::from(self.lines & 15)] = start;
        }
        true
    }

    /// The line that reaches into a row of the box, and whether that is its lower half.
    pub fn line(&self, row: u8) -> Option<(&[u8], bool)> {
        let row = row.checked_sub(self.top)?;
        let line = if self.size.is_tall() { row / 2 } else { row };
        if line >= self.lines {
            return None;
        }
        let start = self.starts[usize::from(line & 15)];
        let end = self.starts[usize::from((line + 1) & 15)] - 1;
        let text = self.text.as_str().as_bytes();
        Some((text.get(start.into()..end.into())?, row % 2 == 1))
    }
}
