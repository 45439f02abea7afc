//! Shares out the RAM under the I/O chips, between sprite shapes and other data.
//!
//! A build script takes it in the order of its calls. What does not fit fails the build.
//!
//! ```no_run
//! use c64_assets::{stow, table};
//!
//! table::build("story", || Ok(stow::bytes("WORDS", b"Once upon a time")));
//! ```

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use c64_memory::machine::SHAPE_BYTES;
use c64_memory::video::SHAPES;

use crate::script;

/// What is still free. Shapes go at the bottom, which keeps them on their boundary.
struct Room(Range<u16>);

fn room() -> MutexGuard<'static, Room> {
    static ROOM: Mutex<Room> = Mutex::new(Room(SHAPES));
    ROOM.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Room {
    fn fitting(&self, bytes: usize) -> Result<u16, String> {
        let (left, whole) = (self.0.len(), SHAPES.len());
        (bytes <= left).then_some(bytes as u16).ok_or(format!(
            "it needs {bytes} bytes, and {left} are left of the {whole} that sprite shapes and \
             stowed data share. A shape takes {SHAPE_BYTES}"
        ))
    }

    fn take_shapes(&mut self, count: usize) -> Result<u16, String> {
        let end = self.0.start + self.fitting(count * usize::from(SHAPE_BYTES))?;
        Ok(std::mem::replace(&mut self.0.start, end))
    }

    fn take_bytes(&mut self, count: usize) -> Result<u16, String> {
        self.0.end -= self.fitting(count)?;
        Ok(self.0.end)
    }
}

/// The address of the first of so many shapes.
pub(crate) fn shapes(count: usize) -> Result<u16, String> {
    room().take_shapes(count)
}

/// How many more bytes can be stowed.
pub fn bytes_left() -> usize {
    room().0.len()
}

/// The code of `pub static NAME: c64_engine::Stowed`, which starts with these bytes.
pub fn bytes(name: &str, bytes: &[u8]) -> String {
    code(name, "placed", bytes.len(), bytes)
}

/// Likewise for one that takes no room in the file, and holds noise until it is set.
pub fn space(name: &str, length: usize) -> String {
    code(name, "reserved", length, &[])
}

fn code(name: &str, section: &str, length: usize, bytes: &[u8]) -> String {
    let address = room().take_bytes(length);
    let address = address.unwrap_or_else(|cause| script::fail(format!("{name}: {cause}")));
    format!(
        "#[allow(unsafe_code)]\n\
         #[cfg_attr(target_arch = \"avr\", unsafe(link_section = \".{section}.{address:04x}\"))]\n\
         pub static {name}: ::c64_engine::Stowed<{length}> = ::c64_engine::Stowed::new(&{bytes:?});\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_keep_their_boundary_and_nothing_is_given_twice() {
        let mut room = Room(SHAPES);
        assert_eq!(room.take_shapes(3), Ok(0xD000));
        assert_eq!(room.take_bytes(100), Ok(0xE000 - 100));
        assert_eq!(room.take_shapes(59), Ok(0xD0C0));
        let refusal = room.take_shapes(1).unwrap_err();
        assert!(refusal.starts_with("it needs 64 bytes, and 28 are left"));
        assert_eq!(room.take_bytes(28), Ok(0xDF80));
        assert!(room.take_bytes(1).is_err());
    }
}
