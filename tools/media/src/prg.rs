//! Programs that `LOAD` and `RUN` start.

use c64_memory::machine;

use crate::Error;

pub const LOAD_ADDRESS: usize = machine::LOAD_ADDRESS as usize;
/// A file that passed this address would be loaded into the chips.
pub const IO: usize = machine::IO.start as usize;
const SYS: u8 = 0x9e;

#[derive(Clone, Copy)]
pub struct Prg<'a> {
    /// What follows the load address.
    pub body: &'a [u8],
    /// The address in its `SYS` line.
    pub entry: u16,
}

impl<'a> Prg<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, Error> {
        let read = || {
            let body = file.strip_prefix(&(LOAD_ADDRESS as u16).to_le_bytes())?;
            let line = body.get(4..)?.trim_ascii_start().strip_prefix(&[SYS])?;
            let number = line.split(|byte| b"\0:".contains(byte)).next()?;
            let number = str::from_utf8(number).ok()?.trim_matches([' ', '(', ')']);
            let entry = number.parse().ok()?;
            Some(Self { body, entry })
        };
        read().ok_or(Error::NotAProgram)
    }

    pub fn end(self) -> usize {
        LOAD_ADDRESS + self.body.len()
    }
}
