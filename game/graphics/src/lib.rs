//! The VIC-II's colours and data layouts, as the code that `c64-assets` generates names them.
//!
//! [`Sprites`], [`Bitmap`], [`Charset`], [`Screen`] and [`ColourMap`] are plain bytes with no
//! alignment, to be copied into video memory. [`Aligned`] and [`Placed`] wrap them for the VIC-II
//! to read where they lie. A [`Picture`] is packed, for the engine to show. [`part!`] keeps a picture
//! or other data out of memory until it is wanted.

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod colour;
mod data;
pub mod part;
pub mod picture;
mod place;

pub use colour::Colour;
pub use data::{Bitmap, Charset, ColourMap, Screen, Sprites};
pub use part::Asset;
pub use picture::Picture;
pub use place::{Aligned, Graphics, Placed};

/// Declares a module for each asset that the crate's build script converted.
///
/// ```ignore
/// c64_graphics::assets!(pub title, darts);
///
/// let background = title::BACKGROUND;
/// ```
#[macro_export]
macro_rules! assets {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident),+ $(,)?) => {$(
        $(#[$attribute])*
        #[allow(dead_code, missing_docs)]
        $visibility mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
        }
    )+};
}
