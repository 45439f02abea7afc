//! Stars that burst in one place after another.

use c64_runtime::VideoStandard;

use super::Look;
use crate::{Colour, Duration, Engine};

const BURSTS: u8 = 8;

/// The x and y of each burst's top left corner, and its colour, in the order in which they go up.
pub type Bursts = [(i16, u8, Colour); BURSTS as usize];

/// How each burst of some [`Fireworks`] is shown. Make it a `const`, so that the C64 never divides.
pub struct Rocket {
    look: Look,
    half_life: u8,
    first_slot: u8,
    // The frames for which a shape is shown.
    pal: u8,
    ntsc: u8,
}

impl Rocket {
    /// The sprites that it takes.
    pub const SLOTS: u8 = 2;

    /// It goes through `shapes` shapes from `look` on, in sprite `first_slot` or the next.
    ///
    /// # Panics
    ///
    /// If `shapes` is odd, or `shape_time` is under two frames.
    pub const fn new(look: Look, shapes: u8, shape_time: Duration, first_slot: u8) -> Self {
        let [pal, ntsc] = shape_time.frames();
        assert!(shapes.is_multiple_of(2) && pal >= 2);
        Self {
            look,
            half_life: shapes / 2,
            first_slot,
            pal,
            ntsc,
        }
    }
}

/// An endless display, with two bursts alight at a time, half a life apart.
///
/// It ends when the scene stops calling [`animate`](Self::animate) and hides its two sprites.
pub struct Fireworks {
    /// The newer burst: 0 for the first, which has none before it, and then round from 1.
    burst: u8,
    shape: u8,
    /// Frames for which that shape has been shown.
    age: u8,
}

impl Fireworks {
    /// The first goes up in the first frame.
    pub const START: Self = Self {
        burst: 0,
        shape: 0,
        age: 0,
    };

    /// One frame. Call it before drawing anything lower on the screen.
    pub fn animate(&mut self, rocket: &Rocket, bursts: &Bursts, engine: &mut Engine) {
        let frames = match engine.standard {
            VideoStandard::Pal => rocket.pal,
            _ => rocket.ntsc,
        };
        if self.age == frames {
            (self.age, self.shape) = (0, self.shape + 1);
            if self.shape == rocket.half_life {
                (self.shape, self.burst) = (0, self.burst % BURSTS + 1);
            }
        }
        self.age += 1;
        // The older burst is one frame behind the newer, which halves the work of a frame.
        let (burst, shape) = match self.age {
            1 => (self.burst, self.shape),
            2 if self.burst > 0 => (self.burst - 1, self.shape + rocket.half_life),
            _ => return,
        };
        let (x, y, colour) = bursts[usize::from(burst % BURSTS)];
        let look = rocket.look.frame(shape).colour(colour);
        (engine.sprites).place(rocket.first_slot + burst % 2, look, x, y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_burst_goes_through_its_shapes_half_a_life_after_the_last() {
        static ALIKE: Bursts = [(0, 0, Colour::White); 8];
        let rocket = Rocket::new(Look::drawn(0), 4, Duration::from_millis(40), 6);
        let (mut engine, mut fireworks) = (Engine::new(), Fireworks::START);
        let mut shapes_after_a_step = || {
            (0..2).for_each(|_| fireworks.animate(&rocket, &ALIKE, &mut engine));
            [6, 7].map(|slot| Some(engine.sprites.0.0[slot]?.pointer - rocket.look.pointer))
        };
        assert_eq!(shapes_after_a_step(), [Some(0), None]);
        assert_eq!(shapes_after_a_step(), [Some(1), None]);
        for step in 2..1200 {
            let expected = [step, step + 2].map(|it| Some((it % 4) as u8));
            assert_eq!(shapes_after_a_step(), expected);
        }
    }
}
