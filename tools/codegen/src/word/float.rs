//! Operations on IEEE 754 numbers, which the word phase holds as integers of the same bits.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Single,
    Double,
}

/// Results are rounded to nearest, ties to even. A NaN that arithmetic gives has no payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Float {
    Add,
    Multiply,
    Divide,
    Remainder,
    SquareRoot,
    /// Gives one byte, in which one of the bits of [`order`] is set.
    Compare,
    /// The greater or the lesser of two, where -0 is less than 0.
    Extreme {
        greater: bool,
        prefers_nan: bool,
    },
    /// A whole number, still as a float.
    Whole(Rounding),
    /// To the other format.
    Convert,
    /// `size` is the integer's, in bytes.
    FromInteger {
        signed: bool,
        size: u8,
    },
    /// Rounds towards zero and saturates. NaN gives 0.
    ToInteger {
        signed: bool,
        size: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Floor,
    Ceiling,
    Truncate,
    TiesAway,
    TiesEven,
}

/// How one number stands to another.
pub mod order {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const FIRST_NAN: u8 = 8;
    /// And the first is a number.
    pub const SECOND_NAN: u8 = 16;
    pub const UNORDERED: u8 = FIRST_NAN | SECOND_NAN;
}

impl Format {
    pub fn of_width(width: u16) -> Option<Self> {
        [Self::Single, Self::Double]
            .into_iter()
            .find(|format| format.width() == width)
    }

    pub fn width(self) -> u16 {
        match self {
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    /// The bits of the significand, with the one that is not stored.
    pub fn precision(self) -> u16 {
        match self {
            Self::Single => 24,
            Self::Double => 53,
        }
    }

    pub fn bias(self) -> u16 {
        (1 << (self.width() - self.precision() - 1)) - 1
    }

    pub fn sign_bit(self) -> u128 {
        1 << (self.width() - 1)
    }

    pub fn least_normal(self) -> u128 {
        1 << (self.precision() - 1)
    }

    pub fn infinity(self) -> u128 {
        self.sign_bit() - self.least_normal()
    }
}
