//! Fireworks on both sides of the cup.

use c64_engine::Colour::{self, Cyan, LightGreen, LightRed, White, Yellow};
use c64_engine::{Duration, Engine, Timer};

use super::badge;
use crate::art::{BURST, BURST_SHAPES};

/// The cup has the slots before this one, which is the first of two.
const FIRST_SLOT: u8 = 6;
const SHAPE_TIME: Duration = Duration::from_millis(80);

/// Each burst's top left corner, and its colour.
static BURSTS: [(u8, u8, Colour); 4] = [
    (70, 68, Yellow),
    (16, 92, Cyan),
    (60, 96, LightRed),
    (24, 66, LightGreen),
];
/// How far to the right of the first firework the second one is.
const ACROSS: i16 = 184;

pub struct Fireworks {
    timer: Timer,
    shape: u8,
    burst: u8,
}

impl Fireworks {
    pub const NEW: Self = Self {
        timer: Timer::DONE,
        shape: 0,
        burst: 0,
    };

    pub fn animate(&mut self, engine: &mut Engine) {
        self.timer.advance();
        if !self.timer.is_done() {
            return;
        }
        self.timer = engine.timer(SHAPE_TIME);
        for (side, offset) in [(0, 0), (1, ACROSS)] {
            let (x, y, colour) =
                BURSTS[(usize::from(self.burst) + usize::from(side)) % BURSTS.len()];
            let colour = if self.shape == 0 { White } else { colour };
            let look = BURST.frame(self.shape).colour(colour);
            badge::place(
                FIRST_SLOT + side,
                look,
                offset + i16::from(x),
                y,
                &mut engine.sprites,
            );
        }
        self.shape += 1;
        if self.shape == BURST_SHAPES {
            (self.shape, self.burst) = (0, self.burst.wrapping_add(1));
        }
    }
}
