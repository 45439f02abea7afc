//! Stars that burst: two at a time, in one place after another.

use c64_engine::Colour::{self, Cyan, LightGreen, LightRed, White, Yellow};
use c64_engine::sprite::Look;
use c64_engine::{Duration, Engine, Timer};

use super::badge;
use crate::art::{BURST, BURST_SHAPES};

/// The cup has the slots before these.
const SLOTS: [u8; 2] = [6, 7];
const SHAPE_TIME: Duration = Duration::from_millis(80);

const PLACES: usize = 6;

pub struct Display {
    look: Look,
    /// Each burst's top left corner, and its colour.
    bursts: [(i16, u8, Colour); PLACES],
}

#[rustfmt::skip]
pub static ROUND_THE_CUP: Display = Display {
    look: BURST.enlarged(),
    bursts: [
        (76, 68, Yellow), (250, 92, LightRed), (16, 92, Cyan),
        (196, 66, LightGreen), (40, 70, LightRed), (222, 84, Yellow),
    ],
};

#[rustfmt::skip]
pub static ROUND_THE_LOGO: Display = Display {
    look: BURST,
    bursts: [
        (2, 2, Yellow), (234, 66, LightGreen), (246, 8, Cyan),
        (0, 40, LightRed), (52, 28, White), (294, 30, Yellow),
    ],
};

pub struct Fireworks {
    display: &'static Display,
    timer: Timer,
    shape: u8,
    first_burst: u8,
}

impl Fireworks {
    pub const fn new(display: &'static Display) -> Self {
        Self {
            display,
            timer: Timer::DONE,
            shape: 0,
            first_burst: 0,
        }
    }

    /// One frame. Call it before drawing anything else: the beam reaches the top sprites first.
    #[inline(never)]
    pub fn animate(&mut self, engine: &mut Engine) {
        self.timer.advance();
        if !self.timer.is_done() {
            return;
        }
        let look = self.display.look.frame(self.shape);
        for (burst, slot) in (self.first_burst..).zip(SLOTS) {
            let (x, y, colour) = self.display.bursts[usize::from(burst)];
            badge::place(slot, look.colour(colour), x, y, &mut engine.sprites);
        }
        self.timer = engine.timer(SHAPE_TIME);
        self.shape += 1;
        if self.shape == BURST_SHAPES {
            self.shape = 0;
            self.first_burst += SLOTS.len() as u8;
            if usize::from(self.first_burst) == PLACES {
                self.first_burst = 0;
            }
        }
    }
}
