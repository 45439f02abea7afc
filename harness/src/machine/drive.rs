//! The disk drive, and what can go wrong with it.

use super::Machine;
use crate::error::{Error, Result};
use crate::program::Medium;
use crate::{Disk, Version};

/// The working copy of the disk, in the emulator's folder.
const IMAGE: &str = "disk.d64";

/// What a drive reads from, as VICE numbers it.
const HOST_FOLDER: u8 = 1;
const IMAGES: u8 = 4;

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
            _ => return self.eject_disk(),
        };
        self.connect_drive(true)?;
        self.protect_disk(self.setup.protected)?;
        self.insert_disk(&disk)
    }

    /// Turns the drive on or off. Its disk stays in it.
    pub fn connect_drive(&mut self, connected: bool) -> Result<()> {
        let drive = self.setup.drive;
        let device = match self.version() < Version([3, 10, 0]) {
            true => format!("IECDevice{drive}"),
            false => format!("BusDevice{drive}"),
        };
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
        // The monitor's `detach` would leave the drive showing a folder of the host. Switching to
        // that folder also takes the disk out, and switching away again leaves nothing.
        let resource = format!("FileSystemDevice{}", self.setup.drive);
        let mut sources = [IMAGES, HOST_FOLDER, IMAGES].into_iter();
        sources.try_for_each(|source| self.emulator.set_resource(&resource, source))
    }

    /// The disk that is in the drive, or was last, with all that has been written to it.
    pub fn disk(&self) -> Result<Disk> {
        match self.emulator.path(IMAGE) {
            path if path.exists() => Ok(Disk::open(path)?),
            _ => Err(Error::input("the machine has had no disk")),
        }
    }
}
