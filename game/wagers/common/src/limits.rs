//! Sizes and codes.

/// The most players.
pub const SEATS: u8 = 7;
/// The places on the table: "all too high", and seven for guesses.
pub const SLOTS: u8 = 8;
/// The rounds of a game, and so the cards of a hand.
pub const ROUNDS: u8 = 7;
/// The most digits in a guess or an answer.
pub const MOST_DIGITS: u8 = 12;
/// The most characters in a question, or in any other text.
pub const LONGEST_TEXT: u8 = 100;
/// The most characters in a unit.
pub const LONGEST_UNIT: u8 = 14;

/// The hands that are in the program. The others are in files.
pub const BUILT_IN_HANDS: u8 = 10;
/// The most hands in all.
pub const MOST_HANDS: u8 = 50;
/// The hands in each file.
pub const HANDS_IN_A_FILE: u8 = 4;
/// The most bytes in a packed hand.
pub const HAND_BYTES: u16 = 480;
/// The name of the first file. The others end in the next letters.
pub const FIRST_FILE: &str = "WAGERS CARDS A";
/// The first byte of a file.
pub const FILE_VERSION: u8 = 1;
/// In a packed card, the codes from here on each stand for two others.
pub const FIRST_PAIR: u8 = 128;
/// The columns and rows of text on the card that shows a question.
pub const CARD: (u8, u8) = (16, 14);
/// The most pairs that are nested in one another.
pub const DEEPEST_PAIR: u8 = 16;
