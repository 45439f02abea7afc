//! A 1351 mouse in port 1, and the sprites that may be its pointer.

use super::Machine;
use crate::emulator::{Access, Bank};
use crate::error::Result;

const PADDLE_X: u16 = 0xd419;
/// The position of a sprite in the top left corner of the 320 x 200 area.
const CORNER: (i32, i32) = (24, 50);

impl Machine {
    /// Moves the mouse right and down from the next frame on, and plugs it in if need be. An
    /// ordinary driver moves its pointer by as many pixels, but mistakes more than 31 between two
    /// looks for a move the other way. The buttons are `fire` and `up` of joystick 1.
    pub fn move_mouse(&mut self, right: i8, down: i8) {
        let [x, y] = self.mouse.unwrap_or_default();
        let moved = [x.wrapping_add_signed(right), y.wrapping_sub(down as u8)];
        self.mouse = Some(moved);
    }

    /// Starts to note whether the program reads the mouse.
    pub(crate) fn watch_mouse(&mut self) {
        self.watch.probe((Access::Load, PADDLE_X, None));
    }

    /// Whether it has done so, which ends the noting.
    pub(crate) fn has_read_mouse(&mut self) -> bool {
        let last = self.watch.probes.remove(&(Access::Load, PADDLE_X, None));
        last.flatten().is_some()
    }

    /// The top left corner of each sprite that is on, in screen pixels.
    pub(crate) fn sprites(&mut self) -> Result<[Option<(i32, i32)>; 8]> {
        let chip = self.emulator.memory(Bank::Io, 0xd000, 0x16)?;
        Ok(std::array::from_fn(|sprite| {
            let bit = |register: usize| i32::from(chip[register] >> sprite & 1);
            let x = i32::from(chip[2 * sprite]) + 256 * bit(0x10);
            // Positions wrap around before the left edge.
            let x = if x >= 480 { x - 512 } else { x };
            let y = i32::from(chip[2 * sprite + 1]);
            (bit(0x15) == 1).then_some((x - CORNER.0, y - CORNER.1))
        }))
    }

    /// The pixel of a sprite that a player would aim with, from its corner.
    pub(crate) fn hotspot(&mut self, sprite: usize) -> Result<(i32, i32)> {
        let chip = self.emulator.memory(Bank::Io, 0xd000, 0x20)?;
        let bit = |register: usize| i32::from(chip[register] >> sprite & 1);
        let bank = u16::from(!self.emulator.byte(Bank::Io, 0xdd00)? & 3) << 14;
        let pointers = bank + u16::from(chip[0x18] >> 4) * 0x400 + 0x3f8;
        let block = self.ram(pointers + sprite as u16, 1)?[0];
        let shape = self.ram(bank + u16::from(block) * 64, 63)?;
        let rows = shape
            .chunks(3)
            .map(|it| u32::from_be_bytes([it[0], it[1], it[2], 0]));
        // In multicolour either bit of a pair colours both of its pixels.
        let pairs = |row: u32| row | (row & 0xaaaa_aaaa) >> 1 | (row & 0x5555_5555) << 1;
        let rows = rows.map(|row| if bit(0x1c) == 1 { pairs(row) } else { row });
        let (x, y) = tip(&rows.collect::<Vec<_>>());
        Ok((x << bit(0x1d), y << bit(0x17)))
    }
}

/// The corner for a shape that begins there, such as an arrow. Else the middle of one that is the
/// same upside down, such as a cross, or the middle of the top row, which is a hand's fingertip.
fn tip(rows: &[u32]) -> (i32, i32) {
    let top = rows.iter().position(|&row| row != 0).unwrap_or(0);
    let bottom = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
    let shape = &rows[top..=bottom];
    let middle = |row: u32| (row.leading_zeros() + 31 - row.trailing_zeros()) as i32 / 2;
    if shape[0] == 0 || top <= 1 && shape[0].leading_zeros() <= 1 {
        (0, 0)
    } else if shape.iter().eq(shape.iter().rev()) {
        let all = shape.iter().fold(0, |all, row| all | row);
        (middle(all), (top + bottom) as i32 / 2)
    } else {
        (middle(shape[0]), top as i32)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_arrow_a_cross_and_a_hand_each_have_their_tip() {
        let tip = |rows: &[u32]| super::tip(&Vec::from_iter(rows.iter().map(|it| it << 24)));
        assert_eq!(tip(&[0x80, 0xc0, 0xe0, 0x90, 0]), (0, 0));
        assert_eq!(tip(&[0, 0x10, 0x10, 0x7c, 0x10, 0x10, 0, 0]), (3, 3));
        assert_eq!(tip(&[0x1c, 0x1c, 0x7f, 0x7f, 0x3e]), (4, 0));
        assert_eq!(tip(&[0, 0]), (0, 0));
    }
}
