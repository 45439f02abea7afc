//! Lays a file out as a bank. The engine's `sound/bank.rs` describes the bytes.

use super::parse::File;
use super::patch::{Patch, Pitch};
use super::tune::{Action, Event, Tune};
use super::{Bank, Entry, Kind, Mistake, mistake};

const VERSION: u8 = 1;
const MAX_BYTES: usize = 16 * 1024;
/// The player takes this many bytes from the start of every patch.
const PATCH_WINDOW: usize = 256;

const HEADER_SIZE: usize = 9;
const STEP_SIZE: usize = 5;
const FIXED: u8 = 0x80;
const UNISON: i16 = 0x40;

const SLIDE: u8 = 253;
const REST: u8 = 254;
const HOLD: u8 = 255;
/// An event names an instrument by its place in the head, which must lie below the other actions.
const MAX_INSTRUMENTS: usize = SLIDE as usize / 2;

pub(super) fn bank(file: &File) -> Result<Bank, Mistake> {
    let instruments = instruments(file)?;
    let mut layout = Layout(vec![0; 1 + 2 * instruments.len()]);
    layout.0[0] = VERSION;
    let mut last_patch = 0;
    for (index, (patch, line)) in instruments.iter().enumerate() {
        let offset = layout.append(&patch_bytes(patch), *line)?;
        last_patch = offset.into();
        layout.0[1 + 2 * index..][..2].copy_from_slice(&offset.to_le_bytes());
    }
    let mut entries = Vec::new();
    for effect in &file.effects {
        let offset = layout.append(&patch_bytes(&effect.value), effect.line)?;
        last_patch = offset.into();
        entries.push(Entry {
            kind: Kind::Effect,
            name: effect.name.clone(),
            offset,
        });
    }
    for tune in &file.tunes {
        entries.push(Entry {
            kind: Kind::Tune,
            name: tune.name.clone(),
            offset: layout.tune(&tune.value, tune.line, &instruments)?,
        });
    }
    let mut bytes = layout.0;
    bytes.resize(bytes.len().max(last_patch + PATCH_WINDOW), 0);
    Ok(Bank { bytes, entries })
}

/// Each distinct instrument and chord that is played, with the line of its first use.
fn instruments(file: &File) -> Result<Vec<(&Patch, usize)>, Mistake> {
    let mut found: Vec<(&Patch, usize)> = Vec::new();
    let rows = file.tunes.iter().flat_map(|tune| &tune.value.rows);
    for event in rows.flatten().flat_map(|bar| bar.iter()) {
        if let Action::Strike(patch, _) = &event.action
            && !found.iter().any(|(known, _)| *known == patch)
        {
            if found.len() == MAX_INSTRUMENTS {
                return mistake(
                    event.line,
                    format!(
                        "a file may play {MAX_INSTRUMENTS} instruments and shapes of chord at most"
                    ),
                );
            }
            found.push((patch, event.line));
        }
    }
    Ok(found)
}

struct Layout(Vec<u8>);

impl Layout {
    fn append(&mut self, bytes: &[u8], line: usize) -> Result<u16, Mistake> {
        let offset = self.0.len();
        if offset + bytes.len() > MAX_BYTES {
            return mistake(
                line,
                "the converted music passes 16 KiB here; shorten or split the file",
            );
        }
        self.0.extend_from_slice(bytes);
        Ok(offset as u16)
    }

    /// Bars that repeat are stored once.
    fn share(&mut self, bytes: &[u8], line: usize) -> Result<u16, Mistake> {
        // Offset 0 would end the tune.
        let mut windows = self.0[1..].windows(bytes.len());
        match windows.position(|window| window == bytes) {
            Some(position) => Ok((1 + position) as u16),
            None => self.append(bytes, line),
        }
    }

    fn tune(
        &mut self,
        tune: &Tune,
        line: usize,
        instruments: &[(&Patch, usize)],
    ) -> Result<u16, Mistake> {
        const ROW_SIZE: usize = 6;
        let mut order = vec![tune.bar_ticks];
        for bar in tune.rows.iter().flatten() {
            let bytes: Vec<u8> = bar
                .iter()
                .flat_map(|event| event_bytes(event, instruments))
                .collect();
            order.extend(self.share(&bytes, line)?.to_le_bytes());
        }
        let first_row = self.0.len() + 1;
        let loop_offset = tune.loop_row.map_or(0, |row| first_row + ROW_SIZE * row);
        order.extend(
            [0, loop_offset as u16, 0]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        self.append(&order, line)
    }
}

fn event_bytes(event: &Event, instruments: &[(&Patch, usize)]) -> [u8; 3] {
    let (note, action) = match &event.action {
        Action::Strike(patch, note) => {
            let index = instruments
                .iter()
                .take_while(|(known, _)| *known != patch)
                .count();
            (*note, (1 + 2 * index) as u8)
        }
        Action::Slide(note) => (*note, SLIDE),
        Action::Rest => (0, REST),
        Action::Hold => (0, HOLD),
    };
    [note, action, event.ticks]
}

fn patch_bytes(patch: &Patch) -> Vec<u8> {
    let [attack, decay, sustain, release] = patch.envelope;
    let [width_low, width_high] = patch.width.to_le_bytes();
    let header: [u8; HEADER_SIZE] = [
        attack << 4 | decay,
        sustain << 4 | release,
        width_low,
        width_high,
        patch.sweep.cast_unsigned(),
        patch.vibrato_depth,
        patch.vibrato_delay,
        patch.voice,
        patch.priority,
    ];
    let mut bytes = header.to_vec();
    for (index, step) in patch.steps.iter().enumerate() {
        let next = Some(index + 1)
            .filter(|&next| next < patch.steps.len())
            .or(patch.loop_start);
        // An effect ends after its last step, and an instrument stays on it.
        let ticks = step.ticks.filter(|_| next.is_some() || patch.is_effect());
        let pitch = match step.pitch {
            Pitch::Fixed(note) => FIXED + note,
            Pitch::Relative(interval) => (UNISON + interval) as u8,
        };
        let next = next.map_or(0, |next| (HEADER_SIZE + STEP_SIZE * next) as u8);
        bytes.extend([step.control, pitch, ticks.unwrap_or(0), step.slide, next]);
    }
    bytes
}
