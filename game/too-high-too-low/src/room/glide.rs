//! A cursor that glides from place to place.

use c64_engine::sprite::{Look, Point, Sprites};

use crate::art::CURSOR_SLOT;

pub struct Glide {
    place: Point,
    goal: Point,
}

/// Half of the way that is left, and at least a pixel.
fn closer(from: i16, to: i16) -> i16 {
    let left = to - from;
    from + ((left + i16::from(left > 0)) >> 1)
}

impl Glide {
    pub const fn at(place: Point) -> Self {
        Self { place, goal: place }
    }

    pub fn go_to(&mut self, goal: Point) {
        self.goal = goal;
    }

    /// Moves it on by a frame.
    pub fn show(&mut self, look: Look, sprites: &mut Sprites) {
        let (place, goal) = (self.place, self.goal);
        self.place = Point::new(closer(place.x, goal.x), closer(place.y, goal.y));
        sprites.show(CURSOR_SLOT, look, self.place);
    }

    pub fn hide(sprites: &mut Sprites) {
        sprites.hide(CURSOR_SLOT);
    }
}
