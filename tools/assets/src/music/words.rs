//! From a file's bytes to lines of words.

use super::{Mistake, mistake};
use std::ops::RangeInclusive;

/// A line that says something, in lower case and without its comment.
pub(super) struct Line {
    pub number: usize,
    pub keyword: String,
    pub arguments: Vec<String>,
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let text = text
        .replace("\r\n", "\n")
        .replace(['\u{feff}', '\u{1a}'], "")
        .replace('|', " | ");
    let line = |(text, number): (&str, usize)| {
        // A `#` inside a word is a sharp.
        let mut words = text
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'))
            .map(str::to_lowercase);
        Some(Line {
            number,
            keyword: words.next()?,
            arguments: words.collect(),
        })
    };
    text.split(['\n', '\r']).zip(1..).filter_map(line).collect()
}

impl Line {
    pub fn mistake<T>(&self, message: impl Into<String>) -> Result<T, Mistake> {
        mistake(self.number, message)
    }

    /// Exactly `N` arguments. `usage` names them for the error.
    pub fn exactly<const N: usize>(&self, usage: &str) -> Result<[&str; N], Mistake> {
        match <&[String; N]>::try_from(self.arguments.as_slice()) {
            Ok(arguments) => Ok(arguments.each_ref().map(String::as_str)),
            Err(_) => self.mistake(format!("write this as `{} {usage}`", self.keyword)),
        }
    }

    pub fn number_in(
        &self,
        word: &str,
        what: &str,
        range: RangeInclusive<u8>,
    ) -> Result<u8, Mistake> {
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => self.mistake(format!(
                "{what} must be a whole number from {} to {}, not `{word}`",
                range.start(),
                range.end()
            )),
        }
    }

    /// The argument of a line such as `voice 3`.
    pub fn only_number(&self, range: RangeInclusive<u8>) -> Result<u8, Mistake> {
        let [word] = self.exactly("NUMBER")?;
        self.number_in(word, &format!("`{}`", self.keyword), range)
    }

    /// The argument of a line such as `tune title`.
    pub fn name(&self) -> Result<&str, Mistake> {
        let [name] = self.exactly("NAME")?;
        let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(allowed)
        {
            Ok(name)
        } else {
            self.mistake(format!(
                "`{name}` is not a name: start with a letter, then use letters, digits, `-` and `_`"
            ))
        }
    }
}

/// Refuses a second line with any of these keywords, which would silently undo the first.
pub(super) fn at_most_once(lines: &[Line], keywords: &[&str]) -> Result<(), Mistake> {
    for keyword in keywords {
        let mut uses = lines.iter().filter(|line| line.keyword == *keyword);
        if let (Some(first), Some(second)) = (uses.next(), uses.next()) {
            return second.mistake(format!(
                "`{keyword}` is already given on line {}; keep one",
                first.number
            ));
        }
    }
    Ok(())
}
