//! Data under the I/O chips, in the room that a game's sprite shapes leave.

use core::sync::atomic::AtomicU8;

use crate::driver;

/// Bytes that the processor can reach only with the I/O chips out of the way.
///
/// A build script makes one with `c64_assets::stow`, which finds it a place.
///
/// ```
/// use c64_engine::Stowed;
///
/// static WORDS: Stowed<900> = Stowed::new(b"hello");
///
/// WORDS.set(0, b'j');
/// assert_eq!([WORDS.get(0), WORDS.get(1), WORDS.get(5)], *b"je\0");
/// ```
#[repr(transparent)]
pub struct Stowed<const LENGTH: usize>([AtomicU8; LENGTH]);

impl<const LENGTH: usize> Stowed<LENGTH> {
    /// `bytes` and then zeroes, for a static that is placed within $D000 to $DFFF.
    ///
    /// # Panics
    ///
    /// If there are over `LENGTH`.
    pub const fn new(bytes: &[u8]) -> Self {
        let mut stowed = [const { AtomicU8::new(0) }; LENGTH];
        let mut index = 0;
        while index < bytes.len() {
            stowed[index] = AtomicU8::new(bytes[index]);
            index += 1;
        }
        Self(stowed)
    }

    /// Its `LENGTH`.
    pub const fn size(&self) -> u16 {
        LENGTH as u16
    }

    /// Reads a byte.
    ///
    /// # Panics
    ///
    /// If `index` is not below `LENGTH`.
    pub fn get(&self, index: u16) -> u8 {
        driver::read_under_io(&self.0[usize::from(index)])
    }

    /// Writes a byte.
    ///
    /// # Panics
    ///
    /// If `index` is not below `LENGTH`.
    pub fn set(&self, index: u16, byte: u8) {
        driver::write_under_io(byte, &self.0[usize::from(index)]);
    }
}
