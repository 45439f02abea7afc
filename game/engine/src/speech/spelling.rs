//! Letters to sounds, by the packed rules.

use super::packing::{
    FIRST_CLASS, LAST_SOUND, NO_SYLLABLE, NOTHING, PAYLOAD, Packed, SOUND, STRESS, SUFFIX,
    SYLLABLE, TEST_AFTER, USED, WEAK, code,
};
use super::phoneme::Phoneme;
use super::rules::RULES;

/// What a rule has to say.
#[derive(Clone, Copy)]
pub enum Sound {
    Phoneme(Phoneme),
    /// The latest vowel has the word's stress.
    Stress,
    /// The word has no stress.
    Weak,
}

/// A longer word is spoken in parts.
const LONGEST_WORD: u8 = 28;

/// The letters of each class, from [`FIRST_CLASS`] on.
const CLASSES: [&[u8]; 5] = [
    b"aeiouy",
    b"bcdfghjklmnpqrstvwxz",
    b"eiy",
    b"bdgjlmnrvwz",
    b"cgjsxz",
];
const CONSONANT: u8 = 1 << 1;

/// For each letter, a bit for each class that it is in.
static MEMBERSHIP: [u8; 32] = {
    let mut membership = [0; _];
    let mut class = 0;
    while class < CLASSES.len() {
        let mut index = 0;
        while index < CLASSES[class].len() {
            membership[code(CLASSES[class][index]) as usize] |= 1 << class;
            index += 1;
        }
        class += 1;
    }
    membership
};

/// The letters of a word as 1 to 26, from index 1, with a 0 on each side.
pub struct Word {
    letters: [u8; 32],
    length: u8,
}

impl Word {
    pub const EMPTY: Self = Self {
        letters: [0; _],
        length: 0,
    };

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn is_full(&self) -> bool {
        self.length == LONGEST_WORD
    }

    /// Whether it is "how", or begins as "what", "which" and their kin do.
    pub fn is_interrogative(&self) -> bool {
        let is = |at, letter| self.letter(at) == code(letter);
        is(1, b'w') && is(2, b'h') || is(1, b'h') && is(3, b'w') && self.length == 3
    }

    pub fn push(&mut self, letter: u8) {
        self.length += 1;
        self.letters[usize::from(self.length % 32)] = code(letter);
    }

    /// Gives the word's sounds to `hear`, and empties it.
    pub fn pronounce(&mut self, mut hear: impl FnMut(Sound)) {
        self.push(0);
        let mut at = 1;
        while at < self.length {
            let mut rules = Cursor(STARTS[usize::from(self.letter(at)) - 1]);
            // Each letter's last rule has no test.
            let mut byte = loop {
                match self.try_rule(&mut rules, &mut at) {
                    Ok(sound) => break sound,
                    Err(()) => while rules.next() < LAST_SOUND {},
                }
            };
            loop {
                match byte & PAYLOAD {
                    NOTHING => {}
                    STRESS => hear(Sound::Stress),
                    WEAK => hear(Sound::Weak),
                    row => hear(Sound::Phoneme(Phoneme(row))),
                }
                if byte >= LAST_SOUND {
                    break;
                }
                byte = rules.next();
            }
        }
        self.length = 0;
    }

    /// If the rule's tests hold, moves `at` past the letters that it uses and returns its first sound.
    fn try_rule(&self, rule: &mut Cursor, at: &mut u8) -> Result<u8, ()> {
        let (mut before, mut after, mut used) = (*at, *at, *at);
        loop {
            let byte = rule.next();
            let mut test = byte & PAYLOAD;
            if byte >= SOUND {
                *at = used + 1;
                return Ok(byte);
            } else if byte >= TEST_AFTER {
                if test > USED {
                    test -= USED;
                    used += 1;
                }
                after = self.pass(test, after, 1).ok_or(())?;
            } else {
                before = self.pass(test, before, u8::MAX).ok_or(())?;
            }
        }
    }

    /// Steps on from `from` over what `test` asks for, and returns the place of its last letter.
    fn pass(&self, test: u8, from: u8, step: u8) -> Option<u8> {
        let mut next = from.wrapping_add(step);
        if test < FIRST_CLASS {
            return (self.letter(next) == test).then_some(next);
        }
        if test == SUFFIX {
            return self.has_suffix(next).then_some(next);
        }
        let classes = |at| MEMBERSHIP[usize::from(self.letter(at) % 32)];
        if test < SYLLABLE {
            return (classes(next) >> (test - FIRST_CLASS) & 1 != 0).then_some(next);
        }
        while classes(next) & CONSONANT != 0 {
            next = next.wrapping_add(step);
        }
        ((self.letter(next) == 0) == (test == NO_SYLLABLE)).then_some(next)
    }

    /// Whether the word goes on with an ending that keeps the vowel before it long.
    fn has_suffix(&self, at: u8) -> bool {
        // A ` is the word's edge, as its code is 0. After a space the word may go on.
        static SUFFIXES: &[u8] = b"e`es`ed`er`ers`ely`est`ing ement eful ";
        let mut next = at;
        let mut holds = true;
        for index in 0..SUFFIXES.len() as u8 {
            let letter = SUFFIXES[usize::from(index)];
            holds &= letter == b' ' || self.letter(next) == code(letter);
            next += 1;
            if letter < b'a' {
                if holds {
                    return true;
                }
                (next, holds) = (at, true);
            }
        }
        false
    }

    fn letter(&self, at: u8) -> u8 {
        self.letters[usize::from(at % 32)]
    }
}

/// A place in the packed rules.
struct Cursor(usize);

impl Cursor {
    fn next(&mut self) -> u8 {
        self.0 += 1;
        BYTES[self.0 - 1]
    }
}

const PACKED: Packed = Packed::new(RULES.as_bytes());
static BYTES: [u8; PACKED.length] = *PACKED.bytes.first_chunk().unwrap();
static STARTS: [usize; 26] = PACKED.starts;
