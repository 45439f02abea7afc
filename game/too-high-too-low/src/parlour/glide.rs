//! A cursor that glides from place to place.

use c64_engine::sprite::{Look, Point, Sprites};
use c64_engine::{Duration, Engine, Timer};

const SLOT: u8 = 0;
const GLIDE: Duration = Duration::from_millis(100);

pub struct Glide {
    from: Point,
    place: Point,
    goal: Point,
    timer: Timer,
}

impl Glide {
    pub const fn at(place: Point) -> Self {
        Self {
            from: place,
            place,
            goal: place,
            timer: Timer::DONE,
        }
    }

    pub fn go_to(&mut self, goal: Point, engine: &Engine) {
        (self.from, self.goal) = (self.place, goal);
        self.timer = engine.timer(GLIDE);
    }

    /// Moves it on by a frame.
    pub fn show(&mut self, look: Look, sprites: &mut Sprites) {
        if !self.timer.is_done() {
            let way = self.timer.advance().ease_out();
            self.place = self.from.towards(self.goal, way);
        }
        sprites.show(SLOT, look, self.place);
    }

    pub fn hide(sprites: &mut Sprites) {
        sprites.hide(SLOT);
    }
}
