//! The cat on the left slate and the rival in the right one. A mood is a row of cells for the eyes,
//! and another for the mouth.

use c64_engine::screen::Screen;
use c64_engine::{Engine, Optional};

use crate::art::faces::CAT;
use crate::art::{PORTRAITS, TITLE};

/// Its pixels, its two colours of the matrix, and its third colour.
type Cell = [u8; 10];

const MOOD_WIDTH: u8 = 4;
const CAT_COLUMN: u8 = 2;
const CAT_EYES_ROW: u8 = 1;
/// In cat.png three mouths follow the eyes.
const CAT_MOUTHS: u8 = Cat::Blinks as u8 + 1;

pub const PORTRAIT_TOP: u8 = 5;
const PORTRAIT_COLUMN: u8 = 31;
const PORTRAIT_WIDTH: u8 = 6;
const PORTRAIT_HEIGHT: u8 = 7;
/// The rows of a portrait that have its eyes and its mouth.
const FEATURES: [u8; 2] = [3, 5];

// Frames since the last change of mood.
const CALM_AGAIN: u8 = 110;
const BLINK: u8 = 245;

/// In the order of cat.png.
#[derive(Clone, Copy)]
pub enum Cat {
    Calm,
    LooksUp,
    LooksDown,
    Glad,
    Shocked,
    Blinks,
}

/// In the order of rivals.png.
#[derive(Clone, Copy)]
pub enum Mood {
    Glad,
    Cross,
    Calm,
}

pub struct Faces {
    cat: Cat,
    rival: Mood,
    /// The next of the four rows to draw, one a frame: the cat's two, and then the rival's.
    stale: u8,
    age: u8,
}

impl Faces {
    pub const fn new() -> Self {
        Self {
            cat: Cat::Calm,
            rival: Mood::Calm,
            stale: 0,
            age: 0,
        }
    }

    pub fn react(&mut self, cat: Cat, rival: Mood) {
        (self.cat, self.rival, self.stale, self.age) = (cat, rival, 0, 0);
    }

    pub fn calm_down(&mut self) {
        self.react(Cat::Calm, Mood::Calm);
        self.age = CALM_AGAIN;
    }

    /// Lets a frame pass. A mood wears off, and now and then the cat blinks.
    pub fn grow_older(&mut self) {
        self.age += 1;
        match self.age {
            CALM_AGAIN | u8::MAX => self.calm_down(),
            BLINK => (self.cat, self.stale) = (Cat::Blinks, 0),
            _ => {}
        }
    }

    /// Draws one row, and returns whether there was any. The cat is high on the screen, so call
    /// this early in a frame.
    pub fn catch_up(&mut self, has_rival: bool, screen: &mut Screen) -> bool {
        let feature = self.stale & 1;
        match (self.stale, has_rival) {
            (0 | 1, _) => {
                let row = match (feature, self.cat) {
                    (0, eyes) => eyes as u8,
                    (_, Cat::Glad) => CAT_MOUTHS + 1,
                    (_, Cat::Shocked) => CAT_MOUTHS + 2,
                    _ => CAT_MOUTHS,
                };
                let cells = &CAT[usize::from(row)];
                screen.paint_cells(CAT_COLUMN, CAT_EYES_ROW + feature, cells);
            }
            (2 | 3, true) => {
                let row = FEATURES[usize::from(feature)];
                let first = match self.rival {
                    Mood::Calm => row * PORTRAIT_WIDTH + 1,
                    mood => {
                        let earlier_rows = mood as u8 * 2 + feature;
                        PORTRAIT_WIDTH * PORTRAIT_HEIGHT + earlier_rows * MOOD_WIDTH
                    }
                };
                paint(first, MOOD_WIDTH, PORTRAIT_COLUMN + 1, row, screen);
            }
            _ => return false,
        }
        self.stale += 1;
        true
    }
}

/// Draws the part of a calm portrait that is in `row`, if any. The first row fetches it, into the
/// memory that only the title's taller picture uses.
pub fn draw_portrait_row(rung: u8, row: u8, engine: &mut Engine) {
    let line = row.wrapping_sub(PORTRAIT_TOP);
    if line == 0 {
        engine.load_under_picture(PORTRAITS[usize::from(rung)], &TITLE);
    }
    if line < PORTRAIT_HEIGHT {
        let first = line * PORTRAIT_WIDTH;
        paint(
            first,
            PORTRAIT_WIDTH,
            PORTRAIT_COLUMN,
            line,
            &mut engine.screen,
        );
    }
}

/// Paints some of the fetched cells into a line of the portrait.
fn paint(first: u8, count: u8, column: u8, line: u8, screen: &mut Screen) {
    // A copy of the game has all the portraits or none.
    if !PORTRAITS[0].is_present() {
        return;
    }
    let fetched = &screen.room_under_picture(&TITLE)[usize::from(first) * size_of::<Cell>()..];
    let row: [u8; PORTRAIT_WIDTH as usize * size_of::<Cell>()] = *fetched
        .first_chunk()
        .expect("there is room past the portrait");
    let cells = &row.as_chunks().0[..count.into()];
    screen.paint_cells(column, PORTRAIT_TOP + line, cells);
}
