//! The disk's files, a page at a time, inside a dialog.

use c64_engine::Engine;
use c64_engine::disk::{Fault, Files, Name};
use c64_engine::input::Key;
use c64_engine::widget::{Ask, Dialog, point, steer};

use super::draw_entry;

const PAGE: u8 = 5;
const COLUMN: u8 = 11;

pub enum Choice<'a> {
    File(&'a Name),
    More,
    Cancel,
}

/// The last entry of each page leads to the next, or on the last page cancels.
pub struct Listing {
    /// The files on earlier pages.
    skipped: u16,
    has_more: bool,
    selected: u8,
    drawn: u8,
    names: heapless::Vec<Name, { PAGE as usize }, u8>,
}

impl Listing {
    /// What the dialog is opened with.
    pub const ROOM: Ask = Ask::Room(PAGE + 2);

    pub const fn new() -> Self {
        Self {
            skipped: 0,
            has_more: false,
            selected: 0,
            drawn: 0,
            names: heapless::Vec::new(),
        }
    }

    pub fn rewind(&mut self) {
        self.skipped = 0;
    }

    pub fn read_page(&mut self, disk: &mut Files) -> Result<(), Fault> {
        let mut to_skip = self.skipped;
        self.skipped += u16::from(PAGE);
        self.names.clear();
        (self.has_more, self.selected, self.drawn) = (false, 0, 0);
        disk.list(|name| match to_skip.checked_sub(1) {
            // `+NAME` and `PARLOUR+...` hold clocks, players and records.
            _ if matches!(
                name.as_str().as_bytes(),
                [b'+', ..] | [_, _, _, _, _, _, _, b'+', ..]
            ) => {}
            Some(fewer) => to_skip = fewer,
            None => self.has_more = self.names.push(*name).is_err(),
        })
    }

    /// One frame of the list, after the dialog's own.
    pub fn frame(&mut self, dialog: &mut Dialog, engine: &mut Engine) {
        let Some(top) = dialog.room() else {
            return;
        };
        let last = self.names.len() as u8;
        if self.drawn <= last {
            self.draw(self.drawn, top, engine);
            self.drawn += 1;
        } else if let Some(left) = steer(&mut self.selected, last + 1, engine).or_else(|| {
            let entry = engine.input.pointed_cell()?[1].wrapping_sub(top + 1);
            point(&mut self.selected, (entry <= last).then_some(entry), engine)
        }) {
            self.draw(left, top, engine);
            self.draw(self.selected, top, engine);
        } else if engine.input.confirmed() {
            dialog.close();
        } else if engine.input.pressed_key() == Some(Key::Stop) {
            (self.selected, self.has_more) = (last, false);
            dialog.close();
        }
    }

    fn entry(&self, index: u8) -> Choice<'_> {
        match self.names.get(usize::from(index)) {
            Some(name) => Choice::File(name),
            None if self.has_more => Choice::More,
            None => Choice::Cancel,
        }
    }

    pub fn choice(&self) -> Choice<'_> {
        self.entry(self.selected)
    }

    fn draw(&self, index: u8, top: u8, engine: &mut Engine) {
        let text = match self.entry(index) {
            Choice::File(name) => name.as_str(),
            Choice::More => "More files",
            Choice::Cancel => "Cancel",
        };
        draw_entry(
            [COLUMN, top + 1 + index],
            text,
            index == self.selected,
            engine,
        );
    }
}
