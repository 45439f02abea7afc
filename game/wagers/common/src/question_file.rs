//! Reads and checks the table of questions. assets/README.md describes it.

use std::path::Path;

use c64_assets::table::{self, Error, Row, Table};

use crate::limits::{CARD, LONGEST_TEXT, LONGEST_UNIT, MOST_DIGITS, MOST_HANDS, ROUNDS};

const COLUMNS: [&str; 5] = ["question", "answer", "unit", "topic", "source"];
const LONGEST_WORD: usize = CARD.0 as usize;

pub struct Question {
    /// The question, the answer and the unit, with `\n` between them. A year has no unit.
    pub text: String,
    pub topic: String,
}

pub fn read(path: impl AsRef<Path>) -> Result<(Table, Vec<Question>), Error> {
    let table = table::read(path, "questions 1", &COLUMNS)?;
    let (count, fewest) = (table.rows().len(), usize::from(ROUNDS));
    let most = fewest * usize::from(MOST_HANDS);
    if !(fewest..=most).contains(&count) {
        let cause = format!("there must be {fewest} to {most} questions, not {count}");
        return Err(table.error(cause));
    }
    let mut questions = Vec::new();
    for (place, row) in table.rows().enumerate() {
        let question = words(row, "question", LONGEST_TEXT)?;
        let is_same = |other: Row| other.text("question").eq_ignore_ascii_case(&question);
        if table.rows().take(place).any(is_same) {
            return Err(row.error("this question has been asked before"));
        }
        if row.text("source").is_empty() {
            return Err(row.error("the answer needs a source"));
        }
        let (answer, unit) = (answer(row)?, words(row, "unit", LONGEST_UNIT)?);
        let unit = if unit.eq_ignore_ascii_case("year") {
            ""
        } else {
            &unit
        };
        questions.push(Question {
            text: format!("{question}\n{answer}\n{unit}"),
            topic: row.text("topic").to_lowercase(),
        });
    }
    Ok((table, questions))
}

fn words(row: Row, column: &str, longest: u8) -> Result<String, Error> {
    let words: Vec<&str> = row.text(column).split_whitespace().collect();
    let text = words.join(" ");
    let is_drawn = |it: &char| (' '..='Z').contains(&it.to_ascii_uppercase());
    if let Some(missing) = text.chars().find(|it| !is_drawn(it)) {
        return Err(row.error(format!("the fonts have no {missing:?}, in the {column}")));
    }
    if !(1..=usize::from(longest)).contains(&text.len()) {
        let length = text.len();
        return Err(row.error(format!(
            "a {column} has 1 to {longest} characters, not {length}"
        )));
    }
    match words.iter().find(|word| word.len() > LONGEST_WORD) {
        Some(word) => Err(row.error(format!("{word:?} is over {LONGEST_WORD} characters long"))),
        None => Ok(text),
    }
}

fn answer(row: Row) -> Result<String, Error> {
    let (answer, unit) = (row.plain("answer")?, row.text("unit"));
    if unit.parse::<u64>().is_ok() {
        return Err(row.error(format!(
            "the unit is a number; put an answer such as \"{answer},{unit}\" between double quotes"
        )));
    }
    let digits = answer.replacen('.', "", 1);
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit()) && !answer.ends_with('.');
    match is_plain && (1..=usize::from(MOST_DIGITS)).contains(&digits.len()) {
        true => Ok(answer),
        false => Err(row.error(format!(
            "the answer {answer:?} is not a plain decimal of 1 to {MOST_DIGITS} digits, such as 2500 or 2.72"
        ))),
    }
}
