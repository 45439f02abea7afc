//! A person's turn.

use c64_engine::{Engine, State};
use quoridor::{Move, Orientation, Refusal, SIZE, Side, Tile};

use super::{Moving, Next, hand_over, is_out_of_time, menu, refuse};
use crate::art::sound;
use crate::table::{Command, Help, Table, Tone};

/// Where a wall comes onto the board.
const MIDDLE: Tile = Tile::new(SIZE / 2, SIZE / 2);

pub struct Turn;

fn own_tile(table: &Table) -> Move {
    Move::pawn(table.game.position().pawn(table.mover()))
}

fn grab_or_put_back(table: &mut Table, engine: &mut Engine) {
    if table.hand.wall.is_some() {
        table.hand.hold(own_tile(table));
        (table.notice.open(Tone::News, "", engine)).say("The wall is back in the stock");
    } else if table.game.position().stock(table.mover()) == 0 {
        return refuse(Refusal::NoWalls, table, engine);
    } else {
        (table.hand).hold(Move::wall(MIDDLE, Orientation::Horizontal));
        let advice = "R rotates it, W puts it back";
        (table.notice.open(Tone::News, advice, engine)).say("You have a wall in your hand");
    }
    engine.sound.effect(sound::LIFT);
    table.refresh_stock();
}

/// Makes the marks and the help suit what is in the hand.
fn advise(table: &mut Table) {
    if table.hand.wall.is_some() {
        table.marks.hide();
        table.notice.set_help(Help::Wall);
    } else {
        table.marks.show(table.game.position());
        table.notice.set_help(Help::Pawn);
    }
}

impl State<Table> for Turn {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        advise(table);
        table.hand.is_shown = false;
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let command = table.controls.read(&engine.input);
        let mut has_moved = false;
        match (command, &mut table.hand.wall) {
            (Some(Command::Go(direction)), _) => has_moved = table.hand.shift(direction),
            (Some(Command::Rotate), Some(wall)) => (*wall, has_moved) = (wall.turned(), true),
            _ => {}
        }
        if has_moved || !table.hand.is_shown {
            table.hand.show(engine);
        } else {
            table.paint(engine);
        }
        if has_moved {
            engine.sound.effect(sound::CURSOR);
        }
        if is_out_of_time(table, engine) {
            return hand_over(table, engine);
        }
        let Some(command) = command else {
            return Next::Stay;
        };
        table.notice.close();
        match command {
            Command::Confirm if table.hand.play() != own_tile(table) => {
                Next::switch(Checking(Side::White))
            }
            Command::Confirm | Command::Wall => {
                grab_or_put_back(table, engine);
                Next::switch(Turn)
            }
            _ => menu::obey(command, table, engine),
        }
    }
}

/// Checks the move in the hand, in one frame for each side's path.
pub struct Checking(Side);

impl State<Table> for Checking {
    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let play = table.hand.play();
        if let Err(refusal) = table.game.check_for(play, self.0) {
            refuse(refusal, table, engine);
            return Next::switch(Turn);
        }
        if self.0 == Side::White {
            return Next::switch(Checking(Side::Black));
        }
        Next::switch(Moving::play(play))
    }
}
