//! Stars that burst over the picture.

use c64_engine::Colour::{self, Cyan, LightGreen, White, Yellow};
use c64_engine::sprite::Sprites;
use c64_engine::{Duration, Engine, Timer};

use super::target::BULL;
use crate::art::{SPARKLE, SPARKLE_MIDDLE, SPARKLE_SHAPES};

/// Two stars are alight at a time, half a life apart, in the slots between cursor and darts.
const FIRST_SLOT: u8 = 1;
const HALF_LIFE_SHAPES: u8 = SPARKLE_SHAPES / 2;
const SHAPE_TIME: Duration = Duration::from_millis(60);

/// The middles of the stars, from the bull's-eye.
pub type Pattern = [(i8, i8); 8];

#[rustfmt::skip]
pub static ON_THE_TARGET: Pattern =
    [(0, 0), (-20, -14), (18, 16), (16, -18), (-18, 16), (0, -22), (-24, 2), (4, 22)];
#[rustfmt::skip]
pub static ALL_OVER: Pattern =
    [(-68, -30), (96, 44), (-8, 6), (68, -30), (-108, 46), (44, 30), (-52, 36), (16, -12)];

static COLOURS: [Colour; 4] = [White, Yellow, Cyan, LightGreen];

pub struct Fireworks {
    pattern: &'static Pattern,
    /// Shapes shown so far.
    step: u8,
    timer: Timer,
    /// The older star is one frame behind the newer, which halves the work of a frame.
    older_is_due: bool,
    has_older: bool,
}

impl Fireworks {
    pub const fn new(pattern: &'static Pattern) -> Self {
        Self {
            pattern,
            step: u8::MAX,
            timer: Timer::DONE,
            older_is_due: false,
            has_older: false,
        }
    }

    pub fn animate(&mut self, engine: &mut Engine) {
        self.timer.advance();
        if self.timer.is_done() {
            self.timer = engine.timer(SHAPE_TIME);
            self.step = self.step.wrapping_add(1);
            self.show(0, &mut engine.sprites);
            self.has_older |= self.step >= HALF_LIFE_SHAPES;
            self.older_is_due = self.has_older;
        } else if self.older_is_due {
            self.older_is_due = false;
            self.show(1, &mut engine.sprites);
        }
    }

    pub fn stop(sprites: &mut Sprites) {
        sprites.hide(FIRST_SLOT);
        sprites.hide(FIRST_SLOT + 1);
    }

    fn show(&self, age: u8, sprites: &mut Sprites) {
        let star = (self.step / HALF_LIFE_SHAPES).wrapping_sub(age);
        let shape = self.step % HALF_LIFE_SHAPES + age * HALF_LIFE_SHAPES;
        let (x, y) = self.pattern[usize::from(star) % self.pattern.len()];
        let colour = COLOURS[usize::from(star) % COLOURS.len()];
        sprites.show(
            FIRST_SLOT + star % 2,
            SPARKLE.frame(shape).colour(colour).enlarged(),
            BULL.offset(
                i16::from(x) - 2 * SPARKLE_MIDDLE.x,
                i16::from(y) - 2 * SPARKLE_MIDDLE.y,
            ),
        );
    }
}
