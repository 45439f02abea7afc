//! What the build script draws: `CHART`, `PANES`, and for each state one of `FIGURES`.

use c64_engine::screen::Picture;
use capitals::STATES;

use capitals_common::layout::{PANE_COLUMNS, PANE_ROWS};

/// The compass, or an enlargement.
pub struct Pane {
    /// Its cells, row by row, [squeezed](super::squeezed).
    pub pixels: &'static [u8],
    pub colours: &'static [[u8; PANE_COLUMNS as usize]; PANE_ROWS as usize],
}

/// The pane of a state that needs no enlargement.
pub const COMPASS: u8 = 0;

/// One state on the chart.
pub struct Figure {
    /// The sprites that cover it, from the top down. Each is two bytes of x, one of y, and a
    /// [squeezed](super::squeezed) shape.
    pub patches: &'static [u8],
    pub pane: u8,
    /// The middle of the ring round a small state, on the national map.
    pub ring: Option<(u8, u8)>,
    /// In the enlargement, if it has one.
    pub capitol: (u16, u8),
}

include!(concat!(env!("OUT_DIR"), "/map.rs"));
