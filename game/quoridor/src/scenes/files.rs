//! Saving and loading: a chain of dialogs, over the board or on a screen of their own.

use c64_engine::disk::{Fault, Name};
use c64_engine::screen::Number;
use c64_engine::widget::Ask;
use c64_engine::{Duration, Engine, State};
use parlour::progress::seats_file;
use quoridor::file::{self, Reading};
use quoridor::{Checksum, Seats};

use super::{Fetching, Laying, Next, Title, resume};
use crate::art::sound;
use crate::table::{Choice, Field, Listing, Table, Tone, YES_OR_NO};

const ROW_ON_ITS_OWN: u8 = 6;
const TELLING: Ask = Ask::Wait(Duration::from_millis(2500));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    SavePosition,
    SaveGame,
    Load,
}

/// The dialog that is open, or is about to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Naming,
    Choosing,
    Replacing,
    Orienting,
    Failed,
    // These tell which way round the file has been read.
    Assumed,
    Mirrored,
    // These say "One moment", and use the disk.
    Listing,
    Loading,
    Saving,
    Overwriting,
    // These have no dialog.
    Saved,
    Loaded,
    Cancelled,
}

pub struct Files {
    purpose: Purpose,
    is_from_title: bool,
    step: Step,
    /// The dialog for `step` has been opened.
    is_asked: bool,
    /// The names and the clocks have been loaded or saved with the game.
    has_seats: bool,
    /// Whether the player has said that the file starts White on e9.
    is_mirrored: Option<bool>,
    failure: &'static str,
    /// The line of the file that the failure is in, or 0.
    line: u16,
}

