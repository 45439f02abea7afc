//! An interrupt handler and the main program run the same arithmetic at the same time, and print
//! their results through the KERNAL.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_runtime::{Machine, RasterLine, Shared, raster_handler};
use ufmt::uwriteln;

c64_runtime::entry!(start);

const HANDLER_STEPS: u8 = 200;
const MAIN_STEPS: u16 = 1000;

/// How many steps the handler has taken, and where they led.
static PROGRESS: Shared<(u8, u16)> = Shared::new((0, 1));
/// Both sides add to this, and no addition may be lost.
static ALL_STEPS: Shared<u16> = Shared::new(0);

/// Multiplies and divides, so that both sides need the compiler's helpers.
fn step(value: u16) -> u16 {
    ALL_STEPS.update(|steps| steps + 1);
    value.wrapping_mul(value | 5).wrapping_add(12345) ^ (value / (value & 63 | 1))
}

fn on_raster() -> RasterLine {
    let (steps, value) = PROGRESS.get();
    if steps < HANDLER_STEPS {
        PROGRESS.set((steps + 1, step(value)));
    }
    RasterLine::new(if steps & 1 == 0 { 260 } else { 130 })
}

fn start(mut machine: Machine) {
    let lines = machine.video_standard().lines();
    machine.on_raster(RasterLine::new(130), raster_handler!(on_raster));

    let mut console = machine.console();
    console.clear();
    let Ok(()) = uwriteln!(console, "{} lines", lines);
    console.move_to(7, 3);
    let (column, row) = console.cursor();
    let Ok(()) = uwriteln!(console, "column {} row {}", column, row);

    let in_main = (0..MAIN_STEPS).fold(1, |value, _| step(value));
    while PROGRESS.get().0 < HANDLER_STEPS {}
    let Ok(()) = uwriteln!(console, "main {}", in_main);
    let Ok(()) = uwriteln!(console, "handler {}", PROGRESS.get().1);
    let Ok(()) = uwriteln!(console, "steps {}", ALL_STEPS.get());
}
