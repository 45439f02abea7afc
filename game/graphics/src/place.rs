//! Wrappers that put data where the VIC-II can be pointed at it.

use core::ops::Deref;

use crate::{Bitmap, Charset, Screen, Sprites};

mod boundary {
    pub trait Sealed {}

    #[repr(align(64))]
    pub struct Of64;
    #[repr(align(1024))]
    pub struct Of1024;
    #[repr(align(2048))]
    pub struct Of2048;
    #[repr(align(8192))]
    pub struct Of8192;
}

/// Data that the VIC-II reads from RAM, starting on a boundary.
pub trait Graphics: boundary::Sealed {
    #[doc(hidden)]
    type Boundary;

    /// The data's address must be a multiple of this.
    const ALIGNMENT: usize = align_of::<Self::Boundary>();
}

macro_rules! boundaries {
    ($($data:ident => $boundary:ident),+) => {$(
        impl<const N: usize> boundary::Sealed for $data<N> {}
        impl<const N: usize> Graphics for $data<N> {
            type Boundary = boundary::$boundary;
        }
    )+};
}

boundaries!(Sprites => Of64, Screen => Of1024, Charset => Of2048, Bitmap => Of8192);

/// Data on the boundary that the VIC-II needs, at an address that the linker chooses.
///
/// Its size is rounded up to the boundary. The linker knows nothing of the VIC-II's banks, and only
/// the built-in one avoids the character ROM at $1000 and $9000; [`Placed`] settles both.
#[repr(C)]
pub struct Aligned<T: Graphics> {
    boundary: [T::Boundary; 0],
    data: T,
}

impl<T: Graphics> Aligned<T> {
    /// Wraps `data`.
    pub const fn new(data: T) -> Self {
        Self { boundary: [], data }
    }

    /// The data, for constant expressions, where `Deref` does not work.
    pub const fn data(&self) -> &T {
        &self.data
    }

    /// Where the data lies on the C64.
    pub fn address(&self) -> u16 {
        core::ptr::from_ref(self).addr() as u16
    }
}

impl<T: Graphics> Deref for Aligned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

/// Data in a static whose `link_section` puts it at `ADDRESS`. It takes no padding.
///
/// An address off the VIC-II's boundary does not compile:
///
/// ```compile_fail
/// use c64_graphics::{Charset, Placed};
/// static FONT: Placed<Charset<1>, 0xC400> = Placed::new(Charset([[0; 8]]));
/// ```
#[repr(transparent)]
pub struct Placed<T: Graphics, const ADDRESS: u16>(T);

impl<T: Graphics, const ADDRESS: u16> Placed<T, ADDRESS> {
    /// Wraps `data`.
    pub const fn new(data: T) -> Self {
        const {
            assert!(
                (ADDRESS as usize).is_multiple_of(T::ALIGNMENT),
                "the address is not on the boundary that the VIC-II needs"
            );
        }
        Self(data)
    }

    /// The data, for constant expressions, where `Deref` does not work.
    pub const fn data(&self) -> &T {
        &self.0
    }

    /// Where the data lies on the C64.
    pub const fn address(&self) -> u16 {
        ADDRESS
    }
}

impl<T: Graphics, const ADDRESS: u16> Deref for Placed<T, ADDRESS> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aligned_data_is_on_the_boundary_of_its_kind() {
        assert_eq!(align_of::<Aligned<Sprites<3>>>(), 64);
        assert_eq!(align_of::<Aligned<Screen>>(), 1024);
        assert_eq!(align_of::<Aligned<Charset<64>>>(), 2048);
        assert_eq!(align_of::<Aligned<Bitmap>>(), 8192);
    }

    #[test]
    fn a_placed_bitmap_fits_below_the_vectors() {
        assert_eq!(size_of::<Placed<Bitmap, 0xE000>>(), 8000);
    }
}
