//! How a new card comes to the table. Both movements go a cell a frame, which keeps them smooth.

use c64_engine::{Engine, State};
use higher_lower::Side;

use super::{Ask, Next};
use crate::art::{VERSUS, sound};
use crate::studio::cards::{self, FLAT, Face, MIDDLE_ROW};
use crate::studio::{self, LABEL_ROW, STATUS_ROW, Studio, badge};

/// B slides over A.
pub struct Slide {
    column: u8,
}

impl Slide {
    pub const NEW: Self = Self {
        column: cards::B_COLUMN,
    };
}

impl State<Studio> for Slide {
    fn enter(&mut self, _: &mut Studio, engine: &mut Engine) {
        engine.sprites.hide_all();
        engine.sound.effect(sound::SLIDE);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        if self.column == 0 {
            return Next::switch(Turn::NEXT);
        }
        self.column -= 1;
        studio.cards.slide_to(self.column, &mut engine.screen);
        Next::Stay
    }
}

/// The new B turns face up, and the parts of VS fly together.
pub struct Turn {
    is_first: bool,
    step: u8,
}

const PICK_UP: u8 = 0;
const EDGE_ON: u8 = PICK_UP + FLAT;
const FACE_UP: u8 = EDGE_ON + FLAT;
const LAST: u8 = FACE_UP + 6;
/// Pixels that each part of VS moves in a frame.
const SPEED: u8 = 4;

impl Turn {
    const NEXT: Self = Self {
        is_first: false,
        step: PICK_UP,
    };

    /// Lays the table first.
    pub const fn first() -> Self {
        Self {
            is_first: true,
            ..Self::NEXT
        }
    }

    /// Moves the card's two edges by a row.
    fn turn(&self, cards: &cards::Cards, engine: &mut Engine) {
        let reach = self.step.abs_diff(EDGE_ON);
        let (face, outer) = match self.step > EDGE_ON {
            true => (Face::Up, reach),
            false => (Face::Down, reach + 1),
        };
        for first_row in [MIDDLE_ROW - outer, MIDDLE_ROW + outer - 1] {
            cards.draw_turning(first_row, reach, face, &mut engine.screen);
            cards.draw_turning(first_row + 1, reach, face, &mut engine.screen);
        }
    }
}

impl State<Studio> for Turn {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        if self.is_first {
            engine.screen.show(Some(studio.cards.topic.banner));
        }
    }

    fn draw_row(&mut self, row: u8, studio: &mut Studio, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            // The banner's rows have nothing to draw, so their frames do the slow work.
            0 => studio.start(),
            1 => studio.pick_up(Side::A),
            2 => studio.cards.count(u8::MAX),
            3 => engine.sound.play(sound::THINKING),
            LABEL_ROW => studio::draw_labels(None, screen),
            cards::TOP..=cards::BOTTOM => {
                studio.cards.draw_face(row, screen);
                studio.cards.draw_turning(row, FLAT, Face::Down, screen);
            }
            STATUS_ROW => studio.draw_status(engine),
            _ => {}
        }
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        match self.step {
            PICK_UP => studio.pick_up(Side::B),
            step if step <= FACE_UP => self.turn(&studio.cards, engine),
            _ => {
                let spread = (LAST - self.step) * SPEED;
                badge::show(VERSUS, badge::BETWEEN_CARDS, spread, &mut engine.sprites);
            }
        }
        if self.step == LAST {
            engine.sound.effect(sound::SLAM);
            return Next::switch(Ask::NEW);
        }
        self.step += 1;
        Next::Stay
    }
}
