//! Puts a scenario's checks to the machine.

use super::session::{Mark, Session};
use crate::error::{Error, Result};
use crate::machine::{Note, notes};
use crate::scenario::{Check, Count, Pixels, Variable};
use crate::screen::COLOURS;
use crate::{Program, Rectangle, Screen};

impl Session {
    /// Why the check does not hold now; `None` if it does.
    pub(super) fn objection(&mut self, check: &Check) -> Result<Option<String>> {
        Ok(match check {
            Check::Text {
                text,
                search,
                present,
            } => {
                let colour = search
                    .colour
                    .map(|it| format!(" in {}", COLOURS[usize::from(it)]));
                let what = format!("\"{text}\"{}", colour.unwrap_or_default());
                match (self.machine.search(search)?, present) {
                    (None, true) => Some(format!("{what} is not {}", place(search.area))),
                    (Some(found), false) => Some(format!("{what} is on the screen at {found}")),
                    _ => None,
                }
            }
            Check::Pixels {
                which,
                area,
                within,
                count,
            } => self.pixels(which, *area, *within, *count)?,
            Check::Value(variable, count) => {
                let value = self.value(variable)?;
                (!count.holds(value)).then(|| format!("{} is {value}, not {count}", variable.name))
            }
            Check::Sound {
                waveforms,
                voice,
                hertz,
                since,
                count,
            } => {
                let start = self.mark(since.as_deref())?.sid_writes.ok_or_else(|| {
                    Error::input(
                        "a sound check needs the step that it looks back to in its own call",
                    )
                })?;
                let mut heard = notes(self.machine.sid_writes(), self.video());
                heard.retain(|note| note.write >= start);
                let fits = |note: &&Note| {
                    note.waveform & waveforms != 0
                        && voice.is_none_or(|voice| voice == note.voice)
                        && hertz.is_none_or(|band| band.holds(note.hertz.round() as u32))
                };
                let (found, all) = (heard.iter().filter(fits).count(), heard.len());
                (!count.holds(found as u32)).then(|| {
                    format!("of {all} notes that began, {found} are such notes, not {count}")
                })
            }
            Check::File {
                name,
                contains,
                present,
            } => self.file(name, contains.as_deref(), *present)?,
            Check::Label { name, since } => {
                let found = self
                    .progress
                    .labels_found
                    .get(name)
                    .filter(|_| since.is_none());
                let start = self.mark(since.as_deref())?.time;
                let start = start.max(found.copied().unwrap_or(0));
                let label = self.machine.program().label(name)?;
                self.machine.watch_label(label);
                (!self.machine.has_passed(label, start))
                    .then(|| format!("the program has not passed {name} (${:04X})", label.0))
            }
            Check::Prompt(prompt) => {
                (self.machine.is_at_prompt() != *prompt).then(|| match prompt {
                    true => "BASIC is not at its prompt".into(),
                    false => "the program is not running: BASIC is at its prompt".into(),
                })
            }
            Check::Quit(quit) => (self.machine.has_quit() != *quit).then(|| match quit {
                true => "the program has not quit".into(),
                false => "the program has quit".into(),
            }),
        })
    }

    /// Adds what helps to understand a check that has failed for good.
    pub(super) fn illustrate(&mut self, check: &Check, error: Error) -> Error {
        match check {
            Check::Text { .. } | Check::Prompt(_) => {
                return error.and(self.machine.describe_screen());
            }
            Check::File { present: true, .. } => return self.machine.blame_for_file(error),
            Check::Pixels {
                which: Pixels::ChangedSince(name),
                ..
            } => {
                let before = self.moment(name).map(|moment| moment.0.clone());
                self.mismatch = before.ok().zip(self.machine.screen().ok());
            }
            _ => {}
        }
        error
    }

    /// The remembered point, or else the last input.
    fn mark(&self, name: Option<&str>) -> Result<Mark> {
        name.map_or(Ok(self.progress.last_input), |name| {
            Ok(self.moment(name)?.1)
        })
    }