impl Files {
    pub const fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            is_from_title: false,
            step: Step::Naming,
            is_asked: false,
            has_seats: false,
            is_mirrored: None,
            failure: "",
            line: 0,
        }
    }

    pub const fn from_title() -> Self {
        Self {
            is_from_title: true,
            ..Self::new(Purpose::Load)
        }
    }

    fn ask(&mut self, table: &mut Table, engine: &mut Engine) {
        let (ask, text) = match (self.step, self.purpose) {
            (Step::Naming, Purpose::SavePosition) => (Field::ROOM, "Save the position as"),
            (Step::Naming, Purpose::SaveGame) => (Field::ROOM, "Save the game as"),
            (Step::Naming, Purpose::Load) => (Field::ROOM, "Load which file? Fire lists all"),
            (Step::Choosing, _) => (Listing::ROOM, "Files on the disk"),
            (Step::Replacing, _) => (YES_OR_NO, "That file exists. Overwrite it?"),
            (Step::Orienting, _) => (
                Ask::Consent(&["e9", "e1"]),
                "This can be read both ways.\nWhere did White start?",
            ),
            (Step::Assumed, _) => (TELLING, "Read with White starting on e1"),
            (Step::Mirrored, _) => (
                TELLING,
                "White starts on e9 in this file,\nso the board is mirrored",
            ),
            (Step::Failed, _) => (Ask::Choice(&["Try again", "Cancel"]), ""),
            _ => (Ask::Room(0), "One moment, please"),
        };
        self.is_asked = true;
        table.field.begin();
        let dialog = match self.is_from_title {
            true => table.dialog.open(ROW_ON_ITS_OWN, ask),
            false => table.ask(ask),
        };
        dialog.text(text);
        if self.step == Step::Naming {
            dialog.text("\nType, or dial with the stick");
        } else if self.step == Step::Failed {
            if self.line != 0 {
                _ = ufmt::uwrite!(dialog, "Invalid file, line {}:\n", Number::new(self.line));
            }
            dialog.text(self.failure);
            engine.sound.effect(sound::REFUSE);
        }
    }

    fn fail(&mut self, failure: &'static str) -> Step {
        (self.failure, self.line) = (failure, 0);
        Step::Failed
    }

    /// The step after a dialog has closed.
    fn answered(&mut self, answer: u8, table: &mut Table) -> Step {
        let is_load = self.purpose == Purpose::Load;
        match (self.step, answer) {
            (Step::Naming, _) => match table.field.entry() {
                None => Step::Cancelled,
                Some("") if is_load => {
                    table.listing.rewind();
                    Step::Listing
                }
                Some(typed) => match Name::new(typed) {
                    Err(bad) => self.fail(bad.message()),
                    Ok(name) => {
                        table.file_name = Some(name);
                        if is_load { Step::Loading } else { Step::Saving }
                    }
                },
            },
            (Step::Choosing, _) => match table.listing.choice() {
                Choice::File(name) => {
                    table.file_name = Some(*name);
                    Step::Loading
                }
                Choice::More => Step::Listing,
                Choice::Cancel => Step::Cancelled,
            },
            (Step::Orienting, _) => {
                self.is_mirrored = Some(answer == 0);
                Step::Loading
            }
            (Step::Assumed | Step::Mirrored, _) => Step::Loaded,
            (Step::Replacing, 0) => Step::Overwriting,
            (Step::Replacing, _) | (Step::Failed, 0) => Step::Naming,
            _ => Step::Cancelled,
        }
    }

    fn use_disk(&mut self, table: &mut Table, engine: &mut Engine) -> Result<Step, Fault> {
        let mut disk = engine.disk();
        let Some(name) = table
            .file_name
            .as_ref()
            .filter(|_| self.step != Step::Listing)
        else {
            table.listing.read_page(&mut disk)?;
            return Ok(Step::Choosing);
        };
        let (seats_file, mut text) = (seats_file(name), Checksum::default());
        if self.step == Step::Loading {
            return table.workspace.read(self.is_mirrored.take(), |reader| {
                let fed = disk.load(name, |bytes| {
                    bytes.try_for_each(|byte| reader.feed(text.add(byte)))
                })?;
                if let Err(error) = fed.and_then(|()| reader.finish().map(drop)) {
                    (self.failure, self.line) = (error.fault.text(), error.line);
                    return Ok(Step::Failed);
                }
                let step = match reader.reading() {
                    Reading::Usual => Step::Loaded,
                    Reading::Mirrored => Step::Mirrored,
                    Reading::Assumed => Step::Assumed,
                    Reading::Doubtful => return Ok(Step::Orienting),
                };
                table.game = *reader.game();
                (table.is_unsaved, table.puzzle) = (false, None);
                if let Ok(Some(seats)) = disk.load(&seats_file, |bytes| Seats::read(text, bytes)) {
                    (table.seats, self.has_seats) = (seats, true);
                    return Ok(Step::Loaded);
                }
                table.seats.wind_clocks();
                table.seats.counts = false;
                Ok(step)
            });
        }
        if self.step == Step::Saving && disk.exists(name)? {
            return Ok(Step::Replacing);
        }
        disk.save(name, |file| {
            text = Checksum::default();
            let put = &mut |byte| file.byte(text.add(byte));
            match self.purpose {
                Purpose::SaveGame => file::write_game(&mut table.game, put),
                _ => file::write_position(table.game.position(), put),
            }
        })?;
        if self.purpose == Purpose::SaveGame {
            table.is_unsaved = false;
            let saved = disk.save(&seats_file, |file| {
                table.seats.write(text, &mut |byte| file.byte(byte));
            });
            self.has_seats = saved.is_ok();
        }
        Ok(Step::Saved)
    }

    fn leave(&self, table: &mut Table, engine: &mut Engine) -> Next {
        let is_loaded = self.step == Step::Loaded;
        if self.is_from_title && !self.has_seats {
            return Next::switch(Title::after_files(is_loaded));
        } else if is_loaded && self.has_seats && table.seats.machine().is_some() {
            return Next::switch(Fetching::BeforeTheBoard);
        } else if is_loaded {
            return Next::switch(Laying::NEW);
        } else if self.step == Step::Saved {
            let detail = match (self.purpose, self.has_seats) {
                (Purpose::SaveGame, false) => "without its clocks",
                _ => "",
            };
            (table.notice.open(Tone::News, detail, engine)).say("Saved");
            engine.sound.effect(sound::SELECT);
        }
        resume(table)
    }
}

impl State<Table> for Files {
    fn enter(&mut self, table: &mut Table, engine: &mut Engine) {
        table.make_way();
        self.ask(table, engine);
    }

    /// The curtain closes only on the title's picture, whose memory this scene's code takes.
    fn draw_row(&mut self, row: u8, _: &mut Table, engine: &mut Engine) {
        (engine.screen).headline(row, 2, "Load a game", engine.theme.headline);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if !self.is_from_title && table.catch_up(engine) {
            return Next::Stay;
        }
        if !table.dialog.is_open() {
            if matches!(self.step, Step::Saved | Step::Loaded | Step::Cancelled) {
                return self.leave(table, engine);
            }
            self.ask(table, engine);
        } else if let Some(answer) = table.dialog.frame(engine) {
            if self.is_asked {
                self.step = self.answered(answer, table);
            }
        } else if self.is_asked {
            match self.step {
                Step::Naming => table.field.frame(&mut table.dialog, engine),
                Step::Choosing => table.listing.frame(&mut table.dialog, engine),
                Step::Replacing if table.hear_no(engine) => {
                    (self.step, self.is_asked) = (Step::Naming, false);
                }
                step if step < Step::Listing => {}
                _ if table.dialog.room().is_some() => {
                    let step = self.use_disk(table, engine);
                    self.step = step.unwrap_or_else(|fault| self.fail(fault.message()));
                    self.is_asked = false;
                    table.dialog.close();
                }
                _ => {}
            }
        }
        Next::Stay
    }
}
