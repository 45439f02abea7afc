//! Brings a part from RAM, a cartridge or a disk, while the game stands still.

use c64_graphics::Asset;
use c64_graphics::part::{Part, Source, Then};
use c64_memory::video::BITMAP;
use c64_runtime::Shared;
use c64_runtime::medium::{self, Loader};

use super::loader::through_the_loader;
use super::notice::Notice;
use crate::Engine;
use crate::driver::blocks::{self, at_hand};
use crate::driver::{Beam, parts};

/// The last frame in which the sound was played, and how many more a fetch must take.
static FRAME: Shared<u8> = Shared::new(0);
static OWED: Shared<u8> = Shared::new(0);
static HAS_CODE_IN_BITMAP: Shared<bool> = Shared::new(false);
/// A program that never claims the bitmap never reads this, so the compiler drops it.
static mut IS_SCENE_A_PART: bool = false;

pub fn length_of(asset: &'static Asset<[u8]>) -> usize {
    blocks::select(asset.part());
    at_hand(|it| it.entry.place.into())
}

impl Engine {
    /// Between two frames, fetches any picture or code that the next one needs. `scene` is the part
    /// of the active scene.
    pub(crate) fn fetch_what_is_due(&mut self, scene: Option<&'static Part>) {
        // SAFETY: only the main program uses it.
        unsafe { IS_SCENE_A_PART = scene.is_some() };
        let has_picture = self.screen.has_picture();
        if has_picture && HAS_CODE_IN_BITMAP.get() {
            parts::set_part_in(0);
        }
        if let Some((picture, rows)) = self.screen.awaited_part() {
            // It takes as long as any other picture, so making it a part changes no test.
            match parts::is_present(picture) {
                _ if at_hand(|it| it.entry.number) == medium::shown_picture() => {}
                // SAFETY: the build keeps all but the code of text scenes out of a picture's rows.
                true => unsafe { self.fetch(picture, BITMAP.start, rows) },
                false => self.screen.blank_picture(),
            }
            self.screen.begin_drawing();
            for _ in 0..rows {
                self.count_frame();
                self.uptime.add_frame(self.standard);
            }
        }
        let Some(part) = scene.filter(|_| !self.screen.is_changing()) else {
            return;
        };
        blocks::select(part);
        let (number, place) = at_hand(|it| (it.entry.number, it.entry.place));
        if place >= BITMAP.start && has_picture {
            self.screen.show(None);
        } else if number != parts::part_in() {
            HAS_CODE_IN_BITMAP.set(place >= BITMAP.start);
            parts::set_part_in(number);
            // SAFETY: the build chose this place, and no scene is running.
            unsafe { self.fetch(part, place, 0) };
        }
    }

    /// Notes that any code in the bitmap is about to be lost.
    pub(crate) fn claim_bitmap(&mut self) {
        if !parts::has_parts() || !HAS_CODE_IN_BITMAP.get() {
            return;
        }
        // SAFETY: only the main program uses it.
        let is_running = unsafe { IS_SCENE_A_PART };
        assert!(!is_running, "a `text_part` cannot open an arena");
        parts::set_part_in(0);
    }

    /// # Safety
    ///
    /// `place` must have room for it.
    pub(super) unsafe fn fetch_asset<T: ?Sized>(
        &mut self,
        asset: &'static Asset<T>,
        place: *mut u8,
    ) {
        Beam::end_frame();
        // SAFETY: the caller vouches for the place.
        unsafe { self.fetch(asset.part(), place.expose_provenance() as u16, 0) };
        Beam::begin_afresh();
    }

    /// It takes at least `frames`, and no more time than that passes for the game or for a test.
    unsafe fn fetch(&mut self, part: &'static Part, place: u16, frames: u8) {
        OWED.set(if self.is_hurrying { 0 } else { frames });
        FRAME.set(Beam::frame_number());
        // A test harness sees frames end at the top of the screen, so both marks keep well away.
        while !Beam::is_mid_screen() && Beam::frame_number() == FRAME.get() {}
        loop {
            parts::fetch_begin(OWED.get());
            blocks::select(part);
            blocks::start(place);
            // SAFETY: the caller vouches for the place.
            let outcome = unsafe {
                match at_hand(|it| it.entry.source) {
                    Source::Disk => self.fetch_file(part),
                    _ => self.fetch_plain_blocks(false),
                }
            };
            loop {
                let is_time = Beam::is_mid_screen();
                self.keep_playing();
                if is_time && OWED.get() == 0 {
                    break;
                }
            }
            parts::fetch_end();
            let Err(notice) = outcome else { return };
            self.ask_to_try_again(notice);
        }
    }

    pub(super) fn keep_playing(&mut self) {
        while FRAME.get() != Beam::frame_number() {
            FRAME.set(FRAME.get().wrapping_add(1));
            OWED.set(OWED.get().saturating_sub(1));
            self.sound.tick();
        }
    }

    unsafe fn fetch_file(&mut self, part: &'static Part) -> Result<(), Notice> {
        let is_kept = at_hand(|it| it.entry.first) != 0;
        // SAFETY: the caller vouches for the place.
        let outcome = unsafe {
            let quick = Loader::is_there()
                .then(|| through_the_loader(self))
                .flatten();
            quick.unwrap_or_else(|| self.fetch_through_the_kernal())
        };
        if is_kept && outcome.is_ok() {
            blocks::set_in_ram(part);
        }
        outcome
    }

    unsafe fn fetch_through_the_kernal(&mut self) -> Result<(), Notice> {
        self.put_up(Notice::Loading);
        // The sound has been stopped, and must stay so.
        FRAME.set(Beam::frame_number());
        let mut outcome = Err(Notice::Missing);
        if at_hand(|it| self.files.open_part(&it.label.stem, it.entry.letters)) {
            // A file that ends here is damaged, as its first block will show.
            let agrees = |&wanted: &u8| self.files.read().is_none_or(|byte| byte == wanted);
            let is_ours = at_hand(|it| it.label.header.iter().all(agrees));
            outcome = match is_ours {
                // SAFETY: the caller vouches for the place.
                true => unsafe { self.fetch_plain_blocks(true) },
                false => Err(Notice::OtherVersion),
            };
            _ = self.files.close();
        }
        // SAFETY: it was put up above.
        unsafe { self.take_down() };
        outcome
    }

    unsafe fn fetch_plain_blocks(&mut self, is_on_disk: bool) -> Result<(), Notice> {
        let fill = |engine: &mut Self| match is_on_disk {
            true => blocks::fill_block(|| engine.files.read()),
            false => Some(()),
        };
        // SAFETY: the caller has started the part.
        unsafe { self.fetch_blocks(fill) }
    }

    /// `fill` brings each block, if that has to be done.
    pub(super) unsafe fn fetch_blocks(
        &mut self,
        mut fill: impl FnMut(&mut Self) -> Option<()>,
    ) -> Result<(), Notice> {
        const END: u8 = Then::End as u8;
        loop {
            fill(self).ok_or(Notice::Damaged)?;
            // SAFETY: the caller has started the part.
            match unsafe { blocks::next_block() } {
                END => return Ok(()),
                blocks::DAMAGED => return Err(Notice::Damaged),
                _ => self.keep_playing(),
            }
        }
    }
}