    fn moment(&self, name: &str) -> Result<&(Screen, Mark)> {
        let missing = || Error::input(format!("no step has remembered \"{name}\" yet"));
        self.progress.moments.get(name).ok_or_else(missing)
    }

    fn pixels(
        &mut self,
        which: &Pixels,
        area: Option<Rectangle>,
        within: Option<Rectangle>,
        count: Count,
    ) -> Result<Option<String>> {
        let screen = self.machine.screen()?;
        let screen = screen.crop(area.unwrap_or(screen.bounds()));
        let (what, found): (_, Vec<_>) = match which {
            Pixels::OfColour(colour) => {
                let points = screen.bounds().points();
                let found = points.filter(|&(x, y)| screen.pixel(x, y) == Some(*colour));
                (
                    format!("are {}", COLOURS[usize::from(*colour)]),
                    found.collect(),
                )
            }
            Pixels::ChangedSince(name) => {
                let found = screen.differences(&self.moment(name)?.0);
                (format!("have changed since \"{name}\""), found.collect())
            }
        };
        let extent = Rectangle::around(found.iter().copied());
        let mut fact = format!("{} pixels {} {what}", found.len(), place(area));
        fact.extend(extent.map(|extent| format!(", spanning {extent}")));
        Ok(match within.zip(extent) {
            _ if !count.holds(found.len() as u32) => Some(format!("{fact}; expected {count}")),
            Some((within, extent)) if !within.holds(extent) => {
                Some(format!("{fact}; expected all within {within}"))
            }
            _ => None,
        })
    }

    pub(super) fn value(&mut self, variable: &Variable) -> Result<u32> {
        let (address, size) = locate(variable, self.machine.program())?;
        // An assembler's labels also name the chips' registers.
        let is_a_chip = (0xd000..0xe000).contains(&address) && !self.machine.program().is_ours();
        let bytes = match variable.address.is_some() || is_a_chip {
            true => self.machine.memory(address, size)?,
            false => self.machine.ram(address, size)?,
        };
        Ok(bytes
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
    }

    fn file(&mut self, name: &str, text: Option<&str>, present: bool) -> Result<Option<String>> {
        let disk = self.machine.disk()?;
        let holds = |contents: &[u8], text: &str| {
            let mut places = contents.windows(text.len());
            places.any(|place| place.eq_ignore_ascii_case(text.as_bytes()))
        };
        Ok(match (disk.read(name)?, text) {
            (None, _) if present => Some(format!(
                "the disk has no \"{name}\", but {:?}",
                disk.names()?
            )),
            (Some(_), _) if !present => Some(format!("the disk has \"{name}\"")),
            (Some(contents), Some(text)) if !holds(&contents, text) => Some(format!(
                "the {} bytes of \"{name}\" lack {text:?}",
                contents.len()
            )),
            _ => None,
        })
    }
}

fn place(area: Option<Rectangle>) -> String {
    area.map_or("on the screen".into(), |area| format!("in {area}"))
}

/// A variable's address and size.
pub fn locate(variable: &Variable, program: &Program) -> Result<(u16, usize)> {
    let Variable { name, offset, .. } = variable;
    let (base, length) = match variable.address {
        Some(address) => (address, 0),
        None => program
            .variable(name)
            .map(|symbol| (symbol.address, symbol.size))?,
    };
    let size = match variable.size {
        Some(size) => size,
        None if *offset > 0 || length == 0 => 1,
        None if length <= 4 => length,
        None => {
            return Err(Error::input(format!(
                "{name} has {length} bytes; give \"size\""
            )));
        }
    };
    let end = u32::from(*offset) + u32::from(size);
    if length > 0 && end > length.into() || u32::from(base) + end > 0x1_0000 {
        let cause = format!("{size} bytes at offset {offset} run past the end of {name}");
        return Err(Error::input(cause));
    }
    Ok((base + offset, size.into()))
}
