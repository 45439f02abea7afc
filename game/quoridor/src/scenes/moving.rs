//! A pawn glides or a wall drops, as a move is played, taken back or reviewed.

use c64_engine::{Colour, Engine, State};
use quoridor::{Move, Side};

use super::{Next, Review, hand_over};
use crate::art::sound;
use crate::table::pieces::{self, Hand, Place};
use crate::table::{Table, board};

/// A wall's height in each frame. It lands, and bounces once.
static FALL: [u8; 12] = [12, 12, 11, 10, 8, 6, 3, 0, 2, 3, 2, 0];
const LANDING: u8 = 7;
/// How high a pawn is carried.
const LIFT: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Play,
    Undo,
    Forward,
    Back,
}

pub struct Moving {
    kind: Kind,
    play: Move,
    frames: u8,
    side: Side,
    place: Place,
    goal: Place,
}

impl Moving {
    const fn new(kind: Kind, play: Move) -> Self {
        let place = Place { x: 0, y: 0 };
        Self {
            kind,
            play,
            frames: 0,
            side: Side::White,
            place,
            goal: place,
        }
    }

    /// Plays a legal move.
    pub const fn play(play: Move) -> Self {
        Self::new(Kind::Play, play)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(table: &Table) -> Next {
        Self::step(Kind::Undo, table)
    }

    /// Shows the next move or the one before, if there is one.
    pub fn review(is_forward: bool, table: &Table) -> Next {
        Self::step(
            if is_forward {
                Kind::Forward
            } else {
                Kind::Back
            },
            table,
        )
    }

    fn step(kind: Kind, table: &Table) -> Next {
        let ply = (table.game.ply()).wrapping_sub((kind != Kind::Forward).into());
        match table.game.moves().get(usize::from(ply)) {
            Some(&play) => Next::switch(Self::new(kind, play)),
            None => Next::Stay,
        }
    }

    fn is_backwards(&self) -> bool {
        matches!(self.kind, Kind::Undo | Kind::Back)
    }

    fn change_the_game(&mut self, table: &mut Table) {
        let game = &mut table.game;
        self.side = game.position().mover();
        if self.is_backwards() {
            self.side = self.side.other();
        }
        self.place = Place::of_pawn(game.position(), self.side);
        match self.kind {
            Kind::Play => game.play_checked(self.play),
            Kind::Undo => _ = game.undo(),
            Kind::Forward => _ = game.forward(),
            Kind::Back => _ = game.back(),
        }
        table.is_unsaved |= matches!(self.kind, Kind::Play | Kind::Undo);
        self.goal = Place::of_pawn(game.position(), self.side);
        table.hand.hold(self.play);
    }

    /// Says whether the pawn has arrived.
    fn glide(&mut self, engine: &mut Engine) -> bool {
        self.place.x = approach(self.place.x, self.goal.x);
        self.place.y = approach(self.place.y, self.goal.y);
        let gap = self.place.x.abs_diff(self.goal.x) | self.place.y.abs_diff(self.goal.y);
        let mut place = self.place;
        place.y -= gap.min(LIFT);
        pieces::show_pawn(self.side, place, engine);
        if gap == 0 {
            engine.sound.effect(sound::STEP);
        }
        gap == 0
    }

    /// Says whether the wall is at rest.
    fn fall(&self, frame: u8, table: &Table, engine: &mut Engine) -> bool {
        if self.is_backwards() {
            engine.sound.effect(sound::LIFT);
        } else if let Some(&height) = FALL.get(usize::from(frame)) {
            table.hand.show_wall(Colour::Yellow, height, engine);
            if frame == LANDING {
                engine.sound.effect(sound::WALL);
            }
            return false;
        }
        Hand::hide(engine);
        board::draw_wall(table.game.position().board(), self.play, engine);
        true
    }
}

/// A quarter of the way, and at least a pixel.
fn approach(from: u8, to: u8) -> u8 {
    let step = from.abs_diff(to).div_ceil(4);
    if from < to { from + step } else { from - step }
}

impl State<Table> for Moving {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        table.marks.hide();
        let is_foreseen = self.kind == Kind::Play && table.pondered == Some(self.play);
        table.pondered = table.pondered.filter(|_| is_foreseen);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        table.is_replaying &= !engine.input.acknowledged();
        if !table.marks.is_settled() {
            table.marks.advance(table.game.position().board(), engine);
            return Next::Stay;
        }
        self.frames += 1;
        let is_done = match self.frames.checked_sub(2) {
            None => {
                Hand::hide(engine);
                self.change_the_game(table);
                false
            }
            Some(frame) if self.play.is_wall() => self.fall(frame, table, engine),
            Some(_) => self.glide(engine),
        };
        if !is_done {
            return Next::Stay;
        }
        match self.kind {
            Kind::Forward | Kind::Back => {
                table.hand.wall = None;
                table.refresh_panels();
                Next::switch(Review::new())
            }
            // The machine would only play its move again, so the one before it goes too.
            Kind::Undo if table.level(self.side).is_some() && table.game.ply() != 0 => {
                Self::undo(table)
            }
            Kind::Play | Kind::Undo => hand_over(table, engine),
        }
    }
}
