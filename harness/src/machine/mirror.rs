//! Showing a machine in a window.

use super::Machine;
use crate::Vice;
use crate::emulator::{Bank, Window};
use crate::error::Result;
use crate::program::Medium;

const IRQ_VECTOR: u16 = 0x0314;
const KERNAL_HANDLER: u16 = 0xea31;

impl Machine {
    pub(crate) fn open_window(&self, vice: &Vice) -> Result<Window> {
        Window::open(vice, &self.roms, &self.setup)
    }

    /// Its state for a window, with the input that it has been given. `None` while a drive or a
    /// cartridge is at work that a snapshot would upset, when the input had better not change either.
    pub(crate) fn state_to_show(&mut self) -> Result<Option<Vec<u8>>> {
        match self.is_delicate()? {
            true => Ok(None),
            false => self
                .apply_input()
                .and_then(|()| self.emulator.save())
                .map(Some),
        }
    }

    pub(crate) fn is_delicate(&mut self) -> Result<bool> {
        let is_cartridge = matches!(self.program.medium, Medium::Cartridge(_));
        let is_mid_write =
            self.drive_is_writing()? || is_cartridge && self.emulator.is_erasing_flash()?;
        if is_mid_write || self.setup.has_true_drive() || !self.drive.connected {
            return Ok(is_mid_write);
        }
        // A program's own interrupt may be in the KERNAL at the end of every frame.
        Ok(self.emulator.may_be_on_the_bus
            && self.emulator.word(Bank::Ram, IRQ_VECTOR)? == KERNAL_HANDLER)
    }
}
