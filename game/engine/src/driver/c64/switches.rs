//! The keyboard matrix and the joystick, which share CIA 1.

use mos_hardware::c64::cia1;
use mos_hardware::cia::GameController;

use crate::driver::Sample;

const NO_ROW: u8 = 0xFF;
const EVERY_ROW: u8 = 0x00;

pub fn set_up() {
    // SAFETY: these registers affect no memory.
    unsafe {
        cia1().data_direction_port_a.write(0xFF);
        cia1().data_direction_port_b.write(0x00);
    }
    columns(NO_ROW);
}

pub fn sample() -> Sample {
    let mut sample = Sample {
        stick: !cia1().port_a.read().bits() & GameController::all().bits(),
        ..Sample::default()
    };
    if columns(EVERY_ROW) != 0 {
        sample.any_key = true;
        // A stick may move at any time, so it is looked for on both sides of each row.
        sample.jammed = columns(NO_ROW);
        let mut row = !1;
        for keys in &mut sample.keys {
            *keys = columns(row);
            sample.jammed |= columns(NO_ROW);
            row = row << 1 | 1;
        }
    }
    columns(NO_ROW);
    sample
}

/// Pulls the rows with clear bits low, and returns the columns that follow.
#[inline(always)]
fn columns(rows: u8) -> u8 {
    // SAFETY: the port has eight lines, though mos-hardware names only a joystick's five.
    unsafe { (cia1().port_a).write(GameController::from_bits_unchecked(rows)) };
    // The first read gives a real keyboard's long wires time to settle.
    cia1().port_b.read();
    !cia1().port_b.read().bits()
}
