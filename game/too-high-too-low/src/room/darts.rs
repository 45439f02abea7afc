//! The darts, in the air and in the target.

use c64_engine::ease::Fraction;
use c64_engine::sprite::{Look, Point, Sprites};
use c64_engine::{Colour, Duration, Engine, Timer};
use too_high_too_low::Throw;

use super::target;
use crate::art::{FAR_DART, FAR_DART_SHAPES, NEAR_DART, NEAR_DART_SHAPES, STUCK_DART};

const FLIGHT: Duration = Duration::from_millis(660);
const QUIVER: Duration = Duration::from_millis(500);

/// The middle of a dart as it leaves the hand, just below the screen.
const HAND: Point = Point::new(296, 215);
/// From the top left of a sprite to its middle, and to the point of a stuck dart.
const MIDDLE: Point = Point::new(12, 10);
const POINT: Point = Point::new(1, 10);

/// The shapes that a stuck dart goes through: it swings less and less.
const SWINGS: [u8; 25] = [
    5, 5, 3, 0, 0, 3, 5, 4, 1, 0, 2, 4, 4, 2, 1, 2, 4, 3, 2, 2, 3, 4, 3, 2, STRAIGHT,
];
const STRAIGHT: u8 = 3;
/// Only the latest dart keeps its bright flights.
const EARLIER_DART: Look = STUCK_DART.frame(STRAIGHT).colour(Colour::Purple);

/// Each dart is in front of those before it.
const fn slot(dart: u8) -> u8 {
    crate::art::DART_SLOTS + (too_high_too_low::MOST_TRIES - 1) - dart
}

/// The darts of this round.
pub struct Darts {
    count: u8,
    /// The top left of the latest one's sprite, once it has landed.
    latest: Point,
    quiver: Timer,
}

impl Darts {
    pub const fn new() -> Self {
        Self {
            count: 0,
            latest: target::BULL,
            quiver: Timer::DONE,
        }
    }

    /// Takes every sprite off the screen.
    pub fn clear(&mut self, sprites: &mut Sprites) {
        *self = Self::new();
        sprites.hide_all();
    }

    pub fn launch(&mut self, throw: Throw, engine: &mut Engine) -> Flight {
        if let Some(earlier) = self.count.checked_sub(1) {
            engine
                .sprites
                .show(slot(earlier), EARLIER_DART, self.latest);
        }
        self.latest = target::landing(self.count, throw).offset(-POINT.x, -POINT.y);
        self.quiver = Timer::DONE;
        self.count += 1;
        Flight {
            timer: engine.timer(FLIGHT),
            look: NEAR_DART,
            place: HAND,
        }
    }

    /// Moves the dart on by a frame, and returns whether it has struck.
    pub fn fly(&mut self, flight: &mut Flight, engine: &mut Engine) -> bool {
        if flight.timer.is_done() {
            self.quiver = engine.timer(QUIVER);
            self.animate(&mut engine.sprites);
            return true;
        }
        // The beam is soon at the top of the arc, so each place is worked out a frame ahead.
        (engine.sprites).show(slot(self.count - 1), flight.look, flight.place);
        let time = flight.timer.advance();
        (flight.look, flight.place) = pose(time, self.latest.offset(MIDDLE.x, MIDDLE.y));
        false
    }

    pub fn animate(&mut self, sprites: &mut Sprites) {
        if !self.quiver.is_done() {
            let look = STUCK_DART.frame(self.quiver.advance().pick(&SWINGS));
            sprites.show(slot(self.count - 1), look, self.latest);
        }
    }
}

/// A dart in the air.
pub struct Flight {
    timer: Timer,
    look: Look,
    place: Point,
}

/// How the dart looks at `time`, and the top left of its sprite.
fn pose(time: Fraction, goal: Point) -> (Look, Point) {
    // It climbs fast and slows with distance. A lower goal leaves room for a higher arc.
    let lift = time.arc().of(26 + goal.y as u8 / 2);
    let middle = Point::new(
        time.between(HAND.x, goal.x),
        time.ease_out().between(HAND.y, goal.y) - i16::from(lift),
    );
    let shape = time.of(NEAR_DART_SHAPES + FAR_DART_SHAPES - 1);
    match shape.checked_sub(NEAR_DART_SHAPES) {
        None => (
            NEAR_DART.frame(shape),
            middle.offset(-2 * MIDDLE.x, -2 * MIDDLE.y),
        ),
        Some(shape) => (FAR_DART.frame(shape), middle.offset(-MIDDLE.x, -MIDDLE.y)),
    }
}
