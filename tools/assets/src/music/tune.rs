//! Tunes: sections of bars for three voices, and the order in which they play.

use super::patch::Patch;
use super::words::{self, Line};
use super::{Mistake, note};
use std::collections::HashMap;
use std::rc::Rc;

/// The player spends two ticks restarting a voice, and a note needs one more to sound.
const MIN_SPEED: u8 = 3;
const MAX_BARS: usize = 1000;

pub(super) type Instruments<'a> = HashMap<&'a str, Patch>;

pub(super) struct Tune {
    pub bar_ticks: u8,
    pub rows: Vec<Row>,
    pub loop_row: Option<usize>,
}

/// One bar of all three voices.
pub(super) type Row = [Rc<[Event]>; 3];

pub(super) struct Event {
    pub line: usize,
    pub action: Action,
    pub ticks: u8,
}

#[derive(PartialEq)]
pub(super) enum Action {
    Strike(Patch, u8),
    Slide(u8),
    Rest,
    Hold,
}

impl Tune {
    pub fn parse(head: &Line, body: &[Line], instruments: &Instruments) -> Result<Self, Mistake> {
        let opens_section = |line: &Line| line.keyword == "section";
        let (settings, rest) =
            body.split_at(body.iter().position(opens_section).unwrap_or(body.len()));
        let slots = slot_lengths(head, settings)?;
        let mut sections = HashMap::new();
        for block in rest.chunk_by(|_, next| !opens_section(next)) {
            let name = block[0].name()?;
            let rows = section(&block[0], &block[1..], &slots, instruments)?;
            if sections.insert(name, rows).is_some() {
                return block[0].mistake(format!("this tune already has a section `{name}`"));
            }
        }
        let mut tune = Self {
            bar_ticks: slots.iter().sum(),
            rows: Vec::new(),
            loop_row: None,
        };
        for line in settings {
            if matches!(&*line.keyword, "play" | "loop") {
                tune.append(line, &sections)?;
            }
        }
        if tune.rows.is_empty() {
            return head.mistake("this tune needs a `play` or `loop` line before its sections");
        }
        Ok(tune)
    }

    fn append(&mut self, line: &Line, sections: &HashMap<&str, Vec<Row>>) -> Result<(), Mistake> {
        if self.loop_row.is_some() {
            return line.mistake("nothing plays after `loop`; move this line above it");
        }
        if line.arguments.is_empty() {
            return line.mistake(format!("write this as `{} SECTION...`", line.keyword));
        }
        if line.keyword == "loop" {
            self.loop_row = Some(self.rows.len());
        }
        for name in &line.arguments {
            let Some(rows) = sections.get(name.as_str()) else {
                return line.mistake(format!("this tune has no section `{name}`"));
            };
            self.rows.extend_from_slice(rows);
            if self.rows.len() > MAX_BARS {
                return line.mistake(format!("a tune has {MAX_BARS} bars at most"));
            }
        }
        Ok(())
    }
}

/// The ticks of each slot of a bar.
fn slot_lengths(head: &Line, settings: &[Line]) -> Result<Vec<u8>, Mistake> {
    words::at_most_once(settings, &["speed", "bar"])?;
    let mut speeds = Vec::new();
    let mut bar = None;
    for line in settings {
        match &*line.keyword {
            "speed" => {
                for word in &line.arguments {
                    speeds.push(line.number_in(word, "the speed", MIN_SPEED..=255)?);
                }
            }
            "bar" => bar = Some((line, line.only_number(1..=255 / MIN_SPEED)?)),
            "play" | "loop" => {}
            other => {
                return line.mistake(format!(
                    "`{other}` does not belong here; expected speed, bar, play, loop or section"
                ));
            }
        }
    }
    let (Some((line, count)), false) = (bar, speeds.is_empty()) else {
        return head.mistake("a tune needs the lines `speed TICKS` and `bar SLOTS`");
    };
    let slots: Vec<u8> = speeds.into_iter().cycle().take(count.into()).collect();
    match slots.iter().copied().map(u32::from).sum() {
        0..=255 => Ok(slots),
        ticks => line.mistake(format!(
            "a bar lasts 255 ticks at most, and this one {ticks}; use shorter bars"
        )),
    }
}

