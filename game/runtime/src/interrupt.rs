//! Raster interrupt handlers in Rust.

use crate::{RasterLine, system};

/// An interrupt's entry point, made by [`raster_handler!`](crate::raster_handler).
#[derive(Clone, Copy)]
pub struct RasterHandler(pub(crate) extern "C" fn());

/// Makes a [`RasterHandler`] of a `fn() -> RasterLine`, which returns the line of its next call.
///
/// The handler runs beside the main program, so the two keep common data in a [`Shared`](crate::Shared).
///
/// ```
/// use c64_runtime::{Machine, RasterLine, Shared, raster_handler};
///
/// const BELOW_THE_SCREEN: RasterLine = RasterLine::new(251);
/// static FRAMES: Shared<u16> = Shared::new(0);
///
/// fn count() -> RasterLine {
///     FRAMES.update(|frames| frames.wrapping_add(1));
///     BELOW_THE_SCREEN
/// }
///
/// fn start(mut machine: Machine) {
///     machine.on_raster(BELOW_THE_SCREEN, raster_handler!(count));
/// }
/// ```
#[macro_export]
macro_rules! raster_handler {
    ($body:path) => {{
        #[cfg_attr(target_arch = "avr", unsafe(link_section = ".text.interrupt"))]
        extern "C" fn raster_interrupt() {
            $crate::private::finish_raster_interrupt($body());
        }
        // SAFETY: the function is an interrupt handler, and it acknowledges the interrupt.
        unsafe { $crate::private::raster_handler(raster_interrupt) }
    }};
}

/// # Safety
///
/// `entry` must be in the section `.text.interrupt` and end in [`finish_raster_interrupt`].
pub const unsafe fn raster_handler(entry: extern "C" fn()) -> RasterHandler {
    RasterHandler(entry)
}

/// Acknowledges this interrupt and asks for the next.
#[inline]
pub fn finish_raster_interrupt(next: RasterLine) {
    system::request_raster_interrupt(next);
}
