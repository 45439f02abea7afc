//! Numbers in columns.

use ufmt::{Formatter, uDisplay, uWrite};

const MOST_DIGITS: u8 = 5;

/// A number for `ufmt`, right-aligned in a field. It is also several times faster on the 6502
/// than a bare integer, which is printed by dividing.
///
/// ```
/// use c64_engine::{compose, screen::Number};
///
/// assert_eq!(compose!("Lap{}", Number::new(7u8).width(3)), "Lap  7");
/// ```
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
    fn spell(&self, places: &mut [u8; MOST_DIGITS as usize]) -> u8 {
        static POWERS: [u16; 4] = [10_000, 1000, 100, 10];
        let first: u8 = match self.value {
            0..10 => 4,
            10..100 => 3,
            100..1000 => 2,
            1000..10_000 => 1,
            10_000.. => 0,
        };
        let mut rest = self.value;
        for place in usize::from(first)..POWERS.len() {
            let mut digit = b'0';
            while rest >= POWERS[place] {
                rest -= POWERS[place];
                digit += 1;
            }
            places[place] = digit;
        }
        places[4] = b'0' + rest as u8;
        first.min(MOST_DIGITS.saturating_sub(self.width))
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
