//! Compares transcripts with what was said.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads `NN.txt` beside each `NN.said`, and prints the phrases with mistakes and the totals.
pub fn score(folder: &Path) -> Result<()> {
    let (mut total, mut right, mut errors, mut perfect, mut phrases) = (0, 0, 0, 0, 0);
    while let Ok(said) = fs::read_to_string(folder.join(format!("{:02}.said", phrases + 1))) {
        phrases += 1;
        let path = folder.join(format!("{phrases:02}.txt"));
        let heard = fs::read_to_string(&path)
            .with_context(|| format!("cannot read the transcript {}", path.display()))?;
        let (expected, found) = (words(&said), words(&heard));
        total += expected.len();
        right += in_common(&expected, &found);
        errors += strsim::generic_levenshtein(&expected, &found);
        if expected == found {
            perfect += 1;
        } else {
            println!("{phrases:02} said  {said}\n   heard {}", heard.trim());
        }
    }
    ensure!(total != 0, "{} has no recording", folder.display());
    let percent = |count| 100.0 * count as f64 / total as f64;
    println!(
        "{right} of {total} words right ({:.1}%), word error rate {:.1}%, \
         {perfect} of {phrases} phrases without a mistake",
        percent(right),
        percent(errors)
    );
    Ok(())
}

/// Without case or punctuation, with American units, and with small numbers as digits. A number in
/// digits is one word, so it is right only as a whole.
fn words(text: &str) -> Vec<String> {
    const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    let text = text
        .to_lowercase()
        .replace('%', " percent")
        .replace([',', '\''], "");
    let text = text.replace("metre", "meter").replace("litre", "liter");
    text.split(|character: char| !character.is_alphanumeric() && character != '.')
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty())
        .map(
            |word| match NUMBERS.split(' ').position(|number| number == word) {
                Some(value) => value.to_string(),
                None => word.to_owned(),
            },
        )
        .collect()
}

/// The length of the longest common subsequence.
fn in_common(first: &[String], second: &[String]) -> usize {
    let mut lengths = vec![0; second.len() + 1];
    for word in first {
        let earlier = lengths.clone();
        for (index, other) in second.iter().enumerate() {
            lengths[index + 1] = match word == other {
                true => earlier[index] + 1,
                false => lengths[index].max(earlier[index + 1]),
            };
        }
    }
    lengths[second.len()]
}
