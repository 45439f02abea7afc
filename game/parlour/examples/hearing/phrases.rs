//! What is recorded.

use anyhow::{Context, Result, ensure};

const QUESTIONS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../assets/wagers/questions.csv"
);
const WINNERS: [&str; 4] = [
    "ALICE wins!",
    "ROBERT wins!",
    "MARY wins!",
    "HELEN, GEORGE share the win!",
];

/// The first 24 of every eleventh question, the answers to every other one, and four winners.
pub fn of_wagers() -> Result<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .comment(Some(b'#'))
        .from_path(QUESTIONS)?;
    let rows = reader.records().skip(10).step_by(11).take(24);
    let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
    let questions = rows.iter().map(|row| row[0].to_owned());
    let answers = rows.iter().step_by(2).map(|row| match &row[2] {
        "year" => row[1].to_owned(),
        unit => format!("{} {unit}", grouped(&row[1])),
    });
    Ok(questions
        .chain(answers)
        .chain(WINNERS.map(String::from))
        .collect())
}

/// As the game shows it, with commas from five digits on.
fn grouped(number: &str) -> String {
    let whole = number.find('.').unwrap_or(number.len());
    let mut text = number.to_owned();
    if whole >= 5 {
        (1..whole)
            .rev()
            .skip(2)
            .step_by(3)
            .for_each(|at| text.insert(at, ','));
    }
    text
}

/// A phrase to a line.
pub fn in_file(path: &str) -> Result<Vec<String>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.lines().map(str::trim);
    let phrases: Vec<_> = lines
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect();
    ensure!(!phrases.is_empty(), "{path} has no phrase");
    Ok(phrases)
}
