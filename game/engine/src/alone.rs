//! The engine's pieces without [`Engine`](crate::Engine), for a program with a loop of its own.
//!
//! Each starts from the [`Machine`], and a program pays only for those that it starts.
//!
//! | piece | starts with | needs, once a frame |
//! |---|---|---|
//! | input | [`Input::start`] | [`Input::poll`] |
//! | screen | [`Screen::start`] | [`Screen::next_frame`], which also waits for the frame |
//! | sprites | [`Sprites::start`] | nothing |
//! | sound | [`Player::new`](crate::sound::Player::new) and its `reset` | its `tick` |
//! | files | [`Files::with`] | nothing |
//!
//! ```no_run
//! use c64_engine::alone::wait_for_frame;
//! use c64_engine::input::Input;
//!
//! fn wait_for_fire(machine: &c64_runtime::Machine) {
//!     let mut input = Input::start(machine);
//!     while !input.confirmed() {
//!         wait_for_frame(machine);
//!         input.poll(machine);
//!     }
//! }
//! ```

use c64_graphics::{Charset, Placed};
use c64_runtime::Machine;

use crate::disk::Files;
use crate::driver::{self, Beam};
use crate::input::Input;
use crate::memory_map::FONT;
use crate::screen::{Screen, Stage};
use crate::sprite::Sprites;

/// Waits until the beam is next just below the screen.
pub fn wait_for_frame(_: &Machine) {
    driver::wait_for_line_256();
}

impl Input {
    /// The keyboard and the joystick, with nothing pressed yet.
    pub fn start(_: &Machine) -> Self {
        driver::set_up_switches();
        Self::new()
    }

    /// Reads them.
    pub fn poll(&mut self, machine: &Machine) {
        self.update(&Beam::sample(), machine.video_standard());
    }
}

impl Screen {
    /// A black screen of text. It takes the raster interrupt.
    ///
    /// # Panics
    ///
    /// If there has been a screen before. [`run`](crate::run) makes one too.
    pub fn start<const GLYPHS: usize>(
        machine: &mut Machine,
        _font: &'static Placed<Charset<GLYPHS>, FONT>,
    ) -> Self {
        Beam::start(machine);
        Self::new()
    }

    /// Ends this frame's drawing, waits for the next frame, and moves the curtain on. Behind the
    /// curtain it has `draw_row` draw one row. It returns whether the curtain is open.
    pub fn next_frame(&mut self, draw_row: impl FnOnce(&mut Self, u8)) -> bool {
        Beam::next_frame();
        let stage = self.advance();
        if let Stage::Draw(row) = stage {
            draw_row(self, row);
        }
        stage == Stage::Open
    }
}

impl Sprites {
    /// The sprites, all hidden. Unless a [`Screen`] is started, they are shown on black.
    pub fn start(_: &mut Machine) -> Self {
        driver::show_video_bank();
        let mut sprites = Self::new();
        sprites.hide_all();
        sprites
    }
}

impl Files {
    /// Lends out the files. Meanwhile the raster interrupt and the sprites are off.
    pub fn with<T>(_: &mut Machine, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut files = Self::new();
        files.drive.begin();
        let result = work(&mut files);
        files.drive.end();
        result
    }
}
