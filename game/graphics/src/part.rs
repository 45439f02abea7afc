//! Parts: what stays out of memory until it is wanted. docs/parts.md is the manual.
//!
//! This module has what a program and the build must agree on. A part travels in blocks, and each
//! block can be checked and unpacked as it comes:
//!
//! | offset | holds |
//! |---|---|
//! | 0 | the block's length, up to 255 |
//! | 1 | what [follows](Then) it |
//! | 2 | where the next block is, as [`Entry::first`] says where the first is |
//! | 4 | in the first block only, the 24 bytes of the code for distances |
//! | then | packed bytes, in the cruncher's format |
//! | last | two bytes that bring Fletcher's two sums to zero. A block in RAM lacks them |
//!
//! The sums start from the part's number and the block's, so a block in the wrong place fails too.
//! A part's file is the [`Label::header`], and then its blocks. A cartridge has room to spare,
//! and holds its parts unpacked: see tools/media/src/cartridge/pages.rs.

mod unpacker;

use core::sync::atomic::AtomicU8;

/// The first byte of a part's file.
pub const VERSION: u8 = 1;
/// The bytes of a block before its packed ones.
pub const BLOCK_HEAD: u8 = 4;
/// The bytes at a block's end that check it.
pub const BLOCK_CHECK: u8 = 2;

/// Room for a part's [`Entry`], which the build writes into the linked program.
#[derive(Debug)]
#[repr(transparent)]
pub struct Part([AtomicU8; size_of::<Entry>()]);

#[doc(hidden)]
impl Part {
    pub const fn blank() -> Self {
        Self([const { AtomicU8::new(0) }; _])
    }
}

/// Where a part is, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Entry {
    /// The end of its file's name.
    pub letters: [u8; 2],
    /// From 1.
    pub number: u8,
    /// What holds its blocks.
    pub source: Source,
    /// The address of its first block in RAM, or that block's page in the cartridge. A part on the
    /// disk is kept at this address once it has been read, unless that is 0.
    pub first: u16,
    /// The address of a scene's code, or the length of an asset.
    pub place: u16,
}

/// What holds a part's blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Source {
    /// It is optional, and has been left out.
    Nothing,
    Ram,
    Cartridge,
    Disk,
}

/// What follows a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Then {
    /// The bytes that come next in memory.
    More,
    /// A picture's matrix, after its pixels.
    Matrix,
    /// Its colours, after its matrix.
    Colours,
    /// Nothing.
    End,
}

/// What marks the files of one build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Label {
    /// The [`VERSION`], and a fingerprint of the build.
    pub header: [u8; 5],
    /// The drive is asked for these, less any zeroes, and then a part's [`Entry::letters`].
    pub stem: [u8; 16],
}

/// Stands for the part of a picture that is none. Its number is 0, and the build looks for it to
/// learn whether there are such pictures.
#[allow(unsafe_code)]
#[cfg_attr(target_arch = "avr", unsafe(link_section = ".data.c64_no_part"))]
pub(crate) static NO_PART: Part = Part::blank();

/// Data that [`part!`](crate::part!) has made a part. Only the engine's `load` can get at it.
#[derive(Debug)]
#[repr(C)]
pub struct Asset<T: ?Sized + 'static> {
    part: Part,
    /// The build follows this, and then cuts it off.
    contents: &'static T,
}

impl<T: ?Sized> Asset<T> {
    #[doc(hidden)]
    pub const fn new(contents: &'static T) -> Self {
        Self {
            part: Part::blank(),
            contents,
        }
    }

    #[doc(hidden)]
    pub const fn part(&self) -> &Part {
        &self.part
    }

    /// The data itself, for tests on the host. On the C64 there is no such method.
    #[cfg(not(target_arch = "avr"))]
    pub const fn contents(&self) -> &'static T {
        self.contents
    }
}

/// Makes a part of a picture or of other data.
///
/// ```
/// use c64_graphics::{Picture, part};
/// # mod title {
/// #     pub static PICTURE: c64_graphics::Picture = c64_graphics::Picture::new(&[
/// #         1, 1, 0, 0x3F, 0x28, 1, 0, 0x3F, 0x28,
/// #         1, 0, 0x3F, 0x3F, 0x3F, 0x3F, 0x3F, 0x24, 0x3F, 0x3F, 0x3F, 0x3F, 0x3F, 0x25,
/// #     ]);
/// # }
///
/// part!(first static TITLE: Picture = title::PICTURE);
/// part!(static HEIGHTS: [u16; 3] = [8849, 8611, 8586]);
/// part!(optional static STORY: [u8] = *b"Once upon a time");
///
/// assert_eq!((TITLE.rows(), HEIGHTS.contents()[1]), (1, 8611));
/// ```
///
/// The `first` picture is the one that a game begins with. A release's disk shows it while the rest
/// of the game loads.
///
/// A lone .prg leaves out every `optional` part. It has the `extra` ones if they all fit, and
/// otherwise leaves those out too.
///
/// A picture stays a [`Picture`](crate::Picture). Anything else becomes an [`Asset`], which cannot
/// be read where it is:
///
/// ```compile_fail
/// c64_graphics::part!(static HEIGHTS: [u16; 3] = [8849, 8611, 8586]);
/// let highest = HEIGHTS[0];
/// ```
#[macro_export]
macro_rules! part {
    (@ $need:literal $(#[$attribute:meta])* $visibility:vis static $name:ident: Picture = $value:expr) => {
        $(#[$attribute])*
        $visibility static $name: Picture = {
            const WHOLE: Picture = $value;
            #[cfg_attr(target_arch = "avr", unsafe(link_section = concat!(".part.picture.", $need, stringify!($name))))]
            static ASSET: $crate::Asset<[u8]> =
                $crate::Asset::new(&WHOLE.packed::<{ WHOLE.steps().len() + 1 }>());
            WHOLE.in_part(&ASSET)
        };
    };
    (@ $need:literal $(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr) => {
        $(#[$attribute])*
        #[cfg_attr(target_arch = "avr", unsafe(link_section = concat!(".part.data.", $need, stringify!($name))))]
        $visibility static $name: $crate::Asset<$type> = {
            // A copy, so that the bytes are never in the middle of another static's.
            const CONTENTS: &$type = &::core::convert::identity($value);
            $crate::Asset::new(CONTENTS)
        };
    };
    ($(#[$attribute:meta])* first $visibility:vis static $name:ident: Picture = $value:expr) => {
        const _: () = assert!(!$value.is_hires(), "a first picture is multicolour");
        $crate::part!(@ "first." $(#[$attribute])* $visibility static $name: Picture = $value);
    };
    ($(#[$attribute:meta])* optional $($item:tt)+) => {
        $crate::part!(@ "optional." $(#[$attribute])* $($item)+);
    };
    ($(#[$attribute:meta])* extra $($item:tt)+) => {
        $crate::part!(@ "extra." $(#[$attribute])* $($item)+);
    };
    ($(#[$attribute:meta])* $visibility:vis static $($item:tt)+) => {
        $crate::part!(@ "needed." $(#[$attribute])* $visibility static $($item)+);
    };
}
