//! A line of IR with its strings set aside, so that no rewrite can reach into data or names.

use std::fmt;

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(super) use pattern;

pub struct Line {
    /// The line without its comment. In place of each string it has the string's number, in quotes.
    pub code: String,
    strings: Vec<String>,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        let mut line = Self {
            code: String::new(),
            strings: Vec::new(),
        };
        // A quote inside a string is written `\22`, so every quote opens or closes one.
        for (place, piece) in text.split('"').enumerate() {
            if place % 2 == 1 {
                let mark = line.mark(piece);
                line.code.push_str(&mark);
            } else if let Some((code, _comment)) = piece.split_once(';') {
                line.code.push_str(code.trim_end());
                break;
            } else {
                line.code.push_str(piece);
            }
        }
        line
    }

    /// What stands for `string` in [`Line::code`].
    pub fn mark(&mut self, string: &str) -> String {
        self.strings.push(string.into());
        format!("\"{}\"", self.strings.len() - 1)
    }

    /// The string that a mark stands for. Any other text, such as a plain name, stands for itself.
    pub fn string<'a>(&'a self, mark: &'a str) -> &'a str {
        let number = (mark.strip_prefix('"')).and_then(|it| it.strip_suffix('"')?.parse().ok());
        number.map_or(mark, |number: usize| &self.strings[number])
    }

    /// The name of the global that the line defines or declares.
    pub fn name(&self) -> Option<&str> {
        let found = pattern!(r#"@("\d+"|[-\w.$]+)"#).captures(&self.code)?;
        Some(self.string(found.get(1)?.as_str()))
    }

    pub fn section(&self) -> Option<&str> {
        let (_, rest) = self.code.split_once(" section ")?;
        Some(self.string(rest.split([',', ' ']).next()?))
    }

    /// Replaces each match of `pattern`. Most lines lack `hint`, which is far quicker to look for.
    pub fn replace(&mut self, hint: &str, pattern: &regex_lite::Regex, with: &str) {
        if self.code.contains(hint) {
            self.code = pattern.replace_all(&self.code, with).into();
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, piece) in self.code.split('"').enumerate() {
            match piece.parse::<usize>() {
                Ok(number) if place % 2 == 1 => write!(out, "\"{}\"", self.strings[number])?,
                _ => out.write_str(piece)?,
            }
        }
        Ok(())
    }
}
