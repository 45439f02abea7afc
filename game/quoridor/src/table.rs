//! Everything on the table: the game, the players and their clocks, and how they are shown.
//!
//! Scenes change the game and say what should be seen. [`Table::paint`] catches up with that a
//! little in each frame, from the top down, so it is never behind the beam.

pub mod board;
mod controls;
mod field;
mod listing;
mod marks;
mod notice;
mod panel;
pub mod pieces;
mod records;
mod workspace;

use c64_engine::disk::Name;
use c64_engine::input::Key;
use c64_engine::screen::{COLUMNS, ROWS};
use c64_engine::widget::{Ask, Dialog, glyph};
use c64_engine::{Clock, Colour, Engine};
use parlour::Demonstration;
use quoridor::{Game, Level, Move, Record, Seats, Side, Task};

use crate::art::{self, sound};
pub use controls::{Command, Controls, Device};
pub use field::Field;
pub use listing::{Choice, Listing};
use marks::Marks;
pub use notice::{Forecast, Help, Notice, Tone};
pub use panel::draw_digits;
use pieces::Hand;
use records::Records;
use workspace::Workspace;

/// From here down a clock is red, and ticks.
const LAST_SECONDS: u8 = 10;

pub const YES_OR_NO: Ask = Ask::Consent(&["Yes", "No"]);

/// Draws an entry of a list, after a pointer if it is the selected one.
pub fn draw_entry([column, row]: [u8; 2], text: &str, is_selected: bool, engine: &mut Engine) {
    let (colour, pointer) = match is_selected {
        true => (art::THEME.bright, glyph::RIGHT),
        false => (art::THEME.dim, b' '),
    };
    let mut pen = engine.screen.pen(column, row, Colour::Yellow);
    pen.glyph(pointer).glyph(b' ').colour(colour).text(text);
}

pub struct Table {
    pub seats: Seats,
    /// The index of the puzzle that is being played.
    pub puzzle: Option<u8>,
    pub task: Task,
    pub demonstration: Demonstration,
    /// Drawn for each game. It varies the machine's play.
    pub variation: u8,
    /// The scene can spare the time between frames. A step of the search may delay the next frame, so
    /// none is begun with drawing due at the top.
    pub may_think: bool,
    /// The person's move that the machine is already answering.
    pub pondered: Option<Move>,
    /// A finished game is playing itself through.
    pub is_replaying: bool,
    /// The game has moves or a result that no file has.
    pub is_unsaved: bool,
    pub hand: Hand,
    pub controls: Controls,
    pub marks: Marks,
    pub notice: Notice,
    clocks: [Clock; 2],
    /// The seconds of each that have been taken off its side's time, modulo 256.
    ticks: [u8; 2],
    /// The next part of the panels to be brought up to date. Each row has two.
    sweep: u8,
    sweep_end: u8,
    /// The file that is being saved or loaded.
    pub file_name: Option<Name>,
    pub field: Field,
    pub dialog: Dialog,
    pub listing: Listing,
    pub records: Records,
    /// That of the person who plays the machine.
    pub record: Record,
    pub game: Game,
    pub workspace: Workspace,
}

