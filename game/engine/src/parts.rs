//! When parts are fetched. docs/parts.md is the manual.

#[cfg(target_arch = "avr")]
mod fetch;
#[cfg(target_arch = "avr")]
mod notice;

use c64_graphics::{Asset, Picture};

use crate::Engine;
use crate::driver::parts::{is_part, is_present};

/// What may have been left out of this copy of the game, as an optional [`part!`](crate::part!).
pub trait Optional {
    /// Whether the game has it. Asking does no work on the disk.
    fn is_present(&'static self) -> bool;
}

impl<T: ?Sized> Optional for Asset<T> {
    fn is_present(&'static self) -> bool {
        is_present(self.part())
    }
}

impl Optional for Picture {
    fn is_present(&'static self) -> bool {
        !is_part(self.part()) || is_present(self.part())
    }
}

impl Engine {
    /// Fetches an asset into `place`. It returns `false`, and changes nothing, if the asset is an
    /// optional one that has been left out.
    ///
    /// The game stands still meanwhile, and the rest of this frame's work gets a new frame.
    pub fn load<T: Copy>(&mut self, asset: &'static Asset<T>, place: &mut T) -> bool {
        if !asset.is_present() {
            return false;
        }
        #[cfg(not(target_arch = "avr"))]
        place.clone_from(asset.contents());
        // SAFETY: the part is the bytes of a `T`, and all of them have come when this returns.
        #[cfg(target_arch = "avr")]
        unsafe {
            self.fetch_asset(asset.part(), core::ptr::from_mut(place).cast());
        }
        true
    }

    /// Likewise for bytes of any length, which it returns.
    ///
    /// # Panics
    ///
    /// If `buffer` is too short for them.
    pub fn load_bytes<'a>(
        &mut self,
        asset: &'static Asset<[u8]>,
        buffer: &'a mut [u8],
    ) -> Option<&'a mut [u8]> {
        if !asset.is_present() {
            return None;
        }
        #[cfg(not(target_arch = "avr"))]
        let length = asset.contents().len();
        #[cfg(target_arch = "avr")]
        let length = crate::driver::blocks::at_hand(|it| it.entry.place.into());
        let bytes = &mut buffer[..length];
        #[cfg(not(target_arch = "avr"))]
        bytes.copy_from_slice(asset.contents());
        // SAFETY: the part has this length.
        #[cfg(target_arch = "avr")]
        unsafe {
            self.fetch_asset(asset.part(), bytes.as_mut_ptr());
        }
        Some(bytes)
    }

    #[cfg(not(target_arch = "avr"))]
    pub(crate) fn fetch_what_is_due(&mut self, _: Option<&'static c64_graphics::part::Part>) {}
}
