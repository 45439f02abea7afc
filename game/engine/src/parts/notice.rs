//! A line in the middle of the screen, while a part loads from the disk or has failed to come.

use core::mem::MaybeUninit;

use c64_runtime::Shared;

use crate::driver::{self, Beam, Row};
use crate::input::is_confirming;
use crate::screen::COLUMNS;
use crate::{Colour, Engine};

const ROW: u8 = 12;

/// The glyphs and the colours that it hides. They start unset, and so can replace the start-up code.
static HIDDEN: [Row<Shared<MaybeUninit<u8>>>; 2] =
    [const { [const { Shared::new(MaybeUninit::uninit()) }; _] }; _];

#[derive(Clone, Copy)]
pub enum Notice {
    Loading,
    Missing,
    Damaged,
    OtherVersion,
}

static TEXTS: [&str; 4] = [
    "Loading",
    "Put the game's disk in, and press fire",
    "The game is damaged. Fire tries again",
    "Wrong version. Change disk, press fire",
];

impl Engine {
    /// Holds the game still, as for any work on the disk.
    pub(super) fn put_up(&mut self, notice: Notice) {
        self.hold_still();
        let text = TEXTS[notice as usize].as_bytes();
        let margin = COLUMNS.wrapping_sub(text.len() as u8) / 2;
        let cells = self.screen.live_row(ROW);
        for column in 0..COLUMNS {
            let (at, letter) = (usize::from(column), column.wrapping_sub(margin));
            HIDDEN[0][at].set(MaybeUninit::new(cells.matrix[at]));
            HIDDEN[1][at].set(MaybeUninit::new(cells.colours[at]));
            cells.matrix[at] = text.get(usize::from(letter)).copied().unwrap_or(0);
            // Multicolour text leaves white as it is.
            cells.colours[at] = Colour::White as u8;
        }
    }

    /// # Safety
    ///
    /// A notice must have been put up.
    pub(super) unsafe fn take_down(&mut self) {
        let cells = self.screen.live_row(ROW);
        for at in (0..COLUMNS).map(usize::from) {
            // SAFETY: `put_up` has set them.
            unsafe {
                cells.matrix[at] = HIDDEN[0][at].get().assume_init();
                cells.colours[at] = HIDDEN[1][at].get().assume_init();
            }
        }
        self.move_again();
    }

    /// Waits for a whole press, which no scene sees.
    pub(super) fn ask_to_try_again(&mut self, notice: Notice) {
        self.put_up(notice);
        for wanted in [false, true, false] {
            loop {
                driver::wait_for_line_256();
                if is_confirming(&Beam::sample()) == wanted {
                    break;
                }
            }
        }
        // SAFETY: it was put up above.
        unsafe { self.take_down() };
    }
}
