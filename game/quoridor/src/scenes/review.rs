//! A finished game: its result, and stepping through it.

use c64_engine::input::Direction;
use c64_engine::{Engine, State};
use quoridor::{Outcome, Side};

use super::{Moving, Next, menu};
use crate::art::sound;
use crate::table::pieces::{Hand, Mood};
use crate::table::{Command, Help, Table, Tone};

/// The frames for which the result stands alone, before the menu comes by itself.
const RESULT_FRAMES: u8 = 150;
/// The frames between the moves of a replay.
const REPLAY_FRAMES: u8 = 40;

/// Announces the result, and saves it after its tune, which the disk would stop.
pub struct Ending {
    is_announced: bool,
}

impl Ending {
    pub const NEW: Self = Self {
        is_announced: false,
    };
}

impl State<Table> for Ending {
    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if let (false, Some(outcome)) = (self.is_announced, table.game.outcome()) {
            self.is_announced = true;
            table.enter_result(outcome);
            announce(outcome, table, engine);
            return Next::Stay;
        }
        if table.records.is_unsaved() {
            if table.catch_up(engine) || engine.sound.is_playing() && engine.input.is_idle() {
                return Next::Stay;
            }
            table.save_records(engine);
        }
        Next::switch(Review::new())
    }
}

fn announce(outcome: Outcome, table: &mut Table, engine: &mut Engine) {
    let winner = outcome.winner().map(|side| &table.seats[side]);
    let (tune, mood) = match winner.map(|seat| seat.level) {
        Some(None) => (sound::VICTORY, Mood::Worried),
        Some(Some(_)) => (sound::DEFEAT, Mood::Pleased),
        None => (sound::DEFEAT, Mood::Calm),
    };
    static WORDS: [[&str; 2]; 7] = [
        [" wins", "by reaching the far row"],
        [" wins", "by resignation"],
        [" wins", "on time"],
        ["The game is drawn", "by repetition"],
        ["The game is drawn", ""],
        ["Puzzle solved", ""],
        ["Not solved", "Undo, or try again"],
    ];
    let [what, reason] = &WORDS[match (table.puzzle, outcome) {
        (None, Outcome::Goal(_)) => 0,
        (None, Outcome::Resignation(_)) => 1,
        (None, Outcome::Time(_)) => 2,
        (None, Outcome::Repetition) => 3,
        (None, Outcome::Draw) => 4,
        (Some(_), Outcome::Goal(Side::White)) => 5,
        (Some(_), _) => 6,
    }];
    let notice = table.notice.open(Tone::Result, reason, engine);
    if let (Some(seat), None) = (winner, table.puzzle) {
        notice.say(seat.name());
    }
    notice.say(what);
    table.show_portrait(mood, engine);
    engine.sound.play(tune);
}

pub struct Review {
    waited: u8,
}

impl Review {
    pub const fn new() -> Self {
        Self { waited: 0 }
    }
}

impl State<Table> for Review {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        table.hand.wall = None;
        table.marks.hide();
        table.notice.set_help(if table.is_replaying {
            Help::REPLAY
        } else {
            Help::REVIEW
        });
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let mut command = match table.controls.read(false, &engine.input) {
            Some(Command::Point) => engine.input.clicked().then_some(Command::Menu),
            command => command,
        };
        self.waited = self.waited.saturating_add(1);
        if table.is_replaying {
            let is_over = usize::from(table.game.ply()) == table.game.moves().len();
            if is_over || command.is_some() || engine.input.acknowledged() {
                table.is_replaying = false;
                return Next::switch(Self::new());
            }
            command = (self.waited == REPLAY_FRAMES).then_some(Command::Go(Direction::Right));
        } else if self.waited == RESULT_FRAMES && table.notice.tone() == Some(Tone::Result) {
            command = Some(Command::Menu);
        }
        Hand::hide(engine);
        table.paint(engine);
        match command {
            None => Next::Stay,
            Some(Command::Go(direction)) => {
                table.notice.close();
                let is_forward = matches!(direction, Direction::Right | Direction::Down);
                Moving::review(is_forward, table)
            }
            Some(Command::Confirm) => menu::obey(Command::Menu, table, engine),
            Some(command) => menu::obey(command, table, engine),
        }
    }
}
