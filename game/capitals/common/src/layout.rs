//! Where things lie in the chart, in cells. The build script draws by the same numbers.

/// The height of the whole chart.
pub const ROWS: u8 = 17;

/// The pane, at the top right, has the compass or an enlargement. The nation is to its left.
pub const PANE_LEFT: u8 = 28;
pub const PANE_COLUMNS: u8 = 12;
pub const PANE_ROWS: u8 = 11;

/// The sprites that may light a state. The eighth marks a place.
pub const MOST_PATCHES: u8 = 7;
