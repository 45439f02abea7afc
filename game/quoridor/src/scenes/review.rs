//! A finished game: its result, and stepping through it.

use c64_engine::input::Direction;
use c64_engine::{Engine, State};
use quoridor::Outcome;

use super::{Moving, Next, menu};
use crate::art::sound;
use crate::table::pieces::{self, Hand, Place};
use crate::table::{Command, Help, Table, Tone};

/// The height of the winner's jumps for joy, in each frame.
static HOP: [u8; 16] = [0, 2, 4, 5, 6, 6, 6, 5, 4, 2, 0, 0, 0, 0, 0, 0];

pub fn announce(outcome: Outcome, table: &mut Table, engine: &mut Engine) {
    let reason = match outcome {
        Outcome::Goal(_) => "by reaching the far row",
        Outcome::Resignation(_) => "by resignation",
        Outcome::Time(_) => "on time",
        Outcome::Repetition => "by repetition",
        Outcome::Draw => "",
    };
    let mut tune = sound::DEFEAT;
    if let Some(side) = outcome.winner() {
        let name = table.name(side, engine);
        (table.notice.open(Tone::Result, reason, engine).say(&name)).say(" wins");
        if table.level(side).is_none() {
            tune = sound::VICTORY;
        }
    } else {
        (table.notice.open(Tone::Result, reason, engine)).say("The game is drawn");
    }
    engine.sound.play(tune);
}

pub struct Review {
    frames: u8,
}

impl Review {
    pub const fn new() -> Self {
        Self { frames: 0 }
    }
}

impl State<Table> for Review {
    fn enter(&mut self, table: &mut Table, engine: &mut Engine) {
        table.run_clock(false, engine);
        table.hand.wall = None;
        table.marks.hide();
        table.notice.set_help(Help::Review);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let command = table.controls.read(&engine.input);
        if command.is_some() {
            table.notice.close();
        }
        let is_hopping = self.frames != 0 || table.notice.tone() == Some(Tone::Result);
        let winner = table.game.outcome().and_then(Outcome::winner);
        if let Some(side) = winner.filter(|_| is_hopping && table.is_settled()) {
            // A command may lead elsewhere, so it ends the hop at once.
            self.frames = match command {
                None => (self.frames + 1) % HOP.len() as u8,
                Some(_) => 0,
            };
            let mut place = Place::of_pawn(table.game.position(), side);
            place.y -= HOP[usize::from(self.frames)];
            pieces::show_pawn(side, place, engine);
        }
        Hand::hide(engine);
        table.paint(engine);
        match command {
            None => Next::Stay,
            Some(Command::Go(direction)) => {
                let is_forward = matches!(direction, Direction::Right | Direction::Down);
                Moving::review(is_forward, table)
            }
            Some(Command::Confirm) => menu::obey(Command::Menu, table, engine),
            Some(command) => menu::obey(command, table, engine),
        }
    }
}
