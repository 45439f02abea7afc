//! The format of the states' sprites and the panes, which must be small and quick to draw.
//!
//! Each eight bytes of a shape are a byte of flags, highest first, and then the bytes that are
//! flagged. Any other byte is the same as the one above it in the shape, or at the top is 0.

/// A place in squeezed bytes.
#[derive(Clone, Copy)]
pub struct Squeezed(pub &'static [u8]);

impl Squeezed {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The next byte, as it is.
    #[inline(always)]
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// Fills shapes that are `WIDTH` bytes wide and `SIZE` in all. `shapes` has under 256 bytes.
    #[inline(never)]
    pub fn fill<const WIDTH: u8, const SIZE: u8>(&mut self, shapes: &mut [u8]) {
        let mut source = *self;
        let mut flags = 0;
        for place in 0..shapes.len() as u8 {
            if place % 8 == 0 {
                flags = source.byte();
            }
            shapes[usize::from(place)] = if flags & 0x80 != 0 {
                source.byte()
            } else if place % SIZE < WIDTH {
                0
            } else {
                shapes[usize::from(place - WIDTH)]
            };
            flags <<= 1;
        }
        *self = source;
    }
}
