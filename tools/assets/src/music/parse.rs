//! Splits a file into its instruments, effects and tunes.

use super::patch::Patch;
use super::tune::{Instruments, Tune};
use super::words::{self, Line};
use super::{Mistake, constant_name, mistake, note};
use std::collections::HashMap;

const VERSION: &str = "1";

pub(super) struct File {
    pub effects: Vec<Named<Patch>>,
    pub tunes: Vec<Named<Tune>>,
}

pub(super) struct Named<T> {
    pub name: String,
    pub line: usize,
    pub value: T,
}

pub(super) fn file(text: &str) -> Result<File, Mistake> {
    let lines = words::lines(text);
    let opens_block = |line: &Line| matches!(&*line.keyword, "instrument" | "effect" | "tune");
    let mut instruments = Instruments::new();
    let mut effects = Vec::new();
    let mut tune_blocks = Vec::new();
    let mut defined = HashMap::new();
    for block in after_version(&lines)?.chunk_by(|_, next| !opens_block(next)) {
        let (head, body) = (&block[0], &block[1..]);
        if !opens_block(head) {
            return head.mistake(format!(
                "expected `instrument`, `effect` or `tune`, not `{}`",
                head.keyword
            ));
        }
        let name = head.name()?;
        // Tunes and effects become constants of one module; instruments stay in the file.
        let key = (head.keyword == "instrument", constant_name(name));
        if let Some(first) = defined.insert(key, head.number) {
            return head.mistake(format!("the name `{name}` is taken on line {first}"));
        }
        match &*head.keyword {
            "instrument" if note::spelled(name).is_some() => {
                return head.mistake(format!("`{name}` is a note; choose another name"));
            }
            "instrument" => drop(instruments.insert(name, Patch::instrument(head, body)?)),
            "effect" => effects.push(named(head, Patch::effect(head, body)?)?),
            _ => tune_blocks.push((head, body)),
        }
    }
    let tunes = tune_blocks
        .into_iter()
        .map(|(head, body)| named(head, Tune::parse(head, body, &instruments)?))
        .collect::<Result<_, _>>()?;
    Ok(File { effects, tunes })
}

fn named<T>(head: &Line, value: T) -> Result<Named<T>, Mistake> {
    Ok(Named {
        name: head.name()?.into(),
        line: head.number,
        value,
    })
}

fn after_version(lines: &[Line]) -> Result<&[Line], Mistake> {
    match lines {
        [first, rest @ ..] if first.keyword == "music" => match first.exactly(VERSION)? {
            [VERSION] => Ok(rest),
            [other] => first.mistake(format!(
                "this release reads version {VERSION} of the format, not `{other}`; update c64-assets"
            )),
        },
        _ => mistake(
            lines.first().map_or(1, |line| line.number),
            format!("a music file starts with `music {VERSION}`"),
        ),
    }
}
