//! Judges an answer as the game does: `cargo run -p capitals --example judge -- STATE ANSWER`.

use std::process::ExitCode;

use capitals::{State, Verdict, judge};

const USAGE: &str = "usage: judge STATE ANSWER, such as: judge \"New Mexico\" \"Santa Fe\"";

fn main() -> ExitCode {
    let arguments: Vec<String> = (std::env::args_os().skip(1))
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    match verdict(&arguments) {
        Ok(Verdict::Right) => println!("right"),
        Ok(Verdict::Close) => println!("close"),
        Ok(Verdict::Wrong) => println!("wrong"),
        Err(problem) => {
            eprintln!("error: {problem}\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// No state's name starts with another's, so names of two words need no quotes.
fn verdict(arguments: &[String]) -> Result<Verdict, String> {
    let first = arguments.first().ok_or("no state was given")?;
    let (state, answer) = (1..=arguments.len().min(2))
        .map(|words| arguments.split_at(words))
        .find_map(|(name, answer)| Some((State::named(&name.join(" "))?, answer)))
        .ok_or(format!("`{first}` is not the name of one of the 50 states"))?;
    if answer.is_empty() {
        return Err(format!("no answer was given for {}", state.name()));
    }
    Ok(judge(state, &answer.join(" ")))
}
