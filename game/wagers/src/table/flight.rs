//! Plaques that slide and chips that fly.

use c64_engine::Colour::{self, White};
use c64_engine::ease::Fraction;
use c64_engine::sprite::{Look, Point};
use c64_engine::{Duration, Engine, Timer};
use wagers::Setting;

use super::brush::on;
use super::middle::{self, PLAQUE, PLAQUE_WIDTH, STACKS};
use super::panel::{self, BANK};
use super::{MIDDLE, Table, colour_of};
use crate::art::{CHIP, CHIP_SHAPES, sound};

const FLIGHT: Duration = Duration::from_millis(440);
/// A sprite is this many cells wide, so a plaque takes three.
const SPRITE_CELLS: u8 = 3;
const PLAQUE_SPRITES: u8 = PLAQUE_WIDTH.div_ceil(SPRITE_CELLS);
const FOUNTAIN_CHIPS: u8 = 6;

// A plaque, a chip and the fountain are never in the air together.
c64_engine::slots!(FLIGHT_SLOTS: FOUNTAIN_CHIPS);
const _: () = assert!(PLAQUE_SPRITES <= FOUNTAIN_CHIPS);

/// A cell that something flies from or to.
#[derive(Clone, Copy)]
pub struct Spot(u8, u8);

impl Spot {
    pub const BANK: Self = Self(panel::RIGHT_COLUMN + 4, panel::top_of(BANK) + 2);

    pub fn panel(seat: u8) -> Self {
        let column = if seat.is_multiple_of(2) {
            0
        } else {
            panel::RIGHT_COLUMN
        };
        Self(column + 1, panel::top_of(seat) + 2)
    }

    pub fn stacks(slot: u8) -> Self {
        Self(middle::COLUMN + STACKS, middle::TOP + 2 * slot)
    }
}

/// The place that is `way` from one cell to another, in pairs of pixels, which fit a byte.
fn between(from: u8, to: u8, way: Fraction) -> u8 {
    let gone = way.of(from.abs_diff(to) * 4);
    if to < from {
        from * 4 - gone
    } else {
        from * 4 + gone
    }
}

pub struct Flight {
    timer: Option<Timer>,
    from: Spot,
    to: Spot,
    colour: Colour,
    is_plaque: bool,
    /// The slot of the plaque.
    slot: u8,
    frames: u8,
}

impl Flight {
    pub const NONE: Self = Self {
        timer: None,
        from: Spot(0, 0),
        to: Spot(0, 0),
        colour: Colour::Black,
        is_plaque: false,
        slot: 0,
        frames: 0,
    };
}

impl Table {
    /// Sends a chip of a player's colour on its way.
    pub fn toss(&mut self, seat: u8, from: Spot, to: Spot, engine: &mut Engine) {
        let flight = &mut self.flight;
        (flight.from, flight.to, flight.is_plaque) = (from, to, false);
        flight.colour = colour_of(seat, engine);
        self.launch(engine);
    }

    /// Gets ready to slide a guess to its slot. A secret one comes from the bank, and not from its
    /// author.
    pub fn pick_up_guess(&mut self, seat: u8, slot: u8, engine: &Engine) {
        self.flight.colour = self.colour_unless(Setting::SecretGuesses, seat, engine);
        self.flight.from = match self.game.keeps(Setting::SecretGuesses) {
            true => Spot(panel::RIGHT_COLUMN + 1, Spot::BANK.1),
            false => Spot::panel(seat),
        };
        self.flight.to = Spot(middle::COLUMN + PLAQUE, middle::TOP + 2 * slot);
        (self.flight.is_plaque, self.flight.slot) = (true, slot);
    }

    /// Makes a pass over half of that guess's plaque, and returns whether the brush has all of it.
    pub fn letter_plaque(&mut self, is_lower: bool) -> bool {
        self.brush.begin(0, 0, PLAQUE_WIDTH, on(White, White));
        self.brush.is_lower = is_lower;
        self.write_guess(self.flight.slot);
        self.brush.end();
        core::mem::take(&mut self.brush.is_whole)
    }

    /// Copies that half into the sprites.
    pub fn carve(&mut self, engine: &mut Engine) {
        let (mut cell, is_lower) = (0, self.brush.is_lower);
        for sprite in 0..PLAQUE_SPRITES {
            let shape = engine.screen.drawn_shape(sprite);
            if !is_lower {
                shape.fill(0);
            }
            for column in 0..SPRITE_CELLS.min(PLAQUE_WIDTH - cell) {
                let mut place = column + if is_lower { 8 * SPRITE_CELLS } else { 0 };
                for line in &self.brush.pixels[usize::from(cell)] {
                    shape[usize::from(place & 63)] = !line;
                    place += SPRITE_CELLS;
                }
                cell += 1;
            }
        }
    }

    pub fn launch(&mut self, engine: &mut Engine) {
        self.flight.timer = Some(engine.timer(FLIGHT));
        engine.sound.effect(sound::SLIDE);
    }

    /// Moves whatever is in flight, and returns whether something is.
    pub(super) fn fly(&mut self, engine: &mut Engine) -> bool {
        let flight = &mut self.flight;
        let Some(timer) = &mut flight.timer else {
            return false;
        };
        let way = timer.advance().ease_out();
        let has_landed = timer.is_done();
        let mut across = between(flight.from.0, flight.to.0, way);
        let down = between(flight.from.1, flight.to.1, way) * 2;
        let colour = flight.colour;
        flight.frames = flight.frames.wrapping_add(1);
        if flight.is_plaque {
            for sprite in 0..PLAQUE_SPRITES {
                let look = Look::drawn(0).frame(sprite).colour(colour);
                show(sprite, look, across, down, engine);
                across += 4 * SPRITE_CELLS;
            }
        } else {
            show(0, spinning(flight.frames, colour), across, down, engine);
        }
        if has_landed {
            flight.timer = None;
            engine.sound.effect(sound::CHIP);
            if flight.is_plaque {
                // Its three sprites have left too little of this frame to draw it.
                self.is_busy = true;
                self.mark_slot(MIDDLE, self.flight.slot);
            }
        }
        true
    }

    /// One frame of chips that leap to both sides, from `floor` pixels down the screen.
    pub fn run_fountain(&mut self, floor: u8, engine: &mut Engine) {
        const CENTRE: u8 = 75;
        // Any higher, and the beam would be there first.
        const CEILING: u8 = 56;
        static COLOURS: [Colour; FOUNTAIN_CHIPS as usize] = {
            use Colour::*;
            [LightRed, Yellow, Green, Cyan, Purple, Orange]
        };
        self.flight.frames = self.flight.frames.wrapping_add(1);
        let mut age = self.flight.frames.wrapping_mul(3);
        for (chip, &colour) in (0..).zip(&COLOURS) {
            age = age.wrapping_add(u8::MAX / FOUNTAIN_CHIPS);
            let aside = age / 4 + if chip < 3 { age / 32 } else { 0 };
            let rise = Fraction::new(age).arc().of(floor - CEILING - chip * 4);
            let across = if chip % 2 == 0 {
                CENTRE + aside
            } else {
                CENTRE - aside
            };
            show(
                chip,
                spinning(age / 2, colour),
                across,
                floor - rise,
                engine,
            );
        }
    }
}

fn spinning(frames: u8, colour: Colour) -> Look {
    CHIP.frame(frames / 4 % CHIP_SHAPES).colour(colour)
}

fn show(sprite: u8, look: Look, across: u8, down: u8, engine: &mut Engine) {
    let place = Point::new(i16::from(across) * 2, down.into());
    engine.sprites.show(FLIGHT_SLOTS + sprite, look, place);
}
