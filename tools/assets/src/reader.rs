//! Reads little-endian binary files, where running out is an error.

use crate::Error;
use crate::read::damaged;

/// XMODEM fills its last block with this, and many old files came that way.
pub(crate) const XMODEM_PADDING: u8 = 0x1A;

pub(crate) struct Reader<'a> {
    format: &'static str,
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(format: &'static str, bytes: &'a [u8]) -> Self {
        Self {
            format,
            bytes,
            position: 0,
        }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    #[cfg(feature = "aseprite")]
    pub fn position(&self) -> usize {
        self.position
    }

    /// Checks that the file ends here. A byte too many may lie anywhere, and shift all after it.
    pub fn end(&self) -> Result<(), Error> {
        if self.rest().iter().all(|&byte| byte == XMODEM_PADDING) {
            return Ok(());
        }
        let (length, needed) = (self.bytes.len(), self.position);
        let cause = format!("it has {length} bytes, and its header accounts for {needed}");
        Err(damaged(self.format, cause))
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let Some(taken) = self.rest().get(..count) else {
            let (length, needed) = (self.bytes.len(), self.position.saturating_add(count));
            return Err(damaged(
                self.format,
                format!("it has {length} bytes, and needs at least {needed}"),
            ));
        };
        self.position += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<usize, Error> {
        Ok(u16::from_le_bytes(self.array()?).into())
    }

    #[cfg(feature = "aseprite")]
    pub fn u32(&mut self) -> Result<usize, Error> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    /// `count` numbers of `width` bytes each.
    pub fn numbers(&mut self, count: usize, width: usize) -> Result<Vec<usize>, Error> {
        let number = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |number, &byte| number << 8 | usize::from(byte))
        };
        Ok(self
            .take(count.saturating_mul(width))?
            .chunks(width)
            .map(number)
            .collect())
    }

    /// An error about the bytes just read.
    pub fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        damaged(
            self.format,
            format!("{cause}, before byte {}", self.position),
        )
    }
}
