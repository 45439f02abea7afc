//! The disk drive, and what can go wrong with it.

use super::Machine;
use crate::error::{Error, Result};
use crate::program::Medium;
use crate::{Disk, Version};

/// The working copy of the disk, in the emulator's folder.
const IMAGE: &str = "disk.d64";

impl Machine {
    pub(super) fn prepare_drive(&mut self) -> Result<()> {
        let drive = self.setup.drive;
        if !(8..=11).contains(&drive) {
            let cause = format!("there is no drive {drive}; they are 8 to 11");
            return Err(Error::input(cause));
        }
        let disk = match (&self.program.medium, &self.setup.disk) {
            (Medium::Disk(_), Some(_)) => {
                return Err(Error::input(
                    "the program is a .d64, so the drive cannot start with another disk",
                ));
            }
            (Medium::Disk(disk), None) | (_, Some(disk)) => disk.clone(),
            _ => return Ok(()),
        };
        self.connect_drive(true)?;
        self.protect_disk(self.setup.protected)?;
        self.insert_disk(&disk)
    }

    /// Plugs the drive into the serial bus, or pulls it out. Its disk stays in it.
    pub fn connect_drive(&mut self, connected: bool) -> Result<()> {
        let drive = self.setup.drive;
        let device = match self.version() < Version([3, 10, 0]) {
            true => format!("IECDevice{drive}"),
            false => format!("BusDevice{drive}"),
        };
        // An empty drive would otherwise show a folder of the host.
        let folder = format!("FileSystemDevice{drive}");
        self.emulator.set_resource(&folder, 0)?;
        self.emulator.set_resource(&device, connected.into())
    }

    /// Covers or opens the disk's write notch.
    pub fn protect_disk(&mut self, protected: bool) -> Result<()> {
        let drive = self.setup.drive;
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
        let command = format!("attach \"{IMAGE}\" ${:x}", self.setup.drive);
        match self.emulator.console(&command)?.contains("Failed") {
            true => Err(Error::input("VICE cannot read the disk")),
            false => Ok(()),
        }
    }

    /// Leaves the drive empty.
    pub fn eject_disk(&mut self) -> Result<()> {
        let command = format!("detach ${:x}", self.setup.drive);
        self.emulator.console(&command).map(drop)
    }

    /// The disk that is in the drive, or was last, with all that has been written to it.
    pub fn disk(&self) -> Result<Disk> {
        match self.emulator.path(IMAGE) {
            path if path.exists() => Disk::open(path),
            _ => Err(Error::input("the machine has had no disk")),
        }
    }
}
