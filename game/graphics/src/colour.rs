/// One of the VIC-II's sixteen colours. `colour as u8` is what its registers take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Colour {
    #[default]
    Black,
    White,
    Red,
    Cyan,
    Purple,
    Green,
    Blue,
    Yellow,
    Orange,
    Brown,
    LightRed,
    DarkGrey,
    Grey,
    LightGreen,
    LightBlue,
    LightGrey,
}

impl Colour {
    /// Every colour, in the order of its number.
    pub const ALL: [Self; 16] = [
        Self::Black,
        Self::White,
        Self::Red,
        Self::Cyan,
        Self::Purple,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Orange,
        Self::Brown,
        Self::LightRed,
        Self::DarkGrey,
        Self::Grey,
        Self::LightGreen,
        Self::LightBlue,
        Self::LightGrey,
    ];

    /// The colour in the low four bits of `byte`, which are all that the VIC-II reads.
    pub const fn from_nibble(byte: u8) -> Self {
        // A match compiles to the mask alone, where indexing `ALL` would keep a table.
        match byte & 15 {
            0 => Self::Black,
            1 => Self::White,
            2 => Self::Red,
            3 => Self::Cyan,
            4 => Self::Purple,
            5 => Self::Green,
            6 => Self::Blue,
            7 => Self::Yellow,
            8 => Self::Orange,
            9 => Self::Brown,
            10 => Self::LightRed,
            11 => Self::DarkGrey,
            12 => Self::Grey,
            13 => Self::LightGreen,
            14 => Self::LightBlue,
            _ => Self::LightGrey,
        }
    }

    /// The colour's name in lower case, such as "light blue".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
            Self::Red => "red",
            Self::Cyan => "cyan",
            Self::Purple => "purple",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Yellow => "yellow",
            Self::Orange => "orange",
            Self::Brown => "brown",
            Self::LightRed => "light red",
            Self::DarkGrey => "dark grey",
            Self::Grey => "grey",
            Self::LightGreen => "light green",
            Self::LightBlue => "light blue",
            Self::LightGrey => "light grey",
        }
    }
}

impl From<Colour> for u8 {
    fn from(colour: Colour) -> u8 {
        colour as u8
    }
}

#[cfg(test)]
mod tests {
    use super::Colour;

    #[test]
    fn a_colour_is_the_low_nibble_of_its_byte() {
        for byte in 0..=255 {
            assert_eq!(u8::from(Colour::from_nibble(byte)), byte & 15);
            assert_eq!(Colour::ALL[usize::from(byte & 15)] as u8, byte & 15);
        }
    }
}
