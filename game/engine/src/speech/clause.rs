//! Words gathered into a clause of phonemes, each word with its stress.

use super::phoneme::{BEGINS_WORD, Phoneme, STRESSED};
use super::spelling::{Sound, Word};
use super::text::{Ending, Listener};
use super::tract::{self, Voice};

const CAPACITY: u8 = 128;
/// A clause that passes this many phonemes takes a breath after the word at hand.
const ONE_BREATH: u8 = 100;

/// Phonemes from index 1, with a pause on each side.
pub struct Clause {
    phonemes: [Phoneme; CAPACITY as usize],
    /// The index of the last one.
    pub last: u8,
    /// The indices of the last vowel and of the last stressed one.
    pub last_vowel: u8,
    pub last_stress: u8,
}

impl Clause {
    pub const fn new() -> Self {
        Self {
            phonemes: [Phoneme::PAUSE; _],
            last: 0,
            last_vowel: 0,
            last_stress: 0,
        }
    }

    pub fn get(&self, index: u8) -> Phoneme {
        match index > self.last {
            true => Phoneme::PAUSE,
            false => self.phonemes[usize::from(index % CAPACITY)],
        }
    }

    fn at(&mut self, index: u8) -> &mut Phoneme {
        &mut self.phonemes[usize::from(index % CAPACITY)]
    }

    fn push(&mut self, phoneme: Phoneme) {
        if self.last < CAPACITY - 1 {
            self.last += 1;
            *self.at(self.last) = phoneme;
        }
    }

    /// The stress is where a rule puts it, or else on the first full vowel. A long word takes
    /// several frames, so it calls `meanwhile` for each sound.
    pub fn add(&mut self, word: &mut Word, mut meanwhile: impl FnMut()) {
        let first = self.last + 1;
        let mut stress = 0;
        let mut weak = false;
        word.pronounce(|sound| match sound {
            Sound::Weak => weak = true,
            Sound::Stress if self.last_vowel >= first => stress = self.last_vowel,
            Sound::Stress => {}
            // A doubled consonant is one sound.
            Sound::Phoneme(phoneme) if self.last >= first && self.get(self.last) == phoneme => {}
            Sound::Phoneme(phoneme) => {
                meanwhile();
                self.push(phoneme);
                if phoneme.is_vowel() {
                    self.last_vowel = self.last;
                }
                if stress == 0 && phoneme.is_full_vowel() {
                    stress = self.last;
                }
                if let Some(offglide) = phoneme.offglide() {
                    self.push(offglide);
                }
            }
        });
        if stress != 0 && !weak {
            self.at(stress).0 |= STRESSED;
            self.last_stress = stress;
        }
        self.soften(first);
        if first <= self.last {
            self.at(first).0 |= BEGINS_WORD;
        }
    }

    /// Short vowels after the first syllable lose their colour unless stressed, and an L that no
    /// vowel follows is dark.
    fn soften(&mut self, first: u8) {
        let mut past_a_vowel = false;
        for index in first..self.last + 1 {
            let phoneme = self.get(index);
            if past_a_vowel && phoneme.is_reducible() {
                *self.at(index) = Phoneme::AX;
            }
            if phoneme == Phoneme::L && !self.get(index + 1).is_vowel() {
                *self.at(index) = Phoneme::LX;
            }
            past_a_vowel |= phoneme.is_vowel();
        }
    }
}

/// Speaks the words that it is given, a clause at a time.
pub struct Speaker<V> {
    word: Word,
    clause: Clause,
    /// A question that asks for more than yes or no falls as a statement does.
    is_open_question: bool,
    pub voice: V,
}

impl<V> Speaker<V> {
    pub fn new(voice: V) -> Self {
        Self {
            word: Word::EMPTY,
            clause: Clause::new(),
            is_open_question: false,
            voice,
        }
    }
}

impl<V: Voice> Listener for Speaker<V> {
    fn letter(&mut self, letter: u8) {
        if self.word.is_full() {
            self.end_word();
        }
        if !self.voice.is_interrupted() {
            self.word.push(letter);
        }
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            if self.clause.last > ONE_BREATH {
                self.end_clause(Ending::Comma);
            }
            self.is_open_question |= self.word.is_interrogative();
            self.clause
                .add(&mut self.word, || _ = self.voice.is_interrupted());
        }
    }

    fn end_clause(&mut self, mut ending: Ending) {
        if ending != Ending::Comma && core::mem::take(&mut self.is_open_question) {
            ending = Ending::Stop;
        }
        if self.clause.last != 0 {
            tract::speak(&self.clause, ending, &mut self.voice);
        }
        let clause = &mut self.clause;
        (clause.last, clause.last_vowel, clause.last_stress) = (0, 0, 0);
    }
}
