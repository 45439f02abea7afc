//! Loading, and the safe save.
//!
//! A new file is written under a temporary name, read back, and only then takes the old one's
//! place. `NAME!` is written only while `NAME` is there, and `NAME` is scratched only once `NAME!`
//! has been checked. So `NAME!` without `NAME` is always whole, and a load may use it. A file with
//! no old one is drafted as `NAME+`, which is never loaded.

use core::convert::Infallible;

use c64_runtime::BusStatus;
#[cfg(not(test))]
use c64_runtime::Drive;

use super::channel::{FILE, LINE_BYTES, PLAIN};
#[cfg(test)]
use super::model::Drive;
use super::name::{FIRST_DRAFT, REPLACEMENT};
use super::{Fault, Name};

/// The files on the disk in the drive that the game was loaded from, or else in drive 8.
pub struct Files {
    pub(crate) drive: Drive,
    /// A name or a command for the drive, or a line of its directory.
    pub(super) line: [u8; LINE_BYTES as usize],
    pub(super) length: u8,
    // The rest is about the open file.
    pub(super) channel: u8,
    pub(super) bus: BusStatus,
    pub(super) outcome: Result<(), Fault>,
    /// Of all its bytes so far, high byte first.
    pub(super) checksum: [u8; 2],
    pub(super) free_blocks: u16,
    pub(super) room_in_block: u8,
    ending: u8,
}

impl Files {
    pub(crate) const fn new() -> Self {
        Self {
            // SAFETY: only a `Disk` lends this out, between the drive's `begin` and `end`, and only
            // `run` lends out an `Engine`.
            drive: unsafe { Drive::new() },
            line: [0; _],
            length: 0,
            channel: 0,
            bus: BusStatus::FINE,
            outcome: Ok(()),
            checksum: [0; 2],
            free_blocks: 0,
            room_in_block: 0,
            ending: 0,
        }
    }

    /// Hands the bytes of a file of any type to `read`, which may stop early, and returns its
    /// result unless the disk failed meanwhile. It never writes to the disk.
    pub fn load<T>(
        &mut self,
        name: &Name,
        read: impl FnOnce(&mut Reader) -> T,
    ) -> Result<T, Fault> {
        self.begin_load(name)?;
        let result = read(&mut Reader(self));
        self.close()?;
        Ok(result)
    }

    /// Saves what `write` writes, at least a byte, as a SEQ file in place of any of that name.
    /// Whatever goes wrong, a load then finds the old file or the new one, whole.
    pub fn save(&mut self, name: &Name, write: impl FnOnce(&mut Writer)) -> Result<(), Fault> {
        self.begin_save(name)?;
        write(&mut Writer(self));
        self.finish_save(name)
    }

    /// Whether [`load`](Self::load) would find a file.
    pub fn exists(&mut self, name: &Name) -> Result<bool, Fault> {
        match self.load(name, |_| ()) {
            Err(Fault::NotFound) => Ok(false),
            result => result.map(|()| true),
        }
    }

    /// Deletes a file, if there is one.
    pub fn scratch(&mut self, name: &Name) -> Result<(), Fault> {
        if name.has_room_for_ending() {
            self.scratch_one(name, REPLACEMENT)?;
        }
        self.scratch_one(name, PLAIN)
    }

    /// Gives a SEQ file a name that no file has.
    pub fn rename(&mut self, old: &Name, new: &Name) -> Result<(), Fault> {
        if self.exists(new)? {
            return Err(Fault::NameTaken);
        }
        if old.has_room_for_ending() {
            self.settle(old)?;
        }
        self.rename_one(old, PLAIN, new)
    }

    #[inline(never)]
    fn begin_load(&mut self, name: &Name) -> Result<(), Fault> {
        match self.open_one(name, PLAIN) {
            Err(Fault::NotFound) if name.has_room_for_ending() => self.open_one(name, REPLACEMENT),
            result => result,
        }
    }

