//! Fireworks, two at a time, over the title's sky or the chart.

use c64_engine::Colour::{self, Cyan, LightGreen, White, Yellow};
use c64_engine::sprite::Point;
use c64_engine::{Duration, Engine, Timer};

use crate::art::{FIREWORK, FIREWORK_SHAPES};

const AT_ONCE: u8 = 2;
const DISPLAY: Duration = Duration::from_millis(3200);
/// The top left corner of each, in the order in which they go up.
static BURSTS: [(u8, u8, Colour); 8] = [
    (206, 48, Yellow),
    (88, 50, Cyan),
    (236, 62, White),
    (190, 52, LightGreen),
    (92, 58, Yellow),
    (228, 46, Cyan),
    (200, 60, White),
    (250, 70, LightGreen),
];

pub struct Fireworks(Timer);

impl Fireworks {
    pub const UNLIT: Self = Self(Timer::DONE);

    pub fn light(engine: &Engine) -> Self {
        Self(engine.timer(DISPLAY))
    }

    /// One frame.
    #[inline(never)]
    pub fn animate(&mut self, engine: &mut Engine) {
        // Each burst starts when the one before it is half over.
        const STEPS_APART: u8 = FIREWORK_SHAPES / AT_ONCE;
        const COUNT: u8 = BURSTS.len() as u8;
        let now = self.0.cycle().of(COUNT * STEPS_APART);
        for slot in 0..AT_ONCE {
            let burst = (now / STEPS_APART + COUNT - slot) % COUNT;
            let (x, y, colour) = BURSTS[usize::from(burst)];
            let look = FIREWORK.frame(now % STEPS_APART + slot * STEPS_APART);
            (engine.sprites).show(slot, look.colour(colour), Point::new(x.into(), y.into()));
        }
    }
}
