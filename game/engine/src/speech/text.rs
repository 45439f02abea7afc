//! Text as words and pauses, with numbers written out.

/// How a clause ends, which sets its tune and the pause after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// More follows.
    Comma,
    Stop,
    Question,
}

/// Whatever takes the words.
pub trait Listener {
    /// A small letter.
    fn letter(&mut self, letter: u8);
    /// It may come with no letter before it.
    fn end_word(&mut self);
    /// It follows `end_word`, and may come with no word before it.
    fn end_clause(&mut self, ending: Ending);
}

/// Longer numbers are read digit by digit.
const MOST_DIGITS: u8 = 12;

/// The words that stand for digits and signs, each begun by a capital. The first twenty are at
/// their own values.
static WORDS: &[u8] = b"ZeroOneTwoThreeFourFiveSixSevenEightNineTenElevenTwelveThirteenFourteen\
    FifteenSixteenSeventeenEighteenNineteenTwentyThirtyFortyFiftySixtySeventyEightyNinety\
    HundredThousandMillionBillionPointOhMinusPercentAndPlus";
const TWENTY: u8 = 20;
const HUNDRED: u8 = 28;
const POINT: u8 = 32;
const OH: u8 = 33;
const MINUS: u8 = 34;
const PERCENT: u8 = 35;

/// Signs that are words, from [`PERCENT`] on, and then those that end a clause.
static SIGNS: &[u8] = b"%&+?.!,;:";

/// Goes once through a text.
pub struct Reader<'a, L> {
    text: &'a [u8],
    at: usize,
    pub listener: L,
}

impl<'a, L: Listener> Reader<'a, L> {
    pub fn new(text: &'a str, listener: L) -> Self {
        let text = text.as_bytes();
        Self {
            text,
            at: 0,
            listener,
        }
    }

    pub fn read(&mut self) {
        let mut before = b' ';
        while self.at < self.text.len() {
            let character = self.peek(0);
            if self.has_digit(0) {
                self.number();
            } else {
                self.at += 1;
                self.character(character, before);
            }
            before = character;
        }
        self.end_clause(Ending::Stop);
    }

    fn peek(&self, ahead: u8) -> u8 {
        self.text
            .get(self.at + usize::from(ahead))
            .copied()
            .unwrap_or(0)
    }

    fn has_digit(&self, ahead: u8) -> bool {
        self.peek(ahead).is_ascii_digit()
    }

    fn character(&mut self, character: u8, before: u8) {
        if character.is_ascii_alphabetic() {
            self.listener.letter(character | 0x20);
        } else if character == b'.' && self.has_digit(0) {
            self.word(POINT);
            self.each_digit();
            self.listener.end_word();
        } else if character == b'-' && before == b' ' && self.has_digit(0) {
            self.word(MINUS);
        } else if character != b'\'' && character.is_ascii() {
            match (0..SIGNS.len() as u8).find(|&sign| SIGNS[usize::from(sign)] == character) {
                Some(sign @ ..3) => self.word(PERCENT + sign),
                Some(3) => self.end_clause(Ending::Question),
                Some(4..6) => self.end_clause(Ending::Stop),
                Some(_) => self.end_clause(Ending::Comma),
                None => {}
            }
            self.listener.end_word();
        }
    }

    fn end_clause(&mut self, ending: Ending) {
        self.listener.end_word();
        self.listener.end_clause(ending);
    }

    /// Leaves the word open, so that the rules see "twentyth" in 20th and "sixtys" in 1960s.
    fn word(&mut self, word: u8) {
        self.listener.end_word();
        let mut number = u8::MAX;
        for index in 0..WORDS.len() as u8 {
            let letter = WORDS[usize::from(index)];
            if letter < b'a' {
                number = number.wrapping_add(1);
            }
            if number == word {
                self.listener.letter(letter | 0x20);
            }
        }
    }

    fn number(&mut self) {
        let (mut digits, mut length) = (0, 0);
        while digits <= MOST_DIGITS {
            if self.has_digit(length) {
                digits += 1;
            } else if !self.separates_thousands(length) {
                break;
            }
            length += 1;
        }
        if digits > MOST_DIGITS || self.peek(0) == b'0' {
            self.each_digit();
        } else if length == 4 && self.is_year() {
            self.year();
        } else {
            self.whole_number(digits);
        }
        if !matches!(self.peek(0) | 0x20, b'n' | b'r' | b's' | b't') {
            self.listener.end_word();
        }
    }

    fn separates_thousands(&self, at: u8) -> bool {
        self.peek(at) == b',' && (1..5).all(|ahead| self.has_digit(at + ahead) == (ahead < 4))
    }

    /// 1010 to 2099, but for the first ten years of a millennium, and for numbers with decimals.
    fn is_year(&self) -> bool {
        let round = self.peek(1) == b'0';
        (self.peek(0) == b'1' || self.peek(0) == b'2' && round)
            && !(round && self.peek(2) == b'0')
            && !(self.peek(4) == b'.' && self.has_digit(5))
    }

    fn year(&mut self) {
        self.two_digits();
        if self.peek(0) == b'0' {
            self.word(if self.peek(1) == b'0' { HUNDRED } else { OH });
        }
        self.two_digits();
    }

    fn whole_number(&mut self, digits: u8) {
        let (mut groups, mut digits) = ((digits - 1) / 3, (digits - 1) % 3 + 1);
        loop {
            let mut any = 0;
            if digits != 2 {
                any = self.digit_unless_zero();
            }
            if digits == 3 && any != 0 {
                self.word(HUNDRED);
            }
            if digits != 1 {
                any |= self.two_digits();
            }
            if groups == 0 {
                break;
            }
            if any != 0 {
                self.word(HUNDRED + groups);
            }
            (digits, groups) = (3, groups - 1);
        }
    }

    /// Returns 0 if both are zeroes, which are silent.
    fn two_digits(&mut self) -> u8 {
        let tens = self.digit();
        if tens == 1 {
            let units = self.digit();
            self.word(10 + units);
            return tens;
        }
        if tens != 0 {
            self.word(TWENTY - 2 + tens);
        }
        tens | self.digit_unless_zero()
    }

    fn digit_unless_zero(&mut self) -> u8 {
        let digit = self.digit();
        if digit != 0 {
            self.word(digit);
        }
        digit
    }

    fn digit(&mut self) -> u8 {
        loop {
            let character = self.peek(0);
            self.at += 1;
            if character != b',' {
                return character & 0x0F;
            }
        }
    }

    fn each_digit(&mut self) {
        while self.has_digit(0) || self.separates_thousands(0) {
            let digit = self.digit();
            self.word(digit);
        }
    }
}
