//! The disk drive, and what can go wrong with it.

use super::Machine;
use crate::emulator::Bank;
use crate::error::{Error, Result};
use crate::program::Medium;
use crate::{Disk, Version};

/// The working copy of the disk, in the emulator's folder.
const IMAGE: &str = "disk.d64";

/// What a drive reads from, as VICE numbers it.
const HOST_FOLDER: u32 = 1;
const IMAGES: u32 = 4;
const TYPE_1541_II: u32 = 1542;
/// In a 1541, the register whose bit 5 is low while the head writes.
const HEAD_CONTROL: u16 = 0x1c0c;

/// The KERNAL's variables.
const STATUS: u16 = 0x90;
const OPEN_FILES: u16 = 0x98;
const CHANNEL: u16 = 0xb9;
pub const DEVICE: u16 = 0xba;

#[derive(Clone, Default)]
pub struct Drive {
    pub connected: bool,
    pub was_connected: bool,
    pub has_had_disk: bool,
    has_disk: bool,
    protected: bool,
}

impl Machine {
    pub(super) fn prepare_drive(&mut self) -> Result<()> {
        let drive = self.setup.drive;
        if !(8..=11).contains(&drive) {
            let cause = format!("there is no drive {drive}; they are 8 to 11");
            return Err(Error::input(cause));
        }
        let needed = (self.program.own_disk.as_ref()).filter(|_| self.program.needs_disk);
        let disk = match (&self.program.medium, self.setup.disk.as_ref().or(needed)) {
            (Medium::Disk(_), Some(_)) => {
                return Err(Error::input(
                    "the program is a .d64, so the drive cannot start with another disk",
                ));
            }
            (Medium::Disk(disk), None) | (_, Some(disk)) => disk.clone(),
            _ => return self.eject_disk(),
        };
        self.connect_drive(true)?;
        self.protect_disk(self.setup.protected)?;
        self.insert_disk(&disk)
    }

    /// Turns the drive on or off. Its disk stays in it.
    pub fn connect_drive(&mut self, connected: bool) -> Result<()> {
        let drive = self.setup.drive;
        let was = std::mem::replace(&mut self.drive.connected, connected);
        self.drive.was_connected |= connected;
        if self.setup.has_true_drive() {
            let kind = if connected { TYPE_1541_II } else { 0 };
            return match was == connected {
                true => Ok(()),
                false => (self.emulator).set_resource(&format!("Drive{drive}Type"), kind),
            };
        }
        let device = match self.version() < Version([3, 10, 0]) {
            true => format!("IECDevice{drive}"),
            false => format!("BusDevice{drive}"),
        };
        self.emulator.set_resource(&device, connected.into())
    }

    /// The frames after which a wait with no limit of its own gives up. A safe save through the
    /// KERNAL can keep a true drive busy for over a thousand.
    pub(crate) fn patience(&self) -> u32 {
        match self.setup.has_true_drive() {
            true => 3000,
            false => 1000,
        }
    }

    /// Covers or opens the disk's write notch.
    pub fn protect_disk(&mut self, protected: bool) -> Result<()> {
        let drive = self.setup.drive;
        self.drive.protected = protected;
        let resource = match self.version() < Version([3, 7, 0]) {
            true => format!("AttachDevice{drive}Readonly"),
            false => format!("AttachDevice{drive}d0Readonly"),
        };
        self.emulator.set_resource(&resource, protected.into())
    }

    /// Puts a copy of `disk` in the drive, in place of any other.
    pub fn insert_disk(&mut self, disk: &Disk) -> Result<()> {
        self.eject_disk()?;
        self.emulator.write(IMAGE, disk.as_bytes())?;
        (self.drive.has_disk, self.drive.has_had_disk) = (true, true);
        let command = format!("attach \"{IMAGE}\" ${:x}", self.setup.drive);
        match self.emulator.console(&command)?.contains("Failed") {
            true => Err(Error::input("VICE cannot read the disk")),
            false => Ok(()),
        }
    }

    /// Leaves the drive empty.
    pub fn eject_disk(&mut self) -> Result<()> {
        // The monitor's `detach` would leave the drive showing a folder of the host. Switching to
        // that folder also takes the disk out, and switching away again leaves nothing.
        self.drive.has_disk = false;
        let resource = format!("FileSystemDevice{}", self.setup.drive);
        let mut sources = [IMAGES, HOST_FOLDER, IMAGES].into_iter();
        sources.try_for_each(|source| self.emulator.set_resource(&resource, source))
    }

    /// The disk that is in the drive, or was last, with all that has been written to it.
    pub fn disk(&mut self) -> Result<Disk> {
        if !self.drive.has_had_disk {
            return Err(Error::input("the machine has had no disk"));
        }
        // A true drive keeps the track under its head to itself.
        if self.setup.has_true_drive() && !self.drive_is_writing()? {
            self.emulator.save()?;
        }
        Ok(Disk::open(self.emulator.path(IMAGE))?)
    }

    /// Whether a true drive is in the middle of a sector, which a snapshot would spoil.
    pub(super) fn drive_is_writing(&mut self) -> Result<bool> {
        if !(self.setup.has_true_drive() && self.drive.connected && self.drive.has_disk) {
            return Ok(false);
        }
        let control = self.emulator.drive_byte(self.setup.drive, HEAD_CONTROL)?;
        Ok(control & 0xe0 == 0xc0)
    }

    /// Whether a snapshot and the disk are all of the drive's state. VICE saves nothing of a
    /// virtual drive, so that must have no file open and no error waiting to be read.
    pub(super) fn drive_is_idle(&mut self) -> Result<bool> {
        if self.setup.has_true_drive() || !self.drive.was_connected {
            return Ok(!self.drive_is_writing()?);
        }
        let page = self.ram(0, 0x100)?;
        let at = |address: u16| page[usize::from(address)];
        // Open ROMs' CLOSE leaves the drive's file open, which only our own programs make up for.
        let ended_well = (at(CHANNEL) & 15 == 15 || at(STATUS) == 0x40)
            && (self.program.is_ours() || !self.roms.are_open());
        // The monitor sends commands to drive 8 alone.
        let is_renewable = self.setup.drive == 8 && self.drive.has_disk;
        Ok(!self.emulator.may_be_on_the_bus
            && at(OPEN_FILES) == 0
            && (at(DEVICE) != self.setup.drive || ended_well && is_renewable))
    }

    /// Sets up the drive of a machine that has just started.
    pub(super) fn put_drive_as(&mut self, drive: &Drive, disk: Option<&Disk>) -> Result<()> {
        self.connect_drive(drive.connected)?;
        self.protect_disk(drive.protected)?;
        if let Some(disk) = disk {
            self.insert_disk(disk)?;
        }
        if !drive.has_disk {
            self.eject_disk()?;
        }
        self.drive = drive.clone();
        Ok(())
    }

    /// A new virtual drive has its greeting waiting, and one that has been used has `00, OK`.
    pub(super) fn refresh_drive_status(&mut self) -> Result<()> {
        let is_virtual = self.drive.was_connected && !self.setup.has_true_drive();
        if is_virtual && self.emulator.byte(Bank::Ram, DEVICE)? == self.setup.drive {
            self.emulator.console("@i")?;
        }
        Ok(())
    }
}
