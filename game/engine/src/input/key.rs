//! The keys, in the order of the matrix.

macro_rules! keys {
    ($($key:ident $character:literal),+ $(,)?) => {
        /// A key. RESTORE is not one: it does nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        #[allow(missing_docs)]
        pub enum Key {
            $($key,)+
        }

        static KEYS: [Key; 64] = [$(Key::$key,)+];
        static CHARACTERS: [u8; 64] = [$($character,)+];
    };
}

keys! {
    Delete 0, Return 0, CursorRight 0, F7 0, F1 0, F3 0, F5 0, CursorDown 0,
    Digit3 b'3', W b'w', A b'a', Digit4 b'4', Z b'z', S b's', E b'e', LeftShift 0,
    Digit5 b'5', R b'r', D b'd', Digit6 b'6', C b'c', F b'f', T b't', X b'x',
    Digit7 b'7', Y b'y', G b'g', Digit8 b'8', B b'b', H b'h', U b'u', V b'v',
    Digit9 b'9', I b'i', J b'j', Digit0 b'0', M b'm', K b'k', O b'o', N b'n',
    Plus b'+', P b'p', L b'l', Minus b'-', Period b'.', Colon b':', At b'@', Comma b',',
    Pound 0, Asterisk b'*', Semicolon b';', Home 0, RightShift 0, Equals b'=', UpArrow 0, Slash b'/',
    Digit1 b'1', LeftArrow 0, Control 0, Digit2 b'2', Space b' ', Commodore 0, Q b'q', Stop 0,
}

/// A look-up costs the 6502 less than a shift by a variable.
static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

impl Key {
    /// The key of the lowest set bit of `columns`.
    pub(super) fn first_in(row: u8, mut columns: u8) -> Self {
        let mut index = row << 3;
        while columns & 1 == 0 {
            columns >>= 1;
            index += 1;
        }
        KEYS[usize::from(index & 63)]
    }

    #[cfg(test)]
    pub(crate) fn typing(character: u8) -> Self {
        KEYS[CHARACTERS.iter().position(|&it| it == character).unwrap()]
    }

    pub(super) fn row(self) -> usize {
        usize::from(self as u8 >> 3)
    }

    pub(super) fn bit(self) -> u8 {
        BITS[usize::from(self as u8 & 7)]
    }

    /// The ASCII code of what is printed on the key, with letters in lower case.
    pub fn character(self) -> Option<u8> {
        Some(CHARACTERS[self as usize]).filter(|&character| character != 0)
    }

    /// The value of a digit's key.
    pub fn digit(self) -> Option<u8> {
        Some(CHARACTERS[self as usize].wrapping_sub(b'0')).filter(|&digit| digit < 10)
    }
}
