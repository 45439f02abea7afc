//! Notes by name: `c4` is middle C, `f#3` and `bb2` are black keys.

use super::Mistake;
use super::words::Line;
use std::ops::RangeInclusive;

/// Semitones above C0 that the SID reaches on every machine.
pub(super) const RANGE: RangeInclusive<i16> = 0..=94;
pub(super) const RANGE_IN_WORDS: &str = "c0 to a#7";

/// Semitones above C0, if the word is spelled like a note.
pub(super) fn spelled(word: &str) -> Option<i16> {
    let (letter, accidental, octave) = match *word.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let degree = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    let octave = char::from(octave).to_digit(10)? as i16;
    Some(12 * octave + degree + accidental)
}

pub(super) fn parse(line: &Line, word: &str) -> Result<u8, Mistake> {
    match spelled(word) {
        Some(note) if RANGE.contains(&note) => Ok(note as u8),
        Some(_) => line.mistake(format!(
            "`{word}` is outside the SID's range, {RANGE_IN_WORDS}"
        )),
        None => line.mistake(format!(
            "`{word}` is not a note; write one like c4, f#3 or bb2"
        )),
    }
}
