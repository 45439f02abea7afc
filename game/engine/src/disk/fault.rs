//! What can go wrong with a disk.

/// Why something could not be done. Nothing on the disk has been lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No drive answers.
    NoDrive,
    /// The drive is empty, or the disk is not formatted.
    NoDisk,
    /// There is no room for the file beside the one that it replaces, or in the directory.
    Full,
    /// The write notch is covered.
    Protected,
    /// There is no such file, or it was never finished.
    NotFound,
    /// A program or a locked file has that name, or for a renaming any file.
    NameTaken,
    /// A name to save under has at most 15 characters, to leave one for the temporary name.
    NameTooLong,
    /// Any other error of the drive's, or a file that did not read back as it was written.
    Failed,
    /// For a reader to report: the file is not as its format has it.
    Damaged,
    /// For a reader to report: the file is of a later version of its format.
    LaterVersion,
}

impl Fault {
    /// One plain sentence of at most 34 characters, with no full stop.
    pub fn message(self) -> &'static str {
        static MESSAGES: [&str; 10] = [
            "There is no disk drive",
            "There is no disk in the drive",
            "The disk is full",
            "The disk is write-protected",
            "There is no such file",
            "Another file has that name",
            "Use at most 15 characters",
            "Disk error",
            "The saved file is damaged",
            "The saved file is too new",
        ];
        MESSAGES[self as usize]
    }

    /// The meaning of a drive's status, given as two decimal digits in the halves of a byte.
    pub(super) fn check(status: u8) -> Result<(), Self> {
        Err(match status {
            ..=0x19 => return Ok(()),
            0x21 | 0x74 => Self::NoDisk,
            0x26 => Self::Protected,
            0x60 | 0x62 => Self::NotFound,
            0x63 | 0x64 => Self::NameTaken,
            0x72 => Self::Full,
            _ => Self::Failed,
        })
    }
}
