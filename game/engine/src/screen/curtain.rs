//! The curtain, behind which rows are drawn.
//!
//! A cell is hidden by making all its colours black. Its pixels or its glyph can then be written in
//! place, and only its colour has to wait backstage. Each frame does a fixed amount of work.

use core::ops::Range;

use super::{COLUMNS, Screen};
use crate::driver::Video;

const MIDDLE: u8 = COLUMNS / 2;

/// What the scene may do in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Open,
    /// Closing or closed, with nothing to draw.
    Busy,
    Draw(u8),
    Opening,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Open,
    Closing,
    Drawing,
    Opening,
}

pub struct Curtain {
    phase: Phase,
    rows: Range<u8>,
    /// The columns that each half covers, or while drawing the next row.
    position: u8,
}

impl Curtain {
    pub const OPEN: Self = Self {
        phase: Phase::Open,
        rows: 0..0,
        position: 0,
    };

    /// Requests that come before it has opened again are served together.
    pub fn close_over(&mut self, rows: Range<u8>) {
        self.rows = match self.phase {
            Phase::Open => rows,
            _ => rows.start.min(self.rows.start)..rows.end.max(self.rows.end),
        };
        self.phase = Phase::Closing;
        self.position = 0;
    }

    pub fn hides(&self, row: u8) -> bool {
        self.phase != Phase::Open && self.rows.contains(&row)
    }

    /// The columns that each half closes and opens by in a frame. A taller curtain is slower.
    fn speeds(&self) -> (u8, u8) {
        if self.rows.end - self.rows.start > 8 {
            (2, 1)
        } else {
            (4, 4)
        }
    }
}

impl Screen {
    /// Moves the curtain on by one frame.
    #[inline]
    pub(crate) fn advance(&mut self) -> Stage {
        match self.curtain.phase {
            Phase::Open => Stage::Open,
            Phase::Closing => {
                self.close_further();
                Stage::Busy
            }
            Phase::Drawing => self.prepare_row(),
            Phase::Opening => {
                self.open_further();
                Stage::Opening
            }
        }
    }

    #[inline(never)]
    fn close_further(&mut self) {
        let curtain = &mut self.curtain;
        let from = curtain.position;
        curtain.position += curtain.speeds().0;
        for row in curtain.rows.clone() {
            let cells = self.video.row(row);
            on_both_sides(from..curtain.position, |column| {
                cells.colours[column] = 0;
                cells.matrix[column] = 0;
            });
            Video::row_drawn(row);
        }
        if curtain.position == MIDDLE {
            curtain.phase = Phase::Drawing;
            curtain.position = curtain.rows.start;
            self.video.set_picture_rows(self.picture_rows());
        }
    }

    #[inline(never)]
    fn prepare_row(&mut self) -> Stage {
        let row = self.curtain.position;
        self.curtain.position += 1;
        if self.curtain.position == self.curtain.rows.end {
            self.curtain.phase = Phase::Opening;
            self.curtain.position = MIDDLE;
        }
        let (cells, pixels) = self.video.picture_row(row);
        match self.picture {
            Some(picture) if row < picture.rows() => {
                *pixels = picture.bitmap[usize::from(row)];
                *cells.backstage = picture.colours[usize::from(row)];
            }
            _ => cells.backstage.fill(0),
        }
        match self.picture {
            Some(picture) if row == picture.rows() => Stage::Busy,
            _ => Stage::Draw(row),
        }
    }

    #[inline(never)]
    fn open_further(&mut self) {
        let curtain = &mut self.curtain;
        let to = curtain.position;
        curtain.position -= curtain.speeds().1;
        let picture = self.picture.map_or(&[][..], |picture| picture.matrix);
        for row in curtain.rows.clone() {
            let cells = self.video.row(row);
            let picture = picture.get(usize::from(row));
            on_both_sides(curtain.position..to, |column| {
                cells.colours[column] = cells.backstage[column];
                if let Some(picture) = picture {
                    cells.matrix[column] = picture[column];
                }
            });
            Video::row_drawn(row);
        }
        if curtain.position == 0 {
            curtain.phase = Phase::Open;
        }
    }
}

/// Calls `change` for `columns` of the left half, and for their mirror images.
#[inline(always)]
fn on_both_sides(columns: Range<u8>, mut change: impl FnMut(usize)) {
    for column in columns.start..columns.end.min(MIDDLE) {
        change(usize::from(column));
        change(usize::from(COLUMNS - 1 - column));
    }
}