fn section(
    head: &Line,
    body: &[Line],
    slots: &[u8],
    instruments: &Instruments,
) -> Result<Vec<Row>, Mistake> {
    let mut parts: [Part; 3] = Default::default();
    for line in body {
        let Some(voice) = ["1:", "2:", "3:"]
            .iter()
            .position(|label| *label == line.keyword)
        else {
            return line.mistake(format!(
                "a section's lines start with `1:`, `2:` or `3:` and a space, not `{}`",
                line.keyword
            ));
        };
        let bars = line.arguments.split(|word| word == "|");
        for (words, number) in bars.filter(|words| !words.is_empty()).zip(1..) {
            parts[voice].add_bar(line, number, words, slots, instruments)?;
        }
    }
    let counts = parts.each_ref().map(|part| part.bars.len());
    let length = counts.into_iter().max().unwrap_or(0);
    if length == 0 {
        return head.mistake("this section has no bars; add a line such as `1: @lead c4 - e4 .`");
    }
    if let Some(short) = counts.iter().position(|count| ![0, length].contains(count)) {
        return head.mistake(format!(
            "this section is {length} bars long, but voice {} has {}",
            short + 1,
            counts[short]
        ));
    }
    let silence: Rc<[Event]> = Rc::new([Event {
        line: head.number,
        action: Action::Rest,
        ticks: slots.iter().sum(),
    }]);
    let row = |bar: usize| {
        parts
            .each_ref()
            .map(|part| part.bars.get(bar).unwrap_or(&silence).clone())
    };
    Ok((0..length).map(row).collect())
}

/// One voice of a section.
#[derive(Default)]
struct Part<'a> {
    bars: Vec<Rc<[Event]>>,
    instrument: Option<&'a Patch>,
    /// What the note that is being held was struck with.
    sounding: Option<Patch>,
}

impl<'a> Part<'a> {
    fn add_bar(
        &mut self,
        line: &Line,
        number: usize,
        words: &[String],
        slots: &[u8],
        instruments: &'a Instruments,
    ) -> Result<(), Mistake> {
        let count = words.iter().filter(|word| !word.starts_with('@')).count();
        if count != slots.len() && count != 0 {
            return line.mistake(format!(
                "bar {number} of this line has {count} slots, and the tune's bars have {}",
                slots.len()
            ));
        }
        let mut events: Vec<Event> = Vec::new();
        let mut slot = 0;
        for word in words {
            if let Some(name) = word.strip_prefix('@') {
                let Some(instrument) = instruments.get(name) else {
                    return line.mistake(format!("there is no instrument `{name}`"));
                };
                self.instrument = Some(instrument);
                continue;
            }
            let (action, ticks) = (self.action(line, word, instruments)?, slots[slot]);
            slot += 1;
            match (events.last_mut(), action) {
                (Some(last), Action::Hold) => last.ticks += ticks,
                (Some(last), Action::Rest) if last.action == Action::Rest => last.ticks += ticks,
                (_, action) => events.push(Event {
                    line: line.number,
                    action,
                    ticks,
                }),
            }
        }
        if !events.is_empty() {
            self.bars.push(events.into());
        }
        Ok(())
    }

    fn action(
        &mut self,
        line: &Line,
        word: &str,
        instruments: &Instruments,
    ) -> Result<Action, Mistake> {
        if word == "-" {
            return Ok(Action::Hold);
        }
        if word == "." {
            self.sounding = None;
            return Ok(Action::Rest);
        }
        if let Some(target) = word.strip_prefix('~') {
            let Some(patch) = &self.sounding else {
                return line.mistake(format!(
                    "`{word}` needs a held note before it in this section"
                ));
            };
            let note = note::parse(line, target)?;
            check_range(line, word, patch, note)?;
            return Ok(Action::Slide(note));
        }
        let (patch, note) = match instruments.get(word) {
            Some(drum) if drum.intervals().next().is_none() => (drum.clone(), 0),
            Some(_) => return line.mistake(format!("`{word}` needs a note; write `@{word} c4`")),
            None => self.note_or_chord(line, word)?,
        };
        check_range(line, word, &patch, note)?;
        self.sounding = Some(patch.clone());
        Ok(Action::Strike(patch, note))
    }

    fn note_or_chord(&self, line: &Line, word: &str) -> Result<(Patch, u8), Mistake> {
        let notes: Vec<u8> = word
            .split('+')
            .map(|name| note::parse(line, name))
            .collect::<Result<_, _>>()?;
        let Some(instrument) = self.instrument else {
            return line.mistake(format!(
                "choose an instrument before `{word}`, with `@NAME`"
            ));
        };
        let first = notes[0];
        if notes.len() == 1 {
            return Ok((instrument.clone(), first));
        }
        let interval = |&note| i16::from(note) - i16::from(first);
        let intervals: Vec<i16> = notes.iter().map(interval).collect();
        Ok((instrument.with_chord(line, &intervals)?, first))
    }
}

fn check_range(line: &Line, word: &str, patch: &Patch, note: u8) -> Result<(), Mistake> {
    let reachable = |interval| note::RANGE.contains(&(i16::from(note) + interval));
    if patch.intervals().all(reachable) {
        return Ok(());
    }
    line.mistake(format!(
        "the instrument's steps take `{word}` outside the SID's range, {}",
        note::RANGE_IN_WORDS
    ))
}
