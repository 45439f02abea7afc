//! Numbers in columns.

use ufmt::{Formatter, uDisplay, uWrite};

const MOST_DIGITS: u8 = 5;

/// A number for `ufmt`, right-aligned in a field. It is also several times faster on the 6502
/// than a bare integer, which is printed by dividing.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    value: u16,
    width: u8,
}

impl Number {
    /// `value` in as many digits as it needs.
    pub fn new(value: impl Into<u16>) -> Self {
        Self {
            value: value.into(),
            width: 1,
        }
    }

    /// The same with spaces in front, to make at least `width` characters, up to five.
    pub const fn width(self, width: u8) -> Self {
        Self { width, ..self }
    }

    /// All five places, and the first of them to print.
    fn digits(self) -> ([u8; MOST_DIGITS as usize], u8) {
        static POWERS: [u16; 4] = [10_000, 1000, 100, 10];
        let mut digits = [b' '; MOST_DIGITS as usize];
        let mut rest = self.value;
        let mut length = 1;
        for place in 0..4u8 {
            let power = POWERS[usize::from(place)];
            if self.value >= power {
                let mut digit = b'0';
                while rest >= power {
                    rest -= power;
                    digit += 1;
                }
                digits[usize::from(place)] = digit;
                length += 1;
            }
        }
        digits[4] = b'0' + rest as u8;
        (digits, MOST_DIGITS.saturating_sub(self.width.max(length)))
    }
}

impl uDisplay for Number {
    fn fmt<W: uWrite + ?Sized>(&self, formatter: &mut Formatter<'_, W>) -> Result<(), W::Error> {
        let (digits, first) = self.digits();
        // SAFETY: they are all digits and spaces.
        formatter.write_str(unsafe { str::from_utf8_unchecked(&digits[usize::from(first)..]) })
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn every_number_prints_as_the_standard_library_prints_it() {
        for value in 0..=u16::MAX {
            let mut text = heapless::String::<20>::new();
            let number = Number::new(value);
            ufmt::uwrite!(text, "{}|{}|{}", number, number.width(3), number.width(9)).unwrap();
            assert_eq!(text.as_str(), format!("{value}|{value:3}|{value:5}"));
        }
    }
}
