//! What the build writes into a program about its parts, and the marks that the tools look for.

use c64_graphics::part::{Part, Source};
use c64_runtime::global_assembly;

use super::blocks;

global_assembly!(
    // A test harness stops at these two. It counts as many frames as A says, and skips the others.
    ".section .text.c64_fetch,\"ax\",@progbits",
    ".global c64_fetch_begin",
    "c64_fetch_begin:",
    "rts",
    ".global c64_fetch_end",
    "c64_fetch_end:",
    "rts",
    // If this is linked, the build keeps parts out of the end of the bitmap.
    ".section .text.c64_draws_shapes,\"ax\",@progbits",
    ".global c64_draws_shapes",
    "c64_draws_shapes:",
    "rts",
);

unsafe extern "C" {
    #[link_name = "c64_fetch_begin"]
    pub safe fn fetch_begin(counted_frames: u8);
    #[link_name = "c64_fetch_end"]
    pub safe fn fetch_end();
    #[link_name = "c64_draws_shapes"]
    pub safe fn claim_drawn_shapes();
    /// The build takes this call away, and makes its caller a way into the part.
    #[link_name = "c64_enter_part"]
    pub safe fn mark_entrance(part: &'static Part);

    /// The build makes constants of these two, so a program has no code for what it lacks.
    safe static c64_has_parts: bool;
    safe static c64_has_other_pictures: bool;
    static mut c64_part_in: u8;
}

#[inline(always)]
pub fn has_parts() -> bool {
    c64_has_parts
}

/// The number of the part whose scenes can run, or 0.
pub fn part_in() -> u8 {
    // SAFETY: only the main program writes it.
    unsafe { c64_part_in }
}

pub fn set_part_in(number: u8) {
    // SAFETY: as above. It is volatile because the panic screen reads it.
    unsafe { (&raw mut c64_part_in).write_volatile(number) };
}

/// Whether a picture's part is a real one.
#[inline(always)]
pub fn is_part(part: &'static Part) -> bool {
    has_parts() && (!c64_has_other_pictures || number(part) != 0)
}

fn number(part: &'static Part) -> u8 {
    blocks::select(part);
    blocks::at_hand(|it| it.entry.number)
}

/// Whether this copy of the game has the part.
pub fn is_present(part: &'static Part) -> bool {
    blocks::select(part);
    blocks::at_hand(|it| it.entry.source != Source::Nothing)
}
