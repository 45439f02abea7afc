//! A person's turn.

use c64_engine::{Engine, State};
use quoridor::{Move, Orientation, Refusal, SIZE, Side, Tile};

use super::foresight::Foresight;
use super::{Moving, Next, hand_over, is_out_of_time, menu, refuse};
use crate::art::sound;
use crate::table::{Command, Help, Table, Tone};

/// Where a wall comes onto the board.
const MIDDLE: Tile = Tile::new(SIZE / 2, SIZE / 2);

pub struct Turn(Foresight);

impl Turn {
    pub const NEW: Self = Self(Foresight::NEW);
}

fn is_on_own_tile(table: &Table) -> bool {
    table.hand.play() == own_tile(table)
}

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
        let advice = table.controls.device.how_to_play(true);
        (table.notice.open(Tone::News, advice, engine)).say("You have a wall in your hand");
    }
    engine.sound.effect(sound::LIFT);
}

/// Does what a command asks of the hand, and says whether it is to be played.
fn handle(command: Command, table: &mut Table, engine: &mut Engine) -> bool {
    match command {
        Command::Go(direction) => {
            if table.hand.shift(direction) {
                engine.sound.effect(sound::CURSOR);
            }
            false
        }
        Command::Rotate => {
            if let Some(wall) = &mut table.hand.wall {
                *wall = wall.turned();
                engine.sound.effect(sound::CURSOR);
            }
            false
        }
        Command::Point => {
            let has_walls = table.game.position().stock(table.mover()) != 0;
            let is_on_board = table.hand.point(table.controls.pointer, has_walls);
            is_on_board && engine.input.clicked() && !is_on_own_tile(table)
        }
        Command::Confirm if !is_on_own_tile(table) => true,
        _ => {
            grab_or_put_back(table, engine);
            false
        }
    }
}

impl State<Table> for Turn {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        table.pondered = None;
        self.0.follow_hand(table);
    }

    fn exit(&mut self, table: &mut Table, engine: &mut Engine) {
        table.rest(engine);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        // The hand moves a frame after its command, in one that no search has delayed.
        if table.hand.is_shown {
            table.paint(engine);
        } else {
            table.hand.show(engine);
        }
        if is_out_of_time(table, engine) {
            return hand_over(table, engine);
        }
        let (held, had_wall) = (table.hand.play(), table.hand.wall.is_some());
        match table.controls.read(had_wall, &engine.input) {
            None => self.0.frame(table, engine),
            Some(command) => {
                if command != Command::Point || engine.input.clicked() {
                    table.notice.close();
                }
                use Command::{Confirm, Go, Point, Rotate, Wall};
                if !matches!(command, Go(_) | Rotate | Point | Confirm | Wall) {
                    return menu::obey(command, table, engine);
                }
                let is_chosen = handle(command, table, engine);
                if table.hand.wall.is_some() != had_wall {
                    table.refresh_stock();
                }
                if is_chosen {
                    return Next::switch(Checking(Side::White));
                } else if table.hand.play() != held {
                    self.0.follow_hand(table);
                }
            }
        }
        let help = match table.hand.wall {
            Some(_) => Help::WALL,
            None if is_on_own_tile(table) => Help::PAWN,
            None => Help::TILE,
        };
        table.notice.set_help(help.on(table.controls.device));
        table.may_think = table.hand.is_shown && table.is_top_settled();
        Next::Stay
    }
}

/// Checks the move in the hand, in one frame for each side's path.
pub struct Checking(Side);

impl State<Table> for Checking {
    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let play = table.hand.play();
        if let Err(refusal) = table.game.check_for(play, self.0) {
            refuse(refusal, table, engine);
            return Next::switch(Turn::NEW);
        }
        if self.0 == Side::White {
            return Next::switch(Checking(Side::Black));
        }
        Next::switch(Moving::play(play))
    }
}
