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

    /// Fills in the digits from the right, and returns the first place to print.
    #[inline(never)]
    fn spell(&self, places: &mut [u8; MOST_DIGITS as usize]) -> u8 {
        static POWERS: [u16; 3] = [10_000, 1000, 100];
        let mut length = 1;
        let mut rest = self.value;
        if rest >= 100 {
            for (place, &power) in places.iter_mut().zip(&POWERS) {
                if self.value >= power {
                    *place = b'0';
                    while rest >= power {
                        rest -= power;
                        *place += 1;
                    }
                    length += 1;
                }
            }
        }
        // The optimiser would turn a loop that subtracts tens back into a division.
        let (mut tens, mut ones) = (0, rest as u8);
        for step in [8, 4, 2, 1] {
            if ones >= step * 10 {
                ones -= step * 10;
                tens += step;
            }
        }
        if self.value >= 10 {
            places[3] = b'0' + tens;
            length += 1;
        }
        places[4] = b'0' + ones;
        MOST_DIGITS.saturating_sub(self.width.max(length))
    }
}

impl uDisplay for Number {
    fn fmt<W: uWrite + ?Sized>(&self, formatter: &mut Formatter<'_, W>) -> Result<(), W::Error> {
        let mut digits = [b' '; _];
        let first = self.spell(&mut digits);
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
