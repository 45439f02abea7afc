//! Where the rings are in parlour.png.

use c64_engine::Colour;
use c64_engine::sprite::Point;
use too_high_too_low::{Answer, MOST_TRIES, Ring, Throw};

pub const BULL: Point = Point::new(160, 62);

/// From the middle of the bull's-eye to the middle of each ring.
const RADII: [i16; Ring::ALL.len()] = [0, 14, 25, 36, 47];
/// The sine and cosine, in 64ths, of each dart's lean from the vertical. No two darts share a spot.
const LEANS: [(i16, i16); MOST_TRIES as usize] =
    [(-9, 63), (24, 59), (-33, 55), (40, 50), (-45, 45)];

/// For each dart and ring, how far to the right of the middle it lands, and how far above or below.
static SPOTS: [[(i8, i8); RADII.len()]; LEANS.len()] = {
    let mut spots = [[(0, 0); _]; _];
    let mut index = 0;
    while index < LEANS.len() * RADII.len() {
        let (dart, ring) = (index / RADII.len(), index % RADII.len());
        let ((sine, cosine), radius) = (LEANS[dart], RADII[ring]);
        spots[dart][ring] = ((radius * sine / 64) as i8, (radius * cosine / 64) as i8);
        index += 1;
    }
    spots
};

/// Where the point of a round's dart number `dart` goes in.
pub fn landing(dart: u8, throw: Throw) -> Point {
    let (across, away) = SPOTS[usize::from(dart)][throw.ring as usize];
    let down = match throw.answer {
        Answer::TooHigh => -away,
        Answer::TooLow | Answer::Right => away,
    };
    BULL.offset(across.into(), down.into())
}

/// The colour that stands for a ring, in the legend and wherever a guess is shown.
pub const fn colour(ring: Ring) -> Colour {
    match ring {
        Ring::Bull => Colour::Yellow,
        Ring::Red => Colour::LightRed,
        Ring::Blue => Colour::LightBlue,
        Ring::Green => Colour::LightGreen,
        Ring::White => Colour::White,
    }
}

#[cfg(test)]
mod tests {
    use too_high_too_low::{HIGHEST, Level, Round};

    use super::*;
    use crate::art::parlour::{BITMAP, COLOURS, SCREEN};

    fn pixel(Point { x, y }: Point) -> Colour {
        let (x, y) = (x as usize, y as usize);
        let cell = y / 8 * 40 + x / 8;
        let colours = [0, SCREEN.0[cell] >> 4, SCREEN.0[cell], COLOURS.0[cell]];
        Colour::from_nibble(colours[usize::from(BITMAP.0[cell][y % 8] >> (6 - (x & 6)) & 3)])
    }

    fn shades(ring: Ring) -> &'static [Colour] {
        use Colour::*;
        match ring {
            Ring::Bull => &[Yellow, White],
            Ring::Red => &[Red, LightRed],
            Ring::Blue => &[Blue, LightBlue],
            Ring::Green => &[Green, LightGreen, DarkGrey],
            Ring::White => &[White, LightGrey, Grey],
        }
    }

    #[test]
    fn every_dart_lands_on_its_ring_of_the_picture_and_on_its_side_of_the_bull() {
        for dart in 0..MOST_TRIES {
            for guess in 0..=HIGHEST {
                let throw = Round::new(Level::Easy, 25).guess(guess).unwrap();
                let spot = landing(dart, throw);
                assert_eq!(BULL.y.cmp(&spot.y), guess.cmp(&25));
                assert!(shades(throw.ring).contains(&colour(throw.ring)));
                for (x, y) in [(0, 0), (-1, 0), (1, 0), (0, -2), (0, 2)] {
                    let found = pixel(spot.offset(x, y));
                    assert!(shades(throw.ring).contains(&found), "{dart} {throw:?}");
                }
            }
        }
    }
}