    #[inline(never)]
    fn begin_save(&mut self, name: &Name) -> Result<(), Fault> {
        if !name.has_room_for_ending() {
            return Err(Fault::NameTooLong);
        }
        self.settle(name)?;
        self.count_free_blocks(name, self.ending)?;
        if self.free_blocks == 0 {
            return Err(Fault::Full);
        }
        self.compose(0, name, self.ending);
        self.push_option(b'S');
        self.push_option(b'W');
        self.open(FILE)?;
        self.bus = self.drive.write_to(FILE);
        if self.bus.is_absent() {
            // Writing would go to the screen.
            return self.close();
        }
        Ok(())
    }

    #[inline(never)]
    fn finish_save(&mut self, name: &Name) -> Result<(), Fault> {
        let checked = self.close().and_then(|()| self.check(name));
        if checked.is_err() {
            _ = self.scratch_one(name, self.ending);
            return checked;
        }
        self.promote(name, self.ending)
    }

    fn check(&mut self, name: &Name) -> Result<(), Fault> {
        let written = u16::from_ne_bytes(self.checksum);
        self.open_one(name, self.ending)?;
        while self.read().is_some() {}
        if u16::from_ne_bytes(self.checksum) != written {
            self.outcome = Err(Fault::Failed);
        }
        self.close()
    }

    /// Finishes or clears away a save that was cut off, and chooses the next one's ending.
    #[inline(never)]
    fn settle(&mut self, name: &Name) -> Result<(), Fault> {
        self.ending = REPLACEMENT;
        match self.find_data(name, PLAIN) {
            Err(Fault::NotFound) => match self.find_data(name, REPLACEMENT) {
                Ok(()) => return self.promote(name, REPLACEMENT),
                Err(Fault::NotFound) => self.ending = FIRST_DRAFT,
                fault => return fault,
            },
            result => result?,
        }
        self.scratch_one(name, self.ending)
    }

    /// Puts a checked file in the old one's place.
    #[inline(never)]
    fn promote(&mut self, name: &Name, ending: u8) -> Result<(), Fault> {
        self.scratch_one(name, PLAIN)?;
        self.rename_one(name, ending, name)
    }

    /// Fails unless there is a finished SEQ file, so that a save never replaces a program.
    #[inline(never)]
    fn find_data(&mut self, name: &Name, ending: u8) -> Result<(), Fault> {
        self.compose(0, name, ending);
        self.push_option(b'S');
        self.open_to_read(FILE)?;
        self.read();
        self.close()
    }

    #[inline(never)]
    fn open_one(&mut self, name: &Name, ending: u8) -> Result<(), Fault> {
        self.compose(0, name, ending);
        self.open_to_read(FILE)
    }

    #[inline(never)]
    fn scratch_one(&mut self, name: &Name, ending: u8) -> Result<(), Fault> {
        self.compose(b'S', name, ending);
        self.command()
    }

    fn rename_one(&mut self, old: &Name, ending: u8, new: &Name) -> Result<(), Fault> {
        self.compose(b'R', new, b'=');
        self.push_name(old, ending);
        self.command()
    }
}

/// The bytes of a file, as an iterator. They end early if the disk fails.
pub struct Reader<'a>(&'a mut Files);

impl Reader<'_> {
    /// Whether the last two bytes were what [`Writer::checksum`] writes after those before them.
    pub fn checksum_is_right(&self) -> bool {
        u16::from_ne_bytes(self.0.checksum) == 0
    }
}

impl Iterator for Reader<'_> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        self.0.read()
    }
}

/// Takes the bytes of a file as they are, also through `ufmt`'s macros. Faults show at the end.
pub struct Writer<'a>(&'a mut Files);

impl Writer<'_> {
    /// Writes one byte.
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.0.write(byte);
    }

    /// Writes some bytes.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        #[inline(never)]
        fn write(files: &mut Files, bytes: &[u8]) {
            bytes.iter().for_each(|&byte| files.write(byte));
        }
        write(self.0, bytes);
    }

    /// Writes and returns the CRC-16/CCITT-FALSE of the file so far, high byte first.
    #[inline(always)]
    pub fn checksum(&mut self) -> [u8; 2] {
        let checksum = self.0.checksum;
        self.byte(checksum[0]);
        self.byte(checksum[1]);
        checksum
    }
}

impl ufmt::uWrite for Writer<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.bytes(text.as_bytes());
        Ok(())
    }
}
