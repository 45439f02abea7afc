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

    /// Fills cells, each of which is a shape of its own.
    pub fn fill_cells(&mut self, cells: &mut [[u8; 8]]) {
        for cell in cells {
            self.fill(cell, [0]);
        }
    }

    pub fn fill_sprite(&mut self, shape: &mut [u8; 64]) {
        let mut above = [0; 3];
        for bytes in shape.as_chunks_mut().0 {
            above = self.fill(bytes, above);
        }
    }

    /// Takes the `WIDTH` bytes that came before these eight, and returns the last of them.
    #[inline(always)]
    fn fill<const WIDTH: usize>(
        &mut self,
        bytes: &mut [u8; 8],
        mut above: [u8; WIDTH],
    ) -> [u8; WIDTH] {
        let Some((&flags, new)) = self.0.split_first() else {
            return above;
        };
        let (mut flags, mut taken) = (flags, 0_u8);
        for place in 0..8_u8 {
            let mut byte = above[0];
            if flags & 0x80 != 0 {
                byte = new[usize::from(taken)];
                taken += 1;
            }
            flags <<= 1;
            bytes[usize::from(place)] = byte;
            above = core::array::from_fn(|column| above.get(column + 1).copied().unwrap_or(byte));
        }
        self.0 = &new[usize::from(taken)..];
        above
    }
}
