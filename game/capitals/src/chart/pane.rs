//! Changing what the pane shows. It is blank while it is drawn, so it never shows half of each.

use c64_engine::screen::Screen;

use super::layout::{PANE_COLUMNS, PANE_LEFT, PANE_ROWS};
use super::shapes::{COMPASS, PANES};
use super::squeezed::Squeezed;
use super::{SEA, cell_colours};

static BLANK: [u8; PANE_COLUMNS as usize] = [cell_colours(SEA); _];
const ROWS_IN_A_FRAME: u8 = 2;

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

    /// Does a frame's share of a change, and returns whether it is complete.
    pub fn advance(&mut self, screen: &mut Screen) -> bool {
        if self.stage == Stage::Blank && self.rows_drawn < PANE_ROWS {
            (0..ROWS_IN_A_FRAME).for_each(|_| self.draw_next_row(screen));
        } else if self.stage != Stage::Shown {
            self.stage = match self.stage {
                Stage::Outdated => Stage::Blank,
                _ => Stage::Shown,
            };
            (0..PANE_ROWS).for_each(|row| self.paint(row, screen));
        }
        self.stage == Stage::Shown
    }

    fn start(&mut self, subject: u8) {
        self.subject = subject;
        self.rows_drawn = 0;
        self.pixels = Squeezed(PANES[usize::from(subject)].pixels);
    }

    #[inline(never)]
    fn draw_next_row(&mut self, screen: &mut Screen) {
        if self.rows_drawn < PANE_ROWS {
            let cells = &mut screen.picture_pixels(self.rows_drawn)[usize::from(PANE_LEFT)..];
            self.pixels.fill_cells(cells);
            self.rows_drawn += 1;
        }
    }

    #[inline(never)]
    fn paint(&self, row: u8, screen: &mut Screen) {
        let colours = match self.stage {
            Stage::Shown => &PANES[usize::from(self.subject)].colours[usize::from(row)],
            _ => &BLANK,
        };
        screen.paint_picture(PANE_LEFT, row, colours);
    }
}
