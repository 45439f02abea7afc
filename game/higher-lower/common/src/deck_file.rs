//! Reads and checks a deck's table. assets/higher-lower/README.md describes it.

use std::path::Path;

use c64_assets::table::{self, Error, Row};

use crate::{DESCRIPTION_LINES, LINE_LENGTH, MOST_CARDS};

const COLUMNS: [&str; 4] = ["name", "figure", "check", "description"];
/// How far the second source may be from the first. Populations differ by years of growth.
const TOLERANCE: f64 = 0.25;
const LARGEST_FIGURE: f64 = 2e9;

pub struct Entry {
    /// The name and the lines of the description, with `\n` between them.
    pub text: String,
    /// In units of the last decimal.
    pub figure: i32,
}

pub fn read(path: impl AsRef<Path>, decimals: u8) -> Result<Vec<Entry>, Error> {
    let table = table::read(path, "deck 1", &COLUMNS)?;
    let count = table.rows().len();
    if !(3..=MOST_CARDS).contains(&count) {
        return Err(table.error(format!("a deck has 3 to {MOST_CARDS} cards, not {count}")));
    }
    let mut entries: Vec<Entry> = Vec::new();
    for (place, row) in table.rows().enumerate() {
        let (name, figure) = (row.text("name"), figure(row, decimals)?);
        let same_name = |other: Row| other.text("name").eq_ignore_ascii_case(name);
        if table.rows().take(place).any(same_name) {
            return Err(row.error(format!("{name} is already in the deck")));
        }
        if entries.iter().filter(|it| it.figure == figure).count() == 2 {
            return Err(row.error(
                "two other cards have this figure; with three, a game might not use them all",
            ));
        }
        let text = text(row)?;
        entries.push(Entry { text, figure });
    }
    Ok(entries)
}

fn figure(row: Row, decimals: u8) -> Result<i32, Error> {
    let figure: f64 = row.parse("figure")?;
    let scaled = figure * 10f64.powi(decimals.into());
    if !(-LARGEST_FIGURE..=LARGEST_FIGURE).contains(&scaled) {
        return Err(row.error(format!("{figure} is too large for a card")));
    }
    if (scaled - scaled.round()).abs() > 1e-6 {
        return Err(row.error(format!(
            "{figure} has more than this deck's {decimals} decimals"
        )));
    }
    if !row.text("check").is_empty() {
        let check: f64 = row.parse("check")?;
        if !(0.0..=figure.abs() * TOLERANCE).contains(&(check - figure).abs()) {
            return Err(row.error(format!("the sources disagree: {figure} against {check}")));
        }
    }
    Ok(scaled.round() as i32)
}

fn text(row: Row) -> Result<String, Error> {
    let (name, description) = (row.text("name"), row.text("description"));
    let mut characters = name.chars().chain(description.chars());
    if let Some(missing) = characters.find(|it| !(' '..='z').contains(it) || *it == '`') {
        return Err(row.error(format!("the font has no {missing:?}")));
    }
    if !(1..=LINE_LENGTH).contains(&name.len()) {
        return Err(row.error(format!("a name has 1 to {LINE_LENGTH} characters")));
    }
    let lines = even_lines(description).ok_or_else(|| {
        row.error(format!(
            "a description fills 1 to {DESCRIPTION_LINES} lines of {LINE_LENGTH} characters"
        ))
    })?;
    // A line to spare looks best under the name.
    let gap = if lines.len() < DESCRIPTION_LINES {
        "\n"
    } else {
        ""
    };
    Ok(format!("{name}\n{gap}{}", lines.join("\n")))
}

/// The fewest lines that hold `text`, at the narrowest width that needs no more.
fn even_lines(text: &str) -> Option<Vec<String>> {
    (1..=LINE_LENGTH)
        .filter_map(|width| wrap(text, width))
        .filter(|lines| (1..=DESCRIPTION_LINES).contains(&lines.len()))
        .min_by_key(Vec::len)
}

fn wrap(text: &str, width: usize) -> Option<Vec<String>> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            _ if word.len() > width => return None,
            Some(line) if line.len() + word.len() < width => *line = format!("{line} {word}"),
            _ => lines.push(word.into()),
        }
    }
    Some(lines)
}
