//! A disk drive, by the KERNAL's documented jump table alone.

use crate::system::drive as kernal;

/// The drive that the program was loaded from, or else drive 8, as numbered channels of bytes.
///
/// Channels 2 to 14 carry files, 0 the directory, and 15 commands and the drive's status. One at a
/// time is selected for reading or writing. On the host every call panics.
pub struct Drive {
    /// The raster interrupt and the sprites, as they were before [`begin`](Self::begin).
    suspended: [u8; 2],
}

/// What the KERNAL says of the last call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusStatus(pub u8);

impl BusStatus {
    /// All is well.
    pub const FINE: Self = Self(0);
    /// The byte just read was the last.
    pub const LAST_BYTE: Self = Self(0x40);
    /// No device answered.
    pub const ABSENT: Self = Self(0x80);

    /// Whether no device answered.
    pub fn is_absent(self) -> bool {
        self.0 & Self::ABSENT.0 != 0
    }
}

impl Drive {
    /// # Safety
    ///
    /// The program must have its [`Machine`](crate::Machine) before it uses this, and use it only
    /// from the main program. Every other call must lie between [`begin`](Self::begin) and
    /// [`end`](Self::end).
    pub const unsafe fn new() -> Self {
        Self { suspended: [0; 2] }
    }

    /// Stops all that would upset the bus's timing: the raster interrupt, the sprites and RESTORE.
    pub fn begin(&mut self) {
        self.suspended = kernal::begin();
    }

    /// Undoes [`begin`](Self::begin). A raster interrupt that came due meanwhile is dropped.
    pub fn end(&mut self) {
        kernal::end(self.suspended);
    }

    /// Opens a channel on a file's name or a command, of up to 40 bytes. Close it even if this fails.
    ///
    /// Only a name that is not empty shows whether the drive is there. Find that out first, as
    /// Commodore's KERNAL waits for ever to read from one that is not.
    pub fn open(&mut self, channel: u8, name: &[u8]) -> BusStatus {
        BusStatus(kernal::open(channel, name))
    }

    /// Closes a channel. On a 1541, closing 15 closes all the others.
    pub fn close(&mut self, channel: u8) {
        kernal::close(channel);
    }

    /// Selects an open channel for [`read`](Self::read).
    pub fn read_from(&mut self, channel: u8) -> BusStatus {
        BusStatus(kernal::read_from(channel))
    }

    /// Selects an open channel for [`write`](Self::write).
    pub fn write_to(&mut self, channel: u8) -> BusStatus {
        BusStatus(kernal::write_to(channel))
    }

    /// Ends a selection. Open ROMs waits for ever here if the drive has refused a byte, so write
    /// only to a file that opened well, and only what there is room for.
    pub fn deselect(&mut self) {
        kernal::deselect();
    }

    /// The next byte of the selected channel.
    pub fn read(&mut self) -> (u8, BusStatus) {
        let [byte, status] = kernal::read().to_le_bytes();
        (byte, BusStatus(status))
    }

    /// Sends a byte to the selected channel.
    pub fn write(&mut self, byte: u8) {
        kernal::write(byte);
    }
}
