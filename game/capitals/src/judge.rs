//! Judging a typed answer.

use capitals_common::distance;

use crate::{LONGEST_ANSWER, State};

/// What a typed answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The capital.
    Right,
    /// Probably the capital, misspelt.
    Close,
    /// Anything else.
    Wrong,
}

/// Judges `answer` as the capital of `state`. Case, outer spaces and repeated spaces do not matter.
///
/// An answer is close if it is one edit from a name of up to 6 characters, two from one of up to
/// 11, or three from a longer one. An edit adds, drops or changes a character, or swaps two
/// neighbours. Another state's capital is never close.
///
/// ```
/// use capitals::{State, Verdict, judge};
///
/// let colorado = State::named("Colorado").unwrap();
/// assert_eq!(judge(colorado, " DENVER "), Verdict::Right);
/// assert_eq!(judge(colorado, "Denevr"), Verdict::Close);
/// assert_eq!(judge(colorado, "Dover"), Verdict::Wrong);
/// ```
pub fn judge(state: State, answer: &str) -> Verdict {
    let Some(answer) = tidy(answer) else {
        return Verdict::Wrong;
    };
    let is_typed = |name: &str| {
        name.len() == answer.len()
            && (answer.iter().zip(name.bytes())).all(|(&typed, own)| typed == distance::lower(own))
    };
    if state.any_spelling(is_typed) {
        Verdict::Right
    } else if state.any_spelling(|name| distance::is_close(&answer, name))
        && !state.any_rival(is_typed)
    {
        Verdict::Close
    } else {
        Verdict::Wrong
    }
}

/// The words of `text` in lower case with single spaces, unless that is too long to be a name.
pub(crate) fn tidy(text: &str) -> Option<heapless::Vec<u8, { LONGEST_ANSWER as usize }, u8>> {
    let mut words = heapless::Vec::new();
    let mut is_after_gap = false;
    for byte in text.bytes() {
        if byte.is_ascii_whitespace() {
            is_after_gap = !words.is_empty();
            continue;
        }
        if core::mem::take(&mut is_after_gap) {
            words.push(b' ').ok()?;
        }
        words.push(byte.to_ascii_lowercase()).ok()?;
    }
    Some(words)
}
