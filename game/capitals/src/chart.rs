//! The chart: the nation with one state lit, a pane beside it, and a star for each question.
//!
//! The map never changes. A state is lit by sprites in its exact shape, which lie over it.

mod pane;
mod shapes;
mod squeezed;

use c64_engine::screen::Screen;
use c64_engine::sprite::{Look, Point, Sprites};
use c64_engine::{Colour, Duration, Engine, Timer};
use capitals::State;
pub use capitals_common::layout::ROWS;
use capitals_common::layout::{self, MOST_PATCHES};

use crate::{art, panel};
use pane::Pane;
use shapes::{CHART, COMPASS, FIGURES, Figure};
use squeezed::Squeezed;

const SEA: Colour = Colour::Blue;
const LIT: Colour = Colour::Yellow;
/// A lit state catches the light once in this time.
const GLOW: Duration = Duration::from_millis(900);
const GLOW_COLOURS: [Colour; 4] = [LIT, LIT, LIT, Colour::White];

// The ring or the capital's star, in front of the patches.
c64_engine::slots!(MARK_SLOT: 1, FIRST_PATCH_SLOT: MOST_PATCHES);
const FIRST_PATCH: Look = Look::drawn(0).colour(LIT);

/// The rows under the status, but for the blank one and the last.
const FINISHING_FRAMES: u8 = panel::FOOT - panel::QUESTION - 1;

const STARS_LEFT: u8 = layout::PANE_LEFT + 1;
const STARS_TOP: u8 = layout::PANE_ROWS;
const STARS_IN_A_ROW: u8 = 10;

const fn cell_colours(ink: Colour) -> u8 {
    (ink as u8) << 4 | SEA as u8
}

pub struct Chart {
    pane: Pane,
    figure: &'static Figure,
    /// The patches that have yet to be drawn.
    patches: Squeezed,
    /// The places of those that have been.
    corners: heapless::Vec<Point, { MOST_PATCHES as usize }, u8>,
    glow: Timer,
}

impl Chart {
    pub const fn new() -> Self {
        Self {
            pane: Pane::new(),
            figure: &FIGURES[0],
            patches: Squeezed(&[]),
            corners: heapless::Vec::new(),
            glow: Timer::DONE,
        }
    }

    /// Replaces the screen by a fresh chart. The scene must then pass on its `draw_row`.
    pub fn show(screen: &mut Screen) {
        screen.show(Some(&CHART));
    }

    pub fn draw_row(&mut self, row: u8, screen: &mut Screen) {
        self.pane.draw_row(row, screen);
    }

    pub fn enlarges(state: State) -> bool {
        FIGURES[state.index()].pane != COMPASS
    }

    /// Starts to get ready for another state. The sprites must be hidden, as their shapes change.
    pub fn turn_to(&mut self, state: State) {
        self.figure = &FIGURES[state.index()];
        self.patches = Squeezed(self.figure.patches);
        self.corners.clear();
        self.pane.change_to(self.figure.pane);
    }

    /// Does a frame's share of that. It [is ready](Self::is_ready) after at most 9.
    pub fn prepare(&mut self, screen: &mut Screen) {
        self.pane.advance(screen);
        if !self.patches.is_empty() {
            let [low, high, y] = [(); 3].map(|()| self.patches.byte());
            let shape = screen.drawn_shape(self.corners.len() as u8);
            self.patches.fill_sprite(shape);
            // The build script has counted them.
            _ = (self.corners).push(Point::new(i16::from_le_bytes([low, high]), y.into()));
        }
    }

    /// Whether what is left can be done by [`finish`](Self::finish).
    pub fn is_ready(&self) -> bool {
        self.patches.is_empty() && self.pane.frames_left() <= FINISHING_FRAMES
    }

    /// Completes the pane and lights the state, while the rows under the status are redrawn. The
    /// scene calls it first for each, and has the frame of the blank row to itself.
    pub fn finish(&mut self, row: u8, engine: &mut Engine) {
        match row {
            panel::GAP => {}
            panel::FOOT => self.light(engine),
            _ => self.pane.advance(&mut engine.screen),
        }
    }

    /// Lights the state. If it is small, a ring shows where it is in the nation.
    pub fn light(&mut self, engine: &mut Engine) {
        for (patch, &corner) in (0..).zip(&self.corners) {
            (engine.sprites).show(FIRST_PATCH_SLOT + patch, FIRST_PATCH.frame(patch), corner);
        }
        if let Some((x, y)) = self.figure.ring {
            mark(&mut engine.sprites, art::RING, (x.into(), y));
        }
        self.glow = engine.timer(GLOW);
    }

    pub fn animate(&mut self, sprites: &mut Sprites) {
        let colour = self.glow.cycle().pick(&GLOW_COLOURS);
        for patch in 0..self.corners.len() as u8 {
            sprites.recolour(FIRST_PATCH_SLOT + patch, colour);
        }
    }

    /// Puts a star on the capital. `shape` counts from the largest.
    pub fn mark_capital(&self, shape: u8, sprites: &mut Sprites) {
        mark(sprites, art::STAR.frame(shape), self.figure.capitol);
    }

    /// Colours the star of a question, which is counted from 1.
    pub fn colour_star(question: u8, colour: Colour, screen: &mut Screen) {
        let (mut place, mut row) = (question - 1, STARS_TOP);
        while place >= STARS_IN_A_ROW {
            (place, row) = (place - STARS_IN_A_ROW, row + 1);
        }
        screen.paint_picture(STARS_LEFT + place, row, &[cell_colours(colour)]);
    }
}

fn mark(sprites: &mut Sprites, look: Look, (x, y): (u16, u8)) {
    let middle = Point::new(x as i16, y.into());
    sprites.show(
        MARK_SLOT,
        look,
        middle.offset(-art::MARK_MIDDLE.x, -art::MARK_MIDDLE.y),
    );
}
