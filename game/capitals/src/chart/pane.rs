//! Changing what the pane shows. It is blank while it is drawn, so it never shows half of each.

use c64_engine::screen::Screen;

use super::shapes::{COMPASS, PANES};
use super::squeezed::Squeezed;
use super::{SEA, cell_colours};
use capitals_common::layout::{PANE_COLUMNS, PANE_LEFT, PANE_ROWS};

static BLANK: [u8; PANE_COLUMNS as usize] = [cell_colours(SEA); _];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Shown,
    Outdated,
    Blank,
}

pub struct Pane {
    stage: Stage,
    subject: u8,
    rows_drawn: u8,
    pixels: Squeezed,
}

impl Pane {
    pub const fn new() -> Self {
        Self {
            stage: Stage::Shown,
            subject: COMPASS,
            rows_drawn: 0,
            pixels: Squeezed(&[]),
        }
    }

    /// Draws the compass along with the chart, a row at a time behind the curtain.
    pub fn draw_row(&mut self, row: u8, screen: &mut Screen) {
        if row == 0 {
            self.start(COMPASS);
            self.stage = Stage::Shown;
        }
        if row < PANE_ROWS {
            self.draw_next_row(screen);
            self.paint(row, screen);
        }
    }

    pub fn change_to(&mut self, subject: u8) {
        if subject != self.subject {
            self.start(subject);
            self.stage = Stage::Outdated;
        }
    }

    /// How many more frames a change takes: one to blank it, one for each row and one to show it.
    pub fn frames_left(&self) -> u8 {
        match self.stage {
            Stage::Shown => 0,
            Stage::Outdated => PANE_ROWS + 2,
            Stage::Blank => PANE_ROWS + 1 - self.rows_drawn,
        }
    }

    /// Does a frame's share of a change. Call it first in the frame, ahead of the beam.
    pub fn advance(&mut self, screen: &mut Screen) {
        self.stage = match self.stage {
            Stage::Shown => return,
            Stage::Outdated => Stage::Blank,
            Stage::Blank if self.rows_drawn < PANE_ROWS => return self.draw_next_row(screen),
            Stage::Blank => Stage::Shown,
        };
        (0..PANE_ROWS).for_each(|row| self.paint(row, screen));
    }

    fn start(&mut self, subject: u8) {
        self.subject = subject;
        self.rows_drawn = 0;
        self.pixels = Squeezed(PANES[usize::from(subject)].pixels);
    }

    fn draw_next_row(&mut self, screen: &mut Screen) {
        let cells = &mut screen.picture_pixels(self.rows_drawn)[usize::from(PANE_LEFT)..];
        self.pixels.fill_cells(cells);
        self.rows_drawn += 1;
    }

    fn paint(&self, row: u8, screen: &mut Screen) {
        let colours = match self.stage {
            Stage::Shown => &PANES[usize::from(self.subject)].colours[usize::from(row)],
            _ => &BLANK,
        };
        screen.paint_picture(PANE_LEFT, row, colours);
    }
}
