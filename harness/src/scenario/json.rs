//! JSON values that know their file and line.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use encoding_rs::{UTF_8, WINDOWS_1252};
use jsonc_parser::common::Ranged;
use jsonc_parser::{ParseOptions, ast};

use crate::error::{Error, Result, choose, suggestion};

/// How much of a step's text is kept for messages.
const EXCERPT: usize = 100;

#[derive(Clone, Debug)]
pub struct Place {
    file: Arc<str>,
    line: usize,
}

impl Place {
    pub fn new(file: &str, line: usize) -> Self {
        let file = file.into();
        Self { file, line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

pub struct Document<'a> {
    start: Place,
    text: &'a str,
    line_starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    value: &'a ast::Value<'a>,
    /// The key that it stands under.
    key: &'a str,
}

/// The text of a file, in the encodings that the format allows: UTF-8, Latin-1 or marked UTF-16.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
    unmarked.decode(bytes).0.into()
}

/// A JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl<'a> Document<'a> {
    /// Parses `text`, which begins at `start`, and hands its value to `read`.
    pub fn read<T>(start: Place, text: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        let text = text
            .trim_start_matches('\u{feff}')
            .trim_end_matches('\u{1a}');
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let document = Document {
            start,
            text,
            line_starts: text.match_indices('\n').map(|(at, _)| at + 1).collect(),
        };
        let strict = ParseOptions {
            allow_comments: false,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &strict);
        let parsed = parsed.map_err(|error| {
            let cause = format!(
                "not JSON, at column {}: {}",
                error.column_display(),
                error.kind()
            );
            Error::input(cause).at(document.place(error.range().start))
        })?;
        let value = parsed.value.as_ref().ok_or_else(|| {
            let cause = r#"the file is empty; a scenario is {"version": 1, "steps": [...]}"#;
            Error::input(cause).at(document.place(0))
        })?;
        read(Node {
            document: &document,
            value,
            key: "",
        })
    }

    fn place(&self, offset: usize) -> Place {
        Place {
            file: self.start.file.clone(),
            line: self.start.line + self.line_starts.partition_point(|&start| start <= offset),
        }
    }
}

impl<'a> Node<'a> {
    pub fn place(self) -> Place {
        self.document.place(self.value.start())
    }

    /// The start of its text, on one line.
    pub fn excerpt(self) -> String {
        let text = &self.document.text[self.value.start()..self.value.end()];
        let mut characters = text
            .lines()
            .flat_map(|line| line.trim().chars().chain([' ']));
        let start: String = characters.by_ref().take(EXCERPT).collect();
        start.trim_end().to_owned() + characters.next().map_or("", |_| "...")
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.place())
    }

    /// Puts its place on an error that came of using it.
    pub fn blame<T>(self, result: Result<T, impl Into<Error>>) -> Result<T> {
        result.map_err(|error| error.into().at(self.place()))
    }

    pub fn expected(self, what: &str) -> Error {
        self.error(match self.key {
            "" => format!("expected {what}, not {}", self.excerpt()),
            key => format!("\"{key}\" takes {what}, not {}", self.excerpt()),
        })
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.as_string_lit().map(|string| &*string.value)
    }

    pub fn text(self) -> Result<&'a str> {
        let text = self.as_text().filter(|text| !text.is_empty());
        text.ok_or_else(|| self.expected("some text in quotes"))
    }

    pub fn choice<T: Copy>(self, what: &str, table: &[(&str, T)]) -> Result<T> {
        self.blame(choose(what, self.text()?, table))
    }

    pub fn flag(self) -> Result<bool> {
        let flag = self.value.as_boolean_lit().map(|flag| flag.value);
        flag.ok_or_else(|| self.expected("true or false"))
    }

    /// A whole number, which may be written in quotes as `$0E`, `0x0E` or `%1110`.
    pub fn number<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + fmt::Display,
    {
        let number = self
            .value
            .as_number_lit()
            .and_then(|it| it.value.parse::<f64>().ok());
        let spelt = |(prefix, radix)| {
            let digits = self.as_text()?.strip_prefix(prefix)?;
            u32::from_str_radix(digits, radix).ok().map(f64::from)
        };
        let number = number.or([("$", 16), ("0x", 16), ("%", 2)]
            .into_iter()
            .find_map(spelt));
        let whole = number.filter(|number| number.fract() == 0.0);
        let fitting = whole.and_then(|number| T::try_from(number as i64).ok());
        fitting.filter(|it| range.contains(it)).ok_or_else(|| {
            self.expected(&format!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    pub fn list(self) -> Result<Vec<Self>> {
        let list = self
            .value
            .as_array()
            .ok_or_else(|| self.expected("a list in [ ]"))?;
        let key = "";
        Ok(list
            .elements
            .iter()
            .map(|value| Self { value, key, ..self })
            .collect())
    }

    /// Its items if it is a list, or else itself.
    pub fn one_or_more(self) -> Vec<Self> {
        self.list().unwrap_or(vec![self])
    }

    pub fn object(self) -> Result<Object<'a>> {
        let object = self
            .value
            .as_object()
            .ok_or_else(|| self.expected("an object in { }"))?;
        let mut seen = std::collections::HashSet::new();
        let mut entries = Vec::new();
        for property in &object.properties {
            let (key, value) = (property.name.as_str(), &property.value);
            let entry = Self { value, key, ..self };
            if !seen.insert(key) {
                return Err(entry.error(format!("\"{key}\" is given twice")));
            }
            entries.push(entry);
        }
        Ok(Object {
            node: self,
            entries,
        })
    }

    pub fn key(self) -> &'a str {
        self.key
    }
}

pub struct Object<'a> {
    pub node: Node<'a>,
    pub entries: Vec<Node<'a>>,
}

impl<'a> Object<'a> {
    /// Refuses any key but these and `note`. `owner` is the key or the step that they belong to.
    pub fn allow(&self, owner: &str, keys: &[&str]) -> Result<()> {
        let valid = || keys.iter().copied().chain(["note"]);
        let mut entries = self.entries.iter();
        match entries.find(|entry| valid().all(|key| key != entry.key)) {
            Some(entry) => Err(entry.error(format!(
                "unknown option \"{}\" for {owner}{}",
                entry.key,
                suggestion(entry.key, valid())
            ))),
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub fn require(&self, key: &str) -> Result<Node<'a>> {
        let missing = || self.node.error(format!("\"{key}\" is missing"));
        self.get(key).ok_or_else(missing)
    }

    /// Reads the value of `key`, if it has one.
    pub fn with<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: TryFrom<i64> + PartialOrd + fmt::Display,
    {
        self.with(key, |node| node.number(range))
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.with(key, Node::flag)?.unwrap_or(false))
    }
}