impl Table {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            seats: Seats::NEW,
            puzzle: None,
            task: Task { moves: 0 },
            demonstration: Demonstration::OFF,
            variation: 0,
            may_think: false,
            pondered: None,
            is_replaying: false,
            is_unsaved: false,
            hand: Hand::new(),
            controls: Controls::new(),
            marks: Marks::new(),
            notice: Notice::new(),
            clocks: [const { Clock::new() }; 2],
            ticks: [0; 2],
            sweep: 0,
            sweep_end: 0,
            file_name: None,
            field: Field::new(),
            dialog: Dialog::new(),
            listing: Listing::new(),
            records: Records::new(&parlour::games::QUORIDOR, Record::merge),
            record: Record([0; _]),
            game: Game::new(),
            workspace: Workspace::NEW,
        }
    }

    pub fn mover(&self) -> Side {
        self.game.position().mover()
    }

    /// The level at which the machine plays this side, if it does.
    pub fn level(&self, side: Side) -> Option<Level> {
        self.seats[side].level
    }

    /// Sets out the pieces for a whole game, with full clocks.
    pub fn new_game(&mut self) {
        self.game.restart();
        self.seats.wind_clocks();
        (self.puzzle, self.is_unsaved, self.seats.counts) = (None, false, true);
    }

    /// What a search may spend, by the clock of a side if it has one.
    pub fn effort(&self, side: Side) -> u8 {
        Level::effort(match self.seats.is_timed {
            true => self.seats[side].left.seconds(),
            false => u16::MAX,
        })
    }

    /// Runs or stops the clock of the side to move.
    pub fn run_clock(&mut self, is_running: bool, engine: &Engine) {
        let clock = &mut self.clocks[self.mover() as usize];
        match is_running && self.seats.is_timed {
            true => clock.start(engine),
            false => clock.stop(engine),
        }
    }

    /// Stops the clock and the search, which run only while a player is choosing a move.
    pub fn rest(&mut self, engine: &Engine) {
        self.may_think = false;
        self.run_clock(false, engine);
    }

    /// Shows the running clock's next second, when it comes, and says whether it did.
    fn tick(&mut self, engine: &mut Engine) -> bool {
        let side = self.mover();
        let (clock, ticks) = (
            &mut self.clocks[side as usize],
            &mut self.ticks[side as usize],
        );
        if !clock.is_running() {
            return false;
        }
        clock.update(engine);
        if *ticks == clock.seconds() as u8 {
            return false;
        }
        *ticks = ticks.wrapping_add(1);
        self.seats[side].left.tick();
        self.draw_clock(side, 0, engine);
        self.draw_clock(side, 1, engine);
        if self.seats[side].left.is_under(LAST_SECONDS) {
            engine.sound.effect(sound::TICK);
        }
        true
    }

    pub fn refresh_panels(&mut self) {
        (self.sweep, self.sweep_end) = (0, panel::END);
    }

    /// The stock shows without the wall in the hand.
    pub fn refresh_stock(&mut self) {
        if self.sweep == self.sweep_end {
            self.sweep_end = panel::STOCK_END;
        }
        self.sweep = self.sweep.min(panel::STOCK);
    }

    /// Whether the top of the screen has nothing more to catch up with.
    pub fn is_top_settled(&self) -> bool {
        self.sweep >= self.sweep_end.min(panel::LOW) && self.marks.is_settled()
    }

    /// One frame's drawing, while no dialog is open.
    pub fn paint(&mut self, engine: &mut Engine) {
        if self.tick(engine) {
            // Near the top the beam leaves time for only one thing.
        } else if !self.marks.is_settled() {
            self.marks.advance(self.game.position().board(), engine);
        } else if self.sweep < self.sweep_end {
            self.sweep_on(engine);
        }
        self.notice.paint(engine);
    }

    /// Does some of the drawing that a dialog must not cover half done, if any is left.
    pub fn catch_up(&mut self, engine: &mut Engine) -> bool {
        let is_behind =
            self.sweep != self.sweep_end || !(self.marks.is_settled() && self.notice.is_settled());
        if is_behind {
            self.paint(engine);
        }
        is_behind
    }

    /// Clears the rows under the board for a dialog.
    pub fn make_way(&mut self) {
        self.notice.close();
        self.notice.set_help(Help::NONE);
    }

    /// Opens a dialog at the foot of the screen, where it leaves the clocks and the board in view.
    pub fn ask(&mut self, ask: Ask) -> &mut Dialog {
        self.dialog.open(ROWS, ask).width(COLUMNS - 4)
    }

    /// Lets Y and N close a question of [`YES_OR_NO`], and says whether N did. The dialog's own answer
    /// is then Yes in either case.
    pub fn hear_no(&mut self, engine: &Engine) -> bool {
        let key = engine.input.pressed_key();
        if self.dialog.room().is_none() || !matches!(key, Some(Key::Y | Key::N)) {
            return false;
        }
        self.dialog.close();
        key == Some(Key::N)
    }

    /// Draws a whole row behind the curtain.
    pub fn draw_row(&mut self, row: u8, engine: &mut Engine) {
        if row == 0 {
            engine.screen.multicolour_text(Some(art::WOOD));
            engine.sprites.share_colours([Colour::Black, Colour::White]);
            self.marks.forget();
            self.make_way();
            (self.hand.wall, self.pondered) = (None, None);
            (self.clocks, self.ticks) = ([Clock::new(); 2], [0; 2]);
            self.refresh_panels();
        }
        board::draw_row(self.game.position().board(), row, engine);
    }
}
